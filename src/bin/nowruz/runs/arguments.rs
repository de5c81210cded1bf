//! The arguments of the subcommands that run a solver.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use nowruz::{Garden, Maze, Resources, Run, Start};

use super::watch::Log;
use crate::arguments::mebibytes;
use crate::files::{Beginning, Kind, MazeFile, Overwrite, Source, Target};

#[derive(Args)]
pub(crate) struct RunArgs {
    /// The garden's file, - for standard input, or a folder or zip of gardens
    pub(super) garden: Source,
    /// Threads to use, up to one for each core [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory for the bound's prices and for proofs. The limits of the process and its cgroup also hold
    /// [default: 1200 for prices, and for a proof 450 in `solve` and 4096 in `exact`]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    pub(crate) memory: Option<usize>,
    /// Also write a zip for `nowruz verify`, and print the bound that it proves. That may take --time once more, and the
    /// writing comes on top. For a folder of gardens it is a folder
    #[arg(long, value_name = "FILE")]
    pub(super) certificate: Option<PathBuf>,
    /// Write seconds, leaves and bound to this CSV file as the run goes
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    #[command(flatten)]
    pub(super) overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Show no progress
    #[arg(short, long)]
    pub(super) quiet: bool,
}

/// Those of a subcommand that makes a maze.
#[derive(Args)]
pub(crate) struct MazeArgs {
    /// Write the maze here, unless the file holds a better one [default: standard output]. For a folder of gardens this
    /// is a folder, and each maze there is improved
    #[arg(short, long, value_name = "MAZE")]
    pub(crate) output: Option<PathBuf>,
    /// Start from this maze. Where it shuts a kept cell, it is mended
    #[arg(long, value_name = "MAZE")]
    pub(super) start: Option<Source>,
    /// Go on from the maze in the file of -o, if there is one
    #[arg(long, requires = "output")]
    resume: bool,
}

impl RunArgs {
    pub(crate) fn is_for_folder(&self) -> bool {
        matches!(&self.garden, Source::File(path) if crate::files::can_list(path))
    }

    /// All that the command may take.
    pub(super) fn resources(&self) -> Resources {
        Resources::available().within(self.threads.map(usize::from), self.memory)
    }

    /// `outputs` are the command's others. The log of a run that `goes_on` does not supersede the last one.
    pub(super) fn open_log<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Source>,
        outputs: [Option<&Path>; 2],
        goes_on: bool,
    ) -> Result<Option<Log>> {
        let Some(path) = &self.log else { return Ok(None) };
        let target = Target::new(path, inputs, self.overwrite)?;
        outputs.into_iter().flatten().try_for_each(|output| target.ensure_apart_from(output))?;
        let fate = target.fate(|kind| kind == Kind::Log && !goes_on)?;
        Ok(Some(Log::new(target, fate)))
    }
}

impl MazeArgs {
    /// Whether the run goes on from an earlier one.
    pub(super) fn goes_on(&self) -> bool {
        self.resume || self.start.is_some()
    }

    /// The maze to start from, and the file for the result. Of two starts the better is taken.
    pub(super) fn open<'a>(
        &self,
        garden: &'a Garden,
        args: &RunArgs,
    ) -> Result<(Option<Start>, Option<MazeFile<'a>>)> {
        let given = self.start.as_ref().map(|start| start.start(garden)).transpose()?;
        let open =
            |path: &PathBuf| MazeFile::open(Target::new(path, [&args.garden], args.overwrite)?, garden);
        let file = self.output.as_ref().map(open).transpose()?;
        let held = file.as_ref().filter(|_| self.resume).map_or(Ok(None), MazeFile::resumed)?;
        Ok((Beginning::best(given.into_iter().chain(held)), file))
    }
}

/// It is an error if not even the search fits in the memory.
pub(crate) fn new_run(
    garden: &Garden,
    start: Option<&Maze>,
    seed: u64,
    threads: usize,
    memory: Option<usize>,
) -> Result<Run> {
    Resources::ensure_room_for(garden)?;
    let mut run = Run::with_start(garden, start, seed)?;
    run.set_threads(threads);
    memory.into_iter().for_each(|bytes| run.set_memory(bytes));
    Ok(run)
}
