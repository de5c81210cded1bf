//! Inputs: a file, an entry of a zip, or standard input.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use nowruz::MAX_FILE_BYTES;
use nowruz::import::Format;
use nowruz::{Garden, Maze, Plan, Start, judge};
use same_file::Handle;

use super::Beginning;
use super::archive::Entry;
use crate::exit::InvalidMaze;
use crate::terminal::say;

/// More than the certificate of the largest garden.
const MAX_ZIP_BYTES: u64 = 5 << 30;

#[derive(Clone)]
pub(crate) enum Source {
    Stdin,
    File(PathBuf),
    Zipped(Entry),
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        if argument == "-" { Self::Stdin } else { Self::File(argument.into()) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Zipped(entry) => entry.fmt(f),
        }
    }
}

impl Source {
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let read = || {
            let too_long = || format!("it is over {} MiB, more than any input needs", MAX_FILE_BYTES >> 20);
            let is_too_long = matches!(self, Self::File(path) if path.metadata()?.len() > MAX_FILE_BYTES);
            ensure!(!is_too_long, too_long());
            let mut bytes = Vec::new();
            self.reader()?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, too_long());
            Ok(bytes)
        };
        read().with_context(|| format!("cannot read {self}"))
    }

    /// For a zip, which is read from its end. A pipe goes through a temporary file.
    pub(crate) fn seekable(&self) -> Result<File> {
        let open = || match self {
            Self::File(path) if path.is_file() => Ok(File::open(path)?),
            _ => {
                let mut copy = tempfile::tempfile()?;
                let copied = io::copy(&mut self.reader()?.take(MAX_ZIP_BYTES + 1), &mut copy)?;
                ensure!(copied <= MAX_ZIP_BYTES, "it is over {} GiB", MAX_ZIP_BYTES >> 30);
                Ok(copy)
            }
        };
        open().with_context(|| format!("cannot read {self}"))
    }

    fn reader(&self) -> Result<Box<dyn Read>> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) if path.is_dir() => bail!("it is a folder"),
            Self::File(path) => Box::new(File::open(path)?),
            Self::Zipped(entry) => Box::new(io::Cursor::new(entry.bytes()?)),
        })
    }

    /// For a file of another kind, the error points to `import`.
    pub(crate) fn garden(&self) -> Result<Garden> {
        let bytes = &self.bytes()?;
        let (garden, skipped) = Garden::read_noting(bytes).map_err(|error| match Format::of(bytes) {
            Some(format) => anyhow!("{self} is {format}; `nowruz import` makes a garden of it"),
            None => anyhow!("{self}: {error}"),
        })?;
        self.warn(&skipped.warnings(garden.size()));
        Ok(garden)
    }

    pub(crate) fn warn(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| say!("warning: {self}: {warning}"));
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        Plan::read(&self.bytes()?).with_context(|| self.to_string())
    }

    /// A valid maze of the garden, however it is spelt.
    pub(crate) fn maze(&self, garden: &Garden) -> Result<Maze> {
        Ok(judge(garden, self.plan()?).map_err(|fault| InvalidMaze(format!("{self}: {fault}")))?)
    }

    /// A maze to go on from, which may shut kept cells.
    pub(crate) fn start(&self, garden: &Garden) -> Result<Beginning> {
        let start =
            Start::new(garden, self.plan()?).map_err(|fault| InvalidMaze(format!("{self}: {fault}")))?;
        Ok(Beginning { start, name: self.to_string() })
    }

    /// The name without the folders, which are nobody else's business.
    pub(crate) fn file_name(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            Self::Zipped(entry) => entry.name().into(),
            Self::Stdin => self.to_string(),
        }
    }

    /// Refuses to take two inputs from standard input.
    pub(crate) fn ensure_apart_from(&self, other: &Self) -> Result<()> {
        let are_both = matches!((self, other), (Self::Stdin, Self::Stdin));
        ensure!(!are_both, "only one input can come from standard input");
        Ok(())
    }

    pub(crate) fn is_same_folder(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(one), Self::File(other)) => same_file::is_same_file(one, other).unwrap_or(false),
            _ => self.to_string() == other.to_string(),
        }
    }

    /// Whether this is the regular file at `path`, under any name, or lies in it.
    pub(super) fn is(&self, path: &Path) -> bool {
        // Opening a named pipe again would wait for a writer.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let own = match self {
            Self::Stdin => Handle::stdin().ok(),
            Self::File(own) => open(own),
            Self::Zipped(entry) => open(entry.zip()),
        };
        own.is_some() && own == open(path)
    }
}
