//! A draft: a forest that the beam lays down band after band, with nothing below to fit.
//!
//! ```text
//!   d d d d d d X d d d d d d      d  drafted
//!   d d d d d d X w w w w w w      w  a window, whose foot is free
//!   w w w w w w X w w w w w w      X  a seam of bushes between two fields
//!   w w w w w w X
//! ```
//!
//! A window of a pass must leave one tree, and a narrow beam often loses every way to one. Here a piece that cannot be
//! joined stays an island, for a price. So the beam always gets through, and the bands hardly need to overlap.

use std::ops::Range;

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Cell, Garden, Plan};

use super::stars;
use crate::canvas::{Canvas, Colour, Rect};
use crate::outline::{Side, Strands};
use crate::tuning::{
    CELLS_PER_ISLAND_AMONG_KEPT, CELLS_PER_KEPT_IN_DRAFT, DRAFT_BEAM, DRAFT_HEIGHT, HIGHEST_SURCHARGE,
    LONGEST_WINDOW, PRESUMED_CELLS, PRESUMED_ISLANDS, SHAPED_CELLS_PER_ROCK_SIDE,
    SURCHARGE_PER_ISLAND_AND_CELL, TALLEST_FIELD, UNCUT_FIELD,
};
use crate::window::{self, Bias, Mates, Ring, TooTangled};
use crate::workers;

/// The fields that even an interrupt waits for greedy growth in. They take a few hundredths of a second, and fill a contest garden.
const UNBROKEN_FIELDS: usize = 8;

/// About the most that an island costs in the end.
const LEAVES_PER_BRIDGE: u32 = 4;

/// A draft under way. Its fields are independent, so it can stop after any of them.
pub(crate) struct Draft {
    canvas: Canvas,
    /// The fields that are still bare.
    pending: Vec<Rect>,
    seed: u64,
    favoured: Option<Colour>,
    prefers_shapes: bool,
    pub(crate) islands: Islands,
}

/// How many islands a draft has left among how many free cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Islands {
    count: usize,
    cells: usize,
}

impl Islands {
    /// What to add to the class price. Islands are rife where it is too low.
    pub(crate) fn surcharge(self) -> i16 {
        let (count, cells) = ((self.count + PRESUMED_ISLANDS) as u64, (self.cells + PRESUMED_CELLS) as u64);
        (SURCHARGE_PER_ISLAND_AND_CELL * count / cells).min(HIGHEST_SURCHARGE as u64) as i16
    }
}

impl Draft {
    pub(crate) fn new(garden: &Garden, favoured: Option<Colour>, seed: u64) -> Self {
        let canvas = Canvas::in_garden(garden, &Plan::planted(garden, |_| false));
        let (crowded, pending): (Vec<_>, _) =
            fields(canvas.inside()).into_iter().partition(|field| is_crowded_with_kept(&canvas, field));
        let cells = crowded.iter().map(|field| field.rows.len() * field.cols.len()).sum();
        Self {
            pending,
            canvas,
            seed,
            favoured,
            prefers_shapes: garden.free_cells() as f64
                <= SHAPED_CELLS_PER_ROCK_SIDE * garden.rock_sides() as f64,
            islands: Islands { count: cells / CELLS_PER_ISLAND_AMONG_KEPT, cells },
        }
    }

    /// Whether it is likely to beat a maze of the same garden, to judge by one field.
    pub(crate) fn beats(&self, maze: &Canvas, level: Level) -> bool {
        self.pending.get(self.pending.len() / 2).is_some_and(|field| {
            let (drafted, islands) = self.drafted(field, level);
            drafted.leaves() > maze.cut(field).leaves() + LEAVES_PER_BRIDGE * islands.count as u32
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.pending.is_empty()
    }

    /// Drafts a few milliseconds' worth of fields, and more while the budget lasts.
    pub(crate) fn advance(&mut self, level: Level, budget: &Budget) {
        let tasks = self.pending.iter().enumerate().collect();
        let drafted = workers::map(tasks, |(number, field)| {
            (number * field.rows.len() * field.cols.len() < UNCUT_FIELD || !budget.is_spent())
                .then(|| self.drafted(field, level))
        });
        for (field, drafted) in std::mem::take(&mut self.pending).into_iter().zip(drafted) {
            match drafted {
                Some((drafted, Islands { count, cells })) => {
                    self.canvas.paste_inside(&field, &drafted);
                    self.islands =
                        Islands { count: self.islands.count + count, cells: self.islands.cells + cells };
                }
                None => self.pending.push(field),
            }
        }
    }

    /// The forest so far, with greedy growth in the bare fields.
    pub(crate) fn forest(&self, budget: &Budget) -> Canvas {
        let grown = workers::map(self.pending.iter().enumerate().collect(), |(number, field)| {
            let mut alone = self.canvas.cut_alone(field);
            if number < UNBROKEN_FIELDS || !budget.without_deadline().is_spent() {
                stars::grow_forest(&mut alone);
            }
            alone
        });
        let mut canvas = self.canvas.clone();
        self.pending.iter().zip(&grown).for_each(|(field, grown)| canvas.paste_inside(field, grown));
        canvas
    }

    /// The canvas without the forest, if it has any.
    pub(crate) fn bare(&self) -> Option<Canvas> {
        Some(self.canvas.bare()).filter(|bare| *bare != self.canvas)
    }

    fn drafted(&self, field: &Rect, level: Level) -> (Canvas, Islands) {
        let mut canvas = self.canvas.cut_alone(field);
        let Rect { rows, cols } = canvas.inside();
        let mut above = Strands::of_row(&canvas, 0, cols.start - 1..cols.end + 1);
        let (mut top, mut islands) = (rows.start, Islands::default());
        while top < rows.end {
            let window = Rect { rows: top..rows.end.min(top + DRAFT_HEIGHT), cols: cols.clone() };
            // A window may change its ring, so that row is added afresh.
            above = above.grown_to(&canvas, top - 2);
            islands.count = above.loops;
            let detours = detours(above.clone().grown_to(&canvas, top - 1), Ring::around(&window));
            let bias = self.bias(field.rows.start + top - rows.start, field.cols.start, islands);
            let drafted = window::draft(canvas.cut(&window), &detours, DRAFT_BEAM, bias, level);
            drafted.iter().for_each(|patch| canvas.paste(&window, patch));
            let next = match drafted {
                Ok(_) if window.rows.end == rows.end => rows.end,
                Ok(_) => window.rows.end - 1,
                // Two rows on, the ring is all shut, and no detour is left.
                Err(TooTangled) => top + 1,
            };
            islands.cells +=
                (top..next).flat_map(|row| canvas.row(row)).filter(|&&it| it != Cell::Rock).count();
            top = next;
        }
        islands.count = above.grown_to(&canvas, rows.end).loops;
        (canvas, islands)
    }

    /// For the window whose first cell lies here in the whole canvas.
    fn bias(&self, row: usize, col: usize, islands: Islands) -> Bias {
        Bias {
            seed: self.seed ^ self.canvas.spot(row, col).index() as u64,
            noise: 1,
            surcharge: islands.surcharge(),
            favours_corner: self.favoured.map(|colour| colour == self.canvas.colour(row, col)),
            prefers_shapes: self.prefers_shapes,
            ..Bias::default()
        }
    }
}

/// The outline above a window, whose ends are all on the window's top.
fn detours(above: Strands, ring: Ring) -> Mates {
    let port =
        |side| if let Side::Bottom(col) = side { ring.port(Side::Top(col)) } else { Default::default() };
    Mates::of(ring, above.ends(port))
}

/// A draft would shut many of them, and mending does better from the kept cells alone.
fn is_crowded_with_kept(canvas: &Canvas, field: &Rect) -> bool {
    let cells =
        || field.rows.clone().cartesian_product(field.cols.clone()).map(|(row, col)| canvas.spot(row, col));
    canvas.has_kept()
        && cells().filter(|&at| canvas.is_kept(at)).count() * CELLS_PER_KEPT_IN_DRAFT
            > cells().filter(|&at| canvas[at] != Cell::Rock).count()
}

/// As few as the windows allow, since a seam holds no leaves. But two keep a second thread busy.
fn fields(Rect { rows, cols }: Rect) -> Vec<Rect> {
    let (mut down, mut across) = (rows.len().div_ceil(TALLEST_FIELD), cols.len().div_ceil(LONGEST_WINDOW));
    if down * across == 1 && rows.len() * cols.len() > UNCUT_FIELD {
        *if rows.len() >= cols.len() { &mut down } else { &mut across } = 2;
    }
    parts(rows, down).cartesian_product(parts(cols, across)).map(|(rows, cols)| Rect { rows, cols }).collect()
}

/// About equal parts, with a seam of one between them.
fn parts(span: Range<usize>, count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let start = move |number: usize| span.start + number * (span.end - span.start + 1) / count;
    (0..count).map(move |number| start(number)..start(number + 1) - 1)
}
