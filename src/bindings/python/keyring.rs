//! The `Keyring` class.

use std::ops::Range;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::buffer::new_records;
use super::error::{PyStack, too_many};
use super::puzzle::{Placement, to_record, with_lock};
use super::stack::read_stack;
use super::workers::Workers;
use crate::bindings::pieces;
use crate::{Grids, Lock, Part};

/// The numpy dtype of a [`MatchRecord`].
const FIELDS: [(&str, &str); 5] =
    [("lock_index", "i8"), ("key_index", "i8"), ("turns", "u1"), ("row", "i4"), ("col", "i4")];

/// A lock, a key that opens it, and where.
type MatchRecord = [u8; 25];

/// An index of many keys, which tells which of them open a lock without trying each.
///
/// Takes a list of grids of any sizes, a 3-D array or an Arrow column; or, given key_mask_cols, a
/// 2-D array with an integer a row. It is built without the GIL, on up to `workers` threads.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct Keyring(Box<crate::Keyring>);

#[pymethods]
impl Keyring {
    #[new]
    #[pyo3(signature = (keys, workers = 1, *, key_mask_cols = None))]
    fn new(
        keys: &Bound<'_, PyAny>,
        workers: isize,
        key_mask_cols: Option<isize>,
    ) -> PyResult<Self> {
        let py = keys.py();
        let keys = read_stack(Part::Key, keys, key_mask_cols)?;
        let workers = Workers::new(workers, keys.len())?;
        check_room(&*keys)?;
        let mut grids = Grids::new();
        let packed = py.detach(|| {
            let scratch = &mut Vec::new();
            pieces_of(&*keys, 0..keys.len())
                .try_for_each(|piece| pack(&*keys, piece, &mut grids, scratch))
        });
        packed.map_err(|index| keys.explain(py, "key", index))?;
        Ok(Self(Box::new(if workers.is_one() {
            py.detach(|| crate::Keyring::new(grids))
        } else {
            workers.in_pool(py, || crate::Keyring::par_new(grids))?
        })))
    }

    /// List each key that opens the lock, by rising index, with its first placement.
    fn matches(&self, lock: &Bound<'_, PyAny>) -> PyResult<Vec<(usize, Placement)>> {
        let py = lock.py();
        with_lock(lock, |lock| {
            py.detach(|| self.0.matches(lock).map(|(key, found)| (key, found.into())).collect())
        })
    }

    /// Find the matches of many locks without the GIL, on up to `workers` threads.
    ///
    /// Takes locks in any form that Keyring takes keys in. Returns a structured array with the
    /// fields lock_index, key_index, turns, row and col: an item for each key that opens a
    /// lock, in order.
    #[pyo3(signature = (locks, workers = 1, *, lock_mask_cols = None))]
    fn matches_batch<'py>(
        &self,
        locks: &Bound<'py, PyAny>,
        workers: isize,
        lock_mask_cols: Option<isize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = locks.py();
        let locks = read_stack(Part::Lock, locks, lock_mask_cols)?;
        let workers = Workers::new(workers, locks.len())?;
        check_room(&*locks)?;
        let shares = workers.map(py, workers.shares(), |share| self.match_share(&*locks, share))?;
        let shares = shares.map_err(|stop| match stop {
            Stop::BadLock(index) => locks.explain(py, "lock", index),
            Stop::NoMemory => too_many(),
        })?;
        new_records(py, &FIELDS, shares.iter().map(Vec::len).sum(), |records| {
            records.iter_mut().zip(shares.into_iter().flatten()).for_each(|(to, from)| *to = from);
            Ok(())
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.Keyring of length {}>", self.0.len())
    }
}

/// Why a share of the locks has no answer.
enum Stop {
    BadLock(usize),
    NoMemory,
}

impl Keyring {
    fn match_share(
        &self,
        locks: &dyn PyStack,
        share: Range<usize>,
    ) -> Result<Vec<MatchRecord>, Stop> {
        let (mut grids, mut scratch, mut records) = (Grids::new(), Vec::new(), Vec::new());
        for piece in pieces_of(locks, share) {
            grids.clear();
            pack(locks, piece.clone(), &mut grids, &mut scratch).map_err(Stop::BadLock)?;
            for (lock, grid) in piece.zip(grids.iter()) {
                for (key, placement) in self.0.matches(&Lock::new(&grid)) {
                    // Every key may open every lock.
                    records.try_reserve(1).map_err(|_| Stop::NoMemory)?;
                    records.push(encode(lock, key, placement));
                }
            }
        }
        Ok(records)
    }
}

fn encode(lock: usize, key: usize, placement: crate::Placement) -> MatchRecord {
    let mut record = MatchRecord::default();
    record[..8].copy_from_slice(&(lock as i64).to_ne_bytes());
    record[8..16].copy_from_slice(&(key as i64).to_ne_bytes());
    record[16..].copy_from_slice(&to_record(placement));
    record
}

fn pieces_of(stack: &dyn PyStack, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    pieces::split(range, |piece| stack.cells(piece))
}

/// Appends a piece to `grids`, or fails with the index of its first bad grid.
fn pack(
    stack: &dyn PyStack,
    piece: Range<usize>,
    grids: &mut Grids,
    scratch: &mut Vec<u64>,
) -> Result<(), usize> {
    let mut first_bad = None;
    pieces::pack_all(stack, piece, grids, scratch, |index| _ = first_bad.get_or_insert(index));
    first_bad.map_or(Ok(()), Err)
}

/// Refuses grids that would not fit in memory even when packed, as a broadcast array's may not.
fn check_room(stack: &dyn PyStack) -> PyResult<()> {
    let bytes = stack.len().saturating_mul(16).max(stack.cells(0..stack.len()) / 8);
    let room = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes);
    room.map_err(|_| PyMemoryError::new_err("the grids would not fit in memory"))
}
