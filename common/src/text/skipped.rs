//! The lines that a reader passed over, where nothing in the file confirms that they were no data.
//!
//! A line that resembles data is an error. A row can be damaged past all resemblance, so the user sees the others.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Line;
use super::line::raw_lines;

const MOST_WARNED_LINES: usize = 100;
const MOST_CHARACTERS: usize = 200;

/// The lines of a file that were taken for titles or comments. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Skipped<'a> {
    text: Cow<'a, str>,
    /// The numbers of the first and the last line of data.
    data: Option<RangeInclusive<usize>>,
}

impl<'a> Skipped<'a> {
    #[doc(hidden)]
    pub fn around(data: RangeInclusive<usize>, text: Cow<'a, str>) -> Self {
        Self { text, data: Some(data) }
    }

    /// Each with its number, counted from 1. Blank lines and code fences are left out.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.data.iter().flat_map(|data| lines_around(data.clone(), &self.text));
        lines.map(|line| (line.start().line, line.text()))
    }

    /// What to tell the user: the first 100 lines, and what was `read` without them. Empty if no line was skipped.
    pub fn warnings(&self, read: impl Display) -> Vec<String> {
        let mut lines = self.lines();
        let named = lines.by_ref().take(MOST_WARNED_LINES);
        let mut warnings: Vec<_> =
            named.map(|(number, text)| format!("skipped line {number}: {text:.MOST_CHARACTERS$}")).collect();
        if let more @ 1.. = lines.count() {
            warnings.push(format!("skipped {more} more lines"));
        }
        if !warnings.is_empty() {
            warnings.push(format!("read {read}, and no header confirms that"));
        }
        warnings
    }
}

/// The lines before and after those of the `data`, and the comments among them.
pub(super) fn lines_around(data: RangeInclusive<usize>, text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_data = move |line: &Line| data.contains(&line.start().line) && !line.without_comment().is_blank();
    raw_lines(text).filter(move |line| !line.is_blank() && !line.is_code_fence() && !is_data(line))
}
