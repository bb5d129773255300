//! A first try for a key that is too large to be [tiny](super::tiny), on a lock of up to 2×2.
//!
//! Such a key nearly always opens before it is turned, and within its last few rows. Looking there
//! costs far less than turning it.

use super::lock::rightmost;
use super::rows::{Rows, Size};
use crate::cpu::Word;
use crate::search::Placement;

const SIDE: usize = 2;

/// Whether the try is worth making.
#[inline(always)]
pub(super) fn takes(lock: Size) -> bool {
    lock.longest() <= SIDE
}

/// The first placement, if the lock has a hole and opens with no turn. Every cell of the lock is
/// a [probe](super::probes).
pub(super) fn first(key: &Rows<'_>, lock: &Rows<'_>) -> Option<Placement> {
    // A row or a column that the lock lacks repeats the one that it has.
    let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, col): (usize, usize)| {
        let (row, col) = (row.min(lock.size.rows - 1), col.min(lock.size.cols - 1));
        (row as i32, col as i32, lock.row(row as i32) >> col & 1 == 1)
    });
    let (top, left, _) = cells.into_iter().find(|&(_, _, is_bump)| !is_bump)?;
    (0..key.size.rows as i32).rev().find_map(|anchor| {
        let fits = cells.into_iter().fold(u64::MAX, |fits, (row, col, is_bump)| {
            let bumps = key.row(anchor + row - top).moved(left - col);
            fits & if is_bump { !bumps } else { bumps }
        });
        (fits != 0).then(|| Placement::new(0, top - anchor, left - rightmost(fits)))
    })
}
