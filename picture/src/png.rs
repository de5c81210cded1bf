//! A picture as PNG.

use std::io::Write;
use std::ops::Range;

use itertools::Itertools;
use nowruz_common::block::{EAST, NORTH, SOUTH, WEST};
use png::text_metadata::ZTXtChunk;

use crate::Error;
use crate::paint::{Colour, INK, LINE, PAPER};
use crate::ruler::Ruler;
use crate::source::KEYWORD;
use crate::tiles::{Tile, Tiles};

/// Few programs open a longer one.
pub(crate) const LONGEST_SIDE: usize = 16_384;

/// The width and the height, unless they are too long.
pub(crate) fn pixels(tiles: &Tiles, scale: usize, ruler: Option<Ruler>) -> Result<[u32; 2], Error> {
    let bare = [tiles.size().cols(), tiles.size().rows()].map(|cells| cells * scale);
    let [width, height] = ruler.map_or(bare, Ruler::pixels);
    if width.max(height) > LONGEST_SIDE {
        return Err(Error::TooLarge(width, height));
    }
    Ok([width as u32, height as u32])
}

pub(crate) fn png(
    tiles: &Tiles,
    scale: usize,
    ruler: Option<Ruler>,
    [width, height]: [u32; 2],
    source: Option<&str>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        Colour::all().map(Colour::rgb).chain([INK, PAPER, LINE]).flat_map(|rgb| rgb.0).collect_vec(),
    );
    let mut writer = encoder.write_header()?;
    source.map(|text| writer.write_text_chunk(&ZTXtChunk::new(KEYWORD, text))).transpose()?;
    let (mut lines, mut line, brush) = (writer.stream_writer()?, Vec::new(), Brush::new(scale));
    let [paper, rule] = [brush.ink + 1, brush.ink + 2];
    let [left, top] = ruler.map_or([0; 2], Ruler::margin);
    let labels = ruler.into_iter().flat_map(Ruler::labels).flat_map(|label| label.ink().collect_vec());
    let digits = labels.map(|[x, y]| (y, x)).into_group_map();
    let rows = tiles.rows().collect_vec();
    for y in 0..height as usize {
        line.clear();
        line.resize(if y < top { width as usize } else { left }, paper);
        if let Some(y) = y.checked_sub(top) {
            let pixel = |tile, x| match ruler.is_some() && (x == 0 || y % scale == 0) {
                true => rule,
                false => brush.pixel(tile, x, y % scale),
            };
            for &tile in rows.get(y / scale).copied().unwrap_or_default() {
                line.extend((0..scale).map(|x| pixel(tile, x)));
            }
        }
        line.resize(width as usize, rule);
        for &x in digits.get(&y).into_iter().flatten().filter(|&&x| x < width as usize) {
            line[x] = Colour::INK_OF_DIGITS.number();
        }
        lines.write_all(&line)?;
    }
    lines.finish()?;
    writer.finish()?;
    Ok(file)
}

/// Our palette starts with the plain paints, and comes right after the header.
pub(crate) fn is_ours(start: &[u8]) -> bool {
    const PALETTE_AT: usize = 37;
    let paints = Colour::all().take(4).flat_map(|colour| colour.rgb().0);
    let palette = b"PLTE".iter().copied().chain(paints).collect_vec();
    start.starts_with(b"\x89PNG") && start.get(PALETTE_AT..).is_some_and(|rest| rest.starts_with(&palette))
}

/// The pixels along a cell's side that a dot covers, and those that an edge does.
struct Brush {
    dot: Range<usize>,
    edge: Range<usize>,
    ink: u8,
}

impl Brush {
    fn new(scale: usize) -> Self {
        let middle = |margin| if margin == 0 { 0..0 } else { margin..scale - margin };
        Self { dot: middle(scale / 3), edge: middle(2 * scale / 5), ink: Colour::all().count() as u8 }
    }

    fn pixel(&self, Tile { colour, edges }: Tile, x: usize, y: usize) -> u8 {
        if let Some(dot) = colour.paint.dot().filter(|_| self.dot.contains(&x) && self.dot.contains(&y)) {
            return dot.number();
        }
        // Each edge runs from its side through the cell's middle.
        let arms = |along: usize, across: usize, [near, far]: [usize; 2]| match self.edge.contains(&across) {
            true => near * usize::from(along < self.edge.end) + far * usize::from(along >= self.edge.start),
            false => 0,
        };
        let is_inked =
            edges != 0 && usize::from(edges) & (arms(x, y, [WEST, EAST]) | arms(y, x, [NORTH, SOUTH])) != 0;
        if is_inked { self.ink } else { colour.number() }
    }
}
