//! Pad the lock with a third value, and count the holes that each placement fills.
//!
//! ```text
//! 2 2 2 2 2 2     a key bump on 0 fills a hole,
//! 2 2 1 1 2 2                on 1 is a clash,
//! 2 2 1 0 2 2                on 2 is outside the lock
//! 2 2 2 2 2 2
//! ```
//!
//! The trap is to stop as soon as the count is complete: a later bump may still clash.

use super::Board;

const HOLE: u8 = 0;
const BUMP: u8 = 1;
const OUTSIDE: u8 = 2;

pub(super) fn opens(key: &Board, lock: &Board) -> bool {
    let once = key.turned();
    let twice = once.turned();
    let turns = [key, &once, &twice, &twice.turned()];

    let (board, holes) = (lock.padded(OUTSIDE), lock.holes());
    let offsets = lock.rows + 1 - key.rows..2 * lock.rows;
    offsets.clone().any(|top| {
        offsets
            .clone()
            .any(|left| turns.iter().any(|key| holes_filled(&board, key, top, left) == Some(holes)))
    })
}

/// `None` at the first clash.
fn holes_filled(board: &Board, key: &Board, top: usize, left: usize) -> Option<usize> {
    let mut filled = 0;
    for row in 0..key.rows {
        for (&cell, &under) in key.row(row).iter().zip(&board.row(top + row)[left..]) {
            match (cell, under) {
                (BUMP, BUMP) => return None,
                (BUMP, HOLE) => filled += 1,
                _ => {}
            }
        }
    }
    Some(filled)
}
