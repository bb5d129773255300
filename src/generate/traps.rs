//! Puzzles that lie just to one side of a mistake.
//!
//! Nearly every random puzzle stays shut for many reasons at once, and so hides a solution that
//! overlooks one of them. A trap starts from a key that fits, and leaves one reason or none.

use alloc::vec::Vec;

use super::cells::{Cell, cells, drawn, has_holes, is_bump, key_cell_over, size, with};
use super::{Dice, Puzzle, Size};
use crate::grid::{Point, Turn};
use crate::{Grid, Placement};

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
    /// Two cells that a careless name takes for one; see `NAMES`.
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
    pub key: Size,
    pub lock: Size,
    pub(crate) turn: Turn,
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

    fn attempt(self, trap: Trap, dice: &mut Dice) -> Puzzle {
        let mut key = self.random_key(dice);
        let placement = self.placement(dice);
        let mut lock = self.stamp(&key, placement);
        let covered = cells(self.lock).filter_map(|cell| key_cell_over(self.key, placement, cell));
        match trap {
            Trap::Fit => {}
            Trap::ExactFit => {
                let mut exact = drawn(self.key, |_| false);
                covered
                    .filter(|&cell| is_bump(&key, cell))
                    .for_each(|(row, col)| exact.toggle(row, col));
                key = exact;
            }
            Trap::Clash => key = flip_one(&key, covered.filter(|&it| !is_bump(&key, it)), dice),
            Trap::StrayHole => lock = flip_one(&lock, those(&lock, true), dice),
            Trap::MovedHole => {
                let filled = flip_one(&lock, those(&lock, false), dice);
                lock = flip_one(&filled, those(&lock, true), dice);
            }
            Trap::Mirror => {
                let (rows, cols) = self.key;
                let mirrored =
                    |(row, col)| if rows == cols { (col, row) } else { (row, cols - 1 - col) };
                key = drawn(self.key, |cell| is_bump(&key, mirrored(cell)));
            }
            Trap::Wrap => {
                for (down, right) in cells((3, 3)) {
                    let steps = |count: usize, side: usize| (count as i32 - 1) * side as i32;
                    let step =
                        Point { row: steps(down, self.lock.0), col: steps(right, self.lock.1) };
                    let moved = Placement::at(self.turn, placement.corner() + step);
                    lock = drill(&lock, &self.stamp(&key, moved));
                }
            }
            Trap::Trimmed => {
                let [down, right] = self.overhangs.map(|overhang| match overhang {
                    Overhang::Before | Overhang::FurthestBefore => dice.pick(&[0, -1, -1]),
                    Overhang::Neither => 0,
                    Overhang::After | Overhang::FurthestAfter => dice.pick(&[0, 1, 1]),
                });
                lock = drawn(self.lock, |(row, col)| {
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
                key = specks(self.key, true, dice);
                lock = specks(self.lock, false, dice);
            }
        }
        Puzzle { key, lock }
    }

    /// The key fills one twin. The other is a hole or not, and has a bump on it or not.
    fn twins(self, key: Grid, dice: &mut Dice) -> Puzzle {
        let (first, second) = loop {
            let any = dice.pick(&NAMES);
            let name = dice.pick(&[NAMES[0], any]);
            let mut named: Vec<_> = cells(self.lock).collect();
            named.sort_by_key(|&cell| name(cell));
            let pairs = named.windows(2).filter(|pair| name(pair[0]) == name(pair[1]));
            let pairs: Vec<_> =
                pairs.flat_map(|two| [(two[0], two[1]), (two[1], two[0])]).collect();
            if !pairs.is_empty() {
                break dice.pick(&pairs);
            }
        };
        let [rows, cols] = self.turned_key();
        let mut start = |at: usize, side: i32| at as i32 - dice.below(side as usize) as i32;
        let placement = Placement::at(
            self.turn,
            Point { row: start(first.0, rows), col: start(first.1, cols) },
        );
        let over = |cell| key_cell_over(self.key, placement, cell);
        let mut key = over(first).map_or(key.clone(), |cell| with(&key, cell, true));
        if let Some(cell) = over(second) {
            key = with(&key, cell, dice.below(2) == 0);
        }
        let lock = with(&self.stamp(&key, placement), second, dice.below(4) == 0);
        Puzzle { key, lock }
    }

    fn random_key(self, dice: &mut Dice) -> Grid {
        match dice.pick(&[0, 0, 15, 30, 50, 50, 70, 90]) {
            0 => specks(self.key, true, dice),
            percent => drawn(self.key, |_| dice.below(100) < percent),
        }
    }

    /// The rows and columns of the key once it is turned.
    fn turned_key(self) -> [i32; 2] {
        let (rows, cols) = self.key;
        if self.turn.is_sideways() { [cols, rows] } else { [rows, cols] }.map(|side| side as i32)
    }

    fn placement(self, dice: &mut Dice) -> Placement {
        let [row, col] = [0, 1].map(|axis| {
            let (key, lock) = (self.turned_key()[axis], [self.lock.0, self.lock.1][axis] as i32);
            let (room, overhangs) = (lock - key, (key - 2).max(0));
            let start = match self.overhangs[axis] {
                Overhang::FurthestBefore => 1 - key,
                Overhang::Before => -1 - often_extreme(overhangs, dice),
                Overhang::Neither => room.signum() * often_extreme(room.abs(), dice),
                Overhang::After => room + 1 + often_extreme(overhangs, dice),
                Overhang::FurthestAfter => lock - 1,
            };
            start.clamp(1 - key, lock - 1)
        });
        Placement::at(self.turn, Point { row, col })
    }

    /// The lock that `key` opens at `placement`.
    fn stamp(self, key: &Grid, placement: Placement) -> Grid {
        drawn(self.lock, |cell| {
            key_cell_over(self.key, placement, cell).is_none_or(|cell| !is_bump(key, cell))
        })
    }
}

/// A number up to `most`. Loops go wrong at their ends, so half the time it is one of those.
fn often_extreme(most: i32, dice: &mut Dice) -> i32 {
    let any = dice.between(0, most as usize) as i32;
    dice.pick(&[0, most, any, any])
}

/// One to three cells that are bumps among holes, or holes among bumps.
fn specks(size: Size, bumps: bool, dice: &mut Dice) -> Grid {
    let count = dice.between(1, 3);
    let mut line = |side: usize| often_extreme(side as i32 - 1, dice) as usize;
    let specks: Vec<_> = (0..count).map(|_| (line(size.0), line(size.1))).collect();
    drawn(size, |cell| specks.contains(&cell) == bumps)
}

/// A grid's bumps, or its holes.
fn those(grid: &Grid, bumps: bool) -> impl Iterator<Item = Cell> + Clone {
    cells(size(grid)).filter(move |&cell| is_bump(grid, cell) == bumps)
}

fn flip_one(grid: &Grid, mut choices: impl Iterator<Item = Cell> + Clone, dice: &mut Dice) -> Grid {
    let count = choices.clone().count();
    let cell = (count > 0).then(|| choices.nth(dice.below(count))).flatten();
    cell.map_or_else(|| grid.clone(), |cell| with(grid, cell, !is_bump(grid, cell)))
}

/// A lock with the holes of both.
fn drill(lock: &Grid, other: &Grid) -> Grid {
    let word =
        |row: usize, strip: usize| lock.view().strip(strip)[row] & other.view().strip(strip)[row];
    Grid::from_words(lock.rows(), lock.cols(), word)
}
