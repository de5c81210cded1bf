//! `nowruz compare`

use std::cmp::max_by_key;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use itertools::Itertools;
use nowruz::{Garden, Maze};

use crate::exit::{self, Exit};
use crate::files::{Beginning, Overwrite, Saved};
use crate::folder::{Gardens, Match, Mazes, Outputs, Ranking, Task};
use crate::terminal::{counted, say};

const EXAMPLES: &str = "Examples:
  nowruz compare inputs mine theirs.zip -o best
  nowruz compare inputs mine codeforces.zip --shift 0,1";

/// Compare folders or zips of mazes, and gather the best
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Compare {
    /// The folder or zip of gardens
    inputs: PathBuf,
    /// The folders or zips of mazes
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// Write each garden's best maze to this folder, unless it holds a better one
    #[arg(short, long, value_name = "OUTPUTS")]
    output: Option<PathBuf>,
    /// Add this to a garden's number to get its maze's: one for all sources, or one for each
    #[arg(
        long,
        value_name = "N,...",
        default_value = "0",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    shift: Vec<i32>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub(super) fn run(self) -> Result<Exit> {
        let gardens = Gardens::open(&self.inputs)?;
        let (mut sources, tasks) = (self.open_sources(&gardens)?, gardens.survey()?);
        let outputs =
            self.output.as_ref().map(|path| Outputs::create(path, &gardens, self.overwrite)).transpose()?;
        let mut ranking = Ranking::of(self.sources.iter().map(|path| path.display().to_string()));
        let mut saving = Exit::Done;
        for task in tasks {
            if let (Some((garden, maze)), Some(outputs)) = (ranking.judge(&task, &mut sources), &outputs)
                && let Err(error) = save(&task, garden, &maze, outputs)
            {
                saving = exit::report(&error);
            }
        }
        sources.iter().for_each(|(mazes, matches)| mazes.tell_of_the_rest(matches));
        Ok(ranking.print(self.json)?.max(saving))
    }

    fn open_sources(&self, gardens: &Gardens) -> Result<Vec<(Mazes, Vec<Match>)>> {
        ensure!(
            [1, self.sources.len()].contains(&self.shift.len()),
            "--shift takes one number, or one for each source"
        );
        let open = |(path, &shift): (&PathBuf, &i32)| {
            let is_output =
                self.output.iter().any(|output| same_file::is_same_file(path, output).unwrap_or(false));
            ensure!(shift == 0 || !is_output, "-o would write over the shifted mazes in {}", path.display());
            Ok((Mazes::open(path, gardens, shift)?, Vec::new()))
        };
        self.sources.iter().zip(self.shift.iter().cycle()).map(open).try_collect()
    }
}

fn save(task: &Task, garden: &Garden, maze: &Maze, outputs: &Outputs) -> Result<()> {
    let (mut file, held) = outputs.open(task, garden, &outputs.mazes.find(task))?;
    // One under another name must not come to lie behind a worse one under ours.
    let offered = held
        .iter()
        .filter_map(Beginning::maze)
        .fold(maze, |best, held| max_by_key(best, held, |it| it.leaves()));
    let leaves = match file.offer(offered)? {
        Saved::Offered => offered.leaves(),
        Saved::Kept(kept) => kept.leaves(),
    };
    if leaves > maze.leaves() {
        say!(
            "{} keeps a better maze, with {}",
            file.target().name().display(),
            counted(leaves, "leaf", "leaves")
        );
    }
    Ok(())
}
