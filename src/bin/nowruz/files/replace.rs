//! Putting new content under a file's name: by a rename, which is atomic, or in place where no rename works.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::signals;

/// Gives the file all that `fill` writes. If that fails, the file stays as it was, unless no folder takes a scratch file.
///
/// `before` is called once the new content is complete, just before it takes the name.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
    before: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let mut scratch = match scratch_beside(path) {
        Err(error) if is_refusal(&error) && path.exists() => match NamedTempFile::new() {
            Ok(scratch) => scratch,
            Err(_) => return before().and_then(|()| write_in_place(path, fill)),
        },
        scratch => scratch?,
    };
    let _litter = signals::remove_on_exit(scratch.path());
    fill(scratch.as_file_mut())?;
    sync(scratch.as_file())?;
    before()?;
    let can_stand_in = fs::metadata(path).ok().is_none_or(|old| take_on(scratch.as_file(), &old).is_ok());
    // `persist` would fail on Windows while another program reads the file, where this rename does not.
    if can_stand_in && fs::rename(scratch.path(), path).is_ok() {
        scratch.disable_cleanup(true);
        return Ok(());
    }
    scratch.rewind()?;
    write_in_place(path, |file| io::copy(scratch.as_file_mut(), file).map(drop))
}

/// For a file in a folder that we may not change, one that is mounted, or one of another user. It is cut to its
/// length last, so that it is never empty.
fn write_in_place(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
    fill(&mut file)?;
    let length = file.stream_position()?;
    file.set_len(length)?;
    sync(&file)
}

/// Gives a new file the owner and the permissions of the `old` one.
fn take_on(new: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let own = new.metadata()?;
        if (own.uid(), own.gid()) != (old.uid(), old.gid()) {
            fchown(new, Some(old.uid()), Some(old.gid()))?;
        }
    }
    // Some file systems have no permissions to set, and the content matters more.
    let _ = new.set_permissions(old.permissions());
    Ok(())
}

/// Moves a file or a link to `NAME.1`, or the next free number. One that cannot move is copied.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    for number in 1u64.. {
        let spare =
            PathBuf::from(std::ffi::OsString::from_iter([path.as_os_str(), format!(".{number}").as_ref()]));
        // Creating it first keeps two runs from choosing one number.
        match File::create_new(&spare).map(drop) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            created => created?,
        }
        let moved = fs::rename(path, &spare).or_else(|_| fs::copy(path, &spare).map(drop));
        return moved.map(|()| spare.clone()).inspect_err(|_| drop(fs::remove_file(&spare)));
    }
    unreachable!("some number is free")
}

/// A hidden file, with the permissions of any new file.
pub(super) fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".nowruz-").make_in(folder_of(path), create)
}

/// Whether the folder of this file takes new ones.
pub(super) fn has_room_beside(path: &Path) -> bool {
    scratch_beside(path).is_ok()
}

fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file system that cannot sync has the bytes all the same. A full disk may show only here, and does count.
fn sync(file: &File) -> io::Result<()> {
    let cannot_sync = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY))
    };
    file.sync_data().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_counts_as_written() {
        let device = File::create("/dev/null").unwrap();
        assert!(device.sync_data().is_err() && sync(&device).is_ok());
    }
}
