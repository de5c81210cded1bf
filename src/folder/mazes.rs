//! Finding each garden's maze in a folder or a zip.
//!
//! ```text
//!                                  for nowruz1.in.txt
//!   first our own name             nowruz1.out
//!   or else its stem               nowruz1.out.txt   Nowruz1.ans
//!   or its number                  output_01.txt     01.out
//!   or either one among others     01_v2.out         day1-2017.txt     only with the garden's rocks
//! ```
//!
//! With a shift only the number counts, since `02.out` may then be the maze of `01.in`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::content::Content;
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
    numbers: Vec<i64>,
    /// `a1.out` is reserved for `a1.in`, so `b1.in` cannot have it by its number.
    is_reserved: bool,
    content: OnceLock<Content>,
    is_claimed: OnceLock<()>,
    /// The file with our own name that was claimed in its place.
    behind: OnceLock<String>,
}

impl Mazes {
    /// The `shift` leads from a garden's number to that of its maze.
    pub(crate) fn open(path: &Path, gardens: &Gardens, shift: i32) -> Result<Self> {
        let is_shared = same_file::is_same_file(path, &gardens.path).unwrap_or(false);
        let names = gardens.items.iter().map(|item| (Name::of(&item.name), &item.name));
        let by_stem: HashMap<_, _> = names
            .filter(|(name, _)| shift == 0 && !name.suits_maze())
            .map(|(name, written)| (name.stem().to_owned(), written))
            .into_group_map();
        let file = |item: Item| {
            let name = Name::of(&item.name);
            let is_itself = |garden| is_shared && garden == &item.name;
            let is_reserved =
                by_stem.get(name.stem()).into_iter().flatten().any(|&garden| !is_itself(garden));
            let (content, is_claimed, behind) = Default::default();
            File { item, numbers: name.numbers(), name, is_reserved, content, is_claimed, behind }
        };
        let items = list(path)?.into_iter().filter(|item| item.form != Form::BrokenLink);
        Ok(Self { path: path.into(), shift, is_shared, files: items.map(file).collect() })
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

    /// The files that could be a garden's maze: the one with our own name, or else all others.
    pub(crate) fn claim(&self, task: &Task) -> Vec<&Source> {
        let Some(own) = self.claim_own(task) else { return self.claim_others(task) };
        self.others(task).for_each(|file| _ = file.behind.set(own.file_name()));
        vec![own]
    }

    pub(super) fn claim_own(&self, task: &Task) -> Option<&Source> {
        let own = self.files.iter().find(|file| file.item.name == task.maze_name);
        own.filter(|_| self.goes_by_name(task)).map(File::claim)
    }

    /// Those under other names than ours.
    pub(super) fn claim_others(&self, task: &Task) -> Vec<&Source> {
        self.others(task).map(File::claim).collect()
    }

    /// After the last garden: names the files that none has claimed.
    pub(crate) fn tell_of_the_rest(&self) {
        for file in self.files.iter().filter(|file| file.is_claimed.get().is_none()) {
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

    fn goes_by_name(&self, task: &Task) -> bool {
        self.shift == 0 || number(&task.stem, 0).is_none()
    }

    fn others(&self, task: &Task) -> impl Iterator<Item = &File> {
        let (stem, number) = (task.stem.to_lowercase(), number(&task.stem, self.shift));
        let goes_by_name = self.goes_by_name(task);
        self.files.iter().filter(move |file| {
            let File { name, numbers, .. } = file;
            let is_maze = || *file.content() == Content::Maze;
            let fits =
                || task.garden().is_ok_and(|garden| file.item.source.has_rocks_of(garden) == Some(true));
            match number {
                _ if goes_by_name && name.stem() == stem => file.item.name != task.maze_name && is_maze(),
                _ if file.is_reserved => false,
                Some(number) => numbers.contains(&number) && is_maze() && (numbers.len() == 1 || fits()),
                None => name.stem().contains(&stem) && is_maze() && fits(),
            }
        })
    }
}

/// It is an error if there are several.
pub(super) fn the_one<'a>(candidates: Vec<&'a Source>, task: &Task) -> Result<Option<&'a Source>> {
    candidates.into_iter().at_most_one().map_err(|several| {
        anyhow!("{} could each be the maze of {}: keep one", several.format(" and "), task.name)
    })
}

impl File {
    fn claim(&self) -> &Source {
        self.is_claimed.get_or_init(|| ());
        &self.item.source
    }

    fn content(&self) -> &Content {
        self.content.get_or_init(|| Content::of(&self.item))
    }
}
