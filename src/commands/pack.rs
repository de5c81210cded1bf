//! `nowruz pack`

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use itertools::Itertools;
use nowruz_common::Maze;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::score::Folders;
use crate::exit::{self, Exit, InvalidMaze};
use crate::files::{Source, Target};
use crate::folder::{Naming, Task, Verdict};
use crate::terminal::{counted, say};

/// Judge a folder of mazes, and zip them for submission
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz pack inputs outputs -o submission.zip --names codeforces")]
pub(super) struct Pack {
    #[command(flatten)]
    folders: Folders,
    /// The zip to write
    #[arg(short, long, value_name = "ZIP")]
    output: PathBuf,
    /// cms (output_01.txt), codeforces (01.out), or a pattern with {nn}, {name} or the bare number, n in braces
    #[arg(long, value_name = "JUDGE|PATTERN", default_value = "cms")]
    names: Naming,
    /// Add this to the number in each garden's name
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    shift: i32,
}

impl Pack {
    pub(super) fn run(self) -> Result<Exit> {
        let tasks = self.folders.tasks()?.collect_vec();
        let inputs = tasks
            .iter()
            .flat_map(|task| [task.source.clone(), Source::File(task.maze.clone())])
            .collect_vec();
        let target = Target::new(&self.output, &inputs)?;
        let (mut mazes, mut unreadable, mut invalid) = (BTreeMap::new(), 0u32, 0u32);
        for (name, task) in self.named(&tasks)? {
            match task.garden().map(|garden| Verdict::of(task, garden)) {
                Ok(Verdict::Valid(maze)) => drop(mazes.insert(name, maze)),
                Ok(Verdict::Missing) => {
                    say!("warning: {} is missing, so {} scores 0", task.maze.display(), task.name)
                }
                Ok(Verdict::Invalid(reason)) => {
                    say!("invalid: {reason}");
                    invalid += 1;
                }
                Err(error) => {
                    exit::report(&error);
                    unreadable += 1;
                }
            }
        }
        if invalid > 0 {
            bail!(InvalidMaze(format!(
                "{} invalid, so no zip was written",
                counted(invalid, "maze is", "mazes are")
            )));
        }
        ensure!(
            unreadable == 0,
            "{} unusable, so no zip was written",
            counted(unreadable, "garden is", "gardens are")
        );
        ensure!(!mazes.is_empty(), "there is no maze to pack");
        target.write(&zipped(&mazes)?)?;
        say!("packed {} in {}", counted(mazes.len() as u64, "maze", "mazes"), self.output.display());
        Ok(Exit::Done)
    }

    /// The tasks that the judge has a name for.
    fn named<'a>(&self, tasks: &'a [Task]) -> Result<BTreeMap<String, &'a Task>> {
        let mut named = BTreeMap::new();
        for task in tasks {
            match self.names.name(&task.stem, self.shift) {
                Err(reason) => say!("warning: left out {}: {reason}", task.name),
                Ok(name) => {
                    if let Some(rival) = named.insert(name.clone(), task) {
                        bail!("{} and {} would both be {name}: rename one", rival.name, task.name);
                    }
                }
            }
        }
        Ok(named)
    }
}

fn zipped(mazes: &BTreeMap<String, Maze>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, maze) in mazes {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o644))?;
        zip.write_all(maze.to_string().as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
