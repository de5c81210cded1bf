//! Pictures, with the options of `nowruz render`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use nowruz::Position;
use nowruz::picture::{self, Colours, Crop, Options};
use pyo3::prelude::*;

use crate::background;
use crate::errors::invalid;
use crate::garden::Garden;
use crate::maze::Plan;
use crate::mazes::Mazes;

#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Picture(Arc<picture::Picture>);

#[pymethods]
impl Picture {
    #[new]
    fn new(
        py: Python,
        garden: &Garden,
        plan: Option<&Plan>,
        crop: Option<[usize; 4]>,
        scale: Option<NonZeroUsize>,
        style: (bool, bool, bool),
    ) -> PyResult<Self> {
        let (garden, plan, mut options) = (garden.0.clone(), plan.map(|it| it.0.clone()), Options::default());
        options.crop = crop.map(|[row, col, rows, cols]| Crop { corner: Position { row, col }, rows, cols });
        (options.scale, (options.tree, options.grid, options.plain)) = (scale, style);
        let picture = background::run(py, move |_| picture::Picture::new(&garden, plan.as_ref(), &options))?;
        Ok(Self(picture.map_err(invalid)?.into()))
    }

    #[staticmethod]
    fn of_shares(py: Python, mazes: &Mazes, scale: Option<NonZeroUsize>) -> PyResult<Self> {
        let (Mazes(mazes), mut options) = (mazes, Options::default());
        options.scale = scale;
        let draw =
            || picture::Picture::of_shares(mazes.garden(), &mazes.shares(), &mazes.to_string(), &options);
        Ok(Self(py.detach(draw).map_err(invalid)?.into()))
    }

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        let picture = self.0.clone();
        background::run(py, move |_| picture.png())?.map_err(invalid)
    }

    fn svg(&self, py: Python, title: String, legend: bool) -> PyResult<String> {
        let picture = self.0.clone();
        background::run(py, move |_| picture.svg(&title, legend))
    }

    fn table(&self) -> PyResult<String> {
        self.0.table().map_err(invalid)
    }

    fn __str__(&self) -> String {
        self.0.text(Colours::None)
    }
}
