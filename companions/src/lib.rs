//! Four classic contest problems. Each module reads its judge's input, and returns an answer that holds a
//! witness and displays as that judge expects.

mod cover;
pub mod lakes;
mod mark;
pub mod meet;
mod numbers;
pub mod stones;
pub mod tape;

/// The most rows, and the most columns, of a map, a board or a field.
pub const MAX_SIDE: usize = 1024;
