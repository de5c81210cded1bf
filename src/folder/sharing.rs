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
/// all the threads that it can use are free. So none gets fewer than it would alone.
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
            while free < wanted {
                free += returns.recv().expect("this thread holds a sender");
            }
            free -= wanted;
            let (loan, deliver, work) = (Loan(wanted, give_back.clone()), &deliver, &work);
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

    #[test]
    fn small_tasks_run_together_and_a_big_one_gets_every_thread() {
        let (small_ones, in_use) = (Barrier::new(3), AtomicUsize::new(0));
        let work = |wanted: usize, threads| {
            let others = in_use.fetch_add(threads, Ordering::SeqCst);
            if wanted < 4 {
                small_ones.wait();
            }
            in_use.fetch_sub(threads, Ordering::SeqCst);
            assert!(others + threads <= 4);
            threads
        };
        assert_eq!(
            side_by_side([1, 2, 1, 9, 2, 1, 1].into_iter(), 4, |&wanted| wanted, work),
            [1, 2, 1, 4, 2, 1, 1]
        );
    }
}
