//! [`Matches`]: the keys that the index proposes, merged with those that it does not cover.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use super::build::KeyIndex;
use super::proposals::{END, Proposals};
use super::sides::NeededSides;
use crate::{Cpu, Grids, Lock, Placement};

/// The keys of a [`Keyring`](crate::Keyring) that open a lock, by rising index, each with its
/// first placement. Made by [`Keyring::matches`](crate::Keyring::matches) and
/// [`Keyring::matches_in`](crate::Keyring::matches_in).
#[derive(Clone)]
#[must_use = "keys are compared only as the iterator advances"]
pub struct Matches<'a> {
    cpu: Cpu,
    keys: &'a Grids,
    sides: &'a NeededSides,
    lock: &'a Lock,
    proposals: Proposals<'a>,
    /// Keys with a longer side are scanned: tried in full, whether proposed or not.
    covered_side: u16,
    next_scanned: usize,
    /// The first key past the range.
    end: usize,
}

impl<'a> Matches<'a> {
    pub(super) fn new(
        cpu: Cpu,
        keys: &'a Grids,
        index: &'a KeyIndex,
        lock: &'a Lock,
        range: Range<usize>,
    ) -> Self {
        debug_assert!(range.end <= keys.len());
        let (grid, sides, end) = (lock.grid(), &index.sides, range.end);
        let mut proposals = Proposals::none(keys, index.layout, grid.size());
        let is_indexed = proposals.look_up(cpu, index, grid, &range);
        let covered_side = if is_indexed { grid.rows().min(grid.cols()) as u16 } else { 0 };
        let next_scanned = sides.next_over(covered_side, range.start).unwrap_or(END);
        Self { cpu, keys, sides, lock, proposals, covered_side, next_scanned, end }
    }

    /// Compares the next key that may open the lock, and returns its index and whether it does.
    #[inline]
    pub(crate) fn try_one_key(&mut self) -> Option<(usize, Option<Placement>)> {
        let proposed = self.proposals.next_key();
        let index = proposed.min(self.next_scanned);
        if index >= self.end {
            return None;
        }
        let mut known = if index == proposed { self.proposals.take(index) } else { None };
        if index == self.next_scanned {
            // It may open at an earlier placement, with no corner inside the lock.
            known = None;
            self.next_scanned = self.sides.next_over(self.covered_side, index + 1).unwrap_or(END);
        }
        Some((
            index,
            known.or_else(|| self.lock.opened_by(self.cpu, &self.keys.stored(index), &[])),
        ))
    }
}

impl Iterator for Matches<'_> {
    type Item = (usize, Placement);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let (index, Some(placement)) = self.try_one_key()? {
                return Some((index, placement));
            }
        }
    }
}

impl FusedIterator for Matches<'_> {}

impl fmt::Debug for Matches<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches").field("lock", self.lock).finish_non_exhaustive()
    }
}

#[cfg(all(test, feature = "generate"))]
mod tests {
    use alloc::vec::Vec;

    use crate::generate::Dice;
    use crate::{Grid, Keyring, Lock};

    /// Answers alone cannot show this, since scanning every key gives the same ones.
    #[test]
    fn only_keys_larger_than_the_lock_are_scanned_and_few_are_proposed() {
        for side in [20, 100] {
            let mut dice = Dice::new(1);
            let rows = |index: usize| side + usize::from(index % 40 == 39);
            let keys: Vec<_> =
                (0..100).map(|at| Grid::from_words(rows(at), side, |_, _| dice.word())).collect();
            let ring = Keyring::new(keys.iter().collect());
            let bumps = keys[50].view();
            let lock = Lock::new(&Grid::from_words(side, side, |row, at| !bumps.strip(at)[row]));

            let mut matches = ring.matches(&lock);
            assert_eq!((matches.next_scanned, matches.proposals.next_key()), (39, 50));
            assert_eq!(matches.next().map(|(index, _)| index), Some(50));
            assert_eq!((matches.next_scanned, matches.proposals.next_key()), (79, super::END));
        }
    }
}
