//! `nowruz check`

use anyhow::Result;
use clap::Args;
use nowruz_common::{Maze, Rejection, Score, check};
use serde::Serialize;

use crate::exit::Exit;
use crate::files::Source;
use crate::summary::describe;
use crate::terminal::{self, harmless, say};

/// Give the official checker's verdict on a maze
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz check garden.in garden.out")]
pub(super) struct Check {
    /// The garden's file, or - for standard input
    garden: Source,
    /// The maze's file, or - for standard input
    maze: Source,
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
}

impl Check {
    pub(super) fn run(self) -> Result<Exit> {
        self.garden.ensure_apart_from(&self.maze)?;
        let garden = self.garden.garden()?;
        let verdict = check(&garden, &self.maze.bytes()?);
        let leaves = verdict.as_ref().map_or(0, Maze::leaves);
        let reason = verdict.as_ref().err().map(Rejection::to_string);
        if self.json {
            let score = garden.score(leaves).map(Score::points);
            terminal::print_json(&Report { valid: verdict.is_ok(), leaves, score, reason })?;
        } else if let Some(reason) = reason {
            terminal::print(harmless(&format!("invalid: {}: {reason}", self.maze)) + "\n")?;
        } else {
            terminal::print(format_args!("valid: {}\n", describe(&garden, leaves)))?;
        }
        match verdict {
            Ok(_) if leaves == 0 => say!("note: the contest shows a maze without leaves as \"Wrong Answer\""),
            Err(Rejection::Misspelt { .. }) => {
                say!("note: `nowruz solve GARDEN -o MAZE --passes 0` mends it in place")
            }
            _ => {}
        }
        Ok(if verdict.is_ok() { Exit::Done } else { Exit::Invalid })
    }
}
