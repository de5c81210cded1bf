//! One wave: windows that are refilled at the same time, and pasted back if they leave one tree.

use std::cmp::Reverse;

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::Cell;

use super::layout::{Band, halves};
use super::tour::{Route, Tour};
use crate::canvas::{Canvas, Rect};
use crate::schedule::Effort;
use crate::surcharges::Surcharges;
use crate::window::{self, Bias, Finding, Refill, Ring, TooTangled};
use crate::workers;

pub(super) struct Wave<'a> {
    pub(super) tour: Tour,
    pub(super) effort: &'a Effort,
    pub(super) surcharges: &'a mut Surcharges,
    pub(super) level: Level,
    pub(super) seed: u64,
}

/// A refill that is worth taking.
pub(super) struct Change {
    pub(super) window: Rect,
    pub(super) refill: Refill,
    pub(super) routes: Vec<Route>,
}

impl Wave<'_> {
    /// Returns the leaves won. The bands keep only the halves of windows that were too tangled.
    pub(super) fn play(mut self, canvas: &mut Canvas, bands: &mut [Band]) -> i32 {
        let windows = bands.iter_mut().enumerate().flat_map(|(number, band)| {
            std::mem::take(&mut band.spans).into_iter().map(move |cols| (number, band.window(&cols)))
        });
        // The longest go first, so that the threads end together.
        let tasks =
            windows.enumerate().sorted_by_key(|(_, (_, window))| Reverse(window.cols.len())).collect();
        let outcomes =
            workers::map(tasks, |(number, (band, window))| match self.refill(canvas, number, &window) {
                Ok(finding) => Ok((window, finding)),
                Err(TooTangled) => Err((band, window.cols)),
            });
        let (findings, tangled): (Vec<_>, Vec<_>) = outcomes.into_iter().partition_result();
        for (window, finding) in &findings {
            self.surcharges.learn(canvas, window, &finding.surplus);
        }
        for (band, cols) in tangled.into_iter().sorted_by_key(|(_, cols)| cols.start) {
            bands[band].spans.extend(halves(cols));
        }
        let changes = findings.into_iter().filter_map(|(_, finding)| finding.change).collect();
        let changes = compatible(&mut self.tour, changes);
        changes.iter().for_each(|change| canvas.paste(&change.window, &change.refill.patch));
        changes.iter().map(|change| change.refill.gain).sum()
    }

    pub(super) fn refill(
        &self,
        canvas: &Canvas,
        number: usize,
        window: &Rect,
    ) -> Result<Finding<Change>, TooTangled> {
        let Self { tour, effort, .. } = self;
        let has_tree = |row: usize| canvas.row(row)[window.cols.clone()].contains(&Cell::Open);
        let detours = tour.detours(number, Ring::around(window));
        // A window that the tree does not touch would grow a second one.
        if detours.is_empty() && !window.rows.clone().any(has_tree) {
            return Ok(Finding { change: None, surplus: Vec::new() });
        }
        let corner = canvas.colour(window.rows.start, window.cols.start);
        let favours_corner = effort.favoured.map(|colour| colour == corner);
        let Effort { noise, tilt, drifts, prefers_shapes, .. } = **effort;
        let (seed, surcharge) = (self.seed ^ number as u64, self.surcharges.of(canvas, window));
        let bias = Bias { seed, noise, tilt, drifts, surcharge, favours_corner, prefers_shapes };
        let Finding { change, surplus } =
            window::refill(canvas.cut(window), &detours, effort.beam, bias, self.level)?;
        let is_welcome = |refill: &Refill| refill.gain >= 0 || refill.opens_kept || effort.accepts_losses;
        let change = change.filter(is_welcome).map(|refill| {
            let routes = tour.routes(number, &detours, &refill.strands);
            Change { window: window.clone(), refill, routes }
        });
        Ok(Finding { change, surplus })
    }
}

/// The changes that leave one tree when they are all pasted. Nearly always that is all of them.
pub(super) fn compatible(tour: &mut Tour, mut changes: Vec<Change>) -> Vec<Change> {
    if !tour.reroute(&changes.iter().flat_map(|change| change.routes.clone()).collect_vec()) {
        changes.sort_by_key(|change| Reverse(change.refill.gain));
        changes.retain(|change| tour.reroute(&change.routes));
    }
    changes
}
