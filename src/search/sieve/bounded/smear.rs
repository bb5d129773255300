//! Testing at every position at once that a rectangle is blank.
//!
//! OR a row with itself moved by 1, then by 2, then by 4, and each bit tells whether any of the 8
//! from there on is set:
//!
//! ```text
//! cells       0 0 0 0 0 0 0 0 0 1 0 0
//! any of 2    0 0 0 0 0 0 0 0 1 1 0 0
//! any of 4    0 0 0 0 0 0 1 1 1 1 0 0
//! any of 8    0 0 1 1 1 1 1 1 1 1 0 0
//! ```
//!
//! The same down the columns makes it a rectangle, in a logarithm of its area passes.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;
use core::mem::swap;
use core::ops::Range;

use super::bitmap::{Bitmap, any};
use crate::cpu::{Cpu, dispatch};
use crate::grid::{Point, View, WORD};

/// A rectangle, as steps from a position.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
}

/// The cells that an area must not have.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unwanted {
    Bumps,
    /// Those that differ from the cell this step away.
    Changes(Point),
}

impl Unwanted {
    #[inline(always)]
    fn find(self, grid: View<'_>, corner: Point) -> [u64; WORD] {
        let mut cells = grid.block(corner);
        if let Self::Changes(step) = self {
            for (word, other) in cells.iter_mut().zip(&grid.block(corner + step)) {
                *word ^= other;
            }
        }
        cells
    }
}

/// Working memory, kept from one test to the next because fresh pages are slow.
#[derive(Default)]
pub(super) struct Smear {
    /// A strip for each strip of positions, smeared along the rows only.
    strips: Vec<u64>,
}

impl Smear {
    /// Removes the `positions` from which `area` of `grid` has an `unwanted` cell.
    pub fn rule_out(
        &mut self,
        cpu: Cpu,
        positions: &mut Bitmap,
        grid: View<'_>,
        unwanted: Unwanted,
        Extent { rows, cols }: Extent,
    ) {
        // What is off the grid from every position is blank, however far a lock reaches.
        let rows = rows.start.max(1 - positions.size.rows as i32)..rows.end.min(grid.rows);
        let cols = cols.start.max(1 - positions.size.cols as i32)..cols.end.min(grid.cols);
        if rows.is_empty() || cols.is_empty() || positions.is_empty() {
            return;
        }
        let height = (positions.size.rows + rows.len() - 1).next_multiple_of(WORD);
        let width = (positions.size.cols + cols.len() - 1).next_multiple_of(WORD);
        self.strips.resize(height * positions.view().strip_count(), 0);
        let (mut band, mut spare) = (vec![0; width + WORD], vec![0; width.max(height) + WORD]);

        dispatch!(cpu, |_| {
            for top in (0..height).step_by(WORD) {
                for (left, words) in (cols.start..).step_by(WORD).zip(band.as_chunks_mut().0) {
                    *words = unwanted.find(grid, Point { row: rows.start + top as i32, col: left });
                }
                let smeared = along_rows(&mut band, &mut spare, cols.len());
                for (strip, words) in self.strips.chunks_mut(height).zip(smeared.chunks(WORD)) {
                    strip[top..top + WORD].copy_from_slice(words);
                }
            }
            for (words, strip) in positions.strips_mut().zip(self.strips.chunks_mut(height)) {
                let smeared = down_columns(strip, &mut spare, rows.len());
                words.iter_mut().zip(smeared).for_each(|(word, unwanted)| *word &= !unwanted);
            }
        });
    }
}

/// The moves that take a run of 1 to a run of `length`, each at most doubling it.
#[inline(always)]
fn moves(length: usize) -> impl Iterator<Item = usize> {
    let runs = successors(Some(1), |run| Some(run * 2)).take_while(move |&run| run < length);
    runs.map(move |run: usize| run.min(length - run))
}

/// Makes each bit of `band`, a row of blocks, the OR of the `length` bits from it rightwards.
/// Bits whose run reaches the last block mean nothing.
#[inline(always)]
fn along_rows<'a>(mut band: &'a mut [u64], mut spare: &'a mut [u64], length: usize) -> &'a [u64] {
    let mut count = band.len() - WORD;
    for step in moves(if any(band) { length } else { 1 }) {
        let (skipped, shift) = (step / WORD * WORD, step % WORD);
        count -= skipped;
        let moved = band[skipped..].iter().zip(&band[skipped + WORD..]);
        for ((out, word), (low, high)) in spare[..count].iter_mut().zip(&*band).zip(moved) {
            *out = word | low >> shift | high << 1 << (63 - shift);
        }
        swap(&mut band, &mut spare);
    }
    &band[..count]
}

/// The OR of each run of `length` words in `strip`.
#[inline(always)]
fn down_columns<'a>(
    mut strip: &'a mut [u64],
    mut spare: &'a mut [u64],
    length: usize,
) -> &'a [u64] {
    let mut count = strip.len();
    for step in moves(if any(strip) { length } else { 1 }) {
        count -= step;
        for ((out, word), below) in spare[..count].iter_mut().zip(&*strip).zip(&strip[step..]) {
            *out = word | below;
        }
        swap(&mut strip, &mut spare);
    }
    &strip[..count]
}
