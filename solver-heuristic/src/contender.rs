//! The search within one region.

use fearless_simd::Level;
use nowruz_common::{Budget, Maze, Region};
use rand::Rng;

use crate::canvas::{Canvas, Colour};
use crate::{pass, schedule};

pub(crate) struct Contender<'a> {
    region: Region<'a>,
    canvas: Canvas,
    leaves: u32,
    /// The best maze and its leaves, while a pass that accepts losses has left the canvas worse.
    shelved: Option<(Canvas, u32)>,
    /// Passes since the canvas last gained a leaf.
    idle: u32,
    /// The colour that the regular pattern opens, on a lawn.
    lattice: Option<Colour>,
}

impl<'a> Contender<'a> {
    pub(crate) fn new(region: Region<'a>, canvas: Canvas, lattice: Option<Colour>) -> Self {
        Self { region, leaves: canvas.leaves(), canvas, shelved: None, idle: 0, lattice }
    }

    /// The most leaves so far.
    pub(crate) fn record(&self) -> u32 {
        self.shelved.as_ref().map_or(self.leaves, |&(_, leaves)| leaves)
    }

    pub(crate) fn ceiling(&self) -> u32 {
        self.region.ceiling()
    }

    pub(crate) fn may_overtake(&self, record: u32, pass: u32) -> bool {
        self.ceiling() > record && schedule::stays_in_race(self.record(), record, pass)
    }

    pub(crate) fn best_maze(&self) -> Maze {
        let canvas = self.shelved.as_ref().map_or(&self.canvas, |(canvas, _)| canvas);
        self.region.embed(&canvas.to_plan()).expect("every refill leaves one tree")
    }

    pub(crate) fn make_pass(&mut self, pass: u32, level: Level, rng: &mut impl Rng, budget: &Budget) {
        let effort = schedule::effort(pass, self.idle, self.lattice, self.region.size(), rng);
        if effort.accepts_losses && self.shelved.is_none() {
            self.shelved = Some((self.canvas.clone(), self.leaves));
        }
        let gain = pass::sweep(&mut self.canvas, &effort, level, rng, budget);
        self.leaves = self.leaves.wrapping_add_signed(gain);
        debug_assert_eq!(self.leaves, self.canvas.leaves());
        self.idle = if gain > 0 || effort.accepts_losses { 0 } else { self.idle + 1 };
        self.shelved.take_if(|&mut (_, leaves)| leaves <= self.leaves);
        if !budget.is_spent() {
            self.canvas.turn();
        }
    }
}
