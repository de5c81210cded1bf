//! The file that holds the best maze of a garden. It never gets worse.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, ensure};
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
    pub(crate) fn open(path: &Path, garden: &'a Garden, source: &Source) -> Result<Self> {
        let mut file =
            Self { target: Target::new(path, [source])?, garden, held: None, well_spelt: true, stamp: None };
        file.refresh();
        if file.held.is_none() && file.stamp.is_some_and(|(_, length)| length > 0) {
            let is_garden = Source::File(path.into()).garden().is_ok_and(|other| other.k().is_some());
            ensure!(!is_garden, "cannot write {}: it holds a garden", path.display());
            say!("warning: {} holds no valid maze of this garden, and will be replaced", path.display());
        }
        Ok(file)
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
