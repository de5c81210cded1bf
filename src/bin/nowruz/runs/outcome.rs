//! What a run leaves the user with, as JSON and in words.

use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::Result;
use nowruz::exact::{Method, Obstacle};
use nowruz::{Garden, Maze, NoMaze, OutOfReach, Position, Report, Run, Score, Stop};
use serde::Serialize;

use crate::exit::Exit;
use crate::summary::{at_most, seconds_since, standing};
use crate::terminal::{self, say};

pub(crate) struct Outcome {
    pub(crate) report: Report,
    /// The run's own, or a better one that its file held. `bound` has none.
    pub(crate) maze: Option<Maze>,
    /// Why there is none, if one was looked for or is proved not to exist.
    pub(crate) no_maze: Option<NoMaze>,
    pub(crate) figures: Figures,
    pub(super) started: Instant,
}

/// The fields of the JSON that one garden and a folder's row have in common.
#[derive(Clone, Serialize)]
pub(crate) struct Figures {
    /// The leaves of the run's own maze.
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<Option<u32>>,
    /// There is none where no maze is possible.
    pub(crate) bound: Option<u32>,
    /// A bound that is lower than the certificate's.
    #[serde(skip_serializing_if = "Option::is_none")]
    lowest_bound: Option<u32>,
    impossible: bool,
    /// The cells that the lack of a maze is about, as row and column from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) optimal: Option<bool>,
    pub(crate) seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) method: Option<&'static str>,
    free: usize,
    largest_region: usize,
    version: &'static str,
    #[serde(skip)]
    pub(crate) has_only_counted: bool,
    #[serde(skip)]
    pub(crate) lacks_memory: bool,
    #[serde(skip)]
    pub(crate) out_of_reach: Option<OutOfReach>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    earned: Option<Earned>,
    #[serde(flatten)]
    figures: &'a Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<Vec<&'a str>>,
}

#[derive(Serialize)]
struct Earned {
    leaves: Option<u32>,
    k: Option<NonZeroU32>,
    score: Option<f64>,
}

impl Outcome {
    pub(super) fn new(
        run: &Run,
        report: Report,
        maze: Option<Result<Maze, NoMaze>>,
        seed: Option<u64>,
        started: Instant,
    ) -> Self {
        let impossible = report.stop == Stop::Impossible;
        let maze = maze.or_else(|| impossible.then(|| run.maze()));
        let no_maze = maze.as_ref().and_then(|maze| maze.as_ref().err().cloned());
        let counted_from_1 = |at: &Position| [at.row + 1, at.col + 1];
        let figures = Figures {
            found: maze.as_ref().map(|_| report.leaves),
            bound: (!impossible).then_some(report.bound),
            lowest_bound: None,
            impossible,
            places: no_maze.as_ref().map(|no_maze| no_maze.places().iter().map(counted_from_1).collect()),
            optimal: maze.as_ref().map(|maze| maze.as_ref().is_ok_and(|maze| maze.leaves() == report.bound)),
            seconds: seconds_since(started),
            seed,
            passes: seed.map(|_| report.passes),
            method: report.method.map(|method| if method == Method::Frontier { "frontier" } else { "ilp" }),
            free: run.garden().free_cells(),
            largest_region: run.largest_region(),
            version: env!("CARGO_PKG_VERSION"),
            has_only_counted: run.has_only_counted() && no_maze.is_none(),
            lacks_memory: run.lacks_memory(),
            out_of_reach: run.out_of_reach(),
        };
        Self { report, maze: maze.and_then(Result::ok), no_maze, figures, started }
    }

    /// Makes the bound the one that a certificate proves.
    pub(super) fn limit_to_certificate(&mut self, certified: u32) {
        if self.report.bound < certified {
            self.figures.lowest_bound = Some(std::mem::replace(&mut self.report.bound, certified));
            (self.figures.bound, self.figures.optimal) =
                (Some(certified), self.figures.optimal.and(Some(false)));
        }
    }

    /// What to say if the run knows more than its certificate proves.
    pub(super) fn beyond_certificate(&self) -> Option<String> {
        let (lowest, shown) = (self.figures.lowest_bound?, self.report.bound);
        let known = match &self.maze {
            _ if self.figures.impossible => "that there is no maze".into(),
            Some(maze) if maze.leaves() == lowest => "that the maze is optimal".into(),
            _ => format!("a bound of {lowest}"),
        };
        Some(format!("the run has proved {known}, but its certificate shows only a bound of {shown}"))
    }

    /// Why `exact` has no proof, if it has none.
    pub(crate) fn no_proof(&self) -> Option<String> {
        let obstacle = self.report.obstacle.as_ref().filter(|_| self.figures.optimal == Some(false))?;
        Some(match self.report.stop {
            Stop::Interrupted => "no proof: interrupted".into(),
            _ => format!("no proof: {obstacle} (method {})", self.figures.method?),
        })
    }

    pub(crate) fn exit(&self) -> Exit {
        if self.figures.method.is_some() && self.figures.lowest_bound.is_some() {
            Exit::Unfinished
        } else if self.figures.impossible {
            Exit::Impossible
        } else if self.no_maze.is_some() || self.no_proof().is_some() {
            Exit::Unfinished
        } else {
            Exit::Done
        }
    }

    /// The result goes to standard output, and its summary and notes to standard error.
    pub(super) fn print(&self, garden: &Garden, shows_maze: bool, json: bool) -> Result<()> {
        let (bound, leaves) = (self.report.bound, self.maze.as_ref().map(Maze::leaves));
        let text = self.maze.as_ref().filter(|_| shows_maze).map(Maze::to_string);
        let is_about_a_maze = leaves.is_some() || self.no_maze.is_some();
        if json {
            let score = leaves.and_then(|leaves| garden.score(leaves)).map(Score::points);
            let earned = is_about_a_maze.then_some(Earned { leaves, k: garden.k(), score });
            let maze = text.as_ref().map(|text| text.lines().collect());
            let reason = self.no_maze.as_ref().map(NoMaze::to_string);
            terminal::print_json(&Json { earned, figures: &self.figures, reason, maze })?;
        } else {
            terminal::print(if is_about_a_maze { text.unwrap_or_default() } else { at_most(bound) })?;
        }
        if let Some(leaves) = leaves {
            let (verdict, seconds) = (standing(leaves, bound), seconds_since(self.started));
            say!("{}, bound {bound}, {verdict}, {seconds:.2} s", garden.describe(leaves));
        }
        let out_of_reach = self.figures.out_of_reach;
        out_of_reach.iter().for_each(|cells| say!("note: {cells}"));
        if let Some(no_maze) = &self.no_maze {
            say!("{no_maze}");
        } else if let Some(k) =
            garden.k().filter(|k| k.get() > bound && out_of_reach.is_none_or(|it| !it.is_by_kept))
        {
            say!("note: k = {k} cannot be reached, since no maze has more than {bound} leaves");
        }
        self.no_proof().into_iter().for_each(|reason| say!("{reason}"));
        if let Some(Obstacle::TooManyCells { .. } | Obstacle::TooWide { .. }) = self.report.obstacle {
            say!("note: for a big garden, `nowruz solve` gives a maze and a close bound");
        }
        self.beyond_certificate().into_iter().for_each(|note| say!("note: {note}"));
        self.figures.advise();
        Ok(())
    }
}

impl Figures {
    /// Says so if the bound is far from what the program can prove.
    pub(crate) fn advise(&self) {
        if self.lacks_memory {
            say!(
                "note: memory was the limit, so this bound only counts cells; more --memory, or a higher limit of the process, gives a closer one"
            );
        } else if self.has_only_counted {
            let cure = if self.optimal.is_some() { "`nowruz bound GARDEN --time 5`" } else { "more time" };
            say!("note: this bound only counts cells; {cure} gives a closer one");
        }
    }
}
