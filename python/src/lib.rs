//! `nowruz._core`: the library on plain values and bytes. The Python files beside it check the types of arguments, and
//! add arrays, paths, warnings and pickles. `_core.pyi` lists all that is here.

mod background;
mod call;
mod errors;
mod garden;
mod history;
mod maze;
mod mazes;
mod picture;
mod run;
mod task;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        background::wait_for_stragglers,
        call::{Call, Report},
        garden::Garden,
        maze::{Maze, Plan},
        mazes::{Mazes, Sample},
        picture::Picture,
        run::Run,
        task::Task,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_FILE_BYTES: u64 = nowruz::MAX_FILE_BYTES;
    #[pymodule_export]
    const MAX_SIDE: usize = nowruz::Size::MAX_SIDE;
}
