//! One large puzzle, split by turn and offset over many cores.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::prelude::*;

use super::bounded::{Openings, Pattern};
use super::handover::Budget;
use super::holes::Holes;
use super::sift::{Offsets, OutOfSteps, Sieve};
use super::tile::Tiles;
use crate::cpu::Cpu;
use crate::grid::{Grid, View};
use crate::search::Placement;

/// The tiles of offsets, over all turns, from which sharing them repays waking the pool.
const TILES_WORTH_SHARING: usize = 256;

pub(crate) fn is_worth_sharing(key: &[Grid; 4], holes: Holes) -> bool {
    let offsets = key.iter().map(|turn| Offsets::new(turn.view(), holes));
    offsets.map(|turn| turn.bands() * turn.tiles()).sum::<usize>() >= TILES_WORTH_SHARING
}

/// The first placement, searched for on the current pool.
pub(crate) fn par_fit(
    cpu: Cpu,
    key: &[Grid; 4],
    lock: View<'_>,
    holes: Holes,
) -> Option<Placement> {
    par_fit_within(cpu, key, lock, holes, Budget::for_key(key[0].view()))
}

/// [`par_fit`], where each thread has `budget` for each turn.
pub(super) fn par_fit_within(
    cpu: Cpu,
    key: &[Grid; 4],
    lock: View<'_>,
    holes: Holes,
    budget: Budget,
) -> Option<Placement> {
    let band_count = |turns: u8| Offsets::new(key[usize::from(turns)].view(), holes).bands();
    let bands: Vec<(u8, usize)> =
        (0..4).flat_map(|turns| (0..band_count(turns)).map(move |band| (turns, band))).collect();

    // Bands are handed out in placement order, so after a find only those that are already
    // under way can still come first.
    let next = AtomicUsize::new(0);
    // The first thread to run out of steps in a turn answers for all of it, and the others move on.
    let handed_over: [AtomicBool; 4] = Default::default();

    let search = |_: usize| {
        let (mut sieve, mut tiles) = (Sieve::new(cpu, lock, holes), Tiles::NONE);
        let (mut started, mut pattern) = (None, None);
        while let Some(&(turns, band)) = bands.get(next.fetch_add(1, Relaxed)) {
            let (key, handed_over) = (key[turns as usize].view(), &handed_over[turns as usize]);
            if handed_over.load(Relaxed) {
                continue;
            }
            if started.replace(turns) != Some(turns) {
                sieve.start_turn(key, turns, budget.0);
            }
            sieve.bands = band..band + 1;
            let sifted =
                if pattern.is_none() { sieve.next(key, &mut tiles) } else { Err(OutOfSteps) };
            let found = match sifted {
                Ok(found) => found,
                Err(OutOfSteps) if handed_over.swap(true, Relaxed) => None,
                Err(OutOfSteps) => {
                    let pattern = pattern.get_or_insert_with(|| Pattern::new(cpu, lock, holes));
                    Openings::find(cpu, pattern, key, turns).and_then(|mut all| all.next())
                }
            };
            if found.is_some() {
                next.store(bands.len(), Relaxed);
                return found;
            }
        }
        None
    };
    (0..rayon::current_num_threads()).into_par_iter().filter_map(search).min()
}
