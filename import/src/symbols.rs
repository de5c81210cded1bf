//! What each symbol stands for. This comes after a file's rows and columns are known, so it cannot change them.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

use itertools::Itertools;
use nowruz_common::text::{Place, ReadError};
use nowruz_common::{Grid, Ground, Position, Size};

use crate::colour::Colour;
use crate::value::{EMOJI_STYLE, is_missing, is_word, number, unflipped};
use crate::{Error, Options};

/// The most symbols that an error lists, and the most characters of each.
pub(crate) const MOST_LISTED: usize = 24;

#[derive(Default)]
pub(crate) struct Symbols {
    named: Vec<Named>,
    pub(crate) others: Others,
}

struct Named {
    text: String,
    /// `1` and `1.0` are one symbol, and so are `#ff0000` and `#FF0000`.
    number: Option<f64>,
    colour: Option<Colour>,
    ground: Ground,
    was_found: Cell<bool>,
}

/// What a symbol that is not named stands for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Others {
    #[default]
    AsUsual,
    All(Ground),
    Unknown,
}

/// The symbols that a format has of its own.
pub(crate) struct Usual<'a> {
    pub(crate) ground: &'a dyn Fn(&str) -> Option<Ground>,
    pub(crate) listed: &'a str,
}

impl Symbols {
    pub(crate) fn of(Options { free, rock, keep, .. }: &Options) -> Result<Self, Error> {
        // A kept cell is free too, so that list goes first.
        let lists = [(keep, Ground::Kept), (free, Ground::Free), (rock, Ground::Rock)];
        let named = lists.map(|(list, ground)| list.iter().map(move |text| Named::new(text, ground)));
        let named = named.into_iter().flatten().collect_vec();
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
        Ok(Self { named, others })
    }

    pub(crate) fn are_named(&self) -> bool {
        !self.named.is_empty()
    }

    pub(crate) fn are_colours(&self) -> bool {
        self.named.iter().all(|named| named.colour.is_some())
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|named| named.text.as_str())
    }

    pub(crate) fn has(&self, symbol: &str) -> bool {
        self.named.iter().any(|named| named.is(symbol))
    }

    pub(crate) fn ground_of_colour(&self, colour: Colour) -> Option<Ground> {
        self.find(|named| named.colour == Some(colour))
    }

    pub(crate) fn grid<T: Copy + Display + Eq + Hash>(
        &self,
        size: Size,
        symbol: impl Fn(Position) -> T,
        place: impl Fn(Position) -> Place,
        usual: &Usual,
    ) -> Result<Grid<Ground>, Error> {
        let error = |at, cause| {
            let found = size.positions().map(&symbol).unique().take(MOST_LISTED);
            let found = found.map(|it| format!("{it:.MOST_LISTED$}")).collect();
            Error::Symbol { cause: ReadError::new(place(at), cause), found }
        };
        let mut known = HashMap::new();
        let cell = |at| {
            let ground = known.entry(symbol(at)).or_insert_with_key(|it| self.ground(&it.to_string(), usual));
            ground.clone().map_err(|cause| error(at, cause))
        };
        Ok(Grid::from_cells(size, size.positions().map(cell).try_collect()?))
    }

    /// One for each name that no cell had.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let missing = self.named.iter().filter(|named| !named.was_found.get());
        missing.map(|named| format!("no cell has the symbol \"{}\"", named.text))
    }

    fn ground(&self, symbol: &str, usual: &Usual) -> Result<Ground, String> {
        let tile = unflipped(symbol);
        let (tile, quoted) = (tile.as_deref().unwrap_or(symbol), || format!("\"{symbol:.MOST_LISTED$}\""));
        if let Some(ground) = self.find(|it| it.is(symbol)).or_else(|| self.find(|it| it.is(tile))) {
            return Ok(ground);
        }
        match self.others {
            Others::AsUsual => {
                (usual.ground)(tile).ok_or_else(|| format!("expected {}, found {}", usual.listed, quoted()))
            }
            Others::Unknown => Err(format!("{} is named neither as free nor as rock", quoted())),
            Others::All(_) if is_missing(symbol) => Err(format!("{} marks a missing value", quoted())),
            Others::All(_) if self.is_run_together(symbol) => {
                Err(format!("{} may be several cells that lack their separator", quoted()))
            }
            Others::All(ground) => Ok(ground),
        }
    }

    /// Such as `1 0` where `1` is named, or `#.` where `#` is.
    fn is_run_together(&self, symbol: &str) -> bool {
        let holds = |name| match is_word(symbol) {
            true => symbol.split_whitespace().contains(&name),
            false => symbol.contains(name),
        };
        number(symbol).is_none() && self.names().any(holds)
    }

    /// The ground of the first name that fits. All that fit count as found.
    fn find(&self, fits: impl Fn(&Named) -> bool) -> Option<Ground> {
        let fitting = self.named.iter().filter(|named| fits(named));
        fitting.inspect(|named| named.was_found.set(true)).reduce(|first, _| first).map(|named| named.ground)
    }
}

impl Named {
    fn new(text: &str, ground: Ground) -> Self {
        // A space is a symbol itself, but not a part of one.
        let text = if text.trim().is_empty() { text } else { text.trim().trim_end_matches(EMOJI_STYLE) };
        let (number, colour) = (number(text), Colour::parse(text));
        Self { text: text.into(), number, colour, ground, was_found: Cell::new(false) }
    }

    fn is(&self, symbol: &str) -> bool {
        self.text == symbol.trim_end_matches(EMOJI_STYLE)
            || self.number.is_some() && self.number == number(symbol)
            || self.colour.is_some() && self.colour == Colour::parse(symbol)
    }
}
