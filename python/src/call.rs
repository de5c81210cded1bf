//! One call of a run. Python waits for it in a loop of its own, so a callback never runs under a Rust frame, which
//! the end of a daemon thread could not unwind.

use nowruz::exact::Method;
use nowruz::{NoMaze, Stop};
use pyo3::prelude::*;

use crate::background::Job;
use crate::errors::no_maze;
use crate::history::Row;
use crate::maze::Maze;
use crate::mazes::Mazes;

#[pyclass(module = "nowruz._core")]
pub(crate) struct Call(pub(crate) Job<PyResult<Outcome>>);

#[derive(IntoPyObject)]
pub(crate) enum Outcome {
    Report(Report),
    Mazes(Mazes),
}

#[pymethods]
impl Call {
    fn wait_a_tick(&mut self, py: Python) -> PyResult<Option<Outcome>> {
        self.0.wait_a_tick(py).transpose()
    }

    fn interrupt(&self) {
        self.0.interrupt();
    }

    fn abandon(&mut self, py: Python) {
        self.0.abandon(py);
    }
}

/// The end of a call, taken before another can change the run.
#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Report {
    pub(crate) report: nowruz::Report,
    pub(crate) maze: Result<nowruz::Maze, NoMaze>,
    #[pyo3(get)]
    pub(crate) history: Vec<Row>,
}

#[pymethods]
impl Report {
    fn maze(&self) -> PyResult<Maze> {
        self.maze.clone().map(Maze).map_err(no_maze)
    }

    /// It raises if no maze is possible.
    fn bound(&self) -> PyResult<u32> {
        match &self.maze {
            Err(proof) if proof.is_proved() => Err(no_maze(proof.clone())),
            _ => Ok(self.report.bound),
        }
    }

    #[getter]
    fn passes(&self) -> u32 {
        self.report.passes
    }

    #[getter]
    fn stop(&self) -> &'static str {
        match self.report.stop {
            Stop::Optimal => "optimal",
            Stop::Deadline => "time",
            Stop::Interrupted => "callback",
            Stop::Passes => "count",
            Stop::Enough => "k",
            Stop::Stalled => "stalled",
            _ => "no proof",
        }
    }

    #[getter]
    fn method(&self) -> Option<&'static str> {
        self.report.method.map(|method| if method == Method::Frontier { "frontier" } else { "ilp" })
    }

    #[getter]
    fn obstacle(&self) -> Option<String> {
        self.report
            .obstacle
            .as_ref()
            .filter(|_| self.report.stop != Stop::Interrupted)
            .map(ToString::to_string)
    }
}
