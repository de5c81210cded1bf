//! The table of a folder: what each maze earns, and what a run found.

use std::fmt;
use std::num::NonZeroU32;

use anyhow::Result;
use nowruz::{Garden, Maze, NoMaze, Score};
use serde::Serialize;

use super::{Match, Mazes, Spelling, Task, Verdict};
use crate::exit::Exit;
use crate::runs::{Figures, Outcome};
use crate::summary::gap;
use crate::table::{Table, or_dash};
use crate::terminal;

/// What a maze earns.
#[derive(Serialize)]
pub(super) struct Grade {
    pub(super) valid: bool,
    /// A run may have found no maze.
    pub(super) leaves: Option<u32>,
    #[serde(serialize_with = "points")]
    pub(super) score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(skip)]
    pub(super) exit: Exit,
}

#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    rows: Option<usize>,
    cols: Option<usize>,
    k: Option<NonZeroU32>,
    /// A run of `bound` has none.
    #[serde(flatten)]
    grade: Option<Grade>,
    /// Why a run of `bound` has no bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    exit: Exit,
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<u32>,
    #[serde(flatten)]
    figures: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_proof: Option<String>,
}

/// Its name in small letters is its heading.
#[derive(Clone, Copy, Debug)]
enum Column {
    Garden,
    Size,
    K,
    Leaves,
    Points,
    Gain,
    Bound,
    Gap,
    Seconds,
}

pub(super) fn points<S: serde::Serializer>(score: &Option<Score>, serializer: S) -> Result<S::Ok, S::Error> {
    score.map(Score::points).serialize(serializer)
}

impl Grade {
    pub(super) fn new(garden: &Garden, verdict: &Verdict) -> Self {
        let (leaves, reason) = (verdict.maze().map_or(0, Maze::leaves), verdict.reason().map(String::from));
        Self {
            valid: reason.is_none(),
            leaves: Some(leaves),
            score: garden.score(leaves),
            reason,
            exit: verdict.exit(),
        }
    }

    pub(super) fn failed(error: &anyhow::Error) -> Self {
        Self::none(format!("{error:#}"), Exit::Unusable)
    }

    fn none(reason: String, exit: Exit) -> Self {
        Self { valid: false, leaves: Some(0), score: Some(Score::default()), reason: Some(reason), exit }
    }
}

impl Row {
    fn new(task: &Task, garden: Option<&Garden>, grade: Option<Grade>) -> Self {
        let (rows, cols) = garden.map(|garden| (garden.size().rows(), garden.size().cols())).unzip();
        let (name, k) = (task.name.clone(), garden.and_then(Garden::k));
        let exit = grade.as_ref().map_or(Exit::Done, |grade| grade.exit);
        Self { name, rows, cols, k, grade, reason: None, exit, gain: None, figures: None, no_proof: None }
    }

    /// Judges the maze that is there.
    pub(crate) fn judged(task: &Task, mazes: &Mazes, found: &Match, spelling: Spelling) -> Self {
        match Verdict::of(task, mazes, found, spelling) {
            Ok((garden, verdict)) => Self::new(task, Some(garden), Some(Grade::new(garden, &verdict))),
            Err(error) => Self::failed(task, &error),
        }
    }

    /// For a run that began with a maze of `before` leaves.
    pub(crate) fn of_run(task: &Task, garden: &Garden, outcome: Outcome, before: u32) -> Self {
        let (no_proof, gain) = (outcome.no_proof(), outcome.maze.as_ref().map(|maze| maze.leaves() - before));
        let exit = outcome.exit();
        let graded = outcome.maze.map(|maze| Grade { exit, ..Grade::new(garden, &Verdict::Valid(maze)) });
        let lacking =
            |no_maze: NoMaze| Grade { leaves: None, score: None, ..Grade::none(no_maze.to_string(), exit) };
        let grade = graded.or(outcome.no_maze.map(lacking));
        Self { gain, figures: Some(outcome.figures), no_proof, ..Self::new(task, Some(garden), grade) }
    }

    pub(crate) fn failed(task: &Task, error: &anyhow::Error) -> Self {
        Self::new(task, None, Some(Grade::failed(error)))
    }

    pub(crate) fn without_result(task: &Task, reason: String, exit: Exit) -> Self {
        Self::new(task, task.garden().ok(), Some(Grade::none(reason, exit)))
    }

    fn cell(&self, column: Column) -> String {
        let (grade, figures) = (self.grade.as_ref(), self.figures.as_ref());
        match column {
            Column::Garden => self.name.clone(),
            Column::Size => or_dash(self.rows.zip(self.cols).map(|(rows, cols)| format!("{rows} x {cols}"))),
            Column::K => or_dash(self.k),
            Column::Leaves => or_dash(grade.and_then(|grade| grade.leaves)),
            Column::Points => or_dash(grade.and_then(|grade| grade.score)),
            Column::Gain => or_dash(self.gain.map(|gain| format!("+{gain}"))),
            Column::Bound => or_dash(figures.and_then(|figures| figures.bound)),
            Column::Gap => or_dash(
                grade.zip(figures).and_then(|(grade, figures)| Some(gap(grade.leaves?, figures.bound?))),
            ),
            Column::Seconds => or_dash(figures.map(|figures| format!("{:.2}", figures.seconds))),
        }
    }

    fn remark(&self) -> String {
        let figures = self.figures.as_ref();
        let out_of_reach =
            figures.and_then(|it| it.out_of_reach).map(|it| format!("{} free cells out of reach", it.cells));
        let remarks = [
            self.grade.as_ref().and_then(|grade| grade.reason.as_deref()),
            self.reason.as_deref(),
            self.no_proof.as_deref(),
            figures.filter(|it| it.optimal == Some(true)).map(|_| "optimal"),
            figures.filter(|it| it.has_only_counted).map(|_| "the bound only counts cells"),
            figures.filter(|it| it.lacks_memory).map(|_| "memory was the limit"),
            out_of_reach.as_deref(),
            figures
                .zip(self.k)
                .filter(|(it, k)| it.bound.is_some_and(|bound| k.get() > bound))
                .map(|_| "k cannot be reached"),
        ];
        Vec::from_iter(remarks.into_iter().flatten()).join("; ")
    }
}

#[derive(Serialize)]
pub(crate) struct Standings {
    /// `bound` has no mazes, and so no score.
    #[serde(serialize_with = "points", skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    gardens: Vec<Row>,
}

impl Standings {
    pub(crate) fn new(mut gardens: Vec<Row>, has_mazes: bool) -> Self {
        for row in gardens.iter_mut().filter(|_| !has_mazes) {
            row.reason = row.grade.take().and_then(|grade| grade.reason);
        }
        Self {
            score: has_mazes.then(|| gardens.iter().filter_map(|row| row.grade.as_ref()?.score).sum()),
            gardens,
        }
    }

    /// Prints them, and says how the worst row ends the command.
    pub(crate) fn print(&self, json: bool) -> Result<Exit> {
        if json { terminal::print_json(self) } else { terminal::print(self) }?;
        self.figures()
            .find(|it| it.has_only_counted || it.lacks_memory)
            .into_iter()
            .for_each(Figures::advise);
        Ok(self.gardens.iter().map(|row| row.exit).max().unwrap_or(Exit::Done))
    }

    fn figures(&self) -> impl Iterator<Item = &Figures> {
        self.gardens.iter().flat_map(|row| &row.figures)
    }

    fn columns(&self) -> &'static [Column] {
        use Column::{Bound, Gain, Gap, Garden, K, Leaves, Points, Seconds, Size};
        match (self.score, self.figures().next()) {
            (None, _) => &[Garden, Size, K, Bound, Seconds],
            (Some(_), None) => &[Garden, Size, K, Leaves, Points],
            (Some(_), Some(Figures { method: None, .. })) => {
                &[Garden, Size, K, Leaves, Points, Gain, Bound, Gap]
            }
            (Some(_), Some(_)) => &[Garden, Size, K, Leaves, Points, Gain, Bound, Gap, Seconds],
        }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let columns = self.columns();
        let headings = Vec::from_iter(columns.iter().map(|column| format!("{column:?}").to_lowercase()));
        let mut table = Table::new(headings.iter().map(String::as_str));
        for row in &self.gardens {
            table.push(columns.iter().map(|&column| row.cell(column)), &row.remark());
        }
        if let Some(score) = self.score {
            let total = |&column: &Column| match column {
                Column::Garden => "total".into(),
                Column::Points => score.to_string(),
                _ => String::new(),
            };
            table.push(columns.iter().map(total), "");
        }
        table.fmt(f)
    }
}
