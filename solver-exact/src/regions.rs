//! From a garden to its regions and back. What the methods share is here.

use nowruz_common::{Budget, Garden, Ground, Maze, Observer, Plan, Region, Regions, Size};

use crate::{Method, Obstacle, Options, Outcome, enumeration, frontier, ilp};

/// What a method found out about one region, when it was asked to beat some number of leaves.
pub(crate) struct Finding {
    /// The best maze that it met.
    pub(crate) plan: Option<Plan>,
    /// No maze that beats that number has more leaves than this.
    pub(crate) bound: u32,
    pub(crate) obstacle: Option<Obstacle>,
}

impl Finding {
    pub(crate) fn nothing(obstacle: Obstacle) -> Self {
        Self { plan: None, bound: u32::MAX, obstacle: Some(obstacle) }
    }
}

pub(crate) fn prove_each(
    garden: &Garden,
    options: &Options,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Outcome {
    let regions = Regions::of(garden);
    let start = options.start.clone().filter(|start| start.leaves() > 0);
    let mut maze =
        start.or_else(|| regions.iter().next().map(domino)).unwrap_or_else(|| Maze::overgrown(garden));
    let (mut bound, mut obstacle) = (0, None);
    for region in regions.iter() {
        // A region under the bound of an unfinished one is worth a try only while there is time.
        if region.ceiling() <= maze.leaves() || region.ceiling() <= bound && budget.is_spent() {
            break;
        }
        let mut finding = match budget.is_spent() {
            true => Finding::nothing(Obstacle::Budget),
            false => prove(&region.garden(), options, maze.leaves(), budget),
        };
        match finding.plan.take().map(|plan| region.embed(&plan)) {
            Some(Ok(found)) if found.leaves() > maze.leaves() => {
                if found.leaves() > finding.bound {
                    finding = Finding::nothing(Obstacle::Backend("its maze beats its own bound".into()));
                }
                observer.improved(found.leaves(), &|| found.clone());
                maze = found;
            }
            Some(Err(fault)) => {
                finding = Finding::nothing(Obstacle::Backend(format!("its maze is invalid: {fault}")))
            }
            _ => {}
        }
        if finding.bound.min(region.ceiling()) > bound {
            (bound, obstacle) = (finding.bound.min(region.ceiling()), finding.obstacle);
        }
    }
    let unexplained = || Obstacle::Backend("its bound does not match its maze".into());
    let obstacle = (bound > maze.leaves()).then(|| obstacle.unwrap_or_else(unexplained));
    let first = regions.iter().next().map_or(garden.size(), Region::size);
    Outcome { bound: bound.max(maze.leaves()), maze, method: chosen(options.method, first), obstacle }
}

fn prove(region: &Garden, options: &Options, to_beat: u32, budget: &Budget) -> Finding {
    let cells = region.ground().values().filter(|&&ground| ground == Ground::Free).count();
    let too_many = |limit| Finding::nothing(Obstacle::TooManyCells { cells, limit });
    match chosen(options.method, region.size()) {
        Method::Auto(_) => unreachable!("a method was chosen"),
        Method::Frontier => frontier::prove(region, to_beat, options.memory, budget),
        Method::Ilp(backend) if cells > backend.max_cells() => too_many(backend.max_cells()),
        Method::Ilp(backend) => ilp::prove(region, backend, to_beat, budget),
        Method::Enumeration if cells > enumeration::MAX_CELLS => too_many(enumeration::MAX_CELLS),
        Method::Enumeration => enumeration::prove(region),
    }
}

/// Wherever the frontier search fits, it is far faster. The ILP's chance is a wide region with few cells.
fn chosen(method: Method, size: Size) -> Method {
    match method {
        Method::Auto(_) if frontier::width(size) <= frontier::MAX_WIDTH => Method::Frontier,
        Method::Auto(backend) => Method::Ilp(backend),
        method => method,
    }
}

/// Two open cells, which are two leaves. With these in hand, every better tree has an inner cell.
fn domino(region: Region) -> Maze {
    let garden = region.garden();
    let first = garden.size().positions().find(|&at| garden.is_free(at)).expect("a region has cells");
    let second = garden.free_neighbours(first).next();
    region
        .embed(&Plan::planted(&garden, |at| at == first || Some(at) == second))
        .expect("two cells are a tree")
}
