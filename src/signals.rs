//! Ctrl-C and SIGTERM.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use nowruz_common::Interrupt;

use crate::exit::Exit;

static INTERRUPT: LazyLock<Interrupt> = LazyLock::new(Interrupt::default);
static WORK_AT_STAKE: AtomicBool = AtomicBool::new(false);

/// Makes a signal end the program at once, until [`interrupt`] is called.
pub(crate) fn install() {
    // Without a handler the program still works, and a signal ends it in the usual way.
    let _ = ctrlc::set_handler(|| match WORK_AT_STAKE.load(Ordering::Relaxed) {
        true => INTERRUPT.raise(),
        false => std::process::exit(Exit::Interrupted as i32),
    });
}

/// From now on a signal only raises this switch, so that the caller can save its work.
pub(crate) fn interrupt() -> &'static Interrupt {
    WORK_AT_STAKE.store(true, Ordering::Relaxed);
    &INTERRUPT
}

/// Whether a signal has come.
pub(crate) fn received() -> bool {
    INTERRUPT.is_raised()
}
