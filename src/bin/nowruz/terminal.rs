//! Standard output and standard error. A closed pipe or terminal is no error, and users' text cannot steer the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use indicatif::MultiProgress;
use nowruz::picture::Colours;
use serde::Serialize;

/// The progress bars on standard error. They make way for each line.
pub(crate) static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A terminal that has been closed no longer says that it is one, so this is found at the start.
static PRINTS_TO_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

pub(crate) fn note_streams() {
    LazyLock::force(&PRINTS_TO_TERMINAL);
}

/// Writes one line to standard error.
macro_rules! say {
    ($($format:tt)*) => { $crate::terminal::say_line(&format!($($format)*)) };
}
pub(crate) use say;

pub(crate) fn say_line(line: &str) {
    // There is nowhere left to report a failure of standard error. `BARS.suspend` would panic at one.
    let line = harmless(line);
    let _ = if BARS.is_hidden() { writeln!(io::stderr(), "{line}") } else { BARS.println(line) };
}

/// Spells out the characters that would move the cursor, start an escape sequence, reorder the line or break XML.
pub(crate) fn harmless(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The colours that standard output takes, by the terminal, `COLORTERM`, `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn colours() -> Colours {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => Colours::None,
        _ if anstyle_query::truecolor() => Colours::True,
        _ => Colours::Sixteen,
    }
}

pub(crate) fn print(text: impl Display) -> Result<()> {
    print_if_read(text).map(drop)
}

/// Returns whether anyone still reads standard output.
pub(crate) fn print_if_read(text: impl Display) -> Result<bool> {
    print_to(io::stdout().lock(), |output| write!(output, "{text}"))
}

/// For text with escape sequences, which an old Windows console needs as calls.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    print_to(anstream::stdout().lock(), |output| output.write_all(text.as_bytes())).map(drop)
}

fn print_to(output: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<bool> {
    let mut output = BufWriter::new(output);
    match fill(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe || *PRINTS_TO_TERMINAL => Ok(false),
        result => result.map(|()| true).context("cannot write to standard output"),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    print_to(io::stdout().lock(), |output| {
        serde_json::to_writer(&mut *output, value)?;
        writeln!(output)
    })
    .map(drop)
}

/// A count with its noun, such as "1 leaf" or "2 leaves".
pub(crate) fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}
