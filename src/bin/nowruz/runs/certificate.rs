//! The file of `--certificate`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use nowruz::certificate::{Limit, verify_within};
use nowruz::{Budget, Garden, Run};

use super::{Outcome, Progress};
use crate::files::{Kind, Overwrite, Source, Target};

/// An earlier file that takes longer to check is set aside.
const TIME_FOR_OLD_FILE: Duration = Duration::from_secs(30);

pub(super) fn open<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Source>,
    overwrite: Overwrite,
) -> Result<Target> {
    let target = Target::new(path, inputs, overwrite)?;
    target.fate(|kind| kind == Kind::Zip)?;
    Ok(target)
}

/// It proves the printed bound, however long that takes. A run that neither found a maze nor ruled it out writes none.
pub(super) fn write(target: &Target, run: &mut Run, outcome: &Outcome, quiet: bool) -> Result<()> {
    if outcome.no_maze.as_ref().is_some_and(|no_maze| !no_maze.is_proved()) {
        return Ok(());
    }
    let progress = Progress::start(outcome.started, None, quiet);
    progress.show("writing the certificate".into());
    let fate = target.fate(|kind| kind == Kind::Zip && is_no_better(target.name(), run.garden(), outcome))?;
    target.write(fate, |file| run.write_certificate(&Budget::unlimited(), file).map(drop))
}

/// Whether the file is a certificate of this garden that proves no more than the run's will.
fn is_no_better(path: &Path, garden: &Garden, outcome: &Outcome) -> bool {
    // No file can beat a proof, so then its sweeps get no memory, and are skipped.
    let (budget, is_proof) = (Budget::of(TIME_FOR_OLD_FILE), outcome.figures.optimal == Some(true));
    let check =
        |file| verify_within(garden, BufReader::new(file), &budget, is_proof.then_some(0), &mut |_| {});
    let Some(Ok(old)) = File::open(path).ok().map(check) else { return false };
    let is_whole = old.limit.is_none_or(|limit| is_proof && limit == Limit::Memory);
    is_whole
        && old.bound >= outcome.report.bound
        && !old.has_idle_prices
        && old.kept_cells == garden.kept_cells()
}
