//! What a symbol says, however it is spelt.

use nowruz_common::Ground;

/// A tile editor keeps a tile's flips in the top four bits of its number.
const TILE_BITS: u32 = (1 << 28) - 1;

/// It follows some emoji unseen, and is no part of a symbol.
pub(crate) const EMOJI_STYLE: char = '\u{fe0f}';

/// With a decimal point or comma. Truth values are 0 and 1.
pub(crate) fn number(text: &str) -> Option<f64> {
    match text {
        "0" | "FALSE" | "False" | "false" => Some(0.0),
        "1" | "TRUE" | "True" | "true" => Some(1.0),
        _ => text.replace(',', ".").replace('\u{2212}', "-").parse().ok().filter(|it: &f64| it.is_finite()),
    }
}

/// The tile of a number in which Tiled has set flips. It writes them with a sign or without.
pub(crate) fn unflipped(text: &str) -> Option<String> {
    let bits = text.parse::<u32>().or(text.parse().map(i32::cast_unsigned)).ok()?;
    (bits > TILE_BITS).then(|| (bits & TILE_BITS).to_string())
}

/// What it stands for in a table of 0 and 1.
pub(crate) fn bit(text: &str) -> Option<Ground> {
    // `01` is more likely two cells than the number 1.
    let is_run_together = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    match number(text).filter(|_| !is_run_together)? {
        0.0 => Some(Ground::Free),
        1.0 => Some(Ground::Rock),
        _ => None,
    }
}

/// It has a letter, and is no number.
pub(crate) fn is_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && number(text).is_none()
}

/// What R, NumPy or a spreadsheet writes where it has no value.
pub(crate) fn is_missing(text: &str) -> bool {
    ["na", "nan", "<na>", "#n/a", "null"].iter().any(|it| it.eq_ignore_ascii_case(text))
        || text.starts_with('#') && text.ends_with(['!', '?'])
}
