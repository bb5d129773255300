//! Puzzles that lie just to one side of a mistake.
//!
//! Nearly every random puzzle stays shut for many reasons at once, and so hides a solution that
//! overlooks one of them. A trap starts from a key that fits, and leaves one reason or none.

use super::square::{Cell, cells, has_holes, is_bump, key_cell_over, opens, square, with};
use crate::generate::{Dice, Puzzle};
use crate::grid::{Point, Turn};
use crate::{Grid, Key, Lock, Placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// The key fits.
    Fit,
    /// It fits, and has no bump to spare: as many as the lock has holes.
    ExactFit,
    /// It fits but for one more bump, anywhere over the lock.
    Clash,
    /// It fits but for one more hole, anywhere in the lock.
    StrayHole,
    /// One hole has moved, so that counts still agree.
    MovedHole,
    /// Its mirror image fits.
    Mirror,
    /// It would fit if what hangs over one edge came back at the other.
    Wrap,
    /// It would fit if what hangs over stayed cut off as the key moved inward.
    Trimmed,
    /// Two placements fill the holes between them.
    TwoKeys,
    /// Two cells that a careless name takes for one; see [`NAMES`].
    Twins,
    /// Up to three bumps and up to three holes, unrelated.
    Specks,
}

/// Ways to name a cell by one number that give some two cells the same name.
const NAMES: [fn(Cell) -> usize; 4] = [
    // The digits, joined: by far the commonest.
    |(row, col)| row * if col < 10 { 10 } else { 100 } + col,
    // Too short a row.
    |(row, col)| row * 10 + col,
    |(row, col)| row * 16 + col,
    // Row and column, in either order.
    |(row, col)| row.min(col) * 100 + row.max(col),
];

/// Where the key lies along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overhang {
    /// Only the key's last line is on the lock.
    FurthestBefore,
    Before,
    Neither,
    After,
    FurthestAfter,
}

/// The sizes of a trap, and how its key goes in.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key_side: usize,
    pub lock_side: usize,
    pub turn: Turn,
    pub overhangs: [Overhang; 2],
}

impl Setting {
    /// A `trap` whose lock has a hole.
    pub fn make(self, trap: Trap, dice: &mut Dice) -> Puzzle {
        loop {
            let puzzle = self.attempt(trap, dice);
            if has_holes(&puzzle.lock) {
                return puzzle;
            }
        }
    }

    /// A lock that opens in just one placement, with the key as `self` says.
    pub fn single_fit(self, dice: &mut Dice) -> Puzzle {
        loop {
            let Puzzle { key, lock } = self.make(Trap::Fit, dice);
            if Key::new(&key).placements(&Lock::new(&lock)).nth(1).is_none() {
                return Puzzle { key, lock };
            }
        }
    }

    /// A lock that stays shut, though the key's mirror image fits as `self` says.
    pub fn mirror_fit(self, dice: &mut Dice) -> Puzzle {
        loop {
            let puzzle = self.make(Trap::Mirror, dice);
            if !opens(&puzzle) {
                return puzzle;
            }
        }
    }

    fn attempt(self, trap: Trap, dice: &mut Dice) -> Puzzle {
        let Self { key_side, lock_side, .. } = self;
        let mut key = self.key(dice);
        let placement = self.placement(dice);
        let mut lock = self.stamp(&key, placement);
        let under = |cell| key_cell_over(key_side, placement, cell);
        let covered = || cells(lock_side).filter_map(under);
        let bumps = |lock: &Grid| -> Vec<_> {
            cells(lock_side).filter(|&cell| is_bump(lock, cell)).collect()
        };
        match trap {
            Trap::Fit => {}
            Trap::ExactFit => {
                let covered: Vec<_> = covered().collect();
                key = square(key_side, |cell| is_bump(&key, cell) && covered.contains(&cell));
            }
            Trap::Clash => {
                let gaps = covered().filter(|&cell| !is_bump(&key, cell));
                key = flip_one(&key, gaps.collect(), dice);
            }
            Trap::StrayHole => lock = flip_one(&lock, bumps(&lock), dice),
            Trap::MovedHole => {
                let holes = cells(lock_side).filter(|&cell| !is_bump(&lock, cell)).collect();
                lock = flip_one(&flip_one(&lock, holes, dice), bumps(&lock), dice);
            }
            Trap::Mirror => key = square(key_side, |(row, col)| is_bump(&key, (col, row))),
            Trap::Wrap => {
                let side = lock_side as i32;
                for (down, right) in cells(3) {
                    let (down, right) = ((down as i32 - 1) * side, (right as i32 - 1) * side);
                    lock = drill(&lock, &self.stamp(&key, moved(placement, down, right)));
                }
            }
            Trap::Trimmed => {
                let [down, right] = self.overhangs.map(|overhang| match overhang {
                    Overhang::Before | Overhang::FurthestBefore => dice.pick(&[0, -1, -1]),
                    Overhang::Neither => 0,
                    Overhang::After | Overhang::FurthestAfter => dice.pick(&[0, 1, 1]),
                });
                lock = square(lock_side, |(row, col)| {
                    let (row, col) =
                        (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    lock.get(row, col).unwrap_or(true)
                });
            }
            Trap::TwoKeys => {
                let second = Self { turn: Turn::new(dice.below(4)), ..self }.placement(dice);
                lock = drill(&lock, &self.stamp(&key, second));
            }
            Trap::Twins => return self.twins(key, dice),
            Trap::Specks => {
                key = specks(key_side, true, dice);
                lock = specks(lock_side, false, dice);
            }
        }
        Puzzle { key, lock }
    }

    /// The key fills one twin. The other is a hole or not, and has a bump on it or not.
    fn twins(self, key: Grid, dice: &mut Dice) -> Puzzle {
        let (first, second) = loop {
            let any = dice.pick(&NAMES);
            let name = dice.pick(&[NAMES[0], any]);
            let mut named: Vec<_> = cells(self.lock_side).collect();
            named.sort_by_key(|&cell| name(cell));
            let pairs = named.windows(2).filter(|pair| name(pair[0]) == name(pair[1]));
            let pairs: Vec<_> =
                pairs.flat_map(|two| [(two[0], two[1]), (two[1], two[0])]).collect();
            if !pairs.is_empty() {
                break dice.pick(&pairs);
            }
        };
        let mut start = |at: usize| at as i32 - dice.below(self.key_side) as i32;
        let placement =
            Placement::new(self.turn, Point { row: start(first.0), col: start(first.1) });
        let over = |cell| key_cell_over(self.key_side, placement, cell);
        let mut key = over(first).map_or(key.clone(), |cell| with(&key, cell, true));
        if let Some(cell) = over(second) {
            key = with(&key, cell, dice.below(2) == 0);
        }
        let lock = with(&self.stamp(&key, placement), second, dice.below(4) == 0);
        Puzzle { key, lock }
    }

    fn key(self, dice: &mut Dice) -> Grid {
        match dice.pick(&[0, 0, 15, 30, 50, 50, 70, 90]) {
            0 => specks(self.key_side, true, dice),
            percent => square(self.key_side, |_| dice.below(100) < percent),
        }
    }

    fn placement(self, dice: &mut Dice) -> Placement {
        let (key, room) = (self.key_side as i32, (self.lock_side - self.key_side) as i32);
        let [row, col] = self.overhangs.map(|overhang| match overhang {
            Overhang::FurthestBefore => 1 - key,
            Overhang::Before => -1 - often_extreme(key - 2, dice),
            Overhang::Neither => often_extreme(room, dice),
            Overhang::After => room + 1 + often_extreme(key - 2, dice),
            Overhang::FurthestAfter => room + key - 1,
        });
        Placement::new(self.turn, Point { row, col })
    }

    /// The lock that `key` opens at `placement`.
    fn stamp(self, key: &Grid, placement: Placement) -> Grid {
        square(self.lock_side, |cell| {
            key_cell_over(self.key_side, placement, cell).is_none_or(|cell| !is_bump(key, cell))
        })
    }
}

/// A number up to `most`. Loops go wrong at their ends, so half the time it is one of those.
fn often_extreme(most: i32, dice: &mut Dice) -> i32 {
    let any = dice.between(0, most as usize) as i32;
    dice.pick(&[0, most, any, any])
}

/// One to three cells that are bumps among holes, or holes among bumps.
fn specks(side: usize, bumps: bool, dice: &mut Dice) -> Grid {
    let count = dice.between(1, 3);
    let mut line = || often_extreme(side as i32 - 1, dice) as usize;
    let specks: Vec<_> = (0..count).map(|_| (line(), line())).collect();
    square(side, |cell| specks.contains(&cell) == bumps)
}

fn flip_one(grid: &Grid, choices: Vec<Cell>, dice: &mut Dice) -> Grid {
    if choices.is_empty() {
        return grid.clone();
    }
    let cell = dice.pick(&choices);
    with(grid, cell, !is_bump(grid, cell))
}

/// A lock with the holes of both.
fn drill(lock: &Grid, other: &Grid) -> Grid {
    square(lock.rows(), |cell| is_bump(lock, cell) && is_bump(other, cell))
}

fn moved(placement: Placement, down: i32, right: i32) -> Placement {
    Placement::new(
        placement.turn(),
        Point { row: placement.row() + down, col: placement.col() + right },
    )
}
