//! Finding the folder that holds the gardens or the mazes, in the folder or zip that the user named.
//!
//! ```text
//!  top/LICENSE
//!  top/mazes/01.out        this folder is read
//!  top/mazes/old/01.out    and nothing under it is searched
//! ```

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::name::Name;
use crate::files::{Form, Item, Listing};

/// The search gives up after looking at this many items. Links can make a folder endless.
const MOST_ITEMS: usize = 50_000;

/// The one outermost folder that has a wanted item, or else the named one. It is an error if there are several.
pub(super) fn home_of(what: &str, path: &Path, is_wanted: impl Fn(&Item) -> bool) -> Result<Listing> {
    let named = Listing::open(path)?;
    if named.items.iter().any(&is_wanted) {
        return Ok(named);
    }
    // `zip -r Z ../mazes` stores the `..`. Beside the zip's own folders, it holds only strays.
    let (above, below): (Vec<_>, _) = subfolders(&named).partition(|folder| folder.name == "..");
    let homes =
        [below, above].into_iter().map(|start| homes(start, &is_wanted)).find(|homes| !homes.is_empty());
    let home = homes.into_iter().flatten().at_most_one().map_err(|several| {
        anyhow!("{} each hold {what}: give just one", several.map(|home| home.place).format(" and "))
    })?;
    Ok(home.unwrap_or(named))
}

fn homes(start: Vec<Item>, is_wanted: &impl Fn(&Item) -> bool) -> Vec<Listing> {
    let (mut pending, mut homes, mut seen) = (VecDeque::from(start), Vec::<Listing>::new(), 0);
    while let Some(folder) = pending.pop_front().filter(|_| seen < MOST_ITEMS) {
        let Ok(listing) = Listing::of(folder.source) else { continue };
        seen += listing.items.len();
        if !listing.items.iter().any(is_wanted) {
            pending.extend(subfolders(&listing));
        } else if !homes.iter().any(|home| home.place.is_same_folder(&listing.place)) {
            homes.push(listing);
        }
    }
    homes
}

fn subfolders(listing: &Listing) -> impl Iterator<Item = Item> {
    let is_searched = |item: &&Item| item.form == Form::Folder && !Name::of(&item.name).is_hidden();
    listing.items.iter().filter(is_searched).cloned()
}
