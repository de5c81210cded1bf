//! `nowruz hint`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use nowruz::hint::{self, Improvement};
use nowruz::{Budget, Garden, Maze, Position, Resources, check_leniently};
use serde_json::json;

use crate::arguments::seconds;
use crate::exit::{Exit, InvalidMaze};
use crate::files::{MazeFile, Overwrite, Saved, Source, Target};
use crate::runs::Progress;
use crate::terminal::{self, counted, say};

/// The most cells that the summary names, of those to clear and of those to plant.
const MOST_NAMED: usize = 20;

/// Find a better maze that differs in few cells
#[derive(Args)]
#[command(
    after_help = "Examples:\n  nowruz hint garden.in garden.out\n  nowruz hint garden.in garden.out -o garden.out"
)]
pub(super) struct Hint {
    /// The garden's file, or - for standard input
    garden: Source,
    /// A valid maze in any spelling, or - for standard input
    maze: Source,
    /// Write the better maze here, unless the file holds a still better one. It may be MAZE itself [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most wall time [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

impl Hint {
    pub(super) fn run(self) -> Result<Exit> {
        let (started, time) = (Instant::now(), self.time.unwrap_or(hint::TIME));
        let budget = Budget::of(time);
        self.garden.ensure_apart_from(&self.maze)?;
        let garden = self.garden.garden()?;
        let maze = check_leniently(&garden, &self.maze.bytes()?)
            .map_err(|why| InvalidMaze(format!("{}: {why}", self.maze)))?;
        let open =
            |path: &PathBuf| MazeFile::open(Target::new(path, [&self.garden], self.overwrite)?, &garden);
        let mut file = self.output.as_ref().map(open).transpose()?;
        file.iter_mut().for_each(|file| file.recognise(&self.maze, &maze));
        Resources::ensure_room_for(&garden)?;

        let bar = Progress::start(started, Some(time), self.quiet);
        bar.show("looking for a better maze".into());
        let hint = hint::find(&garden, &maze, &budget)?;
        drop(bar);
        match hint {
            hint::Hint::Better(better) => self.give(&garden, &maze, &better, file).map(|()| Exit::Done),
            _ => self.give_none(&garden, &maze, hint == hint::Hint::Optimal),
        }
    }

    fn give(&self, garden: &Garden, maze: &Maze, better: &Improvement, file: Option<MazeFile>) -> Result<()> {
        let Improvement { maze: better, cleared, planted, .. } = better;
        let text = file.is_none().then(|| better.to_string());
        if let Some(mut file) = file
            && let Saved::Kept(kept) = file.offer(better)?
        {
            say!(
                "kept {}: it has a better maze, with {}",
                file.target().name().display(),
                counted(kept.leaves(), "leaf", "leaves")
            );
        }
        let gain = better.leaves() - maze.leaves();
        if self.json {
            let places = |cells: &[Position]| cells.iter().map(|at| [at.row + 1, at.col + 1]).collect_vec();
            let mut report = json!({ "leaves": better.leaves(), "gain": gain, "optimal": false, "clear": places(cleared), "plant": places(planted) });
            text.iter().for_each(|text| report["maze"] = text.lines().collect());
            terminal::print_json(&report)?;
        } else {
            terminal::print(text.unwrap_or_default())?;
        }
        let moves =
            [("clear", cleared), ("plant", planted)].into_iter().filter(|(_, cells)| !cells.is_empty());
        say!(
            "{}, {gain} more: {}",
            garden.describe(better.leaves()),
            moves.map(|(verb, cells)| in_words(verb, cells)).join("; ")
        );
        Ok(())
    }

    fn give_none(&self, garden: &Garden, maze: &Maze, is_optimal: bool) -> Result<Exit> {
        if self.json {
            terminal::print_json(&json!({ "leaves": maze.leaves(), "gain": 0, "optimal": is_optimal }))?;
        }
        let verdict =
            if is_optimal { "optimal" } else { "and no better maze was found, though there may be one" };
        say!("{}, {verdict}", garden.describe(maze.leaves()));
        Ok(if is_optimal { Exit::Done } else { Exit::Unfinished })
    }
}

fn in_words(verb: &str, cells: &[Position]) -> String {
    let more =
        cells.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
    format!("{verb} {}{}", cells.iter().take(MOST_NAMED).format(" and "), more.unwrap_or_default())
}
