//! The cases of a run, in stages from small to large.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::square::square;
use super::traps::{Overhang, Setting, Trap};
use crate::generate::{CONTEST_SIDES, Dice, Family, Generator, Puzzle};

/// Cases of like size, and so of like cost.
#[derive(Debug)]
pub struct Stage {
    lock_sides: RangeInclusive<usize>,
    largest_key: usize,
    pub count: usize,
    /// How many are run even when the time is up.
    pub at_least: usize,
    /// By when, in percent of the budget, the next stage gets its turn.
    pub until_percent: u32,
}

pub const STAGES: [Stage; 5] = [
    Stage { lock_sides: 3..=4, largest_key: 4, count: 1000, at_least: 2, until_percent: 15 },
    Stage { lock_sides: 5..=9, largest_key: 9, count: 400, at_least: 1, until_percent: 25 },
    // Under tiny keys, even a slow solution gets through many large locks.
    Stage { lock_sides: 12..=20, largest_key: 4, count: 400, at_least: 0, until_percent: 45 },
    Stage { lock_sides: 10..=19, largest_key: 19, count: 300, at_least: 1, until_percent: 65 },
    Stage { lock_sides: 20..=20, largest_key: 20, count: 300, at_least: 3, until_percent: 100 },
];

#[derive(Clone, Copy, Debug)]
enum Recipe {
    Family(Family),
    Trap(Trap),
}

/// Taken in rotation, with the most telling first for a solution that gets few. Their number
/// shares no factor with that of the turns, overhangs or key sizes, so each meets all of those.
const RECIPES: [Recipe; 23] = [
    Recipe::Trap(Trap::Fit),
    Recipe::Trap(Trap::Clash),
    Recipe::Family(Family::NearMiss),
    Recipe::Trap(Trap::Twins),
    Recipe::Family(Family::Edge),
    Recipe::Family(Family::Planted),
    Recipe::Family(Family::Sparse),
    Recipe::Family(Family::Periodic),
    Recipe::Family(Family::Random),
    Recipe::Trap(Trap::ExactFit),
    Recipe::Trap(Trap::StrayHole),
    Recipe::Trap(Trap::Fit),
    Recipe::Trap(Trap::Twins),
    Recipe::Trap(Trap::Trimmed),
    Recipe::Trap(Trap::Fit),
    Recipe::Trap(Trap::MovedHole),
    Recipe::Trap(Trap::Mirror),
    Recipe::Trap(Trap::Twins),
    Recipe::Trap(Trap::Fit),
    Recipe::Trap(Trap::Wrap),
    Recipe::Trap(Trap::Twins),
    Recipe::Trap(Trap::TwoKeys),
    Recipe::Trap(Trap::Specks),
];

impl Stage {
    /// The stage's cases, all different. Equal seeds give equal cases.
    pub fn cases(&self, seed: u64) -> impl Iterator<Item = Puzzle> {
        let mut dice = Dice::new(seed ^ (*self.lock_sides.start() as u64).rotate_right(8));
        let mut seen = HashSet::new();
        let drawn = (0..).map(move |index| self.draw(index, &mut dice));
        let all = self.openers().into_iter().chain(drawn);
        all.filter(move |puzzle| seen.insert(puzzle.clone())).take(self.count)
    }

    /// The contest's sample, and a lock with no holes whose key can touch it nowhere.
    fn openers(&self) -> Vec<Puzzle> {
        let solid = |side| square(side, |_| true);
        let no_holes = |side| Puzzle { key: solid(side), lock: solid(side) };
        let of = |rows: [&[u8; 3]; 3]| square(3, |(row, col)| rows[row][col] == b'1');
        let sample =
            Puzzle { key: of([b"000", b"100", b"011"]), lock: of([b"111", b"110", b"101"]) };
        let (smallest, largest) = CONTEST_SIDES.into_inner();
        match *self.lock_sides.start() {
            side if side == smallest => vec![sample, no_holes(side)],
            side if side == largest => vec![no_holes(side)],
            _ => Vec::new(),
        }
    }

    fn draw(&self, index: usize, dice: &mut Dice) -> Puzzle {
        use Overhang::*;
        const OVERHANGS: [Overhang; 3] = [After, Before, Neither];

        let smallest = *CONTEST_SIDES.start();
        let lock_side = dice.between(*self.lock_sides.start(), *self.lock_sides.end());
        let largest = lock_side.min(self.largest_key);
        let smaller = dice.between(smallest, smallest.max(largest - 1));
        let key_side = [largest, smaller, smallest, largest, smaller][index % 5];
        match RECIPES[index % RECIPES.len()] {
            Recipe::Family(family) => Generator::squares(family, key_side, lock_side, dice.word())
                .expect("every family has contest sizes")
                .puzzle(),
            Recipe::Trap(trap) => {
                let overhangs = [OVERHANGS[index % 3], OVERHANGS[(index + index / 3) % 3]];
                Setting { key_side, lock_side, turns: (index % 4) as u8, overhangs }
                    .make(trap, dice)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::check::square::has_holes;

    #[test]
    fn every_stage_has_its_count_of_contest_puzzles_and_both_answers() {
        for stage in &STAGES {
            let cases: Vec<_> = stage.cases(1).collect();
            assert_eq!(cases.len(), stage.count);
            for Puzzle { key, lock } in &cases {
                assert!(stage.lock_sides.contains(&lock.rows()));
                assert!((3..=lock.rows()).contains(&key.rows()));
                assert_eq!((key.rows(), lock.rows()), (key.cols(), lock.cols()));
            }
            let open = cases.iter().filter(|case| crate::cli::check::opens(case)).count();
            assert!((30..70).contains(&(100 * open / stage.count)), "{open} open in {stage:?}");
            assert!(stage.cases(1).eq(cases.iter().cloned()));
            assert!(stage.cases(2).ne(cases));
        }
    }

    #[test]
    fn every_stage_needs_every_turn_and_overhang_with_its_largest_and_smaller_keys() {
        for stage in &STAGES {
            let (mut turns, mut overhangs) = (HashSet::new(), HashSet::new());
            for Puzzle { key, lock } in stage.cases(1).filter(|case| has_holes(&case.lock)) {
                let Some(first) = crate::solve(&key, &lock) else { continue };
                let room = (lock.rows() - key.rows()) as i32;
                let overhang = |at: i32| (at - at.clamp(0, room)).signum();
                turns.insert((first.turns(), key.rows() == lock.rows().min(stage.largest_key)));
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
