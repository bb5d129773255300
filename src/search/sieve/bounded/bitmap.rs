//! [`Bitmap`]: a rectangle of bits to work in.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::from_fn;
use core::num::NonZero;

use crate::grid::{Dimensions, Point, View, WORD, columns_mask};

/// Bits that can be changed, laid out as a [`View`] is.
#[derive(Clone)]
pub(super) struct Bitmap {
    pub size: Dimensions,
    words: Vec<u64>,
}

impl Bitmap {
    /// All ones.
    pub fn full(size @ Dimensions { rows, cols }: Dimensions) -> Self {
        debug_assert!(rows > 0 && cols > 0);
        let mut words = vec![u64::MAX; rows * cols.div_ceil(WORD)];
        let last = (cols - 1) / WORD;
        words[last * rows..].fill(columns_mask((last * WORD) as i32, cols as i32));
        Self { size, words }
    }

    /// A copy of `grid`.
    pub fn of(grid: View<'_>) -> Self {
        let strips: Vec<&[u64]> = (0..grid.strip_count()).map(|index| grid.strip(index)).collect();
        Self { size: grid.size(), words: strips.concat() }
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View::new(self.size, &self.words)
    }

    /// The words of each strip of 64 columns.
    #[inline(always)]
    pub fn strips_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.words.chunks_exact_mut(self.size.rows)
    }

    /// Passes on the corner and the words of each block that has a one. The lowest may be short.
    #[inline(always)]
    pub fn each_block(&mut self, mut change: impl FnMut(Point, &mut [u64])) {
        for (col, strip) in (0..).step_by(WORD).zip(self.strips_mut()) {
            for (row, words) in (0..).step_by(WORD).zip(strip.chunks_mut(WORD)) {
                if any(words) {
                    change(Point { row, col }, words);
                }
            }
        }
    }

    pub fn clear(&mut self, Point { row, col }: Point) {
        self.words[col as usize / WORD * self.size.rows + row as usize] &=
            !(1 << (col as usize % WORD));
    }

    /// Adds to `list` the ones of a strip, which may be past the last.
    pub fn list_strip(&self, index: usize, list: &mut Vec<Point>) {
        let words = self.words.chunks_exact(self.size.rows).nth(index).unwrap_or_default();
        for (row, &word) in (0..).zip(words) {
            list.extend(ones(word).map(|bit| Point { row, col: (index * WORD) as i32 + bit }));
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !self.words.chunks(WORD).any(any)
    }
}

/// Whether any bit is set. It reads every word, which lets it use vectors.
#[inline(always)]
pub(super) fn any(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

/// The places of the bits that are set.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    from_fn(move || {
        let bit = NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(bit as i32)
    })
}
