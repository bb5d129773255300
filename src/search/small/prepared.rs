//! A key and a lock with no side over 32, with all that the outline search and the tiny one
//! need made ahead.

use super::lock::Target;
use super::outline::{self, Choices, LockOutline, Outlines};
use super::rows::Rows;
use super::tiny::{self, Openings};
use super::turns::{Images, Turns};
use crate::cpu::{Cpu, Kernel, SQUARE, dispatch};
use crate::search::Placement;

#[derive(Clone, Debug)]
pub(crate) struct PreparedKey {
    turns: Turns<u32, SQUARE>,
    outlines: Outlines<u32, SQUARE>,
    /// Blank unless the key is small enough for the tiny search.
    boards: [u64; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct PreparedLock {
    target: Target<u32, SQUARE>,
    outline: LockOutline,
}

impl PreparedKey {
    /// `None` if a side is over 32.
    #[inline]
    pub fn new(cpu: Cpu, key: &Rows<'_>, turned: Option<&Rows<'_>>) -> Option<Self> {
        dispatch!(cpu, |kernel| {
            if key.size.longest() > SQUARE {
                return None;
            }
            let is_tiny = key.size.longest() <= tiny::KEY_SIDE;
            let images = Images::new(kernel, key, turned);
            Some(Self {
                turns: Turns::new(kernel, &images),
                outlines: Outlines::new(kernel, &images),
                boards: if is_tiny { tiny::turns(kernel, key) } else { [0; 4] },
            })
        })
    }

    /// Whether one of those searches takes `lock`.
    #[inline]
    pub fn suits(&self, lock: &PreparedLock) -> bool {
        let (key, lock) = (self.outlines.size, lock.target.size);
        outline::takes(key, lock) || tiny::takes(key, lock)
    }

    /// The first placement on a lock that it [suits](Self::suits).
    #[inline]
    pub fn fit(&self, cpu: Cpu, lock: &PreparedLock) -> Option<Placement> {
        if !lock.target.has_holes() {
            return Some(self.outlines.size.off_the_lock());
        }
        if tiny::takes(self.outlines.size, lock.target.size) {
            return dispatch!(cpu, |kernel| {
                let holes = kernel.low_bytes(&lock.target.holes.as_chunks().0[0]);
                Openings::from_boards(kernel, self.boards, holes, lock.target.size)?.first()
            });
        }
        dispatch!(cpu, |kernel| Choices::new(kernel, &self.outlines, &lock.outline).next(
            kernel,
            &self.turns,
            &lock.target
        ))
    }
}

impl PreparedLock {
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
