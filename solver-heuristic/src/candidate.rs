//! The search within one region.

use fearless_simd::Level;
use nowruz_common::{Budget, Incumbent, Ledger, Observer, Region};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::canvas::Canvas;
use crate::lattice::Lattice;
use crate::pass::Pass;
use crate::schedule::{self, Origin, Situation};
use crate::surcharges::Surcharges;

/// A maze in the race.
pub(crate) struct Candidate {
    pub(crate) region: Region,
    canvas: Canvas,
    surcharges: Surcharges,
    /// Before the pass that is under way.
    leaves: u32,
    /// The most leaves at the end of a pass.
    pub(crate) record: u32,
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
        mut rng: Xoshiro256PlusPlus,
    ) -> Self {
        if origin == Origin::Given {
            (0..rng.random_range(0..4)).for_each(|_| canvas.turn());
        }
        let leaves = canvas.leaves();
        let surcharges = Surcharges::new(region.size());
        let situation = Situation { size: region.size(), origin, lattice, idle: 0 };
        Self { region, canvas, surcharges, leaves, record: leaves, situation, pass: None, rng }
    }

    /// Goes on with the pass of this number, and returns whether it is over. `record` is the most leaves that the search
    /// has had at the end of a pass.
    pub(crate) fn advance(
        &mut self,
        number: u32,
        level: Level,
        record: &mut u32,
        ledger: &mut Ledger,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> bool {
        let Self { canvas, surcharges, rng, .. } = self;
        let pass = self.pass.get_or_insert_with(|| {
            Pass::new(canvas, schedule::effort(number, self.situation, surcharges.hindrance, rng), rng)
        });
        pass.advance(canvas, surcharges, level, rng, budget);
        let leaves = self.leaves.wrapping_add_signed(pass.gain);
        assert_eq!(leaves, canvas.leaves(), "windows gain what they predict");
        let pass = self.pass.take_if(|pass| pass.is_over());
        // A given maze gives way to its equals. Or else a run without a gain would leave the next run the same
        // start, and be repeated for ever.
        let least = if self.situation.origin == Origin::Given { 0 } else { 1 };
        // A maze from within a pass only stands in until the pass is over, so that no deadline changes the result.
        let to_beat = if pass.is_some() { *record } else { ledger.leaves() };
        if leaves >= ledger.leaves().max(to_beat + least) {
            ledger.offer(Incumbent { region: self.region, plan: canvas.to_plan(), leaves }, observer);
        }
        let Some(pass) = pass else { return false };
        (self.record, *record) = (self.record.max(leaves), leaves.max(*record));
        self.situation.idle =
            if pass.gain > 0 || pass.effort.accepts_losses { 0 } else { self.situation.idle + 1 };
        self.leaves = leaves;
        surcharges.end_pass();
        canvas.turn();
        true
    }
}
