//! Filing every key's anchors, within a budget of memory.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::anchor::{anchors, turn_cell, undo};
use super::sides::Sides;
use super::table::{ENTRY_BYTES, Entry, Layout, Table};
use super::window::{Patch, WINDOWS};
use crate::{Cpu, Grid, Grids};

/// The most entries for each key, on average. With the 142 bytes of a 32×32 key, that is under 1 KB.
const BUDGET: usize = 850 / ENTRY_BYTES;

/// The keys that a thread files at a time, and how many such batches are filed before the tables
/// take their entries.
const BATCH_KEYS: usize = 256;
const BATCHES: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Threads {
    One,
    #[cfg(feature = "rayon")]
    Pool,
}

impl Threads {
    fn for_each<T: Send>(self, items: &mut [T], work: impl Fn((usize, &mut T)) + Send + Sync) {
        match self {
            Self::One => items.iter_mut().enumerate().for_each(work),
            #[cfg(feature = "rayon")]
            Self::Pool => {
                use rayon::prelude::*;
                items.par_iter_mut().with_max_len(1).enumerate().for_each(work);
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Index {
    pub layout: Layout,
    /// From the largest window down.
    pub tables: Vec<Table>,
    pub sides: Sides,
}

impl Index {
    pub fn new(cpu: Cpu, keys: &Grids, threads: Threads) -> Self {
        let layout = Layout::new(keys.len());
        let mut tables = Vec::from(WINDOWS.map(Table::new));
        let mut sides = Vec::with_capacity(keys.len());
        let mut batches = vec![Batch::default(); keys.len().div_ceil(BATCH_KEYS).min(BATCHES)];
        while sides.len() < keys.len() {
            let start = |batch: usize| keys.len().min(sides.len() + batch * BATCH_KEYS);
            threads.for_each(&mut batches, |(at, batch)| {
                batch.refill(cpu, layout, keys, start(at)..start(at + 1));
            });
            threads.for_each(&mut tables, |(at, table)| {
                batches.iter().for_each(|batch| table.entries.extend(&batch.entries[at]));
            });
            batches.iter().for_each(|batch| sides.extend(&batch.sides));

            let total = |tables: &[Table]| tables.iter().map(|it| it.entries.len()).sum::<usize>();
            while total(&tables) > keys.len().saturating_mul(BUDGET) {
                tables.pop();
            }
        }
        threads.for_each(&mut tables, |(_, table)| table.seal(layout));
        tables.sort_by_key(|table| Reverse(table.window.rows * table.window.cols));
        Self { layout, tables, sides: Sides::new(sides) }
    }
}

/// What a run of keys adds to the index.
#[derive(Clone, Default)]
struct Batch {
    entries: [Vec<Entry>; WINDOWS.len()],
    sides: Vec<u16>,
}

impl Batch {
    fn refill(&mut self, cpu: Cpu, layout: Layout, keys: &Grids, range: Range<usize>) {
        self.entries.iter_mut().for_each(Vec::clear);
        self.sides.clear();
        for index in range {
            let key = keys.stored(index).to_grid();
            let before = self.entries.each_ref().map(Vec::len);
            if self.file(cpu, layout, index, &key) {
                self.sides.push(key.rows().max(key.cols()) as u16);
            } else {
                self.entries.iter_mut().zip(before).for_each(|(list, len)| list.truncate(len));
                self.sides.push(Sides::NEVER);
            }
        }
    }

    /// Adds the entries of a key. Gives up, with `false`, on one that has so many anchors that even
    /// one table of such keys would be over the budget. That takes a long slanting edge.
    fn file(&mut self, cpu: Cpu, layout: Layout, index: usize, key: &Grid) -> bool {
        let mut count = 0;
        for corner in 0..4 {
            let turned = key.turned(cpu, corner);
            let turned = turned.view();
            for anchor in anchors(turned) {
                count += 1;
                if count > BUDGET {
                    return false;
                }
                let patch = Patch::around(turned, anchor.cell);
                let cell = turn_cell(anchor.cell, turned, undo(corner));
                for (entries, window) in self.entries.iter_mut().zip(WINDOWS) {
                    if window.cols <= anchor.reach {
                        entries.push(layout.entry(patch.hash(window), index, corner, cell));
                    }
                }
            }
        }
        true
    }
}
