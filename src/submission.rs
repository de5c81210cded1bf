//! The zip that `pack` writes.

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use nowruz_common::{Garden, Maze, judge};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files::{Form, Item, Listing};
use crate::folder::rocks_of;

/// Each maze with its garden, by its name in the zip.
#[derive(Default)]
pub(crate) struct Submission<'a>(pub(crate) BTreeMap<String, (&'a Garden, Maze)>);

impl Submission<'_> {
    pub(crate) fn zipped(&self) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, (_, maze)) in &self.0 {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o644))?;
            zip.write_all(maze.to_string().as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Whether each entry of the zip at `path` is a maze that one of ours matches or beats. Ours is the one with the
    /// same name, or else any with the same rocks.
    pub(crate) fn supersedes(&self, path: &Path) -> bool {
        let by_rocks: HashMap<_, _> = self.0.values().map(|ours| (rocks_of(ours.0.ground()), ours)).collect();
        let is_matched = |item: &Item| {
            let plan = item.source.plan().ok().filter(|_| item.form == Form::File)?;
            let ground = plan.ground();
            let namesake = self.0.get(item.name.to_str()?).filter(|(garden, _)| *garden.ground() == ground);
            let (garden, ours) = namesake.or_else(|| by_rocks.get(&rocks_of(&ground)).copied())?;
            Some(judge(garden, plan).ok()?.leaves() <= ours.leaves())
        };
        // Two gardens can have the same rocks, so the count matters too.
        Listing::open(path).is_ok_and(|old| {
            old.items.len() <= self.0.len() && old.items.iter().all(|item| is_matched(item) == Some(true))
        })
    }
}
