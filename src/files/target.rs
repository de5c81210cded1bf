//! Outputs: files that are replaced whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::Source;

/// A path that was writable when the command began.
pub(crate) struct Target {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that the file is replaced and not the link.
    path: PathBuf,
}

impl Target {
    /// Refuses a path that cannot be written, or that is one of the command's inputs.
    pub(crate) fn new<'a>(name: &Path, inputs: impl IntoIterator<Item = &'a Source>) -> Result<Self> {
        let target = Self { name: name.into(), path: followed(name) };
        let vet = || {
            if let Some(input) = inputs.into_iter().find(|input| input.is(name)) {
                bail!("that would write over the input, {input}");
            }
            ensure!(
                !name.is_dir() && !name.to_string_lossy().ends_with(std::path::is_separator),
                "it is a folder"
            );
            ensure!(!name.as_os_str().is_empty(), "the name is empty");
            ensure!(name != Path::new("-"), "a file is needed; without -o a maze goes to standard output");
            match fs::metadata(name) {
                Ok(file) if !file.is_file() => return Ok(()),
                Ok(file) => ensure!(!file.permissions().readonly(), "it is read-only"),
                Err(error) => ensure!(error.kind() == io::ErrorKind::NotFound, error),
            }
            ensure!(target.folder().is_dir(), "there is no folder {}", target.folder().display());
            Ok(target.scratch().map(drop)?)
        };
        vet().with_context(|| target.failure())?;
        Ok(target)
    }

    /// For a file beside the main result. It must not cost a garden, a maze or the `other` output.
    pub(crate) fn for_extra(name: &Path, other: Option<&Path>) -> Result<Self> {
        let target = Self::new(name, [])?;
        let place = |path: &Path| {
            let target = Self { name: path.into(), path: followed(path) };
            (target.folder().canonicalize().ok(), target.path.file_name().map(OsStr::to_owned))
        };
        let is_taken = !target.is_stream() && other.is_some_and(|other| place(other) == place(name));
        ensure!(!is_taken, "{}: it is named for two outputs", target.failure());
        let holds_grid = name.is_file() && Source::File(name.into()).plan().is_ok();
        ensure!(!holds_grid, "{}: it holds a garden or a maze", target.failure());
        Ok(target)
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// A device or a pipe, which can be written only once and never replaced.
    pub(crate) fn is_stream(&self) -> bool {
        fs::metadata(&self.name).is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// The file gets all that `fill` writes, or stays as it was.
    pub(crate) fn write_with(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let write = || -> io::Result<()> {
            if self.is_stream() {
                return fill(&mut OpenOptions::new().write(true).open(&self.name)?);
            }
            let mut scratch = self.scratch()?;
            fill(scratch.as_file_mut())?;
            if let Ok(old) = fs::metadata(&self.path) {
                scratch.as_file().set_permissions(old.permissions())?;
            }
            scratch.as_file().sync_data()?;
            scratch.persist(&self.path)?;
            Ok(())
        };
        match write() {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.with_context(|| self.failure()),
        }
    }

    /// Empties the file, for writing to it bit by bit.
    pub(crate) fn create(&self) -> Result<File> {
        File::create(&self.name).with_context(|| self.failure())
    }

    /// A hidden file beside the target, with the permissions of any new file.
    fn scratch(&self) -> io::Result<NamedTempFile> {
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        tempfile::Builder::new().prefix(".nowruz-").make_in(self.folder(), create)
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub(crate) fn failure(&self) -> String {
        format!("cannot write {}", self.name.display())
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn followed(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}
