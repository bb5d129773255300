//! Turning a grid, a block of 64×64 cells at a time.
//!
//! ```text
//! a b   flip   c d   transpose   c a
//! c d   ───▶   a b   ────────▶   d b     a quarter turn clockwise
//! ```

use super::{Grid, View, WORD};
use crate::cpu::{Cpu, Kernel, SQUARE, dispatch};

type Block = [u64; WORD];

impl Grid {
    /// The grid after `turns` (0 to 3) quarter turns clockwise.
    pub(crate) fn turned(&self, cpu: Cpu, turns: u8) -> Self {
        self.view().turned(cpu, turns)
    }
}

impl View<'_> {
    /// A copy, after `turns` (0 to 3) quarter turns clockwise.
    pub fn turned(self, cpu: Cpu, turns: u8) -> Grid {
        let (rows, cols) = (self.rows as usize, self.cols as usize);
        if turns == 0 {
            return self.to_grid();
        }
        let (rows, cols) = if turns == 2 { (rows, cols) } else { (cols, rows) };
        let mut turned = Grid::blank(rows, cols);
        if rows.max(cols) <= SQUARE {
            let square = dispatch!(cpu, |kernel| {
                let square = kernel.low_halves::<SQUARE>(&self.block(0, 0));
                turned_square(kernel, square, turns, rows, cols)
            });
            for (word, row) in turned.words.as_mut_slice().iter_mut().zip(square) {
                *word = u64::from(row);
            }
            return turned;
        }
        let strips = turned.words.as_mut_slice().chunks_exact_mut(rows).take(cols.div_ceil(WORD));
        dispatch!(cpu, |kernel| {
            for (strip, words) in strips.enumerate() {
                for (band, words) in words.chunks_mut(WORD).enumerate() {
                    let (top, left) = ((band * WORD) as i32, (strip * WORD) as i32);
                    let block = turned_block(kernel, self, turns, top, left);
                    words.copy_from_slice(&block[..words.len()]);
                }
            }
        });
        turned
    }
}

/// Turns a grid that fits a quarter of a block into one of `rows` and `cols`.
#[inline(always)]
fn turned_square(
    kernel: impl Kernel,
    mut square: [u32; SQUARE],
    turns: u8,
    rows: usize,
    cols: usize,
) -> [u32; SQUARE] {
    if turns != 2 {
        square = kernel.transpose(&square);
    }
    if turns != 3 {
        square = kernel.mirror(&square, cols);
    }
    if turns != 1 {
        square[..rows].reverse();
    }
    square
}

/// The block at `(top, left)` of the turned grid.
#[inline(always)]
fn turned_block(kernel: impl Kernel, grid: View<'_>, turns: u8, top: i32, left: i32) -> Block {
    let (last_top, last_left) = (grid.rows - WORD as i32, grid.cols - WORD as i32);
    match turns {
        1 => kernel.transpose(&kernel.flip(&grid.block(last_top - left, top))),
        2 => kernel.mirror(&kernel.flip(&grid.block(last_top - top, last_left - left)), WORD),
        _ => kernel.flip(&kernel.transpose(&grid.block(left, last_left - top))),
    }
}
