//! Going through a folder's gardens. Each is read when its turn comes.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use nowruz::Garden;

use super::name::{Name, garden_stem};
use super::nesting::home_of;
use super::purpose::Purpose;
use crate::files::{Item, Listing, Source};
use crate::terminal::say;

/// A folder or a zip of gardens.
pub(crate) struct Gardens {
    pub(super) listing: Listing,
}

/// A file that is meant as a garden.
pub(crate) struct Task {
    /// The file's name, for showing.
    pub(crate) name: String,
    /// The name without `.in` or `.txt`.
    pub(crate) stem: String,
    pub(crate) source: Source,
    /// The name that we give to its maze.
    pub(crate) maze_name: OsString,
    /// The time that it took to read.
    pub(crate) reading: Duration,
    garden: Result<Garden>,
}

impl Task {
    pub(crate) fn garden(&self) -> Result<&Garden> {
        self.garden.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

impl Gardens {
    /// Those in this folder, or in the one folder under it that has any.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            listing: home_of("gardens", path, |item| Purpose::among_gardens(item) == Purpose::Garden)?,
        })
    }

    /// The files that are meant as gardens.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.listing
            .items
            .iter()
            .filter(|item| Purpose::among_gardens(item) == Purpose::Garden)
            .map(|item| &item.source)
    }

    /// In natural order. It names the files that it skips.
    pub(crate) fn survey(&self) -> Result<impl Iterator<Item = Task>> {
        // By the stem in small letters, since some file systems do not tell them from capitals.
        let mut owners: HashMap<String, String> = HashMap::new();
        let task = move |item: &Item| {
            let (name, opened) = (item.name.to_string_lossy().into_owned(), Instant::now());
            let mut garden = match Purpose::among_gardens(item) {
                Purpose::Garden => item.source.garden(),
                other => {
                    say!("skipped {name}: {}", other.what());
                    return None;
                }
            };
            let maze_name: OsString = [garden_stem(&item.name), OsStr::new(".out")].into_iter().collect();
            let stem = garden_stem(&item.name).to_string_lossy().into_owned();
            if let Some(owner) = owners.get(&Name::folded(&stem)) {
                garden = Err(anyhow!("{name} and {owner} would share the maze {stem}.out: rename one"));
            }
            owners.entry(Name::folded(&stem)).or_insert_with(|| name.clone());
            Some(Task {
                name,
                stem,
                source: item.source.clone(),
                maze_name,
                reading: opened.elapsed(),
                garden,
            })
        };
        let mut tasks = self.listing.items.iter().filter_map(task).peekable();
        ensure!(tasks.peek().is_some(), "there is no garden in {}", self.listing.place);
        Ok(tasks)
    }
}
