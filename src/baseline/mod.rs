//! The textbook solvers, to compare with and to learn from.
//!
//! Each is correct and plainly written, neither slowed down nor tuned into something else. None
//! shares any solving code with the rest of the crate.

mod anchored;
mod hole_count;
mod naive;
mod padded_sum;
mod row_scan;
mod shift_and_slide;

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::grid::{ByteRows, Dimensions, Turn, find_fault};
pub use crate::method::Method;
use crate::{Error, Part, Placement};

impl Method {
    /// Tells whether the key opens the lock.
    ///
    /// # Errors
    ///
    /// As [`solution`](crate::solution), or [`Error::Shape`] for grids that the method does not
    /// take. A lock with no holes is open to every method, whatever its shape.
    pub fn opens<K: AsRef<[u8]>, L: AsRef<[u8]>>(
        self,
        key: &[K],
        lock: &[L],
    ) -> Result<bool, Error> {
        find_fault(Part::Key, key)?;
        find_fault(Part::Lock, lock)?;
        if !has_hole(lock) {
            return Ok(true);
        }
        if !self.takes(key.size(), lock.size()) {
            return Err(Error::Shape { method: self });
        }
        let on_boards =
            |opens: fn(&Board, &Board) -> bool| opens(&Board::new(key), &Board::new(lock));
        Ok(match self {
            Self::Naive => on_boards(|key, lock| naive::find(key, lock, |_| true)),
            Self::PaddedSum => on_boards(padded_sum::opens),
            Self::HoleCount => on_boards(hole_count::opens),
            Self::ShiftAndSlide => on_boards(shift_and_slide::opens),
            Self::RowScan => on_boards(row_scan::opens),
            Self::Anchored => anchored::opens(key, lock),
        })
    }

    /// Whether the method takes a key and a lock of these sizes.
    pub(crate) fn takes(self, key: Dimensions, lock: Dimensions) -> bool {
        match self {
            Self::Naive => true,
            Self::RowScan | Self::Anchored => key.is_small() && lock.is_small(),
            Self::PaddedSum | Self::HoleCount | Self::ShiftAndSlide => {
                key.rows == key.cols && lock.rows == lock.cols && key.rows <= lock.rows
            }
        }
    }
}

/// Every placement that [`Method::Naive`] finds, in order: the oracle of the tests.
#[doc(hidden)]
pub fn naive_placements<R: AsRef<[u8]>>(key: &[R], lock: &[R]) -> Result<Vec<Placement>, Error> {
    find_fault(Part::Key, key)?;
    find_fault(Part::Lock, lock)?;
    if !has_hole(lock) {
        return Ok([Placement::off_the_lock(key.size())].into());
    }
    let mut placements = Vec::new();
    naive::find(&Board::new(key), &Board::new(lock), |placement| {
        placements.push(placement);
        false
    });
    Ok(placements)
}

fn has_hole(lock: &[impl AsRef<[u8]>]) -> bool {
    lock.iter().flat_map(AsRef::as_ref).any(|&cell| cell == 0)
}

/// A grid with a byte a cell, row after row.
#[derive(Clone, Debug)]
struct Board {
    rows: usize,
    cols: usize,
    cells: Vec<u8>,
}

impl Board {
    /// From rows that are valid.
    fn new(rows: &[impl AsRef<[u8]>]) -> Self {
        let cols = rows[0].as_ref().len();
        let mut cells = Vec::with_capacity(rows.len() * cols);
        rows.iter().for_each(|row| cells.extend_from_slice(row.as_ref()));
        Self { rows: rows.len(), cols, cells }
    }

    fn filled(rows: usize, cols: usize, cell: u8) -> Self {
        Self { rows, cols, cells: alloc::vec![cell; rows * cols] }
    }

    fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.cols..][..self.cols]
    }

    fn row_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.cells[row * self.cols..][..self.cols]
    }

    fn holes(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell == 0).count()
    }

    /// A quarter turn clockwise.
    fn turned(&self) -> Self {
        let mut turned = Self::filled(self.cols, self.rows, 0);
        for row in 0..self.rows {
            for (col, &cell) in self.row(row).iter().enumerate() {
                turned.row_mut(col)[self.rows - 1 - row] = cell;
            }
        }
        turned
    }

    /// Whether `opens` holds for any of the four turns, each made when it is needed.
    fn any_turn(&self, mut opens: impl FnMut(Turn, &Self) -> bool) -> bool {
        let mut board = Cow::Borrowed(self);
        Turn::ALL.into_iter().any(|turn| {
            if turn != Turn::Zero {
                board = Cow::Owned(board.turned());
            }
            opens(turn, &board)
        })
    }

    /// The board in the middle of one three times its side, with `padding` around it.
    fn padded(&self, padding: u8) -> Self {
        let mut board = Self::filled(3 * self.rows, 3 * self.cols, padding);
        for row in 0..self.rows {
            board.row_mut(self.rows + row)[self.cols..][..self.cols].copy_from_slice(self.row(row));
        }
        board
    }
}
