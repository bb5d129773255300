//! The small searches, paused after each find.

use super::candidates::Candidates;
use super::lock::Target;
use super::rows::{Load, Rows};
use super::tiny::{self, Openings};
use super::turns::{Images, Turns};
use crate::cpu::{Cpu, Kernel, SQUARE, Word, dispatch};
use crate::search::Placement;

/// Every placement, in order.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "small puzzles must not allocate")]
pub(crate) enum Listing {
    /// There is at most one, and it took no search.
    Known(Option<Placement>),
    Tiny(Openings),
    Narrow(Cpu, Search<u32, SQUARE>),
    Wide(Cpu, Search<u64, 64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Search<W, const SIDE: usize> {
    key: Turns<W, SIDE>,
    lock: Target<W, SIDE>,
    candidates: Candidates<W, SIDE>,
}

impl Listing {
    pub fn new(cpu: Cpu, key: &Rows<'_>, turned: Option<&Rows<'_>>, lock: &Rows<'_>) -> Self {
        let no_holes = || Self::Known(Some(key.size.off_the_lock()));
        if tiny::takes(key.size, lock.size) {
            dispatch!(cpu, |kernel| Openings::new(kernel, key, lock)
                .map_or_else(no_holes, Self::Tiny))
        } else if key.size.longest().max(lock.size.longest()) <= SQUARE {
            dispatch!(cpu, |kernel| Search::new(kernel, key, turned, lock)
                .map_or_else(no_holes, |search| Self::Narrow(cpu, search)))
        } else {
            dispatch!(cpu, |kernel| Search::new(kernel, key, turned, lock)
                .map_or_else(no_holes, |search| Self::Wide(cpu, search)))
        }
    }
}

impl Iterator for Listing {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        match self {
            Self::Known(only) => only.take(),
            Self::Tiny(openings) => openings.next(),
            Self::Narrow(cpu, search) => dispatch!(*cpu, |kernel| search.next(kernel)),
            Self::Wide(cpu, search) => dispatch!(*cpu, |kernel| search.next(kernel)),
        }
    }
}

impl<W: Word, const SIDE: usize> Search<W, SIDE> {
    /// `None` if the lock has no hole.
    #[inline(always)]
    fn new(
        kernel: impl Kernel,
        key: &Rows<'_>,
        turned: Option<&Rows<'_>>,
        lock: &Rows<'_>,
    ) -> Option<Self>
    where
        W: Load,
    {
        let lock = Target::new(kernel, lock);
        if !lock.has_holes() {
            return None;
        }
        let images = Images::new(kernel, key, turned);
        let turns = Turns::new(kernel, &images);
        let candidates = Candidates::new(kernel, &images, &turns, &lock);
        Some(Self { key: turns, lock, candidates })
    }

    #[inline(always)]
    fn next(&mut self, kernel: impl Kernel) -> Option<Placement> {
        self.candidates.next(kernel, &self.key, &self.lock)
    }
}
