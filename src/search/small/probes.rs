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
//! the cell on which it failed is the next probe. No candidate fails there again, so there are no
//! more failures than the lock has cells.

use core::hint::select_unpredictable;

use super::grids::{Candidate, KeyImages, KeyTurns, Load, LockHoles};
use crate::cpu::{Kernel, Word};
use crate::grid::{Point, Size, Stored, Turn};
use crate::search::placement::Placement;

/// The first placement.
#[inline(always)]
pub(crate) fn solve<W: Load, const BITS: usize, const SIDE: usize>(
    kernel: impl Kernel,
    key: &Stored<'_>,
    lock: &Stored<'_>,
) -> Option<Placement> {
    let lock = LockHoles::<W, BITS>::new(kernel, lock);
    if lock.is_empty() {
        return Some(Placement::off_the_lock(key.size));
    }
    let key = KeyImages::<W, SIDE>::new(kernel, key).turns(kernel);
    Candidates::new(kernel, &key, &lock).next(kernel, &lock)
}

/// The bumps that may lie on the anchor, and are yet to be compared.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Candidates<W, const SIDE: usize> {
    /// For each turn.
    bumps: [[W; SIDE]; 4],
    /// The key's squares, with blank ones around them all. So `SIDE` rows can be read from any
    /// offset, and what lies beyond the key reads as holes.
    ///
    /// ```text
    /// blank │ turn 0 │ blank │ turn 1 │ blank │ turn 2 │ blank │ turn 3 │ blank
    /// ```
    squares: [[W; SIDE]; 9],
    key_size: Size,
    anchor: Point,
}

impl<W: Load, const SIDE: usize> Candidates<W, SIDE> {
    /// For a lock that has a hole.
    #[inline(always)]
    pub fn new<const BITS: usize>(
        kernel: impl Kernel,
        key: &KeyTurns<W, SIDE>,
        lock: &LockHoles<W, BITS>,
    ) -> Self {
        let (top, bottom, end) = (lock.first, lock.last, lock.size.diagonal());
        let (top_left, top_right) = (lock.row(top).leftmost(), lock.row(top).rightmost());
        let (low_left, low_right) = (lock.row(bottom).leftmost(), lock.row(bottom).rightmost());
        let (blank, mut bumps @ [a, b, c, d]) = ([W::ZERO; SIDE], key.squares);
        let mut candidates = Self {
            bumps,
            squares: [blank, a, blank, b, blank, c, blank, d, blank],
            key_size: key.size,
            anchor: Point { row: top, col: top_left },
        };

        // The outermost holes rule out most of a sparse key, and the bumps beside them most of a
        // dense one. The last row's holes also keep that row within the key's square.
        for (row, col) in [
            (top, top_right),
            (bottom, low_left),
            (bottom, low_right),
            (top, before(top_left, end.col)),
            (top, after(top_right, end.col)),
            (bottom, before(low_left, end.col)),
            (bottom, after(low_right, end.col)),
            (before(top, end.row), top_left),
            (after(bottom, end.row), low_right),
        ] {
            candidates.probe(kernel, &mut bumps, lock, Point { row, col });
        }
        candidates.bumps = bumps;
        candidates
    }

    /// The next placement that opens. It has one branch, as the [outline](super::outline) search does.
    #[inline(always)]
    pub fn next<const BITS: usize>(
        &mut self,
        kernel: impl Kernel,
        lock: &LockHoles<W, BITS>,
    ) -> Option<Placement> {
        loop {
            let (turn, bump, rows) = self.first(kernel);
            let corner = self.anchor - bump;
            let wrong = lock.wrong_cells(kernel, &self.squares[1 + 2 * turn.index()], corner);
            let wrong_rows = kernel.nonzero(&wrong);

            let word = &mut self.bumps[turn.index()][bump.row as usize];
            let rest = *word & !W::truncate(1 << bump.col);
            if wrong_rows.min(u64::from(rows.saturating_sub(1)) | rest.into()) == 0 {
                *word = rest;
                let placement = Candidate { turn, corner }.placement(self.key_size, SIDE);
                return select_unpredictable(
                    (rows != 0) & (wrong_rows == 0),
                    Some(placement),
                    None,
                );
            }
            let row = wrong_rows.leftmost();
            let cell = Point { row: corner.row + row, col: wrong[row as usize].leftmost() };
            let mut bumps = self.bumps;
            self.probe(kernel, &mut bumps, lock, cell);
            self.bumps = bumps;
        }
    }

    /// Removes the `bumps` that get a `cell` of the lock wrong.
    #[inline(always)]
    fn probe<const BITS: usize>(
        &self,
        kernel: impl Kernel,
        bumps: &mut [[W; SIDE]; 4],
        lock: &LockHoles<W, BITS>,
        cell: Point,
    ) {
        debug_assert!((cell.col as usize) < lock.size.cols);
        let (step, is_hole) = (cell - self.anchor, lock.row(cell.row).into() >> cell.col & 1 == 1);
        let start = ((SIDE as i32 + step.row) as usize).min(2 * SIDE);
        for (turn, bumps) in bumps.iter_mut().enumerate() {
            let rows = self.squares.as_flattened()[start + 2 * turn * SIDE..].first_chunk();
            kernel.sift(bumps, rows.expect("blanks cover every offset"), -step.col, is_hole);
        }
    }

    /// The first turn's last bump in reading order, which gives the first placement, and how many
    /// rows have a bump. With none, it is a cell that is safe to compare.
    #[inline(always)]
    fn first(&self, kernel: impl Kernel) -> (Turn, Point, u32) {
        let (mut first, mut count) = ((Turn::Zero, 1), 0);
        for turn in Turn::ALL.into_iter().rev() {
            let rows = kernel.nonzero(&self.bumps[turn.index()]);
            first = select_unpredictable(rows != 0, (turn, rows), first);
            count += rows.count_ones();
        }
        let (turn, row) = (first.0, first.1.rightmost());
        let col = (self.bumps[turn.index()][row as usize] | W::truncate(1)).rightmost();
        (turn, Point { row, col }, count)
    }
}

/// The line before `at` among `count`. At the edge the one after it is still worth a probe.
#[inline(always)]
fn before(at: i32, count: i32) -> i32 {
    (at - 1).abs().min(count - 1)
}

/// The line after `at`, or else the one before it.
#[inline(always)]
fn after(at: i32, count: i32) -> i32 {
    count - 1 - before(count - 1 - at, count)
}
