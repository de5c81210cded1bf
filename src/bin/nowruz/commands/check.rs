//! `nowruz check`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use nowruz::{Garden, Maze, Plan, Rejection, Score, check, check_leniently, flaws, judge};
use serde::Serialize;

use crate::exit::Exit;
use crate::files::{MazeFile, Overwrite, Saved, Source, Target};
use crate::terminal::{self, counted, harmless, say};

const MOST_FLAWS: usize = 100;

/// Give the official checker's verdict on a maze
#[derive(Args)]
#[command(after_help = "Examples:
  nowruz check garden.in garden.out
  nowruz check garden.in typed.txt --lenient -o garden.out")]
pub(super) struct Check {
    /// The garden's file, or - for standard input
    garden: Source,
    /// The maze's file, or - for standard input
    maze: Source,
    /// Take any spelling, and `o` for a leaf. List up to 100 flaws of an invalid maze
    #[arg(long)]
    lenient: bool,
    /// Write a valid maze here in the strict spelling, unless the file holds a better one. It may be MAZE itself
    #[arg(short, long, value_name = "FILE", requires = "lenient")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    valid: bool,
    leaves: u32,
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(flatten)]
    flaws: Option<Flaws>,
}

#[derive(Serialize)]
struct Flaws {
    flaws: Vec<String>,
    flaw_count: usize,
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        self.garden.ensure_apart_from(&self.maze)?;
        let garden = self.garden.garden()?;
        let target =
            self.output.as_ref().map(|path| Target::new(path, [&self.garden], self.overwrite)).transpose()?;
        let bytes = self.maze.bytes()?;
        let (verdict, flaws) =
            if self.lenient { judge_leniently(&garden, &bytes) } else { (check(&garden, &bytes), None) };
        if let (Some(target), Ok(maze)) = (target, &verdict) {
            self.write(MazeFile::open(target, &garden)?, maze)?;
        }

        let leaves = verdict.as_ref().map_or(0, Maze::leaves);
        let (score, reason) =
            (garden.score(leaves).map(Score::points), verdict.as_ref().err().map(Rejection::to_string));
        self.print(&garden, &Report { valid: verdict.is_ok(), leaves, score, reason, flaws })?;
        match verdict {
            Ok(_) if leaves == 0 => say!("note: the contest shows a maze without leaves as \"Wrong Answer\""),
            Err(_) if !self.lenient && check_leniently(&garden, &bytes).is_ok() => {
                say!("note: `nowruz check GARDEN MAZE --lenient -o MAZE` mends the spelling in place")
            }
            _ => {}
        }
        Ok(if verdict.is_ok() { Exit::Done } else { Exit::Invalid })
    }

    fn write(&self, mut file: MazeFile, maze: &Maze) -> Result<()> {
        file.recognise(&self.maze, maze);
        if let Saved::Kept(kept) = file.offer(maze)? {
            say!(
                "kept {}: it has a better maze, with {}",
                file.target().name().display(),
                counted(kept.leaves(), "leaf", "leaves")
            );
        }
        Ok(())
    }

    fn print(&self, garden: &Garden, report: &Report) -> Result<()> {
        let text = match report {
            _ if self.json => return terminal::print_json(report),
            Report { flaws: Some(Flaws { flaws, flaw_count }), .. } => {
                let count = counted(*flaw_count as u64, "flaw", "flaws");
                let cut = if *flaw_count > flaws.len() {
                    format!(", of which the first {MOST_FLAWS} are")
                } else {
                    String::new()
                };
                format!(
                    "{}\n  {}",
                    harmless(&format!("invalid: {}: {count}{cut}:", self.maze)),
                    flaws.join("\n  ")
                )
            }
            Report { reason: Some(reason), .. } => harmless(&format!("invalid: {}: {reason}", self.maze)),
            Report { leaves, .. } => format!("valid: {}", garden.describe(*leaves)),
        };
        terminal::print(text + "\n")
    }
}

/// With the flaws of a maze that can be read and is invalid.
fn judge_leniently(garden: &Garden, bytes: &[u8]) -> (Result<Maze, Rejection>, Option<Flaws>) {
    let plan = match Plan::read_leniently(bytes, garden.size()) {
        Ok(plan) => plan,
        Err(error) => return (Err(error.into()), None),
    };
    let verdict = judge(garden, plan.clone());
    let flaws = verdict.is_err().then(|| flaws(garden, &plan)).map(|all| Flaws {
        flaws: all.iter().take(MOST_FLAWS).map(ToString::to_string).collect(),
        flaw_count: all.len(),
    });
    (verdict.map_err(Rejection::from), flaws)
}
