//! `nowruz pack`

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use itertools::{Itertools, chain};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::score::Folders;
use crate::exit::{self, Exit, InvalidMaze};
use crate::files::Target;
use crate::folder::{Mazes, Naming, Task, Verdict};
use crate::table::Table;
use crate::terminal::{counted, say, say_line};

/// The text of each maze, by its name in the zip.
type Files = BTreeMap<String, String>;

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
        let (gardens, mazes) = self.folders.open(0)?;
        let tasks = gardens.survey()?.collect_vec();
        let named = self.named(&tasks)?;
        let read = tasks.iter().flat_map(|task| chain([&task.source], mazes.claim(task))).collect_vec();
        mazes.tell_of_the_rest();
        let target = Target::new(&self.output, read)?;
        let files = judged(named, &mazes)?;
        let zip = zipped(&files)?;
        target.write(&zip)?;
        self.tell_sizes(&files, zip.len());
        Ok(Exit::Done)
    }

    fn tell_sizes(&self, files: &Files, zip: usize) {
        let mut table = Table::new(["file", "bytes"]);
        for (name, text) in files {
            let passed = self.names.usual_limit.filter(|&limit| text.len() > limit);
            let remark = passed.map(|limit| format!("over the judge's default limit of {limit}"));
            table.push([name.clone(), text.len().to_string()], &remark.unwrap_or_default());
        }
        table.to_string().lines().for_each(say_line);
        say!(
            "packed {} in {}, {zip} bytes",
            counted(files.len() as u64, "maze", "mazes"),
            self.output.display()
        );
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

/// It tells of every fault, and any but a missing maze is an error.
fn judged(named: BTreeMap<String, &Task>, mazes: &Mazes) -> Result<Files> {
    let (mut files, mut unusable, mut invalid) = (Files::new(), 0u32, 0u32);
    for (name, task) in named {
        match Verdict::of(task, mazes).map(|(_, verdict)| verdict) {
            Ok(Verdict::Valid(maze)) => drop(files.insert(name, maze.to_string())),
            Ok(Verdict::Missing(reason)) => say!("warning: {reason}, so the zip has no {name}"),
            Ok(Verdict::Invalid(reason)) => {
                say!("invalid: {reason}");
                invalid += 1;
            }
            Ok(Verdict::Unclear(reason)) => {
                say!("error: {reason}");
                unusable += 1;
            }
            Err(error) => {
                exit::report(&error);
                unusable += 1;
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
        unusable == 0,
        "{} not be judged, so no zip was written",
        counted(unusable, "maze could", "mazes could")
    );
    ensure!(!files.is_empty(), "there is no maze to pack");
    Ok(files)
}

fn zipped(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o644))?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
