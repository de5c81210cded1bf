//! Sharing the threads and the memory among a folder's gardens.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, Scope};

use itertools::Itertools;
use nowruz::Resources;

/// A share that goes back when its task ends, even by a panic.
struct Loan(Resources, Sender<Resources>);

impl Drop for Loan {
    fn drop(&mut self) {
        // Nobody listens once the last task has begun.
        let _ = self.1.send(self.0);
    }
}

/// The result of `work` on each task, which is told its share. Tasks begin in order, each as soon as three quarters
/// of the threads that it can use are free. With fewer it would lose too much by not waiting. It waits for all of its
/// memory, so that its bound is that of a run alone.
pub(crate) fn side_by_side<T: Send, R: Send>(
    tasks: impl Iterator<Item = T>,
    all: Resources,
    can_use: impl Fn(&T) -> Resources,
    work: impl Fn(T, Resources) -> R + Sync,
) -> Vec<R> {
    let ((give_back, returns), (deliver, results)) = (mpsc::channel::<Resources>(), mpsc::channel());
    std::thread::scope(|scope| {
        let mut free = all;
        for (number, task) in tasks.enumerate() {
            let Resources { threads, memory } = can_use(&task);
            let (threads, memory) = (threads.clamp(1, all.threads), memory.min(all.memory));
            loop {
                let must_wait = 4 * free.threads < 3 * threads || free.memory < memory;
                let returned = if must_wait { returns.recv().ok() } else { returns.try_recv().ok() };
                let Some(returned) = returned else { break };
                free = Resources {
                    threads: free.threads + returned.threads,
                    memory: free.memory + returned.memory,
                };
            }
            let share = Resources { threads: threads.min(free.threads), memory };
            free = Resources { threads: free.threads - share.threads, memory: free.memory - memory };
            let (loan, deliver, work) = (Loan(share, give_back.clone()), &deliver, &work);
            spawn_or_run(scope, move || {
                deliver.send((number, work(task, share))).expect("the results outlive the tasks");
                drop(loan);
            });
        }
    });
    results.try_iter().sorted_by_key(|(number, _)| *number).map(|(_, result)| result).collect()
}

/// Where the system allows no more threads, this one does the job.
fn spawn_or_run<'scope>(scope: &'scope Scope<'scope, '_>, job: impl FnOnce() + Send + 'scope) {
    let job = Arc::new(Mutex::new(Some(job)));
    let run = move || job.lock().ok().and_then(|mut job| job.take()).into_iter().for_each(|job| job());
    if Builder::new().spawn_scoped(scope, run.clone()).is_err() {
        run();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// The threads of each task, which can use these threads and this memory. None ends before `together` have begun.
    fn threads(can_use: &[(usize, usize)], all: (usize, usize), together: usize) -> Vec<usize> {
        let (all_begun, in_use) = (Barrier::new(together), Mutex::new(Vec::<Resources>::new()));
        let work = |_, share: Resources| {
            in_use.lock().unwrap().push(share);
            all_begun.wait();
            std::thread::sleep(std::time::Duration::from_millis(5));
            let mut in_use = in_use.lock().unwrap();
            assert!(in_use.iter().map(|it| it.threads).sum::<usize>() <= all.0);
            assert!(in_use.iter().map(|it| it.memory).sum::<usize>() <= all.1);
            let own = in_use.iter().position(|&it| it == share).unwrap();
            in_use.remove(own).threads
        };
        let share = |(threads, memory)| Resources { threads, memory };
        side_by_side(can_use.iter(), share(all), |&&wanted| share(wanted), work)
    }

    #[test]
    fn threads_that_a_task_cannot_use_go_to_the_next() {
        assert_eq!(threads(&[1, 2, 1, 2, 1, 1].map(|it| (it, 0)), (4, 0), 3), [1, 2, 1, 2, 1, 1]);
        assert_eq!(threads(&[(2, 0), (1, 0), (64, 0)], (16, 0), 3), [2, 1, 13]);
    }

    #[test]
    fn a_task_waits_rather_than_run_on_half_its_threads_or_with_less_memory() {
        assert_eq!(threads(&[1, 64, 1, 2].map(|it| (it, 0)), (2, 0), 1), [1, 2, 1, 2]);
        assert_eq!(threads(&[(1, 60), (1, 60), (1, 500), (1, 1)], (8, 100), 1), [1; 4]);
    }
}
