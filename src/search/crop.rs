//! A small key on a much larger lock. It must cover every hole, so it can reach only the cells
//! near them, and the rest of the lock is cut away.

use super::Placement;
use super::sieve::Holes;
use super::small::Size;
use crate::grid::{Grid, View};

/// The part of a lock that a key can reach.
pub(super) struct Crop {
    pub lock: Grid,
    pub corner: Corner,
}

/// Where a crop lies in its lock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    row: i32,
    col: i32,
}

impl Crop {
    /// For a puzzle on [`Route::Crop`](super::Route::Crop). `None` if the holes are too far apart
    /// for the key.
    #[inline]
    pub fn new(key: Size, lock: View<'_>, holes: Holes) -> Option<Self> {
        let side = key.longest() as i32;
        if (holes.bottom - holes.top).max(holes.right - holes.left) >= side {
            return None;
        }
        let (row, col) = ((holes.bottom + 1 - side).max(0), (holes.right + 1 - side).max(0));
        let (rows, cols) =
            ((holes.top + side).min(lock.rows) - row, (holes.left + side).min(lock.cols) - col);
        let mut words = lock.window(row as usize..(row + rows) as usize, col);
        let lock = Grid::from_words(rows as usize, cols as usize, |_, _| words.next().unwrap_or(0));
        Some(Self { lock, corner: Corner { row, col } })
    }
}

impl Corner {
    /// A placement on the crop, as one on the whole lock.
    #[inline]
    pub fn restore(self, placement: Placement) -> Placement {
        Placement::new(placement.turns(), placement.row() + self.row, placement.col() + self.col)
    }
}
