//! The cases of a run, in stages from small to large.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::openers;
use super::square::has_holes;
use super::traps::{Overhang, Setting, Trap};
use crate::generate::{CONTEST_SIDES, Dice, Family, Generator, Puzzle};

/// Cases of like purpose, with a share of the budget.
#[derive(Debug)]
pub struct Stage {
    sizes: Sizes,
    /// Fixed cases, which come before the drawn ones.
    openers: fn() -> Vec<Puzzle>,
    pub count: usize,
    /// How many are run even when the time is up.
    pub at_least: usize,
    /// By when, in percent of the budget, the next stage gets its turn.
    pub until_percent: u32,
}

#[derive(Debug)]
enum Sizes {
    Drawn {
        lock_sides: RangeInclusive<usize>,
        largest_key: usize,
    },
    /// Each of the contest's 171 pairs of sides, with a lock that opens and one that stays shut.
    Every,
}

pub static STAGES: [Stage; 6] = [
    Stage {
        sizes: Sizes::Drawn { lock_sides: 3..=4, largest_key: 4 },
        openers: openers::small,
        count: 908,
        at_least: openers::SMALL_COUNT,
        until_percent: 15,
    },
    Stage {
        sizes: Sizes::Drawn { lock_sides: 5..=9, largest_key: 9 },
        openers: Vec::new,
        count: 350,
        at_least: 1,
        until_percent: 25,
    },
    // Under tiny keys, even a slow solution gets through many large locks.
    Stage {
        sizes: Sizes::Drawn { lock_sides: 12..=20, largest_key: 4 },
        openers: openers::joined_digits,
        count: 400,
        at_least: 1,
        until_percent: 40,
    },
    Stage {
        sizes: Sizes::Every,
        openers: Vec::new,
        count: 2 * 171,
        at_least: 0,
        until_percent: 65,
    },
    Stage {
        sizes: Sizes::Drawn { lock_sides: 10..=19, largest_key: 19 },
        openers: Vec::new,
        count: 160,
        at_least: 1,
        until_percent: 75,
    },
    Stage {
        sizes: Sizes::Drawn { lock_sides: 20..=20, largest_key: 20 },
        openers: openers::largest,
        count: 240,
        at_least: 3,
        until_percent: 100,
    },
];

/// Where a drawn case comes from.
#[derive(Clone, Copy, Debug)]
enum Pattern {
    Family(Family),
    Trap(Trap),
}

/// Taken in rotation, with the most telling first for a solution that gets few. Their number
/// shares no factor with that of the turns, overhangs or key sizes, so each meets all of those.
const PATTERNS: [Pattern; 23] = [
    Pattern::Trap(Trap::Fit),
    Pattern::Trap(Trap::Clash),
    Pattern::Family(Family::NearMiss),
    Pattern::Trap(Trap::Twins),
    Pattern::Family(Family::Edge),
    Pattern::Family(Family::Planted),
    Pattern::Family(Family::Sparse),
    Pattern::Family(Family::Periodic),
    Pattern::Family(Family::Random),
    Pattern::Trap(Trap::ExactFit),
    Pattern::Trap(Trap::StrayHole),
    Pattern::Trap(Trap::Fit),
    Pattern::Trap(Trap::Twins),
    Pattern::Trap(Trap::Trimmed),
    Pattern::Trap(Trap::Fit),
    Pattern::Trap(Trap::MovedHole),
    Pattern::Trap(Trap::Mirror),
    Pattern::Trap(Trap::Twins),
    Pattern::Trap(Trap::Fit),
    Pattern::Trap(Trap::Wrap),
    Pattern::Trap(Trap::Twins),
    Pattern::Trap(Trap::TwoKeys),
    Pattern::Trap(Trap::Specks),
];

impl Stage {
    /// The stage's cases, all different. Equal seeds give equal cases.
    pub fn cases(&self, seed: u64) -> impl Iterator<Item = Puzzle> {
        let drawn: Box<dyn Iterator<Item = Puzzle>> = match &self.sizes {
            Sizes::Drawn { lock_sides, largest_key } => {
                Box::new(of_drawn_sizes(lock_sides.clone(), *largest_key, seed))
            }
            Sizes::Every => Box::new(of_every_size(seed)),
        };
        let mut seen = HashSet::new();
        let all = (self.openers)().into_iter().chain(drawn);
        all.filter(move |puzzle| seen.insert(puzzle.clone())).take(self.count)
    }
}

fn of_drawn_sizes(
    lock_sides: RangeInclusive<usize>,
    largest_key: usize,
    seed: u64,
) -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice::new(seed ^ (*lock_sides.start() as u64).rotate_right(8));
    (0..).map(move |index| {
        let smallest = *CONTEST_SIDES.start();
        let lock_side = dice.between(*lock_sides.start(), *lock_sides.end());
        let largest = lock_side.min(largest_key);
        let smaller = dice.between(smallest, smallest.max(largest - 1));
        let key_side = [largest, smaller, smallest, largest, smaller][index % 5];
        draw(index, key_side, lock_side, &mut dice)
    })
}

fn of_every_size(seed: u64) -> impl Iterator<Item = Puzzle> {
    let (mut dice, mut index) = (Dice::new(seed), 0);
    let keys_for = |lock| (*CONTEST_SIDES.start()..=lock).map(move |key| (key, lock));
    let wanted = CONTEST_SIDES.flat_map(keys_for).flat_map(|sides| [(sides, false), (sides, true)]);
    wanted.map(move |((key_side, lock_side), opens)| {
        loop {
            index += 1;
            let case = draw(index, key_side, lock_side, &mut dice);
            if has_holes(&case.lock) && crate::solve(&case.key, &case.lock).is_some() == opens {
                break case;
            }
        }
    })
}

/// A case by the pattern, turn and overhang that `index` comes round to.
fn draw(index: usize, key_side: usize, lock_side: usize, dice: &mut Dice) -> Puzzle {
    use Overhang::*;
    const OVERHANGS: [Overhang; 3] = [After, Before, Neither];

    match PATTERNS[index % PATTERNS.len()] {
        Pattern::Family(family) => Generator::squares(family, key_side, lock_side, dice.word())
            .expect("every family has contest sizes")
            .next_puzzle(),
        Pattern::Trap(trap) => {
            let overhangs = [OVERHANGS[index % 3], OVERHANGS[(index + index / 3) % 3]];
            Setting { key_side, lock_side, turns: (index % 4) as u8, overhangs }.make(trap, dice)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opens(Puzzle { key, lock }: &Puzzle) -> bool {
        crate::solve(key, lock).is_some()
    }

    #[test]
    fn every_stage_has_its_count_of_contest_puzzles_and_both_answers() {
        for stage in &STAGES {
            let cases: Vec<_> = stage.cases(1).collect();
            assert_eq!(cases.len(), stage.count);
            for Puzzle { key, lock } in &cases {
                assert!(CONTEST_SIDES.contains(&lock.rows()));
                assert!((3..=lock.rows()).contains(&key.rows()));
                assert_eq!((key.rows(), lock.rows()), (key.cols(), lock.cols()));
            }
            let open = cases.iter().filter(|case| opens(case)).count();
            assert!((30..70).contains(&(100 * open / stage.count)), "{open} open in {stage:?}");
            assert!(stage.cases(1).eq(cases.iter().cloned()));
            assert!(stage.cases(2).ne(cases));
        }
    }

    #[test]
    fn a_full_run_has_both_answers_at_every_pair_of_sizes() {
        for seed in 0..5 {
            let cases = STAGES.iter().flat_map(|stage| stage.cases(seed));
            let cases = cases.filter(|case| has_holes(&case.lock));
            let met: HashSet<_> =
                cases.map(|case| (case.key.rows(), case.lock.rows(), opens(&case))).collect();
            assert_eq!(met.len(), 2 * 171, "seed {seed}");
        }
    }

    #[test]
    fn every_stage_needs_every_turn_and_overhang_with_its_largest_and_smaller_keys() {
        for stage in &STAGES {
            let Sizes::Drawn { largest_key, .. } = stage.sizes else { continue };
            let (mut turns, mut overhangs) = (HashSet::new(), HashSet::new());
            for Puzzle { key, lock } in stage.cases(1).filter(|case| has_holes(&case.lock)) {
                let Some(first) = crate::solve(&key, &lock) else { continue };
                let room = (lock.rows() - key.rows()) as i32;
                let overhang = |at: i32| (at - at.clamp(0, room)).signum();
                turns.insert((first.turns(), key.rows() == lock.rows().min(largest_key)));
                overhangs.insert((overhang(first.row()), overhang(first.col())));
            }
            assert_eq!((turns.len(), overhangs.len()), (4 * 2, 3 * 3), "{stage:?}");
        }
    }

    #[test]
    fn the_cases_that_always_run_at_side_20_have_a_smaller_and_an_equal_key() {
        let stage = STAGES.last().unwrap();
        let cases = stage.cases(1).take(stage.at_least).filter(|case| has_holes(&case.lock));
        assert!(cases.map(|case| case.key.rows() == 20).eq([true, false]));
    }
}
