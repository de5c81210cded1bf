//! The CSV of `--log`: a row for each better maze and each lower bound.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::ErrorKind::BrokenPipe;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::files::{Fate, Target};
use crate::table::as_text;

pub(crate) struct Log {
    state: Mutex<State>,
    target: Target,
    fate: Fate,
}

struct State {
    /// From the first row on. After a failure the run goes on without its log, so that no maze is lost for it.
    writer: Option<Result<csv::Writer<File>>>,
    /// The first section that has not ended.
    turn: usize,
    waiting: BTreeMap<usize, Waiting>,
}

#[derive(Default)]
struct Waiting {
    rows: Vec<Row>,
    is_held: bool,
    has_ended: bool,
}

/// The rows of one garden. Gardens may run side by side, so they wait until all earlier sections are dropped.
pub(crate) struct Section<'a> {
    log: &'a Log,
    number: usize,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) seconds: f64,
    pub(super) leaves: u32,
    pub(super) bound: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) garden: Option<String>,
}

impl Log {
    pub(crate) fn new(target: Target, fate: Fate) -> Self {
        Self { state: Mutex::new(State { writer: None, turn: 0, waiting: BTreeMap::new() }), target, fate }
    }

    /// For a run on one garden.
    pub(crate) fn whole(&self) -> Section<'_> {
        self.section(0)
    }

    /// Each number from 0 on must be taken once.
    pub(crate) fn section(&self, number: usize) -> Section<'_> {
        Section { log: self, number }
    }

    /// Reports a failure, once the results are safe.
    pub(crate) fn close(self) -> Result<()> {
        let writer = self.state.into_inner().unwrap_or_else(PoisonError::into_inner).writer;
        let Some(Err(failure)) = writer else { return Ok(()) };
        match failure.downcast_ref().map(csv::Error::kind) {
            Some(csv::ErrorKind::Io(error)) if error.kind() == BrokenPipe => Ok(()),
            _ => Err(failure),
        }
    }

    fn append(&self, writer: &mut Option<Result<csv::Writer<File>>>, rows: &[Row]) {
        let writer =
            writer.get_or_insert_with(|| self.target.create(self.fate).map(csv::Writer::from_writer));
        if let Ok(open) = writer
            && let Err(error) = write_now(open, rows).with_context(|| self.target.failure())
        {
            *writer = Err(error);
        }
    }
}

impl Section<'_> {
    pub(super) fn write(&self, row: Row) {
        self.update(|waiting| waiting.rows.push(Row { garden: row.garden.as_deref().map(as_text), ..row }));
    }

    /// Keeps the rows back. If they are not released, they are dropped with the section.
    pub(super) fn hold(&self) {
        self.update(|waiting| waiting.is_held = true);
    }

    pub(super) fn release(&self) {
        self.update(|waiting| waiting.is_held = false);
    }

    fn update(&self, change: impl FnOnce(&mut Waiting)) {
        let mut state = self.log.state.lock().unwrap_or_else(PoisonError::into_inner);
        let State { writer, turn, waiting } = &mut *state;
        change(waiting.entry(self.number).or_default());
        while waiting.get(turn).is_some_and(|next| !next.is_held || next.has_ended)
            && let Some(Waiting { rows, is_held, has_ended }) = waiting.remove(turn)
        {
            if !is_held && !rows.is_empty() {
                self.log.append(writer, &rows);
            }
            *turn += usize::from(has_ended);
        }
    }
}

impl Drop for Section<'_> {
    fn drop(&mut self) {
        self.update(|waiting| waiting.has_ended = true);
    }
}

fn write_now(writer: &mut csv::Writer<File>, rows: &[Row]) -> csv::Result<()> {
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.flush()?)
}
