//! Plans, and the mazes that the judge makes of them.

use nowruz::{Cell, Grid, Ground};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::garden::{Garden, grid};

#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Plan(pub(crate) nowruz::Plan);

#[pymethods]
impl Plan {
    /// A cell that is not open has the garden's rock, or else a bush.
    #[new]
    fn new(garden: &Garden, shape: (usize, usize), open: &[u8]) -> PyResult<Self> {
        let (ground, open) = (garden.0.ground(), grid(shape, open)?);
        Ok(Self(Grid::from_fn(open.size(), |at| match open[at] {
            true => Cell::Open,
            false if ground.size().contains(at) && ground[at] == Ground::Rock => Cell::Rock,
            false => Cell::Bush,
        })))
    }

    #[staticmethod]
    fn read(py: Python, garden: &Garden, file: &[u8]) -> PyResult<Self> {
        py.detach(|| nowruz::Plan::read_leniently(file, garden.0.size())).map(Self).map_err(invalid)
    }

    fn judge(&self, py: Python, garden: &Garden) -> PyResult<Maze> {
        py.detach(|| nowruz::judge(&garden.0, self.0.clone())).map(Maze).map_err(invalid)
    }

    /// The first of them.
    fn flaws(&self, py: Python, garden: &Garden, most: usize) -> Vec<String> {
        py.detach(|| nowruz::flaws(&garden.0, &self.0).iter().take(most).map(ToString::to_string).collect())
    }
}

#[pyclass(frozen, eq, module = "nowruz._core")]
#[derive(PartialEq)]
pub(crate) struct Maze(pub(crate) nowruz::Maze);

#[pymethods]
impl Maze {
    /// As strict about spelling as the contest's checker.
    #[staticmethod]
    fn check(py: Python, garden: &Garden, file: &[u8]) -> PyResult<Self> {
        py.detach(|| nowruz::check(&garden.0, file)).map(Self).map_err(invalid)
    }

    #[getter]
    fn leaves(&self) -> u32 {
        self.0.leaves()
    }

    fn plan(&self) -> Plan {
        Plan(self.0.plan().clone())
    }

    fn open(&self) -> Vec<u8> {
        self.0.plan().values().map(|&cell| u8::from(cell == Cell::Open)).collect()
    }

    fn leaf(&self, py: Python) -> Vec<u8> {
        let plan = self.0.plan();
        py.detach(|| plan.size().positions().map(|at| u8::from(plan.is_leaf(at))).collect())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
