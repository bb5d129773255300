//! [Probes](super::probes) for a key of up to 8×8 cells, on a lock of a few cells.
//!
//! Each turn is then one `u64`, a byte to a row, and every cell of the lock can be a probe. What is
//! left after them all opens, so there is nothing to compare and no branch to mispredict.

use super::rows::{Load, Rows, Size};
use crate::cpu::Kernel;
use crate::search::Placement;

/// With more cells than this, the probes cost more than the branches that they save.
const MOST_LOCK_CELLS: usize = 25;
/// The first column of every row.
const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;

/// Whether this search takes a puzzle.
#[inline(always)]
pub(super) fn takes(key: Size, lock: Size) -> bool {
    (key.longest().max(lock.longest()) <= 8) & (lock.rows * lock.cols <= MOST_LOCK_CELLS)
}

/// A grid as one word.
#[inline(always)]
fn board(kernel: impl Kernel, grid: &Rows<'_>) -> u64 {
    let (rows, size) = (&u32::load_loosely::<8>(kernel, grid), grid.size);
    let mut bytes = [0; 8];
    for (byte, &row) in bytes.iter_mut().zip(rows) {
        *byte = row as u8;
    }
    u64::from_le_bytes(bytes) & u64::MAX >> (64 - 8 * size.rows)
}

/// The four turns of a [`board`].
#[inline(always)]
fn turns(key: u64, size: Size) -> [u64; 4] {
    let half_turn =
        |board: u64, size: Size| board.reverse_bits() >> (8 * (8 - size.rows) + 8 - size.cols);
    let once = transpose(key.swap_bytes() >> (8 * (8 - size.rows)));
    [key, once, half_turn(key, size), half_turn(once, size.turned(1))]
}

/// Trades the corners of each 2×2, then of each 4×4, then of the 8×8.
#[inline(always)]
fn transpose(board: u64) -> u64 {
    let steps =
        [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)];
    steps.into_iter().fold(board, |board, (upper_right, distance): (u64, u32)| {
        let change = (board ^ board >> distance) & upper_right;
        board ^ change ^ change << distance
    })
}

/// Every placement that opens: for each turn, the bumps that may lie on the lock's first hole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Openings {
    bumps: [u64; 4],
    anchor: u32,
}

impl Openings {
    /// `None` if the lock has no hole.
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, key: &Rows<'_>, lock: &Rows<'_>) -> Option<Self> {
        let (key, lock, size) =
            (&turns(board(kernel, key), key.size), board(kernel, lock), lock.size);
        let holes =
            !lock & LEFT_EDGE * (0xff >> (8 - size.cols)) & u64::MAX >> (64 - 8 * size.rows);
        if holes == 0 {
            return None;
        }
        let anchor = holes.trailing_zeros();
        let mut bumps = *key;
        for col in 0..size.cols as i32 {
            let back = (anchor % 8) as i32 - col;
            let (up, down) = (back.max(0), (-back).max(0));
            let unwrapped = LEFT_EDGE * u64::from((0xff_u8 << up) >> down);
            let mut moved = *key;
            for moved in &mut moved {
                *moved = *moved << up >> down & unwrapped;
            }
            for row in 0..size.rows as i32 {
                let back = 8 * ((anchor / 8) as i32 - row);
                let wants_a_hole = (lock >> (8 * row + col) & 1).wrapping_neg();
                for (bumps, moved) in bumps.iter_mut().zip(moved) {
                    *bumps &= (moved << back.max(0) >> (-back).max(0)) ^ wants_a_hole;
                }
            }
        }
        Some(Self { bumps, anchor })
    }
}

impl Iterator for Openings {
    type Item = Placement;

    /// The last bump in reading order gives the first placement.
    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        let [a, b, c, _] = self.bumps.map(|bumps| usize::from(bumps == 0));
        let turns = a + (a & b) + (a & b & c);
        let bumps = self.bumps[turns];
        let bump = (bumps | 1).ilog2();
        self.bumps[turns] &= !(1 << bump);
        let (row, col) = (
            (self.anchor / 8) as i32 - (bump / 8) as i32,
            (self.anchor % 8) as i32 - (bump % 8) as i32,
        );
        core::hint::select_unpredictable(
            bumps != 0,
            Some(Placement::new(turns as u8, row, col)),
            None,
        )
    }
}
