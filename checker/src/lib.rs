//! From a certificate to the bound that it proves. Read it beside docs/internals/certificate.md.
//!
//! It shares only the garden with the solvers. It takes hints from the file, and any hints give a true bound.

mod diagram;
mod file;
mod parts;
mod patterns;
mod plain;
mod regions;
mod sum;

use std::collections::{HashMap, HashSet};
use std::io::{Read, Seek};

use nowruz_common::{Garden, Ground};

pub use self::file::Error;
use self::file::Place;
use self::patterns::Patterns;
use self::regions::{Region, Regions};

/// What a certificate has shown about a garden.
pub struct Shown {
    /// No maze has more leaves.
    pub bound: u32,
    /// Whether it has prices for a region that prove nothing there.
    pub has_idle_prices: bool,
    /// How many of the garden's kept cells it relies on.
    pub kept_cells: usize,
}

/// How far a check has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The parts of the region in hand that are still to be checked. A proof has one.
    pub parts_left: usize,
    /// The cells that have been priced and the states of all sweeps, so far.
    pub states: u64,
    /// About the memory that the step in hand needs.
    pub bytes: usize,
}

struct Stopped;

/// None of this bears on soundness.
struct Meter<'a> {
    progress: Progress,
    may_go_on: &'a mut dyn FnMut(Progress) -> bool,
}

impl Meter<'_> {
    fn check(&mut self, bytes: usize) -> Result<(), Stopped> {
        (self.may_go_on)(Progress { bytes, ..self.progress }).then_some(()).ok_or(Stopped)
    }

    /// Counts a state, and now and then checks.
    fn tick(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.progress.states += 1;
        if self.progress.states.is_multiple_of(256) { self.check(bytes) } else { Ok(()) }
    }
}

/// Works out the bound. Each step asks often whether it `may_go_on`, and shows nothing if it may not.
///
/// # Errors
/// If the file is damaged, or does not fit the garden.
pub fn verify(
    garden: &Garden,
    file: impl Read + Seek,
    may_go_on: &mut dyn FnMut(Progress) -> bool,
) -> Result<Shown, Error> {
    let (hints, ref garden, mut zip) = file::open(file, garden)?;
    let (regions, patterns) = (Regions::of(garden, |ground| ground != Ground::Rock), Patterns::all());
    let [right, down] = &hints.equal_prices()?;
    let equal = sum::Sum::of(patterns.worths([0, 0], [right, down, right, down]), None);
    let instant = |region: &Region| region.count_bound().min(equal.on_torus(region));

    let mut seen = HashSet::new();
    let mut find = |Place { cell: [row, col], transposed }| {
        let number = regions.at(row, col).filter(|&it| seen.insert(it)).ok_or(Error::Region { row, col })?;
        Ok((&regions.all[number], regions.all[number].plot(garden, transposed)))
    };
    let (mut shown, mut meter) = (Vec::new(), Meter { progress: Progress::default(), may_go_on });
    let mut prices = file::prices(&mut zip)?;
    let priced = hints.regions.iter().map(|&cell| (Place { cell, transposed: false }, None));
    for (place, hint) in priced.chain(hints.sums.iter().map(|sum| (sum.region, Some(sum)))) {
        let (region, plot) = find(place)?;
        let priced = sum::Priced { plot, patterns: &patterns, hint, rows: Vec::new() };
        let Some(bound) = priced.bound(&mut prices, &mut meter)? else { break };
        shown.push((region, bound));
    }
    if shown.len() == hints.regions.len() + hints.sums.len() {
        file::expect_end(prices)?;
    }
    let has_idle_prices = shown.iter().any(|&(region, bound)| bound >= instant(region));
    for &place in &hints.sweeps {
        let (region, plot) = find(place)?;
        let Ok(optimum) = plain::optimum(&plot, &mut meter) else { break };
        shown.push((region, optimum));
    }

    // A maze lies in a region that holds all the kept cells. A region's bound holds for its copies too, since only
    // that one can have kept cells and still count.
    // Of several for one shape the last stays, so the least must come last.
    shown.sort_by_key(|&(_, bound)| -bound);
    let by_shape: HashMap<_, _> = shown.into_iter().map(|(region, bound)| (&region.shape, bound)).collect();
    let bound_of = |region: &Region| instant(region).min(*by_shape.get(&region.shape).unwrap_or(&i64::MAX));
    let (kept, kept_cells) = (Regions::of(garden, |ground| ground == Ground::Kept), garden.kept_cells());
    let bound = regions.all.iter().filter(|region| region.kept == kept_cells).map(bound_of).max();
    let bound = bound.filter(|_| !kept.all.iter().any(Region::has_cycle)).unwrap_or(0) as u32;
    Ok(Shown { bound, has_idle_prices, kept_cells })
}
