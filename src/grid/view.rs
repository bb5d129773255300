//! Reading a grid's words where they lie.

use core::ops::Range;

use super::geometry::{Dimensions, Point};
use crate::cpu::WORD;

/// A borrowed grid in either width of word: a [`Grid`](crate::Grid), or one of
/// [`Grids`](crate::Grids).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stored<'a> {
    pub size: Dimensions,
    pub words: StoredWords<'a>,
}

/// A grid's words. Anything may follow them, so that whole vectors can be read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StoredWords<'a> {
    /// A word for each row, where no side is over 32.
    Narrow(&'a [u32]),
    /// Laid out as [`View`] describes.
    Wide(&'a [u64]),
}

/// The bits of a word, starting at column `left`, that fall in columns `0..cols`.
#[inline(always)]
pub(crate) fn columns_mask(left: i32, cols: i32) -> u64 {
    let from = |col: i32| u64::MAX.unbounded_shl((col - left).max(0) as u32);
    from(0) & !from(cols)
}

/// A borrowed grid, cut into upright strips of 64 columns.
///
/// ```text
///          strip 0      strip 1
///        ┌──────────┐ ┌──────────┐
/// row 0  │  word 0  │ │  word 3  │
/// row 1  │  word 1  │ │  word 4  │
/// row 2  │  word 2  │ │  word 5  │
///        └──────────┘ └──────────┘
/// ```
///
/// Searching and turning do the same thing to a run of rows, so rows are what lies side by side in
/// memory, ready for a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct View<'a> {
    pub rows: i32,
    pub cols: i32,
    pub(super) words: &'a [u64],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(Dimensions { rows, cols }: Dimensions, words: &'a [u64]) -> Self {
        Self { rows: rows as i32, cols: cols as i32, words: &words[..rows * cols.div_ceil(WORD)] }
    }

    #[inline(always)]
    pub fn size(self) -> Dimensions {
        Dimensions { rows: self.rows as usize, cols: self.cols as usize }
    }

    #[inline(always)]
    pub fn strip_count(self) -> usize {
        (self.cols as usize).div_ceil(WORD)
    }

    /// A word for each row, of columns `64 * index..`.
    #[inline(always)]
    pub fn strip(self, index: usize) -> &'a [u64] {
        let rows = self.rows as usize;
        &self.words[index * rows..][..rows]
    }

    #[inline(always)]
    pub fn is_bump(self, row: usize, col: usize) -> bool {
        debug_assert!(col < self.cols as usize);
        self.strip(col / WORD)[row] >> (col % WORD) & 1 == 1
    }

    /// Those of the `count` rows from `top` that the grid has.
    #[inline(always)]
    pub fn clip_rows(self, top: i32, count: usize) -> Range<usize> {
        top.clamp(0, self.rows) as usize..(top + count as i32).clamp(0, self.rows) as usize
    }

    /// For each of at most 64 `rows`, the 64 cells from column `left`, with holes outside the grid.
    #[inline(always)]
    pub fn window(
        self,
        rows: Range<usize>,
        left: i32,
    ) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone {
        debug_assert!(rows.len() <= WORD);
        let (strip, shift) = (left >> 6, left & 63);
        let low = self.strip_or_holes(strip, rows.clone());
        let high = self.strip_or_holes(strip + 1, rows);
        low.iter().zip(high).map(move |(low, high)| low >> shift | high << 1 << (63 - shift))
    }

    /// The 64×64 cells from a corner, with holes outside the grid.
    #[inline(always)]
    pub fn block(self, Point { row: top, col: left }: Point) -> [u64; WORD] {
        let mut block = [0; WORD];
        let inside = &mut block[(-top).clamp(0, WORD as i32) as usize..];
        for (row, cells) in inside.iter_mut().zip(self.window(self.clip_rows(top, WORD), left)) {
            *row = cells;
        }
        block
    }

    #[inline(always)]
    fn strip_or_holes(self, index: i32, rows: Range<usize>) -> &'a [u64] {
        static HOLES: [u64; WORD] = [0; WORD];
        if (0..self.strip_count() as i32).contains(&index) {
            &self.strip(index as usize)[rows]
        } else {
            &HOLES[..rows.len()]
        }
    }
}
