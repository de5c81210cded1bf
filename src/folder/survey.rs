//! Finding the gardens among whatever else a folder holds.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use nowruz_common::{Garden, Plan, text};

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
    /// An earlier garden whose maze has the same name.
    rival: Option<String>,
}

impl Task {
    pub(crate) fn garden(&self) -> Result<Garden> {
        if let Some(rival) = &self.rival {
            bail!("{} and {rival} would share the maze {}: rename one", self.name, self.maze.display());
        }
        self.source.garden()
    }
}

/// The gardens in natural order. It names the files that it skips.
pub(crate) fn survey(inputs: &Path, outputs: &Path) -> Result<Vec<Task>> {
    let list = || fs::read_dir(inputs)?.map_ok(|entry| entry.file_name()).try_collect();
    let mut files: Vec<OsString> =
        list().with_context(|| format!("cannot read the folder {}", inputs.display()))?;
    files.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });

    let (mut tasks, mut owners) = (Vec::new(), HashMap::new());
    for file in files {
        let (name, path) = (file.to_string_lossy().into_owned(), inputs.join(&file));
        if let Some(reason) = reason_to_skip(&name.to_lowercase(), &path) {
            say!("skipped {name}: {reason}");
            continue;
        }
        let stem = without_extension(without_extension(&file, "txt"), "in");
        let maze = outputs.join([stem, OsStr::new(".out")].into_iter().collect::<OsString>());
        let stem = stem.to_string_lossy().into_owned();
        // Some file systems do not tell capitals from small letters.
        let rival = Some(owners.entry(stem.to_lowercase()).or_insert_with(|| name.clone()).clone())
            .filter(|owner| *owner != name);
        tasks.push(Task { name, stem, source: Source::File(path), maze, rival });
    }
    ensure!(!tasks.is_empty(), "there is no garden in {}; its subfolders are not searched", inputs.display());
    Ok(tasks)
}

fn without_extension<'a>(file: &'a OsStr, extension: &str) -> &'a OsStr {
    let path = Path::new(file);
    let has_it = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    path.file_stem().filter(|_| has_it).unwrap_or(file)
}

/// A damaged garden must not pass for another kind of file, so whatever resembles one is not skipped.
fn reason_to_skip(name: &str, path: &Path) -> Option<&'static str> {
    let has_extension =
        |wanted: &[&str]| name.split('.').skip(1).any(|extension| wanted.contains(&extension));
    if name.starts_with('.') || name == "__macosx" {
        return Some("hidden");
    } else if path.is_dir() {
        return Some("a folder");
    } else if path.exists() && !path.is_file() {
        return Some("not a regular file");
    } else if has_extension(&["md", "markdown"]) || name.starts_with("readme") {
        return Some("a document");
    } else if has_extension(&["out", "ans"]) && !name.ends_with(".in") {
        return Some("a maze");
    }
    let bytes = Source::File(path.into()).bytes().unwrap_or_default();
    let bare_name = name.strip_suffix(".txt").unwrap_or(name);
    let is_named_as_one = bare_name.ends_with(".in")
        || ["", "input", "input_", "nowruz"]
            .iter()
            .any(|start| bare_name.strip_prefix(start).is_some_and(|rest| rest.parse::<u32>().is_ok()));
    let text = text::decode(&bytes).unwrap_or_default();
    let has_header =
        text::lines(&text).next().is_some_and(|line| line.is_numeric() && line.numbers().count() == 3);
    match Garden::read(&bytes) {
        // One row of dots in a note is an ellipsis.
        Ok(garden) if garden.size().rows() == 1 && garden.k().is_none() && !is_named_as_one => {
            Some("not a garden")
        }
        Ok(_) => None,
        Err(_) if is_named_as_one && has_header => None,
        Err(_) if Plan::read(&bytes).is_ok() && text.contains(['X', 'x']) => Some("a maze"),
        Err(_) => {
            let is_row = |line: &&str| {
                !line.is_empty() && line.chars().all(|cell| ".#".contains(cell)) && line.contains('.')
            };
            let rows = text.lines().map(str::trim).filter(is_row).count();
            (!is_named_as_one && usize::from(has_header) + rows < 2).then_some("not a garden")
        }
    }
}
