//! Saving the best maze now and then, and at the end.

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread::Builder;
use std::time::Duration;

use anyhow::{Result, anyhow};
use nowruz::{BestMaze, Maze};

use crate::files::{MazeFile, Saved};
use crate::terminal::{self, say};

const SAVE_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Saver<'a> {
    best: BestMaze,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    file: MazeFile<'a>,
    saved_leaves: u32,
    has_warned: bool,
}

impl<'a> Saver<'a> {
    pub(super) fn new(file: MazeFile<'a>, best: BestMaze) -> Self {
        let saved_leaves = file.held().map_or(0, Maze::leaves);
        Self { best, state: Mutex::new(State { file, saved_leaves, has_warned: false }) }
    }

    /// Runs `work`, while a thread saves its gains. A solver can be silent for long, so it cannot do that itself.
    /// But if the system allows no such thread, `work` is given the saver and must call [`Self::save_gain`].
    pub(super) fn during<T>(&self, work: impl FnOnce(Option<&Self>) -> T) -> T {
        std::thread::scope(|scope| {
            let (_running, end) = mpsc::channel::<()>();
            let saving = move || {
                while end.recv_timeout(SAVE_EVERY) == Err(RecvTimeoutError::Timeout) {
                    self.save_gain();
                }
            };
            work(Builder::new().spawn_scoped(scope, saving).is_err().then_some(self))
        })
    }

    pub(super) fn save_gain(&self) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if self.best.leaves() <= Some(state.saved_leaves) || state.file.target().is_stream() {
            return;
        }
        let Some(maze) = self.best.maze() else { return };
        match state.file.offer(&maze) {
            Ok(_) => state.saved_leaves = maze.leaves(),
            Err(error) if !std::mem::replace(&mut state.has_warned, true) => say!("warning: {error:#}"),
            Err(_) => {}
        }
    }

    /// Saves the run's last word, and returns the maze that the user now has.
    pub(super) fn finish(self) -> Result<Option<Maze>> {
        let State { mut file, .. } = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Some(maze) = self.best.maze() else {
            let name = file.target().name().display();
            let tell = |_: &Maze| {
                say!("kept {name}: it has a maze, and this run found none; --resume goes on from it")
            };
            return Ok(file.held().cloned().inspect(tell));
        };
        match file.offer(&maze).map_err(|error| rescue(&maze, error))? {
            Saved::Offered => Ok(Some(maze)),
            Saved::Kept(kept) => {
                let (name, old, new) = (file.target().name().display(), kept.leaves(), maze.leaves());
                say!("kept {name}: it has {old} leaves, and this run found {new}; --resume goes on from it");
                Ok(Some(kept))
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
