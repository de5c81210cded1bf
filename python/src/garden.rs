//! Gardens, and what needs no run. An array is a byte for each cell in reading order, which is 0 for false.

use std::io::Cursor;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use nowruz::export::{Model, ModelFormat};
use nowruz::hint::{self, Hint};
use nowruz::{Grid, Ground, Layout, Position, Score, Size, Walls, certificate, count, import};
use pyo3::prelude::*;

use crate::background;
use crate::errors::{choose, invalid, no_count, no_maze};
use crate::maze::Maze;
use crate::task::duration;

const KINDS: [(&str, Option<Walls>); 4] = [
    ("scattered", None),
    ("rooms", Some(Walls::Rooms)),
    ("lanes", Some(Walls::Lanes)),
    ("diagonals", Some(Walls::Diagonals)),
];

#[pyclass(frozen, eq, module = "nowruz._core")]
#[derive(PartialEq)]
pub(crate) struct Garden(pub(crate) Arc<nowruz::Garden>);

/// The options of `nowruz import`, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct ImportOptions {
    invert: bool,
    cell: Option<NonZeroUsize>,
    threshold: Option<u8>,
    free: Vec<String>,
    rock: Vec<String>,
    keep: Vec<String>,
    keep_at: Vec<(usize, usize)>,
    labels: Option<String>,
}

impl ImportOptions {
    fn parsed(self) -> PyResult<import::Options> {
        let mut options = import::Options::default();
        (options.invert, options.cell, options.threshold) = (self.invert, self.cell, self.threshold);
        (options.free, options.rock, options.keep) = (self.free, self.rock, self.keep);
        options.keep_at = self.keep_at.into_iter().map(|(row, col)| Position { row, col }).collect();
        options.labels = self.labels.map(|name| name.parse()).transpose().map_err(invalid)?;
        Ok(options)
    }
}

#[pymethods]
impl Garden {
    #[new]
    fn new(shape: (usize, usize), rocks: &[u8], kept: &[u8], k: Option<NonZeroU32>) -> PyResult<Self> {
        let (rocks, kept) = (grid(shape, rocks)?, grid(shape, kept)?);
        let ground = |at| match (rocks[at], kept[at]) {
            (_, true) => Ground::Kept,
            (true, _) => Ground::Rock,
            _ => Ground::Free,
        };
        Ok(Self(nowruz::Garden::new(Grid::from_fn(rocks.size(), ground), k).into()))
    }

    /// With the warnings.
    #[staticmethod]
    fn read(py: Python, file: Vec<u8>, given: Option<ImportOptions>) -> PyResult<(Self, Vec<String>)> {
        let options = given.map(ImportOptions::parsed).transpose()?;
        let read = move |_: &_| options.map_or_else(|| import::open(&file), |it| import::read(&file, &it));
        let imported = background::run(py, read)?.map_err(with_advice)?;
        Ok((Self(imported.garden.into()), imported.warnings))
    }

    #[staticmethod]
    fn generate(
        py: Python,
        shape: (usize, usize),
        kind: &str,
        rocks: Option<f64>,
        pitch: Option<usize>,
        seed: u64,
    ) -> PyResult<Self> {
        let layout = Layout::new(choose("kind", kind, &KINDS)?, rocks, pitch).map_err(invalid)?;
        let size = size(shape)?;
        Ok(Self(py.detach(|| layout.generate(size, seed)).into()))
    }

    fn made_unique(&self, py: Python) -> PyResult<Self> {
        let garden = self.0.clone();
        let unique =
            background::run(py, move |budget| nowruz::made_unique(&garden, &budget.at_most(count::TIME)))?;
        Ok(Self(unique.map_err(|why| no_count(why, false))?.into()))
    }

    /// A better maze if one is found, and whether this one is optimal.
    fn hint(&self, py: Python, maze: &Maze, time: Option<f64>) -> PyResult<(Option<Maze>, bool)> {
        let (garden, maze, time) = (self.0.clone(), maze.0.clone(), duration(time)?.unwrap_or(hint::TIME));
        Ok(
            match background::run(py, move |budget| hint::find(&garden, &maze, &budget.at_most(time)))?
                .map_err(invalid)?
            {
                Hint::Better(better) => (Some(Maze(better.maze)), false),
                hint => (None, hint == Hint::Optimal),
            },
        )
    }

    /// Without a `k`, it takes one that can be reached.
    fn with_k(&self, py: Python, k: Option<NonZeroU32>) -> PyResult<Self> {
        let garden = self.0.clone();
        let reach =
            || background::run(py, move |budget| nowruz::reachable_k(&garden, budget))?.map_err(no_maze);
        Ok(Self(self.0.as_ref().clone().with_k(k.map_or_else(reach, Ok)?).into()))
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    #[getter]
    fn k(&self) -> Option<NonZeroU32> {
        self.0.k()
    }

    fn rocks(&self) -> Vec<u8> {
        self.0.ground().values().map(|&ground| u8::from(ground == Ground::Rock)).collect()
    }

    fn kept(&self) -> Vec<u8> {
        self.0.ground().values().map(|&ground| u8::from(ground == Ground::Kept)).collect()
    }

    fn score(&self, leaves: u32) -> Option<f64> {
        self.0.score(leaves).map(Score::points)
    }

    fn export(&self, py: Python, format: &str) -> PyResult<Vec<u8>> {
        let format = choose("format", format, &[("lp", ModelFormat::Lp), ("mps", ModelFormat::Mps)])?;
        let (garden, mut file) = (self.0.clone(), Vec::new());
        background::run(py, move |_| {
            Model::of(&garden).map_err(invalid)?.write(format, &mut file)?;
            Ok(file)
        })?
    }

    /// The bound, and the limit that the check met.
    fn verify(
        &self,
        py: Python,
        file: Vec<u8>,
        time: Option<f64>,
        memory: Option<usize>,
    ) -> PyResult<(u32, Option<String>)> {
        let time = duration(time)?.unwrap_or(certificate::TIME);
        let garden = self.0.clone();
        let verified = background::run(py, move |budget| {
            certificate::verify_within(&garden, Cursor::new(file), &budget.at_most(time), memory, &mut |_| {})
        })?
        .map_err(invalid)?;
        Ok((verified.bound, verified.limit.map(|limit| limit.to_string())))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// Names the keywords that deal with an error.
fn with_advice(error: import::Error) -> PyErr {
    match error {
        import::Error::Symbol { .. } => {
            invalid(format!("{error}; import_garden names them with free, rock and keep"))
        }
        import::Error::TooManyCells(..) => invalid(format!("{error}; see cell in import_garden")),
        import::Error::ThirdGrey { .. } => invalid(format!(
            "{error}; import_garden names them with free, rock and keep, or takes a threshold"
        )),
        import::Error::Labels(_) => invalid(format!("{error}; see labels in import_garden")),
        _ => invalid(error),
    }
}

fn size((rows, cols): (usize, usize)) -> PyResult<Size> {
    Size::new(rows, cols).ok_or_else(|| invalid(format!("a garden cannot be {rows} x {cols}")))
}

pub(crate) fn grid(shape: (usize, usize), array: &[u8]) -> PyResult<Grid<bool>> {
    let size = Some(size(shape)?).filter(|size| size.area() == array.len());
    let size = size.ok_or_else(|| invalid("an array does not have its shape"))?;
    Ok(Grid::from_fn(size, |at| array[at.row * size.cols() + at.col] != 0))
}
