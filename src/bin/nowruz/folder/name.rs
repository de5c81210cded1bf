//! What a file's name says of it.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// A name in small letters and with composed accents, since file systems differ in both.
pub(super) struct Name(String);

impl Name {
    pub(super) fn of(name: &OsStr) -> Self {
        Self(Self::folded(&name.to_string_lossy()))
    }

    pub(super) fn folded(text: &str) -> String {
        text.to_lowercase().nfc().collect()
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.0.starts_with('.') && self.0 != ".."
            || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*self.0)
    }

    pub(super) fn is_document(&self) -> bool {
        self.0.starts_with("readme") || self.has_extension(&["md", "markdown"])
    }

    /// What a garden and its maze have in common: `nowruz1` for `Nowruz1.in.txt` and `nowruz1.out`.
    pub(super) fn stem(&self) -> &str {
        let name = self.without_txt();
        [".in", ".out", ".ans"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name)
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> {
        self.0.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).dedup()
    }

    /// The stem, and then each shorter start of it that ends with a word: `a1_v2` and `a1`.
    pub(super) fn starts(&self) -> impl Iterator<Item = &str> {
        let stem = self.stem();
        let ends = stem.rmatch_indices(|c: char| !c.is_alphanumeric()).map(|(end, _)| end);
        [stem.len()].into_iter().chain(ends).map(|end| &stem[..end])
    }

    /// Such as `01.in`, `nowruz1.in.txt` or `input_01.txt`.
    pub(super) fn says_garden(&self) -> bool {
        self.without_txt().ends_with(".in") || self.is_numbered(&["input", "input_"])
    }

    /// Also `01` or `nowruz1.txt`, which a maze may be called too.
    pub(super) fn suits_garden(&self) -> bool {
        self.says_garden() || self.is_numbered(&["", "nowruz"])
    }

    /// Such as `01.out`, `nowruz1.ans.txt` or `output_01.txt`.
    pub(super) fn says_maze(&self) -> bool {
        [".out", ".ans"].iter().any(|end| self.without_txt().ends_with(end))
            || self.is_numbered(&["output", "output_"])
    }

    /// Also `01.out.bak`.
    pub(super) fn suits_maze(&self) -> bool {
        self.says_maze() || self.has_extension(&["out", "ans"]) && !self.0.ends_with(".in")
    }

    /// Such as `01.out.3`, `output1.txt.1` or `output1.txt~`.
    pub(super) fn says_spare_copy(&self) -> bool {
        let was_set_aside = self.0.rsplit_once(".txt.").is_some_and(|(_, end)| end.parse::<u32>().is_ok());
        self.suits_maze() && !self.says_maze()
            || self.0.ends_with('~')
            || self.has_extension(&["bak"])
            || was_set_aside
    }

    fn without_txt(&self) -> &str {
        self.0.strip_suffix(".txt").unwrap_or(&self.0)
    }

    fn has_extension(&self, wanted: &[&str]) -> bool {
        self.0.split('.').skip(1).any(|extension| wanted.contains(&extension))
    }

    fn is_numbered(&self, starts: &[&str]) -> bool {
        let mut rests = starts.iter().filter_map(|start| self.without_txt().strip_prefix(start));
        rests.any(|rest| rest.parse::<u32>().is_ok())
    }
}

/// A garden's name as it is written, without `.in` or `.txt`.
pub(super) fn garden_stem(name: &OsStr) -> &OsStr {
    ["txt", "in"].into_iter().fold(name, |name, extension| {
        let path = Path::new(name);
        let has_it = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        path.file_stem().filter(|_| has_it).unwrap_or(name)
    })
}

/// The last number in a name, plus the shift.
pub(super) fn number(stem: &str, shift: i32) -> Option<i64> {
    let digits = stem.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    Some(i64::from(digits.parse::<u32>().ok()?) + i64::from(shift))
}
