//! Ctrl-C, SIGTERM and SIGHUP.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nowruz_common::Interrupt;

use crate::exit::Exit;

/// Signals within this time count as one, since GNU `timeout` sends two.
const ECHO: Duration = Duration::from_secs(1);

static INTERRUPT: LazyLock<Interrupt> = LazyLock::new(Interrupt::default);
static WORK_AT_STAKE: AtomicBool = AtomicBool::new(false);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes a signal end the program at once, until [`interrupt`] is called.
pub(crate) fn install() {
    let mut first = None;
    let handler = move || {
        if WORK_AT_STAKE.load(Ordering::Relaxed) && first.get_or_insert_with(Instant::now).elapsed() < ECHO {
            return INTERRUPT.raise();
        }
        let litter = litter();
        litter.iter().for_each(|path| drop(std::fs::remove_file(path)));
        std::process::exit(Exit::Interrupted as i32)
    };
    // Without a handler the program still works, and a signal ends it in the usual way.
    keeping_ignored(|| drop(ctrlc::set_handler(handler)));
}

/// What the parent has us ignore, as `nohup` does, stays ignored. So is the signal for a file that grows too
/// big, which then is a failed write like any other.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_ignored(install: impl FnOnce()) {
    let is_ignored = |&signal: &libc::c_int| {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
        unsafe {
            let mut old: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
        }
    };
    let ignored: Vec<_> =
        [libc::SIGHUP, libc::SIGINT, libc::SIGTERM].into_iter().filter(is_ignored).collect();
    install();
    for signal in ignored.into_iter().chain([libc::SIGXFSZ]) {
        // SAFETY: an ignored signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored(install: impl FnOnce()) {
    install();
}

/// From now on the first signal only raises this switch, so that the caller can save its work. A later one
/// still ends the program, which may be stuck on a pipe that nobody reads.
pub(crate) fn interrupt() -> &'static Interrupt {
    WORK_AT_STAKE.store(true, Ordering::Relaxed);
    &INTERRUPT
}

/// Whether a signal has come.
pub(crate) fn received() -> bool {
    INTERRUPT.is_raised()
}

/// While the result lives, a signal that ends the program removes this file first.
pub(crate) fn remove_on_exit(path: &Path) -> impl Drop + use<> {
    struct Litter(PathBuf);
    impl Drop for Litter {
        fn drop(&mut self) {
            litter().retain(|path| *path != self.0);
        }
    }
    litter().push(path.into());
    Litter(path.into())
}

fn litter() -> MutexGuard<'static, Vec<PathBuf>> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}
