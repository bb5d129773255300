//! Packing an array in Fortran order, where neighbours in memory are the same cell of the next grid.
//!
//! It is packed as it lies, into a word for each cell with a bit for each of 64 grids. Transposing
//! 64 such words then gives a word for each grid, with a bit for each of 64 cells.

use std::iter::repeat_n;
use std::ops::Range;

use super::bits::pack_word;
use super::buffer::Buffer;
use crate::Grids;
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, Word, dispatch_cold};
use crate::grid::{WORD, columns_mask};

/// How many cells make a piece: enough grids that the run of each cell fills some cache lines.
pub const PIECE_CELLS: usize = 1 << 25;

const CACHE_LINE: usize = 64;
/// The words of a cache line. So many columns are packed side by side, to be written together.
const LINE_WORDS: usize = CACHE_LINE / size_of::<u64>();
/// The words from one square of 64 to the next. With a line to spare, they share no cache sets.
const SQUARE: usize = WORD + LINE_WORDS;

/// Appends the grids in `range`, or none if any cell is neither 0 nor 1.
pub fn pack(buffer: &Buffer, range: Range<usize>, grids: &mut Grids, words: &mut Vec<u64>) {
    let [_, rows, cols] = buffer.shape();
    // The bits from one row to the next, so that no word of a row is split between two squares.
    let pitch = cols.next_power_of_two().min(cols.next_multiple_of(WORD));
    let group_len = (rows * pitch).div_ceil(WORD) * SQUARE;
    words.resize(range.len().div_ceil(WORD) * group_len, 0);
    let valid = dispatch_cold!(Cpu::detect(), |kernel| {
        let (range, steps) = (range.clone(), [pitch, group_len]);
        let valid = match buffer.integer().bytes {
            1 => pack_cells(kernel, buffer, range, steps, words, |it| u8::from_ne_bytes(it).into()),
            2 => {
                pack_cells(kernel, buffer, range, steps, words, |it| u16::from_ne_bytes(it).into())
            }
            4 => {
                pack_cells(kernel, buffer, range, steps, words, |it| u32::from_ne_bytes(it).into())
            }
            _ => pack_cells(kernel, buffer, range, steps, words, u64::from_ne_bytes),
        };
        for square in words.as_chunks_mut::<SQUARE>().0 {
            let square = &mut square.as_chunks_mut::<WORD>().0[0];
            *square = kernel.transpose(square);
        }
        valid
    });
    if !valid {
        return;
    }
    if rows.max(cols) <= NARROW_SIDE {
        let all_rows = grids.extend_narrow(repeat_n((rows, cols), range.len()));
        return deal_narrow(words.chunks(group_len), [rows, cols, pitch], all_rows);
    }
    for index in 0..range.len() {
        let own = &words[index / WORD * group_len + index % WORD..];
        grids.push_words(rows, cols, |row, strip| {
            let cell = row * pitch + strip * WORD;
            let inside = columns_mask((strip * WORD) as i32, cols as i32);
            own[cell / WORD * SQUARE] >> (cell % WORD) & inside
        });
    }
}

/// Writes the rows of narrow grids, a row of every grid in a group at a time.
fn deal_narrow<'a>(
    groups: impl Iterator<Item = &'a [u64]>,
    [rows, cols, pitch]: [usize; 3],
    all_rows: &mut [u32],
) {
    let inside = u32::low_bits(cols);
    for (group, grids) in groups.zip(all_rows.chunks_mut(WORD * rows)) {
        for row in 0..rows {
            let cell = row * pitch;
            for (grid, word) in grids.chunks_exact_mut(rows).zip(&group[cell / WORD * SQUARE..]) {
                grid[row] = (word >> (cell % WORD)) as u32 & inside;
            }
        }
    }
}

/// Writes each cell's word for each group of 64 grids, and tells whether all cells were 0 or 1.
#[inline(always)]
fn pack_cells<const N: usize>(
    kernel: impl Kernel,
    buffer: &Buffer,
    range: Range<usize>,
    [pitch, group_len]: [usize; 2],
    words: &mut [u64],
    widen: impl Fn([u8; N]) -> u64,
) -> bool {
    let ([_, rows, cols], memory, mut any) = (buffer.shape(), buffer.memory(), 0);
    // The CPU does not foresee these jumps, so each run asks for one that is soon to come: a few
    // rows down, or at the top of the next columns.
    let rows_ahead = (256 / (range.len() * N)).clamp(1, rows);
    for left in (0..cols).step_by(LINE_WORDS) {
        for row in 0..rows {
            let next = match row + rows_ahead {
                below if below < rows => buffer.offset([0, below, left]),
                below => buffer.offset([0, below - rows, left + LINE_WORDS]),
            };
            let ahead = next.wrapping_sub(buffer.offset([0, row, left]));
            for col in left..cols.min(left + LINE_WORDS) {
                let run = &memory[buffer.offset([range.start, row, col])..][..range.len() * N];
                let (groups, rest) = run.as_chunks::<N>().0.as_chunks::<WORD>();
                let cell = row * pitch + col;
                let mut at = cell / WORD * SQUARE + cell % WORD;
                for group in groups {
                    let next = group.as_ptr().cast::<u8>().wrapping_add(ahead);
                    (0..N).for_each(|line| kernel.prefetch(next.wrapping_add(line * CACHE_LINE)));
                    words[at] = pack_word(kernel, group, &widen, &mut any);
                    at += group_len;
                }
                if !rest.is_empty() {
                    kernel.prefetch(rest.as_ptr().cast::<u8>().wrapping_add(ahead));
                    words[at] = pack_word(kernel, rest, &widen, &mut any);
                }
            }
        }
    }
    any <= 1
}
