//! The file that holds the best maze of a garden. It never gets worse.

use std::io::Write;

use anyhow::{Context, Result};
use nowruz::{Garden, Maze, Plan, check, judge};

use super::{Beginning, Fate, Kind, Source, Target};

pub(crate) struct MazeFile<'a> {
    target: Target,
    garden: &'a Garden,
    content: Content,
}

/// What the file held when it was last read or written.
struct Content {
    /// All mazes of a garden have one length, and two saves can have one time. So only these tell a change.
    bytes: Vec<u8>,
    held: Held,
}

enum Held {
    /// A valid maze of the garden.
    Maze {
        maze: Maze,
        /// Whether the official checker could read it.
        is_well_spelt: bool,
    },
    Other(Kind),
}

/// What the file holds after a maze was offered.
pub(crate) enum Saved {
    Offered,
    /// The maze that was there, since it has more leaves.
    Kept(Maze),
}

impl<'a> MazeFile<'a> {
    pub(crate) fn open(target: Target, garden: &'a Garden) -> Result<Self> {
        let content = Content { bytes: Vec::new(), held: Held::Other(Kind::Empty) };
        let mut file = Self { target, garden, content };
        file.content.refresh(&file.target, garden)?;
        file.content.fate(&file.target)?;
        Ok(file)
    }

    /// Takes the file for this maze, if it is the `source` that the maze was read from in some other spelling.
    pub(crate) fn recognise(&mut self, source: &Source, maze: &Maze) {
        if self.held().is_none() && source.is(self.target.name()) {
            self.content.held = Held::Maze { maze: maze.clone(), is_well_spelt: false };
        }
    }

    /// The maze to go on from. It is an error if the file holds anything else.
    pub(crate) fn resumed(&self) -> Result<Option<Beginning>> {
        match &self.content.held {
            Held::Maze { maze, .. } => Ok(Some(Beginning {
                start: maze.clone().into(),
                name: self.target.name().display().to_string(),
            })),
            Held::Other(Kind::Empty) => Ok(None),
            Held::Other(_) => {
                Source::File(self.target.name().into()).start(self.garden).map(Some).context("cannot resume")
            }
        }
    }

    pub(crate) fn target(&self) -> &Target {
        &self.target
    }

    /// The valid maze that the file holds, however it is spelt.
    pub(crate) fn held(&self) -> Option<&Maze> {
        self.content.maze()
    }

    /// Another run may write to the same file. So reading, comparing and writing are one step.
    pub(crate) fn offer(&mut self, maze: &Maze) -> Result<Saved> {
        let Self { target, garden, content } = self;
        target.alone(|| {
            content.refresh(target, garden)?;
            let kept = content.maze().filter(|held| held.leaves() > maze.leaves()).cloned();
            if kept.is_none() || matches!(content.held, Held::Maze { is_well_spelt: false, .. }) {
                let best = kept.as_ref().unwrap_or(maze);
                let bytes = best.to_string().into_bytes();
                target.write(content.fate(target)?, |file| file.write_all(&bytes))?;
                *content = Content { bytes, held: Held::Maze { maze: best.clone(), is_well_spelt: true } };
            }
            Ok(kept.map_or(Saved::Offered, Saved::Kept))
        })
    }
}

impl Content {
    fn refresh(&mut self, target: &Target, garden: &Garden) -> Result<()> {
        let bytes = target.bytes()?;
        if bytes != self.bytes {
            let kind = target.kind_of(&bytes)?;
            let strict = check(garden, &bytes).ok();
            let is_well_spelt = strict.is_some();
            let maze = strict.or_else(|| judge(garden, Plan::read(&bytes).ok()?).ok());
            *self = Self {
                bytes,
                held: maze.map_or(Held::Other(kind), |maze| Held::Maze { maze, is_well_spelt }),
            };
        }
        Ok(())
    }

    fn maze(&self) -> Option<&Maze> {
        if let Held::Maze { maze, .. } = &self.held { Some(maze) } else { None }
    }

    fn fate(&self, target: &Target) -> Result<Fate> {
        match self.held {
            Held::Maze { .. } => Ok(Fate::Replaced),
            Held::Other(kind) => target.fate_of(kind, |_| false),
        }
    }
}
