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
//! With a shift only the number counts, since `02.out` may then be the maze of `01.in`. Each way has an index, so that
//! a folder takes linear time.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use itertools::{Itertools, chain};
use nowruz::{Grid, Ground};

use super::name::{Name, number};
use super::nesting::home_of;
use super::purpose::Purpose;
use super::{Gardens, Task};
use crate::files::{Form, Item, Listing, Source};
use crate::terminal::say;

pub(crate) struct Mazes {
    place: Source,
    shift: i32,
    /// Whether the gardens lie here too.
    is_shared: bool,
    files: Vec<File>,
    by_stem: Index<String>,
    /// The files that no garden owns, and that have just one number.
    by_number: Index<i64>,
    /// The files that no garden owns. Building it reads them all, so it waits until it is needed.
    by_rocks: OnceLock<Index<Rocks>>,
}

/// The numbers of the files with each key.
type Index<Key> = HashMap<Key, Vec<usize>>;

/// A hash of a grid's rocks.
type Rocks = u64;

struct File {
    item: Item,
    name: Name,
    /// `a1.out` belongs to `a1.in`, so `b1.in` cannot have it by its number.
    is_owned: bool,
    /// The longest stem of a garden that its name starts with, as `a1_v2.out` does.
    namesake: Option<String>,
    purpose: OnceLock<Purpose>,
    rocks: OnceLock<Option<Rocks>>,
}

/// The files that could be one garden's maze.
pub(crate) struct Match {
    own: Option<usize>,
    /// Those under other names than ours.
    others: Vec<usize>,
}

impl Mazes {
    /// Those in this folder, or in the one folder under it that has any. The `shift` leads from a garden's number to
    /// that of its maze.
    pub(crate) fn open(path: &Path, gardens: &Gardens, shift: i32) -> Result<Self> {
        // A stray such as `nohup.out` must not pass for a maze, so only a name that fits a garden counts.
        let stems = gardens.listing.items.iter().map(|item| Name::of(&item.name).stem().to_owned());
        let stems: HashSet<_> = stems.collect();
        let numbers: HashSet<_> = stems.iter().filter_map(|stem| number(stem, shift)).collect();
        let fits = |name: Name| {
            name.numbers().any(|it| numbers.contains(&it))
                || stems.iter().any(|stem| stem.len() > 1 && name.stem().contains(stem))
                || stems.contains(name.stem())
        };
        let is_maze = |item: &Item| {
            (item.has_doubtful_name || fits(Name::of(&item.name)))
                && Purpose::among_mazes(item) == Purpose::Maze
        };
        let listing = home_of("mazes", path, is_maze)?;
        Ok(Self::of(listing, gardens, shift))
    }

    pub(super) fn of(Listing { place, items }: Listing, gardens: &Gardens, shift: i32) -> Self {
        let is_shared = place.is_same_folder(&gardens.listing.place);
        let names = gardens.listing.items.iter().map(|item| (Name::of(&item.name), &item.name));
        let garden_names = names.filter(|(name, _)| shift == 0 && !name.suits_maze());
        let gardens = garden_names.map(|(name, written)| (name.stem().to_owned(), written)).into_group_map();
        let file = |item: Item| {
            let name = Name::of(&item.name);
            let is_garden = |stem: &&str| {
                gardens.get(*stem).into_iter().flatten().any(|&garden| !(is_shared && garden == &item.name))
            };
            let (is_owned, namesake) =
                (is_garden(&name.stem()), name.starts().find(is_garden).map(String::from));
            File { item, name, is_owned, namesake, purpose: OnceLock::new(), rocks: OnceLock::new() }
        };
        let files = items.into_iter().filter(|item| item.form != Form::BrokenLink).map(file).collect_vec();
        let by_stem = index(&files, |file| Some(file.name.stem().to_owned()));
        let by_number =
            index(&files, |file| file.name.numbers().exactly_one().ok().filter(|_| !file.is_owned));
        Self { place, shift, is_shared, files, by_stem, by_number, by_rocks: OnceLock::new() }
    }

    pub(crate) fn find(&self, task: &Task) -> Match {
        let (stem, number) = (Name::folded(&task.stem), number(&task.stem, self.shift));
        let goes_by_name = self.shift == 0 || number.is_none();
        let by_stem = self.by_stem.get(&stem).filter(|_| goes_by_name).into_iter().flatten().copied();
        let own = by_stem.clone().find(|&file| self.files[file].item.name == task.maze_name);
        let by_number = number.and_then(|number| self.by_number.get(&number)).into_iter().flatten().copied();

        let rocks = task.garden().ok().map(|garden| rocks_of(&garden.unkept_ground()));
        let by_rocks = self.by_rocks.get_or_init(|| index(&self.files, |file| file.rocks_unless_owned()));
        let by_rocks = rocks.and_then(|rocks| by_rocks.get(&rocks)).into_iter().flatten().copied();
        let by_rocks = by_rocks.filter(|&file| self.files[file].could_name(&stem, number));

        let others = chain!(by_stem, by_number, by_rocks).filter(|&file| Some(file) != own).sorted().dedup();
        let mut others = others.filter(|&file| self.files[file].purpose() == Purpose::Maze).collect_vec();
        self.prefer(&mut others, |file| file.namesake.as_ref().is_none_or(|namesake| *namesake == stem));
        self.prefer(&mut others, |file| file.rocks() == rocks);
        Match { own, others }
    }

    /// Of several candidates, keeps those that pass the test, unless none does.
    fn prefer(&self, candidates: &mut Vec<usize>, test: impl Fn(&File) -> bool) {
        if candidates.len() > 1 && candidates.iter().any(|&file| test(&self.files[file])) {
            candidates.retain(|&file| test(&self.files[file]));
        }
    }

    /// The file to judge: the one with our own name, or else the only other. It names those that it passes over.
    pub(crate) fn choose(&self, found: &Match, task: &Task) -> Result<Option<&Source>> {
        let Some(own) = found.own.map(|own| &self.files[own].item) else {
            return the_one(self.others(found), task);
        };
        self.others(found).for_each(|other| say!("skipped {other}: {} comes first", own.name.display()));
        Ok(Some(&own.source))
    }

    pub(super) fn others(&self, found: &Match) -> impl Iterator<Item = &Source> {
        found.others.iter().map(|&file| &self.files[file].item.source)
    }

    /// The files that are meant as mazes.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.files.iter().filter(|file| file.purpose() == Purpose::Maze).map(|file| &file.item.source)
    }

    pub(super) fn why_none(&self, task: &Task) -> String {
        match number(&task.stem, self.shift).filter(|_| self.shift != 0) {
            Some(number) => format!("maze {number} is missing from {}", self.place),
            None => {
                format!("{} is missing", Path::new(&self.place.to_string()).join(&task.maze_name).display())
            }
        }
    }

    /// Names the files that are in none of the gardens' matches.
    pub(crate) fn tell_of_the_rest<'a>(&self, matches: impl IntoIterator<Item = &'a Match>) {
        let matched: HashSet<_> =
            matches.into_iter().flat_map(|found| chain(&found.own, &found.others)).collect();
        for (_, file) in self.files.iter().enumerate().filter(|(number, _)| !matched.contains(number)) {
            match file.purpose() {
                Purpose::Maze => say!("warning: {} matches no garden", file.item.source),
                _ if self.is_shared => {}
                purpose => say!("skipped {}: {}", file.item.source, purpose.what()),
            }
        }
    }
}

/// It is an error if there are several.
pub(super) fn the_one<'a>(
    candidates: impl Iterator<Item = &'a Source>,
    task: &Task,
) -> Result<Option<&'a Source>> {
    candidates.at_most_one().map_err(|several| {
        anyhow!("{} could each be the maze of {}: keep one", several.format(" and "), task.name)
    })
}

fn index<Key: Eq + std::hash::Hash>(files: &[File], key: impl Fn(&File) -> Option<Key>) -> Index<Key> {
    files.iter().zip(0..).filter_map(|(file, number)| Some((key(file)?, number))).into_group_map()
}

fn rocks_of(ground: &Grid<Ground>) -> Rocks {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(ground)
}

impl File {
    /// Whether its name has a garden's number, or without one its stem. A name in an unknown encoding could be any stem
    /// beyond ASCII.
    fn could_name(&self, stem: &str, number: Option<i64>) -> bool {
        match number {
            Some(number) => self.name.numbers().contains(&number),
            None => self.name.stem().contains(stem) || self.item.has_doubtful_name && !stem.is_ascii(),
        }
    }

    fn purpose(&self) -> Purpose {
        *self.purpose.get_or_init(|| Purpose::among_mazes(&self.item))
    }

    fn rocks(&self) -> Option<Rocks> {
        *self.rocks.get_or_init(|| Some(rocks_of(&self.item.source.plan().ok()?.ground())))
    }

    fn rocks_unless_owned(&self) -> Option<Rocks> {
        (!self.is_owned && self.purpose() == Purpose::Maze).then(|| self.rocks()).flatten()
    }
}
