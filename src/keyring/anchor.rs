//! Anchors: the bumps of a key that can lie on a lock's first hole.
//!
//! With the key's top-left corner inside the lock, only the lock's right and bottom edges hide
//! anything. The first hole in reading order is under the first bump that is not hidden. So that
//! bump is the first of its row, and all bumps in the rows above are past the lock's right edge.
//!
//! ```text
//! . . . . A #     A is the first bump of a lock that shows 5 columns or more,
//! . . . . . #
//! . B . # . .     B of one that shows 2, 3 or 4,
//! . . # . # .
//! C # . . . #     and C of one that shows 1.
//! ```

use crate::grid::{View, WORD};

/// A row and a column, or a count of each.
pub(super) type Point = (i32, i32);

/// A bump that is further left than every bump in the rows above it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub cell: Point,
    /// The most columns that a lock can show, from this one on, and still hide the bumps above.
    pub reach: i32,
}

/// The anchors of a grid from the top down. The first is its first bump in reading order.
#[inline]
pub(super) fn anchors(grid: View<'_>) -> impl Iterator<Item = Anchor> {
    let (mut next_row, mut leftmost) = (0, i32::MAX);
    core::iter::from_fn(move || {
        while next_row < grid.rows && leftmost > 0 {
            let row = next_row;
            next_row += 1;
            if let Some(col) = first_bump(grid, row).filter(|&col| col < leftmost) {
                let reach = leftmost - col;
                leftmost = col;
                return Some(Anchor { cell: (row, col), reach });
            }
        }
        None
    })
}

#[inline]
fn first_bump(grid: View<'_>, row: i32) -> Option<i32> {
    (0..grid.strip_count()).find_map(|strip| {
        let bumps = grid.strip(strip)[row as usize];
        (bumps != 0).then(|| (strip * WORD) as i32 + bumps.trailing_zeros() as i32)
    })
}

/// Where the top-left cell of a rectangle is once the `frame` around it has been turned clockwise.
/// The rectangle starts `at` a cell of the frame, or outside it, and has the given `size`.
#[inline]
pub(super) fn turn_rectangle(at: Point, size: Point, frame: Point, turns: u8) -> Point {
    let (below, beside) = (frame.0 - size.0 - at.0, frame.1 - size.1 - at.1);
    [at, (at.1, below), (below, beside), (beside, at.0)][usize::from(turns % 4)]
}

/// Where a cell of `grid` is once the grid has been turned clockwise.
#[inline]
pub(super) fn turn_cell(cell: Point, grid: View<'_>, turns: u8) -> Point {
    turn_rectangle(cell, (1, 1), (grid.rows, grid.cols), turns)
}

/// The turns that undo `turns`.
#[inline]
pub(super) fn undo(turns: u8) -> u8 {
    turns.wrapping_neg() % 4
}
