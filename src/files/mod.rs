//! Reading and writing the user's files.

mod archive;
mod listing;
mod lock;
mod maze_file;
mod replace;
mod source;
mod target;

pub(crate) use listing::{Form, Item, can_list, is_document, is_hidden, list};
pub(crate) use maze_file::{MazeFile, Saved};
pub(crate) use source::Source;
pub(crate) use target::Target;
