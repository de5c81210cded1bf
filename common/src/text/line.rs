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
    raw_lines(text).map(Line::without_comment).filter(|line| !line.is_blank())
}

/// Every line, as it stands.
pub fn raw_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.zip(1..).map(|(text, number)| Line { number, text })
}

/// A hyphen, the typesetter's minus, and the en dash that word processors make of a hyphen.
const MINUS: [char; 3] = ['-', '\u{2212}', '\u{2013}'];

/// The spaces that may stand between the thousands of a number: narrow no-break, thin, no-break and figure.
const THOUSANDS: [char; 4] = ['\u{202f}', '\u{2009}', '\u{a0}', '\u{2007}'];

const MOST_QUOTED: usize = 40;

/// White space, and the invisible characters that come with text pasted from a web page.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

impl<'a> Line<'a> {
    /// `#` is also a rock, so it opens a comment only where a space and a word follow it.
    pub(super) fn without_comment(self) -> Self {
        let text = self.text;
        if !text.contains("# ") && !text.contains("//") {
            return self;
        }
        let is_word = |rest: &str| {
            rest.chars().take(2).filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count() == 2
        };
        let opens_comment = |&(at, pair): &(usize, &[u8])| match pair {
            b"# " => text[..at].chars().next_back().is_none_or(is_space) && is_word(&text[at + 2..]),
            pair => pair == b"//",
        };
        let end = text.as_bytes().windows(2).enumerate().find(opens_comment).map_or(text.len(), |(at, _)| at);
        Self { text: &text[..end], ..self }
    }

    pub(super) fn is_blank(self) -> bool {
        self.text.chars().all(is_space)
    }

    /// The line, without its comment.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// Its start, for an error message.
    pub fn quoted(self) -> String {
        format!("`{:.MOST_QUOTED$}`", self.text.trim())
    }

    /// The place of the line's first character.
    pub fn start(self) -> Place {
        self.place(1)
    }

    /// The place just after the line's last visible character.
    pub fn end(self) -> Place {
        self.place(self.text.trim_end_matches(is_space).chars().count() + 1)
    }

    /// The visible characters.
    pub fn characters(self) -> impl Iterator<Item = (char, Place)> + Clone + use<'a> {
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
        let digits = self.text.trim_start_matches(is_space).trim_start_matches(is_sign);
        digits.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether the line opens or closes a block of code in Markdown.
    pub fn is_code_fence(self) -> bool {
        ["```", "~~~"].iter().any(|fence| self.text.trim_start_matches(is_space).starts_with(fence))
    }

    /// Each word as an integer.
    pub fn numbers(self) -> impl Iterator<Item = Result<Number, ReadError>> + use<'a> {
        self.words().map(|(word, place)| number(word, place))
    }

    /// Each word as an integer, where `12 500` with a narrow space is one number. That suits only a list of no known length.
    pub fn grouped_numbers(self) -> impl Iterator<Item = Result<Number, ReadError>> + use<'a> {
        self.split(|c| is_space(c) && !THOUSANDS.contains(&c)).flat_map(move |(word, place)| {
            let is_grouped = is_grouped(word);
            let words = Line { text: word, ..self }.split(move |c| !is_grouped && THOUSANDS.contains(&c));
            words.map(move |(word, within)| number(word, self.place(place.column + within.column - 1)))
        })
    }

    /// What stands between spaces.
    pub fn words(self) -> impl Iterator<Item = (&'a str, Place)> + use<'a> {
        self.split(is_space)
    }

    fn split<F: Fn(char) -> bool>(self, parts: F) -> impl Iterator<Item = (&'a str, Place)> + use<'a, F> {
        let mut column = 1;
        let pieces = self.text.split(parts).map(move |piece| {
            let place = self.place(column);
            column += piece.chars().count() + 1;
            (piece, place)
        });
        pieces.filter(|(word, _)| !word.is_empty())
    }

    fn place(self, column: usize) -> Place {
        Place { line: self.number, column }
    }
}

fn number(word: &str, place: Place) -> Result<Number, ReadError> {
    let plain = || word.replace(MINUS, "-").replace(THOUSANDS, "");
    match word.parse().or_else(|_| plain().parse()) {
        Ok(value) => Ok(Number { value, place }),
        Err(_) if is_integer(&plain()) => Err(ReadError::new(place, "this number is too large")),
        Err(_) => {
            let shown: String = word.chars().take(24).collect();
            Err(ReadError::new(place, format!("{shown:?} is not a whole number")))
        }
    }
}

/// Web pages also put the two wide spaces between numbers. There only a group such as `050` shows thousands.
fn is_grouped(word: &str) -> bool {
    let mut groups = word.trim_start_matches(is_sign).split(THOUSANDS);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.clone().all(|group| group.len() == 3)
        && (!word.contains(&THOUSANDS[2..]) || groups.any(|group| group.starts_with('0')))
}

fn is_sign(character: char) -> bool {
    character == '+' || MINUS.contains(&character)
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(is_sign).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
