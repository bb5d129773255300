//! [`Matches`]: looking a lock up, and comparing what the index proposes.

use core::fmt;
use core::hint::black_box;
use core::iter::FusedIterator;

use super::anchor::{Point, anchors};
use super::build::Index;
use super::compare::{self, TurnedLock};
use super::table::Entry;
use super::window::Patch;
use crate::grid::{Stored, View};
use crate::{Cpu, Grid, Grids, Lock, Placement};

/// Trying this many keys takes about as long as looking a lock up.
const FEW_KEYS: usize = 6;

/// Comparing this many proposals takes about as long as trying a key in full.
const PROPOSALS_PER_KEY: usize = 2;

/// How many proposed keys are fetched from memory together.
const FETCH: usize = 16;

/// Stands for the index of a key where there is none left. It is after all the others.
const END: usize = usize::MAX;

/// The keys of a [`Keyring`](crate::Keyring) that open a lock, by rising index, each with its
/// first placement. Made by [`Keyring::matches`](crate::Keyring::matches).
#[derive(Clone)]
#[must_use = "keys are compared only as the iterator advances"]
pub struct Matches<'a> {
    cpu: Cpu,
    keys: &'a Grids,
    index: &'a Index,
    lock: &'a Lock,
    /// Filled in if no side of the lock is over 32.
    turned: TurnedLock,
    /// For each corner of the lock, the entries left to compare, in the order of their keys. Every
    /// opening placement of a covered key is among them.
    proposals: [&'a [Entry]; 4],
    /// Keys with a longer side are scanned: tried in full, whether proposed or not.
    covered_side: u16,
    next_scanned: usize,
}

impl<'a> Matches<'a> {
    pub(super) fn new(cpu: Cpu, keys: &'a Grids, index: &'a Index, lock: &'a Lock) -> Self {
        let mut turned = TurnedLock::default();
        let grid = lock.grid();
        let found =
            if keys.len() > FEW_KEYS { look_up(cpu, index, grid, &mut turned) } else { None };
        let worth_comparing = |proposals: &[&[Entry]; 4]| {
            proposals.iter().map(|list| list.len()).sum::<usize>() / PROPOSALS_PER_KEY < keys.len()
        };
        let (proposals, covered_side) = match found.filter(worth_comparing) {
            Some(proposals) => (proposals, grid.rows().min(grid.cols()) as u16),
            None => (Default::default(), 0),
        };
        let next_scanned = index.sides.next_over(covered_side, 0).unwrap_or(END);
        let matches =
            Self { cpu, keys, index, lock, turned, proposals, covered_side, next_scanned };
        proposals.iter().for_each(|list| matches.fetch(list));
        matches
    }

    /// Reads the keys at the head of a list, so that their cache misses overlap.
    #[inline]
    fn fetch(&self, list: &[Entry]) {
        let ends = |entry: &Entry| match self.keys.stored(self.index.layout.key(*entry)) {
            Stored::Narrow { rows, words, .. } => words[0] ^ words[rows - 1],
            Stored::Wide(_) => 0,
        };
        black_box(list.iter().take(FETCH).map(ends).fold(0, |all, ends| all ^ ends));
    }

    /// Removes the proposals for one key, and passes each on with its corner of the lock.
    #[inline]
    fn take_proposals(&mut self, key: usize, mut each: impl FnMut(&TurnedLock, u8, Entry)) {
        for corner in 0..4 {
            while let [entry, rest @ ..] = self.proposals[usize::from(corner)]
                && self.index.layout.key(*entry) == key
            {
                each(&self.turned, corner, *entry);
                self.proposals[usize::from(corner)] = rest;
                if rest.len() % FETCH == 0 {
                    self.fetch(rest);
                }
            }
        }
    }

    /// The first placement of the next key that is proposed or scanned.
    #[inline]
    fn try_key(&mut self, index: usize) -> Option<Placement> {
        let key = self.keys.stored(index);
        if index == self.next_scanned {
            let next = self.index.sides.next_over(self.covered_side, index + 1);
            self.next_scanned = next.unwrap_or(END);
        } else if let Stored::Narrow { rows, cols, words } = key
            && is_narrow(self.lock.grid())
        {
            let mut first = None;
            self.take_proposals(index, |lock, corner, entry| {
                let placement = lock.opens(corner, entry, &words[..rows], cols);
                first = first.into_iter().chain(placement).min();
            });
            return first;
        }
        self.take_proposals(index, |_, _, _| {});
        self.lock.opened_by(self.cpu, key)
    }
}

impl Iterator for Matches<'_> {
    type Item = (usize, Placement);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let heads = self.proposals.iter().filter_map(|list| list.first());
            let index = heads
                .map(|&entry| self.index.layout.key(entry))
                .fold(self.next_scanned, usize::min);
            if index == END {
                return None;
            }
            if let Some(placement) = self.try_key(index) {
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

fn is_narrow(lock: &Grid) -> bool {
    lock.rows().max(lock.cols()) <= compare::MAX_SIDE
}

/// The proposals for each corner of `lock`. `None` if the index cannot tell: the lock has no hole,
/// or has them all so near a corner that no window fits.
fn look_up<'a>(
    cpu: Cpu,
    index: &'a Index,
    lock: &Grid,
    turned: &mut TurnedLock,
) -> Option<[&'a [Entry]; 4]> {
    let bumps = lock.view();
    let holes = Grid::from_words(lock.rows(), lock.cols(), |row, strip| !bumps.strip(strip)[row]);
    let mut proposals: [&[Entry]; 4] = Default::default();
    for (corner, list) in (0..).zip(&mut proposals) {
        let holes = holes.turned(cpu, corner);
        let first_hole = anchors(holes.view()).next()?.cell;
        if is_narrow(lock) {
            turned.set(corner, holes.view(), first_hole);
        }
        *list = shortest_list(index, holes.view(), first_hole)?;
    }
    Some(proposals)
}

/// Looks up each window that fits the lock and lies in no other that does.
fn shortest_list<'a>(index: &'a Index, holes: View<'_>, first_hole: Point) -> Option<&'a [Entry]> {
    let patch = Patch::around(holes, first_hole);
    let room = (holes.rows - first_hole.0, holes.cols - first_hole.1);
    let mut widest = 0;
    let largest = index.tables.iter().filter(|table| {
        let takes =
            table.window.rows <= room.0 && (widest + 1..=room.1).contains(&table.window.cols);
        if takes {
            widest = table.window.cols;
        }
        takes
    });
    let lists = largest.map(|table| {
        let hash = patch.hash(table.window);
        index.layout.select(table.bucket(index.layout, hash), hash)
    });
    lists.min_by_key(|list| list.len())
}
