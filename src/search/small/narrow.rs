//! A key and a lock with no side over 32, with all that the searches need made ahead.
//!
//! Each step is a function of its own, so `fit`, lists and the rarer routes share one copy of it.

use super::grids::LockHoles;
use super::lock_outline::LockOutline;
use super::outline::{Choices, KeyOutline};
use super::probes::{Candidates, PaddedTurns};
use super::tiny::{self, TinyGrid, TinyListing};
use crate::cpu::{Cpu, NARROW_SIDE, dispatch, dispatch_cold};
use crate::grid::Stored;
use crate::search::placement::Placement;

#[derive(Clone)]
pub(crate) struct NarrowKey {
    outline: KeyOutline<u32, NARROW_SIDE>,
    /// Blank unless the key is small enough for the tiny search.
    tiny_turns: [u64; 4],
}

/// It has a hole.
#[derive(Clone)]
pub(crate) struct NarrowLock {
    holes: LockHoles<u32, NARROW_SIDE>,
    outline: LockOutline,
}

impl NarrowLock {
    /// `None` if it has no hole.
    pub fn new(cpu: Cpu, lock: &Stored<'_>) -> Option<Self> {
        dispatch!(cpu, |kernel| match LockHoles::new(kernel, lock) {
            holes if holes.is_empty() => None,
            holes => Some(Self { outline: LockOutline::new(&holes), holes }),
        })
    }
}

impl NarrowKey {
    pub fn new(cpu: Cpu, key: &Stored<'_>) -> Self {
        dispatch!(cpu, |kernel| {
            let is_tiny = key.size.longest() <= tiny::KEY_SIDE;
            let tiny_turns = if is_tiny { TinyGrid::new(kernel, key).turns() } else { [0; 4] };
            Self { outline: KeyOutline::new(kernel, key), tiny_turns }
        })
    }

    #[inline]
    pub fn first_by_tiny(&self, cpu: Cpu, lock: &NarrowLock) -> Option<Placement> {
        dispatch!(cpu, |kernel| TinyListing::prepared(kernel, self.tiny_turns, &lock.holes).first())
    }

    #[inline]
    pub fn first_by_outline(&self, cpu: Cpu, lock: &NarrowLock) -> Option<Placement> {
        let key = &self.outline;
        dispatch!(cpu, |kernel| Choices::new(kernel, key, &lock.outline).next(
            kernel,
            key,
            &lock.holes
        ))
    }

    #[inline]
    pub fn tiny(&self, cpu: Cpu, lock: &NarrowLock) -> TinyListing {
        dispatch_cold!(cpu, |kernel| TinyListing::prepared(kernel, self.tiny_turns, &lock.holes))
    }

    #[inline]
    pub fn outline<'a>(&'a self, cpu: Cpu, lock: &'a NarrowLock) -> OutlineListing<'a> {
        let choices =
            dispatch_cold!(cpu, |kernel| Choices::new(kernel, &self.outline, &lock.outline));
        OutlineListing { cpu, key: self, lock, choices }
    }

    #[inline]
    pub fn probes<'a>(&self, cpu: Cpu, lock: &'a NarrowLock) -> ProbesListing<'a> {
        let key = PaddedTurns::new(&self.outline.turns);
        let candidates = dispatch_cold!(cpu, |kernel| Candidates::new(kernel, &key, &lock.holes));
        ProbesListing { cpu, key, lock, candidates }
    }
}

/// Every placement that the outline search finds, in order.
#[derive(Clone)]
pub(crate) struct OutlineListing<'a> {
    cpu: Cpu,
    key: &'a NarrowKey,
    lock: &'a NarrowLock,
    choices: Choices<NARROW_SIDE>,
}

impl Iterator for OutlineListing<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        dispatch_cold!(self.cpu, |kernel| self.choices.next(
            kernel,
            &self.key.outline,
            &self.lock.holes
        ))
    }
}

/// Every placement that probes find, in order.
#[derive(Clone)]
pub(crate) struct ProbesListing<'a> {
    cpu: Cpu,
    key: PaddedTurns<u32, NARROW_SIDE>,
    lock: &'a NarrowLock,
    candidates: Candidates<u32, NARROW_SIDE>,
}

impl Iterator for ProbesListing<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        dispatch_cold!(self.cpu, |kernel| self.candidates.next(kernel, &self.key, &self.lock.holes))
    }
}
