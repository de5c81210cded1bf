//! The `nowruz` command line.

mod arguments;
mod certificate;
mod commands;
mod cross_check;
mod exit;
mod files;
mod folder;
mod import;
mod maze_args;
mod picture;
mod signals;
mod summary;
mod table;
mod terminal;
mod watch;

use std::process::ExitCode;

fn main() -> ExitCode {
    exit::code(commands::Cli::from_arguments().run())
}
