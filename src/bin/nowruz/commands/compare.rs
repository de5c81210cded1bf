//! `nowruz compare`

use std::cmp::max_by_key;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use itertools::Itertools;
use nowruz::{Garden, Maze};

use crate::exit::{self, Exit};
use crate::files::{Beginning, MazeFile, Overwrite, Saved, Source, Target, can_list};
use crate::folder::{Form, Gardens, Match, Mazes, Outputs, Ranking, Spelling, Task, Verdict, answers_in};
use crate::terminal::{counted, say};

const EXAMPLES: &str = "Examples:
  nowruz compare inputs mine theirs.zip -o best
  nowruz compare inputs mine codeforces.zip --shift 0,1
  nowruz compare garden.in answers/*.txt --lenient --csv > marks.csv";

/// Rank several sources of mazes, and gather the best
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Compare {
    /// The folder or zip of gardens, or one garden
    inputs: PathBuf,
    /// The folders or zips of mazes. For one garden each file is a source, in a folder or zip too
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// Write each garden's best maze to this folder, unless it holds a better one. For one garden it is a file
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
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    form: Form,
}

impl Compare {
    pub(super) fn run(self) -> Result<Exit> {
        let is_one_garden = self.inputs.exists() && !can_list(&self.inputs) || self.inputs.as_os_str() == "-";
        if is_one_garden { self.for_one_garden() } else { self.for_a_folder() }
    }

    fn for_one_garden(&self) -> Result<Exit> {
        ensure!(self.shift == [0], "--shift is for a folder of gardens");
        let input = Source::from(self.inputs.clone().into_os_string());
        let garden = input.garden()?;
        let answers: Vec<Source> =
            self.sources.iter().map(|path| answers_in(path, &input)).flatten_ok().try_collect()?;
        ensure!(
            !answers.is_empty(),
            "there is no answer in {}",
            self.sources.iter().map(|it| it.display()).format(" or ")
        );
        let inputs = answers.iter().chain([&input]);
        let open = |path: &PathBuf| MazeFile::open(Target::new(path, inputs, self.overwrite)?, &garden);
        let file = self.output.as_ref().map(open).transpose()?;

        let mut ranking = Ranking::of(answers.iter().map(Source::to_string));
        let verdicts =
            answers.iter().map(|answer| Verdict::of_file(&garden, answer, self.spelling)).collect();
        let best = ranking.add(&input.file_name(), Ok((&garden, verdicts)));
        let exit = ranking.print(self.form)?;
        file.zip(best).map(|(mut file, best)| offer(&mut file, &best, &best)).transpose()?;
        Ok(exit)
    }

    fn for_a_folder(&self) -> Result<Exit> {
        let gardens = Gardens::open(&self.inputs)?;
        let (mut sources, tasks) = (self.open_sources(&gardens)?, gardens.survey()?);
        let outputs =
            self.output.as_ref().map(|path| Outputs::create(path, &gardens, self.overwrite)).transpose()?;
        let mut ranking = Ranking::of(self.sources.iter().map(|path| path.display().to_string()));
        let mut saving = Exit::Done;
        for task in tasks {
            let verdict = |(mazes, matches): &mut (Mazes, Vec<Match>)| {
                matches.push(mazes.find(&task));
                Ok(Verdict::of(&task, mazes, &matches[matches.len() - 1], self.spelling)?.1)
            };
            let verdicts: Result<Vec<_>> =
                sources.iter_mut().map(verdict).collect_vec().into_iter().collect();
            let best = ranking.add(&task.name, task.garden().and_then(|garden| Ok((garden, verdicts?))));
            if let (Some(maze), Ok(garden), Some(outputs)) = (best, task.garden(), &outputs)
                && let Err(error) = save(&task, garden, &maze, outputs)
            {
                saving = exit::report(&error);
            }
        }
        sources.iter().for_each(|(mazes, matches)| mazes.tell_of_the_rest(matches));
        Ok(ranking.print(self.form)?.max(saving))
    }

    fn open_sources(&self, gardens: &Gardens) -> Result<Vec<(Mazes, Vec<Match>)>> {
        ensure!(
            [1, self.sources.len()].contains(&self.shift.len()),
            "--shift takes one number, or one for each source"
        );
        let open = |(path, &shift): (&PathBuf, &i32)| {
            ensure!(
                can_list(path) || !path.exists(),
                "{} is no folder or zip; to compare single files, name their one garden first",
                path.display()
            );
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
    offer(&mut file, offered, maze)
}

/// It says so if the file ends with a better maze than the `best` of the sources.
fn offer(file: &mut MazeFile, offered: &Maze, best: &Maze) -> Result<()> {
    let leaves = match file.offer(offered)? {
        Saved::Offered => offered.leaves(),
        Saved::Kept(kept) => kept.leaves(),
    };
    if leaves > best.leaves() {
        say!(
            "{} keeps a better maze, with {}",
            file.target().name().display(),
            counted(leaves, "leaf", "leaves")
        );
    }
    Ok(())
}
