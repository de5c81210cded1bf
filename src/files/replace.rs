//! Replacing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::signals;

/// The file gets all that `fill` writes, or stays as it was.
pub(super) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut scratch = scratch_beside(path)?;
    let _litter = signals::remove_on_exit(scratch.path());
    fill(scratch.as_file_mut())?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions to set, and the content matters more.
        let _ = scratch.as_file().set_permissions(old.permissions());
    }
    sync(scratch.as_file())?;
    scratch.persist(path)?;
    Ok(())
}

/// A hidden file, with the permissions of any new file.
pub(super) fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".nowruz-").make_in(folder_of(path), create)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file system that cannot sync has the bytes all the same. A full disk may show only here, and does count.
fn sync(file: &File) -> io::Result<()> {
    let cannot_sync = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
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
