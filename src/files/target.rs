//! Outputs: files that are replaced whole or not at all, and streams that are added to.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Source;
use super::lock::Lock;
use super::replace::{folder_of, replace, scratch_beside};

/// A path that was writable when the command began.
pub(crate) struct Target {
    /// As the user gave it.
    name: PathBuf,
    kind: Kind,
}

#[derive(PartialEq, Eq)]
enum Kind {
    /// With links followed, so that the file is replaced and not the link.
    File(PathBuf),
    /// A device or a pipe, which can be written only once and never replaced.
    Device,
    /// One of our own open files, such as `/dev/stdout`. The shell may have put a file there that holds more.
    Descriptor(u32),
}

impl Kind {
    fn of(name: &Path) -> Self {
        // Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
        const MOST_LINKS: usize = 40;
        let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = || std::iter::successors(Some(name.to_owned()), next).take(MOST_LINKS);
        let descriptor = |link: PathBuf| {
            let is_ours = link.parent()?.canonicalize().ok()? == Path::new("/dev/fd").canonicalize().ok()?;
            link.file_name()?.to_str()?.parse().ok().filter(|_| is_ours)
        };
        match links().find_map(descriptor) {
            Some(number) => Self::Descriptor(number),
            None if fs::metadata(name).is_ok_and(|file| !file.is_file() && !file.is_dir()) => Self::Device,
            None => Self::File(links().last().unwrap_or_default()),
        }
    }

    /// What two names of one file have in common, even before it exists.
    fn place(&self) -> Option<(PathBuf, &OsStr)> {
        let Self::File(path) = self else { return None };
        Some((folder_of(path).canonicalize().ok()?, path.file_name()?))
    }
}

impl Target {
    /// Refuses a path that cannot be written, or that is one of the command's inputs.
    pub(crate) fn new<'a>(name: &Path, inputs: impl IntoIterator<Item = &'a Source>) -> Result<Self> {
        let target = Self { name: name.into(), kind: Kind::of(name) };
        let vet = || {
            if let Some(input) = inputs.into_iter().find(|input| input.is(name)) {
                bail!("that would write over the input, {input}");
            }
            ensure!(
                !name.is_dir() && !name.to_string_lossy().ends_with(std::path::is_separator),
                "it is a folder"
            );
            ensure!(!name.as_os_str().is_empty(), "the name is empty");
            ensure!(name != Path::new("-"), "a file is needed; standard output is /dev/stdout");
            let Kind::File(path) = &target.kind else { return Ok(fs::metadata(name).map(drop)?) };
            match fs::metadata(name) {
                Ok(file) => ensure!(!file.permissions().readonly(), "it is read-only"),
                Err(error) => ensure!(error.kind() == io::ErrorKind::NotFound, error),
            }
            ensure!(folder_of(path).is_dir(), "there is no folder {}", folder_of(path).display());
            Ok(scratch_beside(path).map(drop)?)
        };
        vet().with_context(|| target.failure())?;
        Ok(target)
    }

    /// For a file beside the main result. It must not cost a garden, a maze or the `other` output.
    pub(crate) fn for_extra(name: &Path, other: Option<&Path>) -> Result<Self> {
        let target = Self::new(name, [])?;
        if !target.is_stream() {
            let is_taken = other.is_some_and(|other| Kind::of(other).place() == target.kind.place());
            ensure!(!is_taken, "{}: it is named for two outputs", target.failure());
            ensure!(
                Source::File(name.into()).plan().is_err(),
                "{}: it holds a garden or a maze",
                target.failure()
            );
        }
        Ok(target)
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Whether it can only be added to.
    pub(crate) fn is_stream(&self) -> bool {
        !matches!(self.kind, Kind::File(_))
    }

    /// Runs `work` while no other run does so for this file.
    pub(super) fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _lock = if let Kind::File(path) = &self.kind { Some(Lock::on(folder_of(path))) } else { None };
        work()
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// A file gets all that `fill` writes, or stays as it was.
    pub(crate) fn write_with(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let written = match &self.kind {
            Kind::File(path) => replace(path, fill),
            _ => self.open().and_then(|mut stream| fill(&mut stream)),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.with_context(|| self.failure()),
        }
    }

    /// For writing bit by bit. A file is emptied first.
    pub(crate) fn create(&self) -> Result<File> {
        self.open().with_context(|| self.failure())
    }

    fn open(&self) -> io::Result<File> {
        #[cfg(unix)]
        use std::os::fd::AsFd;
        match &self.kind {
            Kind::File(path) => File::create(path),
            // Opened anew these would have a position of their own, and what is printed later would cover them.
            #[cfg(unix)]
            Kind::Descriptor(1) => Ok(io::stdout().as_fd().try_clone_to_owned()?.into()),
            #[cfg(unix)]
            Kind::Descriptor(2) => Ok(io::stderr().as_fd().try_clone_to_owned()?.into()),
            _ => OpenOptions::new().append(true).open(&self.name),
        }
    }

    pub(crate) fn failure(&self) -> String {
        format!("cannot write {}", self.name.display())
    }
}
