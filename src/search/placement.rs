//! [`Placement`]: where a key goes.

/// Where a key goes: turn it clockwise by [`turns`](Self::turns) quarter turns, then put its
/// top-left cell on the lock's cell ([`row`](Self::row), [`col`](Self::col)).
///
/// ```text
/// key     lock     turned once, at row 1, col 1
/// 0 0 0   1 1 1    . . . .
/// 1 0 0   1 1 0    . 0 1 0
/// 0 1 1   1 0 1    . 1 0 0
///                  . 1 0 0
/// ```
///
/// Placements are ordered by turns, then row, then column. A lock with no holes has exactly one,
/// which holds the key off the lock: no turn, at minus the key's rows and minus its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    turns: u8,
    row: i16,
    col: i16,
}

impl Placement {
    #[inline(always)]
    pub(crate) fn new(turns: u8, row: i32, col: i32) -> Self {
        Self { turns, row: row as i16, col: col as i16 }
    }

    /// The one placement for a lock with no holes.
    #[inline(always)]
    pub(crate) fn off_the_lock(key_rows: usize, key_cols: usize) -> Self {
        Self::new(0, -(key_rows as i32), -(key_cols as i32))
    }

    /// Quarter turns clockwise, from 0 to 3.
    #[inline]
    pub fn turns(self) -> u8 {
        self.turns
    }

    /// The lock's row under the turned key's top row. Negative where the key overhangs the top.
    #[inline]
    pub fn row(self) -> i32 {
        i32::from(self.row)
    }

    /// The lock's column under the turned key's left column. Negative where the key overhangs the
    /// left.
    #[inline]
    pub fn col(self) -> i32 {
        i32::from(self.col)
    }
}
