//! Sharing the threads among a folder's gardens.

use std::sync::mpsc::{self, Sender};

use itertools::Itertools;

/// Threads that go back when their task ends, even by a panic.
struct Loan(usize, Sender<usize>);

impl Drop for Loan {
    fn drop(&mut self) {
        // Nobody listens once the last task has begun.
        let _ = self.1.send(self.0);
    }
}

/// The result of `work` on each task, which is told its number of threads. Tasks begin in order, each as soon as
/// three quarters of the threads that it can use are free. With fewer it would lose too much by not waiting.
pub(crate) fn side_by_side<T: Send, R: Send>(
    tasks: impl Iterator<Item = T>,
    threads: usize,
    can_use: impl Fn(&T) -> usize,
    work: impl Fn(T, usize) -> R + Sync,
) -> Vec<R> {
    let ((give_back, returns), (deliver, results)) = (mpsc::channel(), mpsc::channel());
    std::thread::scope(|scope| {
        let mut free = threads;
        for (number, task) in tasks.enumerate() {
            let wanted = can_use(&task).clamp(1, threads);
            free += returns.try_iter().sum::<usize>();
            while 4 * free < 3 * wanted {
                free += returns.recv().expect("this thread holds a sender");
            }
            let (loan, deliver, work) = (Loan(wanted.min(free), give_back.clone()), &deliver, &work);
            free -= loan.0;
            scope.spawn(move || {
                deliver.send((number, work(task, loan.0))).expect("the results outlive the tasks");
                drop(loan);
            });
        }
    });
    results.try_iter().sorted_by_key(|(number, _)| *number).map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// The threads of each task. None ends before so many have begun.
    fn shares(can_use: &[usize], threads: usize, together: usize) -> Vec<usize> {
        let (all_begun, in_use) = (Barrier::new(together), AtomicUsize::new(0));
        let work = |_, share| {
            let others = in_use.fetch_add(share, Ordering::SeqCst);
            all_begun.wait();
            in_use.fetch_sub(share, Ordering::SeqCst);
            assert!(others + share <= threads);
            share
        };
        side_by_side(can_use.iter(), threads, |&&threads| threads, work)
    }

    #[test]
    fn threads_that_a_task_cannot_use_go_to_the_next() {
        assert_eq!(shares(&[1, 2, 1, 2, 1, 1], 4, 3), [1, 2, 1, 2, 1, 1]);
        assert_eq!(shares(&[2, 1, 64], 16, 3), [2, 1, 13]);
    }

    #[test]
    fn a_task_waits_rather_than_run_on_half_its_threads() {
        assert_eq!(shares(&[1, 64, 1, 2], 2, 1), [1, 2, 1, 2]);
    }
}
