//! Inputs that are only numbers.

use nowruz_common::text::{Line, lines};

/// The lines between any title and a closing code fence. Prose among the numbers stays in, to be refused.
pub(crate) fn data_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).skip_while(|line| !line.starts_with_number()).take_while(|line| !line.is_code_fence())
}
