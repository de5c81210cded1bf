//! What the symbols of a map or a table stand for, where the user names them.

use std::cell::{Cell, OnceCell};

use itertools::Itertools;
use nowruz_common::text::{Place, ReadError};
use nowruz_common::{Grid, Ground, Position};

use crate::fields::number;
use crate::{Error, Options};

/// The most symbols that an error lists.
const MOST_LISTED: usize = 24;
const LONGEST_LISTED: usize = 24;

#[derive(Default)]
pub(crate) struct Symbols {
    named: Vec<Named>,
    others: Others,
    /// The first symbol that is no number, where all names are, and that counted among the others.
    stray: OnceCell<String>,
}

struct Named {
    text: String,
    /// `1` and `1.0` are one symbol.
    number: Option<f64>,
    ground: Ground,
    was_found: Cell<bool>,
}

/// What a symbol that is not named stands for.
#[derive(Clone, Copy, Default)]
enum Others {
    #[default]
    AsUsual,
    All(Ground),
    Unknown,
}

impl Symbols {
    pub(crate) fn of(Options { free, rock, keep, .. }: &Options) -> Result<Self, Error> {
        // A kept cell is free too, so that list goes first.
        let lists = [(keep, Ground::Kept), (free, Ground::Free), (rock, Ground::Rock)];
        let named = lists
            .into_iter()
            .flat_map(|(list, ground)| list.iter().map(move |text| Named::new(text, ground)));
        let named = named.collect_vec();
        if named.iter().any(|named| named.text.is_empty()) {
            return Err(Error::EmptySymbol);
        }
        let (rocks, open): (Vec<_>, Vec<_>) = named.iter().partition(|named| named.ground == Ground::Rock);
        if let Some(rock) = rocks.iter().find(|rock| open.iter().any(|named| named.is(&rock.text))) {
            return Err(Error::NamedTwice(rock.text.clone()));
        }
        let others = match (free.is_empty(), rock.is_empty()) {
            (true, true) => Others::AsUsual,
            (true, false) => Others::All(Ground::Free),
            (false, true) => Others::All(Ground::Rock),
            (false, false) => Others::Unknown,
        };
        Ok(Self { named, others, stray: OnceCell::new() })
    }

    pub(crate) fn are_named(&self) -> bool {
        !self.named.is_empty()
    }

    pub(crate) fn names(&self, symbol: &str) -> bool {
        self.named.iter().any(|named| named.is(symbol))
    }

    /// `usual` is what it stands for in its format, and `expected` lists those that stand for something there.
    pub(crate) fn ground(
        &self,
        symbol: &str,
        usual: Option<Ground>,
        expected: &str,
        place: Place,
    ) -> Result<Ground, Error> {
        if let Some(named) = self.named.iter().find(|named| named.is(symbol)) {
            named.was_found.set(true);
            return Ok(named.ground);
        }
        let cause = match (self.others, usual) {
            (Others::All(ground), _) => {
                if self.named.iter().all(|named| named.number.is_some())
                    && !number(symbol).is_some_and(f64::is_finite)
                {
                    self.stray
                        .get_or_init(|| format!("line {} has \"{symbol:.LONGEST_LISTED$}\"", place.line));
                }
                return Ok(ground);
            }
            (Others::AsUsual, Some(ground)) => return Ok(ground),
            (Others::AsUsual, None) => format!("expected {expected}, found \"{symbol:.LONGEST_LISTED$}\""),
            (Others::Unknown, _) => {
                format!("\"{symbol:.LONGEST_LISTED$}\" is named neither as free nor as rock")
            }
        };
        Err(Error::Symbol { cause: ReadError::new(place, cause), found: Vec::new() })
    }

    /// For a format with a character for each cell.
    pub(crate) fn grid(
        &self,
        characters: &Grid<char>,
        usual: impl Fn(char) -> Option<Ground>,
        expected: &str,
        place: impl Fn(Position) -> Place,
    ) -> Result<Grid<Ground>, Error> {
        let firsts = characters.size().positions().unique_by(|&at| characters[at]);
        let meaning = |at: Position| {
            let ground =
                self.ground(&characters[at].to_string(), usual(characters[at]), expected, place(at))?;
            Ok((characters[at], ground))
        };
        let meanings: Result<std::collections::BTreeMap<_, _>, Error> = firsts.map(meaning).collect();
        let meanings = meanings.map_err(|error| listing(error, characters.values().unique()))?;
        Ok(characters.map(|character| meanings[character]))
    }

    /// One for each name that no cell had, and one for a stray among numbers.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let is_found = |named: &Named| self.named.iter().any(|it| it.is(&named.text) && it.was_found.get());
        let stray =
            self.stray.get().map(|stray| format!("{stray}, which is no number and was read as a cell"));
        let missing = self.named.iter().filter(move |named| !is_found(named));
        missing.map(|named| format!("no cell has the symbol \"{}\"", named.text)).chain(stray)
    }
}

impl Named {
    fn new(text: &str, ground: Ground) -> Self {
        // A space is a symbol itself, but not a part of one.
        let text = if text.trim().is_empty() { text } else { text.trim() };
        Self { text: text.into(), number: number(text), ground, was_found: Cell::new(false) }
    }

    fn is(&self, symbol: &str) -> bool {
        self.text == symbol || self.number.is_some() && self.number == number(symbol)
    }
}

/// Adds the file's `symbols` to an error about one of them.
pub(crate) fn listing(error: Error, symbols: impl Iterator<Item = impl ToString>) -> Error {
    let Error::Symbol { cause, .. } = error else { return error };
    let shown = symbols.map(|symbol| format!("{:.LONGEST_LISTED$}", symbol.to_string()));
    Error::Symbol { cause, found: shown.unique().take(MOST_LISTED).collect() }
}
