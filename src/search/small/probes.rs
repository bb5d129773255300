//! The search for a small key that can overhang both sides of its lock.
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
//! a cell on which it failed is the next probe. No candidate fails there again, so there are no
//! more failures than the lock has cells. A flaw in a regular key would take that many, as it meets
//! another cell at each offset. So after a few failures the key's cells become probes too.

use core::hint::select_unpredictable;

use super::grids::{Candidate, KeyImages, KeyTurns, Load, LockHoles};
use crate::cpu::{Kernel, Word};
use crate::grid::{Dimensions, Point, Stored, Turn};
use crate::search::placement::Placement;

/// An irregular key seldom fails more often, and would not repay probes of the key.
const USUAL_FAILURES: u32 = 3;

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
    let key = PaddedTurns::new(&KeyImages::<W, SIDE>::new(kernel, key).turns(kernel));
    Candidates::new(kernel, &key, &lock).next(kernel, &key, &lock)
}

/// A key's turns with blank squares around them all. So `SIDE` rows can be read from any offset, and
/// what lies beyond the key reads as holes.
///
/// ```text
/// blank │ turn 0 │ blank │ turn 1 │ blank │ turn 2 │ blank │ turn 3 │ blank
/// ```
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct PaddedTurns<W, const SIDE: usize> {
    squares: [[W; SIDE]; 9],
    size: Dimensions,
}

impl<W: Load, const SIDE: usize> PaddedTurns<W, SIDE> {
    #[inline(always)]
    pub fn new(key: &KeyTurns<W, SIDE>) -> Self {
        let (blank, [a, b, c, d]) = ([W::ZERO; SIDE], key.squares);
        Self { squares: [blank, a, blank, b, blank, c, blank, d, blank], size: key.size }
    }

    /// For each row of a turn's square, the row that is so many `down` from it.
    #[inline(always)]
    fn rows_below(&self, turn: Turn, down: i32) -> &[W; SIDE] {
        // Any further up, and the sum wraps around to the blank rows on the other side.
        let offset = ((SIDE as i32 + down) as u32).min(2 * SIDE as u32) as usize;
        let rows = &self.squares.as_flattened()[2 * turn.index() * SIDE + offset..];
        rows.first_chunk().expect("blanks cover every offset")
    }

    /// The bumps that may lie on the first hole of `row`, which is so many `down` from the anchor.
    /// Each is moved up by as many.
    #[inline(always)]
    fn fitting(&self, kernel: impl Kernel, turn: Turn, row: &EndRow, down: i32) -> [W; SIDE] {
        let rows = self.rows_below(turn, down);
        let mut bumps = *rows;
        kernel.sift(&mut bumps, rows, row.left.0.into(), row.left.1);
        for (distance, is_hole) in row.right {
            kernel.sift(&mut bumps, rows, -i32::from(distance), is_hole);
        }
        kernel.sift(&mut bumps, self.rows_below(turn, down + row.beyond.0), 0, row.beyond.1);
        bumps
    }
}

/// For each turn, the bumps that may lie on the anchor and are yet to be compared.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Candidates<W, const SIDE: usize>([[W; SIDE]; 4]);

impl<W: Load, const SIDE: usize> Candidates<W, SIDE> {
    /// Those that pass the fixed probes, for a lock that has a hole.
    #[inline(always)]
    pub fn new<const BITS: usize>(
        kernel: impl Kernel,
        key: &PaddedTurns<W, SIDE>,
        lock: &LockHoles<W, BITS>,
    ) -> Self {
        let (top, bottom) = (EndRow::new(lock, lock.first, -1), EndRow::new(lock, lock.last, 1));
        let step = bottom.first_hole - top.first_hole;
        let mut turns = [[W::ZERO; SIDE]; 4];
        for (turn, bumps) in Turn::ALL.into_iter().zip(&mut turns) {
            *bumps = key.fitting(kernel, turn, &top, 0);
            // This also keeps the last row within the key's square.
            kernel.sift(bumps, &key.fitting(kernel, turn, &bottom, step.row), -step.col, true);
        }
        Self(turns)
    }

    /// The next placement that opens.
    #[inline(always)]
    pub fn next<const BITS: usize>(
        &mut self,
        kernel: impl Kernel,
        key: &PaddedTurns<W, SIDE>,
        lock: &LockHoles<W, BITS>,
    ) -> Option<Placement> {
        let anchor = Point { row: lock.first, col: lock.row(lock.first).leftmost() };
        let mut failures = 0;
        loop {
            let (turn, bump) = self.first(kernel)?;
            let (corner, square) = (anchor - bump, key.rows_below(turn, 0));
            let wrong = lock.wrong_cells(kernel, square, corner);
            let wrong_rows = kernel.nonzero(&wrong);
            if wrong_rows == 0 {
                let word = &mut self.0[turn.index()][bump.row as usize];
                *word = *word ^ W::truncate(1 << bump.col);
                return Some(Candidate { turn, corner }.placement(key.size, SIDE));
            }
            let wrong_cell = |row: i32| Point {
                row: corner.row + row,
                col: nearest_bit(wrong[row as usize].into(), anchor.col),
            };

            // Later candidates lie further down, so most of them cover the lock's last wrong row,
            // and have the key's first inside the lock. But the flaw may be at either end.
            let (top, bottom) = (wrong_rows.leftmost(), wrong_rows.rightmost());
            let rows = select_unpredictable(failures % 2 == 0, (bottom, top), (top, bottom));
            let cell = wrong_cell(rows.0);
            let step = cell - anchor;
            for (turn, bumps) in Turn::ALL.into_iter().zip(&mut self.0) {
                let rows = key.rows_below(turn, step.row);
                kernel.sift(bumps, rows, -step.col, lock.is_hole(cell));
            }
            failures += 1;
            if failures > USUAL_FAILURES {
                let cell = wrong_cell(rows.1);
                self.probe_key(kernel, lock, turn, cell + bump, !lock.is_hole(cell));
            }
        }
    }

    /// Keeps the candidates of a `turn` at which one cell of the key is right. A candidate puts that
    /// cell on the lock's cell `sum - candidate`, so they see the lock turned twice.
    #[inline(always)]
    fn probe_key<const BITS: usize>(
        &mut self,
        kernel: impl Kernel,
        lock: &LockHoles<W, BITS>,
        turn: Turn,
        sum: Point,
        is_bump: bool,
    ) {
        let everywhere: [W; SIDE] = kernel.repeat(W::truncate(u64::from(is_bump).wrapping_neg()));
        let corner = Point { row: sum.row + 1 - SIDE as i32, col: 0 };
        let wrong = lock.wrong_cells(kernel, &everywhere, corner);
        let turned = kernel.flip(&kernel.mirror(&wrong, BITS));
        kernel.sift(&mut self.0[turn.index()], &turned, sum.col + 1 - BITS as i32, false);
    }

    /// The first turn's last bump in reading order, which gives the first placement.
    #[inline(always)]
    fn first(&self, kernel: impl Kernel) -> Option<(Turn, Point)> {
        let mut first = (Turn::Zero, 0);
        for turn in Turn::ALL.into_iter().rev() {
            let rows = kernel.nonzero(&self.0[turn.index()]);
            first = select_unpredictable(rows != 0, (turn, rows), first);
        }
        let (turn, row) = (first.0, first.1.checked_ilog2()?);
        Some((turn, Point { row: row as i32, col: self.0[turn.index()][row as usize].rightmost() }))
    }
}

/// The set bit of `word` that is nearest to `col`.
#[inline(always)]
fn nearest_bit(word: u64, col: i32) -> i32 {
    let (right, left) = ((word >> col).trailing_zeros(), (word << (63 - col)).leading_zeros());
    select_unpredictable(right <= left, col + right as i32, col - left as i32)
}

/// The fixed probes around the first or the last row with a hole, each with whether it is a hole.
///
/// ```text
/// # # b # # # # #      The outermost holes rule out most of a sparse key,
/// # l . r # . r r      and the bumps beside them most of a dense one.
///     ▲
/// ```
///
/// Each is on a known side of the row's first hole (▲), so it takes one shift and not two. Where
/// the lock ends, another cell stands in.
struct EndRow {
    first_hole: Point,
    /// By their distance from that hole.
    left: (u8, bool),
    right: [(u8, bool); 3],
    /// By how far down it is.
    beyond: (i32, bool),
}

impl EndRow {
    /// `outward` is the step to the next row that has no hole.
    #[inline(always)]
    fn new<W: Load, const BITS: usize>(lock: &LockHoles<W, BITS>, row: i32, outward: i32) -> Self {
        let (holes, end) = (lock.row(row), lock.size.diagonal());
        let (first, last) = (holes.leftmost(), holes.rightmost());
        let (from_first, span) = (holes.into() >> first, last - first);
        let right = |distance: i32| (distance as u8, from_first >> distance & 1 == 1);
        let past_last = select_unpredictable(last + 1 < end.col, span + 1, span / 2);
        let inward = (row - outward).max(0).min(end.row - 1);
        let beyond =
            select_unpredictable((0..end.row).contains(&(row + outward)), row + outward, inward);
        Self {
            first_hole: Point { row, col: first },
            left: (u8::from(first > 0), first == 0),
            right: [right(span.min(1)), (span as u8, true), right(past_last)],
            beyond: (beyond - row, lock.is_hole(Point { row: beyond, col: first })),
        }
    }
}
