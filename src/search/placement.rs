//! [`Placement`]: where a key goes.

use crate::grid::{Dimensions, Grid, Point, Turn};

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
    /// Why [`Placement::new`] refuses, for a message.
    #[doc(hidden)]
    pub const RANGES: &str =
        "turns are from 0 to 3, and rows and columns from -8192 to 8191, in whole numbers";

    /// A placement to [`score`](crate::score). `None` unless `turns` is from 0 to 3, and `row` and
    /// `col` from -8192 to 8191: no puzzle has a use for others.
    #[inline]
    pub fn new(turns: u8, row: i32, col: i32) -> Option<Self> {
        let reach = -(Grid::MAX_SIDE as i32)..Grid::MAX_SIDE as i32;
        (turns < 4 && reach.contains(&row) && reach.contains(&col))
            .then(|| Self::at(Turn::new(turns.into()), Point { row, col }))
    }

    #[inline(always)]
    pub(crate) fn at(turn: Turn, corner: Point) -> Self {
        Self { turns: turn, row: corner.row as i16, col: corner.col as i16 }
    }

    /// The one placement for a lock with no holes.
    #[inline(always)]
    pub(crate) fn off_the_lock(key: Dimensions) -> Self {
        Self::at(Turn::Zero, -key.diagonal())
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
            Self::new(turns, row, col).ok_or(Self::RANGES)
        }
    }
}
