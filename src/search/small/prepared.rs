//! A key and a lock with no side over 32, with all that the outline search needs made ahead.

use super::lock::Target;
use super::outline::{self, Choices, LockOutline, Outlines};
use super::rows::Rows;
use super::tiny;
use super::turns::{Images, Turns};
use crate::cpu::{Cpu, SQUARE, dispatch};
use crate::search::Placement;

#[derive(Clone, Debug)]
pub(crate) struct OutlinedKey {
    turns: Turns<u32, SQUARE>,
    outlines: Outlines<u32, SQUARE>,
}

#[derive(Clone, Debug)]
pub(crate) struct OutlinedLock {
    target: Target<u32, SQUARE>,
    outline: LockOutline,
}

impl OutlinedKey {
    /// `None` if a side is over 32.
    #[inline]
    pub fn new(cpu: Cpu, key: &Rows<'_>, turned: Option<&Rows<'_>>) -> Option<Self> {
        dispatch!(cpu, |kernel| {
            if key.size.longest() > SQUARE {
                return None;
            }
            let images = Images::new(kernel, key, turned);
            Some(Self {
                turns: Turns::new(kernel, &images),
                outlines: Outlines::new(kernel, &images),
            })
        })
    }

    /// Whether the outline search is the one for `lock`.
    #[inline]
    pub fn suits(&self, lock: &OutlinedLock) -> bool {
        let (key, lock) = (self.outlines.size, lock.target.size);
        outline::takes(key, lock) && !tiny::takes(key, lock)
    }

    /// The first placement on a lock that it [suits](Self::suits).
    #[inline]
    pub fn fit(&self, cpu: Cpu, lock: &OutlinedLock) -> Option<Placement> {
        if !lock.target.has_holes() {
            return Some(self.outlines.size.off_the_lock());
        }
        dispatch!(cpu, |kernel| Choices::new(kernel, &self.outlines, &lock.outline).next(
            kernel,
            &self.turns,
            &lock.target
        ))
    }
}

impl OutlinedLock {
    /// `None` if a side is over 32.
    #[inline]
    pub fn new(cpu: Cpu, lock: &Rows<'_>) -> Option<Self> {
        dispatch!(cpu, |kernel| {
            if lock.size.longest() > SQUARE {
                return None;
            }
            let target = Target::new(kernel, lock);
            Some(Self { outline: LockOutline::new(&target), target })
        })
    }
}
