//! Many small puzzles, one after another.

use super::lock::Target;
use super::outline::{self, Choices, LockOutline, Outlines};
use super::rows::{Load, Rows};
use super::tiny;
use super::turns::{Images, Turns};
use crate::cpu::{Cpu, Kernel, dispatch};
use crate::grid::Grids;
use crate::search::Placement;

/// Solves the pairs from `first` for as long as they are of a kind, and tells how many those were.
pub(crate) fn solve_run(
    cpu: Cpu,
    keys: &Grids,
    locks: &Grids,
    first: usize,
    answers: &mut [Option<Placement>],
) -> usize {
    let Some((key, lock)) = pair(keys, locks, first) else { return 0 };
    if tiny::takes(key.size, lock.size) {
        return 0;
    }
    with_side!(
        lock.size.longest(),
        dispatch!(cpu, |kernel| run::<W, SIDE>(kernel, keys, locks, first, answers))
    )
}

#[inline(always)]
fn pair<'a>(keys: &'a Grids, locks: &'a Grids, index: usize) -> Option<(Rows<'a>, Rows<'a>)> {
    let (key, lock) = (Rows::of_stored(keys.stored(index))?, Rows::of_stored(locks.stored(index))?);
    outline::takes(key.size, lock.size).then_some((key, lock))
}

#[inline(always)]
fn run<W: Load, const SIDE: usize>(
    kernel: impl Kernel,
    keys: &Grids,
    locks: &Grids,
    first: usize,
    answers: &mut [Option<Placement>],
) -> usize {
    for (done, answer) in answers.iter_mut().enumerate() {
        let Some((key, lock)) =
            pair(keys, locks, first + done).filter(|(_, lock)| lock.size.longest() <= SIDE)
        else {
            return done;
        };
        let lock = Target::<W, SIDE>::new(kernel, &lock);
        let key = Images::new(kernel, &key, None);
        let turns = Turns::new(kernel, &key);
        let outline = LockOutline::new(&lock);
        let mut choices = Choices::new(kernel, &Outlines::new(kernel, &key), &outline);
        *answer = if lock.has_holes() {
            choices.next(kernel, &turns, &lock)
        } else {
            Some(key.size.off_the_lock())
        };
    }
    answers.len()
}
