//! [`Placements`]: the search, paused after each find.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use super::sieve::{Cursor, Sieve, Tile};
use super::{Key, Lock, Placement};

/// Every placement of a key that opens a lock, in order. Made by [`Key::placements`].
///
/// Its memory does not grow with the number of placements.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Placements<'a> {
    key: &'a Key,
    /// `None` for a lock with no holes.
    sieve: Option<Sieve<'a>>,
    /// 4 once all have been listed.
    turns: u8,
    next_band: usize,
    cursor: Cursor,
    tiles: Vec<Tile>,
}

impl<'a> Placements<'a> {
    pub(super) fn new(key: &'a Key, lock: &'a Lock) -> Self {
        let sieve = lock.sieve(key.cpu);
        Self { key, sieve, turns: 0, next_band: 0, cursor: Cursor::default(), tiles: Vec::new() }
    }
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        while self.turns < 4 {
            let Some(sieve) = &mut self.sieve else {
                self.turns = 4;
                return Some(self.key.off_the_lock());
            };
            let key = self.key.turn(self.turns);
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

impl FusedIterator for Placements<'_> {}

impl fmt::Debug for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").field("key", self.key).finish_non_exhaustive()
    }
}
