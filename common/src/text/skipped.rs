//! The lines that a reader passed over, where nothing in the file confirms that they were no data.
//!
//! Nothing can tell the damaged row `WWWEWW` from the title `Garden`. With a header the count of rows decides.
//! Without one, the user has to.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::line::raw_lines;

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
        let worth_telling = raw_lines(&self.text).filter(|line| !line.is_blank() && !line.is_code_fence());
        worth_telling.filter_map(|line| {
            let number = line.start().line;
            let is_data = self.data.as_ref()?.contains(&number) && !line.without_comment().is_blank();
            (!is_data).then(|| (number, line.text()))
        })
    }
}
