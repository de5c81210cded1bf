//! Finding each garden's maze in a folder or a zip.
//!
//! ```text
//!                          for nowruz1.in.txt
//!   first our own name     nowruz1.out
//!   or else its stem       nowruz1.out.txt   Nowruz1.ans
//!   or its number          output_01.txt     01.out        unless a file among the gardens has that stem
//! ```
//!
//! With a shift only the number counts, since `02.out` may then be the maze of `01.in`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use nowruz_common::{Garden, text};

use super::kind::at_a_glance;
use super::name::{Name, number};
use super::{Gardens, Task};
use crate::files::{Form, Item, Source, list};
use crate::terminal::say;

pub(crate) struct Mazes {
    path: PathBuf,
    shift: i32,
    /// Whether the gardens lie here too.
    is_shared: bool,
    files: Vec<File>,
}

struct File {
    item: Item,
    name: Name,
    /// `None` also if it belongs to a garden by its stem.
    number: Option<i64>,
    content: OnceLock<Content>,
    is_taken: OnceLock<()>,
    /// The file with our own name that was taken in its place.
    behind: OnceLock<String>,
}

#[derive(PartialEq, Eq)]
enum Content {
    /// It is meant as a maze, though it may be invalid.
    Maze,
    Garden,
    Other(&'static str),
}

impl Mazes {
    /// The `shift` leads from a garden's number to that of its maze.
    pub(crate) fn open(path: &Path, gardens: &Gardens, shift: i32) -> Result<Self> {
        let is_shared = same_file::is_same_file(path, &gardens.path).unwrap_or(false);
        let names = gardens.items.iter().map(|item| (Name::of(&item.name), &item.name));
        let owners: HashMap<_, _> = names
            .filter(|(name, _)| shift == 0 && !name.suits_maze())
            .map(|(name, written)| (name.stem().to_owned(), written))
            .into_group_map();
        let file = |item: Item| {
            let name = Name::of(&item.name);
            let mut owners = owners.get(name.stem()).into_iter().flatten();
            let is_owned = owners.any(|&owner| !is_shared || *owner != item.name);
            let number = number(name.stem(), 0).filter(|_| !is_owned);
            File {
                item,
                name,
                number,
                content: OnceLock::new(),
                is_taken: OnceLock::new(),
                behind: OnceLock::new(),
            }
        };
        let items = list(path)?.into_iter().filter(|item| item.form != Form::BrokenLink);
        Ok(Self { path: path.into(), shift, is_shared, files: items.map(file).collect() })
    }

    pub(crate) fn taken(&self) -> impl Iterator<Item = &Source> {
        self.files.iter().filter(|file| file.is_taken.get().is_some()).map(|file| &file.item.source)
    }

    /// Where we would write a garden's maze.
    pub(super) fn own_place(&self, task: &Task) -> PathBuf {
        self.path.join(&task.maze_name)
    }

    pub(super) fn why_none(&self, task: &Task) -> String {
        match number(&task.stem, self.shift).filter(|_| self.shift != 0) {
            Some(number) => format!("maze {number} is missing from {}", self.path.display()),
            None => format!("{} is missing", self.own_place(task).display()),
        }
    }

    /// It is an error if there are several.
    pub(super) fn find(&self, task: &Task) -> Result<Option<&Source>> {
        self.candidates(task).into_iter().at_most_one().map_err(|several| {
            anyhow!("{} could each be the maze of {}: keep one", several.format(" and "), task.name)
        })
    }

    /// The files that could be a garden's maze. They count as taken from now on.
    pub(crate) fn candidates(&self, task: &Task) -> Vec<&Source> {
        let (stem, number) = (task.stem.to_lowercase(), number(&task.stem, self.shift));
        let goes_by_name = self.shift == 0 || number.is_none();
        let own = self.files.iter().find(|file| goes_by_name && file.item.name == task.maze_name);
        let others = self.files.iter().filter(|file| {
            goes_by_name && file.name.stem() == stem || number.is_some() && file.number == number
        });
        match own {
            Some(own) => {
                others.for_each(|file| _ = file.behind.set(own.item.source.file_name()));
                vec![own.take()]
            }
            None => others.filter(|file| *file.content() == Content::Maze).map(File::take).collect(),
        }
    }

    /// After the last garden: names the files that none has taken.
    pub(crate) fn tell_of_the_rest(&self) {
        for file in self.files.iter().filter(|file| file.is_taken.get().is_none()) {
            let source = &file.item.source;
            match (file.content(), file.behind.get()) {
                (Content::Maze, None) => say!("warning: {source} matches no garden"),
                (Content::Maze, Some(own)) => say!("skipped {source}: {own} comes first"),
                _ if self.is_shared => {}
                (Content::Garden, _) => say!("skipped {source}: a garden"),
                (Content::Other(what), _) => say!("skipped {source}: {what}"),
            }
        }
    }
}

impl File {
    fn take(&self) -> &Source {
        self.is_taken.get_or_init(|| ());
        &self.item.source
    }

    fn content(&self) -> &Content {
        self.content.get_or_init(|| match at_a_glance(&self.item) {
            Some(what) => Content::Other(what),
            None if self.name.says_garden() => Content::Garden,
            None => Content::of(&self.item.source.bytes().unwrap_or_default(), self.name.says_maze()),
        })
    }
}

impl Content {
    /// A maze without a bush reads as a garden, so only its name can tell.
    fn of(bytes: &[u8], is_named_as_maze: bool) -> Self {
        let is_row = |line: &str| {
            line.contains(['X', 'x'])
                && line.contains(['.', '#'])
                && line.chars().all(|it| ".#Xx ".contains(it))
        };
        match Garden::read(bytes) {
            Ok(garden) if garden.k().is_some() || !is_named_as_maze => Self::Garden,
            _ if is_named_as_maze || text::decode(bytes).is_ok_and(|text| text.lines().any(is_row)) => {
                Self::Maze
            }
            _ => Self::Other("not a maze"),
        }
    }
}
