//! The sieve while it pays, then the bounded method.

use super::bounded::{Openings, Pattern};
use super::holes::Holes;
use super::sift::{OutOfSteps, Sieve};
use super::tile::Tiles;
use crate::cpu::Cpu;
use crate::grid::{View, WORD};
use crate::search::Placement;

/// The steps that the sieve may take on one turn. A step reads a block of 64×64 cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget(pub usize);

impl Budget {
    /// An irregular key needs about 14, and the bounded method takes as long as 5 to 150.
    const PER_BLOCK: usize = 40;
    /// What it costs to set the bounded method up, however small the puzzle is.
    const LEAST: usize = 512;

    pub fn for_key(key: View<'_>) -> Self {
        let blocks = (key.rows as usize).div_ceil(WORD) * key.strip_count();
        Self(Self::LEAST + Self::PER_BLOCK * blocks)
    }
}

/// A search of one lock, by one turn of a key after another.
#[derive(Clone)]
pub(super) struct Search<'a> {
    sieve: Sieve<'a>,
    tiles: Tiles,
    budget: Budget,
    /// Made at the hand-over. From then on the sieve is not asked again.
    pattern: Option<Pattern>,
    /// The sieve's latest find in this turn.
    last: Option<Placement>,
    /// What is left of this turn, after the hand-over.
    rest: Option<Openings>,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(cpu: Cpu, lock: View<'a>, holes: Holes, budget: Budget) -> Self {
        Self {
            sieve: Sieve::new(cpu, lock, holes),
            tiles: Tiles::NONE,
            budget,
            pattern: None,
            last: None,
            rest: None,
        }
    }

    /// Begins on `key`, which is turned `turns` times.
    pub fn start(&mut self, key: View<'_>, turns: u8) {
        self.sieve.start_turn(key, turns, self.budget.0);
        (self.last, self.rest) = (None, None);
    }

    /// The next placement of the `key` that was last started on.
    #[inline]
    pub fn next(&mut self, key: View<'_>) -> Option<Placement> {
        if let Some(rest) = &mut self.rest {
            return rest.next();
        }
        let sifted = if self.pattern.is_none() {
            self.sieve.next(key, &mut self.tiles)
        } else {
            Err(OutOfSteps)
        };
        match sifted {
            Ok(found) => {
                self.last = found;
                found
            }
            Err(OutOfSteps) => self.next_bounded(key),
        }
    }

    /// The first placement of `key`, which is turned `turns` times.
    pub fn first(&mut self, key: View<'_>, turns: u8) -> Option<Placement> {
        self.start(key, turns);
        self.next(key)
    }

    #[cold]
    fn next_bounded(&mut self, key: View<'_>) -> Option<Placement> {
        let Sieve { cpu, lock, holes, turns, .. } = self.sieve;
        let pattern = self.pattern.get_or_insert_with(|| Pattern::new(cpu, lock, holes));
        let whole_turn = self.rest.insert(Openings::find(cpu, pattern, key, turns)?);
        whole_turn.find(|&placement| Some(placement) > self.last)
    }
}
