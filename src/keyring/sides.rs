//! [`NeededSides`]: finds the keys that are too large for a lock, without visiting the others.

use alloc::vec;
use alloc::vec::Vec;

const GROUP: usize = 32;

/// For each key, the shortest side that a lock must have for the index to cover the key.
#[derive(Clone)]
pub(super) struct NeededSides {
    /// First a side for each key. Each further level has the longest of every group in the last.
    levels: Vec<Vec<u16>>,
}

impl NeededSides {
    /// The side of a key that is in no table.
    pub const NEVER: u16 = u16::MAX;

    pub fn new(sides: Vec<u16>) -> Self {
        let longest = |group: &[u16]| group.iter().copied().fold(0, u16::max);
        let mut levels = vec![sides];
        while let Some(last) = levels.last().filter(|last| last.len() > 1) {
            levels.push(last.chunks(GROUP).map(longest).collect());
        }
        Self { levels }
    }

    /// The first key, from `start` on, whose side is over `limit`.
    #[inline]
    pub fn next_over(&self, limit: u16, start: usize) -> Option<usize> {
        if *self.levels[0].get(start)? > limit {
            return Some(start);
        }
        self.search(self.levels.len() - 1, 0, limit, start)
    }

    /// [`NeededSides::next_over`] among the keys under one `node` of a `level`.
    fn search(&self, level: usize, node: usize, limit: u16, start: usize) -> Option<usize> {
        if *self.levels[level].get(node)? <= limit {
            return None;
        }
        let Some(below) = level.checked_sub(1) else { return Some(node) };
        let first = (node * GROUP).max(start >> (below as u32 * GROUP.ilog2()));
        (first..(node + 1) * GROUP).find_map(|child| self.search(below, child, limit, start))
    }
}
