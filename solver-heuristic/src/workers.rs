//! Sharing out the tasks of a wave. The benchmark of cores puts its own file in this one's place.

use std::sync::Mutex;

use rayon::prelude::*;

const UNPOISONED: &str = "only one thread takes a task";

/// The work on each task, on the current rayon pool. Tasks start in order, so that long ones can go first.
pub(crate) fn map<T: Send, R: Send>(tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let slots = Vec::from_iter(tasks.into_iter().map(|task| Mutex::new((Some(task), None))));
    in_order(slots.len(), &|number| {
        let (task, result) = &mut *slots[number].lock().expect(UNPOISONED);
        *result = task.take().map(&work);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().expect(UNPOISONED).1).collect()
}

/// It is not generic, since each copy of rayon's code adds to the page's download.
fn in_order(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).par_bridge().for_each(work);
}
