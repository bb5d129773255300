//! The search, paused after each find.

use alloc::vec::Vec;

use super::{Cursor, Holes, Sieve, Tile};
use crate::cpu::Cpu;
use crate::grid::{Grid, View};
use crate::search::Placement;

/// Every placement, in order.
#[derive(Clone)]
pub(crate) struct Listing<'a> {
    key: &'a [Grid; 4],
    sieve: Sieve<'a>,
    /// 4 once all have been listed.
    turns: u8,
    next_band: usize,
    cursor: Cursor,
    tiles: Vec<Tile>,
}

impl<'a> Listing<'a> {
    pub fn new(cpu: Cpu, key: &'a [Grid; 4], lock: View<'a>, holes: Holes) -> Self {
        let sieve = Sieve::new(cpu, lock, holes);
        Self { key, sieve, turns: 0, next_band: 0, cursor: Cursor::default(), tiles: Vec::new() }
    }
}

impl Iterator for Listing<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        while self.turns < 4 {
            let (sieve, key) = (&mut self.sieve, self.key[usize::from(self.turns)].view());
            if let Some(placement) = sieve.next_in_band(key, &mut self.cursor, &mut self.tiles) {
                return Some(placement);
            }
            let offsets = sieve.offsets(key);
            if self.next_band < offsets.bands() {
                self.tiles.resize(offsets.tiles(), Tile::EMPTY);
                self.cursor = sieve.start_band(key, self.turns, self.next_band, &mut self.tiles);
                self.next_band += 1;
            } else {
                (self.turns, self.next_band) = (self.turns + 1, 0);
            }
        }
        None
    }
}
