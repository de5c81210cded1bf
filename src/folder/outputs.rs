//! A folder that keeps the best maze of each garden.

use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;
use nowruz_common::{Garden, Maze};

use super::mazes::the_one;
use super::{Gardens, Mazes, Task};
use crate::files::{MazeFile, Source};
use crate::terminal::say;

pub(crate) struct Outputs(Mazes);

impl Outputs {
    pub(crate) fn create(path: &Path, gardens: &Gardens) -> Result<Self> {
        let failure = || format!("cannot make the folder {}", path.display());
        ensure!(!path.is_file(), "{}: a file has that name", failure());
        if !path.exists() && path.extension().is_some_and(|extension| extension == "zip") {
            say!("warning: {} will be a folder; `nowruz pack` makes a zip of it", path.display());
        }
        std::fs::create_dir_all(path).with_context(failure)?;
        Ok(Self(Mazes::open(path, gardens, 0)?))
    }

    /// Those that were there at first.
    pub(crate) fn mazes(&self) -> &Mazes {
        &self.0
    }

    /// The file under our own name, and the garden's best maze under any name.
    pub(crate) fn open<'a>(&self, task: &Task, garden: &'a Garden) -> Result<(MazeFile<'a>, Option<Maze>)> {
        self.0.claim_own(task);
        let file = MazeFile::open_sparing_others(&self.0.own_place(task), garden, &task.source)?;
        let read = |source| Ok::<_, Error>((source, Source::maze(source, garden)?));
        let (others, errors): (Vec<_>, Vec<_>) =
            self.0.claim_others(task).into_iter().map(read).partition_result();
        let (sources, others): (Vec<_>, Vec<_>) = others.into_iter().unzip();
        if file.held().is_none() {
            // Mazes of other gardens may have the same number, and stop nothing.
            errors.iter().for_each(|error| say!("warning: {} cannot go on from {error:#}", task.name));
            the_one(sources, task)?;
        }
        let start = others.into_iter().chain(file.held().cloned()).max_by_key(Maze::leaves);
        Ok((file, start))
    }
}
