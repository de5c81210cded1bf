//! The zip that `pack` writes.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use nowruz::{Garden, Maze, judge};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files::{Form, Item, Listing};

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

    /// Whether each entry of the zip at `path` is a maze that one of ours, with the same rocks, matches or beats.
    pub(crate) fn supersedes(&self, path: &Path) -> bool {
        let theirs = |item: &Item| {
            let plan = item.source.plan().ok().filter(|_| item.form == Form::File)?;
            let ground = plan.ground();
            Some((ground.clone(), judge(&Garden::new(ground, None), plan).ok()?.leaves()))
        };
        let theirs =
            Listing::open(path).ok().and_then(|old| old.items.iter().map(theirs).collect::<Option<Vec<_>>>());
        let ours =
            self.0.values().map(|(garden, maze)| (garden.unkept_ground(), maze.leaves())).into_group_map();
        // Gardens can have the same rocks, so the best is held against the best, and so on down.
        let is_matched = |(ground, theirs): (_, Vec<u32>)| {
            let mut ours = ours.get(&ground).into_iter().flatten().sorted().rev();
            theirs.iter().sorted().rev().all(|leaves| ours.next() >= Some(leaves))
        };
        theirs.is_some_and(|theirs| theirs.into_iter().into_group_map().into_iter().all(is_matched))
    }
}
