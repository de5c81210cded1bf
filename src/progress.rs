//! The progress bar, which shows only on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// A bar that fills with the clock, or a spinner where there is no limit on time.
    pub(crate) fn start(limit: Option<Duration>) -> Self {
        const WIDTH: usize = 30;
        let started = Instant::now();
        let bar = move |_: &ProgressState, line: &mut dyn std::fmt::Write| {
            let Some(limit) = limit else { return };
            let filled = ((started.elapsed().div_duration_f64(limit) * WIDTH as f64) as usize).min(WIDTH);
            let _ = write!(line, "[{:WIDTH$}] ", "=".repeat(filled));
        };
        let style =
            ProgressStyle::with_template("{spinner} {clock}{elapsed} {msg}").expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style.with_key("clock", bar));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn show(&self, message: String) {
        self.0.set_message(message);
    }

    /// Runs `print` with the bar out of the way.
    pub(crate) fn suspend(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }
}
