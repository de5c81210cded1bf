//! The official checker's verdict on a maze file. It is strict about spelling, as the contest is.

use encoding_rs::{Encoding, UTF_8};

use crate::text::ReadError;
use crate::{Fault, Garden, Maze, Plan, judge};

/// Why the official checker rejects a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The file holds no grid.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The grid is not a maze of the garden.
    #[error(transparent)]
    Invalid(#[from] Fault),
    /// The maze is valid, but the checker cannot read it in this form.
    #[error("only the spelling is wrong: line {line} {flaw}; {cure}")]
    #[non_exhaustive]
    Misspelt {
        /// The first line that is wrong, counted from 1.
        line: usize,
        /// What is wrong with it.
        flaw: &'static str,
        /// How to mend it.
        cure: &'static str,
    },
}

/// Judges the bytes of a maze file. Only CRLF, a missing last newline and blanks after the last line are forgiven.
pub fn check(garden: &Garden, file: &[u8]) -> Result<Maze, Rejection> {
    let maze = judge(garden, Plan::read(file)?)?;
    let (clean, rows) = (maze.to_string(), garden.size().rows());
    // The checker ends the last row at a CR or LF, and then skips these four characters and no others.
    let is_blank = |text: &[u8]| text.iter().all(|byte| b" \t\r\n".contains(byte));
    let mut lines = file.split(|&byte| byte == b'\n');
    let misspelt = |line, (flaw, cure)| Err(Rejection::Misspelt { line, flaw, cure });
    for (number, row) in (1..).zip(clean.lines()) {
        let line = lines.next().unwrap_or_default();
        match line.strip_prefix(row.as_bytes()) {
            Some(b"" | b"\r") => {}
            Some([b'\r', rest @ ..]) if number == rows && is_blank(rest) => {}
            _ => {
                let line = line.strip_suffix(b"\r").unwrap_or(line);
                return misspelt(number, diagnose(file, line, row.as_bytes()));
            }
        }
    }
    match lines.position(|line| !is_blank(line)) {
        Some(extra) => misspelt(rows + extra + 1, ("comes after the last row", "delete it")),
        None => Ok(maze),
    }
}

/// The flaw of a line that should have been `row`, and its cure.
fn diagnose(file: &[u8], line: &[u8], row: &[u8]) -> (&'static str, &'static str) {
    let squeezed: Vec<u8> = line.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    if Encoding::for_bom(file).is_some_and(|(encoding, _)| encoding != UTF_8) {
        ("is UTF-16", "save the file as ASCII")
    } else if Encoding::for_bom(line).is_some() {
        ("starts with a byte order mark", "save the file as ASCII")
    } else if line.contains(&b'\r') {
        ("ends with a bare carriage return", "save the file with LF or CRLF line ends")
    } else if squeezed.is_empty() {
        ("is blank", "delete it")
    } else if squeezed.iter().all(u8::is_ascii_digit) {
        ("is a header", "delete it, since a maze has none")
    } else if line.eq_ignore_ascii_case(row) {
        ("has a lowercase x", "write each bush as a capital X")
    } else if squeezed.eq_ignore_ascii_case(row) {
        ("has spaces", "remove them")
    } else {
        ("has text that is not part of the maze", "remove that text")
    }
}

/// As [`check`], but it takes any spelling that [`Plan::read_leniently`] reads.
pub fn check_leniently(garden: &Garden, bytes: &[u8]) -> Result<Maze, Rejection> {
    Ok(judge(garden, Plan::read_leniently(bytes, garden.size())?)?)
}
