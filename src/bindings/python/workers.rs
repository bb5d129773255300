//! The `workers` argument: threads that last for one call.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use super::error::value_error;

/// Enough that a thread with slow puzzles does not hold up the rest.
const SHARES_PER_THREAD: usize = 32;
/// The most items in a share.
const LARGEST_SHARE: usize = 1 << 16;

/// How the items of a batch are shared out.
#[derive(Clone, Copy)]
pub struct Workers {
    threads: usize,
    items: usize,
}

impl Workers {
    /// As many as were `asked` for, but no more than there are cores or `items`.
    pub fn new(asked: isize, items: usize) -> PyResult<Self> {
        if asked < 1 {
            return Err(value_error(format!("workers is {asked}, but must be 1 or more")));
        }
        let threads = match asked.unsigned_abs().min(items) {
            0 | 1 => 1,
            wanted => thread::available_parallelism().map_or(wanted, NonZero::get).min(wanted),
        };
        Ok(Self { threads, items })
    }

    /// Whether the calling thread does it all.
    pub fn is_one(self) -> bool {
        self.threads == 1
    }

    /// The length of every share but the last.
    pub fn share_len(self) -> usize {
        let shares = if self.is_one() { 1 } else { self.threads * SHARES_PER_THREAD };
        self.items.div_ceil(shares).clamp(1, LARGEST_SHARE)
    }

    /// The items of each share, in order.
    pub fn shares(self) -> impl Iterator<Item = Range<usize>> {
        let len = self.share_len();
        (0..self.items).step_by(len).map(move |first| first..self.items.min(first + len))
    }

    /// Does the `work` of each share without the GIL. Returns the results in order, or the first
    /// error in order, however many threads there are. Once a share has failed, no later one starts.
    pub fn map<S: Send, T: Send, E: Send>(
        self,
        py: Python<'_>,
        shares: impl Iterator<Item = S> + Send,
        work: impl Fn(S) -> Result<T, E> + Sync,
    ) -> PyResult<Result<Vec<T>, E>> {
        if self.is_one() {
            return Ok(py.detach(|| shares.map(&work).collect()));
        }
        let (shares, first_failed) = (Vec::from_iter(shares), AtomicUsize::new(usize::MAX));
        let unless_failed = |(index, share): (usize, S)| {
            let fail = |_: &E| _ = first_failed.fetch_min(index, Relaxed);
            (index < first_failed.load(Relaxed)).then(|| work(share).inspect_err(fail))
        };
        let results: Vec<_> = self.in_pool(py, || {
            shares.into_par_iter().enumerate().filter_map(unless_failed).collect()
        })?;
        Ok(results.into_iter().collect())
    }

    /// Runs `work` without the GIL, in a rayon pool of these threads.
    pub fn in_pool<T: Send>(self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        // A pool that outlived the call would have no threads in a forked child, and hang there.
        let builder = || ThreadPoolBuilder::new().num_threads(self.threads);
        py.detach(|| builder().build_scoped(ThreadBuilder::run, |pool| pool.install(work)))
            .map_err(|error| PyOSError::new_err(format!("cannot start the workers: {error}")))
    }
}
