//! The file that holds the best maze of a garden. It never gets worse.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use nowruz_common::{Garden, Maze, check};

use super::{Source, Target};
use crate::terminal::say;

pub(crate) struct MazeFile<'a> {
    target: Target,
    garden: &'a Garden,
    /// The valid maze in the file when it last looked as `stamp` says.
    held: Option<Maze>,
    /// Whether the official checker could read it.
    well_spelt: bool,
    stamp: Option<(SystemTime, u64)>,
}

/// What the file holds after a maze was offered.
pub(crate) enum Saved {
    Offered,
    /// The maze that was there, since it has more leaves.
    Kept(Maze),
}

impl<'a> MazeFile<'a> {
    /// A file that holds anything but a garden or a valid maze is going to be replaced.
    pub(crate) fn open(path: &Path, garden: &'a Garden, source: &Source) -> Result<Self> {
        let file = Self::look_at(path, garden, source)?;
        if file.holds_something_else() {
            say!("warning: {} holds no valid maze of this garden, and will be replaced", path.display());
        }
        Ok(file)
    }

    /// A file to go on from must hold a valid maze, or nothing.
    pub(crate) fn resume(path: &Path, garden: &'a Garden, source: &Source) -> Result<Self> {
        let file = Self::look_at(path, garden, source)?;
        if file.holds_something_else() {
            Source::File(path.into()).maze(garden).context("cannot resume")?;
        }
        Ok(file)
    }

    fn look_at(path: &Path, garden: &'a Garden, source: &Source) -> Result<Self> {
        let mut file =
            Self { target: Target::new(path, [source])?, garden, held: None, well_spelt: true, stamp: None };
        file.refresh();
        let is_garden = || Source::File(path.into()).garden().is_ok_and(|other| other.k().is_some());
        ensure!(
            !(file.holds_something_else() && is_garden()),
            "cannot write {}: it holds a garden",
            path.display()
        );
        Ok(file)
    }

    fn holds_something_else(&self) -> bool {
        self.held.is_none() && self.stamp.is_some_and(|(_, length)| length > 0)
    }

    pub(crate) fn target(&self) -> &Target {
        &self.target
    }

    /// The valid maze that the file holds, however it is spelt.
    pub(crate) fn held(&self) -> Option<&Maze> {
        self.held.as_ref()
    }

    pub(crate) fn offer(&mut self, maze: &Maze) -> Result<Saved> {
        // Another run may have written to the same file in the meantime.
        self.refresh();
        let kept = self.held.clone().filter(|held| held.leaves() > maze.leaves());
        if kept.is_none() || !self.well_spelt {
            let best = kept.as_ref().unwrap_or(maze);
            self.target.write(best.to_string().as_bytes())?;
            (self.held, self.well_spelt, self.stamp) = (Some(best.clone()), true, self.look());
        }
        Ok(kept.map_or(Saved::Offered, Saved::Kept))
    }

    fn refresh(&mut self) {
        let stamp = self.look();
        if stamp != std::mem::replace(&mut self.stamp, stamp) {
            let source = Source::File(self.target.name().into());
            let strict = source.bytes().ok().and_then(|bytes| check(self.garden, &bytes).ok());
            self.well_spelt = strict.is_some();
            self.held = strict.or_else(|| source.maze(self.garden).ok());
        }
    }

    fn look(&self) -> Option<(SystemTime, u64)> {
        let file = self.target.name().metadata().ok().filter(|file| file.is_file())?;
        Some((file.modified().ok()?, file.len()))
    }
}
