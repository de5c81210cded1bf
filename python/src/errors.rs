//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(nowruz, NoMaze);
pyo3::import_exception!(nowruz, NoCount);

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn no_maze(why: nowruz::NoMaze) -> PyErr {
    let places: Vec<_> = why.places().iter().map(|at| (at.row, at.col)).collect();
    NoMaze::new_err((why.to_string(), why.is_proved(), places))
}

pub(crate) fn no_count(why: nowruz::count::NoCount, was_stopped: bool) -> PyErr {
    match why {
        nowruz::count::NoCount::Impossible(proof) => no_maze(proof),
        _ if was_stopped => NoCount::new_err("no count: the callback stopped it"),
        _ => NoCount::new_err(why.to_string()),
    }
}

/// What the `name` given for an `argument` stands for.
pub(crate) fn choose<T: Copy>(argument: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|&&(known, _)| known == name).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(known, _)| known).collect();
        invalid(format!("{argument} must be one of {names:?}, not {name:?}"))
    })
}
