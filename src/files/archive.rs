//! A zip that is read as a folder. Nothing is extracted.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use nowruz_common::text::MAX_FILE_BYTES;
use zip::{CompressionMethod, ZipArchive};

use super::Source;

const MOST_ENTRIES: usize = 10_000;
/// Of all entries together, unpacked.
const MOST_BYTES: u64 = 1 << 30;

/// A file or a folder in a zip.
#[derive(Clone)]
pub(crate) struct Entry {
    archive: Arc<Archive>,
    index: usize,
    /// With its folders.
    name: String,
    pub(super) is_link: bool,
}

struct Archive {
    path: PathBuf,
    zip: Mutex<ZipArchive<BufReader<File>>>,
}

/// Whether these are the first bytes of a zip.
pub(super) fn is_zip(start: &[u8]) -> bool {
    [b"PK\x03\x04", b"PK\x05\x06"].iter().any(|magic| start.starts_with(*magic))
}

/// The limits are checked on the zip's index alone.
pub(super) fn entries(path: &Path) -> Result<Vec<Entry>> {
    let file = BufReader::new(Source::File(path.into()).seekable()?);
    let zip = ZipArchive::new(file)
        .with_context(|| format!("{} is neither a folder nor a readable zip", path.display()))?;
    let listed = vet(&zip).with_context(|| format!("cannot read {}", path.display()))?;
    let archive = Arc::new(Archive { path: path.into(), zip: Mutex::new(zip) });
    let entry = |(index, (name, is_link))| Entry { archive: archive.clone(), index, name, is_link };
    Ok(listed.into_iter().enumerate().map(entry).collect())
}

/// Each entry's name, and whether it is a link.
fn vet(zip: &ZipArchive<BufReader<File>>) -> Result<Vec<(String, bool)>> {
    ensure!(zip.len() <= MOST_ENTRIES, "it has {} entries, and the limit is {MOST_ENTRIES}", zip.len());
    ensure!(!zip.has_duplicate_names(), "two of its entries have the same name");
    let mut bytes = 0;
    let listed = (0..zip.len()).map(|index| {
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
        // Some programs on Windows write their own separator.
        Ok((name.replace('\\', "/"), entry.is_symlink()))
    });
    listed.collect()
}

impl Entry {
    pub(super) fn zip(&self) -> &Path {
        &self.archive.path
    }

    /// Its folders, and then its own name. That of a folder is empty.
    pub(super) fn steps(&self) -> Vec<&str> {
        self.name.split('/').filter(|step| *step != ".").collect()
    }

    /// Under the name of its first steps, so that a file can stand for a folder that it lies in.
    pub(super) fn cut_to(&self, steps: usize) -> Self {
        Self { name: self.steps()[..steps].join("/"), ..self.clone() }
    }

    /// It is never longer than the index says.
    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        let mut zip = self.archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let (file, mut bytes) = (zip.by_index(self.index)?, Vec::new());
        let size = file.size();
        file.take(size + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 == size, "the zip is damaged: it gives a wrong size");
        Ok(bytes)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.zip().display(), self.name)
    }
}
