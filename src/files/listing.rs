//! What a folder holds, or a zip in its place.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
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

/// What the innermost folder holds that has all the files, but for hidden ones.
fn in_zip(entries: &[Entry]) -> Vec<Item> {
    let paths = entries.iter().map(Entry::steps).collect_vec();
    let files = paths.iter().filter(|path| !path.iter().any(|step| is_hidden(step)));
    let folders = files.filter_map(|path| path.split_last()).filter(|(name, _)| !name.is_empty());
    let top = folders
        .map(|(_, folders)| folders)
        .reduce(|top, other| &top[..top.iter().zip(other).take_while(|(one, other)| one == other).count()]);
    let item = |(path, entry): (&Vec<&str>, &Entry)| {
        let (&name, within) = path.strip_prefix(top.unwrap_or_default())?.split_first()?;
        // A garden's name becomes that of its maze, which must not lead out of the mazes' folder.
        let is_plain = Path::new(name).file_name() == Some(OsStr::new(name));
        let form = match within {
            [] if is_plain && !entry.is_link => Form::File,
            [] => Form::Special,
            _ => Form::Folder,
        };
        (!name.is_empty()).then(|| Item { name: name.into(), source: Source::Zipped(entry.clone()), form })
    };
    let (folders, files): (Vec<_>, Vec<_>) =
        paths.iter().zip(entries).filter_map(item).partition(|item| item.form == Form::Folder);
    folders.into_iter().unique_by(|folder| folder.name.clone()).chain(files).collect()
}
