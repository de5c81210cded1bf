//! `nowruz lakes`, `tape`, `stones` and `meet`. Their JSON counts rows and columns from 1.

use std::fmt::Display;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use itertools::Itertools;
use nowruz::Position;
use nowruz::ReadError;
use nowruz_companions::{lakes, meet, stones, tape};
use serde::Serialize;

use crate::exit::Exit;
use crate::files::Source;
use crate::terminal::{self, counted};

#[derive(Subcommand)]
pub(super) enum Companion {
    /// Fill the fewest cells so that k lakes remain (Codeforces 723D)
    #[command(after_help = "Example:\n  printf '3 3 0\\n***\\n*.*\\n***\\n' | nowruz lakes --json")]
    Lakes(Problem),
    /// Cover the holes of a board with the fewest strips (Baekjoon 2414)
    #[command(after_help = "Example:\n  printf '2 3\\n***\\n.*.\\n' | nowruz tape --json")]
    Tape(Problem),
    /// Clear a field's stones with the fewest rows and columns (Baekjoon 1867)
    #[command(after_help = "Example:\n  printf '3 2\\n1 1\\n1 3\\n' | nowruz stones --json")]
    Stones(Problem),
    /// Find where friends on a line walk least to meet (Codeforces 723A)
    #[command(after_help = "Example:\n  echo 7 1 4 | nowruz meet --json")]
    Meet(Problem),
}

#[derive(Args)]
pub(super) struct Problem {
    /// The input's file, or - for standard input
    #[arg(default_value = "-")]
    file: Source,
    /// Print one JSON object, with a witness
    #[arg(long)]
    json: bool,
}

impl Companion {
    pub(super) fn run(self) -> Result<Exit> {
        match self {
            Self::Lakes(problem) => problem.answer(|input, _| lakes::solve(input), LakesReport::of),
            Self::Tape(problem) => problem.answer(solve_tape, TapeReport::of),
            Self::Stones(problem) => problem.answer(|input, _| stones::solve(input), StonesReport::of),
            Self::Meet(problem) => problem.answer(solve_meet, MeetReport::of),
        }
    }
}

impl Problem {
    fn answer<A: Display, R: Serialize>(
        self,
        solve: fn(&[u8], &Source) -> Result<A, ReadError>,
        report: fn(&A) -> R,
    ) -> Result<Exit> {
        let answer = solve(&self.file.bytes()?, &self.file).with_context(|| self.file.to_string())?;
        if self.json { terminal::print_json(&report(&answer)) } else { terminal::print(answer) }?;
        Ok(Exit::Done)
    }
}

fn solve_tape(input: &[u8], source: &Source) -> Result<tape::Taping, ReadError> {
    let (taping, skipped) = tape::solve(input)?;
    source.warn(&skipped.warnings(taping.board));
    Ok(taping)
}

fn solve_meet(input: &[u8], source: &Source) -> Result<meet::Meeting, ReadError> {
    let (meeting, skipped) = meet::solve(input)?;
    source.warn(&skipped.warnings(counted(meeting.friends as u64, "position", "positions")));
    Ok(meeting)
}

/// A row and a column.
type Cell = [usize; 2];

fn cell(at: Position) -> Cell {
    [at.row + 1, at.col + 1]
}

#[derive(Serialize)]
struct LakesReport {
    answer: usize,
    filled: Vec<Lake>,
    map: Vec<String>,
}

#[derive(Serialize)]
struct Lake {
    cells: usize,
    first: Cell,
}

impl LakesReport {
    fn of(filling: &lakes::Filling) -> Self {
        let filled = filling.filled.iter().map(|lake| Lake { cells: lake.cells, first: cell(lake.first) });
        Self {
            answer: filling.cells(),
            filled: filled.collect(),
            map: filling.map().lines().map_into().collect(),
        }
    }
}

#[derive(Serialize)]
struct TapeReport {
    answer: usize,
    strips: Vec<Strip>,
}

#[derive(Serialize)]
struct Strip {
    first: Cell,
    last: Cell,
}

impl TapeReport {
    fn of(taping: &tape::Taping) -> Self {
        let strips =
            taping.strips.iter().map(|strip| Strip { first: cell(strip.first), last: cell(strip.last) });
        Self { answer: taping.strips.len(), strips: strips.collect() }
    }
}

#[derive(Serialize)]
struct StonesReport {
    answer: usize,
    columns: Vec<usize>,
    rows: Vec<usize>,
}

impl StonesReport {
    fn of(clearing: &stones::Clearing) -> Self {
        let [rows, columns] =
            [&clearing.rows, &clearing.cols].map(|it| it.iter().map(|line| line + 1).collect_vec());
        Self { answer: rows.len() + columns.len(), columns, rows }
    }
}

#[derive(Serialize)]
struct MeetReport {
    answer: u128,
    point: i64,
}

impl MeetReport {
    fn of(meeting: &meet::Meeting) -> Self {
        Self { answer: meeting.distance, point: meeting.point }
    }
}
