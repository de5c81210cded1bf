//! `nowruz pack`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use itertools::{Itertools, chain};
use nowruz::Score;

use super::score::Folders;
use crate::exit::{self, Exit, InvalidMaze};
use crate::files::{Kind, Overwrite, Target};
use crate::folder::{Match, Mazes, Naming, Task, Verdict};
use crate::submission::Submission;
use crate::table::{Table, or_dash};
use crate::terminal::{counted, say, say_line};

/// The gardens that the judge has a name for, by that name.
type Named<'a> = BTreeMap<String, &'a (Task, Match)>;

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
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Pack {
    pub(super) fn run(self) -> Result<Exit> {
        let (gardens, mazes) = self.folders.open(0)?;
        let with_match = |task| {
            let found = mazes.find(&task);
            (task, found)
        };
        let tasks = gardens.survey()?.map(with_match).collect_vec();
        let named = self.named(&tasks)?;
        mazes.tell_of_the_rest(tasks.iter().map(|(_, found)| found));
        let inputs = chain(tasks.iter().map(|(task, _)| &task.source), mazes.sources());
        let target = Target::new(&self.output, inputs, self.overwrite)?;
        let submission = judged(named, &mazes)?;
        let zip = submission.zipped()?;
        let fate = target.fate(|kind| kind == Kind::Zip && submission.supersedes(target.name()))?;
        target.write(fate, |file| file.write_all(&zip))?;
        self.tell(&submission, zip.len());
        Ok(Exit::Done)
    }

    fn tell(&self, Submission(mazes): &Submission, zip: usize) {
        let (mut table, mut largest) = (Table::new(["file", "points", "bytes"]), 0);
        for (name, (garden, maze)) in mazes {
            let bytes = maze.to_string().len();
            largest = largest.max(bytes);
            table.push([name.clone(), or_dash(garden.score(maze.leaves())), bytes.to_string()], "");
        }
        table.to_string().lines().for_each(say_line);
        let points: Option<Score> =
            mazes.values().filter_map(|(garden, maze)| garden.score(maze.leaves())).sum1();
        say!(
            "packed {} in {}, {zip} bytes{}",
            counted(mazes.len() as u64, "maze", "mazes"),
            self.output.display(),
            points.map_or(String::new(), |points| format!(", {points} points"))
        );
        if let Some(limit) = self.names.usual_limit.filter(|&limit| largest > limit) {
            say!(
                "note: CMS takes {limit} bytes a file by default, and no maze of these gardens is smaller than yours. \
                 Submit the zip as it is. If you run the judge, set its max_submission_length to {largest} or more."
            );
        }
    }

    fn named<'a>(&self, tasks: &'a [(Task, Match)]) -> Result<Named<'a>> {
        let mut named = BTreeMap::new();
        for matched @ (task, _) in tasks {
            match self.names.name(&task.stem, self.shift) {
                Err(reason) => say!("warning: left out {}: {reason}", task.name),
                Ok(name) => {
                    if let Some((rival, _)) = named.insert(name.clone(), matched) {
                        bail!("{} and {} would both be {name}: rename one", rival.name, task.name);
                    }
                }
            }
        }
        Ok(named)
    }
}

/// It tells of every fault, and any but a missing maze is an error.
fn judged<'a>(named: Named<'a>, mazes: &Mazes) -> Result<Submission<'a>> {
    let (mut files, mut unusable, mut invalid) = (BTreeMap::new(), 0u32, 0u32);
    for (name, (task, found)) in named {
        match Verdict::of(task, mazes, found, Default::default()) {
            Ok((garden, Verdict::Valid(maze))) => drop(files.insert(name, (garden, maze))),
            Ok((_, Verdict::Missing(reason))) => say!("warning: {reason}, so the zip has no {name}"),
            Ok((_, Verdict::Invalid(reason))) => {
                say!("invalid: {reason}");
                invalid += 1;
            }
            Ok((_, Verdict::Unclear(reason))) => {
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
    Ok(Submission(files))
}
