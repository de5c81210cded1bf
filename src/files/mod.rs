//! Reading and writing the user's files.

mod lock;
mod maze_file;
mod replace;
mod source;
mod target;

pub(crate) use maze_file::{MazeFile, Saved};
pub(crate) use source::Source;
pub(crate) use target::Target;
