//! The constructors: validating cells and packing them.

use bitvec::field::BitField;
use bitvec::order::{BitOrder, Lsb0};
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;
use bitvec::view::BitView;

use super::{Dimensions, Grid, Storage, WORD};
use crate::cpu::{Cpu, Kernel, Word, dispatch, dispatch_cold};
use crate::{Error, Part};

impl Grid {
    /// Makes a grid from rows of bytes.
    ///
    /// # Errors
    ///
    /// [`Error::Size`], [`Error::Ragged`] or [`Error::Cell`].
    #[inline]
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R]) -> Result<Self, Error> {
        Self::from_rows_on(Cpu::detect(), Part::Grid, rows)
    }

    /// [`Grid::from_rows`] on a given code path, with errors that name `part`.
    #[doc(hidden)]
    #[inline]
    pub fn from_rows_on<R: AsRef<[u8]>>(cpu: Cpu, part: Part, rows: &[R]) -> Result<Self, Error> {
        Self::pack(cpu, part, rows)
    }

    /// Makes a grid from bytes, row after row.
    ///
    /// ```
    /// # use lockfit::Grid;
    /// assert_eq!(Grid::from_cells(2, 2, &[1, 0, 0, 1])?.to_string(), "1 0\n0 1");
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Size`], [`Error::CellCount`] or [`Error::Cell`].
    #[inline]
    pub fn from_cells(rows: usize, cols: usize, cells: &[u8]) -> Result<Self, Error> {
        Self::from_cells_as(Part::Grid, rows, cols, cells)
    }

    /// [`Grid::from_cells`] with errors that name `part`.
    pub(crate) fn from_cells_as(
        part: Part,
        rows: usize,
        cols: usize,
        cells: &[u8],
    ) -> Result<Self, Error> {
        check_flat(part, rows, cols, cells.len())?;
        Self::pack(Cpu::detect(), part, Flat { size: Dimensions { rows, cols }, cells })
    }

    /// Makes a grid of up to 64 columns from a word a row. Bit `c` is column `c`, so a binary
    /// literal shows its row from right to left.
    ///
    /// ```
    /// # use lockfit::Grid;
    /// assert_eq!(Grid::from_masks(3, &[0b110])?, Grid::from_rows(&[[0, 1, 1]])?);
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Size`], [`Error::MaskWidth`] or [`Error::StrayBit`].
    pub fn from_masks(cols: usize, masks: &[u64]) -> Result<Self, Error> {
        Self::check_size(Part::Grid, masks.len(), cols)?;
        check_masks(cols, masks)?;
        let mut grid = Self::blank(masks.len(), cols);
        grid.words_mut()[..masks.len()].copy_from_slice(masks);
        Ok(grid)
    }

    /// Makes a grid from bools, row after row. `true` is a bump.
    ///
    /// # Errors
    ///
    /// [`Error::Size`] or [`Error::CellCount`].
    pub fn from_bools(rows: usize, cols: usize, cells: &[bool]) -> Result<Self, Error> {
        Self::from_cells(rows, cols, bytemuck::must_cast_slice(cells))
    }

    /// Makes a grid from a [`BitSlice`] of any storage, order and alignment, row after row.
    ///
    /// ```
    /// use bitvec::prelude::*;
    ///
    /// let bits = 0b0100_1000_u8.view_bits::<Msb0>();
    /// assert_eq!(lockfit::Grid::from_bits(2, 2, &bits[1..5])?.to_string(), "1 0\n0 1");
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Size`] or [`Error::CellCount`].
    pub fn from_bits<T: BitStore, O: BitOrder>(
        rows: usize,
        cols: usize,
        bits: &BitSlice<T, O>,
    ) -> Result<Self, Error>
    where
        BitSlice<T, O>: BitField,
    {
        check_flat(Part::Grid, rows, cols, bits.len())?;
        // bitvec loads whole words for its two orders alone, and one of them back to front.
        let first_is_lowest = 1_u8.view_bits::<O>() == 1_u8.view_bits::<Lsb0>();
        Ok(Self::from_words(rows, cols, |row, strip| {
            let len = WORD.min(cols - strip * WORD);
            let cells = &bits[row * cols + strip * WORD..][..len];
            if first_is_lowest {
                cells.load_le()
            } else {
                cells.load_be::<u64>().reverse_bits() >> (WORD - len)
            }
        }))
    }

    #[inline]
    fn pack(cpu: Cpu, part: Part, source: impl ByteRows) -> Result<Self, Error> {
        let size @ Dimensions { rows, cols } = source.size();
        Self::check_size(part, rows, cols)?;
        if size.is_small() {
            // Filled first and wrapped after, which spares a copy of all 64 words.
            let mut words = [0; WORD];
            if !dispatch!(cpu, |kernel| source.pack_small(kernel, &mut words[..rows])) {
                find_fault(part, source)?;
            }
            return Ok(Self {
                rows: rows as u16,
                cols: cols as u16,
                words: Storage::Inline(words),
            });
        }
        let mut grid = Self::blank(rows, cols);
        let words = grid.words_mut();
        if !source.pack_wide(cpu, words) {
            find_fault(part, source)?;
        }
        Ok(grid)
    }
}

/// Refuses masks that are too narrow for `cols`, which is not 0, or that have a bit past it.
#[inline]
pub(super) fn check_masks(cols: usize, masks: &[u64]) -> Result<(), Error> {
    if cols > WORD {
        return Err(Error::MaskWidth { cols });
    }
    let stray = |mask: u64| mask & u64::MAX << 1 << (cols - 1);
    if stray(masks.iter().fold(0, |any, mask| any | mask)) == 0 {
        return Ok(());
    }
    let row = masks.iter().take_while(|&&mask| stray(mask) == 0).count();
    Err(Error::StrayBit {
        part: Part::Grid,
        row,
        col: stray(masks[row]).trailing_zeros() as usize,
        index: None,
    })
}

fn check_flat(part: Part, rows: usize, cols: usize, found: usize) -> Result<(), Error> {
    Grid::check_size(part, rows, cols)?;
    let expected = rows * cols;
    if found == expected { Ok(()) } else { Err(Error::CellCount { found, expected }) }
}

/// Rows of bytes that are yet to be validated.
pub(crate) trait ByteRows: Copy {
    /// The number of rows, and the length of the first.
    fn size(&self) -> Dimensions;

    fn row(&self, index: usize) -> &[u8];

    /// Packs rows of 1 to 64 cells, one into each of `words`, and tells whether all were valid.
    fn pack_small<W: Word>(self, kernel: impl Kernel, words: &mut [W]) -> bool;

    /// Packs rows of any width into strips, and tells whether all were valid.
    fn pack_wide(self, cpu: Cpu, words: &mut [u64]) -> bool {
        // Eight rows of a strip share a cache line, so they are written together.
        const GROUP: usize = 8;
        const PAGE: usize = 4096;
        let Dimensions { rows, cols } = self.size();
        // The CPU reads ahead along one row in each page, so shorter rows ask for the next group.
        let ahead = if cols < PAGE { GROUP * cols } else { 0 };
        dispatch_cold!(cpu, |kernel| {
            let mut invalid = 0;
            for top in (0..rows).step_by(GROUP) {
                for (strip, left) in (0..cols).step_by(WORD).enumerate() {
                    for row in top..rows.min(top + GROUP) {
                        let cells = self.row(row);
                        if cells.len() != cols {
                            return false;
                        }
                        kernel.prefetch(cells.as_ptr().wrapping_add(left + ahead));
                        let packed = kernel.pack(&cells[left..cols.min(left + WORD)]);
                        words[strip * rows + row] = packed.bumps;
                        invalid |= packed.invalid;
                    }
                }
            }
            invalid == 0
        })
    }
}

impl<R: AsRef<[u8]>> ByteRows for &[R] {
    #[inline(always)]
    fn size(&self) -> Dimensions {
        Dimensions { rows: self.len(), cols: self.first().map_or(0, |row| row.as_ref().len()) }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[u8] {
        self[index].as_ref()
    }

    #[inline(always)]
    fn pack_small<W: Word>(self, kernel: impl Kernel, words: &mut [W]) -> bool {
        kernel.pack_each(self.iter().map(R::as_ref), self.size().cols, words)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Flat<'a> {
    pub size: Dimensions,
    pub cells: &'a [u8],
}

impl ByteRows for Flat<'_> {
    #[inline(always)]
    fn size(&self) -> Dimensions {
        self.size
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[u8] {
        &self.cells[index * self.size.cols..][..self.size.cols]
    }

    #[inline(always)]
    fn pack_small<W: Word>(self, kernel: impl Kernel, words: &mut [W]) -> bool {
        kernel.pack_rows(self.cells, self.size.cols, words)
    }
}

/// Fails with the first fault in reading order, if there is one.
pub(crate) fn find_fault(part: Part, source: impl ByteRows) -> Result<(), Error> {
    let Dimensions { rows, cols: expected } = source.size();
    Grid::check_size(part, rows, expected)?;
    for row in 0..rows {
        let cells = source.row(row);
        if cells.len() != expected {
            return Err(Error::Ragged { part, row, found: cells.len(), expected });
        }
        if cells.iter().fold(0, |any, cell| any | cell) > 1 {
            let col = cells.iter().take_while(|&&cell| cell <= 1).count();
            return Err(Error::Cell { part, row, col, value: cells[col], index: None });
        }
    }
    Ok(())
}
