//! [`Grid`]: a validated rectangle of cells, packed 64 to a word.

mod geometry;
mod grids;
mod pack;
#[cfg(feature = "serde")]
mod serde;
pub mod text;
mod turn;
mod view;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::{Hash, Hasher};

use bitvec::field::BitField;
use bitvec::vec::BitVec;

pub(crate) use geometry::{Dimensions, Point, Turn};
pub use grids::Grids;
pub(crate) use grids::count_whole;
pub(crate) use pack::{ByteRows, Flat, find_fault};
pub(crate) use turn::turned_square;
pub(crate) use view::{Stored, StoredWords, View, columns_mask};

pub(crate) use crate::cpu::WORD;

use crate::{Error, Part};

/// A rectangle of bumps (1) and holes (0): a key or a lock.
///
/// A `Grid` is valid by construction. With both sides up to 64 it holds a `u64` a row inside
/// itself and allocates nothing; a larger one lives on the heap, at a bit a cell.
///
/// ```
/// use lockfit::Grid;
///
/// let grid = Grid::from_rows(&[[1, 1, 0],
///                              [0, 0, 1]])?;
/// assert_eq!((grid.rows(), grid.cols()), (2, 3));
/// assert_eq!(grid.get(1, 2), Some(true));
/// assert_eq!(grid, Grid::from_masks(3, &[0b011, 0b100])?);
/// assert_eq!(grid.to_string(), "1 1 0\n0 0 1");
/// # Ok::<(), lockfit::Error>(())
/// ```
#[derive(Clone)]
#[repr(C)] // Keeps the sides in the cache line of the first rows.
pub struct Grid {
    rows: u16,
    cols: u16,
    /// Laid out as [`View`] describes. Every bit that is not a cell is zero.
    words: Storage,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "small grids must not allocate")]
enum Storage {
    Inline([u64; WORD]),
    Heap(Box<[u64]>),
}

impl Grid {
    /// The most rows, and the most columns, that a grid can have.
    pub const MAX_SIDE: usize = crate::error::MAX_SIDE;

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        usize::from(self.rows)
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        usize::from(self.cols)
    }

    /// Whether a cell is a bump, or `None` outside the grid.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> Option<bool> {
        (row < self.rows() && col < self.cols()).then(|| self.view().is_bump(row, col))
    }

    /// The cells of a row from left to right, `true` for a bump, or `None` outside the grid.
    ///
    /// ```
    /// let grid = lockfit::Grid::from_rows(&[[1, 0], [0, 1]])?;
    /// assert!(grid.row(1).unwrap().eq([false, true]));
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    pub fn row(
        &self,
        row: usize,
    ) -> Option<impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone + Debug> {
        let view = self.view();
        (row < self.rows()).then(|| (0..self.cols()).map(move |col| view.is_bump(row, col)))
    }

    /// The rows as bytes: the inverse of [`Grid::from_rows`].
    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        let view = self.view();
        let cells = |row: usize| (0..self.cols()).map(move |col| u8::from(view.is_bump(row, col)));
        (0..self.rows()).map(|row| cells(row).collect()).collect()
    }

    /// A word for each row, or `None` past 64 columns: the inverse of [`Grid::from_masks`].
    pub fn to_masks(&self) -> Option<Vec<u64>> {
        (self.cols() <= WORD).then(|| self.view().strip(0).to_vec())
    }

    /// The cells as bits, row after row: the inverse of [`Grid::from_bits`].
    pub fn to_bits(&self) -> BitVec {
        let view = self.view();
        let mut bits = BitVec::repeat(false, self.rows() * self.cols());
        for (row, cells) in bits.chunks_mut(self.cols()).enumerate() {
            for (strip, cells) in cells.chunks_mut(WORD).enumerate() {
                cells.store_le(view.strip(strip)[row]);
            }
        }
        bits
    }

    /// Refuses sides that no grid can have.
    #[inline]
    pub(crate) fn check_size(part: Part, rows: usize, cols: usize) -> Result<(), Error> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&cols) {
            Ok(())
        } else {
            Err(Error::Size { part, rows, cols })
        }
    }

    /// A grid of holes, of a size that has been checked.
    #[inline(always)]
    pub(crate) fn blank(rows: usize, cols: usize) -> Self {
        debug_assert!(Self::check_size(Part::Grid, rows, cols).is_ok());
        let words = if (Dimensions { rows, cols }).is_small() {
            Storage::Inline([0; WORD])
        } else {
            Storage::Heap(vec![0; rows * cols.div_ceil(WORD)].into())
        };
        Self { rows: rows as u16, cols: cols as u16, words }
    }

    /// A grid of a size that has been checked, from `word(row, strip)` in reading order. Bits past
    /// the last column are dropped.
    #[inline(always)]
    pub(crate) fn from_words(
        rows: usize,
        cols: usize,
        mut word: impl FnMut(usize, usize) -> u64,
    ) -> Self {
        let mut grid = Self::blank(rows, cols);
        let words = grid.words_mut();
        for row in 0..rows {
            for strip in 0..cols.div_ceil(WORD) {
                let inside = columns_mask((strip * WORD) as i32, cols as i32);
                words[strip * rows + row] = word(row, strip) & inside;
            }
        }
        grid
    }

    /// Makes a bump of a hole, or a hole of a bump.
    #[cfg(feature = "generate")]
    pub(crate) fn toggle(&mut self, row: usize, col: usize) {
        let at = col / WORD * self.rows() + row;
        self.words_mut()[at] ^= 1 << (col % WORD);
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Dimensions {
        Dimensions { rows: self.rows(), cols: self.cols() }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View::new(self.size(), self.words())
    }

    #[inline(always)]
    pub(crate) fn stored(&self) -> Stored<'_> {
        Stored { size: self.size(), words: StoredWords::Wide(self.words()) }
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        match &self.words {
            Storage::Inline(words) => words,
            Storage::Heap(words) => words,
        }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        match &mut self.words {
            Storage::Inline(words) => words,
            Storage::Heap(words) => words,
        }
    }
}

impl Stored<'_> {
    pub fn to_grid(self) -> Grid {
        match self.words {
            StoredWords::Narrow(words) => {
                Grid::from_words(self.size.rows, self.size.cols, |row, _| words[row].into())
            }
            StoredWords::Wide(words) => View::new(self.size, words).to_grid(),
        }
    }

    /// Passes on a view of the grid, or of a copy if its rows are narrow.
    pub fn with_view<T>(self, read: impl FnOnce(View<'_>) -> T) -> T {
        let copy;
        read(match self.words {
            StoredWords::Narrow(_) => {
                copy = self.to_grid();
                copy.view()
            }
            StoredWords::Wide(words) => View::new(self.size, words),
        })
    }
}

/// A key and a lock.
#[cfg(feature = "generate")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// The key.
    pub key: Grid,
    /// The lock.
    pub lock: Grid,
}

impl View<'_> {
    pub fn to_grid(self) -> Grid {
        let mut grid = Grid::blank(self.rows as usize, self.cols as usize);
        grid.words_mut()[..self.words.len()].copy_from_slice(self.words);
        grid
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}
