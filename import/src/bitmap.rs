//! A garden from a PNG, in which dark pixels are rocks unless its colours are named.

use itertools::{Itertools, chain};
use nowruz_common::{Grid, Ground, Position};

use crate::colour::Colour;
use crate::pixels::Pixels;
use crate::symbols::{MOST_LISTED, Others, Symbols};
use crate::{Error, Options, Read, marks};

const MIDDLE_GREY: u8 = 128;

/// What the pixels of a cell vote for.
#[derive(Clone, Copy, Default)]
struct Votes {
    /// How many more are rock than open.
    rock: i32,
    /// How many more are kept than just free.
    kept: i32,
}

pub(crate) fn read(bytes: &[u8], options: &Options, symbols: &Symbols) -> Result<Read, Error> {
    let side = options.cell.map_or(1, usize::from);
    let (pixels, size) = Pixels::decode(bytes, side)?;
    let others = if options.threshold.is_some() { Others::AsUsual } else { symbols.others };
    if options.threshold.is_none() {
        refuse_third_colours(&pixels, symbols)?;
    }
    let threshold = options.threshold.unwrap_or(MIDDLE_GREY);
    let mut votes = Grid::from_fn(size, |_| Votes::default());
    for (at, colour) in pixels.positions().zip(pixels.colours()) {
        let votes = &mut votes[Position { row: at.row / side, col: at.col / side }];
        let ground = symbols.ground_of_colour(colour).unwrap_or_else(|| match others {
            Others::All(ground) => ground,
            _ if colour.grey() < threshold => Ground::Rock,
            _ => Ground::Free,
        });
        match ground {
            Ground::Rock => votes.rock += 1,
            Ground::Free => (votes.rock, votes.kept) = (votes.rock - 1, votes.kept - 1),
            Ground::Kept => (votes.rock, votes.kept) = (votes.rock - 1, votes.kept + 1),
        }
    }
    let ground = votes.map(|&Votes { rock, kept }| match (rock, kept) {
        // A tie must be a rock after the swap too.
        (0, _) if options.invert => Ground::Free,
        (0.., _) => Ground::Rock,
        (_, 0..) => Ground::Kept,
        _ => Ground::Free,
    });

    let ties = votes.values().filter(|votes| votes.rock == 0).count();
    let cut = size.area() - (pixels.height / side) * (pixels.width / side);
    let unclear = (ties + cut > 0).then(|| {
        format!("cells that are half dark and became rock: {ties}; cells that the edge cuts, judged by the pixels that they have: {cut}")
    });
    let blank =
        ground.values().all_equal_value().ok().filter(|_| !symbols.are_named()).map(|all| match all {
            Ground::Rock => "all is dark; save a mask of 0 and 1 as black and white".into(),
            _ => format!("no cell is darker than the grey {threshold}"),
        });
    let unkept = (side > 1 && !options.keep.is_empty() && !ground.values().contains(&Ground::Kept))
        .then(|| "no cell is kept, since none has most of its pixels in such a colour".into());
    Ok((ground, chain!(unclear, blank, unkept).collect()))
}

/// A colour must be dark, light or named. If both rocks and free cells are named, all must be.
fn refuse_third_colours(pixels: &Pixels, symbols: &Symbols) -> Result<(), Error> {
    let is_named = |colour| symbols.ground_of_colour(colour).is_some();
    let colours: Vec<Colour> = match symbols.others {
        Others::All(_) => return Ok(()),
        Others::AsUsual => marks::find(pixels, is_named),
        Others::Unknown => {
            pixels.colours().dedup().filter(|&it| !is_named(it)).unique().take(MOST_LISTED).collect()
        }
    };
    let Some(&third) = colours.first() else { return Ok(()) };
    let place =
        |colour: Colour| Some((colour.to_string(), pixels.positions().find(|&at| pixels.at(at) == colour)?));
    Err(Error::ThirdGrey {
        grey: third.grey(),
        percent: (100.0 * pixels.colours().filter(|&it| it == third).count() as f64 / pixels.area() as f64)
            as usize,
        colours: colours.into_iter().filter_map(place).collect(),
    })
}
