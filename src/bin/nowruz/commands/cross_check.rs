//! `nowruz cross-check`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;
use itertools::Itertools;
use nowruz::cross_check::{Options, Sampling, compare, random_gardens};
use nowruz::{Garden, Plan, Size};

use crate::agreement::{Agreement, Checked};
use crate::arguments::{RockKind, seconds, size};
use crate::exit::Exit;
use crate::files::{Source, can_list};
use crate::folder::{Gardens, Mazes};
use crate::runs::Progress;
use crate::signals;
use crate::terminal::harmless;

const EXAMPLES: &str = "Examples:
  nowruz cross-check garden.in --random 100 --seed 3
  nowruz cross-check --random 20 --kind rooms --size 32
  nowruz cross-check inputs --mazes outputs --time 2";

/// Run every method on the same gardens, and compare their answers
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CrossCheck {
    /// Gardens' files, - for standard input, or folders or zips of gardens
    #[arg(value_name = "GARDEN", required_unless_present = "random")]
    gardens: Vec<Source>,
    /// Also hold the mazes in this folder or zip against every bound. GARDEN must be one folder or zip
    #[arg(long, value_name = "OUTPUTS")]
    mazes: Option<PathBuf>,
    /// Also make N random gardens, up to a million
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: Option<u32>,
    /// Their size [default: small enough for every method, or 26 to 30 with walls]
    #[arg(long, value_name = "ROWS[,COLS]", value_parser = size, requires = "random")]
    size: Option<Size>,
    /// Where their rocks lie
    #[arg(long, value_enum, default_value_t = RockKind::Scattered, requires = "random")]
    kind: RockKind,
    /// Give those gardens kept cells, which may leave no maze
    #[arg(long, requires = "random")]
    kept: bool,
    /// The seed of those gardens, and of the heuristic
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Wall time for each method on each garden
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

/// A garden with its stored maze, or why they cannot be read.
struct Case {
    name: String,
    read: Result<(Garden, Option<Plan>)>,
}

impl CrossCheck {
    pub(super) fn run(self) -> Result<Exit> {
        self.gardens.iter().array_combinations().try_for_each(|[one, other]| one.ensure_apart_from(other))?;
        if self.mazes.is_some() && !matches!(&self.gardens[..], [Source::File(path)] if can_list(path)) {
            bail!("--mazes needs one folder or zip of gardens");
        }
        let named: Vec<_> =
            self.gardens.iter().map(|source| self.cases(source)).flatten_ok().try_collect()?;
        let random = |(number, garden)| Case { name: format!("random {number}"), read: Ok((garden, None)) };
        let mut sampling = Sampling::default();
        (sampling.seed, sampling.kept) = (self.seed, self.kept);
        (sampling.size, sampling.walls) = (self.size, self.kind.walls());
        let random = (1..=self.random.unwrap_or(0)).zip(random_gardens(sampling)).map(random);

        let (mut options, progress) = (Options::default(), Progress::start(Instant::now(), None, self.quiet));
        (options.seed, options.time, options.interrupt) = (self.seed, self.time, signals::interrupt());
        let check = |Case { name, read }| {
            progress.show(harmless(&name));
            match read {
                Ok((garden, stored)) => {
                    Checked::new(name, &garden, &compare(&garden, stored.as_ref(), &options))
                }
                Err(error) => Checked::failed(name, &error),
            }
        };
        let checked =
            named.into_iter().chain(random).map(check).take_while(|_| !signals::received()).collect();
        drop(progress);
        Agreement::new(checked, self.mazes.is_some()).print(self.json)
    }

    /// A bad file is an error, but in a folder it stops no other.
    fn cases(&self, source: &Source) -> Result<Vec<Case>> {
        let gardens = match source {
            Source::File(path) if can_list(path) => Gardens::open(path)?,
            _ => return Ok(vec![Case { name: source.to_string(), read: Ok((source.garden()?, None)) }]),
        };
        let mazes = self.mazes.as_ref().map(|path| Mazes::open(path, &gardens, 0)).transpose()?;
        let (mut cases, mut matches) = (Vec::new(), Vec::new());
        for task in gardens.survey()? {
            let found = mazes.as_ref().map(|mazes| mazes.find(&task));
            let read = || {
                let garden = task.garden()?.clone();
                let file = mazes
                    .as_ref()
                    .zip(found.as_ref())
                    .map_or(Ok(None), |(mazes, found)| mazes.choose(found, &task))?;
                Ok((garden, file.map(Source::plan).transpose()?))
            };
            cases.push(Case { name: task.name.clone(), read: read() });
            matches.extend(found);
        }
        mazes.iter().for_each(|mazes| mazes.tell_of_the_rest(&matches));
        Ok(cases)
    }
}
