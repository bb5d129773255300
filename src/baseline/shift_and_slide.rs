//! Do without padding: shift the key inside its own frame, dropping what falls out, then turn the
//! frame and slide it inside the lock.
//!
//! ```text
//! a b c    shifted left    b c .
//! d e f    ───────────▶    e f .     a, d and g hang over the lock's edge
//! g h i                    h i .
//! ```
//!
//! The trap is to slide the trimmed side inward, where the dropped bumps would be back inside the
//! lock. That side, which turns with the frame, may only lie against its edge of the lock.

use core::ops::RangeInclusive;

use super::Board;

pub(super) fn opens(key: &Board, lock: &Board) -> bool {
    let (room, holes) = (lock.rows - key.rows, lock.holes());
    let shifts = 1 - key.rows as i32..key.rows as i32;
    shifts.clone().any(|down| {
        shifts.clone().any(|right| {
            shifted(key, down, right).any_turn(|turn, frame| {
                let (down, right) =
                    (0..turn.index()).fold((down, right), |(down, right), _| (right, -down));
                slides(down, room).any(|top| {
                    slides(right, room)
                        .any(|left| holes_filled(frame, lock, top, left) == Some(holes))
                })
            })
        })
    })
}

fn shifted(key: &Board, down: i32, right: i32) -> Board {
    let mut frame = Board::filled(key.rows, key.cols, 0);
    let (from_top, to_top) = ((-down).max(0) as usize, down.max(0) as usize);
    let (from_left, to_left) = ((-right).max(0) as usize, right.max(0) as usize);
    let width = key.cols - from_left - to_left;
    for step in 0..key.rows - from_top - to_top {
        let kept = &key.row(from_top + step)[from_left..][..width];
        frame.row_mut(to_top + step)[to_left..][..width].copy_from_slice(kept);
    }
    frame
}

/// Where the frame may lie along one axis, given how its key was shifted along it.
fn slides(shift: i32, room: usize) -> RangeInclusive<usize> {
    match shift {
        ..0 => 0..=0,
        0 => 0..=room,
        1.. => room..=room,
    }
}

/// `None` at the first wrong cell.
fn holes_filled(frame: &Board, lock: &Board, top: usize, left: usize) -> Option<usize> {
    (0..frame.rows).try_fold(0, |filled, row| {
        let mut pairs = frame.row(row).iter().zip(&lock.row(top + row)[left..]);
        pairs.try_fold(filled, |filled, (&cell, &under)| {
            (cell != under).then_some(filled + usize::from(cell))
        })
    })
}
