//! The cases of a run, in stages from small to large.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::openers;
use crate::generate::cells::{has_holes, opens};
use crate::generate::traps::{Overhang, Setting, Trap};
use crate::generate::{CONTEST_SIDES, Dice, Family, Generator, Puzzle, contest_sides};
use crate::grid::Turn;
use crate::{Key, Lock};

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
    /// Each pair again, with a lock for the furthest overhang at each of the four edges.
    Furthest,
}

pub static STAGES: [Stage; 7] = [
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
        until_percent: 60,
    },
    Stage {
        sizes: Sizes::Drawn { lock_sides: 10..=19, largest_key: 19 },
        openers: Vec::new,
        count: 160,
        at_least: 1,
        until_percent: 70,
    },
    Stage {
        sizes: Sizes::Drawn { lock_sides: 20..=20, largest_key: 20 },
        openers: openers::largest,
        count: 240,
        at_least: 3,
        until_percent: 85,
    },
    Stage {
        sizes: Sizes::Furthest,
        openers: Vec::new,
        count: 4 * 171,
        at_least: 4,
        until_percent: 100,
    },
];

/// Where a drawn case comes from.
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
        let drawn: Box<dyn Iterator<Item = Puzzle>> = match &self.sizes {
            Sizes::Drawn { lock_sides, largest_key } => {
                Box::new(of_drawn_sizes(lock_sides.clone(), *largest_key, seed))
            }
            Sizes::Every => Box::new(of_every_size(seed)),
            Sizes::Furthest => Box::new(furthest_overhangs(seed)),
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
    let wanted = contest_sides().flat_map(|sides| [(sides, false), (sides, true)]);
    wanted.map(move |((key_side, lock_side), answer)| {
        loop {
            index += 1;
            let case = draw(index, key_side, lock_side, &mut dice);
            if has_holes(&case.lock) && opens(&case) == answer {
                break case;
            }
        }
    })
}

/// The largest sizes come first, since a board of fixed size is tightest there.
fn furthest_overhangs(seed: u64) -> impl Iterator<Item = Puzzle> {
    use Overhang::*;
    let (mut dice, mut sizes) = (Dice::new(!seed), contest_sides());
    let largest = sizes.next_back();
    largest.into_iter().chain(sizes).enumerate().flat_map(move |(index, (key_side, lock_side))| {
        // One turn for all four, so that they also differ to a solver that turns the lock.
        let turn = Turn::new(index);
        let overhangs = [
            [FurthestBefore, Neither],
            [FurthestAfter, Neither],
            [Neither, FurthestBefore],
            [Neither, FurthestAfter],
        ];
        let setting = |overhangs| Setting {
            key: (key_side, key_side),
            lock: (lock_side, lock_side),
            turn,
            overhangs,
        };
        overhangs.map(|overhangs| single_fit(setting(overhangs), &mut dice))
    })
}

/// Different cases with holes, in which to look for the patterns of a solution that fails `fault`.
///
/// They are small, unless the fault is not. A third open in a single placement, since a second one
/// would hide the loss of the first. A twelfth open only for the key's mirror image, which few do.
pub fn survey(fault: &Puzzle, seed: u64) -> impl Iterator<Item = Puzzle> + use<> {
    const LOCK_SIDES: [usize; 9] = [3, 4, 4, 4, 5, 5, 5, 6, 7];
    let (fault_key, fault_lock) = (fault.key.rows(), fault.lock.rows());
    let (smallest, largest) = CONTEST_SIDES.into_inner();
    let (mut dice, mut seen) = (Dice::new(seed.rotate_left(32)), HashSet::from([fault.clone()]));
    let drawn = (0..).map(move |index| {
        let (key_side, lock_side) = if fault_lock < 7 {
            let lock_side = dice.pick(&LOCK_SIDES);
            (dice.between(smallest, lock_side), lock_side)
        } else if dice.below(4) == 0 {
            (fault_key, fault_lock)
        } else {
            let lock_side = dice.between(smallest, largest.min(fault_lock + 2));
            (dice.between(smallest, lock_side.min(fault_key + 2)), lock_side)
        };
        match index % 12 {
            0 | 3 | 6 | 9 => single_fit(setting(index / 3, key_side, lock_side), &mut dice),
            1 => mirror_fit(setting(index / 12, key_side, lock_side), &mut dice),
            _ => draw(index - index / 3, key_side, lock_side, &mut dice),
        }
    });
    drawn.filter(move |case| has_holes(&case.lock) && seen.insert(case.clone()))
}

/// A case by the recipe, turn and overhang that `index` comes round to.
fn draw(index: usize, key_side: usize, lock_side: usize, dice: &mut Dice) -> Puzzle {
    match RECIPES[index % RECIPES.len()] {
        Recipe::Family(family) => Generator::squares(family, key_side, lock_side, dice.word())
            .expect("every family has contest sizes")
            .next_puzzle(),
        Recipe::Trap(trap) => setting(index, key_side, lock_side).make(trap, dice),
    }
}

fn setting(index: usize, key_side: usize, lock_side: usize) -> Setting {
    const OVERHANGS: [Overhang; 3] = [Overhang::After, Overhang::Before, Overhang::Neither];
    let overhangs = [OVERHANGS[index % 3], OVERHANGS[(index + index / 3) % 3]];
    Setting {
        key: (key_side, key_side),
        lock: (lock_side, lock_side),
        turn: Turn::new(index),
        overhangs,
    }
}

/// A lock that opens in just one placement, with the key as `setting` says.
fn single_fit(setting: Setting, dice: &mut Dice) -> Puzzle {
    loop {
        let Puzzle { key, lock } = setting.make(Trap::Fit, dice);
        if Key::new(&key).placements(&Lock::new(&lock)).nth(1).is_none() {
            return Puzzle { key, lock };
        }
    }
}

/// A lock that stays shut, though the key's mirror image fits as `setting` says.
fn mirror_fit(setting: Setting, dice: &mut Dice) -> Puzzle {
    loop {
        let puzzle = setting.make(Trap::Mirror, dice);
        if !opens(&puzzle) {
            return puzzle;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let is_mixed = (30..70).contains(&(100 * open / stage.count));
            assert!(is_mixed || matches!(stage.sizes, Sizes::Furthest), "{open} open in {stage:?}");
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
    fn each_furthest_overhang_is_needed_at_every_pair_of_sizes_and_at_20_first() {
        let stage = STAGES.last().unwrap();
        let needs = |Puzzle { key, lock }| {
            let all = Vec::from_iter(Key::new(&key).placements(&Lock::new(&lock)));
            let [only] = all[..] else { panic!("{all:?}") };
            let (first, last) = (1 - key.rows() as i32, lock.rows() as i32 - 1);
            let edges = [only.row(), only.col()].map(|at| [at == first, at == last]);
            assert_eq!(edges.as_flattened().iter().filter(|&&is| is).count(), 1);
            (key.rows(), lock.rows(), edges)
        };
        let needed = Vec::from_iter(stage.cases(1).map(needs));
        assert!(needed[..4].iter().all(|&(key, ..)| key == 20) && stage.at_least == 4);
        assert_eq!(HashSet::<_>::from_iter(needed).len(), 4 * 171);
    }

    #[test]
    fn the_cases_that_always_run_at_side_20_have_a_smaller_and_an_equal_key() {
        let stage = &STAGES[5];
        let cases = stage.cases(1).take(stage.at_least).filter(|case| has_holes(&case.lock));
        assert!(cases.map(|case| case.key.rows() == 20).eq([true, false]));
    }
}
