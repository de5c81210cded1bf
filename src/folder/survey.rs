//! Going through a folder's gardens. Each file is read once, when its turn comes.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use nowruz_common::Garden;

use super::kind::Kind;
use crate::files::Source;
use crate::terminal::say;

/// A file that is meant as a garden, and the place of its maze.
pub(crate) struct Task {
    /// The file's name, for showing.
    pub(crate) name: String,
    /// The name without `.in` or `.txt`.
    pub(crate) stem: String,
    pub(crate) source: Source,
    pub(crate) maze: PathBuf,
    /// The time that it took to read.
    pub(crate) reading: Duration,
    garden: Result<Garden>,
}

impl Task {
    pub(crate) fn garden(&self) -> Result<&Garden> {
        self.garden.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

/// The gardens in natural order. It names the files that it skips.
pub(crate) fn survey(inputs: &Path, outputs: &Path) -> Result<impl Iterator<Item = Task>> {
    // By the stem in small letters, since some file systems do not tell them from capitals.
    let mut owners: HashMap<String, String> = HashMap::new();
    let task = move |file: OsString| {
        let (name, path, opened) = (file.to_string_lossy().into_owned(), inputs.join(&file), Instant::now());
        let mut garden = match Kind::of(&name, &path) {
            Kind::Garden(garden) => garden,
            Kind::Other(what) => {
                say!("skipped {name}: {what}");
                return None;
            }
        };
        let stem = without_extension(without_extension(&file, "txt"), "in");
        let maze = outputs.join([stem, OsStr::new(".out")].into_iter().collect::<OsString>());
        let stem = stem.to_string_lossy().into_owned();
        let owner = owners.entry(stem.to_lowercase()).or_insert_with(|| name.clone());
        if *owner != name {
            garden = Err(anyhow!("{name} and {owner} would share the maze {}: rename one", maze.display()));
        }
        Some(Task { name, stem, source: Source::File(path), maze, reading: opened.elapsed(), garden })
    };
    let mut tasks = files_in_order(inputs)?.into_iter().filter_map(task).peekable();
    ensure!(
        tasks.peek().is_some(),
        "there is no garden in {}; its subfolders are not searched",
        inputs.display()
    );
    Ok(tasks)
}

fn files_in_order(folder: &Path) -> Result<Vec<OsString>> {
    let list = || fs::read_dir(folder)?.map_ok(|entry| entry.file_name()).try_collect();
    let mut files: Vec<OsString> =
        list().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    files.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    Ok(files)
}

fn without_extension<'a>(file: &'a OsStr, extension: &str) -> &'a OsStr {
    let path = Path::new(file);
    let has_it = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    path.file_stem().filter(|_| has_it).unwrap_or(file)
}
