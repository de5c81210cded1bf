//! A folder of many mazes of one garden, as 0001.out, 0002.out and so on.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nowruz::{Garden, Maze};

use super::{Item, Listing, MazeFile, Overwrite, Saved, Source, Target, create_folder};
use crate::terminal::{counted, say};

const FEWEST_DIGITS: usize = 4;

pub(crate) struct Numbered<'a> {
    folder: &'a Path,
    input: &'a Source,
    garden: &'a Garden,
    overwrite: Overwrite,
    /// Enough for the names to sort as their numbers do.
    digits: usize,
    written: usize,
    /// The files that held a better maze.
    kept: Vec<usize>,
}

impl<'a> Numbered<'a> {
    /// For up to `most` mazes. `input` is the garden's file. A folder that cannot take them all is refused.
    pub(crate) fn create(
        folder: &'a Path,
        most: usize,
        (input, garden): (&'a Source, &'a Garden),
        overwrite: Overwrite,
    ) -> Result<Self> {
        ensure!(folder != Path::new("-"), "-o needs a folder; without it the mazes go to standard output");
        create_folder(folder)?;
        let digits = most.to_string().len().max(FEWEST_DIGITS);
        let numbered = Self { folder, input, garden, overwrite, digits, written: 0, kept: Vec::new() };
        let number = |item: Item| item.name.to_str()?.strip_suffix(".out")?.parse().ok();
        let taken = Listing::open(folder)?
            .items
            .into_iter()
            .filter_map(number)
            .filter(|number| (1..=most).contains(number));
        taken.chain([1]).try_for_each(|number| numbered.file(number).map(drop))?;
        Ok(numbered)
    }

    pub(crate) fn push(&mut self, maze: &Maze) -> Result<()> {
        self.written += 1;
        if let Saved::Kept(_) = self.file(self.written)?.offer(maze)? {
            self.kept.push(self.written);
        }
        Ok(())
    }

    /// Says where the folder differs from the list, and returns the numbers of the files that kept a better maze.
    pub(crate) fn close(self) -> Vec<usize> {
        if let Some(&first) = self.kept.first() {
            let files = counted(self.kept.len() as u64, "file holds", "files hold");
            say!(
                "note: {files} a better maze, which is kept in place of the listed one; the first is {}",
                self.name(first).display()
            );
        }
        if let next = self.name(self.written + 1)
            && next.exists()
        {
            say!("note: {} and any later files were there before, and are left alone", next.display());
        }
        self.kept
    }

    fn name(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{number:0digits$}.out", digits = self.digits))
    }

    fn file(&self, number: usize) -> Result<MazeFile<'a>> {
        MazeFile::open(Target::new(&self.name(number), [self.input], self.overwrite)?, self.garden)
    }
}
