//! The `nowruz` program, run as a user runs it.

mod bound;
mod certificate;
mod check;
mod committed;
mod companions;
mod compare;
mod count;
mod cross_check;
mod defaults;
mod exact;
mod export;
mod folders;
mod help;
mod hint;
mod import;
mod import_png;
#[cfg(target_os = "linux")]
mod kept;
mod limits;
mod misreads;
mod overwriting;
mod reference;
mod render;
mod resume;
mod safety;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod studies;
mod support;
mod walls;
mod watch;
mod zips;
