//! A small grid, read from wherever it lies.

use crate::cpu::{Kernel, Word};
use crate::grid::{Grid, Stored, View};
use crate::search::Placement;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    #[inline(always)]
    pub fn of(grid: View<'_>) -> Self {
        Self { rows: grid.rows as usize, cols: grid.cols as usize }
    }

    #[inline(always)]
    pub fn longest(self) -> usize {
        self.rows.max(self.cols)
    }

    #[inline(always)]
    pub fn turned(self, turns: usize) -> Self {
        if turns.is_multiple_of(2) { self } else { Self { rows: self.cols, cols: self.rows } }
    }

    /// The placement of a key of this size on a lock with no holes.
    #[inline(always)]
    pub fn off_the_lock(self) -> Placement {
        Placement::off_the_lock(self.rows, self.cols)
    }
}

/// A grid with no side over 64.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows<'a> {
    pub size: Size,
    pub words: Words<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Words<'a> {
    /// The rows, and then zeros.
    Wide(&'a [u64; 64]),
    /// The rows, and then anything or nothing.
    Narrow(&'a [u32]),
}

impl<'a> Rows<'a> {
    /// `None` if a side is over 64.
    #[inline(always)]
    pub fn of(grid: &'a Grid) -> Option<Self> {
        let size = Size { rows: grid.rows(), cols: grid.cols() };
        Some(Self { size, words: Words::Wide(grid.inline_rows()?) })
    }

    /// `None` if a side is over 32.
    #[inline(always)]
    pub fn of_stored(grid: Stored<'a>) -> Option<Self> {
        let Stored::Narrow { rows, cols, words } = grid else { return None };
        Some(Self { size: Size { rows, cols }, words: Words::Narrow(words) })
    }

    /// One row, which is all holes if it is beyond the grid.
    #[inline(always)]
    pub fn row(&self, row: i32) -> u64 {
        match self.words {
            Words::Wide(words) => words.get(row as usize).copied(),
            Words::Narrow(words) => words[..self.size.rows].get(row as usize).map(|&it| it.into()),
        }
        .unwrap_or(0)
    }
}

/// A word that rows can be read into.
pub(super) trait Load: Word {
    /// The rows of a grid with no side over `SIDE`, and then anything.
    fn load_loosely<const SIDE: usize>(kernel: impl Kernel, grid: &Rows<'_>) -> [Self; SIDE];

    /// The rows, and then zeros.
    #[inline(always)]
    fn load<const SIDE: usize>(kernel: impl Kernel, grid: &Rows<'_>) -> [Self; SIDE] {
        let inside = kernel.solid(grid.size.rows, Self::BITS);
        kernel.difference(&Self::load_loosely(kernel, grid), 0, &inside, &[Self::ZERO; SIDE])
    }
}

impl Load for u32 {
    #[inline(always)]
    fn load_loosely<const SIDE: usize>(kernel: impl Kernel, grid: &Rows<'_>) -> [u32; SIDE] {
        let spare;
        *match grid.words {
            Words::Wide(words) => return kernel.low_halves(words),
            Words::Narrow(words) => match words.first_chunk() {
                Some(words) => words,
                None => {
                    spare = padded(words);
                    &spare
                }
            },
        }
    }
}

impl Load for u64 {
    #[inline(always)]
    fn load_loosely<const SIDE: usize>(_: impl Kernel, grid: &Rows<'_>) -> [u64; SIDE] {
        let spare;
        *match grid.words {
            Words::Wide(words) => words.first_chunk().expect("no side is over 64"),
            Words::Narrow(words) => {
                spare = padded(&words[..grid.size.rows]);
                &spare
            }
        }
    }

    #[inline(always)]
    fn load<const SIDE: usize>(kernel: impl Kernel, grid: &Rows<'_>) -> [u64; SIDE] {
        Self::load_loosely(kernel, grid)
    }
}

#[cold]
#[inline(never)]
fn padded<W: From<u32>, const SIDE: usize>(rows: &[u32]) -> [W; SIDE] {
    core::array::from_fn(|row| W::from(rows.get(row).copied().unwrap_or(0)))
}
