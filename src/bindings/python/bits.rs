//! Wide cells to [`Grids`], a whole run of grids at once.
//!
//! numpy and Arrow keep the cells of many grids end to end, often at eight bytes each.
//!
//! ```text
//! cells   0 1 1 0 0 1 1 0 1 1 ...
//! rows    └───┘ └───┘ └─┘ └─┘
//! grids   └─────────┘ └─────┘
//! ```
//!
//! One pass validates the cells and packs them 64 at a time, with no regard for where a row ends. A
//! second cuts the bits into rows, with no regard for where a grid ends. So neither has a branch
//! that mixed sizes make hard to predict.

use std::ops::Range;

use crate::cpu::{Cpu, Kernel, dispatch};
use crate::grid::{WORD, columns_mask};
use crate::{Grid, Grids, Part};

/// The longest side of a grid whose rows are each a `u32`.
const NARROW: usize = u32::BITS as usize;
/// How many parts of a run are read side by side. Memory delivers several faster than one.
const STREAMS: usize = 4;
/// How many bytes ahead each of them is asked for.
const AHEAD: usize = 1024;
/// How many words follow the last cell, so that every read is of whole words.
const SPARE: usize = 2;

/// A run of cells, a bit each.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    /// Lowest bit first.
    bytes: &'a [u8],
}

impl<'a> Bits<'a> {
    /// Packs native integers of `width` bytes each into `words`, unless one is neither 0 nor 1.
    pub fn pack(cells: &[u8], width: usize, words: &'a mut Vec<u64>) -> Option<Self> {
        words.resize((cells.len() / width).div_ceil(WORD) + SPARE, 0);
        let valid = dispatch!(Cpu::detect(), |kernel| match width {
            1 => pack(kernel, cells, words, |cell| u8::from_ne_bytes(cell).into()),
            2 => pack(kernel, cells, words, |cell| u16::from_ne_bytes(cell).into()),
            4 => pack(kernel, cells, words, |cell| u32::from_ne_bytes(cell).into()),
            _ => pack(kernel, cells, words, u64::from_ne_bytes),
        });
        valid.then(|| Self { bytes: bytemuck::cast_slice(words) })
    }

    /// Copies into `words` cells that are already packed.
    pub fn copy(packed: impl Iterator<Item = u64>, words: &'a mut Vec<u64>) -> Self {
        words.clear();
        words.extend(packed.map(u64::to_le).chain([0; SPARE]));
        Self { bytes: bytemuck::cast_slice(words) }
    }

    /// Appends the grids in `range`, whose cells these are, given the `top` row of each grid and
    /// the `start` of each row among the cells. If one is not a rectangle of a valid size, it stops
    /// there or at any grid before.
    pub fn cut(self, range: Range<usize>, top: impl Starts, start: impl Starts, grids: &mut Grids) {
        let origin = start(top(range.start));
        let bounds = RowBounds { top, start: move |row| start(row) - origin };
        let mut next = range.start;
        while next < range.end {
            let before = grids.len();
            if !dispatch!(Cpu::detect(), |_| self.cut_narrow(next..range.end, bounds, grids)) {
                return grids.truncate(before);
            }
            next += grids.len() - before;
            if next < range.end && !self.cut_one(next, bounds, grids) {
                return;
            }
            next += 1;
        }
    }

    /// Appends grids as long as they are narrow, and tells whether all of those were rectangles.
    ///
    /// Each has as many cells as a rectangle would. Rows that share out so many cells have the
    /// least sum of squared lengths only when all are equal, so one sum shows any ragged grid.
    #[inline(always)]
    fn cut_narrow(
        self,
        range: Range<usize>,
        bounds: RowBounds<impl Starts, impl Starts>,
        grids: &mut Grids,
    ) -> bool {
        let (top, mut least, mut squares) = ((bounds.top)(range.start), 0, 0);
        let sizes = range.map_while(
            #[inline(always)]
            |index| {
                let (rows, cols) =
                    bounds.size(index).filter(|&(rows, cols)| rows.max(cols) <= NARROW)?;
                least += rows * cols * cols;
                Some((rows, cols))
            },
        );
        let mut start = (bounds.start)(top);
        for (row, word) in grids.extend_narrow(sizes).iter_mut().enumerate() {
            let end = (bounds.start)(top + row + 1);
            let (len, cells) = (end - start, u64::from_le_bytes(self.read(start)) >> (start % 8));
            *word = (cells & !u64::MAX.wrapping_shl(len as u32)) as u32;
            (start, squares) = (end, squares + len * len);
        }
        squares == least
    }

    /// Appends a grid of any size, unless it is bad.
    fn cut_one(
        self,
        index: usize,
        bounds: RowBounds<impl Starts, impl Starts>,
        grids: &mut Grids,
    ) -> bool {
        let Some((rows, cols)) = bounds.size(index) else { return false };
        let top = (bounds.top)(index);
        let first = (bounds.start)(top);
        let is_rectangle = (0..rows).all(|row| (bounds.start)(top + row) == first + row * cols);
        if is_rectangle {
            grids.push_words(rows, cols, |row, strip| {
                let start = first + row * cols + strip * WORD;
                let cells = u128::from_le_bytes(self.read(start)) >> (start % 8);
                cells as u64 & columns_mask((strip * WORD) as i32, cols as i32)
            });
        }
        is_rectangle
    }

    /// The bytes from the one that holds `cell`.
    #[inline(always)]
    fn read<const N: usize>(self, cell: usize) -> [u8; N] {
        self.bytes[cell / 8..cell / 8 + N].try_into().expect("the slice has N bytes")
    }
}

/// Where each grid, or each row, starts. Being `Copy` keeps it in registers.
pub trait Starts: Fn(usize) -> usize + Copy {}

impl<F: Fn(usize) -> usize + Copy> Starts for F {}

/// The first row of each grid, and the first cell of each row. Both go one past the last.
#[derive(Clone, Copy)]
struct RowBounds<T, S> {
    top: T,
    start: S,
}

impl<T: Starts, S: Starts> RowBounds<T, S> {
    /// A grid's rows and the length of its first, if that is a valid size with as many cells as it.
    #[inline(always)]
    fn size(&self, index: usize) -> Option<(usize, usize)> {
        let (top, bottom) = ((self.top)(index), (self.top)(index + 1));
        let first = (self.start)(top);
        let (rows, cols) = (bottom - top, (self.start)(bottom.min(top + 1)) - first);
        Grid::check_size(Part::Grid, rows, cols).ok()?;
        ((self.start)(bottom) - first == rows * cols).then_some((rows, cols))
    }
}

/// Room in `scratch` for a byte a cell.
pub fn scratch_bytes(scratch: &mut Vec<u64>, cells: usize) -> &mut [u8] {
    scratch.resize(cells.div_ceil(8), 0);
    &mut bytemuck::cast_slice_mut(scratch)[..cells]
}

/// Tells whether every cell was 0 or 1.
#[inline(always)]
fn pack<const N: usize>(
    kernel: impl Kernel,
    cells: &[u8],
    words: &mut [u64],
    widen: impl Fn([u8; N]) -> u64,
) -> bool {
    let (whole, rest) = cells.as_chunks::<N>().0.as_chunks::<WORD>();
    // Odd, so that the streams do not share their sets of the cache.
    let (stream_len, mut any) = (whole.len().div_ceil(STREAMS) | 1, 0);
    for step in 0..stream_len {
        let mut at = step;
        while at < whole.len() {
            let ahead = whole[at].as_ptr().cast::<u8>().wrapping_add(AHEAD);
            (0..N).for_each(|line| kernel.prefetch(ahead.wrapping_add(line * WORD)));
            words[at] = pack_word(kernel, &whole[at], &widen, &mut any).to_le();
            at += stream_len;
        }
    }
    words[whole.len()] = pack_word(kernel, rest, &widen, &mut any).to_le();
    any <= 1
}

/// Packs up to 64 cells, and leaves `any` over 1 if one is.
#[inline(always)]
pub fn pack_word<const N: usize>(
    kernel: impl Kernel,
    cells: &[[u8; N]],
    widen: impl Fn([u8; N]) -> u64,
    any: &mut u64,
) -> u64 {
    if N == 1 && !cells.is_empty() {
        let packed = kernel.pack(cells.as_flattened());
        *any |= u64::from(packed.invalid != 0) << 1;
        return packed.bumps;
    }
    let mut word = 0;
    for (bit, &cell) in cells.iter().enumerate() {
        word |= widen(cell) << bit;
        *any |= widen(cell);
    }
    word
}
