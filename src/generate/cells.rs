//! Grids cell by cell, for making and shrinking cases.

use super::{Puzzle, Size};
use crate::grid::WORD;
use crate::{Grid, Placement};

/// A row and a column.
pub type Cell = (usize, usize);

/// A grid with a bump wherever `is_bump` says.
pub fn drawn((rows, cols): Size, mut is_bump: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_words(rows, cols, |row, strip| {
        let cols = strip * WORD..cols.min((strip + 1) * WORD);
        cols.fold(0, |word, col| word | u64::from(is_bump((row, col))) << (col % WORD))
    })
}

pub fn square(side: usize, is_bump: impl FnMut(Cell) -> bool) -> Grid {
    drawn((side, side), is_bump)
}

pub fn size(grid: &Grid) -> Size {
    (grid.rows(), grid.cols())
}

pub fn cells((rows, cols): Size) -> impl Iterator<Item = Cell> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

pub fn is_bump(grid: &Grid, (row, col): Cell) -> bool {
    grid.get(row, col) == Some(true)
}

pub fn hole_count(lock: &Grid) -> usize {
    let view = lock.view();
    let words = (0..view.strip_count()).flat_map(|strip| view.strip(strip));
    lock.rows() * lock.cols() - words.map(|word| word.count_ones() as usize).sum::<usize>()
}

pub fn has_holes(lock: &Grid) -> bool {
    hole_count(lock) > 0
}

pub fn opens(Puzzle { key, lock }: &Puzzle) -> bool {
    crate::solve(key, lock).is_some()
}

pub fn with(grid: &Grid, cell: Cell, bump: bool) -> Grid {
    let mut grid = grid.clone();
    if is_bump(&grid, cell) != bump {
        grid.toggle(cell.0, cell.1);
    }
    grid
}

/// The cell of the unturned key that `placement` puts on the lock's cell `(row, col)`.
pub fn key_cell_over((rows, cols): Size, placement: Placement, (row, col): Cell) -> Option<Cell> {
    let (down, right) = (row as i32 - placement.row(), col as i32 - placement.col());
    let (last_row, last_col) = (rows as i32 - 1, cols as i32 - 1);
    let (row, col) = match placement.turns() {
        0 => (down, right),
        1 => (last_row - right, down),
        2 => (last_row - down, last_col - right),
        _ => (right, last_col - down),
    };
    ((0..=last_row).contains(&row) && (0..=last_col).contains(&col))
        .then_some((row as usize, col as usize))
}
