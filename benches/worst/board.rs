//! Grids with a byte a cell, which owe nothing to the library.

use lockfit::Grid;

#[derive(Clone)]
pub struct Board {
    pub rows: usize,
    pub cols: usize,
    cells: Vec<bool>,
}

pub struct Puzzle {
    pub key: Board,
    pub lock: Board,
}

impl Board {
    pub fn new(rows: usize, cols: usize, mut is_bump: impl FnMut(usize, usize) -> bool) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        (0..rows).for_each(|row| cells.extend((0..cols).map(|col| is_bump(row, col))));
        Self { rows, cols, cells }
    }

    pub fn row(&self, row: usize) -> &[bool] {
        &self.cells[row * self.cols..][..self.cols]
    }

    pub fn flip(&mut self, row: usize, col: usize) {
        self.cells[row * self.cols + col] ^= true;
    }

    /// The row and column of each.
    pub fn bumps(&self) -> Vec<(usize, usize)> {
        let bumps = self.cells.iter().enumerate().filter(|&(_, &is_bump)| is_bump);
        bumps.map(|(at, _)| (at / self.cols, at % self.cols)).collect()
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        let mut cells = vec![false; self.cells.len()];
        // A few rows at a time, which stay in the cache.
        for top in (0..self.rows).step_by(8) {
            for col in 0..self.cols {
                for row in top..self.rows.min(top + 8) {
                    cells[(col + 1) * self.rows - 1 - row] = self.cells[row * self.cols + col];
                }
            }
        }
        Self { rows: self.cols, cols: self.rows, cells }
    }

    /// The lock that a part of this key fills, with solid margins above, right, below and left.
    pub fn stamp(
        &self,
        (top, first): (usize, usize),
        (rows, cols): (usize, usize),
        [above, right, below, left]: [usize; 4],
    ) -> Self {
        Self::new(above + rows + below, left + cols + right, |row, col| {
            let (row, col) = (row.wrapping_sub(above), col.wrapping_sub(left));
            row >= rows || col >= cols || !self.row(top + row)[first + col]
        })
    }

    pub fn packed(&self) -> Grid {
        Grid::from_bools(self.rows, self.cols, &self.cells).unwrap()
    }
}
