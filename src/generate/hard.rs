//! The family [`Hard`](super::Family::Hard): puzzles that open, or stay shut, by a hair.
//!
//! It is dealt in rounds. A round has each of the contest's 171 pairs of sides once, in a shuffled
//! order, and from round to round each pair goes through all the aims.

use alloc::vec::Vec;

use super::cells::{drawn, hole_count};
use super::traps::{Overhang, Setting, Trap};
use super::{CONTEST_SIDES, Dice, Puzzle, Size, contest_sides};
use crate::grid::Turn;
use crate::{Key, Lock};

/// After so many tries, any puzzle with the right answer will do. After twice as many any will,
/// since some sizes have none: a key of one cell that fits in just one turn, say.
const TRIES: usize = 32;

#[derive(Clone, Copy)]
enum Aim {
    /// A lock with no holes, and a key that can touch it nowhere.
    NoHoles,
    Opens(Trap),
    Shut(Trap),
}

/// The first round gives the first to the largest pair, where a board of fixed size has no room to
/// take the key off the lock, and `ExactFit` to several pairs of equal sides.
#[rustfmt::skip]
const AIMS: [Aim; 40] = {
    use {Aim::*, Trap::*};
    [
        NoHoles, Shut(Clash), Opens(Fit), Shut(StrayHole), Opens(Fit),
        Shut(Mirror), Opens(Fit), Shut(Wrap), Opens(Fit), Shut(Twins),
        Opens(Fit), Shut(Clash), Opens(Fit), Shut(StrayHole), Opens(Fit),
        Shut(Mirror), Opens(Fit), Shut(Clash), Opens(ExactFit), Shut(Twins),
        Opens(Fit), Shut(Clash), Opens(Fit), Shut(Wrap), Opens(Fit),
        Shut(Trimmed), Opens(ExactFit), Shut(Clash), Opens(Fit), Shut(Twins),
        Opens(Fit), Shut(StrayHole), Opens(Fit), Shut(Mirror), Opens(Fit),
        Shut(Clash), Opens(ExactFit), Shut(Wrap), Opens(Fit), Shut(MovedHole),
    ]
};

#[derive(Clone, Debug, Default)]
pub(super) struct Deck {
    rounds: usize,
    /// The pairs of sides that this round has yet to deal, each with the index of its aim.
    cards: Vec<(usize, Size)>,
}

impl Deck {
    /// The next puzzle. With no `sizes`, the key's and the lock's, it has those that it is dealt.
    pub fn deal(&mut self, sizes: Option<[Size; 2]>, dice: &mut Dice) -> Puzzle {
        if self.cards.is_empty() {
            self.cards.extend((self.rounds..).zip(contest_sides().rev()));
            self.rounds = (self.rounds + 1) % AIMS.len();
        }
        let (aim, sides) = self.cards.swap_remove(dice.below(self.cards.len()));
        let [key, lock] = sizes.unwrap_or([sides.0, sides.1].map(|side| (side, side)));
        match AIMS[aim % AIMS.len()] {
            Aim::NoHoles => Puzzle { key: drawn(key, |_| true), lock: drawn(lock, |_| true) },
            Aim::Opens(trap) => make(trap, 1, key, lock, dice),
            Aim::Shut(trap) => make(trap, 0, key, lock, dice),
        }
    }
}

/// A `trap` that opens in so many `placements`, as far as its sizes allow.
fn make(trap: Trap, placements: usize, key: Size, lock: Size, dice: &mut Dice) -> Puzzle {
    use Overhang::*;
    const OVERHANGS: [Overhang; 8] =
        [FurthestBefore, Before, Before, Neither, Neither, After, After, FurthestAfter];
    let has_twins = CONTEST_SIDES.contains(&lock.0) && CONTEST_SIDES.contains(&lock.1);
    let mut trap = if trap == Trap::Twins && !has_twins { Trap::Clash } else { trap };
    // A solver that overlooks a clash is caught only where few holes leave it room to.
    let least_holes = if trap == Trap::Clash { dice.pick(&[1, 4, 4]) } else { 4 };
    let turn = Turn::new(dice.below(4));
    for tries in 0.. {
        let overhangs = [dice.pick(&OVERHANGS), dice.pick(&OVERHANGS)];
        let puzzle = Setting { key, lock, turn, overhangs }.make(trap, dice);
        let found = Key::new(&puzzle.key).placements(&Lock::new(&puzzle.lock)).take(2).count();
        let is_best = found == placements && hole_count(&puzzle.lock) >= least_holes;
        if is_best || tries >= TRIES && found.min(1) == placements || tries == 2 * TRIES {
            return puzzle;
        } else if tries == TRIES && placements == 0 {
            // Some traps never leave a lock of these sizes shut.
            trap = Trap::StrayHole;
        }
    }
    unreachable!("the tries are counted")
}
