//! A run that Python's threads can share. Its calls take turns, and its maze and history can be read meanwhile.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use nowruz::{BestMaze, Budget, NoMaze, Resources, Start, count};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::background::{self, Job};
use crate::call::{Call, Outcome, Report};
use crate::errors::{invalid, no_count, no_maze};
use crate::garden::Garden;
use crate::history::{History, Row};
use crate::maze::{Maze, Plan};
use crate::mazes::Mazes;
use crate::task::{Task, duration};

#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Run {
    run: Arc<Mutex<nowruz::Run>>,
    best: BestMaze,
    history: History,
    /// What to tell the user of the start.
    #[pyo3(get)]
    note: Option<String>,
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        py: Python,
        garden: &Garden,
        start: Option<&Plan>,
        seed: u64,
        threads: Option<usize>,
        memory: Option<usize>,
    ) -> PyResult<Self> {
        let (garden, start) = (garden.0.clone(), start.map(|plan| plan.0.clone()));
        Resources::ensure_room_for(&garden).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        let begin = move |_: &Budget| {
            let start = start.map(|plan| Start::new(&garden, plan)).transpose()?;
            let mut run = nowruz::Run::with_start(&garden, start.as_ref().map(|start| &start.maze), seed)?;
            // Rayon's global pool would not survive a fork.
            run.set_threads(Resources::available().within(threads, None).threads);
            memory.into_iter().for_each(|bytes| run.set_memory(bytes));
            let (best, note) = (run.best_maze(), start.and_then(|start| start.note()));
            Ok(Self { run: Arc::new(Mutex::new(run)), best, history: History::default(), note })
        };
        background::run(py, begin)?.map_err(|fault: nowruz::Fault| invalid(fault))
    }

    fn start(&self, task: &Task) -> PyResult<Call> {
        let (task, run, mut history) = (task.0.clone(), self.run.clone(), self.history.clone());
        let work = move |budget: &Budget| {
            let mut run = run.lock().unwrap_or_else(PoisonError::into_inner);
            let budget = task.time().map_or_else(|| budget.clone(), |time| budget.at_most(time));
            let report = history.during(|history| task.perform(&mut run, &budget, history));
            Ok(Outcome::Report(Report { report, maze: run.maze(), history: history.rows() }))
        };
        Job::start(work).map(Call)
    }

    fn count(&self, leaves: Option<u32>, time: Option<f64>) -> PyResult<Call> {
        let (time, run, mut history) =
            (duration(time)?.unwrap_or(count::TIME), self.run.clone(), self.history.clone());
        let work = move |budget: &Budget| {
            let mut run = run.lock().unwrap_or_else(PoisonError::into_inner);
            let mazes = history.during(|history| run.count(leaves, &budget.at_most(time), history));
            mazes.map(|mazes| Outcome::Mazes(Mazes(mazes))).map_err(|why| no_count(why, budget.is_spent()))
        };
        Job::start(work).map(Call)
    }

    /// The bound that it proves, and the file.
    fn certificate(&self, py: Python) -> PyResult<(u32, Vec<u8>)> {
        let run = self.run.clone();
        background::run(py, move |budget| {
            let mut file = File { bytes: Vec::new(), budget };
            let bound =
                run.lock().unwrap_or_else(PoisonError::into_inner).write_certificate(budget, &mut file)?;
            Ok((bound, file.bytes))
        })?
    }

    fn maze(&self, py: Python) -> PyResult<Maze> {
        // Only the run knows why it has none, and a call may be holding it.
        let ask_run = || self.run.try_lock().map_or(Err(NoMaze::NotFound(Vec::new())), |run| run.maze());
        py.detach(|| self.best.maze().map_or_else(ask_run, Ok)).map(Maze).map_err(no_maze)
    }

    fn history(&self) -> Vec<Row> {
        self.history.rows()
    }

    fn now(&self) -> Option<Row> {
        self.history.now()
    }
}

/// Bytes in memory, which fail at Ctrl-C so that the run is soon free again.
struct File<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
}

impl Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.budget.is_spent() { Err(io::Error::other("interrupted")) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
