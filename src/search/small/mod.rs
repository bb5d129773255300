//! Puzzles with no side over 64: a word holds a row, and nothing is allocated.
//!
//! | search | takes |
//! |---|---|
//! | [`tiny`] | a key of up to 8×8 on a lock of up to 4×4 |
//! | [`outline`] | a key no wider than its lock: every other contest puzzle |
//! | [`probes`] | the rest, after an [`upright`] try if the lock is very small |
//!
//! The last two are written once for rows of `u32` or `u64`, and compiled for a few values of
//! `SIDE`, the number of rows that they work on.

/// Evaluates `body` with `SIDE` set to `side`, which is at most 32, rounded up to a multiple of 8.
macro_rules! with_narrow_side {
    ($side:expr, $body:expr) => {
        match $side {
            ..=8 => with_narrow_side!(@ 8, $body),
            9..=16 => with_narrow_side!(@ 16, $body),
            17..=24 => with_narrow_side!(@ 24, $body),
            _ => with_narrow_side!(@ 32, $body),
        }
    };
    (@ $side:literal, $body:expr) => {{
        const SIDE: usize = $side;
        $body
    }};
}

mod candidates;
mod listing;
mod lock;
mod outline;
mod prepared;
mod probes;
mod rows;
mod tiny;
mod turns;
mod upright;

use super::Placement;
use crate::cpu::{Cpu, Kernel, SQUARE, dispatch};
use crate::grid::Grids;
use candidates::Candidates;
pub(super) use listing::Listing;
use lock::Target;
pub(super) use prepared::{PreparedKey, PreparedLock};
use rows::Load;
pub(super) use rows::{Rows, Size, Words};
use tiny::Openings;
use turns::{Images, Turns};

/// The first placement. `turned` is the key after one turn, if that is at hand.
#[inline]
pub(super) fn solve(
    cpu: Cpu,
    key: &Rows<'_>,
    turned: Option<&Rows<'_>>,
    lock: &Rows<'_>,
) -> Option<Placement> {
    if tiny::takes(key.size, lock.size) {
        return dispatch!(cpu, |kernel| match Openings::new(kernel, key, lock) {
            Some(openings) => openings.first(),
            None => Some(key.size.off_the_lock()),
        });
    }
    if upright::takes(lock.size)
        && let Some(placement) = upright::first(key, lock)
    {
        return Some(placement);
    }
    match key.size.longest().max(lock.size.longest()) {
        side @ ..=SQUARE => with_narrow_side!(
            side,
            dispatch!(cpu, |kernel| solve_as::<u32, SIDE>(kernel, key, turned, lock))
        ),
        33..=48 => dispatch!(cpu, |kernel| solve_as::<u64, 48>(kernel, key, turned, lock)),
        _ => dispatch!(cpu, |kernel| solve_as::<u64, 64>(kernel, key, turned, lock)),
    }
}

/// Fills `answers` from the pairs at `first`, for as long as they suit the outline search with the
/// `SIDE` of that pair, and tells how many did. A batch of mixed sizes soon settles on its largest
/// `SIDE`, and from there no choice of size can be mispredicted.
#[inline]
pub(super) fn solve_run(
    cpu: Cpu,
    keys: &Grids,
    locks: &Grids,
    first: usize,
    answers: &mut [Option<Placement>],
) -> usize {
    let Some([key, lock]) = suited::<SQUARE>(keys, locks, first) else { return 0 };
    if tiny::takes(key.size, lock.size) {
        return 0;
    }
    with_narrow_side!(
        lock.size.longest(),
        dispatch!(cpu, |kernel| {
            for (done, answer) in answers.iter_mut().enumerate() {
                let Some([key, lock]) = suited::<SIDE>(keys, locks, first + done) else {
                    return done;
                };
                *answer = solve_as::<u32, SIDE>(kernel, &key, None, &lock);
            }
            answers.len()
        })
    )
}

/// A pair, if the outline search takes it in `SIDE` narrow rows.
#[inline(always)]
fn suited<'a, const SIDE: usize>(
    keys: &'a Grids,
    locks: &'a Grids,
    index: usize,
) -> Option<[Rows<'a>; 2]> {
    let (key, lock) = (Rows::of_stored(keys.stored(index))?, Rows::of_stored(locks.stored(index))?);
    (outline::takes(key.size, lock.size) && lock.size.longest() <= SIDE).then_some([key, lock])
}

#[inline(always)]
fn solve_as<W: Load, const SIDE: usize>(
    kernel: impl Kernel,
    key: &Rows<'_>,
    turned: Option<&Rows<'_>>,
    lock: &Rows<'_>,
) -> Option<Placement> {
    // The lock's is the longer chain of steps, so it starts first.
    let lock = Target::<W, SIDE>::new(kernel, lock);
    if !lock.has_holes() {
        return Some(key.size.off_the_lock());
    }
    let images = Images::new(kernel, key, turned);
    let turns = Turns::new(kernel, &images);
    Candidates::new(kernel, &images, &turns, &lock).next(kernel, &turns, &lock)
}
