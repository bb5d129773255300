//! Pack each row into a word, so that one AND and one XOR test a whole row of a placement.
//!
//! ```text
//! key row, shifted     1 0 1 1 0 0
//! inside the lock    &     1 1 1 1
//! the row's holes    ^     1 1 0 0
//!                    =     0 0 0 0     zero: the row fits
//! ```
//!
//! It still visits every turn and offset, which is why it gains so little.

use alloc::vec::Vec;

use super::Board;

pub(super) fn opens(key: &Board, lock: &Board) -> bool {
    let inside = u64::MAX >> (64 - lock.cols);
    let holes: Vec<u64> = masks(lock).map(|bumps| !bumps & inside).collect();
    key.any_turn(|_, key| {
        // With blank rows above and below, each offset is a window of as many rows as the lock has.
        let blank = || core::iter::repeat_n(0, lock.rows - 1);
        let rows: Vec<u64> = blank().chain(masks(key)).chain(blank()).collect();
        rows.windows(lock.rows).rev().any(|rows| {
            (1 - key.cols as i32..lock.cols as i32).any(|col| {
                let (right, left) = (col.max(0), (-col).max(0));
                rows.iter()
                    .zip(&holes)
                    .all(|(row, holes)| (row << right >> left & inside) ^ holes == 0)
            })
        })
    })
}

fn masks(board: &Board) -> impl Iterator<Item = u64> {
    let rows = board.cells.chunks(board.cols);
    rows.map(|cells| cells.iter().rev().fold(0, |mask, &cell| mask << 1 | u64::from(cell)))
}
