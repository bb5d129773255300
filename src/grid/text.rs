//! Grids as pictures in text.

use core::fmt::{self, Write};

use super::Grid;

/// Draws the grid: a line a row, cells as `0` and `1` with spaces between, no final line end.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = self.view();
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                if (row, col) != (0, 0) {
                    f.write_char(if col == 0 { '\n' } else { ' ' })?;
                }
                f.write_char(if view.is_bump(row, col) { '1' } else { '0' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Grid {}x{}\n{self}", self.rows, self.cols)
    }
}
