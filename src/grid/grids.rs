//! [`Grids`]: many grids, packed end to end.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt::{self, Debug};
use core::iter::FusedIterator;
use core::ops::Range;

use bitvec::field::BitField;
use bitvec::order::BitOrder;
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;

use super::pack::{ByteRows, Flat, check_masks, find_fault};
use super::{Dimensions, Grid, Stored, StoredWords, WORD};
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, dispatch};
use crate::{Error, Part};

/// How many cells are packed between two looks for a bad one.
const PIECE_CELLS: usize = 64 << 10;

/// Many grids of any sizes, packed end to end: the keys, or the locks, of a batch.
///
/// A grid with sides up to 32 takes 12 bytes, and 4 more for each row. There is no need to pad
/// grids to one size, and padding changes answers.
///
/// ```
/// use lockfit::{Grid, Grids};
///
/// let mut grids = Grids::from_cells(1, 2, &[1, 0, 1, 1])?;
/// grids.push(&Grid::from_rows(&[[0], [1], [1]])?);
/// assert_eq!(grids.len(), 3);
/// assert_eq!(grids.get(1), Some(Grid::from_rows(&[[1, 1]])?));
///
/// let error = Grids::from_cells(1, 2, &[1, 0, 1, 7]).unwrap_err();
/// assert_eq!(error.to_string(), "grid 2, row 1, column 2 is 7, but a cell is 0 or 1");
/// # Ok::<(), lockfit::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Grids {
    locations: Vec<Location>,
    /// The rows of the grids with no side over 32.
    narrow: Vec<u32>,
    /// The words of the others, each laid out as [`View`](super::View) describes.
    wide: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
struct Location {
    /// An index into `narrow` or `wide`.
    start: usize,
    rows: u16,
    cols: u16,
}

impl Location {
    #[inline(always)]
    fn new(start: usize, Dimensions { rows, cols }: Dimensions) -> Self {
        debug_assert!(Grid::check_size(Part::Grid, rows, cols).is_ok());
        Self { start, rows: rows as u16, cols: cols as u16 }
    }

    #[inline(always)]
    fn size(self) -> Dimensions {
        Dimensions { rows: self.rows.into(), cols: self.cols.into() }
    }
}

impl Grids {
    /// No grids yet.
    pub const fn new() -> Self {
        Self { locations: Vec::new(), narrow: Vec::new(), wide: Vec::new() }
    }

    /// Makes grids of one size from bytes: grid after grid, and in each row after row.
    ///
    /// # Errors
    ///
    /// [`Error::Size`], [`Error::PartialGrid`] or [`Error::Cell`].
    pub fn from_cells(rows: usize, cols: usize, cells: &[u8]) -> Result<Self, Error> {
        let mut grids = Self::new();
        grids.extend_from_cells(Cpu::detect(), Part::Grid, rows, cols, cells)?;
        Ok(grids)
    }

    /// Makes grids of one size, and of up to 64 columns, from a word a row. Bit `c` is column `c`.
    ///
    /// # Errors
    ///
    /// [`Error::Size`], [`Error::MaskWidth`], [`Error::PartialGrid`] or [`Error::StrayBit`].
    pub fn from_masks(rows: usize, cols: usize, masks: &[u64]) -> Result<Self, Error> {
        let mut grids = Self::new();
        grids.extend_from_masks(Part::Grid, rows, cols, masks)?;
        Ok(grids)
    }

    /// Makes grids of one size from a [`BitSlice`] of any storage, order and alignment: grid after
    /// grid, and in each row after row.
    ///
    /// # Errors
    ///
    /// [`Error::Size`] or [`Error::PartialGrid`].
    pub fn from_bits<T: BitStore, O: BitOrder>(
        rows: usize,
        cols: usize,
        bits: &BitSlice<T, O>,
    ) -> Result<Self, Error>
    where
        BitSlice<T, O>: BitField,
    {
        Grid::check_size(Part::Grid, rows, cols)?;
        let mut grids = Self::new();
        grids.reserve(
            Dimensions { rows, cols },
            count_whole(Part::Grid, rows * cols, 1, bits.len())?,
        );
        for bits in bits.chunks_exact(rows * cols) {
            grids.push(Grid::from_bits(rows, cols, bits)?);
        }
        Ok(grids)
    }

    /// Adds a copy of `grid` at the end.
    pub fn push(&mut self, grid: impl Borrow<Grid>) {
        let (grid, view) = (grid.borrow(), grid.borrow().view());
        self.push_words(grid.rows(), grid.cols(), |row, strip| view.strip(strip)[row]);
    }

    /// Removes every grid, and keeps the memory for the next ones.
    pub fn clear(&mut self) {
        self.locations.clear();
        self.narrow.clear();
        self.wide.clear();
    }

    /// How many grids there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.locations.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.locations.is_empty()
    }

    /// A copy of a grid, or `None` past the last.
    pub fn get(&self, index: usize) -> Option<Grid> {
        (index < self.len()).then(|| self.stored(index).to_grid())
    }

    /// A copy of each grid, in order.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = Grid> + ExactSizeIterator + FusedIterator + Clone + Debug
    {
        self.into_iter()
    }

    #[inline(always)]
    pub(crate) fn stored(&self, index: usize) -> Stored<'_> {
        let location = self.locations[index];
        let words = if location.size().is_narrow() {
            StoredWords::Narrow(&self.narrow[location.start..])
        } else {
            StoredWords::Wide(&self.wide[location.start..])
        };
        Stored { size: location.size(), words }
    }

    /// [`Grids::stored`] for a grid that is known to have no side over 32.
    #[inline(always)]
    pub(crate) fn narrow(&self, index: usize) -> Stored<'_> {
        let location = self.locations[index];
        debug_assert!(location.size().is_narrow());
        Stored { size: location.size(), words: StoredWords::Narrow(&self.narrow[location.start..]) }
    }

    /// The sizes of the grids in `range`.
    #[inline(always)]
    pub(crate) fn sizes(&self, range: Range<usize>) -> impl Iterator<Item = Dimensions> {
        self.locations[range].iter().map(|location| location.size())
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.locations.shrink_to_fit();
        self.narrow.shrink_to_fit();
        self.wide.shrink_to_fit();
    }

    /// Keeps the first `len` grids.
    pub(crate) fn truncate(&mut self, len: usize) {
        for location in self.locations.drain(len.min(self.len())..).rev() {
            if location.size().is_narrow() {
                self.narrow.truncate(location.start);
            } else {
                self.wide.truncate(location.start);
            }
        }
    }

    /// Adds a grid of a size that has been checked, from `word(row, strip)`, which has no bit past
    /// the last column.
    #[inline(always)]
    pub(crate) fn push_words(
        &mut self,
        rows: usize,
        cols: usize,
        mut word: impl FnMut(usize, usize) -> u64,
    ) {
        let size = Dimensions { rows, cols };
        self.begin(size);
        if size.is_narrow() {
            self.narrow.extend((0..rows).map(|row| word(row, 0) as u32));
        } else {
            for strip in 0..cols.div_ceil(WORD) {
                self.wide.extend((0..rows).map(|row| word(row, strip)));
            }
        }
    }

    /// Adds a grid with sides from 1 to 32, if `fill` succeeds in writing its rows where they go.
    #[doc(hidden)]
    #[inline(always)]
    pub fn try_push_narrow(
        &mut self,
        rows: usize,
        cols: usize,
        fill: impl FnOnce(&mut [u32]) -> bool,
    ) -> bool {
        debug_assert!(Dimensions { rows, cols }.is_narrow());
        let start = self.narrow.len();
        // Room of a fixed length takes no branch on the size.
        self.narrow.extend_from_slice(&[0; NARROW_SIDE]);
        let is_filled = fill(&mut self.narrow[start..start + rows]);
        self.narrow.truncate(if is_filled { start + rows } else { start });
        if is_filled {
            self.locations.push(Location::new(start, Dimensions { rows, cols }));
        }
        is_filled
    }

    /// Adds grids of holes of these `sizes`, with sides from 1 to 32, and returns all their rows to
    /// be filled in. No bit past a grid's last column may be set.
    #[cfg(feature = "python")]
    #[inline(always)]
    pub(crate) fn extend_narrow(
        &mut self,
        sizes: impl Iterator<Item = (usize, usize)>,
    ) -> &mut [u32] {
        let first = self.narrow.len();
        let mut start = first;
        for (rows, cols) in sizes {
            debug_assert!(Dimensions { rows, cols }.is_narrow());
            self.locations.push(Location::new(start, Dimensions { rows, cols }));
            start += rows;
        }
        self.narrow.resize(start, 0);
        &mut self.narrow[first..]
    }

    /// Adds the grids of [`Grids::from_cells`]. After a bad cell, those before its grid are kept.
    pub(crate) fn extend_from_cells(
        &mut self,
        cpu: Cpu,
        part: Part,
        rows: usize,
        cols: usize,
        cells: &[u8],
    ) -> Result<(), Error> {
        Grid::check_size(part, rows, cols)?;
        let (size, area) = (Dimensions { rows, cols }, rows * cols);
        self.reserve(size, count_whole(part, area, 1, cells.len())?);
        // Narrow grids of one size are just so many rows, so a piece of them is packed as one.
        let piece = if size.is_narrow() { PIECE_CELLS / area * area } else { area };
        for cells in cells.chunks(piece) {
            let first = self.len();
            if !self.pack(cpu, size, cells) {
                for (index, cells) in (first..).zip(cells.chunks(area)) {
                    if let Err(error) = find_fault(part, Flat { size, cells }) {
                        self.truncate(index);
                        return Err(error.in_grid(index));
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds narrow grids, or one wide one, and tells whether every cell was valid.
    fn pack(&mut self, cpu: Cpu, size: Dimensions, cells: &[u8]) -> bool {
        let Dimensions { rows, cols } = size;
        if !size.is_narrow() {
            let start = self.begin(size);
            self.wide.resize(start + rows * cols.div_ceil(WORD), 0);
            return Flat { size, cells }.pack_wide(cpu, &mut self.wide[start..]);
        }
        let (start, count) = (self.narrow.len(), cells.len() / (rows * cols));
        self.locations.extend((0..count).map(|index| Location::new(start + index * rows, size)));
        self.narrow.resize(start + count * rows, 0);
        dispatch!(cpu, |kernel| kernel.pack_rows(cells, cols, &mut self.narrow[start..]))
    }

    /// Adds the grids of [`Grids::from_masks`]. After a stray bit, those before its grid are kept.
    pub(crate) fn extend_from_masks(
        &mut self,
        part: Part,
        rows: usize,
        cols: usize,
        masks: &[u64],
    ) -> Result<(), Error> {
        Grid::check_size(part, rows, cols)?;
        check_masks(cols, &[])?;
        self.reserve(Dimensions { rows, cols }, count_whole(part, rows, cols, masks.len())?);
        for masks in masks.chunks_exact(rows) {
            check_masks(cols, masks).map_err(|error| error.in_grid(self.len()))?;
            self.push_words(rows, cols, |row, _| masks[row]);
        }
        Ok(())
    }

    /// Adds the location of a grid whose words come next, and returns where they start.
    #[inline(always)]
    fn begin(&mut self, size: Dimensions) -> usize {
        let start = if size.is_narrow() { self.narrow.len() } else { self.wide.len() };
        self.locations.push(Location::new(start, size));
        start
    }

    fn reserve(&mut self, size: Dimensions, count: usize) {
        let Dimensions { rows, cols } = size;
        self.locations.reserve(count);
        if size.is_narrow() {
            self.narrow.reserve(count * rows);
        } else {
            self.wide.reserve(count * rows * cols.div_ceil(WORD));
        }
    }
}

/// How many grids `len` items make, at `per_grid` items of `cells_each` cells.
pub(crate) fn count_whole(
    part: Part,
    per_grid: usize,
    cells_each: usize,
    len: usize,
) -> Result<usize, Error> {
    match (len / per_grid, len % per_grid) {
        (count, 0) => Ok(count),
        (index, rest) => Err(Error::PartialGrid {
            part,
            index,
            found: rest * cells_each,
            expected: per_grid * cells_each,
        }),
    }
}

impl<G: Borrow<Grid>> Extend<G> for Grids {
    fn extend<I: IntoIterator<Item = G>>(&mut self, grids: I) {
        grids.into_iter().for_each(|grid| self.push(grid));
    }
}

impl<G: Borrow<Grid>> FromIterator<G> for Grids {
    fn from_iter<I: IntoIterator<Item = G>>(grids: I) -> Self {
        let mut all = Self::new();
        all.extend(grids);
        all.shrink_to_fit();
        all
    }
}

impl<'a> IntoIterator for &'a Grids {
    type Item = Grid;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        Iter { grids: self, indexes: 0..self.len() }
    }
}

/// A copy of each of [`Grids`], in order.
#[derive(Clone, Debug)]
pub struct Iter<'a> {
    grids: &'a Grids,
    indexes: Range<usize>,
}

impl Iterator for Iter<'_> {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.grids.get(self.indexes.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<Grid> {
        self.grids.get(self.indexes.next_back()?)
    }
}

impl ExactSizeIterator for Iter<'_> {}

impl FusedIterator for Iter<'_> {}

impl Debug for Grids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
