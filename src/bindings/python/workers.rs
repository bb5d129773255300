//! Long work without the GIL: on threads that last for one call, and until Ctrl-C.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError};
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::error::value_error;

/// Enough that a thread with slow puzzles does not hold up the rest.
const SHARES_PER_THREAD: usize = 32;
/// The most items in a share.
const LARGEST_SHARE: usize = 1 << 16;
/// How often Python's signal handlers get to run. Taking the GIL for them can cost 5 ms.
const SIGNAL_PERIOD: Duration = Duration::from_millis(100);

/// How the items of a batch are shared out.
#[derive(Clone, Copy)]
pub struct Workers {
    threads: usize,
    items: usize,
}

impl Workers {
    /// The calling thread, with one thing to do.
    pub const CALLER: Self = Self { threads: 1, items: 1 };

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
    /// error in order, however many threads there are. No share starts after an earlier one fails.
    pub fn map<S: Send, T: Send>(
        self,
        py: Python<'_>,
        shares: impl Iterator<Item = S> + Send,
        work: impl Fn(S, &Interrupt) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        self.run(py, |interrupt| {
            if self.is_one() {
                return shares.map(|share| work(share, interrupt)).collect();
            }
            let (shares, first_failed) = (Vec::from_iter(shares), AtomicUsize::new(usize::MAX));
            let unless_failed = |(index, share): (usize, S)| {
                let fail = |_: &PyErr| _ = first_failed.fetch_min(index, Relaxed);
                let is_wanted = index < first_failed.load(Relaxed) && !interrupt.is_raised();
                is_wanted.then(|| work(share, interrupt).inspect_err(fail))
            };
            let results = shares.into_par_iter().enumerate().filter_map(unless_failed);
            results.collect::<Vec<_>>().into_iter().collect()
        })
    }

    /// Runs `work` without the GIL: on the calling thread, or in a rayon pool of these threads. If
    /// a signal handler raises meanwhile, that is the result, whatever `work` returns.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Interrupt) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let next_look = self.is_one().then(|| Mutex::new(Instant::now() + SIGNAL_PERIOD));
        let interrupt = Interrupt { next_look, raised: OnceLock::new() };
        let result = py.detach(|| {
            if self.is_one() { work(&interrupt) } else { self.in_pool(&interrupt, work) }
        });
        interrupt.raised.into_inner().map_or(result, Err)
    }

    /// Only Python's main thread runs signal handlers, so the caller does that while it waits.
    fn in_pool<T: Send>(
        self,
        interrupt: &Interrupt,
        work: impl FnOnce(&Interrupt) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        let wait = |pool: &ThreadPool| {
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| _ = sender.send(work(interrupt)));
                loop {
                    match receiver.recv_timeout(SIGNAL_PERIOD) {
                        Err(RecvTimeoutError::Timeout) => interrupt.run_handlers(),
                        result => return result,
                    }
                }
            })
        };
        // A pool that outlived the call would have no threads in a forked child, and hang there.
        ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build_scoped(ThreadBuilder::run, wait)
            .map_err(|error| PyOSError::new_err(format!("cannot start the workers: {error}")))?
            .expect("the scope passes on a panic of the work")
    }
}

/// Tells work that has no GIL to stop, once a signal handler has raised, as Ctrl-C's does.
pub struct Interrupt {
    /// When the work is to run the handlers again, if it is on the calling thread.
    next_look: Option<Mutex<Instant>>,
    raised: OnceLock<PyErr>,
}

impl Interrupt {
    /// Fails once a handler has raised. It reads the clock, so leave microseconds between calls.
    pub fn check(&self) -> PyResult<()> {
        // `Workers::run` puts the handler's own exception in the place of this one.
        if self.is_raised() { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
    }

    fn is_raised(&self) -> bool {
        if let Some(next_look) = &self.next_look {
            let mut next_look = next_look.lock().unwrap_or_else(PoisonError::into_inner);
            if Instant::now() >= *next_look {
                self.run_handlers();
                *next_look = Instant::now() + SIGNAL_PERIOD;
            }
        }
        self.raised.get().is_some()
    }

    fn run_handlers(&self) {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
            _ = self.raised.set(error);
        }
    }
}
