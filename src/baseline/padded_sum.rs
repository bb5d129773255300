//! Put the lock in the middle of a board three times its side, so that the key never leaves the
//! board. Add the key at each turn and offset, and see whether the middle is all ones.
//!
//! ```text
//! . . . . . .                . . . . . .
//! . . 1 1 . .       1 0      . . 1 1 . .     0: a hole is left
//! . . 1 0 . .   +   1 1  =   . . 1 1 0 .     2: two bumps clash
//! . . . . . .                . . . 1 1 .
//! ```

use super::Board;

pub(super) fn opens(key: &Board, lock: &Board) -> bool {
    let side = lock.rows;
    let mut board = lock.padded(0);
    let offsets = side + 1 - key.rows..2 * side;
    key.any_turn(|_, key| {
        offsets.clone().any(|top| {
            offsets.clone().any(|left| {
                stamp(&mut board, key, top, left, u8::wrapping_add);
                let opens = middle_is_all_ones(&board, side);
                stamp(&mut board, key, top, left, u8::wrapping_sub);
                opens
            })
        })
    })
}

fn stamp(board: &mut Board, key: &Board, top: usize, left: usize, combine: impl Fn(u8, u8) -> u8) {
    for row in 0..key.rows {
        for (sum, &cell) in board.row_mut(top + row)[left..].iter_mut().zip(key.row(row)) {
            *sum = combine(*sum, cell);
        }
    }
}

fn middle_is_all_ones(board: &Board, side: usize) -> bool {
    (side..2 * side).all(|row| board.row(row)[side..2 * side].iter().all(|&sum| sum == 1))
}
