//! Ctrl-C, and the signals by which a system or a cluster ends a job or warns of its end.

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nowruz::Interrupt;
use signal_hook::consts::*;
use signal_hook::flag;

use crate::exit::Exit;

/// The first of these lets a solver save its work, and a later one ends the program.
#[cfg(unix)]
const ORDERS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP];
#[cfg(not(unix))]
const ORDERS: &[c_int] = &[SIGINT, SIGTERM, SIGBREAK];

/// These never cut a save short, since the system repeats SIGXCPU every second.
#[cfg(unix)]
const WARNINGS: &[c_int] = &[SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM];
#[cfg(not(unix))]
const WARNINGS: &[c_int] = &[];

/// Signals within this time count as one, since GNU `timeout` sends two.
const ECHO: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(25);

static RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static NOTHING_AT_STAKE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes a signal end the program at once, until [`interrupt`] is called.
pub(crate) fn install() {
    let ordered = Arc::new(AtomicBool::new(false));
    let heard = ordered.clone();
    let has_listener = std::thread::Builder::new().spawn(move || listen(&heard)).is_ok();
    for &signal in ORDERS.iter().chain(WARNINGS).filter(|&&signal| !is_ignored(signal)) {
        // Without a handler the program still works, and the signal ends it in the usual way.
        let _ = flag::register(signal, RECEIVED.clone());
        if !has_listener {
            let _ = flag::register_conditional_shutdown(
                signal,
                Exit::Interrupted.code().into(),
                NOTHING_AT_STAKE.clone(),
            );
        } else if ORDERS.contains(&signal) {
            let _ = flag::register(signal, ordered.clone());
        }
    }
    // A file that grows too big is then a failed write like any other.
    #[cfg(unix)]
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// A handler may only set flags, so this thread does the rest.
fn listen(ordered: &AtomicBool) {
    let mut first_order = None;
    loop {
        std::thread::sleep(POLL);
        let insists = ordered.swap(false, Ordering::Relaxed)
            && first_order.get_or_insert_with(Instant::now).elapsed() >= ECHO;
        if insists || received() && NOTHING_AT_STAKE.load(Ordering::Relaxed) {
            let litter = litter();
            litter.iter().for_each(|path| drop(std::fs::remove_file(path)));
            std::process::exit(Exit::Interrupted.code().into())
        }
    }
}

/// What the parent has us ignore, as `nohup` does, stays ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// From now on the first signal only raises this switch, so that the caller can save its work. A later one
/// still ends the program, which may be stuck on a pipe that nobody reads.
pub(crate) fn interrupt() -> Interrupt {
    NOTHING_AT_STAKE.store(false, Ordering::Relaxed);
    RECEIVED.clone().into()
}

/// Whether a signal has come.
pub(crate) fn received() -> bool {
    RECEIVED.load(Ordering::Relaxed)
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
