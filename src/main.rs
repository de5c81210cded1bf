//! The `nowruz` command line.

mod arguments;
mod commands;
mod cross_check;
mod delivery;
mod exit;
mod files;
mod folder;
mod picture;
mod progress;
mod signals;
mod table;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    exit::code(commands::Cli::parse().run())
}
