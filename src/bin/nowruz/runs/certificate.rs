//! The file of `--certificate`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::Result;
use nowruz::{Budget, Garden, Run};

use super::{Outcome, Progress};
use crate::files::{Kind, Overwrite, Source, Target};

pub(super) fn open(path: &Path, garden: &Source, overwrite: Overwrite) -> Result<Target> {
    let target = Target::new(path, [garden], overwrite)?;
    target.fate(|kind| kind == Kind::Zip)?;
    Ok(target)
}

/// It proves the printed bound, however long that takes. Without one, nothing is written.
pub(super) fn write(target: &Target, run: &mut Run, outcome: &Outcome, quiet: bool) -> Result<()> {
    if outcome.no_maze.is_some() {
        return Ok(());
    }
    let progress = Progress::start(outcome.started, None, quiet);
    progress.show("writing the certificate".into());
    let fate = target
        .fate(|kind| kind == Kind::Zip && is_no_better(target.name(), run.garden(), outcome.report.bound))?;
    target.write(fate, |file| run.write_certificate(&Budget::unlimited(), file).map(drop))
}

/// Whether the file is a certificate of this garden that proves nothing lower than `bound`.
fn is_no_better(path: &Path, garden: &Garden, bound: u32) -> bool {
    let old =
        File::open(path).ok().and_then(|file| nowruz::certificate::verify(garden, BufReader::new(file)).ok());
    old.is_some_and(|old| old.bound >= bound && !old.has_idle_prices && old.kept_cells == garden.kept_cells())
}
