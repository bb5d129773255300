//! The exact test of a strip that lies all within the unit, which never repeats a comparison.
//!
//! The unit is cut where the key's strips end, and every 64 rows from its own top:
//!
//! ```text
//!   strip │ strip │ strip │ strip
//!      ┌──┼───────┼───────┼────┐
//!      │  │ piece │ piece │    │
//!      │  ├───────┼───────┤    │  ◀ the unit
//!      │  │ piece │ piece │    │
//!      └──┼───────┼───────┼────┘
//! ```
//!
//! A piece of the key starts at any row but only at every 64th column, and a piece of the unit at
//! any column but only at every 64th row. So all positions together use only a piece for each word
//! of the two grids. Pieces that are found equal join one class (union-find), and pieces of one
//! class are not compared. Each comparison thus either merges two classes or rules out a position.
//!
//! Eight pieces, one above another, make a piece of the next level, which has classes of its own.
//! So a position looks at few pieces in each strip, however tall the unit is.

use alloc::vec::Vec;
use core::iter::successors;
use core::ops::Range;

use crate::cpu::{Cpu, dispatch};
use crate::grid::{Point, View, WORD};

/// How many pieces make one of the next level.
const STACK: usize = 8;

/// A run of words, laid on as many rows of a grid from any strip.
#[derive(Clone, Copy)]
pub(super) struct Overlay<'a> {
    words: &'a [u64],
    /// Those rows, in the two strips of the grid that the words straddle. If they lie in one,
    /// it is both, and `shift` is zero.
    low: &'a [u64],
    high: &'a [u64],
    shift: u32,
}

impl<'a> Overlay<'a> {
    /// `grid` has all the rows that `words` take from `corner`.
    #[inline(always)]
    pub fn new(words: &'a [u64], grid: View<'a>, corner: Point) -> Self {
        let part = |strip: usize| &grid.strip(strip)[corner.row as usize..][..words.len()];
        let col = corner.col as usize;
        let next = col.div_ceil(WORD).min(grid.strip_count() - 1);
        Self { words, low: part(col / WORD), high: part(next), shift: (col % WORD) as u32 }
    }

    /// A bit for each column that differs in one of `rows`. Past the grid's edge it means nothing.
    #[inline(always)]
    pub fn wrong_columns(self, rows: Range<usize>) -> u64 {
        let cells = self.low[rows.clone()].iter().zip(&self.high[rows.clone()]);
        let mut wrong = 0;
        for (word, (low, high)) in self.words[rows].iter().zip(cells) {
            wrong |= word ^ (low >> self.shift | high.wrapping_shl(self.shift.wrapping_neg()));
        }
        wrong
    }
}

/// A strip of the key, laid on all the rows of the unit.
pub(super) struct Strip<'a> {
    pub overlay: Overlay<'a>,
    /// The strip's row on the unit's first.
    pub top: usize,
    /// The unit's column under the strip's first.
    pub left: usize,
}

/// The pieces of one height.
struct Level {
    height: usize,
    /// How many the unit has in each column.
    per_column: usize,
    /// The unit's pieces are numbered first. Those of the key's current strip start here.
    first_in_key: usize,
    /// For each piece, one of its class with a lower number, or else itself.
    parents: Vec<u32>,
}

impl Level {
    /// The first piece of a class. Halves the path there.
    #[inline(always)]
    fn class(&mut self, mut piece: usize) -> usize {
        while self.parents[piece] as usize != piece {
            self.parents[piece] = self.parents[self.parents[piece] as usize];
            piece = self.parents[piece] as usize;
        }
        piece
    }
}

/// Which pieces of one unit, and of one strip of a key, are known to be equal.
pub(super) struct Classes {
    cpu: Cpu,
    unit_rows: usize,
    /// From the lowest pieces up. A level pays only if the unit is two of its pieces tall.
    levels: Vec<Level>,
}

impl Classes {
    pub fn new(cpu: Cpu, unit: Point) -> Self {
        let (unit_rows, cols) = (unit.row as usize, unit.col as usize);
        let level = |height: usize| {
            let per_column = unit_rows.div_ceil(height);
            let first_in_key = per_column * cols;
            Level { height, per_column, first_in_key, parents: (0..first_in_key as u32).collect() }
        };
        let heights = successors(Some(WORD), |height| Some(height * STACK));
        let levels = heights.take_while(|&height| 2 * height <= unit_rows).map(level).collect();
        Self { cpu, unit_rows, levels }
    }

    /// Moves on to a strip of so many `rows`. What has been learnt of the unit is kept.
    pub fn start_strip(&mut self, rows: usize) {
        for Level { first_in_key, parents, .. } in &mut self.levels {
            parents.truncate(*first_in_key);
            parents.extend(*first_in_key as u32..(*first_in_key + rows) as u32);
        }
    }

    /// Whether the current `strip` and the unit are the same where they meet.
    #[inline(always)]
    pub fn is_same(&mut self, strip: &Strip<'_>) -> bool {
        let (rows, mut row) = (self.unit_rows, 0);
        if self.levels.is_empty() {
            return dispatch!(self.cpu, |_| strip.overlay.wrong_columns(0..rows) == 0);
        }
        // The tallest pieces that fit go first.
        for level in (0..self.levels.len()).rev() {
            let height = self.levels[level].height;
            let count = (rows - row) >> height.ilog2();
            if !self.are_same(strip, level, row, count) {
                return false;
            }
            row += count * height;
        }
        // One more ends on the last row, and overlaps the one above it.
        row == rows || self.are_same(strip, 0, rows - WORD, 1)
    }

    /// Tests `count` pieces of `level`, from the one that starts at the unit's `row` down.
    #[inline(always)]
    fn are_same(&mut self, strip: &Strip<'_>, level: usize, row: usize, count: usize) -> bool {
        let Level { height, per_column, first_in_key, .. } = self.levels[level];
        let in_unit = strip.left * per_column + ((row + height - 1) >> height.ilog2());
        for index in 0..count {
            let row = row + index * height;
            let pieces = [in_unit + index, first_in_key + strip.top + row];
            let parents = &self.levels[level].parents;
            if parents[pieces[0]] != parents[pieces[1]] && !self.merge(strip, level, row, pieces) {
                return false;
            }
        }
        true
    }

    /// Puts the two `pieces` at the unit's `row` in one class, or returns `false` if they differ.
    fn merge(&mut self, strip: &Strip<'_>, level: usize, row: usize, pieces: [usize; 2]) -> bool {
        dispatch!(self.cpu, |_| {
            let one = self.levels[level].class(pieces[0]);
            let other = self.levels[level].class(pieces[1]);
            let is_same = match level {
                _ if one == other => true,
                0 => strip.overlay.wrong_columns(row..row + WORD) == 0,
                _ => self.are_same(strip, level - 1, row, STACK),
            };
            if is_same {
                let parents = &mut self.levels[level].parents[..];
                for piece in [one, other, pieces[0], pieces[1]] {
                    parents[piece] = one.min(other) as u32;
                }
            }
            is_same
        })
    }
}
