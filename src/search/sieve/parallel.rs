//! One large puzzle, split by turn and offset over many cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Holes, Offsets, Sieve, Tile};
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
    let sieve = Sieve::new(cpu, lock, holes);
    let offsets = key.each_ref().map(|turn| sieve.offsets(turn.view()));
    let bands: Vec<(u8, usize)> = (0..4)
        .flat_map(|turns| (0..offsets[usize::from(turns)].bands()).map(move |band| (turns, band)))
        .collect();

    // Bands are handed out in placement order, so after a find only those that are already
    // under way can still come first.
    let next = AtomicUsize::new(0);
    let search = |_: usize| {
        let mut sieve = sieve.clone();
        let mut tiles = Vec::new();
        while let Some(&(turns, band)) = bands.get(next.fetch_add(1, Relaxed)) {
            let key = key[usize::from(turns)].view();
            tiles.resize(offsets[usize::from(turns)].tiles(), Tile::EMPTY);
            let mut cursor = sieve.start_band(key, turns, band, &mut tiles);
            if let Some(placement) = sieve.next_in_band(key, &mut cursor, &mut tiles) {
                next.store(bands.len(), Relaxed);
                return Some(placement);
            }
        }
        None
    };
    (0..rayon::current_num_threads()).into_par_iter().filter_map(search).min()
}
