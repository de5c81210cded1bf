//! Outputs, and the one rule for what they may overwrite.
//!
//! ```text
//!  the file holds                                            it is
//!  an input, a garden with a header, or what we cannot read  refused, before the work starts
//!  nothing, or an output that the new one supersedes         replaced
//!  anything else                                             set aside as NAME.1, or with --force replaced
//! ```

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use nowruz::MAX_FILE_BYTES;

use super::destination::Destination;
use super::lock::Lock;
use super::replace::{folder_of, has_room_beside, replace, scratch_beside, set_aside};
use super::{Kind, Source};
use crate::terminal::say;

#[derive(Args, Clone, Copy)]
pub(crate) struct Overwrite {
    /// Replace a file that would otherwise be set aside as NAME.1
    #[arg(long)]
    force: bool,
}

/// A name that could be written when the command began.
pub(crate) struct Target {
    /// As the user gave it.
    name: PathBuf,
    overwrite: Overwrite,
}

/// What becomes of the file that is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Through a link, if it is one.
    Replaced,
    /// By force. A link goes itself, since the file behind it may be any other.
    Removed,
    /// With what it holds, for the note.
    SetAside(&'static str),
}

/// Makes a folder for outputs, unless it is there.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    let failure = || format!("cannot make the folder {}", path.display());
    ensure!(!path.is_file(), "{}: a file has that name", failure());
    if !path.exists() && path.extension().is_some_and(|extension| extension == "zip") {
        say!("warning: {} will be a folder; `nowruz pack` makes a zip of it", path.display());
    }
    fs::create_dir_all(path).with_context(failure)
}

impl Target {
    /// Refuses what the rule refuses, and a name that the shell's `>` could not write to.
    pub(crate) fn new<'a>(
        name: &Path,
        inputs: impl IntoIterator<Item = &'a Source>,
        overwrite: Overwrite,
    ) -> Result<Self> {
        let target = Self { name: name.into(), overwrite };
        if let Some(input) = inputs.into_iter().find(|input| input.is(name)) {
            bail!("{}: that would write over the input, {input}", target.failure());
        }
        target.check_access().with_context(|| target.failure())?;
        target.kind()?;
        Ok(target)
    }

    fn check_access(&self) -> Result<()> {
        let name = self.name();
        ensure!(
            !name.is_dir() && !name.to_string_lossy().ends_with(std::path::is_separator),
            "it is a folder"
        );
        ensure!(!name.as_os_str().is_empty(), "the name is empty");
        ensure!(name != Path::new("-"), "a file is needed; standard output is /dev/stdout");
        let place = Destination::of(name);
        let Destination::File(path) = &place else { return Ok(place.check_stream(name)?) };
        match OpenOptions::new().write(true).open(name) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                ensure!(folder_of(path).is_dir(), "there is no folder {}", folder_of(path).display());
                Ok(scratch_beside(path).map(drop)?)
            }
            opened => Ok(opened.map(drop)?),
        }
    }

    /// Refuses to be the same file as the command's `other` output.
    pub(crate) fn ensure_apart_from(&self, other: &Path) -> Result<()> {
        let own = Destination::of(&self.name).identity();
        let is_same = own.is_some() && own == Destination::of(other).identity()
            || Source::File(other.into()).is(&self.name);
        ensure!(self.is_stream() || !is_same, "{}: it is named for two outputs", self.failure());
        Ok(())
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Whether it can only be added to.
    pub(crate) fn is_stream(&self) -> bool {
        !matches!(Destination::of(&self.name), Destination::File(_))
    }

    /// What the file holds now. Of one that is too big for any text, only the start.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let read = || {
            let (file, mut bytes) = (File::open(&self.name)?, Vec::new());
            (&file).take(Kind::START).read_to_end(&mut bytes)?;
            if Kind::by_start(&bytes).is_none() {
                file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
            }
            io::Result::Ok(bytes)
        };
        match (!self.is_stream()).then(read).unwrap_or(Ok(Vec::new())) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            bytes => bytes.with_context(|| format!("{}: what it holds cannot be read", self.failure())),
        }
    }

    pub(crate) fn kind(&self) -> Result<Kind> {
        self.kind_of(&self.bytes()?)
    }

    pub(super) fn kind_of(&self, bytes: &[u8]) -> Result<Kind> {
        let kind = Kind::of(bytes);
        ensure!(kind != Kind::Garden { has_header: true }, "{}: it holds a garden", self.failure());
        Ok(kind)
    }

    /// The fate of the file as it is now. `supersedes` says whether the new output loses nothing of a file of that
    /// kind. Call this before the work too, so that a file that cannot be set aside costs no work.
    pub(crate) fn fate(&self, supersedes: impl FnOnce(Kind) -> bool) -> Result<Fate> {
        self.fate_of(self.kind()?, supersedes)
    }

    pub(super) fn fate_of(&self, kind: Kind, supersedes: impl FnOnce(Kind) -> bool) -> Result<Fate> {
        if kind == Kind::Empty || self.overwrite.force && !self.name.is_symlink() || supersedes(kind) {
            return Ok(Fate::Replaced);
        }
        if self.overwrite.force {
            return Ok(Fate::Removed);
        }
        let what = match kind {
            Kind::Garden { .. } => "a garden, or a maze without bushes",
            Kind::Maze { .. } => "another maze",
            Kind::Zip => "a zip that has what the new file lacks",
            Kind::Log => "an earlier log",
            _ => "something else",
        };
        let advice = "which its folder has no room to set aside; --force replaces it";
        ensure!(has_room_beside(&self.name), "{}: it holds {what}, {advice}", self.failure());
        Ok(Fate::SetAside(what))
    }

    /// Runs `work` while no other run does so for this file.
    pub(super) fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _lock = if let Destination::File(path) = Destination::of(&self.name) {
            Lock::on(folder_of(&path))
        } else {
            None
        };
        work()
    }

    /// The file gets all that `fill` writes, or stays as it was.
    pub(crate) fn write(&self, fate: Fate, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let written = match Destination::of(&self.name) {
            Destination::File(path) if fate == Fate::Replaced => replace(&path, fill, || Ok(())),
            // A link makes way itself, and the file that it leads to is left alone.
            Destination::File(_) => replace(&self.name, fill, || self.make_way(fate)),
            stream => stream.open(&self.name).and_then(|mut stream| fill(&mut stream)),
        };
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.with_context(|| self.failure()),
        }
    }

    /// For writing bit by bit.
    pub(crate) fn create(&self, fate: Fate) -> Result<File> {
        let created = self.make_way(fate).and_then(|()| Destination::of(&self.name).open(&self.name));
        created.with_context(|| self.failure())
    }

    fn make_way(&self, fate: Fate) -> io::Result<()> {
        match fate {
            Fate::Removed => fs::remove_file(&self.name)?,
            Fate::SetAside(what) if fs::symlink_metadata(&self.name).is_ok() => {
                let spare = set_aside(&self.name)?;
                say!("note: {} held {what}, which is now {}", self.name.display(), spare.display());
            }
            Fate::SetAside(_) | Fate::Replaced => {}
        }
        Ok(())
    }

    pub(crate) fn failure(&self) -> String {
        format!("cannot write {}", self.name.display())
    }
}
