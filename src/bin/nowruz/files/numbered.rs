//! A folder of many mazes of one garden, as 0001.out, 0002.out and so on.

use std::path::{Path, PathBuf};

use anyhow::Result;
use nowruz::{Garden, Maze};

use super::{MazeFile, Overwrite, Saved, Source, Target, create_folder};
use crate::terminal::{counted, say};

pub(crate) struct Numbered<'a> {
    folder: &'a Path,
    input: &'a Source,
    garden: &'a Garden,
    overwrite: Overwrite,
    written: u64,
    /// The files that held a better maze.
    kept: Vec<PathBuf>,
}

impl<'a> Numbered<'a> {
    /// `input` is the garden's file. A folder that cannot take the first maze is refused.
    pub(crate) fn create(
        folder: &'a Path,
        input: &'a Source,
        garden: &'a Garden,
        overwrite: Overwrite,
    ) -> Result<Self> {
        create_folder(folder)?;
        let numbered = Self { folder, input, garden, overwrite, written: 0, kept: Vec::new() };
        numbered.next_file()?;
        Ok(numbered)
    }

    pub(crate) fn push(&mut self, maze: &Maze) -> Result<()> {
        if let Saved::Kept(_) = self.next_file()?.offer(maze)? {
            self.kept.push(self.next_name());
        }
        self.written += 1;
        Ok(())
    }

    /// Says where the folder differs from the list.
    pub(crate) fn close(self) {
        if let Some(first) = self.kept.first() {
            let files = counted(self.kept.len() as u64, "file holds", "files hold");
            say!(
                "note: {files} a better maze, which is kept in place of the listed one; the first is {}",
                first.display()
            );
        }
        if self.next_name().exists() {
            say!(
                "note: {} and any later files were there before, and are left alone",
                self.next_name().display()
            );
        }
    }

    fn next_name(&self) -> PathBuf {
        self.folder.join(format!("{:04}.out", self.written + 1))
    }

    fn next_file(&self) -> Result<MazeFile<'a>> {
        MazeFile::open(Target::new(&self.next_name(), [self.input], self.overwrite)?, self.garden)
    }
}
