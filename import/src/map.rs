//! The Moving AI format of grid benchmarks.
//!
//! ```text
//!   type octile
//!   height 2
//!   width 5
//!   map
//!   ..T@@
//!   .GSWO
//! ```

use itertools::Itertools;
use nowruz_common::text::looks::{is_prose, is_row, width};
use nowruz_common::text::rows::{fill, size_of};
use nowruz_common::text::{Line, Place, ReadError, Symbol, lines};
use nowruz_common::{Grid, Ground, Position, Size};

use crate::Error;
use crate::symbols::{Symbols, Usual};

/// A title may come first, but the header is looked for no further than this.
const HEADER_LINES: usize = 20;

#[derive(Clone, Copy)]
struct Terrain(Ground);

impl Symbol for Terrain {
    const EXPECTED: &str = "one of `.GS@OTW`";

    fn from_char(character: char) -> Option<Self> {
        match character {
            '.' | 'G' | 'S' => Some(Self(Ground::Free)),
            '@' | 'O' | 'T' | 'W' => Some(Self(Ground::Rock)),
            _ => None,
        }
    }

    fn to_ascii(self) -> u8 {
        if self.0 == Ground::Free { b'.' } else { b'@' }
    }
}

/// Any character, whose meaning is looked up later.
#[derive(Clone, Copy)]
struct Letter(char);

impl Symbol for Letter {
    const EXPECTED: &str = "a character";

    fn from_char(character: char) -> Option<Self> {
        Some(Self(character))
    }

    fn to_ascii(self) -> u8 {
        self.0 as u8
    }
}

/// Whether it starts as a map does, even if it is damaged.
pub(crate) fn is_map(text: &str) -> bool {
    let found = |key| lines(text).take(HEADER_LINES).any(|line| has_key(line, key));
    ["type", "height", "width", "map"].into_iter().filter(|key| found(key)).count() >= 3
}

pub(crate) fn read(text: &str, symbols: &Symbols) -> Result<Grid<Ground>, Error> {
    let start = lines(text)
        .take(HEADER_LINES)
        .find_position(|&line| has_key(line, "map") && line.words().count() == 1);
    let (length, last) =
        start.ok_or_else(|| ReadError::new(Place::START, "the header lacks its line `map`"))?;
    let header = lines(text).take(length).collect_vec();
    let size = Size::new(side("height", &header, last)?, side("width", &header, last)?);
    let size = size.expect("the sides are in range");

    let mut rest = lines(text).skip(length + 1);
    let rows = rest.by_ref().take(size.rows()).collect_vec();
    if rows.is_empty() {
        return Err(ReadError::new(last.end(), "no rows follow the header").into());
    }
    let is_surplus = |&line: &Line| {
        is_row::<Terrain>(line) || width(line) == size.cols() && !is_prose(line) && !line.is_code_fence()
    };
    let rows = rows.into_iter().chain(rest.filter(is_surplus).take(Size::MAX_SIDE)).collect_vec();
    let letters = fill(&rows, size_of(&rows, Some(size), Size::MAX_SIDE)?)?.map(|&Letter(letter)| letter);
    let place = |at: Position| rows[at.row].characters().nth(at.col).map_or(Place::START, |(_, place)| place);
    let ground = |letter: &str| Some(Terrain::from_char(letter.parse().ok()?)?.0);
    symbols.grid(size, |at| letters[at], place, &Usual { ground: &ground, listed: Terrain::EXPECTED })
}

fn has_key(line: Line, key: &str) -> bool {
    line.words().next().is_some_and(|(word, _)| word.eq_ignore_ascii_case(key))
}

fn side(key: &str, header: &[Line], last: Line) -> Result<usize, ReadError> {
    let line = header.iter().filter(|&&line| has_key(line, key)).exactly_one();
    let line =
        line.map_err(|_| ReadError::new(last.start(), format!("the header needs one line `{key} N`")))?;
    let number = line.numbers().skip(1).exactly_one();
    let number =
        number.map_err(|_| ReadError::new(line.start(), format!("expected `{key}` and one number")))??;
    usize::try_from(number.value).ok().filter(|side| (1..=Size::MAX_SIDE).contains(side)).ok_or_else(|| {
        let cause = format!("the {key} is {}, but may be 1 to {}", number.value, Size::MAX_SIDE);
        ReadError::new(number.place, cause)
    })
}
