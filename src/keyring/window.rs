//! Windows: the cells around an anchor that are hashed.
//!
//! ```text
//!     ◀─ LEFT ─▶ ◀ cols ▶
//!   ┌───────────┬────────┐
//!   │ . . . . . │ A # .  │  ▲
//!   │ . . # . # │ . . #  │ rows
//!   │ . . . # # │ # . .  │  ▼
//!   └───────────┴────────┘
//! ```
//!
//! Nothing to the left of the anchor is hidden, so those cells always count. To the right and
//! below, a window must end within the lock. How much room there is depends on the lock, so a key
//! is filed under windows of several sizes.

use crate::grid::{Dimensions, Point, View};

/// The columns to the left of the anchor in every window.
const LEFT: i32 = 16;

/// The rows of the tallest window.
const ROWS: usize = 12;

/// The sizes of window, counted from the anchor down and to the right.
///
/// There is a table for each. Over the budget of memory they are given up from the last, which
/// costs speed alone. The first takes every anchor, so it serves nearly any lock by itself.
pub(super) const WINDOWS: [Dimensions; 14] = [
    Dimensions { rows: 12, cols: 1 },
    Dimensions { rows: 12, cols: 12 },
    Dimensions { rows: 12, cols: 4 },
    Dimensions { rows: 2, cols: 12 },
    Dimensions { rows: 1, cols: 8 },
    Dimensions { rows: 4, cols: 4 },
    Dimensions { rows: 8, cols: 8 },
    Dimensions { rows: 4, cols: 1 },
    Dimensions { rows: 1, cols: 3 },
    Dimensions { rows: 8, cols: 1 },
    Dimensions { rows: 8, cols: 4 },
    Dimensions { rows: 4, cols: 8 },
    Dimensions { rows: 8, cols: 2 },
    Dimensions { rows: 2, cols: 2 },
];

/// The cells around an anchor, with holes outside the grid: enough for any window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch([u32; ROWS]);

impl Patch {
    #[inline]
    pub fn around(grid: View<'_>, Point { row, col }: Point) -> Self {
        let mut patch = [0; ROWS];
        for (row, cells) in patch.iter_mut().zip(grid.window(grid.clip_rows(row, ROWS), col - LEFT))
        {
            *row = cells as u32;
        }
        Self(patch)
    }

    /// Multiply-shift hashing: the high bits are the well-mixed ones.
    #[inline(always)]
    pub fn hash(&self, window: Dimensions) -> u64 {
        let inside = u32::MAX >> (u32::BITS as i32 - LEFT - window.cols as i32);
        let rows = self.0.iter().zip(FACTORS).take(window.rows);
        rows.fold(0, |sum, (row, factor)| {
            sum.wrapping_add(u64::from(row & inside).wrapping_mul(factor))
        })
    }
}

/// A random odd number for each row.
const FACTORS: [u64; ROWS] = [
    0x1185_8560_0e91_4f3f,
    0x04b9_bf02_28c2_cf69,
    0x9a0e_4757_8241_cb57,
    0x7936_7856_6ca8_c22b,
    0x2c44_c431_01d3_6b81,
    0x8fea_495c_7677_16f5,
    0x4cc4_1407_4785_6175,
    0x7f7c_594d_612f_21db,
    0x7edb_96b4_3e7d_1db3,
    0xeda5_c81c_129e_eb67,
    0xa775_eeee_fbf9_8d0d,
    0x0f49_4e6c_bbcc_5625,
];
