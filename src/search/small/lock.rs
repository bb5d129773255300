//! A small lock's holes, and the exact test of a placement.

use super::rows::{Load, Rows, Size};
use super::turns::Turns;
use crate::cpu::{Kernel, Word};
use crate::search::Placement;

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Target<W, const SIDE: usize> {
    /// What the key must show inside the lock.
    pub holes: [W; SIDE],
    /// Every cell of the lock.
    inside: [W; SIDE],
    pub size: Size,
    /// The first row with a hole, and the last; both 0 if there is none.
    pub first: usize,
    pub last: usize,
}

/// A placement that is yet to be tested.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub turns: usize,
    /// The lock's row under the top of the turn's square.
    pub row: i32,
    pub col: i32,
}

impl<W: Word, const SIDE: usize> Target<W, SIDE> {
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, lock: &Rows<'_>) -> Self
    where
        W: Load,
    {
        let (size, inside) = (lock.size, kernel.solid(lock.size.rows, lock.size.cols));
        let holes = kernel.difference(&W::load_loosely(kernel, lock), 0, &inside, &inside);
        let with_holes = kernel.nonzero(&holes);
        let (first, last) = (with_holes.trailing_zeros() % 64, (with_holes | 1).ilog2());
        Self { holes, inside, size, first: first as usize, last: last as usize }
    }

    #[inline(always)]
    pub fn has_holes(&self) -> bool {
        self.holes[self.first] != W::ZERO
    }

    /// The lock's cells that the key gets wrong: an XOR a row.
    #[inline(always)]
    pub(super) fn wrong_cells(
        &self,
        kernel: impl Kernel,
        key: &Turns<W, SIDE>,
        at: Candidate,
    ) -> [W; SIDE] {
        kernel.difference(key.rows(at.turns, -at.row), at.col, &self.inside, &self.holes)
    }
}

impl Candidate {
    #[inline(always)]
    pub fn placement<W: Word, const SIDE: usize>(self, key: &Turns<W, SIDE>) -> Placement {
        Placement::new(self.turns as u8, self.row + key.top(self.turns), self.col)
    }
}

/// The column of a row's first set bit; 64 if it has none.
#[inline(always)]
pub(super) fn leftmost(row: impl Word) -> i32 {
    u64::trailing_zeros(row.into()) as i32
}

/// The column of a row's last set bit; -1 if it has none.
#[inline(always)]
pub(super) fn rightmost(row: impl Word) -> i32 {
    63 - u64::leading_zeros(row.into()) as i32
}
