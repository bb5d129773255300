//! Filing every key's anchors, within a budget of memory.
//!
//! The keys are gone through twice, in batches. Counting their entries first tells which tables
//! can be afforded, and gives each batch its own part of each table to fill.

use alloc::vec::Vec;
use core::array;
use core::cmp::Reverse;
use core::ops::Range;

use super::anchor::{Anchor, anchors, turn_cell};
use super::sides::NeededSides;
use super::table::{ENTRY_BYTES, GoOn, Layout, Table, TableEntry};
use super::window::{Patch, WINDOWS};
use crate::grid::{Turn, View};
use crate::{Cpu, Grid, Grids};

/// The most entries for each key, on average. With the 142 bytes of a 32×32 key, that is under 1 KB.
const BUDGET: usize = 850 / ENTRY_BYTES;

/// The keys that a thread takes at a time.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Threads {
    One,
    #[cfg(feature = "rayon")]
    Pool,
}

impl Threads {
    /// The results in order, unless one is `None`.
    fn map<T: Send, U: Send>(
        self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> Option<U> + Send + Sync,
    ) -> Option<Vec<U>> {
        match self {
            Self::One => items.into_iter().map(work).collect(),
            #[cfg(feature = "rayon")]
            Self::Pool => {
                use rayon::prelude::*;
                Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect()
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct KeyIndex {
    pub layout: Layout,
    /// From the largest window down.
    pub tables: Vec<Table>,
    pub sides: NeededSides,
}

impl KeyIndex {
    /// `None` once `go_on` is, or if there is no room for the bytes that it will take.
    pub fn new(
        cpu: Cpu,
        keys: &Grids,
        threads: Threads,
        go_on: GoOn<'_>,
        has_room: fn(usize) -> bool,
    ) -> Option<Self> {
        let layout = Layout::new(keys.len());
        let ranges = (0..keys.len()).step_by(BATCH).map(|at| at..keys.len().min(at + BATCH));
        let batches = threads.map(ranges, |range| KeyBatch::count(cpu, keys, range, go_on))?;

        let mut budget = keys.len().saturating_mul(BUDGET);
        let affordable = (0..WINDOWS.len()).map_while(|table| {
            let len = batches.iter().map(|batch| batch.lens[table]).fold(0, usize::saturating_add);
            budget = budget.checked_sub(len)?;
            Some(len)
        });
        let affordable = Vec::from_iter(affordable);
        let sides_bytes = 2 * keys.len() * size_of::<u16>();
        has_room(affordable.iter().sum::<usize>() * ENTRY_BYTES + sides_bytes).then_some(())?;
        let mut entries =
            threads.map(affordable, |len| go_on().map(|()| alloc::vec![TableEntry::BLANK; len]))?;

        let mut rests: Vec<_> = entries.iter_mut().map(Vec::as_mut_slice).collect();
        let shares = batches.iter().map(|batch| {
            let parts = rests.iter_mut().zip(batch.lens);
            (batch, parts.filter_map(|(rest, len)| rest.split_off_mut(..len)).collect())
        });
        threads.map(shares, |(batch, parts)| batch.fill(cpu, keys, layout, parts, go_on))?;

        let mut tables = threads.map(WINDOWS.into_iter().zip(entries), |(window, entries)| {
            Table::new(window, entries, layout, go_on)
        })?;
        tables.sort_unstable_by_key(|table| Reverse(table.window.rows * table.window.cols));
        let mut sides = Vec::with_capacity(keys.len());
        batches.iter().for_each(|batch| sides.extend(&batch.sides));
        Some(Self { layout, tables, sides: NeededSides::new(sides) })
    }
}

/// A run of keys, counted.
struct KeyBatch {
    range: Range<usize>,
    /// The entries that they have under each window.
    lens: [usize; WINDOWS.len()],
    sides: Vec<u16>,
}

impl KeyBatch {
    fn count(cpu: Cpu, keys: &Grids, range: Range<usize>, go_on: GoOn<'_>) -> Option<Self> {
        let mut lens = [0; WINDOWS.len()];
        let sides = range.clone().map(|index| {
            go_on()?;
            let key = keys.stored(index).to_grid();
            let mut own = [0; WINDOWS.len()];
            for_each_anchor(cpu, &key, |_, _, anchor| {
                own = array::from_fn(|at| own[at] + usize::from(anchor.suits(WINDOWS[at])));
            });
            // Even one table of such keys would be over the budget. It takes a long slanting edge.
            if own[0] > BUDGET {
                return Some(NeededSides::NEVER);
            }
            lens = array::from_fn(|at| lens[at] + own[at]);
            Some(key.size().longest() as u16)
        });
        Some(Self { sides: sides.collect::<Option<_>>()?, range, lens })
    }

    /// Writes the entries that were counted, into a part of each of the first tables.
    fn fill(
        &self,
        cpu: Cpu,
        keys: &Grids,
        layout: Layout,
        mut parts: Vec<&mut [TableEntry]>,
        go_on: GoOn<'_>,
    ) -> Option<()> {
        let all = self.range.clone().zip(&self.sides);
        for (index, _) in all.filter(|&(_, &side)| side != NeededSides::NEVER) {
            go_on()?;
            for_each_anchor(cpu, &keys.stored(index).to_grid(), |corner, turned, anchor| {
                let patch = Patch::around(turned, anchor.cell);
                let cell = turn_cell(anchor.cell, turned, -corner);
                for (at, window) in WINDOWS.into_iter().enumerate() {
                    if anchor.suits(window)
                        && let Some(part) = parts.get_mut(at)
                        && let Some(entry) = part.split_off_first_mut()
                    {
                        *entry = layout.entry(patch.hash(window), index, corner, cell);
                    }
                }
            });
        }
        debug_assert!(parts.iter().all(|part| part.is_empty()));
        Some(())
    }
}

/// Passes on each anchor with its corner, and with the key turned for that corner.
#[inline(always)]
fn for_each_anchor(cpu: Cpu, key: &Grid, mut each: impl FnMut(Turn, View<'_>, Anchor)) {
    for corner in Turn::ALL {
        let turned = key.turned(cpu, corner);
        anchors(turned.view()).for_each(|anchor| each(corner, turned.view(), anchor));
    }
}
