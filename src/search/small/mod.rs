//! Puzzles with no side over 64: a word holds a row, and nothing is allocated.
//!
//! | search | takes |
//! |---|---|
//! | [`tiny`] | a key of up to 8×8 on a lock of a few cells |
//! | [`outline`] | a key no wider than its lock: every other contest puzzle |
//! | [`probes`] | the rest |
//!
//! The last two are written once for rows of `u32` or `u64`, and compiled for a few values of
//! `SIDE`, the number of rows that they work on.

/// Evaluates `body` with the word `W` and the `SIDE` that suit a puzzle's longest `side`.
macro_rules! with_side {
    ($side:expr, $body:expr) => {
        match $side {
            ..=8 => with_side!(@ u32, 8, $body),
            9..=16 => with_side!(@ u32, 16, $body),
            17..=24 => with_side!(@ u32, 24, $body),
            25..=32 => with_side!(@ u32, 32, $body),
            _ => with_side!(@ u64, 64, $body),
        }
    };
    (@ $word:ty, $side:literal, $body:expr) => {{
        type W = $word;
        const SIDE: usize = $side;
        $body
    }};
}

mod batch;
mod listing;
mod lock;
mod outline;
mod prepared;
mod probes;
mod rows;
mod tiny;
mod turns;

use super::Placement;
use crate::cpu::{Cpu, Kernel, dispatch};
pub(super) use batch::solve_run;
pub(super) use listing::Listing;
use lock::Target;
use outline::{Choices, LockOutline, Outlines};
pub(super) use prepared::{OutlinedKey, OutlinedLock};
use probes::Anchors;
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
            Some(mut openings) => openings.next(),
            None => Some(key.size.off_the_lock()),
        });
    }
    with_side!(
        key.size.longest().max(lock.size.longest()),
        dispatch!(cpu, |kernel| solve_as::<W, SIDE>(kernel, key, turned, lock))
    )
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
    if outline::takes(key.size, lock.size) {
        let (key, outline) = (Outlines::new(kernel, &images), LockOutline::new(&lock));
        Choices::new(kernel, &key, &outline).next(kernel, &turns, &lock)
    } else {
        Anchors::new(kernel, &turns, &lock).next(kernel, &turns, &lock)
    }
}
