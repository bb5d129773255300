//! The placements that are worth comparing, from whichever search takes the puzzle.

use super::lock::Target;
use super::outline::{self, Choices, LockOutline, Outlines};
use super::probes::Anchors;
use super::turns::{Images, Turns};
use crate::cpu::{Kernel, Word};
use crate::search::Placement;

#[derive(Clone, Debug)]
pub(super) enum Candidates<W, const SIDE: usize> {
    Outline(Choices),
    Probes(Anchors<W, SIDE>),
}

impl<W: Word, const SIDE: usize> Candidates<W, SIDE> {
    /// For a lock that has a hole.
    #[inline(always)]
    pub fn new(
        kernel: impl Kernel,
        images: &Images<W, SIDE>,
        key: &Turns<W, SIDE>,
        lock: &Target<W, SIDE>,
    ) -> Self {
        if outline::takes(images.size, lock.size) {
            let (key, lock) = (Outlines::new(kernel, images), LockOutline::new(lock));
            Self::Outline(Choices::new(kernel, &key, &lock))
        } else {
            Self::Probes(Anchors::new(kernel, key, lock))
        }
    }

    /// The next placement that opens.
    #[inline(always)]
    pub fn next(
        &mut self,
        kernel: impl Kernel,
        key: &Turns<W, SIDE>,
        lock: &Target<W, SIDE>,
    ) -> Option<Placement> {
        match self {
            Self::Outline(choices) => choices.next(kernel, key, lock),
            Self::Probes(anchors) => anchors.next(kernel, key, lock),
        }
    }
}
