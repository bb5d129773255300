//! `solve_batch`: two stacks of grids in, a structured array out.

use std::num::NonZero;
use std::thread;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use super::array::Array;
use crate::{Part, Placement};

/// The numpy dtype of a [`Record`].
const FIELDS: [(&str, &str); 4] = [("opens", "?"), ("turns", "u1"), ("row", "i4"), ("col", "i4")];
const RECORD_BYTES: usize = 10;

/// One answer. All zeros for a lock that stays shut.
type Record = [u8; RECORD_BYTES];

/// Solve keys[i] against locks[i] for every i, without the GIL.
///
/// Takes two 3-D arrays, and returns a structured array with the fields opens, turns, row and col.
/// With workers above 1, up to that many threads run until the call returns.
#[pyfunction]
#[pyo3(signature = (keys, locks, workers = 1))]
pub fn solve_batch<'py>(
    keys: &Bound<'py, PyAny>,
    locks: &Bound<'py, PyAny>,
    workers: isize,
) -> PyResult<Bound<'py, PyAny>> {
    let py = keys.py();
    if workers < 1 {
        return Err(PyValueError::new_err(format!("workers is {workers}, but must be 1 or more")));
    }
    let batch = Batch::new(keys, locks)?;
    let size = isize::try_from(batch.keys.len().saturating_mul(RECORD_BYTES))
        .map_err(|_| PyMemoryError::new_err("the answers would not fit in memory"))?;
    let answers = PyByteArray::new_with(py, size.unsigned_abs(), |bytes| {
        py.detach(|| batch.solve(bytes.as_chunks_mut().0, workers.unsigned_abs()))
    })?;
    py.import("numpy")?.call_method1("frombuffer", (answers, FIELDS))
}

struct Batch {
    keys: Array,
    locks: Array,
}

impl Batch {
    fn new(keys: &Bound<'_, PyAny>, locks: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (keys, locks) = (Array::stack(Part::Key, keys)?, Array::stack(Part::Lock, locks)?);
        if keys.len() != locks.len() {
            let (keys, locks) = (keys.len(), locks.len());
            let cause = format!("the number of keys is {keys}, but the number of locks is {locks}");
            return Err(PyValueError::new_err(cause));
        }
        Ok(Self { keys, locks })
    }

    /// Fails at the first bad puzzle in order, however many threads there are.
    fn solve(&self, records: &mut [Record], workers: usize) -> PyResult<()> {
        /// Enough that a thread with slow puzzles does not hold up the rest.
        const SHARES_PER_THREAD: usize = 32;

        let threads = match workers.min(records.len()) {
            0 | 1 => 1,
            wanted => {
                thread::available_parallelism().map(NonZero::get).unwrap_or(wanted).min(wanted)
            }
        };
        if threads == 1 {
            return self.solve_from(0, records);
        }
        let share = records.len().div_ceil(threads * SHARES_PER_THREAD);
        let shares = records.par_chunks_mut(share).enumerate();
        let solve_shares = || {
            let outcomes = shares.map(|(index, records)| self.solve_from(index * share, records));
            outcomes.find_first(Result::is_err).unwrap_or(Ok(()))
        };
        // A pool that outlived the call would have no threads in a forked child, and hang there.
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_scoped(ThreadBuilder::run, |pool| pool.install(solve_shares))
            .map_err(|error| PyOSError::new_err(format!("cannot start the workers: {error}")))?
    }

    fn solve_from(&self, first: usize, records: &mut [Record]) -> PyResult<()> {
        let (key_scratch, lock_scratch) = (&mut Vec::new(), &mut Vec::new());
        for (index, record) in (first..).zip(records) {
            // Matched by reference, since `?` would copy each grid's half a kilobyte.
            match (&self.keys.grid(index, key_scratch), &self.locks.grid(index, lock_scratch)) {
                (Ok(key), Ok(lock)) => *record = encode(crate::solve(key, lock)),
                (Err(cause), _) | (_, Err(cause)) => {
                    return Err(PyValueError::new_err(format!("puzzle at index {index}: {cause}")));
                }
            }
        }
        Ok(())
    }
}

fn encode(answer: Option<Placement>) -> Record {
    let mut record = Record::default();
    if let Some(placement) = answer {
        record[..2].copy_from_slice(&[1, placement.turns()]);
        record[2..6].copy_from_slice(&placement.row().to_ne_bytes());
        record[6..].copy_from_slice(&placement.col().to_ne_bytes());
    }
    record
}
