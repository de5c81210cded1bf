//! The `nowruz` command line.

mod agreement;
mod arguments;
mod commands;
mod exit;
mod files;
mod folder;
#[allow(unsafe_code)]
mod heap;
mod runs;
mod signals;
mod submission;
mod summary;
mod table;
mod terminal;

use std::process::ExitCode;

use self::exit::Exit;

fn main() -> ExitCode {
    heap::share_under_a_limit();
    let exit = commands::Cli::from_arguments().run().unwrap_or_else(|error| exit::report(&error));
    ExitCode::from(if signals::received() { Exit::Interrupted } else { exit }.code())
}
