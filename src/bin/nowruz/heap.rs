//! The heap under a limit such as `ulimit -v`.
//!
//! A run refuses a garden that it expects not to fit. That is an estimate, and a file must be read before it. So an
//! allocation can still fail, which Rust would answer with an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{Write, stderr};

use crate::exit::Exit;

/// The system's allocator, which ends the program with an error message where it fails.
struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: each call goes to `System` unchanged, and its result comes back unchanged. Nothing here unwinds.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        let _ = stderr()
            .write_all(b"error: out of memory: this needs more than the limits of the process leave\n");
        signal_hook::low_level::exit(Exit::Unusable.code().into());
    }
    block
}

/// glibc sets 64 MiB of addresses aside for each thread's heap, which would use up `ulimit -v`.
pub(crate) fn share_under_a_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: the call only sets a number in the allocator, and no other thread runs yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
