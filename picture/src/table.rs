//! A picture as a table of numbers.

use itertools::Itertools;

use crate::paint::Paint;
use crate::tiles::Tiles;

const ROCK: u8 = b'1';
const BUSH: u8 = b'2';

/// The tiles must have no flaw.
pub(crate) fn table(tiles: &Tiles) -> String {
    let digit = |paint| match paint {
        Paint::Path | Paint::Flaw => '0',
        Paint::Rock => ROCK.into(),
        Paint::Bush => BUSH.into(),
        Paint::Leaf => '3',
        Paint::Kept => '4',
    };
    tiles.rows().map(|row| row.iter().map(|tile| digit(tile.colour.paint)).join(",") + "\n").collect()
}

/// A table of only 0 and 1 may be the user's own map, so one that differs must have a bush.
pub(crate) fn is_like(file: &[u8], table: &[u8]) -> bool {
    let outline = |&byte: &u8| if matches!(byte, b'0' | b'2'..=b'4') { b'0' } else { byte };
    file == table || file.contains(&BUSH) && file.iter().map(outline).eq(table.iter().map(outline))
}
