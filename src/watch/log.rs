//! The CSV of `--log`: a row for each better maze and each lower bound.

use std::fs::File;
use std::io::ErrorKind::BrokenPipe;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::files::Target;

pub(crate) struct Log {
    writer: csv::Writer<File>,
    target: Target,
    /// The first failure. The run goes on without its log, so that no maze is lost for it.
    failure: Option<csv::Error>,
}

#[derive(Serialize)]
pub(super) struct Row<'a> {
    pub(super) seconds: f64,
    pub(super) leaves: u32,
    pub(super) bound: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) garden: Option<&'a str>,
}

impl Log {
    /// `other` is the command's other output.
    pub(super) fn create(path: &Path, other: Option<&Path>) -> Result<Self> {
        let target = Target::for_extra(path, other)?;
        Ok(Self { writer: csv::Writer::from_writer(target.create()?), target, failure: None })
    }

    pub(super) fn write(&mut self, row: Row) {
        let garden = row.garden.map(as_text);
        if self.failure.is_none() {
            let written = self.writer.serialize(Row { garden: garden.as_deref(), ..row });
            self.failure = written.and_then(|()| Ok(self.writer.flush()?)).err();
        }
    }

    /// Reports a failure, once the results are safe.
    pub(crate) fn close(self) -> Result<()> {
        match self.failure.as_ref().map(csv::Error::kind) {
            Some(csv::ErrorKind::Io(error)) if error.kind() == BrokenPipe => Ok(()),
            _ => self.failure.map_or(Ok(()), Err).with_context(|| self.target.failure()),
        }
    }
}

/// A name that no spreadsheet takes for a formula, and no terminal for a command.
fn as_text(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", crate::terminal::harmless(name))
}
