//! [`Point`]: a row and a column.

use core::ops::Add;

/// A cell, a step between cells, or an offset: the key's cell that lies on the lock's top-left one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub row: i32,
    pub col: i32,
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, step: Self) -> Self {
        Self { row: self.row + step.row, col: self.col + step.col }
    }
}
