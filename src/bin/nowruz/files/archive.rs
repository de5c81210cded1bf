//! A zip that is read as a folder. Nothing is extracted.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use nowruz::MAX_FILE_BYTES;
use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive};

use super::Source;

const MOST_ENTRIES: usize = 10_000;
/// Of all entries together, unpacked.
const MOST_BYTES: u64 = 1 << 30;

/// A file or a folder in a zip.
#[derive(Clone)]
pub(crate) struct Entry {
    archive: Arc<Archive>,
    /// The first member at or under this entry.
    member: usize,
    /// How many steps of that member's path lead here.
    depth: usize,
}

struct Archive {
    path: PathBuf,
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// In the order of their paths, so that those of a folder stand together.
    members: Vec<Member>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// Its folders, and then its own name, which is empty for a folder.
    steps: Vec<String>,
    index: usize,
    is_link: bool,
    is_unicode: bool,
}

/// Whether these are the first bytes of a zip: a whole one, an empty one, or one that was meant to be split.
pub(super) fn is_zip(start: &[u8]) -> bool {
    [&b"PK\x03\x04"[..], b"PK\x05\x06", b"PK\x07\x08", b"PK00PK"].iter().any(|magic| start.starts_with(magic))
}

/// The limits are checked on the zip's index alone.
fn members(zip: &ZipArchive<BufReader<File>>) -> Result<Vec<Member>> {
    ensure!(zip.len() <= MOST_ENTRIES, "it has {} entries, and the limit is {MOST_ENTRIES}", zip.len());
    ensure!(!zip.has_duplicate_names(), "two of its entries have the same name");
    let mut bytes = 0;
    let member = |index| {
        let entry = zip.by_index_data(index)?;
        let name = entry.name()?;
        ensure!(!entry.encrypted(), "{name} needs a password");
        ensure!(
            matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated),
            "{name} is compressed in an unusual way: zip it again with the default, deflate"
        );
        ensure!(entry.size() <= MAX_FILE_BYTES, "{name} is over {} MiB", MAX_FILE_BYTES >> 20);
        bytes += entry.size();
        ensure!(bytes <= MOST_BYTES, "its entries are over {} GiB in all", MOST_BYTES >> 30);
        let is_unicode = entry.name_raw() == name.as_bytes();
        Ok(Member { steps: steps(&name, is_unicode), index, is_link: entry.is_symlink(), is_unicode })
    };
    let mut members: Vec<Member> = (0..zip.len()).map(member).try_collect()?;
    members.sort();
    let files = members
        .iter()
        .map(|member| &member.steps)
        .filter(|steps| steps.last().is_some_and(|it| !it.is_empty()));
    if let Some(steps) = files.duplicates().next() {
        bail!("two of its entries have the name {}", steps.join("/"));
    }
    Ok(members)
}

/// Some programs on Windows write a backslash between folders. But in an old Asian encoding that byte can be the
/// second half of a character. Accents are composed, since macOS writes them apart.
fn steps(name: &str, is_unicode: bool) -> Vec<String> {
    let unslashed = |(before, character): (char, char)| match character {
        '\\' if is_unicode || before.is_ascii() => '/',
        '\\' => char::REPLACEMENT_CHARACTER,
        other => other,
    };
    let name: String = "/".chars().chain(name.nfc()).tuple_windows().map(unslashed).collect();
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", &name));
    folders.split('/').filter(|step| !["", "."].contains(step)).chain([file]).map(String::from).collect()
}

impl Entry {
    /// The zip as a whole.
    pub(super) fn root(path: &Path) -> Result<Self> {
        let file = BufReader::new(Source::File(path.into()).seekable()?);
        let zip = ZipArchive::new(file)
            .with_context(|| format!("{} is neither a folder nor a readable zip", path.display()))?;
        let members = members(&zip).with_context(|| format!("cannot read {}", path.display()))?;
        let archive = Arc::new(Archive { path: path.into(), zip: Mutex::new(zip), members });
        Ok(Self { archive, member: 0, depth: 0 })
    }

    pub(super) fn zip(&self) -> &Path {
        &self.archive.path
    }

    fn steps(&self) -> &[String] {
        self.archive.members.get(self.member).map_or(&[], |member| &member.steps[..self.depth])
    }

    pub(super) fn name(&self) -> &str {
        self.steps().last().map_or("", String::as_str)
    }

    pub(super) fn is_folder(&self) -> bool {
        self.depth < self.archive.members[self.member].steps.len()
    }

    pub(super) fn is_link(&self) -> bool {
        self.archive.members[self.member].is_link
    }

    pub(super) fn has_doubtful_name(&self) -> bool {
        !self.archive.members[self.member].is_unicode
    }

    /// What lies directly in this folder.
    pub(super) fn children(&self) -> impl Iterator<Item = Self> {
        let members = self.archive.members.iter().enumerate().skip(self.member);
        let inside = members.take_while(|(_, member)| member.steps.starts_with(self.steps()));
        let child = |(member, _)| Self { archive: self.archive.clone(), member, depth: self.depth + 1 };
        let named = inside.map(child).filter(|child| !child.name().is_empty());
        named.dedup_by(|one, other| one.name() == other.name() && one.is_folder() == other.is_folder())
    }

    /// It is never longer than the index says.
    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        ensure!(!self.is_folder(), "it is a folder");
        let mut zip = self.archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let (file, mut bytes) = (zip.by_index(self.archive.members[self.member].index)?, Vec::new());
        let size = file.size();
        file.take(size + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 == size, "the zip is damaged: it gives a wrong size");
        Ok(bytes)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.zip().display().fmt(f)?;
        self.steps().iter().try_for_each(|step| write!(f, "/{step}"))
    }
}
