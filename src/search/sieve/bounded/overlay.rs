//! [`Overlay`]: the exact comparison of 64 columns of two grids.

use core::ops::Range;

use crate::grid::View;
use crate::search::sieve::point::Point;

/// A run of words, laid on as many rows of a grid from any column.
#[derive(Clone, Copy)]
pub(super) struct Overlay<'a> {
    words: &'a [u64],
    /// Those rows, in the two strips of the grid that the words straddle.
    low: &'a [u64],
    high: &'a [u64],
    shift: i32,
}

impl<'a> Overlay<'a> {
    /// `grid` has all the rows that `words` take from `corner`.
    #[inline(always)]
    pub fn new(words: &'a [u64], grid: View<'a>, corner: Point) -> Self {
        let part = |strip: usize| &grid.strip(strip)[corner.row as usize..][..words.len()];
        let strip = (corner.col >> 6) as usize;
        let next = (strip + 1).min(grid.strip_count() - 1);
        Self { words, low: part(strip), high: part(next), shift: corner.col & 63 }
    }

    /// A bit for each column that differs in one of `rows`. Past the grid's edge it means nothing.
    #[inline(always)]
    pub fn wrong_columns(self, rows: Range<usize>) -> u64 {
        let cells = self.low[rows.clone()].iter().zip(&self.high[rows.clone()]);
        let mut wrong = 0;
        for (word, (low, high)) in self.words[rows].iter().zip(cells) {
            wrong |= word ^ (low >> self.shift | high << 1 << (63 - self.shift));
        }
        wrong
    }
}
