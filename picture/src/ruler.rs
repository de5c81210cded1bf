//! The numbers of the rows and columns, in a margin to the left of the cells and above them.

use nowruz_common::{Position, Size};

/// In pixels: from one digit to the next, a digit's height, and the room around a number.
pub(crate) const DIGIT_WIDTH: usize = 7;
pub(crate) const DIGIT_HEIGHT: usize = 10;
const GAP: usize = 3;

/// Where the cells of a picture lie in their garden, and how large they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruler {
    pub(crate) corner: Position,
    pub(crate) size: Size,
    pub(crate) scale: usize,
}

/// A number, and the pixel at its top left.
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) x: usize,
    pub(crate) y: usize,
}

impl Ruler {
    /// The digits of the last row's number, and of the last column's.
    pub(crate) fn digits(self) -> [usize; 2] {
        [self.corner.row + self.size.rows(), self.corner.col + self.size.cols()]
            .map(|last| last.to_string().len())
    }

    /// The pixels to the left of the cells, and above them.
    pub(crate) fn margin(self) -> [usize; 2] {
        [self.digits()[0] * DIGIT_WIDTH + 2 * GAP, DIGIT_HEIGHT + 2 * GAP]
    }

    /// The width and the height, with the margin and the last line.
    pub(crate) fn pixels(self) -> [usize; 2] {
        let [left, top] = self.margin();
        [left + self.size.cols() * self.scale + 1, top + self.size.rows() * self.scale + 1]
    }

    pub(crate) fn labels(self) -> impl Iterator<Item = Label> {
        let ([left, top], [width, height]) = (self.margin(), self.pixels());
        let rows =
            self.numbered(self.corner.row, self.size.rows(), DIGIT_HEIGHT).map(move |(text, middle)| Label {
                x: left - GAP - text.len() * DIGIT_WIDTH,
                y: (top + middle - DIGIT_HEIGHT / 2).min(height - DIGIT_HEIGHT),
                text,
            });
        let cols = self.numbered(self.corner.col, self.size.cols(), self.digits()[1] * DIGIT_WIDTH);
        rows.chain(cols.map(move |(text, middle)| {
            let length = text.len() * DIGIT_WIDTH;
            Label {
                x: (left + middle).saturating_sub(length / 2).min(width.saturating_sub(length)),
                y: GAP,
                text,
            }
        }))
    }

    /// Each number that has `room` pixels, and the middle of its cell. Among small cells that is every 2nd, 5th or 10th.
    fn numbered(self, first: usize, count: usize, room: usize) -> impl Iterator<Item = (String, usize)> {
        let step = [1, 2, 5, 10, 20].into_iter().find(|step| step * self.scale >= room + GAP).unwrap_or(50);
        let cells = (0..count).filter(move |cell| (first + cell + 1).is_multiple_of(step));
        cells.map(move |cell| ((first + cell + 1).to_string(), cell * self.scale + self.scale / 2))
    }
}

impl Label {
    /// The pixels of its digits, as `[x, y]`, for a format that has no fonts.
    pub(crate) fn ink(&self) -> impl Iterator<Item = [usize; 2]> {
        // Each octal digit is a row of three dots, and a dot is 2 x 2 pixels.
        const GLYPHS: [u16; 10] =
            [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
        let pixels = itertools::iproduct!(self.text.bytes().enumerate(), 0..6, 0..DIGIT_HEIGHT);
        pixels.filter_map(|((place, digit), x, y)| {
            let is_inked = GLYPHS[usize::from(digit - b'0')] >> (14 - y / 2 * 3 - x / 2) & 1 == 1;
            is_inked.then_some([self.x + place * DIGIT_WIDTH + x, self.y + y])
        })
    }
}
