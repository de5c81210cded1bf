//! Reading and writing the user's files.

mod archive;
mod beginning;
mod destination;
mod kind;
mod listing;
mod lock;
mod maze_file;
mod numbered;
mod picture_file;
mod replace;
mod source;
mod target;

pub(crate) use beginning::Beginning;
pub(crate) use kind::Kind;
pub(crate) use listing::{Form, Item, Listing, can_list};
pub(crate) use maze_file::{MazeFile, Saved};
pub(crate) use numbered::Numbered;
pub(crate) use picture_file::{Format, PictureFile};
pub(crate) use source::Source;
pub(crate) use target::{Fate, Overwrite, Target, create_folder};
