//! Square grids cell by cell, for making and shrinking cases.

use crate::generate::Puzzle;
use crate::{Grid, Placement};

/// A row and a column.
pub type Cell = (usize, usize);

/// A square of contest size with a bump wherever `is_bump` says.
pub fn square(side: usize, mut is_bump: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_words(side, side, |row, _| {
        (0..side).fold(0, |word, col| word | u64::from(is_bump((row, col))) << col)
    })
}

pub fn cells(side: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..side).flat_map(move |row| (0..side).map(move |col| (row, col)))
}

pub fn is_bump(grid: &Grid, (row, col): Cell) -> bool {
    grid.get(row, col) == Some(true)
}

pub fn has_holes(lock: &Grid) -> bool {
    cells(lock.rows()).any(|cell| !is_bump(lock, cell))
}

pub fn opens(Puzzle { key, lock }: &Puzzle) -> bool {
    crate::solve(key, lock).is_some()
}

pub fn with(grid: &Grid, cell: Cell, bump: bool) -> Grid {
    square(grid.rows(), |other| if other == cell { bump } else { is_bump(grid, other) })
}

/// The cell of the unturned key that `placement` puts on the lock's cell `(row, col)`.
pub fn key_cell_over(key_side: usize, placement: Placement, (row, col): Cell) -> Option<Cell> {
    let inside =
        |at: usize, start: i32| at.checked_add_signed(-start as isize).filter(|&at| at < key_side);
    let turned = (inside(row, placement.row())?, inside(col, placement.col())?);
    Some((0..placement.turns()).fold(turned, |(row, col), _| (key_side - 1 - col, row)))
}
