//! Progress on standard error: a bar on a terminal, and elsewhere a line every few seconds.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal::{BARS, say};

const TICK: Duration = Duration::from_millis(100);
const LINE_EVERY: Duration = Duration::from_secs(3);

pub(crate) struct Progress {
    bar: ProgressBar,
    /// A solver can be silent for long, so a thread keeps the time. It ends when the sender is dropped.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// A bar that fills with the clock, or a spinner where there is no limit on time.
    pub(crate) fn start(started: Instant, limit: Option<Duration>, quiet: bool) -> Self {
        if quiet {
            return Self { bar: ProgressBar::hidden(), ticker: None };
        }
        let template = if limit.is_some() {
            "{spinner} [{bar:30}] {elapsed} {msg}"
        } else {
            "{spinner} {elapsed} {msg}"
        };
        let style =
            ProgressStyle::with_template(template).expect("the template is valid").progress_chars("= ");
        let bar = BARS.add(ProgressBar::new(limit.map_or(0, millis)).with_style(style));
        let (sender, receiver) = mpsc::channel();
        let (shown, mut next_line) = (bar.clone(), LINE_EVERY);
        let tick = move || {
            while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let elapsed = started.elapsed();
                shown.set_position(millis(elapsed));
                if shown.is_hidden() && elapsed >= next_line {
                    say!("{:5} s  {}", elapsed.as_secs(), shown.message());
                    next_line = elapsed + LINE_EVERY - TICK / 2;
                }
            }
        };
        // Without a thread the bar moves only when its message changes.
        let ticker = std::thread::Builder::new().spawn(tick).ok();
        Self { bar, ticker: ticker.map(|ticker| (sender, ticker)) }
    }

    pub(crate) fn show(&self, message: String) {
        self.bar.set_message(message);
    }

    pub(super) fn stop(&mut self) {
        if let Some((sender, ticker)) = self.ticker.take() {
            drop(sender);
            // The ticker holds nothing that its crash could lose.
            let _ = ticker.join();
        }
        self.bar.finish_and_clear();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.stop();
    }
}

fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
