//! The key under an SVG.

use itertools::Itertools;

use crate::Shading;
use crate::paint::{Colour, Paint, SHADES, Shade};
use crate::shares::SHADES_OF_SHARES;
use crate::tiles::Tiles;

/// The key is laid out in a box of this width, with lines of this height, and then stretched to a wider picture.
const WIDTH: usize = 400;
const LINE: usize = 22;
const MARGIN: usize = 8;
const SWATCH: usize = 14;
/// From one paint to the next, unless the letters of its name need more.
const STEP: usize = 64;
const LETTER: usize = 7;

/// On a wide picture the key takes this part of the width.
const WIDTH_SHARE: f64 = 0.6;

pub(crate) struct Legend<'a> {
    /// Such as the leaves and their points.
    pub(crate) headline: &'a str,
    pub(crate) key: Key,
}

/// What the colours stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Key {
    Paints,
    Losses(Shading),
    Shares,
}

impl Legend<'_> {
    /// Its elements, for a picture of this `width` and `height` in pixels, and the width and height of both together.
    pub(crate) fn under(&self, tiles: &Tiles, width: usize, height: usize) -> (String, [usize; 2]) {
        let mut lines = vec![label(0, self.headline)];
        match self.key {
            Key::Paints => lines.push(paints(tiles, None)),
            Key::Losses(Shading { darkest, .. }) => {
                lines.extend([
                    paints(tiles, Some(0)),
                    ramp(SHADES, &format!("{darkest} leaves lost in 100 cells")),
                ]);
            }
            Key::Shares => {
                let kinds =
                    [(Paint::Rock, "rock"), (Paint::Kept, "always open"), (Paint::Bush, "never open")];
                lines.push(entries(kinds.map(|(paint, name)| (Colour { paint, shade: None }, name))));
                lines.push(ramp(SHADES_OF_SHARES, "100% shut"));
            }
        }

        let zoom = (WIDTH_SHARE * width as f64 / WIDTH as f64).max(1.0);
        let whole = [width.max(WIDTH), height + (zoom * (lines.len() * LINE + MARGIN) as f64) as usize];
        let placed = lines.iter().enumerate().map(|(number, line)| {
            format!("<g transform=\"translate({MARGIN} {})\">{line}</g>\n", MARGIN + number * LINE)
        });
        let key = format!(
            "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
             <g transform=\"translate(0 {height}) scale({zoom:.3})\" font-family=\"sans-serif\" font-size=\"13\">\n{}</g>\n",
            placed.format("")
        );
        (key, whole)
    }
}

/// Those that the picture has.
fn paints(tiles: &Tiles, shade: Option<Shade>) -> String {
    let paints = Paint::ALL.into_iter().filter(|&paint| tiles.values().any(|it| it.colour.paint == paint));
    entries(paints.map(|paint| (Colour { paint, shade }, name(paint))))
}

fn entries(entries: impl IntoIterator<Item = (Colour, &'static str)>) -> String {
    let (mut line, mut x) = (String::new(), 0);
    for (colour, name) in entries {
        line += &(swatch(x, colour) + &label(x + SWATCH + 5, name));
        x += STEP.max(2 * SWATCH + LETTER * name.len());
    }
    line
}

/// The first shades, from 0 to the words for the last.
fn ramp(shades: Shade, high: &str) -> String {
    let colour = |shade| Colour { paint: Paint::Path, shade: Some(shade) };
    let ramp = (0..shades).map(|shade| swatch(usize::from(shade + 1) * SWATCH, colour(shade))).join("");
    label(0, "0") + &ramp + &label(usize::from(shades + 1) * SWATCH + 5, high)
}

fn name(paint: Paint) -> &'static str {
    match paint {
        Paint::Rock => "rock",
        Paint::Bush => "bush",
        Paint::Leaf => "leaf",
        Paint::Path => "path",
        Paint::Flaw => "flaw",
        Paint::Kept => "kept",
    }
}

fn swatch(x: usize, colour: Colour) -> String {
    let fill = colour.rgb();
    format!(
        r#"<rect x="{x}" width="{SWATCH}" height="{SWATCH}" fill="{fill}" stroke="gray" stroke-width=".5"/>"#
    )
}

fn label(x: usize, text: &str) -> String {
    format!(r#"<text x="{x}" y="12">{}</text>"#, html_escape::encode_text(text))
}
