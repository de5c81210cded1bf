//! Saving the best maze now and then, and at the end.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use nowruz_common::{Budget, Maze};

use crate::files::{MazeFile, Saved};
use crate::terminal::{self, say};

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Saving takes at most one part in so many of the time.
const SAVE_SHARE: u32 = 100;

pub(super) struct Saver<'a> {
    file: MazeFile<'a>,
    budget: Budget,
    next_save: Instant,
}

impl<'a> Saver<'a> {
    pub(super) fn new(file: MazeFile<'a>, budget: &Budget) -> Self {
        Self { file, budget: budget.clone(), next_save: Instant::now() + SAVE_EVERY }
    }

    pub(super) fn save_if_due(&mut self, maze: &dyn Fn() -> Maze) -> Result<()> {
        let began = Instant::now();
        if began < self.next_save || self.budget.is_spent() || self.file.target().is_stream() {
            return Ok(());
        }
        let saved = self.file.offer(&maze());
        self.next_save = began + SAVE_EVERY.max(began.elapsed() * SAVE_SHARE);
        saved.map(drop)
    }

    /// Saves the run's last word, and returns the maze that the user now has.
    pub(super) fn finish(mut self, maze: Maze) -> Result<Maze> {
        match self.file.offer(&maze).map_err(|error| rescue(&maze, error))? {
            Saved::Offered => Ok(maze),
            Saved::Kept(kept) => {
                let (name, old, new) = (self.file.target().name().display(), kept.leaves(), maze.leaves());
                say!("kept {name}: it has {old} leaves, and this run found {new}; --resume goes on from it");
                Ok(kept)
            }
        }
    }
}

/// Puts a maze that could not be saved where the user can still fetch it.
fn rescue(maze: &Maze, error: anyhow::Error) -> anyhow::Error {
    let put_aside = || -> Result<PathBuf> {
        let mut spare = tempfile::Builder::new().prefix("nowruz-").suffix(".out").tempfile()?;
        spare.write_all(maze.to_string().as_bytes())?;
        Ok(spare.keep()?.1)
    };
    match put_aside() {
        Ok(path) => anyhow!("{error:#}; the maze is in {} instead", path.display()),
        Err(_) if terminal::print(maze).is_ok() => {
            anyhow!("{error:#}; the maze went to standard output instead")
        }
        Err(_) => error,
    }
}
