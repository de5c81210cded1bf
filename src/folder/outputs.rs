//! A folder that keeps the best maze of each garden.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use nowruz_common::{Garden, Maze};

use super::{Gardens, Mazes, Task};
use crate::files::MazeFile;
use crate::terminal::say;

pub(crate) struct Outputs(Mazes);

impl Outputs {
    pub(crate) fn create(path: &Path, gardens: &Gardens) -> Result<Self> {
        let failure = || format!("cannot make the folder {}", path.display());
        ensure!(!path.is_file(), "{}: a file has that name", failure());
        std::fs::create_dir_all(path).with_context(failure)?;
        Ok(Self(Mazes::open(path, gardens, 0)?))
    }

    /// Those that were there at first.
    pub(crate) fn mazes(&self) -> &Mazes {
        &self.0
    }

    /// The file under our own name, and the maze to go on from, which may have another.
    pub(crate) fn open<'a>(&self, task: &Task, garden: &'a Garden) -> Result<(MazeFile<'a>, Option<Maze>)> {
        let candidates = self.0.candidates(task);
        let file = MazeFile::open(&self.0.own_place(task), garden, &task.source)?;
        let mut start = file.held().cloned();
        if start.is_none() && !file.target().name().exists() {
            // Mazes of other gardens may have the same number, and stop nothing.
            for candidate in candidates {
                match candidate.maze(garden) {
                    Ok(maze) => start = self.0.find(task)?.and(Some(maze)),
                    Err(error) => say!("warning: {} cannot go on from {error:#}", task.name),
                }
            }
        }
        Ok((file, start))
    }
}
