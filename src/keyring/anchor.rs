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

use crate::grid::{Dimensions, Point, Turn, View, WORD};

/// A bump that is further left than every bump in the rows above it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub cell: Point,
    /// The most columns that a lock can show, from this one on, and still hide the bumps above.
    reach: i32,
}

impl Anchor {
    /// Whether a lock that shows all of `window` can hide the bumps above.
    #[inline]
    pub fn suits(self, window: Dimensions) -> bool {
        window.cols as i32 <= self.reach
    }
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
                return Some(Anchor { cell: Point { row, col }, reach });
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

/// Where a cell of `grid` is once the grid has been turned.
#[inline]
pub(super) fn turn_cell(cell: Point, grid: View<'_>, turn: Turn) -> Point {
    cell.turned(Dimensions::CELL, grid.size(), turn)
}
