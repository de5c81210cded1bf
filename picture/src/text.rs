//! A picture as text.

use anstyle::{AnsiColor, Color, RgbColor, Style};
use itertools::Itertools;

use crate::paint::{Colour, Paint};
use crate::ruler::Ruler;
use crate::tiles::Tiles;

/// The colours that a terminal takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// Plain text.
    None,
    /// Those that every terminal has.
    Sixteen,
    /// 24 bits.
    True,
}

/// In colour a cell is two characters wide, which makes it square. Without, it is one character. Only 24 bits can
/// show a shade, so elsewhere it is a digit.
pub(crate) fn text(tiles: &Tiles, colours: Colours) -> String {
    let run = |(length, colour): (usize, Colour)| {
        let shade = colour.shade.filter(|&shade| shade > 0 && colour.paint != Paint::Rock);
        let digit = shade.map(|shade| char::from(b'0' + shade));
        let [red, green, blue] = colour.rgb().0;
        let (background, digit): (Color, _) = match colours {
            Colours::None => return digit.unwrap_or(symbol(colour.paint)).to_string().repeat(length),
            Colours::Sixteen => (colour.paint.basic_colour().into(), digit),
            Colours::True => (RgbColor(red, green, blue).into(), None),
        };
        let (cell, ink) = match (colour.paint, digit) {
            (Paint::Flaw, _) => ("!!".into(), None),
            (_, Some(digit)) => (format!(" {digit}"), Some(AnsiColor::Black)),
            (Paint::Kept, None) => ("++".into(), Some(AnsiColor::Black)),
            _ => ("  ".into(), None),
        };
        let style = Style::new().bg_color(Some(background)).fg_color(ink.map(Color::from));
        format!("{style}{}{style:#}", cell.repeat(length))
    };
    tiles
        .rows()
        .map(|row| row.iter().map(|tile| tile.colour).dedup_with_count().map(run).join("") + "\n")
        .collect()
}

/// With each row's number in front of it, and each column's number written downwards above it.
pub(crate) fn numbered(text: &str, ruler: Ruler, colours: Colours) -> String {
    let (Ruler { corner, size, .. }, [margin, places]) = (ruler, ruler.digits());
    let width = if colours == Colours::None { 1 } else { 2 };
    let heading = |place: usize| {
        let digit =
            |col: usize| format!("{:>width$}", &format!("{:>places$}", corner.col + col + 1)[place..=place]);
        format!("{:margin$} {}\n", "", (0..size.cols()).map(digit).format(""))
    };
    let rows = text.lines().zip(corner.row + 1..).map(|(row, number)| format!("{number:>margin$} {row}\n"));
    (0..places).map(heading).chain(rows).collect()
}

fn symbol(paint: Paint) -> char {
    match paint {
        Paint::Rock => '#',
        Paint::Bush => 'X',
        Paint::Leaf => 'o',
        Paint::Path => '.',
        Paint::Flaw => '!',
        Paint::Kept => '+',
    }
}
