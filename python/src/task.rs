//! The keywords of `solve`, `exact` and `bound`. `None` leaves each to the library's default.

use std::time::Duration;

use nowruz::SolveOptions;
use nowruz::exact::{Backend, Method};
use pyo3::prelude::*;

use crate::errors::{choose, invalid};

#[pyclass(frozen, module = "nowruz._core")]
pub(crate) struct Task(pub(crate) nowruz::Task);

#[pymethods]
impl Task {
    #[staticmethod]
    fn solve(
        time: Option<f64>,
        passes: Option<u32>,
        stop_at_k: bool,
        bound_share: Option<f64>,
    ) -> PyResult<Self> {
        let mut options = SolveOptions::default();
        (options.passes, options.stop_at_k) = (passes, stop_at_k);
        options.bound_share = bound_share.unwrap_or(options.bound_share);
        Ok(Self(nowruz::Task::solve(duration(time)?, options)))
    }

    #[staticmethod]
    fn exact(time: Option<f64>, method: &str, backend: Option<&str>, cold: bool) -> PyResult<Self> {
        let (auto, ilp) = (Method::Auto(Backend::default()), Method::Ilp(Backend::default()));
        let mut method =
            choose("method", method, &[("auto", auto), ("frontier", Method::Frontier), ("ilp", ilp)])?;
        if let Some(name) = backend {
            let backend =
                choose("backend", name, &[("microlp", Backend::Microlp), ("highs", Backend::Highs)])?;
            method = method.with_backend(backend).map_err(invalid)?;
        }
        Ok(Self(nowruz::Task::exact(duration(time)?, method, cold)))
    }

    #[staticmethod]
    fn bound(time: Option<f64>, rounds: Option<u32>) -> PyResult<Self> {
        Ok(Self(nowruz::Task::bound(duration(time)?, rounds, false)))
    }

    fn for_certificate(&self, certifies: bool) -> Self {
        Self(self.0.clone().for_certificate(certifies))
    }
}

pub(crate) fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    seconds.map(Duration::try_from_secs_f64).transpose().map_err(|error| invalid(format!("time: {error}")))
}
