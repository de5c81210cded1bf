//! The memory that this process may still take. Past a limit of the process an allocation aborts it, and past that of
//! its cgroup the system kills it, so the solvers must stop short of both.

use nowruz_common::Garden;

/// For stacks, buffers and all else that is not counted.
const SPARE: u64 = 48 << 20;

/// What is in use varies a little from run to run. Rounding keeps that from changing a bound.
const STEP: u64 = 16 << 20;

/// What the regions, the search and the mazes take for each cell of the garden, at their peak among walls.
const BYTES_PER_CELL: usize = 28;

/// The same with kept cells, whose joining takes more.
const BYTES_PER_CELL_WITH_KEPT: usize = 48;

/// What a run's prices and proofs may take together.
pub(crate) struct Memory {
    /// The bytes that the user allows.
    pub(crate) allowed: Option<usize>,
    /// The bytes that the system allows.
    available: usize,
}

impl Memory {
    /// Beside the search in this garden.
    pub(crate) fn beside(garden: &Garden) -> Self {
        Self { allowed: None, available: available().saturating_sub(for_search(garden)) }
    }

    pub(crate) fn all(&self) -> usize {
        self.allowed.unwrap_or(usize::MAX).min(self.available)
    }

    pub(crate) fn for_prices(&self, proof_bytes: usize) -> usize {
        self.allowed.unwrap_or(nowruz_bound::DEFAULT_MEMORY).min(self.all().saturating_sub(proof_bytes))
    }

    pub(crate) fn for_proof(&self, price_bytes: usize) -> usize {
        self.all().saturating_sub(price_bytes)
    }
}

/// The bytes that the limits of the process, its cgroup and the machine leave for prices and proofs.
pub(crate) fn available() -> usize {
    usize::try_from(left().saturating_sub(SPARE) / STEP * STEP).unwrap_or(usize::MAX)
}

/// The bytes that those limits leave for anything.
pub(crate) fn left() -> u64 {
    limits().min().unwrap_or(u64::MAX)
}

/// What a run takes with no prices and no proofs.
pub(crate) fn least_for(garden: &Garden) -> u64 {
    STEP + for_search(garden) as u64
}

fn for_search(garden: &Garden) -> usize {
    garden.size().area() * if garden.kept_cells() > 0 { BYTES_PER_CELL_WITH_KEPT } else { BYTES_PER_CELL }
}

#[cfg(not(target_os = "linux"))]
fn limits() -> impl Iterator<Item = u64> {
    // A 32-bit program cannot count on more than half of its addresses.
    std::iter::once(isize::MAX as u64)
}

#[cfg(target_os = "linux")]
use self::linux::limits;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::read_to_string;
    use std::path::Path;

    use rustix::process::{Resource, getrlimit};

    pub(super) fn limits() -> impl Iterator<Item = u64> {
        let status = read_to_string("/proc/self/status").unwrap_or_default();
        let left = |(resource, field)| {
            let kib = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
            let in_use = kib.and_then(|kib| kib.parse::<u64>().ok()).unwrap_or(0) << 10;
            Some(getrlimit(resource).current?.saturating_sub(in_use))
        };
        let of_process = [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].map(left);
        let memberships = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let machine = rustix::system::sysinfo();
        let of_machine = (machine.totalram as f64 * f64::from(machine.mem_unit)) as u64;
        let of_cgroup = cgroup_limit(&memberships, Path::new("/sys/fs/cgroup"));
        of_process.into_iter().flatten().chain(of_cgroup).chain([of_machine, isize::MAX as u64])
    }

    /// The lowest of the process's own cgroup and those above it. The crate `sysinfo` reads these only from the
    /// version that needs Rust 1.95.
    fn cgroup_limit(memberships: &str, mount: &Path) -> Option<u64> {
        let limit = |line: &str| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            let (root, file) = match controllers {
                "" => (mount.into(), "memory.max"),
                "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
                _ => return None,
            };
            let groups = Path::new(path.trim_start_matches('/')).ancestors();
            groups
                .filter_map(|group| read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok())
                .min()
        };
        memberships.lines().filter_map(limit).min()
    }

    #[test]
    fn the_lowest_limit_above_the_process_counts_in_both_versions_of_cgroups() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/step/memory.max", "max\n"),
            ("job/memory.max", "500\n"),
            ("other/memory.max", "100\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
        ] {
            std::fs::create_dir_all(mount.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(mount.path().join(file), limit).unwrap();
        }
        let limits = ["0::/job/step\n", "5:cpu:/other\n4:memory:/docker/1\n0::/\n", "0::/\n"];
        assert_eq!(limits.map(|lines| cgroup_limit(lines, mount.path())), [Some(500), Some(700), None]);
    }
}
