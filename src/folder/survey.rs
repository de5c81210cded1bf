//! Going through a folder's gardens. Each file is read once, when its turn comes.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use nowruz_common::Garden;

use super::kind::Kind;
use super::name::garden_stem;
use crate::files::{Item, Source, list};
use crate::terminal::say;

/// A folder or a zip of gardens.
pub(crate) struct Gardens {
    pub(super) path: PathBuf,
    pub(super) items: Vec<Item>,
}

/// A file that is meant as a garden.
pub(crate) struct Task {
    /// The file's name, for showing.
    pub(crate) name: String,
    /// The name without `.in` or `.txt`.
    pub(crate) stem: String,
    pub(crate) source: Source,
    /// The name that we give to its maze.
    pub(super) maze_name: OsString,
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
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), items: list(path)? })
    }

    /// In natural order. It names the files that it skips.
    pub(crate) fn survey(&self) -> Result<impl Iterator<Item = Task>> {
        // By the stem in small letters, since some file systems do not tell them from capitals.
        let mut owners: HashMap<String, String> = HashMap::new();
        let task = move |item: &Item| {
            let (name, opened) = (item.name.to_string_lossy().into_owned(), Instant::now());
            let mut garden = match Kind::of(item) {
                Kind::Garden(garden) => garden,
                Kind::Other(what) => {
                    say!("skipped {name}: {what}");
                    return None;
                }
            };
            let maze_name: OsString = [garden_stem(&item.name), OsStr::new(".out")].into_iter().collect();
            let stem = garden_stem(&item.name).to_string_lossy().into_owned();
            if let Some(owner) = owners.get(&stem.to_lowercase()) {
                garden = Err(anyhow!("{name} and {owner} would share the maze {stem}.out: rename one"));
            }
            owners.entry(stem.to_lowercase()).or_insert_with(|| name.clone());
            Some(Task {
                name,
                stem,
                source: item.source.clone(),
                maze_name,
                reading: opened.elapsed(),
                garden,
            })
        };
        let mut tasks = self.items.iter().filter_map(task).peekable();
        ensure!(
            tasks.peek().is_some(),
            "there is no garden in {}; its subfolders are not searched",
            self.path.display()
        );
        Ok(tasks)
    }
}
