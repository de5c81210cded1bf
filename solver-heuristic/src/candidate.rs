//! The search within one region.

use fearless_simd::Level;
use itertools::Itertools;
use nowruz_common::{Budget, Incumbent, Ledger, Observer, Region};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::canvas::Canvas;
use crate::first::mend_and_fill;
use crate::lattice::Lattice;
use crate::pass::Pass;
use crate::schedule::{self, Origin, Situation};
use crate::surcharges::Surcharges;

/// A maze in the race.
pub(crate) struct Candidate {
    pub(crate) region: Region,
    pub(crate) canvas: Canvas,
    surcharges: Surcharges,
    /// Before the pass that is under way.
    leaves: u32,
    /// The most leaves at the end of a pass, with all kept cells open.
    pub(crate) record: u32,
    /// The kept cells that were shut before the pass.
    shut: usize,
    situation: Situation,
    pass: Option<Pass>,
    /// Its own, so that its maze does not depend on which others are still in the race.
    rng: Xoshiro256PlusPlus,
}

impl Candidate {
    pub(crate) fn new(
        region: Region,
        mut canvas: Canvas,
        origin: Origin,
        lattice: Lattice,
        surcharge: i16,
        mut rng: Xoshiro256PlusPlus,
    ) -> Self {
        // The first pass crosses the bands of a draft. How the last run went is unknown.
        let turns = if origin == Origin::Given { rng.random_range(0..4) } else { 1 };
        (0..turns).for_each(|_| canvas.turn());
        let leaves = canvas.leaves();
        let shut = canvas.shut_kept().count();
        let record = if shut == 0 { leaves } else { 0 };
        let surcharges = Surcharges::new(region.size(), surcharge);
        let situation = Situation { size: region.size(), origin, lattice, idle: 0 };
        Self { region, canvas, surcharges, leaves, record, shut, situation, pass: None, rng }
    }

    /// Goes on with the pass of this number, and returns whether it is over. `record` is the most leaves that the search
    /// has had at the end of a pass. The second budget is for mending.
    pub(crate) fn advance(
        &mut self,
        number: u32,
        level: Level,
        record: &mut u32,
        ledger: &mut Ledger,
        [budget, growing]: [&Budget; 2],
        observer: &mut dyn Observer,
    ) -> bool {
        let Self { canvas, surcharges, rng, .. } = self;
        let pass = self.pass.get_or_insert_with(|| {
            Pass::new(canvas, schedule::effort(number, self.situation, surcharges.hindrance, rng), rng)
        });
        pass.advance(canvas, surcharges, level, rng, budget);
        let mut leaves = self.leaves.wrapping_add_signed(pass.gain);
        assert_eq!(leaves, canvas.leaves(), "windows gain what they predict");
        let pass = self.pass.take_if(|pass| pass.is_over());
        let mut shut = canvas.shut_kept().count();
        if pass.is_some() && shut > 0 && shut == self.shut {
            // A cycle that only a far cell can break is beyond any window.
            note_try(canvas, self.region, ledger);
            mend_and_fill(canvas, rng, growing);
            (leaves, shut) = (canvas.leaves(), canvas.shut_kept().count());
        }
        // A given maze gives way to its equals. Or else a run without a gain would leave the next run the same
        // start, and be repeated for ever.
        let least = if self.situation.origin == Origin::Given { 0 } else { 1 };
        // A maze from within a pass only stands in until the pass is over, so that no deadline changes the result.
        let to_beat = if pass.is_some() { *record } else { ledger.leaves() };
        if shut > 0 {
            note_try(canvas, self.region, ledger);
        } else if leaves >= ledger.leaves().max(to_beat + least) {
            ledger.offer(Incumbent { region: self.region, plan: canvas.to_plan(), leaves }, observer);
        }
        let Some(pass) = pass else { return false };
        if shut == 0 {
            (self.record, *record) = (self.record.max(leaves), leaves.max(*record));
        }
        let has_gained = pass.gain > 0 || shut < self.shut;
        self.situation.idle =
            if has_gained || pass.effort.accepts_losses { 0 } else { self.situation.idle + 1 };
        (self.leaves, self.shut) = (leaves, shut);
        surcharges.end_pass();
        canvas.turn();
        true
    }
}

/// Tells the ledger which kept cells a tree shuts.
pub(crate) fn note_try(canvas: &Canvas, region: Region, ledger: &mut Ledger) {
    ledger.note_try(canvas.shut_places().map(|at| region.outer(at)).sorted().collect());
}
