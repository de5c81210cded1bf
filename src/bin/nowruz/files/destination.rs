//! Where an output's name leads: to a file, or to a stream that can only be added to.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::replace::folder_of;

const MOST_LINKS: usize = 40;

#[derive(PartialEq, Eq)]
pub(super) enum Destination {
    /// With links followed, so that the file is replaced and not the link.
    File(PathBuf),
    /// A device or a pipe, which can be written only once and never replaced.
    Device,
    /// One of our own open files, such as `/dev/stdout`. The shell may have put a file there that holds more.
    Descriptor(u32),
}

impl Destination {
    pub(super) fn of(name: &Path) -> Self {
        // Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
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
    pub(super) fn identity(&self) -> Option<(PathBuf, OsString)> {
        let Self::File(path) = self else { return None };
        Some((folder_of(path).canonicalize().ok()?, path.file_name()?.into()))
    }

    /// A file is emptied, and a stream is added to.
    pub(super) fn open(&self, name: &Path) -> io::Result<File> {
        #[cfg(unix)]
        use std::os::fd::AsFd;
        match self {
            Self::File(path) => File::create(path),
            // Opened anew these would have a position of their own, and what is printed later would cover them.
            #[cfg(unix)]
            Self::Descriptor(1) => Ok(io::stdout().as_fd().try_clone_to_owned()?.into()),
            #[cfg(unix)]
            Self::Descriptor(2) => Ok(io::stderr().as_fd().try_clone_to_owned()?.into()),
            _ => OpenOptions::new().append(true).open(name),
        }
    }

    /// Fails as writing to the stream would. Opening a pipe to try it would wait for a reader.
    pub(super) fn check_stream(&self, name: &Path) -> io::Result<()> {
        fs::metadata(name)?;
        #[cfg(unix)]
        if *self == Self::Device {
            rustix::fs::access(name, rustix::fs::Access::WRITE_OK)?;
        }
        Ok(())
    }
}
