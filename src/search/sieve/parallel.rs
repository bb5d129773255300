//! One large puzzle, split by turn and offset over many cores.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::prelude::*;

use super::bounded::{Openings, Pattern};
use super::holes::Holes;
use super::sift::{Offsets, OutOfSteps, Sieve};
use super::tile::Tiles;
use crate::cpu::Cpu;
use crate::grid::{Dimensions, Turn, View};
use crate::search::placement::Placement;

/// The tiles of offsets, over all turns, from which sharing them repays waking the pool.
const TILES_WORTH_SHARING: usize = 256;

pub(crate) fn is_worth_sharing(key: Dimensions, holes: Holes) -> bool {
    let offsets = Turn::ALL.map(|turn| Offsets::new(key.turned(turn), holes));
    offsets.iter().map(|it| it.bands() * it.tiles()).sum::<usize>() >= TILES_WORTH_SHARING
}

/// The first placement of a key in its four `turns`, searched for on the current pool. Each thread
/// has a budget of its own, which `steps` replace.
pub(crate) fn par_fit(
    cpu: Cpu,
    turns: [View<'_>; 4],
    lock: View<'_>,
    holes: Holes,
    steps: Option<usize>,
) -> Option<Placement> {
    let size = turns[0].size();
    let bands_of = |turn: Turn| {
        (0..Offsets::new(size.turned(turn), holes).bands()).map(move |band| (turn, band))
    };
    let bands = Vec::from_iter(Turn::ALL.into_iter().flat_map(bands_of));

    // Bands are handed out in placement order, so after a find only those that are already
    // under way can still come first.
    let next = AtomicUsize::new(0);
    // The first thread to run out of steps in a turn answers for all of it, and the others move on.
    let handed_over: [AtomicBool; 4] = Default::default();

    let search = |_: usize| {
        let mut sieve = Sieve::new(cpu, size, lock, holes, steps);
        let (mut tiles, mut pattern) = (Tiles::NONE, None);
        while let Some(&(turn, band)) = bands.get(next.fetch_add(1, Relaxed)) {
            let (key, handed_over) = (turns[turn.index()], &handed_over[turn.index()]);
            if handed_over.load(Relaxed) {
                continue;
            }
            if sieve.turn != turn {
                sieve.start_turn(size, turn);
            }
            sieve.bands = band..band + 1;
            let sifted =
                if pattern.is_none() { sieve.next(key, &mut tiles) } else { Err(OutOfSteps) };
            let found = match sifted {
                Ok(found) => found,
                Err(OutOfSteps) if handed_over.swap(true, Relaxed) => None,
                Err(OutOfSteps) => {
                    let pattern = pattern.get_or_insert_with(|| Pattern::new(cpu, lock, holes));
                    Openings::find(cpu, pattern, key, turn).next()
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
