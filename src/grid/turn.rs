//! Turning a grid, a block of 64×64 cells at a time.
//!
//! ```text
//! a b   transpose   a c   mirror   c a
//! c d   ────────▶   b d   ─────▶   d b     a quarter turn clockwise
//! ```

use super::{Dimensions, Grid, Point, Turn, View, WORD};
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, Word, dispatch_cold};

impl Grid {
    pub(crate) fn turned(&self, cpu: Cpu, turn: Turn) -> Self {
        self.view().turned(cpu, turn)
    }
}

impl View<'_> {
    pub fn turned(self, cpu: Cpu, turn: Turn) -> Grid {
        if turn == Turn::Zero {
            return self.to_grid();
        }
        let size @ Dimensions { rows, cols } = self.size().turned(turn);
        let mut turned = Grid::blank(rows, cols);
        if size.is_narrow() {
            let square = dispatch_cold!(cpu, |kernel| turned_narrow(kernel, self, turn));
            for (word, row) in turned.words_mut().iter_mut().zip(square) {
                *word = u64::from(row);
            }
            return turned;
        }
        let strips = turned.words_mut().chunks_exact_mut(rows).take(cols.div_ceil(WORD));
        dispatch_cold!(cpu, |kernel| {
            for (col, strip) in (0..).step_by(WORD).zip(strips) {
                for (row, words) in (0..).step_by(WORD).zip(strip.chunks_mut(WORD)) {
                    let source = Point { row, col }.turned(BLOCK, size, -turn);
                    let block = turned_square(kernel, self.block(source), BLOCK, turn);
                    words.copy_from_slice(&block[..words.len()]);
                }
            }
        });
        turned
    }
}

const BLOCK: Dimensions = Dimensions { rows: WORD, cols: WORD };

/// A quarter of a block takes a quarter of the time. Keyrings turn little else.
#[inline(always)]
fn turned_narrow(kernel: impl Kernel, grid: View<'_>, turn: Turn) -> [u32; NARROW_SIDE] {
    let mut square = [0; NARROW_SIDE];
    square.iter_mut().zip(grid.strip(0)).for_each(|(row, &word)| *row = word as u32);
    turned_square(kernel, square, grid.size().turned(turn), turn)
}

/// Turns the grid in the top-left corner of `square` into one of `size`.
#[inline(always)]
pub(crate) fn turned_square<W: Word, const SIDE: usize>(
    kernel: impl Kernel,
    mut square: [W; SIDE],
    size: Dimensions,
    turn: Turn,
) -> [W; SIDE] {
    debug_assert!(turn != Turn::Zero && size.longest() <= SIDE);
    if turn != Turn::Two {
        square = kernel.transpose(&square);
    }
    if turn != Turn::Three {
        square = kernel.mirror(&square, size.cols);
    }
    if turn != Turn::One {
        square[..size.rows].reverse();
    }
    square
}
