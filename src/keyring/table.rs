//! [`Table`]: the anchors of all keys, sorted by the hash of one window.
//!
//! An entry is one word:
//!
//! ```text
//! ┌─────────────┬─────────────┬────────┬─────┬─────┐
//! │    hash     │ key's index │ corner │ row │ col │
//! └─────────────┴─────────────┴────────┴─────┴─────┘
//!    the rest     as needed       2       5     5     bits
//! ```
//!
//! Sorting the words therefore leaves those of one hash in the order of their keys. The index
//! takes its bits from the hash, so no count of keys is too many: a million leave it 32.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::grid::{Dimensions, Point, Turn};

const CELL_BITS: u32 = 5;
const KEY_SHIFT: u32 = 2 + 2 * CELL_BITS;

/// The entries in a bucket, on average: a cache line of them.
const BUCKET: usize = 8;

/// What an entry costs, with its share of a bucket's start.
pub(super) const ENTRY_BYTES: usize = size_of::<TableEntry>() + size_of::<u64>() / BUCKET;

/// The most entries that are sorted at a stretch: about a tenth of a second's work.
const LONGEST_SORT: usize = 1 << 22;

/// Asked all through a build, which is abandoned if it gives `None`.
pub(super) type GoOn<'a> = &'a (dyn Fn() -> Option<()> + Sync);

/// An anchor of a key, under the hash of a window around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TableEntry(u64);

impl TableEntry {
    pub const BLANK: Self = Self(0);

    /// The turn of the key that brings the anchor's corner to the top left.
    #[inline]
    pub fn corner(self) -> Turn {
        Turn::new((self.0 >> (2 * CELL_BITS)) as usize)
    }

    /// The anchor in the key as it is stored. Means nothing if the key has a side over 32.
    #[inline]
    pub fn cell(self) -> Point {
        let field = |shift: u32| ((self.0 >> shift) % (1 << CELL_BITS)) as i32;
        Point { row: field(CELL_BITS), col: field(0) }
    }
}

/// Where, in the entries of one keyring, the key's index ends and the hash starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    hash_mask: u64,
}

impl Layout {
    pub fn new(key_count: usize) -> Self {
        let key_bits = usize::BITS - key_count.leading_zeros();
        Self { hash_mask: u64::MAX.unbounded_shl(KEY_SHIFT + key_bits) }
    }

    #[inline]
    pub fn entry(
        self,
        hash: u64,
        key: usize,
        corner: Turn,
        Point { row, col }: Point,
    ) -> TableEntry {
        let field = |value: i32| value as u64 % (1 << CELL_BITS);
        let anchor = (corner as u64) << (2 * CELL_BITS) | field(row) << CELL_BITS | field(col);
        TableEntry(hash & self.hash_mask | (key as u64) << KEY_SHIFT | anchor)
    }

    #[inline]
    pub fn key(self, entry: TableEntry) -> usize {
        ((entry.0 & !self.hash_mask) >> KEY_SHIFT) as usize
    }

    /// Which of `count` buckets a hash, or the word of an entry, falls in. It rises with the hash.
    #[inline]
    fn bucket(self, hash: u64, count: usize) -> usize {
        ((u128::from(hash & self.hash_mask) * count as u128) >> u64::BITS) as usize
    }

    /// Those of the sorted `entries` that have `hash`.
    #[inline]
    pub fn select(self, entries: &[TableEntry], hash: u64) -> &[TableEntry] {
        let start = entries.partition_point(|entry| entry.0 < hash & self.hash_mask);
        let end = entries.partition_point(|entry| entry.0 <= hash | !self.hash_mask);
        &entries[start..end]
    }

    /// Those of the sorted `entries` of one hash whose keys are in `range`.
    #[inline]
    pub fn select_keys<'a>(
        self,
        entries: &'a [TableEntry],
        range: &Range<usize>,
    ) -> &'a [TableEntry] {
        let before = |key: usize| entries.partition_point(|&entry| self.key(entry) < key);
        &entries[before(range.start)..before(range.end)]
    }
}

#[derive(Clone)]
pub(super) struct Table {
    pub window: Dimensions,
    entries: Vec<TableEntry>,
    /// Where each bucket starts in `entries`, and where the last ends.
    starts: Vec<usize>,
}

impl Table {
    pub fn new(
        window: Dimensions,
        mut entries: Vec<TableEntry>,
        layout: Layout,
        go_on: GoOn<'_>,
    ) -> Option<Self> {
        sort(&mut entries, go_on)?;
        let count = entries.len() / BUCKET + 1;
        let mut starts = vec![0; count + 1];
        for entry in &entries {
            starts[layout.bucket(entry.0, count) + 1] += 1;
        }
        for bucket in 0..count {
            starts[bucket + 1] += starts[bucket];
        }
        Some(Self { window, entries, starts })
    }

    /// A short run of entries that has all those with `hash`.
    #[inline]
    pub fn bucket(&self, layout: Layout, hash: u64) -> &[TableEntry] {
        let bucket = layout.bucket(hash, self.starts.len() - 1);
        &self.entries[self.starts[bucket]..self.starts[bucket + 1]]
    }
}

fn sort(entries: &mut [TableEntry], go_on: GoOn<'_>) -> Option<()> {
    go_on()?;
    // Only Python abandons a build.
    if !cfg!(feature = "python") || entries.len() <= LONGEST_SORT {
        entries.sort_unstable();
        return Some(());
    }
    let (lower, _, higher) = entries.select_nth_unstable(entries.len() / 2);
    sort(lower, go_on).and_then(|()| sort(higher, go_on))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(feature = "python")]
    #[test]
    fn a_long_table_is_sorted_in_parts() {
        let scatter = |at: usize| TableEntry((at as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut entries = Vec::from_iter((0..=LONGEST_SORT).map(scatter));
        assert_eq!(sort(&mut entries, &|| Some(())), Some(()));
        assert!(entries.is_sorted());
    }

    #[test]
    fn an_entry_holds_the_last_of_any_number_of_keys() {
        for count in [1, 2, 1 << 20, u32::MAX as usize, usize::MAX >> 20] {
            let (layout, cell) = (Layout::new(count), Point { row: 31, col: 17 });
            let entries =
                [0, u64::MAX].map(|hash| layout.entry(hash, count - 1, Turn::Three, cell));
            for entry in entries {
                assert_eq!(
                    (layout.key(entry), entry.corner(), entry.cell()),
                    (count - 1, Turn::Three, cell)
                );
            }
            assert_eq!(layout.select(&entries, u64::MAX), &entries[1..]);
        }
    }
}
