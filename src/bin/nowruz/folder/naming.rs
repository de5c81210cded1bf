//! The names that a judge wants in a zip.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::name::number;

/// A pattern with `{n}`, `{nn}` or `{name}` in it.
#[derive(Clone, Debug)]
pub(crate) struct Naming {
    pattern: String,
    /// The numbers that the judge knows.
    numbers: RangeInclusive<i64>,
    /// The most bytes that the judge takes in a file, unless it is set up for more.
    pub(crate) usual_limit: Option<usize>,
}

const FIELDS: [&str; 3] = ["{n}", "{nn}", "{name}"];

impl FromStr for Naming {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (pattern, numbers) = match text {
            // Any other file makes CMS reject the whole submission.
            "cms" => ("output_{nn}.txt", 1..=10),
            "codeforces" => ("{nn}.out", 1..=i64::MAX),
            pattern => (pattern, 0..=i64::MAX),
        };
        let rest = FIELDS.iter().fold(pattern.to_owned(), |rest, field| rest.replace(field, ""));
        if rest == pattern || rest.contains(['{', '}']) {
            return Err(
                "expected cms, codeforces, or a pattern with {n}, {nn} or {name}, such as maze{nn}.txt"
                    .into(),
            );
        }
        if !is_plain(&format!("_{rest}")) {
            return Err("a pattern must be a plain file name, without a folder".into());
        }
        Ok(Self { pattern: pattern.into(), numbers, usual_limit: (text == "cms").then_some(100_000) })
    }
}

impl Naming {
    /// The name for a garden's maze, or why it has none.
    pub(crate) fn name(&self, stem: &str, shift: i32) -> Result<String, String> {
        let mut name = self.pattern.clone();
        if name.contains("{n}") || name.contains("{nn}") {
            let number = number(stem, shift).ok_or("its name has no number")?;
            if !self.numbers.contains(&number) {
                return Err(format!("the judge takes no number {number}; see --shift and --names"));
            }
            name = name.replace("{n}", &number.to_string()).replace("{nn}", &format!("{number:02}"));
        }
        Some(name.replace("{name}", stem))
            .filter(|name| is_plain(name))
            .ok_or("its name is not safe in a zip".into())
    }
}

/// Whether every unzipper takes this for one file in the zip's root.
fn is_plain(name: &str) -> bool {
    !name.contains(|c: char| c.is_control() || "/\\:".contains(c)) && !name.trim_matches('.').is_empty()
}
