//! What a folder holds, or a zip in its place.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::iter::zip;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::Source;
use super::archive::{self, Entry};

#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) name: OsString,
    pub(crate) source: Source,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    File,
    Folder,
    /// Such as a pipe or a device.
    Special,
    BrokenLink,
}

/// Whether this is a folder or a zip. A pipe is neither, since a look would use it up.
pub(crate) fn can_list(path: &Path) -> bool {
    let mut start = [0; 4];
    let mut look = || File::open(path)?.read_exact(&mut start);
    path.is_dir() || path.is_file() && look().is_ok() && archive::is_zip(&start)
}

/// In natural order.
pub(crate) fn list(path: &Path) -> Result<Vec<Item>> {
    ensure!(path.exists(), "there is no folder or zip {}", path.display());
    let mut items = if path.is_dir() { in_folder(path)? } else { in_zip(&archive::entries(path)?) };
    items.sort_by(|Item { name: a, .. }, Item { name: b, .. }| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    Ok(items)
}

pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX")
}

pub(crate) fn is_document(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with("readme")
        || name.split('.').skip(1).any(|extension| ["md", "markdown"].contains(&extension))
}

fn in_folder(folder: &Path) -> Result<Vec<Item>> {
    let item = |entry: fs::DirEntry| {
        let form = match entry.path().metadata() {
            Ok(file) if file.is_file() => Form::File,
            Ok(file) if file.is_dir() => Form::Folder,
            Ok(_) => Form::Special,
            Err(_) => Form::BrokenLink,
        };
        Item { name: entry.file_name(), source: Source::File(entry.path()), form }
    };
    let items = || fs::read_dir(folder)?.map_ok(item).try_collect();
    items().with_context(|| format!("cannot read the folder {}", folder.display()))
}

fn in_zip(entries: &[Entry]) -> Vec<Item> {
    let top = top_folder(entries);
    let item = |entry: &Entry| {
        let steps = entry.steps();
        let (&name, within) = steps.strip_prefix(&top[..])?.split_first()?;
        // A garden's name becomes that of its maze, which must not lead out of the mazes' folder.
        let is_plain = Path::new(name).file_name() == Some(OsStr::new(name));
        let form = match within {
            [] if is_plain && !entry.is_link => Form::File,
            [] => Form::Special,
            _ => Form::Folder,
        };
        let source = Source::Zipped(entry.cut_to(top.len() + 1));
        (!name.is_empty()).then(|| Item { name: name.into(), source, form })
    };
    let (folders, files): (Vec<_>, Vec<_>) =
        entries.iter().filter_map(item).partition(|item| item.form == Form::Folder);
    folders.into_iter().unique_by(|folder| folder.name.clone()).chain(files).collect()
}

/// The steps to the innermost folder that has all the files, but for documents and hidden ones.
fn top_folder(entries: &[Entry]) -> Vec<&str> {
    let paths = entries.iter().map(Entry::steps).filter(|path| !path.iter().any(|step| is_hidden(step)));
    let homes = paths.filter_map(|mut path| {
        path.pop().filter(|name| !name.is_empty() && !is_document(name)).map(|_| path)
    });
    let shared_start =
        |one: Vec<_>, other| zip(one, other).map_while(|(a, b)| (a == b).then_some(a)).collect();
    homes.reduce(shared_start).unwrap_or_default()
}
