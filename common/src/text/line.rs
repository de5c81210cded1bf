//! From characters to lines and numbers, each of which knows its place.

use super::{Place, ReadError};

/// A line with something on it.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// An integer, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// The value.
    pub value: i64,
    /// Its first character.
    pub place: Place,
}

/// The lines of a text that are neither blank nor only a comment. LF, CRLF and CR each end a line.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text: without_comment(text) })
        .filter(|line| !line.text.chars().all(is_space))
}

/// `#` is also a rock, so it opens a comment only where a space and a word follow it.
fn without_comment(text: &str) -> &str {
    let is_word =
        |rest: &str| rest.chars().take(2).filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count() == 2;
    let opens_comment = |&hash: &usize| {
        text[..hash].chars().next_back().is_none_or(is_space) && is_word(&text[hash + "# ".len()..])
    };
    let hash = text.match_indices("# ").map(|(hash, _)| hash).find(opens_comment);
    &text[..hash.into_iter().chain(text.find("//")).min().unwrap_or(text.len())]
}

/// White space, and the invisible characters that come with text pasted from a web page.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

impl<'a> Line<'a> {
    /// The place of the line's first character.
    pub fn start(self) -> Place {
        self.place(1)
    }

    /// The place just after the line's last visible character.
    pub fn end(self) -> Place {
        self.place(self.text.trim_end_matches(is_space).chars().count() + 1)
    }

    /// The visible characters.
    pub(super) fn characters(self) -> impl Iterator<Item = (char, Place)> + Clone + use<'a> {
        let placed =
            self.text.chars().zip(1..).map(move |(character, column)| (character, self.place(column)));
        placed.filter(|&(character, _)| !is_space(character))
    }

    /// Whether the line holds integers and nothing else.
    pub fn is_numeric(self) -> bool {
        self.words().all(|(word, _)| is_integer(word))
    }

    /// How many words at the end of the line are integers.
    pub(super) fn trailing_numbers(self) -> usize {
        self.words().fold(0, |count, (word, _)| if is_integer(word) { count + 1 } else { 0 })
    }

    /// Whether the line starts with a digit or a signed digit.
    pub fn starts_with_number(self) -> bool {
        let digits = self.text.trim_start_matches(is_space).trim_start_matches(['-', '+', '\u{2212}']);
        digits.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether the line opens or closes a block of code in Markdown.
    pub fn is_code_fence(self) -> bool {
        ["```", "~~~"].iter().any(|fence| self.text.trim_start_matches(is_space).starts_with(fence))
    }

    /// Each word as an integer.
    pub fn numbers(self) -> impl Iterator<Item = Result<Number, ReadError>> + use<'a> {
        self.words().map(|(word, place)| {
            let shown: String = word.chars().take(24).collect();
            match word.replace('\u{2212}', "-").parse() {
                Ok(value) => Ok(Number { value, place }),
                Err(_) if is_integer(word) => Err(ReadError::new(place, "this number is too large")),
                Err(_) => Err(ReadError::new(place, format!("{shown:?} is not a whole number"))),
            }
        })
    }

    fn words(self) -> impl Iterator<Item = (&'a str, Place)> + use<'a> {
        let mut column = 1;
        self.text.split(is_space).filter_map(move |word| {
            let place = self.place(column);
            column += word.chars().count() + 1;
            (!word.is_empty()).then_some((word, place))
        })
    }

    fn place(self, column: usize) -> Place {
        Place { line: self.number, column }
    }
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
