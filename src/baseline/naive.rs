//! The reference. Try every turn at every offset, and look at the overlap cell by cell.
//!
//! ```text
//! k k k
//! k x x l     x: the overlap, where key and lock must differ in every cell
//! k x x l
//!   l l l     and all of the lock's holes must be among the x
//! ```

use super::Board;
use crate::Placement;
use crate::grid::Point;

/// Passes each placement that opens to `stop`, in order, until it returns `true`.
pub(super) fn find(key: &Board, lock: &Board, mut stop: impl FnMut(Placement) -> bool) -> bool {
    let holes = lock.holes();
    key.any_turn(|turn, key| {
        (1 - key.rows as i32..lock.rows as i32).any(|row| {
            (1 - key.cols as i32..lock.cols as i32).any(|col| {
                holes_filled(key, lock, row, col) == Some(holes)
                    && stop(Placement::at(turn, Point { row, col }))
            })
        })
    })
}

/// How many holes the key fills at `(row, col)`, or `None` at the first wrong cell.
fn holes_filled(key: &Board, lock: &Board, row: i32, col: i32) -> Option<usize> {
    let (lock_top, key_top) = (row.max(0) as usize, (-row).max(0) as usize);
    let (lock_left, key_left) = (col.max(0) as usize, (-col).max(0) as usize);
    let height = (lock.rows - lock_top).min(key.rows - key_top);
    let width = (lock.cols - lock_left).min(key.cols - key_left);

    let mut filled = 0;
    for step in 0..height {
        let key_cells = &key.row(key_top + step)[key_left..][..width];
        let lock_cells = &lock.row(lock_top + step)[lock_left..][..width];
        for (&key_cell, &lock_cell) in key_cells.iter().zip(lock_cells) {
            if key_cell == lock_cell {
                return None;
            }
            filled += usize::from(key_cell);
        }
    }
    Some(filled)
}
