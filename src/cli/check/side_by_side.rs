//! Long jobs on every core, with their results in order.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::cli::solve::thread_count;

/// Starts `work` on the items in their order, one to a core, and hands each result to `finish` as
/// soon as those before it have been.
pub fn side_by_side<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    finish: impl FnMut(&T, R) + Send,
) {
    let waiting = Mutex::new(items.iter().enumerate());
    let results = Mutex::new((0, BTreeMap::new(), finish));
    let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        while let Some((index, item)) = take() {
            let result = work(item);
            let (due, early, finish) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
            early.insert(index, result);
            while let Some(result) = early.remove(due) {
                finish(&items[*due], result);
                *due += 1;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread_count(None).min(items.len()) {
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
