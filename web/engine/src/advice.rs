//! What to do about a file that does not open, in the words of the page's dialog.

use std::num::NonZeroUsize;

use nowruz::Size;
use nowruz::import::{Error, Format};
use wasm_bindgen::JsError;

/// As `MAX_SIDE` in state/work.ts.
const MAX_SIDE: usize = 1024;

pub const FOR_BARE_PICTURE: &str = "this picture of ours does not hold its garden. Open the garden's own file, or for a PNG \
     without lines give “Pixels in a cell”, as a rule 18, and “Rock symbols” #18181c";

pub fn for_error(error: Error) -> JsError {
    let advice = match error {
        Error::Symbol { .. } => "Name them under “Rock symbols” or “Free symbols”".into(),
        Error::ThirdGrey { .. } => {
            "Name all the rocks' colours under “Rock symbols”, and a door's under “Kept symbols”. Or give “Rock below grey”".into()
        }
        Error::Labels(_) => "Say which under “Labels of a table”".into(),
        Error::TooManyCells(width, height) => for_pixels(width.max(height)),
        Error::TooManyPixels(..) => "Scale it down to 8,192 pixels a side or less".into(),
        Error::NoSymbols | Error::AlreadyGarden | Error::NotPng | Error::NotTable => "Clear that option".into(),
        _ => return error.into(),
    };
    JsError::new(&format!("{error}. {advice}"))
}

/// `cell` is the pixels along a cell's side that gave this size.
pub fn ensure_fits(size: Size, format: Format, cell: Option<NonZeroUsize>) -> Result<(), JsError> {
    let side = size.rows().max(size.cols());
    let advice = match format {
        _ if side <= MAX_SIDE => return Ok(()),
        Format::Png => for_pixels(side * cell.map_or(1, usize::from)),
        Format::Garden => "In a terminal, run: nowruz solve FILE".into(),
        _ => "In a terminal, run: nowruz import FILE | nowruz solve -".into(),
    };
    Err(JsError::new(&format!("{size} is too big for this page, which takes {MAX_SIDE} a side. {advice}")))
}

fn for_pixels(side: usize) -> String {
    format!("Set “Pixels in a cell” to {} or more", side.div_ceil(MAX_SIDE))
}
