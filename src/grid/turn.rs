//! Turning a grid, a block of 64×64 cells at a time.
//!
//! ```text
//! a b   flip   c d   transpose   c a
//! c d   ───▶   a b   ────────▶   d b     a quarter turn clockwise
//! ```

use super::{Grid, View, WORD};
use crate::cpu::{Cpu, Kernel, SQUARE, Square, dispatch, swap_quarters};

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
            let words = &block_at(self, 0, 0);
            let square = dispatch!(cpu, |kernel| turned_square(kernel, words, turns, rows, cols));
            for (word, row) in turned.words.as_mut_slice().iter_mut().zip(square) {
                *word = u64::from(row);
            }
            return turned;
        }
        let strips = turned.words.as_mut_slice().chunks_exact_mut(rows).take(cols.div_ceil(WORD));
        dispatch!(cpu, |_| {
            for (strip, words) in strips.enumerate() {
                for (band, words) in words.chunks_mut(WORD).enumerate() {
                    let (top, left) = ((band * WORD) as i32, (strip * WORD) as i32);
                    let block = turned_block(self, turns, top, left);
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
    words: &Block,
    turns: u8,
    rows: usize,
    cols: usize,
) -> Square {
    let mut square = kernel.square::<SQUARE>(words);
    if turns != 2 {
        square = kernel.transpose::<SQUARE>(&square);
    }
    if turns != 3 {
        square = kernel.mirror::<SQUARE>(&square, cols);
    }
    if turns != 1 {
        square[..rows].reverse();
    }
    square
}

/// The block at `(top, left)` of the turned grid.
#[inline(always)]
fn turned_block(grid: View<'_>, turns: u8, top: i32, left: i32) -> Block {
    let (last_top, last_left) = (grid.rows - WORD as i32, grid.cols - WORD as i32);
    let mut block = match turns {
        1 => block_at(grid, last_top - left, top),
        2 => block_at(grid, last_top - top, last_left - left),
        _ => block_at(grid, left, last_left - top),
    };
    match turns {
        1 => {
            block.reverse();
            transpose(&mut block);
        }
        2 => {
            block.reverse();
            block.iter_mut().for_each(|row| *row = row.reverse_bits());
        }
        _ => {
            transpose(&mut block);
            block.reverse();
        }
    }
    block
}

#[inline(always)]
fn block_at(grid: View<'_>, top: i32, left: i32) -> Block {
    let mut block = [0; WORD];
    let rows = grid.clip_rows(top, WORD);
    let inside = &mut block[(rows.start as i32 - top) as usize..];
    for (row, cells) in inside.iter_mut().zip(grid.window(rows, left)) {
        *row = cells;
    }
    block
}

#[inline(always)]
fn transpose(block: &mut Block) {
    swap_quarters::<32, _>(block, 0x0000_0000_ffff_ffff);
    swap_quarters::<16, _>(block, 0x0000_ffff_0000_ffff);
    swap_quarters::<8, _>(block, 0x00ff_00ff_00ff_00ff);
    swap_quarters::<4, _>(block, 0x0f0f_0f0f_0f0f_0f0f);
    swap_quarters::<2, _>(block, 0x3333_3333_3333_3333);
    swap_quarters::<1, _>(block, 0x5555_5555_5555_5555);
}
