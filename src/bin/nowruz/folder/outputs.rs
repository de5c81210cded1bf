//! A folder that keeps the best maze of each garden.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use itertools::Itertools;
use nowruz::Garden;

use super::mazes::the_one;
use super::{Gardens, Match, Mazes, Task};
use crate::files::{Beginning, Listing, MazeFile, Overwrite, Source, Target, create_folder};
use crate::terminal::say;

pub(crate) struct Outputs {
    path: PathBuf,
    overwrite: Overwrite,
    /// Those that were there at first.
    pub(crate) mazes: Mazes,
}

impl Outputs {
    pub(crate) fn create(path: &Path, gardens: &Gardens, overwrite: Overwrite) -> Result<Self> {
        create_folder(path)?;
        Ok(Self { path: path.into(), overwrite, mazes: Mazes::of(Listing::open(path)?, gardens, 0) })
    }

    /// The file under our own name, and the garden's mazes under any name.
    pub(crate) fn open<'a>(
        &self,
        task: &Task,
        garden: &'a Garden,
        found: &Match,
    ) -> Result<(MazeFile<'a>, Vec<Beginning>)> {
        let target = Target::new(&self.path.join(&task.maze_name), [&task.source], self.overwrite)?;
        let file = MazeFile::open(target, garden)?;
        let read = |source| Ok::<_, Error>((source, Source::start(source, garden)?));
        let (others, errors): (Vec<_>, Vec<_>) = self.mazes.others(found).map(read).partition_result();
        let own = file.resumed().ok().flatten();
        if own.is_none() {
            // Mazes of other gardens may have the same number, and stop nothing.
            errors.iter().for_each(|error| say!("warning: {} cannot go on from {error:#}", task.name));
            the_one(others.iter().map(|&(source, _)| source), task)?;
        }
        Ok((file, others.into_iter().map(|(_, other)| other).chain(own).collect()))
    }
}
