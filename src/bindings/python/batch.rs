//! `solve_batch`: two stacks of grids in, a structured array out.

use pyo3::prelude::*;

use super::buffer::new_records;
use super::error::{count_pairs, refuse_relations};
use super::puzzle::to_record;
use super::stack::read_stack;
use super::workers::Workers;
use crate::search::pieces;
use crate::{Part, Placement};

/// The numpy dtype of a [`AnswerRecord`].
const FIELDS: [(&str, &str); 4] = [("opens", "?"), ("turns", "u1"), ("row", "i4"), ("col", "i4")];

/// One answer. All zeros for a lock that stays shut.
type AnswerRecord = [u8; 10];

/// Solve keys[i] against locks[i] for every i, without the GIL.
///
/// Takes two 3-D arrays, or two lists of grids of any sizes, and returns a structured array with
/// the fields opens, turns, row and col. Given key_mask_cols or lock_mask_cols, that batch is a
/// 2-D array with an integer a row, whose bit c is column c. With workers above 1, up to that many
/// threads run until the call returns.
#[pyfunction]
#[pyo3(signature = (keys, locks, workers = 1, *, key_mask_cols = None, lock_mask_cols = None))]
pub fn solve_batch<'py>(
    keys: &Bound<'py, PyAny>,
    locks: &Bound<'py, PyAny>,
    workers: isize,
    key_mask_cols: Option<isize>,
    lock_mask_cols: Option<isize>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = keys.py();
    refuse_relations(&[keys, locks])?;
    let keys = read_stack(Part::Key, keys, key_mask_cols)?;
    let locks = read_stack(Part::Lock, locks, lock_mask_cols)?;
    let count = count_pairs(keys.len(), locks.len())?;
    let workers = Workers::new(workers, count)?;
    new_records(py, &FIELDS, count, |records: &mut [AnswerRecord]| {
        let shares = workers.shares().zip(records.chunks_mut(workers.share_len()));
        let solved = workers.map(py, shares, |(share, records), interrupt| {
            pieces::solve(&*keys, &*locks, share.clone(), |piece| {
                let records = records[piece.first - share.start..].iter_mut();
                records.zip(piece.answers).for_each(|(record, &answer)| *record = encode(answer));
                match piece.bad.first() {
                    Some(&(index, Part::Key)) => Err(keys.explain("puzzle", index)),
                    Some(&(index, _)) => Err(locks.explain("puzzle", index)),
                    None => interrupt.check(),
                }
            })
        });
        solved.map(drop)
    })
}

#[inline]
fn encode(answer: Option<Placement>) -> AnswerRecord {
    let mut record = AnswerRecord::default();
    if let Some(placement) = answer {
        record[0] = 1;
        record[1..].copy_from_slice(&to_record(placement));
    }
    record
}
