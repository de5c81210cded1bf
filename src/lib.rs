//! A solver for Nowruz (IOI 2017): plant bushes in a garden so that the open cells form one induced tree with
//! as many leaves as possible.
//!
//! ```
//! use std::time::Duration;
//! use nowruz::{Budget, Garden, Options};
//!
//! let garden: Garden = "4 5 5\n....#\n.#..#\n...#.\n....#".parse()?;
//! let budget = Budget::of(Duration::from_secs(60));
//! let solution = nowruz::solve(&garden, &Options::default(), &budget, &mut ())?;
//! assert!(solution.is_optimal() && solution.maze.leaves() == 5);
//! assert!(nowruz::bound(&garden, &budget) >= 5);
//! let verdict = nowruz::check(&garden, solution.maze.to_string().as_bytes())?;
//! assert_eq!(garden.score(verdict.leaves()).unwrap().to_string(), "10.00");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Those two are single calls of a [`Run`]. It keeps its maze, its bounds and its work, so that it can go on where it
//! stopped:
//!
//! ```
//! use std::time::Duration;
//! use nowruz::{Budget, Run, Size, SolveOptions, Stop};
//!
//! let garden = nowruz::generate(Size::new(100, 100).unwrap(), 0.15, 1);
//! let mut run = Run::new(&garden, 0);
//! let first = run.solve(&SolveOptions::default(), &Budget::of(Duration::from_millis(50)), &mut ());
//! let second = run.solve(&SolveOptions::default(), &Budget::of(Duration::from_millis(50)), &mut ());
//! assert!(first.leaves <= second.leaves && second.bound <= first.bound);
//! assert_eq!((second.stop, second.leaves), (Stop::Deadline, Some(run.maze()?.leaves())));
//! # Ok::<(), nowruz::NoMaze>(())
//! ```
//!
//! A [kept cell](Ground::Kept), written `o`, is open in every maze. With kept cells there may be [no maze](NoMaze):
//!
//! ```
//! use nowruz::{Budget, Garden, Options};
//!
//! let solve = |garden: &Garden| nowruz::solve(garden, &Options::default(), &Budget::unlimited(), &mut ());
//! assert_eq!(solve(&"2 3\no.o\n.#.".parse()?)?.maze.leaves(), 2);
//! assert!(solve(&"2 3\no#o\n.#.".parse()?).is_err_and(|no_maze| no_maze.is_proved()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library takes and gives values and bytes, never paths. It also builds for `wasm32-unknown-unknown`.
//!
//! | To | Use | Cargo feature |
//! |---|---|---|
//! | Search, prove and bound | [`Run`] | |
//! | Do that with the program's defaults | [`Task`] | |
//! | Count, list and sample the best mazes | [`count`] | |
//! | Judge a maze, and list what is wrong with it | [`check`], [`judge`], [`flaws`] | |
//! | Find a small change that gains a leaf | [`hint`] | |
//! | Make a garden to be solved by hand | [`puzzle`], [`made_unique`] | |
//! | See where a better maze wins | [`Run::losses`] | |
//! | Give the integer program to another solver | [`export`] | |
//! | Hold the methods against each other | [`cross_check`] | |
//! | Make and verify a certificate | `certificate` | `certificate` |
//! | Draw a PNG, an SVG, text or a table | `picture` | `picture` |
//! | Make a garden of a map, a table or a picture | `import` | `import` |
//! | Prove with HiGHS | [`exact::Backend`] | `highs` |
//!
//! The default feature `cli` is the program, and turns on all of these but `highs`.

#[cfg(feature = "certificate")]
pub mod certificate;
pub mod count;
pub mod cross_check;
pub mod exact;
pub mod hint;
mod one_shot;

pub use nowruz_common::text::{MAX_FILE_BYTES, Place, ReadError, Skipped};
pub use nowruz_common::{
    BadLayout, BestMaze, Budget, Cell, Fault, Garden, Grid, GridKind, Ground, Interrupt, Layout, Maze,
    NoMaze, Observer, OutOfReach, Plan, Position, Rejection, Score, Size, Start, Stop, Walls, check,
    check_leniently, cut_off_cells, flaws, generate, judge, shortest_cycle,
};
pub use nowruz_driver::{
    ExactOptions, Losses, Report, Resources, Run, SolveOptions, Task, Times, TooLittleMemory, made_unique,
    puzzle, reachable_k,
};
pub use nowruz_heuristic::Options;
pub use one_shot::{Solution, bound, solve};

/// A garden's integer program, for other solvers.
///
/// ```
/// use nowruz::export::{Model, ModelFormat};
///
/// let mut file = Vec::new();
/// Model::of(&"...\n.#.".parse()?)?.write(ModelFormat::Lp, &mut file)?;
/// assert!(file.starts_with(b"Maximize"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod export {
    pub use nowruz_exact::{Model, ModelFormat, TooManyCells};
}

/// Gardens from Moving AI maps, tables, text mazes and PNG pictures.
///
/// ```
/// let imported = nowruz::import::read(b"0,1,0\n0,0,0", &Default::default())?;
/// assert_eq!(imported.garden.to_string(), "2 3\n.#.\n...\n");
/// # Ok::<(), nowruz::import::Error>(())
/// ```
#[cfg(feature = "import")]
pub mod import {
    pub use nowruz_import::{Error, Format, Imported, Labels, Options, open, read};
}

/// Pictures of gardens and mazes, as PNG, SVG and text.
///
/// ```
/// use nowruz::picture::{Colours, Picture};
///
/// let (garden, plan) = ("...\n#.#".parse()?, nowruz::Plan::read(b"...\n#.#")?);
/// let picture = Picture::new(&garden, Some(&plan), &Default::default())?;
/// assert_eq!(picture.text(Colours::None), "o.o\n#o#\n");
/// assert!(picture.png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "picture")]
pub mod picture {
    pub use nowruz_picture::{Colours, Crop, Error, Options, Paint, Picture, Shading, table_of_shares};
}
