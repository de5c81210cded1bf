//! What the tests share.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

/// The example from the task's statement. Its optimum is 5.
pub(crate) const GARDEN: &str = "4 5 5\n....#\n.#..#\n...#.\n....#\n";
/// The statement's maze, with 4 leaves.
pub(crate) const MAZE: &str = ".X.X#\n.#..#\n...#X\nXX..#\n";
pub(crate) const BEST_MAZE: &str = "X..X#\n.#..#\n...#X\n.X.X#\n";

/// An empty folder to run in.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with these arguments, which are split at spaces.
    pub(crate) fn process(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nowruz"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Assert {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Assert {
        Command::from_std(self.process(arguments)).write_stdin(input).assert()
    }
}

pub(crate) trait Printed {
    fn out(&self) -> String;
    fn err(&self) -> String;

    fn json(&self) -> Value {
        serde_json::from_str(&self.out()).unwrap()
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.err().contains(text), "{text:?} is not in {:?}", self.err());
        self
    }

    #[track_caller]
    fn prints(&self, text: &str) -> &Self {
        assert!(self.out().contains(text), "{text:?} is not in {:?}", self.out());
        self
    }
}

impl Printed for Assert {
    fn out(&self) -> String {
        String::from_utf8_lossy(&self.get_output().stdout).into()
    }

    fn err(&self) -> String {
        String::from_utf8_lossy(&self.get_output().stderr).into()
    }
}

/// One field of each garden in a folder's report.
pub(crate) fn column(report: &Value, field: &str) -> Value {
    report["gardens"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// A garden's file with rocks at random.
pub(crate) fn random_garden(rows: usize, cols: usize, rocks: f64) -> String {
    nowruz::generate(nowruz::Size::new(rows, cols).unwrap(), rocks, 1).to_string()
}

/// A small empty field in a big square of rock.
pub(crate) fn field_in_rock(field: usize, side: usize) -> String {
    let (edge, rock) = ("#".repeat((side - field) / 2), "#".repeat(side) + "\n");
    let row = format!("{edge}{}{edge}\n", ".".repeat(field));
    format!("{side} {side}\n{0}{1}{0}", rock.repeat(edge.len()), row.repeat(field))
}

pub(crate) fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
