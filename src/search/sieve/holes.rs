//! The box around a lock's holes, which a key must cover.

use crate::cpu::{Cpu, dispatch};
use crate::grid::{Point, View, WORD, columns_mask};

/// The first and last row and column that have a hole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holes {
    pub top: i32,
    pub bottom: i32,
    pub left: i32,
    pub right: i32,
    /// One of the holes.
    pub(super) sample: Point,
}

impl Holes {
    /// `None` if the lock has no hole.
    pub fn find(cpu: Cpu, lock: View<'_>) -> Option<Self> {
        dispatch!(cpu, |_| {
            let mut found: Option<Self> = None;
            for strip in 0..lock.strip_count() {
                let Some(next) = Self::in_strip(lock, strip) else { continue };
                found = Some(found.map_or(next, |found| Self {
                    top: found.top.min(next.top),
                    bottom: found.bottom.max(next.bottom),
                    right: next.right,
                    ..found
                }));
            }
            found
        })
    }

    #[inline(always)]
    fn in_strip(lock: View<'_>, strip: usize) -> Option<Self> {
        let (words, edge) = (lock.strip(strip), (strip * WORD) as i32);
        let solid = columns_mask(edge, lock.cols);
        let cols = solid & !words.iter().fold(solid, |all, word| all & word);
        let right = edge + cols.checked_ilog2()? as i32;
        let top = words.iter().position(|&word| word != solid)?;
        let bottom = words.iter().rposition(|&word| word != solid)?;
        Some(Self {
            top: top as i32,
            bottom: bottom as i32,
            left: edge + cols.trailing_zeros() as i32,
            right,
            sample: Point { row: top as i32, col: edge + words[top].trailing_ones() as i32 },
        })
    }
}
