//! The result of a count, and its samples.

use std::sync::{Mutex, PoisonError};

use nowruz::count::{self, BigUint};
use pyo3::prelude::*;

use crate::maze::Maze;

/// A big integer crosses as its bytes, from the lowest.
#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Mazes(pub(crate) count::Mazes);

#[pymethods]
impl Mazes {
    #[getter]
    fn leaves(&self) -> u32 {
        self.0.leaves()
    }

    fn count(&self) -> Vec<u8> {
        self.0.count().to_bytes_le()
    }

    fn get(&self, py: Python, place: &[u8]) -> Option<Maze> {
        py.detach(|| self.0.get(&BigUint::from_bytes_le(place)).map(Maze))
    }

    fn is_first_of_its_kind(&self, py: Python, maze: &Maze) -> bool {
        py.detach(|| self.0.is_first_of_its_kind(&maze.0))
    }

    fn sample(&self, seed: u64) -> Sample {
        Sample(Mutex::new(Box::new(self.0.sample(seed))))
    }

    /// The bytes of a float for each cell.
    fn shares(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.shares().values().flat_map(|share| share.to_ne_bytes()).collect())
    }
}

#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Sample(Mutex<Box<dyn Iterator<Item = nowruz::Maze> + Send>>);

#[pymethods]
impl Sample {
    fn next(&self, py: Python) -> Option<Maze> {
        py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next().map(Maze))
    }
}
