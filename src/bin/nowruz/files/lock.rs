//! Taking turns with other runs that write to the same folder.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

/// Far longer than a save. A holder that stays longer is something else, such as `flock FOLDER nowruz ...`.
const PATIENCE: Duration = Duration::from_secs(10);

const LOCK_FILE: &str = ".nowruz-lock";

/// It is the system's lock, so it ends with the process. Windows and some network file systems cannot lock a folder,
/// and there a hidden file stands in for it.
pub(super) struct Lock {
    _file: File,
    stand_in: Option<PathBuf>,
}

enum Try {
    Held(Lock),
    Taken,
    Impossible,
}

impl Lock {
    /// Without a lock the run goes on all the same, since a maze that is not saved would be lost for sure.
    pub(super) fn on(folder: &Path) -> Option<Self> {
        patiently(|| match Self::try_folder(folder) {
            Try::Impossible => Self::try_stand_in(&folder.join(LOCK_FILE)),
            attempt => attempt,
        })
    }

    fn try_folder(folder: &Path) -> Try {
        File::open(folder)
            .map_or(Try::Impossible, |file| try_lock(file, |_file| Some(Self { _file, stand_in: None })))
    }

    fn try_stand_in(path: &Path) -> Try {
        match OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path) {
            // The last holder removes the file before it lets go. A lock on a removed file keeps nobody out.
            Ok(file) => try_lock(file, |file| {
                let own = Handle::from_file(file.try_clone().ok()?).ok()?;
                (own == Handle::from_path(path).ok()?)
                    .then(|| Self { _file: file, stand_in: Some(path.into()) })
            }),
            // Windows refuses to open a file that is being removed. A folder that takes no new file is hopeless.
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied && super::replace::has_room_beside(path) =>
            {
                Try::Taken
            }
            Err(_) => Try::Impossible,
        }
    }
}

fn try_lock(file: File, confirm: impl FnOnce(File) -> Option<Lock>) -> Try {
    match file.try_lock() {
        Ok(()) => confirm(file).map_or(Try::Taken, Try::Held),
        Err(TryLockError::WouldBlock) => Try::Taken,
        Err(TryLockError::Error(_)) => Try::Impossible,
    }
}

fn patiently(attempt: impl Fn() -> Try) -> Option<Lock> {
    let started = Instant::now();
    loop {
        match attempt() {
            Try::Held(lock) => return Some(lock),
            Try::Taken if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(1)),
            Try::Taken | Try::Impossible => return None,
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays behind does no harm.
        let _ = self.stand_in.as_ref().map(fs::remove_file);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn a_stand_in_has_one_holder_at_a_time_and_leaves_no_file() {
        let (folder, is_held) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
        let take_turns = || {
            for _ in 0..50 {
                let _lock = patiently(|| Lock::try_stand_in(&folder.path().join(LOCK_FILE))).unwrap();
                assert!(!is_held.swap(true, Ordering::SeqCst));
                std::thread::sleep(Duration::from_micros(200));
                is_held.store(false, Ordering::SeqCst);
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(take_turns))));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
