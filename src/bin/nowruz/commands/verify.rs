//! `nowruz verify`

use std::io::BufReader;

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use crate::exit::{Exit, InvalidMaze};
use crate::files::Source;
use crate::summary::{at_most, standing};
use crate::terminal::{self, counted};

/// Work out the bound that a certificate proves, with none of the solvers' code
#[derive(Args)]
#[command(after_help = "Example:\n  nowruz verify garden.in prices.zip garden.out")]
pub(super) struct Verify {
    /// The garden's file, or - for standard input
    garden: Source,
    /// A file from `nowruz bound --certificate`, or - for standard input
    certificate: Source,
    /// A maze to measure against the bound
    maze: Option<Source>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Exit> {
        let sources = [&self.garden, &self.certificate].into_iter().chain(&self.maze);
        sources.array_combinations().try_for_each(|[one, other]| one.ensure_apart_from(other))?;
        let garden = self.garden.garden()?;
        let leaves = self.maze.as_ref().map(|maze| maze.maze(&garden)).transpose()?.map(|maze| maze.leaves());
        let bound = nowruz::certificate::verify(&garden, BufReader::new(self.certificate.seekable()?))
            .with_context(|| self.certificate.to_string())?
            .bound;
        leaves.map(|leaves| ensure_within(leaves, bound)).transpose()?;
        match (leaves, self.json) {
            (None, true) => terminal::print_json(&json!({ "bound": bound })),
            (None, false) => terminal::print(at_most(bound)),
            (Some(leaves), true) => terminal::print_json(
                &json!({"bound": bound, "leaves": leaves, "gap": bound - leaves, "optimal": leaves == bound}),
            ),
            (Some(leaves), false) => {
                let (count, standing) = (counted(leaves, "leaf", "leaves"), standing(leaves, bound));
                terminal::print(format_args!("{}the maze has {count}, {standing}\n", at_most(bound)))
            }
        }?;
        Ok(Exit::Done)
    }
}

/// Only a fault in the judge or the checker can fail this.
fn ensure_within(leaves: u32, bound: u32) -> Result<()> {
    let cause = format!("the maze has {leaves} leaves, but the certificate proves at most {bound}");
    ensure!(leaves <= bound, InvalidMaze(format!("{cause}; this is a fault in nowruz, so please report it")));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_above_the_bound_exits_with_1_and_gives_both_figures() {
        let error = ensure_within(6, 5).unwrap_err();
        assert!(error.to_string().starts_with("the maze has 6 leaves, but the certificate proves at most 5"));
        assert_eq!((crate::exit::report(&error), ensure_within(5, 5).is_ok()), (Exit::Invalid, true));
    }
}
