//! The `Keyring` class.

use std::ops::Range;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::buffer::new_records;
use super::error::{PyStack, too_many, value_error};
use super::puzzle::{Placement, to_record, with_lock};
use super::stack::read_stack;
use super::workers::{Interrupt, Workers};
use crate::keyring::can_allocate;
use crate::search::pieces;
use crate::{Grids, Lock, Part};

/// The numpy dtype of a [`MatchRecord`].
const FIELDS: [(&str, &str); 5] =
    [("lock_index", "i8"), ("key_index", "i8"), ("turns", "u1"), ("row", "i4"), ("col", "i4")];

/// A lock, a key that opens it, and where.
type MatchRecord = [u8; 25];

/// How many cells are compared between two looks for Ctrl-C: a few milliseconds of work.
const CELLS_PER_LOOK: usize = 1 << 20;

/// An index of many keys, which tells which of them open a lock without trying each.
///
/// Takes a list of grids of any sizes, a 3-D array or an Arrow column; or, given key_mask_cols, a
/// 2-D array with an integer a row. It is built without the GIL, on up to `workers` threads.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct Keyring {
    ring: Box<crate::Keyring>,
    /// About how many cells the largest key has.
    most_cells: usize,
}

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
        workers.run(py, |interrupt| {
            let (mut grids, mut scratch, mut most_cells) = (Grids::new(), Vec::new(), 0);
            for piece in pieces_of(&*keys, 0..keys.len()) {
                interrupt.check()?;
                pack(&*keys, "key", piece.clone(), &mut grids, &mut scratch)?;
                most_cells = piece.map(|key| keys.cells(key..key + 1)).fold(most_cells, usize::max);
            }
            let go_on = || interrupt.check().ok();
            let ring = crate::Keyring::try_new(grids, !workers.is_one(), &go_on, can_allocate)
                .ok_or_else(|| PyMemoryError::new_err("the keyring would not fit in memory"))?;
            Ok(Self { ring: Box::new(ring), most_cells })
        })
    }

    /// List each key that opens the lock, by rising index, with its first placement.
    ///
    /// Only the keys from index start up to but not including stop are considered. Whatever the
    /// lock, that takes about as long as solving with each of them at worst.
    #[pyo3(signature = (lock, start = 0, stop = None))]
    fn matches<'py>(
        &self,
        lock: &Bound<'py, PyAny>,
        start: isize,
        stop: Option<isize>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = lock.py();
        let index = |name: &str, value: isize| {
            usize::try_from(value)
                .map_err(|_| value_error(format!("{name} is {value}, but must be 0 or more")))
        };
        let keys = index("start", start)?..index("stop", stop.unwrap_or(isize::MAX))?;
        let mut found = Vec::new();
        with_lock(lock, |lock| {
            Workers::CALLER.run(py, |interrupt| {
                self.search(lock, keys, interrupt, &mut 0, |key, at| push(&mut found, (key, at)))
            })
        })??;
        let list = PyList::empty(py);
        for (key, placement) in found {
            py.check_signals()?;
            list.append((key, Placement::from(placement)))?;
        }
        Ok(list)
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
        let shares = workers.map(py, workers.shares(), |share, interrupt| {
            self.match_share(&*locks, share, interrupt)
        })?;
        new_records(py, &FIELDS, shares.iter().map(Vec::len).sum(), |mut records| {
            for run in shares.iter().flat_map(|share| share.chunks(1 << 20)) {
                py.check_signals()?;
                records.split_off_mut(..run.len()).expect("they were counted").copy_from_slice(run);
            }
            Ok(())
        })
    }

    fn __len__(&self) -> usize {
        self.ring.len()
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.Keyring of length {}>", self.ring.len())
    }
}

impl Keyring {
    fn match_share(
        &self,
        locks: &dyn PyStack,
        share: Range<usize>,
        interrupt: &Interrupt,
    ) -> PyResult<Vec<MatchRecord>> {
        let (mut grids, mut scratch, mut records) = (Grids::new(), Vec::new(), Vec::new());
        let mut compared = 0;
        for piece in pieces_of(locks, share) {
            interrupt.check()?;
            grids.clear();
            pack(locks, "lock", piece.clone(), &mut grids, &mut scratch)?;
            for (lock, grid) in piece.zip(grids.iter()) {
                let keep = |key, placement| push(&mut records, encode(lock, key, placement));
                self.search(&Lock::new(&grid), 0..self.ring.len(), interrupt, &mut compared, keep)?;
            }
        }
        Ok(records)
    }

    /// Passes on each match among `keys`. `compared` counts cells since the last look for Ctrl-C.
    fn search(
        &self,
        lock: &Lock,
        keys: Range<usize>,
        interrupt: &Interrupt,
        compared: &mut usize,
        mut keep: impl FnMut(usize, crate::Placement) -> PyResult<()>,
    ) -> PyResult<()> {
        // Even the smallest key takes as long as some hundreds of cells.
        let cells = 256 + self.most_cells + lock.grid().rows() * lock.grid().cols();
        let mut matches = self.ring.matches_in(lock, keys);
        while let Some((key, placement)) = matches.try_one_key() {
            placement.map_or(Ok(()), |placement| keep(key, placement))?;
            *compared += cells;
            if *compared >= CELLS_PER_LOOK {
                *compared = 0;
                interrupt.check()?;
            }
        }
        Ok(())
    }
}

/// Fails where `Vec::push` would abort: every key may open every lock.
fn push<T>(matches: &mut Vec<T>, found: T) -> PyResult<()> {
    matches.try_reserve(1).map(|()| matches.push(found)).map_err(|_| too_many())
}

fn encode(lock: usize, key: usize, placement: crate::Placement) -> MatchRecord {
    let mut record = MatchRecord::default();
    record[..8].copy_from_slice(&(lock as i64).to_ne_bytes());
    record[8..16].copy_from_slice(&(key as i64).to_ne_bytes());
    record[16..].copy_from_slice(&to_record(placement));
    record
}

fn pieces_of(stack: &dyn PyStack, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    pieces::split([stack], range)
}

/// Appends a piece to `grids`, or fails with its first bad grid, which is called an `item`.
fn pack(
    stack: &dyn PyStack,
    item: &str,
    piece: Range<usize>,
    grids: &mut Grids,
    scratch: &mut Vec<u64>,
) -> PyResult<()> {
    let mut first_bad = None;
    pieces::pack_all(stack, piece, grids, scratch, |index| _ = first_bad.get_or_insert(index));
    first_bad.map_or(Ok(()), |index| Err(stack.explain(item, index)))
}

/// Refuses grids that would not fit in memory even when packed, as a broadcast array's may not.
fn check_room(stack: &dyn PyStack) -> PyResult<()> {
    let bytes = stack.len().saturating_mul(16).max(stack.cells(0..stack.len()) / 8);
    can_allocate(bytes)
        .then_some(())
        .ok_or_else(|| PyMemoryError::new_err("the grids would not fit in memory"))
}
