//! [`Overlay`]: the exact comparison of 64 columns of two grids.

use core::ops::Range;

use crate::grid::{View, WORD};
use crate::search::sieve::point::Point;

/// A run of words, laid on as many rows of a grid from any column.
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
