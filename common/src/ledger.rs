//! All that is known of a garden's optimum: the best maze from below, and each region's bound from above.
//!
//! Every solver reads its next region from here and writes back what it found, so each gains from the others.
//! A region is *open* while its bound is above the best maze. With none open, that maze is optimal.
//!
//! ```text
//!  region        0     1     2     3
//!  count        90    84    61    40
//!  its bound    55    84    61    40     best maze: 55
//!                    open  open          the garden's bound: 84
//! ```
//!
//! Without a maze there are 0 leaves to beat. Any maze with two kept cells has two leaves, so a bound of 0 then proves
//! that there is none.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::start::shut_cells;
use crate::{BestMaze, Fault, Garden, Incumbent, Maze, NoMaze, Observer, Position, Region, Regions};

/// The regions of one garden, with the best maze and the lowest bounds so far.
pub struct Ledger {
    regions: Arc<Regions>,
    best: Option<Arc<Incumbent>>,
    shared: BestMaze,
    /// A start that shuts kept cells, for the search to mend.
    broken_start: Option<Incumbent>,
    /// What is known of why there is no maze.
    no_maze: Option<NoMaze>,
    /// The bounds of the first regions by rank. The others, which may be millions, have only their count.
    bounds: Vec<u32>,
    /// Those bounds with their ranks, in order.
    by_bound: BTreeSet<(u32, Reverse<usize>)>,
    instant_bound: fn(Region) -> u32,
    told_leaves: u32,
    told_bound: Option<u32>,
}

impl Ledger {
    /// Finds the regions.
    pub fn new(garden: &Garden) -> Self {
        Self::of(Arc::new(Regions::of(garden)))
    }

    fn of(regions: Arc<Regions>) -> Self {
        let (shared, instant_bound) = (BestMaze::new(regions.clone()), Region::count_bound);
        let no_maze = regions.conflict().cloned();
        let (best, broken_start, bounds, by_bound, told_leaves, told_bound) = Default::default();
        Self {
            regions,
            best,
            shared,
            broken_start,
            no_maze,
            bounds,
            by_bound,
            instant_bound,
            told_leaves,
            told_bound,
        }
    }

    /// With a bound for any region that is lower than its count, and takes no time.
    pub fn refined_by(mut self, instant_bound: fn(Region) -> u32) -> Self {
        self.instant_bound = instant_bound;
        self.refine();
        self
    }

    /// A ledger of the same regions that has no maze, and only their instant bounds.
    pub fn blank(&self) -> Self {
        Self::of(self.regions.clone()).refined_by(self.instant_bound)
    }

    /// With a maze in hand, if there is one. The fault shows that it is a maze of another garden.
    pub fn with_start(garden: &Garden, start: Option<&Maze>) -> Result<Self, Fault> {
        let shut = start.map(|start| shut_cells(garden, start.plan())).transpose()?.unwrap_or_default();
        let mut ledger = Self::new(garden);
        if let Some(start) = start.filter(|start| start.leaves() > 0)
            && let Some((region, plan)) = ledger.regions.crop(start)
        {
            let tree = Incumbent { region, plan, leaves: start.leaves() };
            if shut.is_empty() { ledger.keep(tree.into()) } else { ledger.broken_start = Some(tree) }
        }
        Ok(ledger)
    }

    /// The garden's regions.
    pub fn regions(&self) -> &Arc<Regions> {
        &self.regions
    }

    /// The best maze, if any has a leaf.
    pub fn incumbent(&self) -> Option<&Incumbent> {
        self.best.as_deref()
    }

    /// Whether a start that shuts kept cells waits to be mended.
    pub fn has_broken_start(&self) -> bool {
        self.broken_start.is_some()
    }

    /// Hands that start over.
    pub fn take_broken_start(&mut self) -> Option<Incumbent> {
        self.broken_start.take()
    }

    /// Whether some maze is known.
    pub fn has_maze(&self) -> bool {
        self.shared.leaves().is_some()
    }

    /// The leaves to beat: those of the best maze, or 0.
    pub fn leaves(&self) -> u32 {
        self.best.as_ref().map_or(0, |best| best.leaves)
    }

    /// The best maze, as the judge passed it. This takes time linear in the garden's area.
    pub fn maze(&self) -> Result<Maze, NoMaze> {
        self.shared.maze().ok_or_else(|| match self.no_maze.clone() {
            Some(proof) if proof.is_proved() => proof,
            _ if self.is_closed() => NoMaze::Refuted,
            best_try => best_try.unwrap_or(NoMaze::NotFound(Vec::new())),
        })
    }

    /// A handle on the best maze, for other threads.
    pub fn best_maze(&self) -> BestMaze {
        self.shared.clone()
    }

    /// No maze of the garden has more leaves.
    pub fn bound(&self) -> u32 {
        self.highest().map_or(0, |region| self.bound_of(region))
    }

    /// No tree in the region has more leaves.
    pub fn bound_of(&self, region: Region) -> u32 {
        self.bounds.get(region.rank()).copied().unwrap_or(region.count_bound())
    }

    /// The region that sets the garden's bound.
    pub fn highest(&self) -> Option<Region> {
        let lowered = self.by_bound.last().map(|&(_, Reverse(rank))| rank);
        let regions = [Some(self.bounds.len()), lowered].into_iter().flatten();
        regions.filter_map(|rank| self.regions.by_rank().get(rank).copied()).max_by_key(|&r| self.bound_of(r))
    }

    /// The region that sets the garden's bound, unless the best maze has reached it.
    pub fn highest_open(&self) -> Option<Region> {
        self.highest().filter(|&region| self.is_open(region))
    }

    /// Whether the region could still hold a better maze than the best.
    pub fn is_open(&self, region: Region) -> bool {
        self.bound_of(region) > self.leaves()
    }

    /// Whether it is proved that the best maze is optimal, or that there is none.
    pub fn is_closed(&self) -> bool {
        self.bound() == self.leaves()
    }

    /// Gives `work` each region from rank `first` on that is open when its turn comes.
    pub fn each_open(&mut self, first: usize, mut work: impl FnMut(&mut Self, Region) -> ControlFlow<()>) {
        for rank in first..self.regions.by_rank().len() {
            let region = self.regions.by_rank()[rank];
            if region.count_bound() <= self.leaves() {
                return;
            }
            let flow = if self.is_open(region) { work(self, region) } else { ControlFlow::Continue(()) };
            if flow.is_break() {
                return;
            }
        }
    }

    /// Takes a tree that has at least the leaves of the best.
    pub fn offer(&mut self, tree: Incumbent, observer: &mut dyn Observer) {
        if tree.leaves >= self.leaves() {
            self.keep(tree.into());
            self.tell(observer);
        }
    }

    /// Takes the kept cells that a tree shuts, if no tree has shut fewer.
    pub fn note_try(&mut self, shut: Vec<Position>) {
        if self.no_maze.as_ref().is_none_or(|best| !best.is_proved() && shut.len() < best.places().len()) {
            self.no_maze = Some(NoMaze::NotFound(shut));
        }
    }

    /// Takes a proof that the region of the kept cells holds no maze.
    pub fn refute(&mut self, region: Region, proof: NoMaze, observer: &mut dyn Observer) {
        self.no_maze = Some(proof);
        self.lower(region, 0, observer);
    }

    /// Takes a proved bound for a region, if it is lower than the last.
    pub fn lower(&mut self, region: Region, bound: u32, observer: &mut dyn Observer) {
        self.set_lower(region, bound);
        self.refine();
        self.tell(observer);
    }

    /// Takes the maze of another ledger of the same garden, if it is better.
    pub fn take_maze(&mut self, other: &Self, observer: &mut dyn Observer) {
        if let Some(best) = other.best.as_ref().filter(|best| best.leaves > self.leaves()) {
            self.keep(best.clone());
            self.tell(observer);
        }
    }

    /// Takes the bounds of another ledger of the same garden, where they are lower.
    pub fn take_bounds(&mut self, other: &Self, observer: &mut dyn Observer) {
        for (&region, &bound) in other.regions.by_rank().iter().zip(&other.bounds) {
            self.set_lower(region, bound);
        }
        self.refine();
        self.tell(observer);
    }

    /// Tells the observer whatever it has not heard. Only the first maze and bound need a call from outside.
    pub fn tell(&mut self, observer: &mut dyn Observer) {
        let is_sound = self.best.as_ref().is_none_or(|best| best.leaves <= self.bound_of(best.region));
        assert!(is_sound, "a maze beats the bound, which is a fault in this program");
        let (leaves, bound) = (self.leaves(), self.bound());
        if std::mem::replace(&mut self.told_leaves, leaves) != leaves {
            observer.improved(leaves, &|| self.maze().expect("only a maze has leaves"));
        }
        if self.told_bound.replace(bound) != Some(bound) {
            observer.bounded(bound);
        }
    }

    fn keep(&mut self, tree: Arc<Incumbent>) {
        self.broken_start = None;
        self.shared.set(self.best.insert(tree).clone());
    }

    fn set_lower(&mut self, region: Region, bound: u32) {
        for counted in self.regions.by_rank().iter().take(region.rank() + 1).skip(self.bounds.len()) {
            self.bounds.push(counted.count_bound());
            self.by_bound.insert((counted.count_bound(), Reverse(counted.rank())));
        }
        let own = &mut self.bounds[region.rank()];
        self.by_bound.remove(&(*own, Reverse(region.rank())));
        // No tree has just one leaf.
        *own = if bound < 2 { 0 } else { bound.min(*own) };
        self.by_bound.insert((*own, Reverse(region.rank())));
    }

    /// Gives the highest regions their instant bound. The others get it when they become the highest.
    fn refine(&mut self) {
        while let Some(region) = self.highest().filter(|&it| (self.instant_bound)(it) < self.bound_of(it)) {
            self.set_lower(region, (self.instant_bound)(region));
        }
    }
}
