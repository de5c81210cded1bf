//! A picture as PNG, as SVG, and as text.

use std::iter::repeat_n;

use anstyle::{Color, RgbColor, Style};
use anyhow::Result;
use itertools::Itertools;

use super::{Paint, Picture};
use crate::terminal::{Colours, harmless};

/// Pixels along a cell's side.
fn scale(picture: &Picture) -> usize {
    const LONGEST_SIDE: usize = 2048;
    const LARGEST_CELL: usize = 18;
    (LONGEST_SIDE / picture.size().rows().max(picture.size().cols())).clamp(1, LARGEST_CELL)
}

pub(crate) fn png(picture: &Picture) -> Result<Vec<u8>> {
    let (size, scale) = (picture.size(), scale(picture));
    let is_middle = |pixel: usize| scale >= 3 && (scale / 3..scale - scale / 3).contains(&pixel);
    let mut pixels = Vec::with_capacity(size.area() * scale * scale);
    for (row, y) in picture.rows().cartesian_product(0..scale) {
        for &paint in row {
            let dotted =
                |x| if paint == Paint::Flaw && is_middle(x) && is_middle(y) { Paint::Path } else { paint };
            pixels.extend((0..scale).map(|x| dotted(x) as u8));
        }
    }
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, (size.cols() * scale) as u32, (size.rows() * scale) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Paint::ALL.map(Paint::colour).concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

/// One path for each paint, with a stroke for each run of cells in a row.
pub(crate) fn svg(picture: &Picture, title: &str) -> String {
    let (rows, cols, scale) = (picture.size().rows(), picture.size().cols(), scale(picture));
    let hex = |paint: Paint| format!("#{:02x}", paint.colour().iter().format(""));
    let mut strokes = Paint::ALL.map(|_| String::new());
    for (y, row) in picture.rows().enumerate() {
        let mut x = 0;
        for (length, &paint) in row.iter().dedup_with_count() {
            strokes[paint as usize] += &format!("M{x} {y}.5h{length}");
            x += length;
        }
    }
    let layers = Paint::ALL.into_iter().zip(&strokes).filter(|(_, strokes)| !strokes.is_empty()).map(
        |(paint, strokes)| {
            let layer = format!("<path stroke=\"{}\" d=\"{strokes}\"/>\n", hex(paint));
            let dots = r#"stroke-width=".3" stroke-dasharray="0 .35 .3 .35""#;
            if paint == Paint::Flaw {
                format!("{layer}<path stroke=\"{}\" {dots} d=\"{strokes}\"/>\n", hex(Paint::Path))
            } else {
                layer
            }
        },
    );
    let frame = format!(r#"width="{}" height="{}" viewBox="0 0 {cols} {rows}""#, cols * scale, rows * scale);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {frame} shape-rendering=\"crispEdges\">\n<title>{}</title>\n{}</svg>\n",
        html_escape::encode_text(&harmless(title)),
        layers.format(""),
    )
}

/// In colour a cell is two characters wide, which makes it square. Without, it is one character.
pub(crate) fn text(picture: &Picture, colours: Colours) -> String {
    let run = |(length, &paint): (usize, &Paint)| {
        let (plain, wide) = match paint {
            Paint::Rock => ('#', "  "),
            Paint::Bush => ('X', "  "),
            Paint::Leaf => ('o', "  "),
            Paint::Path => ('.', "  "),
            Paint::Flaw => ('!', "!!"),
        };
        let [red, green, blue] = paint.colour();
        let colour: Color = match colours {
            Colours::None => return repeat_n(plain, length).collect(),
            Colours::Sixteen => paint.basic_colour().into(),
            Colours::True => RgbColor(red, green, blue).into(),
        };
        let style = Style::new().bg_color(Some(colour));
        format!("{style}{}{style:#}", wide.repeat(length))
    };
    picture.rows().map(|row| row.iter().dedup_with_count().map(run).join("") + "\n").collect()
}
