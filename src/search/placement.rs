//! [`Placement`]: where a key goes.

use crate::grid::{Dimensions, Point, Turn};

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
///
/// With the feature `serde` it is stored as `{"turns":1,"row":1,"col":1}`. Reading refuses values
/// that no puzzle can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "stored::Placement", try_from = "stored::Placement"))]
pub struct Placement {
    turns: Turn,
    row: i16,
    col: i16,
}

impl Placement {
    #[inline(always)]
    pub(crate) fn new(turn: Turn, corner: Point) -> Self {
        Self { turns: turn, row: corner.row as i16, col: corner.col as i16 }
    }

    /// The one placement for a lock with no holes.
    #[inline(always)]
    pub(crate) fn off_the_lock(key: Dimensions) -> Self {
        Self::new(Turn::Zero, -key.diagonal())
    }

    #[inline(always)]
    pub(crate) fn turn(self) -> Turn {
        self.turns
    }

    /// The lock's cell under the turned key's top-left one.
    #[inline(always)]
    pub(crate) fn corner(self) -> Point {
        Point { row: self.row(), col: self.col() }
    }

    /// Quarter turns clockwise, from 0 to 3.
    #[inline]
    pub fn turns(self) -> u8 {
        self.turns as u8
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

#[cfg(feature = "serde")]
mod stored {
    use crate::grid::{Grid, Point, Turn};

    /// The stored form, with the types that the getters return. It will not change.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Placement {
        turns: u8,
        row: i32,
        col: i32,
    }

    impl From<super::Placement> for Placement {
        fn from(it: super::Placement) -> Self {
            Self { turns: it.turns(), row: it.row(), col: it.col() }
        }
    }

    impl TryFrom<Placement> for super::Placement {
        type Error = &'static str;

        fn try_from(Placement { turns, row, col }: Placement) -> Result<Self, Self::Error> {
            let reach = -(Grid::MAX_SIDE as i32)..Grid::MAX_SIDE as i32;
            if turns > 3 {
                Err("a placement's turns are from 0 to 3")
            } else if !reach.contains(&row) || !reach.contains(&col) {
                Err("a placement's row and col are from -8192 to 8191")
            } else {
                Ok(Self::new(Turn::new(turns.into()), Point { row, col }))
            }
        }
    }
}
