//! A picture as SVG. Its unit is the cell.

use std::collections::BTreeMap;

use itertools::Itertools;
use nowruz_common::block::{Block, EAST, NORTH, SOUTH, WEST};

use crate::legend::Legend;
use crate::paint::{Colour, INK, LINE};
use crate::ruler::{DIGIT_HEIGHT, DIGIT_WIDTH, Label, Ruler};
use crate::source::TAGS;
use crate::tiles::{Tile, Tiles};

pub(crate) fn svg(
    tiles: &Tiles,
    scale: usize,
    ruler: Option<Ruler>,
    title: &str,
    legend: Option<&Legend>,
    source: Option<&str>,
) -> String {
    let (rows, cols) = (tiles.size().rows(), tiles.size().cols());
    let (width, height) = (cols * scale, rows * scale);
    let frame = format!(
        r#"width="{width}" height="{height}" viewBox="0 0 {cols} {rows}" shape-rendering="crispEdges""#
    );
    let drawing = cells(tiles) + &edges(tiles);
    let [width, height] = ruler.map_or([width, height], Ruler::pixels);
    let (frame, drawing) = match ruler {
        None => (frame, drawing),
        Some(ruler) => (in_pixels(width, height), with_grid(ruler, &frame, &drawing)),
    };
    let (frame, drawing) = match legend.map(|legend| legend.under(tiles, width, height)) {
        None => (frame, drawing),
        Some((key, [width, height])) => {
            (in_pixels(width, height), format!("{key}<svg {frame}>\n{drawing}</svg>\n"))
        }
    };
    let breaks_xml = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    let title = title
        .chars()
        .map(|it| if breaks_xml(it) { it.escape_default().to_string() } else { it.into() })
        .join("");
    let title = html_escape::encode_text(&title);
    let source = source.map_or(String::new(), |text| format!("{}{text}{}\n", TAGS[0], TAGS[1]));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {frame}>\n<title>{title}</title>\n{drawing}{source}</svg>\n"
    )
}

fn in_pixels(width: usize, height: usize) -> String {
    format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#)
}

/// The drawing in its `frame`, beside the numbers and under the lines.
fn with_grid(ruler: Ruler, frame: &str, drawing: &str) -> String {
    let (Ruler { size, scale, .. }, [left, top]) = (ruler, ruler.margin());
    let across =
        (0..=size.rows()).map(|row| format!("M{left} {}h{}", top + row * scale, size.cols() * scale));
    let down = (0..=size.cols()).map(|col| format!("M{} {top}v{}", left + col * scale, size.rows() * scale));
    let label = |Label { text, x, y }| {
        format!(
            r#"<text x="{}" y="{}">{text}</text>"#,
            x + text.len() * DIGIT_WIDTH / 2,
            y + DIGIT_HEIGHT - 1
        )
    };
    format!(
        "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <svg x=\"{left}\" y=\"{top}\" {frame}>\n{drawing}</svg>\n\
         <path stroke=\"{LINE}\" stroke-width=\".7\" d=\"{}\"/>\n\
         <g font-family=\"sans-serif\" font-size=\"11\" text-anchor=\"middle\">{}</g>\n",
        across.chain(down).format(""),
        ruler.labels().map(label).format("")
    )
}

pub(crate) fn is_ours(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    start.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width=")
        && start.contains("shape-rendering=\"crispEdges\">\n")
        && start.contains(">\n<title>")
        && start.contains("\n<path stroke=")
}

/// One path for each colour, with a stroke for each run of cells in a row.
fn cells(tiles: &Tiles) -> String {
    let mut strokes: BTreeMap<Colour, String> = BTreeMap::new();
    for (y, row) in tiles.rows().enumerate() {
        for (x, length, colour) in runs(row.iter().map(|tile| tile.colour)) {
            *strokes.entry(colour).or_default() += &format!("M{x} {y}.5h{length}");
        }
    }
    let layer = |(colour, strokes): (Colour, String)| {
        let layer = format!("<path stroke=\"{}\" d=\"{strokes}\"/>\n", colour.rgb());
        let dots = r#"stroke-width=".3" stroke-dasharray="0 .35 .3 .35""#;
        let dotted = colour
            .paint
            .dot()
            .map(|dot| format!("<path stroke=\"{}\" {dots} d=\"{strokes}\"/>\n", dot.rgb()));
        layer + &dotted.unwrap_or_default()
    };
    strokes.into_iter().map(layer).collect()
}

/// One stroke for each straight line of them. Those that leave a cropped picture end outside it.
fn edges(tiles: &Tiles) -> String {
    let mut strokes = String::new();
    if tiles.values().all(|tile| tile.edges == 0) {
        return strokes;
    }
    for (y, row) in tiles.rows().enumerate() {
        strokes.extend(lines(row, [WEST, EAST]).map(|(x, length)| format!("M{x} {y}.5h{length}")));
    }
    for (x, column) in tiles.transposed().rows().enumerate() {
        strokes.extend(lines(column, [NORTH, SOUTH]).map(|(y, length)| format!("M{x}.5 {y}v{length}")));
    }
    let style = r#"fill="none" stroke-width=".22" stroke-linecap="round" shape-rendering="auto""#;
    format!("<path stroke=\"{INK}\" {style} d=\"{strokes}\"/>\n")
}

/// Where each line of edges starts among these tiles, and its length.
fn lines(tiles: &[Tile], [back, on]: [Block; 2]) -> impl Iterator<Item = (f32, usize)> {
    let has = |tile: &Tile, side: Block| usize::from(tile.edges) & side != 0;
    let gaps = [has(&tiles[0], back)].into_iter().chain(tiles.iter().map(move |tile| has(tile, on)));
    runs(gaps).filter(|&(_, _, is_edge)| is_edge).map(|(gap, length, _)| (gap as f32 - 0.5, length))
}

/// The start, the length and the value of each run of equal values.
fn runs<T: PartialEq>(values: impl Iterator<Item = T>) -> impl Iterator<Item = (usize, usize, T)> {
    values.dedup_with_count().scan(0, |end, (length, value)| {
        *end += length;
        Some((*end - length, length, value))
    })
}
