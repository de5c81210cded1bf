//! How often each cell is open among many mazes, as a map and as a table.

use itertools::Itertools;
use nowruz_common::{Garden, Grid};

use crate::paint::{Colour, Paint, Shade};
use crate::tiles::{Tile, Tiles};

/// The darker shades would look like a bush to some eyes.
pub(crate) const SHADES_OF_SHARES: Shade = 8;

/// `None` if the sizes differ.
pub(crate) fn tiles(garden: &Garden, shares: &Grid<f64>) -> Option<Tiles> {
    let tile = |at| match shares[at] {
        _ if !garden.is_free(at) => Paint::Rock.into(),
        ..=0.0 => Paint::Bush.into(),
        1.0.. => Paint::Kept.into(),
        share => {
            let shade = (((1.0 - share) * f64::from(SHADES_OF_SHARES)) as Shade).min(SHADES_OF_SHARES - 1);
            Tile { colour: Colour { paint: Paint::Path, shade: Some(shade) }, edges: 0 }
        }
    };
    (shares.size() == garden.size()).then(|| Grid::from_fn(garden.size(), tile))
}

/// CSV with no header, and each cell's share from 0 to 1.
pub fn table_of_shares(shares: &Grid<f64>) -> String {
    shares.rows().map(|row| row.iter().join(",") + "\n").collect()
}
