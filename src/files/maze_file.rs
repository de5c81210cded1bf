//! The file that holds the best maze of a garden. It never gets worse.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use nowruz_common::{Garden, Maze, Plan, check, judge};

use super::{Source, Target};
use crate::terminal::say;

pub(crate) struct MazeFile<'a> {
    target: Target,
    garden: &'a Garden,
    content: Content,
}

/// What the file held when it was last read or written.
#[derive(Default)]
struct Content {
    /// All mazes of a garden have one length, and two saves can have one time. So only these tell a change.
    bytes: Vec<u8>,
    /// The valid maze in them.
    maze: Option<Maze>,
    /// Whether the official checker could read it.
    is_well_spelt: bool,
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
        file.warn_of_replacing();
        Ok(file)
    }

    /// For a name that the user did not choose. It may hold another garden's maze, as in a zip that was packed with a
    /// shift, so a maze is renamed and not replaced.
    pub(crate) fn open_sparing_others(path: &Path, garden: &'a Garden, source: &Source) -> Result<Self> {
        let file = Self::look_at(path, garden, source)?;
        if file.holds_something_else() && Source::File(path.into()).has_rocks_of(garden) == Some(false) {
            set_aside(path)?;
        } else {
            file.warn_of_replacing();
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
        let mut file = Self { target: Target::new(path, [source])?, garden, content: Content::default() };
        file.content.refresh(&file.target, garden);
        let is_garden = || Garden::read(&file.content.bytes).is_ok_and(|other| other.k().is_some());
        ensure!(
            !(file.holds_something_else() && is_garden()),
            "cannot write {}: it holds a garden",
            path.display()
        );
        Ok(file)
    }

    fn warn_of_replacing(&self) {
        if self.holds_something_else() {
            say!(
                "warning: {} holds no valid maze of this garden, and will be replaced",
                self.target.name().display()
            );
        }
    }

    fn holds_something_else(&self) -> bool {
        let is_filled = || self.target.name().metadata().is_ok_and(|file| file.len() > 0);
        !self.target.is_stream() && self.content.maze.is_none() && is_filled()
    }

    pub(crate) fn target(&self) -> &Target {
        &self.target
    }

    /// The valid maze that the file holds, however it is spelt.
    pub(crate) fn held(&self) -> Option<&Maze> {
        self.content.maze.as_ref()
    }

    /// Another run may write to the same file. So reading, comparing and writing are one step.
    pub(crate) fn offer(&mut self, maze: &Maze) -> Result<Saved> {
        let Self { target, garden, content } = self;
        target.alone(|| {
            content.refresh(target, garden);
            let kept = content.maze.as_ref().filter(|held| held.leaves() > maze.leaves()).cloned();
            if kept.is_none() || !content.is_well_spelt {
                let best = kept.as_ref().unwrap_or(maze);
                let bytes = best.to_string().into_bytes();
                target.write(&bytes)?;
                *content = Content { bytes, maze: Some(best.clone()), is_well_spelt: true };
            }
            Ok(kept.map_or(Saved::Offered, Saved::Kept))
        })
    }
}

fn set_aside(path: &Path) -> Result<()> {
    let mut names = (1u64..).map(|number| path.with_extension(format!("out.{number}")));
    let spare = names.find(|name| name.symlink_metadata().is_err()).expect("some name is free");
    std::fs::rename(path, &spare).with_context(|| format!("cannot rename {}", path.display()))?;
    say!("warning: {} holds no valid maze of this garden, and is now {}", path.display(), spare.display());
    Ok(())
}

impl Content {
    fn refresh(&mut self, target: &Target, garden: &Garden) {
        let read = || Source::File(target.name().into()).bytes().ok();
        let bytes = (!target.is_stream()).then(read).flatten().unwrap_or_default();
        if bytes != self.bytes {
            let strict = check(garden, &bytes).ok();
            let is_well_spelt = strict.is_some();
            let maze = strict.or_else(|| judge(garden, Plan::read(&bytes).ok()?).ok());
            *self = Self { bytes, maze, is_well_spelt };
        }
    }
}
