//! What a folder holds, or a zip in its place.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::archive::{self, Entry};
use super::{Kind, Source};

#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) name: OsString,
    pub(crate) source: Source,
    pub(crate) form: Form,
    /// Its name is in some old encoding, and not in UTF-8.
    pub(crate) has_doubtful_name: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    File,
    Folder,
    /// Such as a pipe or a device.
    Special,
    BrokenLink,
}

/// A folder, on disk or in a zip.
pub(crate) struct Listing {
    pub(crate) place: Source,
    /// In natural order.
    pub(crate) items: Vec<Item>,
}

/// Whether this is a folder or a zip. A pipe is neither, since a look would use it up.
pub(crate) fn can_list(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut look = || File::open(path)?.take(Kind::START).read_to_end(&mut start);
    // The last part of a split zip starts anywhere. It is no text, so the reader of zips says best what is wrong.
    let is_named_so = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    path.is_dir()
        || path.is_file() && look().is_ok() && (archive::is_zip(&start) || is_named_so && start.contains(&0))
}

impl Listing {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        ensure!(path.exists(), "there is no folder or zip {}", path.display());
        Self::of(if path.is_dir() { Source::File(path.into()) } else { Source::Zipped(Entry::root(path)?) })
    }

    pub(crate) fn of(place: Source) -> Result<Self> {
        let mut items = match &place {
            Source::File(folder) => in_folder(folder)?,
            Source::Zipped(folder) => folder.children().map(in_zip).collect(),
            Source::Stdin => Vec::new(),
        };
        items.sort_by(|Item { name: a, .. }, Item { name: b, .. }| {
            natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
        });
        Ok(Self { place, items })
    }
}

fn in_folder(folder: &Path) -> Result<Vec<Item>> {
    let item = |entry: fs::DirEntry| {
        let form = match entry.path().metadata() {
            Ok(file) if file.is_file() => Form::File,
            Ok(file) if file.is_dir() => Form::Folder,
            Ok(_) => Form::Special,
            Err(_) => Form::BrokenLink,
        };
        Item {
            name: entry.file_name(),
            source: Source::File(entry.path()),
            form,
            has_doubtful_name: entry.file_name().to_str().is_none(),
        }
    };
    let items = || fs::read_dir(folder)?.map_ok(item).try_collect();
    items().with_context(|| format!("cannot read the folder {}", folder.display()))
}

fn in_zip(entry: Entry) -> Item {
    // A garden's name becomes that of its maze, which must not lead out of the mazes' folder.
    let is_plain = Path::new(entry.name()).file_name() == Some(OsStr::new(entry.name()));
    let form = match entry.is_folder() {
        true => Form::Folder,
        false if is_plain && !entry.is_link() => Form::File,
        false => Form::Special,
    };
    Item {
        name: entry.name().into(),
        has_doubtful_name: entry.has_doubtful_name(),
        source: Source::Zipped(entry),
        form,
    }
}
