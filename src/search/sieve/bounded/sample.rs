//! A few cells of a pattern that thin out the positions in every row: Vishkin's deterministic sample.
//!
//! Lay out a copy of the pattern at each step across that is less than its period. No two of them
//! agree. Pick a cell where the outermost two differ, keep the copies that are in the minority
//! there, and repeat until one is left:
//!
//! ```text
//!                   b a
//! copy 0    0 1 1 0 0 0 1 1            at a, the bumps are fewer:
//! copy 1      0 1 1 0 0 0 1 1              copies 3 and 4 stay
//! copy 2        0 1 1 0 0 0 1 1        at b, those two differ:
//! copy 3          0 1 1 0 0 0 1 1          copy 4 stays
//! copy 4            0 1 1 0 0 0 1 1
//! ```
//!
//! Each cell halves the copies, so there are at most 13. Every other copy is wrong on one of them.
//! So where a key agrees with the last copy on just those cells, it matches none of the others.

use alloc::vec::Vec;
use core::ops::Range;

use crate::grid::{Point, View, WORD, columns_mask};

/// A unit of up to this many cells is quicker to sift by every cell than to compare.
const FEW_CELLS: i32 = 128;

#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// The pattern's cells to sift by.
    pub cells: Vec<Point>,
    /// A position cannot match if another in its row, this many columns from it, passes the sample.
    /// `None` if `cells` is the whole unit, so that all that pass it match.
    pub rivals: Option<Range<i32>>,
}

impl Sample {
    /// `unit` is the least steps down and across by which `pattern` repeats.
    pub fn new(pattern: View<'_>, unit: Point) -> Self {
        if unit.row * unit.col <= FEW_CELLS {
            let row = |row: i32| (0..unit.col).map(move |col| Point { row, col });
            return Self { cells: (0..unit.row).flat_map(row).collect(), rivals: None };
        }
        let mut copies: Vec<i32> = (0..unit.col).collect();
        let mut cells = Vec::new();
        while let [first, .., last] = copies[..] {
            // The outermost copies both cover this cell, and so do all between them.
            let cell = difference(pattern, last - first) + Point { row: 0, col: last };
            let (bumps, holes): (Vec<i32>, Vec<i32>) = copies
                .iter()
                .partition(|&&copy| pattern.is_bump(cell.row as usize, (cell.col - copy) as usize));
            copies = if bumps.len() < holes.len() { bumps } else { holes };
            cells.push(cell);
        }
        let kept = copies[0];
        cells.iter_mut().for_each(|cell| cell.col -= kept);

        // The side with more copies is enough to keep positions half a period apart.
        let rivals = if 2 * kept >= unit.col { 1..kept + 1 } else { kept + 1 - unit.col..0 };
        Self { cells, rivals: Some(rivals) }
    }
}

/// A cell of `pattern` that differs from the one `step` columns to its right.
/// `step` is less than the pattern's least period across, so there is one.
fn difference(pattern: View<'_>, step: i32) -> Point {
    for col in (0..pattern.cols - step).step_by(WORD) {
        let inside = columns_mask(col, pattern.cols - step);
        for row in (0..pattern.rows).step_by(WORD) {
            let mut changes = pattern.block(Point { row, col });
            let moved = pattern.block(Point { row, col: col + step });
            changes
                .iter_mut()
                .zip(&moved)
                .for_each(|(word, moved)| *word = (*word ^ moved) & inside);
            if let Some((row, word)) = (row..).zip(changes).find(|&(_, word)| word != 0) {
                return Point { row, col: col + word.trailing_zeros() as i32 };
            }
        }
    }
    unreachable!("a pattern does not repeat by less than its least period")
}
