//! Taking turns with other runs that write to the same folder.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

/// Far longer than a save. A holder that stays longer is something else, such as `flock FOLDER nowruz ...`.
const PATIENCE: Duration = Duration::from_secs(10);

/// It is the system's lock on the folder itself, so it leaves no file and ends with the process. Where a folder
/// cannot be locked, as on Windows, the run goes on without: a maze that is not saved would be lost for sure.
pub(super) struct Lock {
    _folder: Option<File>,
}

impl Lock {
    pub(super) fn on(folder: &Path) -> Self {
        let (folder, started) = (File::open(folder).ok(), Instant::now());
        let is_taken = |folder: &File| matches!(folder.try_lock(), Err(TryLockError::WouldBlock));
        while folder.as_ref().is_some_and(is_taken) && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
        Self { _folder: folder }
    }
}
