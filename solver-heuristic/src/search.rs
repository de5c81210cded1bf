//! The whole search: a race between the free regions, which soon narrows to one.
//!
//! The largest region need not hold the best tree. So each region that could win gets a first maze and the
//! same passes, and one drops out when it has fallen too far behind.

use std::cmp::Reverse;

use fearless_simd::Level;
use nowruz_common::{Budget, Garden, Maze, Observer, Regions};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::Options;
use crate::candidate::Candidate;
use crate::canvas::Canvas;
use crate::first::first_maze;
use crate::lattice::lattices;
use crate::schedule;
use crate::tuning::{FIELD_AREA, FIELD_AREA_FLOOR};

pub(crate) fn run(
    garden: &Garden,
    options: &Options,
    level: Level,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Maze {
    let regions = Regions::of(garden);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let mut field = enter(garden, &regions, options.start.as_ref(), &mut rng, budget);
    let endless = options.passes.is_none() && budget.remaining().is_none();
    let (mut record, mut record_pass) = (0, 0);
    for pass in 0.. {
        field.sort_by_key(|candidate| Reverse(candidate.record()));
        let Some(leader) = field.first() else { break };
        if leader.record() > record {
            (record, record_pass) = (leader.record(), pass);
            observer.improved(record, &|| leader.best_maze());
        }
        let mut place = 0..;
        field.retain(|candidate| place.next() == Some(0) || candidate.may_overtake(record, pass));
        field.truncate(schedule::places(pass));
        let settled = field.iter().all(|candidate| candidate.ceiling() <= record)
            || options.enough.is_some_and(|enough| record >= enough);
        let stalled = (options.stop_when_stalled || endless) && schedule::has_stalled(pass, record_pass);
        if settled || stalled || options.passes == Some(pass) || budget.is_spent() {
            break;
        }
        for candidate in field.iter_mut().take_while(|_| !budget.is_spent()) {
            candidate.make_pass(pass, level, &mut rng, budget);
        }
    }
    field.first().map_or_else(|| Maze::overgrown(garden), Candidate::best_maze)
}

/// The given maze, and a first maze for each region that could beat the best of those before it.
fn enter<'a>(
    garden: &Garden,
    regions: &'a Regions,
    start: Option<&Maze>,
    rng: &mut Xoshiro256PlusPlus,
    budget: &Budget,
) -> Vec<Candidate<'a>> {
    let mut field = Vec::new();
    let mut home = None;
    if let Some(start) = start.filter(|start| start.leaves() > 0) {
        let (region, plan) = regions.home_of(start).expect("the start is a maze of this garden");
        field.push(Candidate::new(region, Canvas::of(&plan), None));
        home = Some((region, start.leaves()));
    }
    let mut record = start.map_or(0, Maze::leaves);
    let mut room = FIELD_AREA * garden.size().area() + FIELD_AREA_FLOOR;
    for region in regions.iter() {
        if region.ceiling() <= record || record > 0 && budget.is_spent() {
            break;
        }
        let Some(left) = room.checked_sub(region.size().area()) else { continue };
        let plot = region.garden();
        let canvas = first_maze(&plot, rng, budget);
        let leaves = canvas.leaves();
        (room, record) = (left, record.max(leaves));
        // Racing a first maze against a better start would only halve the passes that the start gets.
        let is_outdone = home.is_some_and(|(home, start)| home == region && start >= leaves);
        if !is_outdone && (leaves == record || schedule::stays_in_race(leaves, record, 0)) {
            field.extend(
                lattices(&plot).iter().map(|&lattice| Candidate::new(region, canvas.clone(), lattice)),
            );
        }
    }
    field
}
