//! [Probes](super::probes) for a key of up to 8×8 cells, on a lock of up to 4×4.
//!
//! Each turn is then one `u64`, a byte to a row, and every cell of the lock can be a probe. What is
//! left after them all opens, so there is nothing to compare and no branch to mispredict.

use core::hint::select_unpredictable;

use super::rows::{Load, Rows, Size};
use crate::cpu::{Kernel, TRANSPOSE_STEPS, Word};
use crate::search::Placement;

/// The longest side of a key.
pub(super) const KEY_SIDE: usize = 8;

/// The first column of every row.
const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;

/// Whether this search takes a puzzle.
#[inline(always)]
pub(super) fn takes(key: Size, lock: Size) -> bool {
    (key.longest() <= KEY_SIDE) & (lock.longest() <= 4)
}

/// Every cell of the first `rows` rows.
#[inline(always)]
fn top_rows(rows: usize) -> u64 {
    u64::low_bits(8 * rows)
}

/// The four turns of a key. With a byte to a row, swapping the bytes flips a board, and reversing
/// the bits turns it twice.
#[inline(always)]
pub(super) fn turns(kernel: impl Kernel, key: &Rows<'_>) -> [u64; 4] {
    let Size { rows, cols } = key.size;
    let key = kernel.low_bytes(&u32::load_loosely(kernel, key)) & top_rows(rows);
    let transposed = transpose(key);
    [
        key,
        transposed.reverse_bits().swap_bytes() >> (8 - rows),
        key.reverse_bits() >> (8 * (8 - rows) + 8 - cols),
        transposed.swap_bytes() >> (8 * (8 - cols)),
    ]
}

#[inline(always)]
fn transpose(board: u64) -> u64 {
    TRANSPOSE_STEPS.into_iter().fold(board, |board, (upper_right, distance)| {
        let change = (board ^ board >> distance) & upper_right;
        board ^ change ^ change << distance
    })
}

/// Every placement that opens: for each turn, the bumps that may lie on the lock's first hole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Openings {
    bumps: [u64; 4],
    /// The bit of that hole.
    anchor: i32,
}

impl Openings {
    /// `None` if the lock has no hole.
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, key: &Rows<'_>, lock: &Rows<'_>) -> Option<Self> {
        let inside = (LEFT_EDGE * u64::low_bits(lock.size.cols)) & top_rows(lock.size.rows);
        let holes = !kernel.low_bytes(&u32::load_loosely(kernel, lock)) & inside;
        Self::from_boards(kernel, turns(kernel, key), holes, lock.size)
    }

    /// As [`Openings::new`], from the key's [`turns`] and the lock's holes, a row to a byte.
    #[inline(always)]
    pub(super) fn from_boards(
        kernel: impl Kernel,
        key: [u64; 4],
        holes: u64,
        lock: Size,
    ) -> Option<Self> {
        match (holes, lock.longest()) {
            (0, _) => None,
            (_, ..=3) => Some(Self::probe::<3>(kernel, key, holes, lock)),
            _ => Some(Self::probe::<4>(kernel, key, holes, lock)),
        }
    }

    /// Probes `SIDE`×`SIDE` cells. Past a smaller lock, a column is blank and a row is repeated.
    #[inline(always)]
    fn probe<const SIDE: usize>(
        kernel: impl Kernel,
        key: [u64; 4],
        holes: u64,
        lock: Size,
    ) -> Self {
        let anchor = holes.trailing_zeros() as i32;
        // What lies on each column of the lock, in the row of each anchor.
        let mut columns = [[0; 4]; SIDE];
        for (col, column) in columns.iter_mut().enumerate() {
            let back = anchor % 8 - col as i32;
            let unwrapped =
                if col < lock.cols { LEFT_EDGE * (0xff_u64.moved(back) & 0xff) } else { 0 };
            *column = kernel.difference(&key, back, &kernel.repeat(unwrapped), &[0; 4]);
        }

        // The last row with a hole must be under the key too.
        let height = (holes.ilog2() / 8) as usize - anchor as usize / 8;
        let mut bumps = kernel.difference(&key, 0, &kernel.repeat(top_rows(8 - height)), &[0; 4]);
        for row in 0..SIDE {
            let row = row.min(lock.rows - 1);
            let mut fits = [u64::MAX; 4];
            for (col, column) in columns.iter().enumerate() {
                kernel.sift(&mut fits, column, 0, holes >> (8 * row + col) & 1 == 1);
            }
            // Moved as misfits, so that the rows which come in from beyond the key are no obstacle.
            let misfits = kernel.difference(&fits, 0, &[u64::MAX; 4], &[u64::MAX; 4]);
            kernel.sift(&mut bumps, &misfits, 8 * (anchor / 8 - row as i32), false);
        }
        Self { bumps, anchor }
    }

    /// The first turn that has any bump left, and those bumps.
    #[inline(always)]
    fn first_turn(&self) -> (u8, u64) {
        let mut first = (3, self.bumps[3]);
        for turns in [2, 1, 0] {
            let bumps = self.bumps[usize::from(turns)];
            first = select_unpredictable(bumps != 0, (turns, bumps), first);
        }
        first
    }

    /// The last bump in reading order gives the first placement.
    #[inline(always)]
    pub(super) fn first(&self) -> Option<Placement> {
        let (turns, bumps) = self.first_turn();
        let bump = (bumps | 1).ilog2() as i32;
        let placement =
            Placement::new(turns, self.anchor / 8 - bump / 8, self.anchor % 8 - bump % 8);
        select_unpredictable(bumps != 0, Some(placement), None)
    }
}

impl Iterator for Openings {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        let (first, (turns, bumps)) = (self.first(), self.first_turn());
        self.bumps[usize::from(turns)] ^= 1 << bumps.checked_ilog2()?;
        first
    }
}
