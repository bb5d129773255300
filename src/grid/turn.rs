//! Turning a grid, a block of 64×64 cells at a time.
//!
//! ```text
//! a b   flip   c d   transpose   c a
//! c d   ───▶   a b   ────────▶   d b     a quarter turn clockwise
//! ```

use super::{Grid, View, WORD};
use crate::cpu::{Cpu, dispatch};

type Block = [u64; WORD];

impl Grid {
    /// The grid after `turns` (0 to 3) quarter turns clockwise.
    pub(crate) fn turned(&self, cpu: Cpu, turns: u8) -> Self {
        if turns == 0 {
            return self.clone();
        }
        let (rows, cols) = match turns {
            2 => (self.rows(), self.cols()),
            _ => (self.cols(), self.rows()),
        };
        let mut turned = Self::blank(rows, cols);
        let strips = turned.words.as_mut_slice().chunks_exact_mut(rows).take(cols.div_ceil(WORD));
        dispatch!(cpu, |_| {
            for (strip, words) in strips.enumerate() {
                for (band, words) in words.chunks_mut(WORD).enumerate() {
                    let (top, left) = ((band * WORD) as i32, (strip * WORD) as i32);
                    let block = turned_block(self.view(), turns, top, left);
                    words.copy_from_slice(&block[..words.len()]);
                }
            }
        });
        turned
    }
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
    swap_quarters::<32>(block, 0x0000_0000_ffff_ffff);
    swap_quarters::<16>(block, 0x0000_ffff_0000_ffff);
    swap_quarters::<8>(block, 0x00ff_00ff_00ff_00ff);
    swap_quarters::<4>(block, 0x0f0f_0f0f_0f0f_0f0f);
    swap_quarters::<2>(block, 0x3333_3333_3333_3333);
    swap_quarters::<1>(block, 0x5555_5555_5555_5555);
}

#[inline(always)]
fn swap_quarters<const HALF: usize>(rows: &mut [u64], left: u64) {
    for band in rows.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = band.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let change = (*upper >> HALF ^ *lower) & left;
            *upper ^= change << HALF;
            *lower ^= change;
        }
    }
}
