//! `nowruz count`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{ArgGroup, Args};
use nowruz::count::{self, Mazes, NoCount};
use nowruz::picture::{Picture, table_of_shares};
use nowruz::{Budget, ExactOptions, Garden, Maze, Observer, Resources};
use serde_json::{Value, json};

use crate::arguments::{mebibytes, seconds};
use crate::exit::Exit;
use crate::files::{Format, Numbered, Overwrite, PictureFile, Source, Target};
use crate::runs::{Progress, new_run, state};
use crate::summary::seconds_since;
use crate::terminal::{self, counted, say};

const EXAMPLES: &str = "Examples:
  nowruz count garden.in
  nowruz count garden.in --leaves 19
  nowruz count garden.in --list 100 -o mazes
  nowruz count garden.in --sample 5 --seed 1 -o mazes
  nowruz count garden.in --map shares.png";

/// What a row of a maze takes in the JSON, besides its cells.
const BYTES_FOR_A_ROW: usize = 128;

/// Count the best mazes of a small garden, list them, or draw some at random
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("mazes").args(["list", "sample"]))]
pub(super) struct Count {
    /// The garden's file, or - for standard input
    garden: Source,
    /// Take the mazes with exactly this many leaves [default: the optimum]
    #[arg(long, value_name = "N")]
    leaves: Option<u32>,
    /// Give the first N, in an order that depends only on the garden
    #[arg(long, value_name = "N")]
    list: Option<usize>,
    /// Leave turns and mirror images out of the list. The count still has them
    #[arg(long, requires = "list", conflicts_with = "sample")]
    distinct: bool,
    /// Give N at random, each as likely as any other. One may repeat
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The same seed gives the same sample
    #[arg(long, default_value_t = 0, requires = "sample", conflicts_with = "list")]
    seed: u64,
    /// Write those mazes to this folder, as 0001.out and so on [default: standard output]
    #[arg(short, long, value_name = "FOLDER", requires = "mazes")]
    output: Option<PathBuf>,
    /// Draw how often each cell is open to a .png or .svg file, or write each cell's share to a .csv
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The most wall time, a list included [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Threads to use, up to one for each core [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory for the proof and the count. The limits of the process and its cgroup also hold [default: 4096]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory: Option<usize>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

impl Count {
    pub(super) fn run(self) -> Result<Exit> {
        let (started, time) = (Instant::now(), self.time.unwrap_or(count::TIME));
        let (budget, garden) = (Budget::of(time), self.garden.garden()?);
        let open_map = |path: &PathBuf| PictureFile::open(Target::new(path, [&self.garden], self.overwrite)?);
        let folder = self.output.as_deref().zip(self.list.or(self.sample));
        let folder = folder
            .map(|(folder, most)| Numbered::create(folder, most, (&self.garden, &garden), self.overwrite));
        let (folder, map) = (folder.transpose()?, self.map.as_ref().map(open_map).transpose()?);

        let mut watcher =
            Watcher { bar: Progress::start(started, Some(time), self.quiet), leaves: 0, bound: 0 };
        let mazes = match self.count(&garden, &budget, &mut watcher)? {
            Ok(mazes) => mazes,
            Err(no_count) => return self.fail(&no_count, started),
        };
        map.map(|file| self.draw(&file, &mazes)).transpose()?;
        let mut report = json!({ "leaves": mazes.leaves(), "count": mazes.count().to_string() });
        let exit = self.give(&mazes, folder, &budget, watcher.bar, &mut report)?;
        report["seconds"] = seconds_since(started).into();
        match self.list.or(self.sample) {
            _ if self.json => terminal::print_json(&report)?,
            Some(_) if self.output.is_none() => say!("{mazes}"),
            _ => terminal::print(format_args!("{mazes}\n"))?,
        }
        Ok(exit)
    }

    fn count(
        &self,
        garden: &Garden,
        budget: &Budget,
        watcher: &mut Watcher,
    ) -> Result<Result<Mazes, NoCount>> {
        let threads = Resources::available().within(self.threads.map(usize::from), None).threads;
        Ok(new_run(garden, None, 0, threads, self.memory)?.count(self.leaves, budget, watcher))
    }

    fn fail(&self, no_count: &NoCount, started: Instant) -> Result<Exit> {
        let impossible = matches!(no_count, NoCount::Impossible(_));
        if self.json {
            let (count, reason) = (impossible.then_some("0"), no_count.to_string());
            let seconds = seconds_since(started);
            terminal::print_json(
                &json!({ "leaves": self.leaves, "count": count, "reason": reason, "seconds": seconds }),
            )?;
        }
        say!("{no_count}");
        Ok(if impossible { Exit::Impossible } else { Exit::Unfinished })
    }

    fn draw(&self, file: &PictureFile, mazes: &Mazes) -> Result<()> {
        if mazes.count().bits() == 0 {
            say!("note: there is no such maze, so there is no map");
            return Ok(());
        }
        let shares = mazes.shares();
        if file.format == Format::Table {
            let table = table_of_shares(&shares);
            return file.save_table(&table, |old| old == table.as_bytes());
        }
        let picture = Picture::of_shares(mazes.garden(), &shares, &mazes.to_string(), &Default::default())?;
        file.save(&picture, &self.garden.file_name(), true)
    }

    /// The list or the sample goes to the folder, or else into the JSON, or else to standard output.
    fn give(
        &self,
        mazes: &Mazes,
        mut folder: Option<Numbered>,
        budget: &Budget,
        bar: Progress,
        report: &mut Value,
    ) -> Result<Exit> {
        let Some(most) = self.list.or(self.sample) else { return Ok(Exit::Done) };
        let chosen: Box<dyn Iterator<Item = Maze>> =
            if self.list.is_some() { Box::new(mazes.iter()) } else { Box::new(mazes.sample(self.seed)) };
        // A bar would be drawn among the mazes.
        let bar = Some(bar).filter(|_| folder.is_some() || self.json);
        let (mut given, mut texts, mut exit) = (0u64, Vec::new(), Exit::Done);
        let (size, memory) = (mazes.garden().size(), self.memory.unwrap_or(ExactOptions::default().memory));
        let room = Resources::available().within(None, Some(memory)).memory
            / (size.rows() * (size.cols() + BYTES_FOR_A_ROW));
        for maze in chosen {
            if given == most as u64 {
                break;
            }
            if budget.is_spent() || texts.len() > room {
                let limit = if texts.len() > room { "memory" } else { "time" };
                say!("the {limit} limit was reached after {}", counted(given, "maze", "mazes"));
                exit = Exit::Unfinished;
                break;
            }
            match &mut folder {
                _ if self.distinct && !mazes.is_first_of_its_kind(&maze) => continue,
                Some(folder) => folder.push(&maze)?,
                None if self.json => texts.push(Vec::from_iter(maze.to_string().lines().map(String::from))),
                None if terminal::print_if_read(format_args!(
                    "{}{maze}",
                    if given == 0 { "" } else { "\n" }
                ))? => {}
                None => break,
            }
            given += 1;
            bar.iter().for_each(|bar| bar.show(counted(given, "maze", "mazes")));
        }
        report["listed"] = given.into();
        match folder {
            Some(folder) => report["kept"] = folder.close().into(),
            None => report["mazes"] = texts.into(),
        }
        Ok(exit)
    }
}

/// Shows how the proof of the optimum goes.
struct Watcher {
    bar: Progress,
    leaves: u32,
    bound: u32,
}

impl Observer for Watcher {
    fn improved(&mut self, leaves: u32, _: &dyn Fn() -> Maze) {
        self.leaves = leaves;
        self.bounded(self.bound.max(leaves));
    }

    fn bounded(&mut self, bound: u32) {
        self.bound = bound;
        self.bar.show(match self.leaves == bound {
            true => format!("the optimum is {bound}; counting"),
            false => state(self.leaves, bound),
        });
    }
}
