//! [Probes](super::probes) for a key of up to 8×8 cells, on a lock of up to 4×4.
//!
//! Each turn is then one `u64`, a byte to a row, and every cell of the lock can be a probe. What is
//! left after them all opens, so there is nothing to compare and no branch to mispredict.

use core::hint::select_unpredictable;

use super::grids::{Load, LockHoles};
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, Portable, TRANSPOSE_STEPS, Word, dispatch_cold};
use crate::grid::{ByteRows, Dimensions, Point, Stored, Turn};
use crate::search::placement::Placement;

/// The longest side of a key.
pub(crate) const KEY_SIDE: usize = 8;
/// The longest side of a lock.
const LOCK_SIDE: usize = 4;

/// The first column of every row.
const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;

/// Whether the search takes grids of these sizes.
#[inline(always)]
pub(crate) fn takes(key: Dimensions, lock: Dimensions) -> bool {
    (key.longest() <= KEY_SIDE) & (lock.longest() <= LOCK_SIDE)
}

/// A grid of up to 8×8 cells.
#[derive(Clone, Copy)]
pub(crate) struct TinyGrid {
    /// A byte to a row.
    bumps: u64,
    size: Dimensions,
}

impl TinyGrid {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, grid: &Stored<'_>) -> Self {
        debug_assert!(grid.size.longest() <= KEY_SIDE);
        let rows = kernel.low_bytes(&u32::load_with_garbage_tail(kernel, grid));
        Self { bumps: rows & top_rows(grid.size.rows), size: grid.size }
    }

    /// Packs rows without a trip through memory. `None` if they are not valid.
    #[inline(always)]
    pub fn from_rows(rows: impl ByteRows) -> Option<Self> {
        let (size, mut bumps, mut invalid) = (rows.size(), 0, 0);
        if !(1..=KEY_SIDE).contains(&size.cols) {
            return None;
        }
        for row in (0..size.rows).rev() {
            let packed = Portable.pack(Some(rows.row(row)).filter(|row| row.len() == size.cols)?);
            (bumps, invalid) = (bumps << 8 | packed.bumps, invalid | packed.invalid);
        }
        (invalid == 0).then_some(Self { bumps, size })
    }

    /// The four turns of a key. With a byte to a row, swapping the bytes flips a grid, and
    /// reversing the bits turns it twice.
    #[inline(always)]
    pub fn turns(self) -> [u64; 4] {
        let (Dimensions { rows, cols }, transposed) = (self.size, transpose(self.bumps));
        [
            self.bumps,
            transposed.reverse_bits().swap_bytes() >> (8 - rows),
            self.bumps.reverse_bits() >> (8 * (8 - rows) + 8 - cols),
            transposed.swap_bytes() >> (8 * (8 - cols)),
        ]
    }

    #[inline(always)]
    fn holes(self) -> u64 {
        !self.bumps & (LEFT_EDGE * u64::low_bits(self.size.cols)) & top_rows(self.size.rows)
    }
}

/// The first placement.
#[inline(always)]
pub(crate) fn solve(kernel: impl Kernel, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    match TinyGrid::new(kernel, lock).holes() {
        0 => Some(Placement::off_the_lock(key.size)),
        holes => {
            TinyListing::new(kernel, TinyGrid::new(kernel, key).turns(), holes, lock.size).first()
        }
    }
}

/// Whether there is any placement.
#[inline(never)]
pub(crate) fn opens(cpu: Cpu, key: &TinyGrid, lock: &TinyGrid) -> bool {
    dispatch_cold!(cpu, |kernel| match lock.holes() {
        0 => true,
        holes => TinyListing::new(kernel, key.turns(), holes, lock.size).bumps != [0; 4],
    })
}

/// Every cell of the first `rows` rows.
#[inline(always)]
fn top_rows(rows: usize) -> u64 {
    u64::low_bits(8 * rows)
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
pub(crate) struct TinyListing {
    bumps: [u64; 4],
    /// The bit of that hole.
    anchor: i32,
}

impl TinyListing {
    /// From the key's [turns](TinyGrid::turns), and a prepared lock that has a hole.
    #[inline(always)]
    pub fn prepared(
        kernel: impl Kernel,
        key: [u64; 4],
        lock: &LockHoles<u32, NARROW_SIDE>,
    ) -> Self {
        Self::new(kernel, key, kernel.low_bytes(&lock.rows().as_chunks().0[0]), lock.size)
    }

    #[inline(always)]
    fn new(kernel: impl Kernel, key: [u64; 4], holes: u64, lock: Dimensions) -> Self {
        debug_assert!(holes != 0 && lock.longest() <= LOCK_SIDE);
        match lock.longest() {
            ..=3 => Self::probe::<3>(kernel, key, holes, lock),
            _ => Self::probe::<LOCK_SIDE>(kernel, key, holes, lock),
        }
    }

    /// Probes `SIDE`×`SIDE` cells. Past a smaller lock, a column is blank and a row is repeated.
    #[inline(always)]
    fn probe<const SIDE: usize>(
        kernel: impl Kernel,
        key: [u64; 4],
        holes: u64,
        lock: Dimensions,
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
    fn first_turn(&self) -> (Turn, u64) {
        let mut first = (Turn::Three, self.bumps[3]);
        for turn in [Turn::Two, Turn::One, Turn::Zero] {
            let bumps = self.bumps[turn.index()];
            first = select_unpredictable(bumps != 0, (turn, bumps), first);
        }
        first
    }

    /// The last bump in reading order gives the first placement.
    #[inline(always)]
    pub fn first(&self) -> Option<Placement> {
        let cell = |bit: i32| Point { row: bit / 8, col: bit % 8 };
        let (turn, bumps) = self.first_turn();
        let placement = Placement::at(turn, cell(self.anchor) - cell((bumps | 1).rightmost()));
        select_unpredictable(bumps != 0, Some(placement), None)
    }
}

impl Iterator for TinyListing {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        let (first, (turn, bumps)) = (self.first(), self.first_turn());
        self.bumps[turn.index()] ^= 1 << bumps.checked_ilog2()?;
        first
    }
}
