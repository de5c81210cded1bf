//! All that comes before the rows: the header's numbers, among titles and other prose.

use std::iter::Peekable;

use super::looks::{is_row, is_rule, is_spoilt_header, is_title};
use super::{Line, Number, ReadError, SheetRules, Symbol};
use crate::Size;

/// One more than any header has, which is enough to refuse it.
const MOST_NUMBERS: usize = 4;

pub(super) struct Preamble<'a> {
    numbers: Vec<Number>,
    /// The line just above the first row, if it is prose.
    pub(super) last_prose: Option<Line<'a>>,
}

impl<'a> Preamble<'a> {
    /// Takes the lines up to the first row.
    pub(super) fn read<T: Symbol>(
        lines: &mut Peekable<impl Iterator<Item = Line<'a>> + Clone>,
    ) -> Result<Self, ReadError> {
        let has_header = numbers_come_first::<T>(lines.clone());
        // Before the header's numbers, a banner or a heading may look like a row of rocks.
        let is_decoration = |line| has_header || is_title::<T>(line);
        let mut preamble = Self { numbers: Vec::new(), last_prose: None };
        while let Some(line) =
            lines.next_if(|&line| !is_row::<T>(line) || preamble.numbers.is_empty() && is_decoration(line))
        {
            preamble.add(line)?;
            if preamble.numbers.len() == MOST_NUMBERS {
                break;
            }
        }
        match preamble.last_prose {
            Some(line) if preamble.numbers.is_empty() && line.trailing_numbers() >= 3 => Err(ReadError::new(
                line.start(),
                "this looks like the header, which must have its line to itself",
            )),
            _ => Ok(preamble),
        }
    }

    fn add(&mut self, line: Line<'a>) -> Result<(), ReadError> {
        self.last_prose = None;
        if line.is_numeric() {
            for number in line.numbers().take(MOST_NUMBERS - self.numbers.len()) {
                self.numbers.push(number?);
            }
        } else if self.numbers.is_empty() && is_spoilt_header(line) {
            line.numbers().try_for_each(|number| number.map(drop))?;
        } else {
            self.last_prose = Some(line);
        }
        Ok(())
    }

    pub(super) fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// The header's third number.
    pub(super) fn count(&self) -> Option<Number> {
        self.numbers.get(2).copied()
    }

    /// The size that the header gives, if there is one.
    pub(super) fn stated_size(&self, rules: SheetRules) -> Result<Option<Size>, ReadError> {
        let SheetRules { max_side, has_count, .. } = rules;
        let (most, form) = if has_count { (3, "rows, columns and k") } else { (2, "rows and columns") };
        let side = |number: &Number, name: &str| {
            let side = usize::try_from(number.value).ok().filter(|side| (1..=max_side).contains(side));
            let cause =
                || format!("the header gives {} {name}, but there may be 1 to {max_side}", number.value);
            side.ok_or_else(|| ReadError::new(number.place, cause()))
        };
        let numbers = self.numbers.as_slice();
        match numbers {
            [] => Ok(None),
            [only] => {
                Err(ReadError::new(only.place, format!("the header has one number, but should give {form}")))
            }
            _ if numbers.len() > most => Err(ReadError::new(
                numbers[most].place,
                format!("one number too many: a header gives {form}"),
            )),
            [rows, cols, ..] => Ok(Size::new(side(rows, "rows")?, side(cols, "columns")?)),
        }
    }
}

/// Whether numbers come before any line that must be a row, and rows after them.
fn numbers_come_first<'a, T: Symbol>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut ahead = lines.skip_while(|&line| !line.is_numeric() && (!is_row::<T>(line) || is_rule(line)));
    // A long list of numbers is no grid's trailer. It is refused as a header, without reading it to its end.
    let mut numeric_lines = 1;
    let settles_it = |line: Line| {
        numeric_lines += usize::from(line.is_numeric());
        is_row::<T>(line) || numeric_lines > Size::MAX_SIDE
    };
    ahead.next().is_some_and(Line::is_numeric) && ahead.any(settles_it)
}
