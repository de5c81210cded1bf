//! Finding the folder that holds the gardens or the mazes, in the folder or zip that the user named.
//!
//! ```text
//!  top/LICENSE
//!  top/mazes/01.out        this folder is read
//!  top/mazes/old/01.out    and nothing under it is searched
//! ```

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use super::name::Name;
use crate::files::{Form, Item, Listing, Source, can_list};
use crate::terminal::say;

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
        anyhow!(
            "{} each hold {what}: give just one, or for `compare` each",
            several.map(|home| home.place).format(" and ")
        )
    })?;
    Ok(home.unwrap_or(named))
}

/// The file at this path, or each one in this folder or zip and its subfolders, whatever its name. None is the `garden`.
pub(crate) fn answers_in(path: &Path, garden: &Source) -> Result<Vec<Source>> {
    ensure!(path.exists(), "there is no file, folder or zip {}", path.display());
    let (mut answers, mut pending, mut seen) = (Vec::new(), Vec::new(), 0);
    if can_list(path) {
        pending.push(Listing::open(path)?)
    } else {
        answers.push(Source::File(path.into()))
    }
    while let Some(listing) = pending.pop() {
        seen += listing.items.len();
        ensure!(seen <= MOST_ITEMS, "{} holds over {MOST_ITEMS} items", path.display());
        let first = pending.len();
        for item in listing.items {
            match item.form {
                _ if Name::of(&item.name).is_hidden() => say!("skipped {}: hidden", item.source),
                Form::Folder => pending.insert(first, Listing::of(item.source)?),
                Form::Special => say!("skipped {}: not a regular file", item.source),
                Form::File | Form::BrokenLink => answers.push(item.source),
            }
        }
    }
    answers.retain(|answer| !answer.is_same_folder(garden));
    Ok(answers)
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
