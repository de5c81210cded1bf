//! Reading and writing the user's files.

mod maze_file;
mod source;
mod target;

pub(crate) use maze_file::{MazeFile, Saved};
pub(crate) use source::Source;
pub(crate) use target::Target;
