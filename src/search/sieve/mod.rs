//! The search for any two rectangles: a quick filter, which hands over to a bounded method.
//!
//! The sieve ([`sift`]) rules out 64 offsets with one AND, and is done with most puzzles after a dozen
//! passes over the key. But some regular grids make it fail late at offset after offset. So it
//! counts its steps, and has for each turn a budget in proportion to the key's area. If that runs
//! out, [`bounded`] takes over, at a cost that no grid can raise.

mod bounded;
mod holes;
#[cfg(feature = "rayon")]
mod parallel;
mod sift;
mod tile;

use super::placement::Placement;
use crate::cpu::Cpu;
use crate::grid::{Grid, Turn, View};
use bounded::{Openings, Pattern};
pub(super) use holes::Holes;
#[cfg(feature = "rayon")]
pub(super) use parallel::{is_worth_sharing, par_fit};
use sift::{Offsets, OutOfSteps, Sieve};
use tile::Tiles;

/// One turn of a key.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "small keys must not allocate")]
pub(super) enum TurnedKey<'a> {
    Ready(View<'a>),
    Made(Grid),
}

impl<'a> TurnedKey<'a> {
    /// `turns` are the key's turns 1 to 3, or empty.
    pub fn new(cpu: Cpu, key: View<'a>, turns: &'a [Grid], turn: Turn) -> Self {
        match turn.index().checked_sub(1).map(|index| turns.get(index)) {
            None => Self::Ready(key),
            Some(Some(turned)) => Self::Ready(turned.view()),
            Some(None) => Self::Made(key.turned(cpu, turn)),
        }
    }

    pub fn view(&self) -> View<'_> {
        match self {
            Self::Ready(view) => *view,
            Self::Made(grid) => grid.view(),
        }
    }
}

/// Every placement, in order. The key is turned only as far as the reader goes.
#[derive(Clone)]
pub(super) struct Listing<'a> {
    key: View<'a>,
    turns: &'a [Grid],
    turned: TurnedKey<'a>,
    sieve: Sieve<'a>,
    tiles: Tiles,
    /// Made at the hand-over. From then on the sieve is not asked again.
    pattern: Option<Pattern>,
    /// The sieve's latest find.
    last: Option<Placement>,
    /// What is left of this turn, after the hand-over.
    rest: Option<Openings>,
}

impl<'a> Listing<'a> {
    /// `steps` replace the sieve's own budget.
    #[inline]
    pub fn new(
        cpu: Cpu,
        key: View<'a>,
        turns: &'a [Grid],
        lock: View<'a>,
        holes: Holes,
        steps: Option<usize>,
    ) -> Self {
        debug_assert!(matches!(turns.len(), 0 | 3));
        let sieve = Sieve::new(cpu, key.size(), lock, holes, steps);
        let (turned, tiles) = (TurnedKey::Ready(key), Tiles::NONE);
        Self { key, turns, turned, sieve, tiles, pattern: None, last: None, rest: None }
    }

    fn next_in_turn(&mut self) -> Option<Placement> {
        if let Some(rest) = &mut self.rest {
            return rest.next();
        }
        let key = self.turned.view();
        let sifted = if self.pattern.is_none() {
            self.sieve.next(key, &mut self.tiles)
        } else {
            Err(OutOfSteps)
        };
        if let Ok(found) = sifted {
            self.last = found;
            return found;
        }
        let Sieve { cpu, lock, holes, turn, .. } = self.sieve;
        let pattern = self.pattern.get_or_insert_with(|| Pattern::new(cpu, lock, holes));
        let whole_turn = self.rest.insert(Openings::find(cpu, pattern, key, turn));
        whole_turn.find(|&placement| Some(placement) > self.last)
    }
}

impl Iterator for Listing<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        loop {
            if let Some(placement) = self.next_in_turn() {
                return Some(placement);
            }
            let (cpu, size, holes) = (self.sieve.cpu, self.key.size(), self.sieve.holes);
            let covers = |&turn: &Turn| Offsets::new(size.turned(turn), holes).bands() > 0;
            let turn = Turn::ALL.into_iter().skip(self.sieve.turn.index() + 1).find(covers)?;
            // Dropped first, so that two turns of a large key are never held at once.
            (self.turned, self.rest) = (TurnedKey::Ready(self.key), None);
            self.turned = TurnedKey::new(cpu, self.key, self.turns, turn);
            self.sieve.start_turn(size, turn);
        }
    }
}
