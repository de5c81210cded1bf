//! The search within one region.

use fearless_simd::Level;
use nowruz_common::{Budget, Maze, Region};
use rand::Rng;

use crate::canvas::{Canvas, Colour};
use crate::{pass, schedule};

pub(crate) struct Candidate<'a> {
    region: Region<'a>,
    canvas: Canvas,
    leaves: u32,
    /// The first maze to reach the record. So it makes no difference how long the search goes on after its last.
    best: Canvas,
    record: u32,
    /// Passes since the canvas last gained a leaf.
    idle: u32,
    /// The colour that the regular pattern opens, in a garden with few rocks.
    lattice: Option<Colour>,
}

impl<'a> Candidate<'a> {
    pub(crate) fn new(region: Region<'a>, canvas: Canvas, lattice: Option<Colour>) -> Self {
        let leaves = canvas.leaves();
        Self { region, best: canvas.clone(), record: leaves, canvas, leaves, idle: 0, lattice }
    }

    /// The most leaves so far.
    pub(crate) fn record(&self) -> u32 {
        self.record
    }

    pub(crate) fn ceiling(&self) -> u32 {
        self.region.ceiling()
    }

    pub(crate) fn may_overtake(&self, record: u32, pass: u32) -> bool {
        self.ceiling() > record && schedule::stays_in_race(self.record(), record, pass)
    }

    pub(crate) fn best_maze(&self) -> Maze {
        self.region.embed(&self.best.to_plan()).expect("every refill leaves one tree")
    }

    pub(crate) fn make_pass(&mut self, pass: u32, level: Level, rng: &mut impl Rng, budget: &Budget) {
        let effort = schedule::effort(pass, self.idle, self.lattice, self.region.size(), rng);
        let gain = pass::sweep(&mut self.canvas, &effort, level, rng, budget);
        self.leaves = self.leaves.wrapping_add_signed(gain);
        debug_assert_eq!(self.leaves, self.canvas.leaves());
        self.idle = if gain > 0 || effort.accepts_losses { 0 } else { self.idle + 1 };
        if self.leaves > self.record {
            (self.best, self.record) = (self.canvas.clone(), self.leaves);
        }
        if !budget.is_spent() {
            self.canvas.turn();
        }
    }
}
