//! Telling a folder's mazes from whatever else it holds.

use nowruz_common::{Garden, text};

use super::kind::at_a_glance;
use super::name::Name;
use crate::files::Item;

#[derive(PartialEq, Eq)]
pub(super) enum Content {
    /// It is meant as a maze, though it may be invalid.
    Maze,
    Garden,
    Other(&'static str),
}

impl Content {
    pub(super) fn of(item: &Item) -> Self {
        let name = Name::of(&item.name);
        match at_a_glance(item) {
            Some(what) => Self::Other(what),
            None if name.says_garden() => Self::Garden,
            None if name.says_spare_copy() => Self::Other("a spare copy"),
            None => match item.source.bytes() {
                Ok(bytes) => Self::by_bytes(&bytes, name.says_maze()),
                Err(_) if name.says_maze() => Self::Maze,
                Err(_) => Self::Other("it cannot be read"),
            },
        }
    }

    /// A maze without a bush reads as a garden, so only its name can tell.
    fn by_bytes(bytes: &[u8], is_named_as_maze: bool) -> Self {
        let has_row = || text::decode(bytes).is_ok_and(|text| text.lines().any(is_row_with_bush));
        match Garden::read(bytes) {
            Ok(garden) if garden.k().is_some() || !is_named_as_maze => Self::Garden,
            _ if is_named_as_maze || has_row() => Self::Maze,
            _ => Self::Other("not a maze"),
        }
    }
}

fn is_row_with_bush(line: &str) -> bool {
    line.contains(['X', 'x']) && line.contains(['.', '#']) && line.chars().all(|it| ".#Xx ".contains(it))
}
