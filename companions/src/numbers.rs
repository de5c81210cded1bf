//! Inputs that are only numbers.

use nowruz_common::text::{Line, ReadError, lines};

/// The lines between any title and a closing code fence. Prose among the numbers stays in, to be refused.
pub(crate) fn data_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).skip_while(|line| !line.starts_with_number()).take_while(|line| !line.is_code_fence())
}

/// Refuses a title that could be numbers with a slip, such as `I2` or `x = 7 1 4`. `Sample 1` could not.
pub(crate) fn refuse_skipped_numbers<'a>(
    mut skipped: impl Iterator<Item = Line<'a>>,
) -> Result<(), ReadError> {
    let Some(line) = skipped.find(|&line| could_be_numbers(line)) else { return Ok(()) };
    let cause = format!("{} could be damaged data, or a title: mend or remove the line", line.quoted());
    Err(ReadError::new(line.start(), cause))
}

fn could_be_numbers(line: Line) -> bool {
    let is_digit_like = |character: char| character.is_ascii_digit() || "IlO".contains(character);
    let text = line.text();
    let mut words = text.split(|character: char| !character.is_alphabetic());
    let has_word = words.any(|word| word.chars().count() >= 3 && !word.chars().all(is_digit_like));
    let numbers = line.numbers().filter(Result::is_ok).take(2).count();
    let is_heading = text.starts_with('#') || line.is_code_fence();
    !is_heading && (numbers == 2 || text.contains(is_digit_like) && !has_word)
}
