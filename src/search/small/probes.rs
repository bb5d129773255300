//! The search for a small key that is wider than its lock.
//!
//! Some bump must lie on the lock's first hole, the *anchor*, so the candidates are just the key's
//! own bumps. Any other cell of the lock is a *probe*: it keeps the candidates that have the right
//! cell at that distance from them, which is one shift and one AND a row.
//!
//! ```text
//! lock     candidates     key, moved left    candidates left
//! . .      1 1 0 1        1 0 1 0            1 0 0 0
//! # #      0 1 1 1    &   1 1 1 0        =   0 1 1 0
//! ```
//!
//! A few fixed probes come first. Then the first candidate is compared exactly, and if it fails,
//! the cell on which it failed is the next probe.

use super::lock::{Candidate, Target, leftmost, rightmost};
use super::turns::Turns;
use crate::cpu::{Kernel, Word};
use crate::search::Placement;

/// Once so many probes are learnt, what is left fails each in its own way, and is only compared.
const MOST_LEARNT: u32 = 16;

/// The bumps of each turn that may lie on the anchor, and are yet to be compared.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Anchors<W, const SIDE: usize> {
    bumps: [[W; SIDE]; 4],
    /// The turn that is being compared; 4 after the last.
    turns: usize,
    /// A bit for each of its rows that has any left.
    rows: u64,
    learnt: u32,
}

impl<W: Word, const SIDE: usize> Anchors<W, SIDE> {
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, key: &Turns<W, SIDE>, lock: &Target<W, SIDE>) -> Self {
        let bumps = [*key.rows(0, 0), *key.rows(1, 0), *key.rows(2, 0), *key.rows(3, 0)];
        let mut anchors = Self { bumps, turns: 0, rows: 0, learnt: 0 };

        // Holes rule out most of a sparse key, and the bumps beside them most of a dense one.
        let (top, left) = (lock.first as i32, leftmost(lock.holes[lock.first]));
        let (bottom, right) = (lock.last as i32, rightmost(lock.holes[lock.last]));
        let cells = [
            (bottom, right),
            (top, left - 1),
            (top - 1, left),
            (bottom, right + 1),
            (bottom + 1, right),
        ];
        for (row, col) in cells {
            let (row, col) = (
                row.max(0).min(lock.size.rows as i32 - 1),
                col.max(0).min(lock.size.cols as i32 - 1),
            );
            anchors.probe(kernel, key, lock, row, col);
        }
        anchors.rows = kernel.nonzero(&anchors.bumps[0]);
        anchors
    }

    /// The next placement that opens.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        kernel: impl Kernel,
        key: &Turns<W, SIDE>,
        lock: &Target<W, SIDE>,
    ) -> Option<Placement> {
        loop {
            let candidate = self.take_first(kernel, lock)?;
            let wrong = lock.wrong_cells(kernel, key, candidate);
            if !kernel.any(&wrong) {
                return Some(candidate.placement(key));
            }
            if self.learnt < MOST_LEARNT {
                self.learnt += 1;
                let row = kernel.nonzero(&wrong).trailing_zeros();
                self.probe(kernel, key, lock, row as i32, leftmost(wrong[row as usize]));
                self.rows = kernel.nonzero(&self.bumps[candidate.turns]);
            }
        }
    }

    /// The last bump in reading order gives the first placement.
    #[inline(always)]
    fn take_first(&mut self, kernel: impl Kernel, lock: &Target<W, SIDE>) -> Option<Candidate> {
        while self.rows == 0 {
            self.turns = (self.turns + 1).min(4);
            self.rows = kernel.nonzero(self.bumps.get(self.turns)?);
        }
        let (turns, row) = (self.turns, self.rows.ilog2());
        let bumps = &mut self.bumps[turns][row as usize];
        let col = rightmost(*bumps);
        *bumps = *bumps ^ W::truncate(1 << col);
        self.rows ^= u64::from(*bumps == W::ZERO) << row;
        let (top, left) = (lock.first as i32, leftmost(lock.holes[lock.first]));
        Some(Candidate { turns, row: top - row as i32, col: left - col })
    }

    /// Removes the candidates that get a cell of the lock wrong.
    #[inline(always)]
    fn probe(
        &mut self,
        kernel: impl Kernel,
        key: &Turns<W, SIDE>,
        lock: &Target<W, SIDE>,
        row: i32,
        col: i32,
    ) {
        let is_hole = lock.holes[row as usize].into() >> col & 1 == 1;
        let (down, back) = (row - lock.first as i32, leftmost(lock.holes[lock.first]) - col);
        for (turns, bumps) in self.bumps.iter_mut().enumerate().skip(self.turns) {
            kernel.sift(bumps, key.rows(turns, down), back, is_hole);
        }
    }
}
