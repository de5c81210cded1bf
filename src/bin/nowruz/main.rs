//! The `nowruz` command line.

mod agreement;
mod arguments;
mod commands;
mod exit;
mod files;
mod folder;
mod runs;
mod signals;
mod submission;
mod summary;
mod table;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    share_one_heap_under_a_limit();
    exit::code(commands::Cli::from_arguments().run())
}

/// glibc sets 64 MiB of addresses aside for each thread's heap, which would use up `ulimit -v`.
fn share_one_heap_under_a_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        #[allow(unsafe_code)]
        // SAFETY: the call only sets a number in the allocator, and no other thread runs yet.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1)
        };
    }
}
