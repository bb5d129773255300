//! [`Proposals`]: what the index has for a lock, as one stream in the order of the keys.

use core::hint::black_box;
use core::ops::Range;

use super::anchor::anchors;
use super::build::KeyIndex;
use super::compare::TurnedLock;
use super::table::{Layout, TableEntry};
use super::window::Patch;
use crate::grid::{Dimensions, Stored, StoredWords, Turn};
use crate::{Cpu, Grid, Grids, Placement};

/// Trying this many keys takes about as long as looking a lock up.
const FEW_KEYS: usize = 6;

/// Comparing this many proposals takes less time than trying a key in full.
const PROPOSALS_PER_KEY: usize = 2;

/// How many proposed keys are fetched from memory together.
const FETCH: usize = 32;

/// Stands for the index of a key where there is none left. It is after all the others.
pub(super) const END: usize = usize::MAX;

/// A key's index, and a placement of it that opens the lock; or `None` for a key that was not
/// compared, since it or the lock has a side over 32.
type Hit = (usize, Option<Placement>);

/// The entries found for each corner of a lock. Every placement that opens it, of a key that the
/// index covers, is among them.
#[derive(Clone)]
pub(super) struct Proposals<'a> {
    keys: &'a Grids,
    layout: Layout,
    lock: TurnedLock,
    /// For each corner, the next proposal that stands, and the entries after it.
    hits: [Hit; 4],
    lists: [&'a [TableEntry]; 4],
}

impl<'a> Proposals<'a> {
    pub fn none(keys: &'a Grids, layout: Layout, lock: Dimensions) -> Self {
        let (hits, lists) = ([(END, None); 4], Default::default());
        Self { keys, layout, lock: TurnedLock::blank(lock), hits, lists }
    }

    /// Looks `lock` up among the keys in `range`. Stays empty, and returns `false`, where scanning
    /// them all is better.
    pub fn look_up(
        &mut self,
        cpu: Cpu,
        index: &'a KeyIndex,
        lock: &Grid,
        range: &Range<usize>,
    ) -> bool {
        if range.len() <= FEW_KEYS {
            return false;
        }
        let Some(lists) = self.find_lists(cpu, index, lock) else { return false };
        let lists = lists.map(|list| self.layout.select_keys(list, range));
        let count: usize = lists.iter().map(|list| list.len()).sum();
        if count / PROPOSALS_PER_KEY >= range.len() {
            return false;
        }
        self.lists = lists;
        lists.iter().for_each(|list| self.fetch(list));
        Turn::ALL.into_iter().for_each(|corner| self.advance(corner));
        true
    }

    /// `None` if the lock has no hole, or has them all so near a corner that no window fits.
    fn find_lists(
        &mut self,
        cpu: Cpu,
        index: &'a KeyIndex,
        lock: &Grid,
    ) -> Option<[&'a [TableEntry]; 4]> {
        let bumps = lock.view();
        let holes =
            Grid::from_words(lock.rows(), lock.cols(), |row, strip| !bumps.strip(strip)[row]);
        let mut probes = [(index.tables.first()?, 0); 4];
        for (corner, probe) in Turn::ALL.into_iter().zip(&mut probes) {
            let holes = holes.turned(cpu, corner);
            let holes = holes.view();
            let first_hole = anchors(holes).next()?.cell;
            if self.lock.is_narrow() {
                self.lock.set(corner, holes, first_hole);
            }
            let room = holes.size().diagonal() - first_hole;
            let fits = |window: Dimensions| {
                window.rows as i32 <= room.row && window.cols as i32 <= room.col
            };
            let table = index.tables.iter().find(|table| fits(table.window))?;
            *probe = (table, Patch::around(holes, first_hole).hash(table.window));
        }

        // Each step is taken for all four corners, so that their cache misses overlap.
        let buckets = probes.map(|(table, hash)| (table.bucket(self.layout, hash), hash));
        black_box(buckets.map(|(bucket, _)| [bucket.first().copied(), bucket.last().copied()]));
        Some(buckets.map(|(bucket, hash)| self.layout.select(bucket, hash)))
    }

    /// The index of the next key that has a hit, or [`END`].
    #[inline]
    pub fn next_key(&self) -> usize {
        self.hits.iter().map(|&(key, _)| key).fold(END, usize::min)
    }

    /// Moves past the hits of `key`, and returns the first of their placements.
    #[inline]
    pub fn take(&mut self, key: usize) -> Option<Placement> {
        let mut first = None;
        for corner in Turn::ALL {
            while let (hit, placement) = self.hits[corner.index()]
                && hit == key
            {
                first = first.into_iter().chain(placement).min();
                self.advance(corner);
            }
        }
        first
    }

    /// Compares the proposals of a corner up to its next hit.
    fn advance(&mut self, corner: Turn) {
        let mut list = self.lists[corner.index()];
        let hit = loop {
            let Some(&entry) = list.split_off_first() else { break (END, None) };
            if list.len().is_multiple_of(FETCH) {
                self.fetch(list);
            }
            let key = self.layout.key(entry);
            let (Stored { size, words: StoredWords::Narrow(words) }, true) =
                (self.keys.stored(key), self.lock.is_narrow())
            else {
                break (key, None);
            };
            if let Some(placement) = self.lock.opens(corner, entry, size, words) {
                break (key, Some(placement));
            }
        };
        (self.hits[corner.index()], self.lists[corner.index()]) = (hit, list);
    }

    /// Reads the keys at the head of a list, so that their cache misses overlap.
    fn fetch(&self, list: &[TableEntry]) {
        let ends = |entry: &TableEntry| match self.keys.stored(self.layout.key(*entry)) {
            Stored { size, words: StoredWords::Narrow(words) } => words[0] ^ words[size.rows - 1],
            _ => 0,
        };
        black_box(list.iter().take(FETCH).map(ends).fold(0, |all, ends| all ^ ends));
    }
}
