//! The file of `--certificate`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use nowruz::certificate::{Limit, verify_within};
use nowruz::{Budget, Garden, Run, Task};

use super::{Outcome, Progress, RunArgs};
use crate::files::{Kind, Overwrite, Source, Target};
use crate::signals;

/// The check of an earlier file gets the task's time, within these. A file that needs more time or memory is set aside.
const LEAST_TIME_FOR_OLD_FILE: Duration = Duration::from_secs(5);
const MOST_TIME_FOR_OLD_FILE: Duration = Duration::from_secs(30);

pub(super) fn open<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Source>,
    overwrite: Overwrite,
) -> Result<Target> {
    let target = Target::new(path, inputs, overwrite)?;
    target.fate(|kind| kind == Kind::Zip)?;
    Ok(target)
}

/// The run has been certified, so this only writes. A run that neither found a maze nor ruled it out writes none.
pub(super) fn write(
    target: &Target,
    run: &mut Run,
    outcome: &Outcome,
    task: &Task,
    args: &RunArgs,
) -> Result<()> {
    if outcome.no_maze.as_ref().is_some_and(|no_maze| !no_maze.is_proved()) {
        return Ok(());
    }
    let progress = Progress::start(outcome.started, None, args.quiet);
    progress.show("checking the earlier certificate".into());
    let time = task.time().unwrap_or(Duration::MAX).clamp(LEAST_TIME_FOR_OLD_FILE, MOST_TIME_FOR_OLD_FILE);
    let limits = (Budget::of(time).or_until(&signals::interrupt()), args.memory);
    let fate = target
        .fate(|kind| kind == Kind::Zip && is_no_better(target.name(), run.garden(), outcome, limits))?;
    progress.show("writing the certificate".into());
    target.write(fate, |file| run.write_certificate(&Budget::unlimited(), file).map(drop))
}

/// Whether the file is a certificate of this garden that proves no more than the run's will.
fn is_no_better(
    path: &Path,
    garden: &Garden,
    outcome: &Outcome,
    (budget, memory): (Budget, Option<usize>),
) -> bool {
    // No file can beat a proof, so then its sweeps get no memory, and are skipped.
    let is_proof = outcome.figures.optimal == Some(true);
    let check = |file| {
        verify_within(garden, BufReader::new(file), &budget, is_proof.then_some(0).or(memory), &mut |_| {})
    };
    let Some(Ok(old)) = File::open(path).ok().map(check) else { return false };
    let is_whole = old.limit.is_none_or(|limit| is_proof && limit == Limit::Memory);
    is_whole
        && old.bound >= outcome.report.bound
        && !old.has_idle_prices
        && old.kept_cells == garden.kept_cells()
}
