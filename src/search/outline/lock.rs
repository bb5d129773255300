//! A lock's holes, and the rows of its outline that rule out the most.

use super::{Size, low_bits};
use crate::Grid;
use crate::cpu::{Cpu, Kernel, PROFILE_ROWS, Profile, SQUARE, Square, dispatch};

#[derive(Clone, Debug)]
pub(crate) struct LockOutline {
    /// Rows past the lock's last mean nothing.
    pub(super) holes: Square,
    pub(super) size: Size,
    /// The first row with a hole.
    pub(super) anchor_row: Option<u8>,
    /// How far below the anchor each row of the profiles is.
    pub(super) rows_down: [isize; PROFILE_ROWS],
    /// From the left and from the right.
    pub(super) profiles: [Profile; 2],
}

impl LockOutline {
    /// `None` if a side is over 32.
    #[inline]
    pub fn new(cpu: Cpu, grid: &Grid) -> Option<Self> {
        let (words, size) = (grid.square_rows()?, (grid.rows(), grid.cols()));
        Some(dispatch!(cpu, |kernel| {
            Self::trace::<SQUARE>(kernel, &kernel.square::<SQUARE>(words), size)
        }))
    }

    #[inline(always)]
    pub(super) fn trace<const SIDE: usize>(
        kernel: impl Kernel,
        bumps: &Square,
        size: Size,
    ) -> Self {
        let (rows, cols) = size;
        let solid = low_bits(cols);
        let with_holes =
            kernel.differing::<SIDE>(bumps, 0, u32::MAX, &[solid; SQUARE]) & low_bits(rows);
        let first = with_holes.trailing_zeros() as usize % SQUARE;
        let last = (with_holes | 1).ilog2() as usize;

        // The solid rows just above and below the holes rule out most of a dense key.
        let profiled = [last, first.saturating_sub(1), (last + 1).min(rows - 1)];
        let from_left = |row: usize| bumps[row % SQUARE].trailing_ones() as u8;
        let from_right = |row: usize| (bumps[row % SQUARE] << (SQUARE - cols)).leading_ones() as u8;
        let width = cols as u8;
        let mut holes = [0; SQUARE];
        for row in 0..SIDE {
            holes[row] = bumps[row] ^ solid;
        }
        Self {
            holes,
            size,
            anchor_row: (with_holes != 0).then_some(first as u8),
            rows_down: profiled.map(|row| row as isize - first as isize),
            profiles: [
                Profile { anchor: from_left(first), depths: profiled.map(from_left), width },
                Profile { anchor: from_right(first), depths: profiled.map(from_right), width },
            ],
        }
    }
}
