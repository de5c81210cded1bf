//! What a machine has, and what a garden can use of it.

use nowruz_common::{Garden, Size};

/// Threads and memory, for a front end that runs several gardens side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// As for [`Run::set_threads`](crate::Run::set_threads).
    pub threads: usize,
    /// In bytes, as for [`Run::set_memory`](crate::Run::set_memory).
    pub memory: usize,
}

/// The process may not take the memory that the search needs in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a garden of this size needs about {} MiB, and the limits of this process leave {}", needed >> 20, left >> 20)]
#[non_exhaustive]
pub struct TooLittleMemory {
    /// In bytes.
    pub needed: u64,
    /// In bytes.
    pub left: u64,
}

impl Resources {
    /// A run fits its prices and proofs to the memory, but not its search. Where that does not fit, it would abort.
    ///
    /// # Errors
    /// If the limits of the process leave too little for this garden.
    pub fn ensure_room_for(garden: &Garden) -> Result<(), TooLittleMemory> {
        let (needed, left) = (crate::memory::least_for(garden), crate::memory::left());
        if needed <= left { Ok(()) } else { Err(TooLittleMemory { needed, left }) }
    }

    /// The cores, and on Linux the memory that the limits of the process, its cgroup and the machine leave.
    pub fn available() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory: crate::memory::available(),
        }
    }

    /// These, within a user's limits. More threads than cores would only take turns, and each wave would wait for the
    /// last of them.
    pub fn within(self, threads: Option<usize>, memory: Option<usize>) -> Self {
        Self {
            threads: self.threads.min(threads.unwrap_or(usize::MAX)),
            memory: self.memory.min(memory.unwrap_or(usize::MAX)),
        }
    }

    /// About the most that [`Run::solve`](crate::Run::solve) uses by default in a garden of this size.
    pub fn useful_for(size: Size) -> Self {
        crate::schedule::useful_resources(size)
    }
}
