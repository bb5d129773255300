//! How each family is made.

use super::hard::Deck;
use super::{Dice, Family, Puzzle, Size};
use crate::grid::{Turn, WORD, columns_mask};
use crate::{Cpu, Grid};

const DENSITIES: [usize; 5] = [10, 30, 50, 70, 90];
const SPARSE_DENSITY: usize = 2;

pub(super) fn make(family: Family, key: Size, lock: Size, dice: &mut Dice) -> Puzzle {
    use Family::*;
    match family {
        Random => Puzzle { key: random(key, 50, dice), lock: random(lock, 50, dice) },
        Planted => plant(bumpy(key, dice.pick(&DENSITIES), dice), lock, dice),
        NearMiss => spoil(make(Planted, key, lock, dice), dice),
        Sparse => spoil(plant(bumpy(key, SPARSE_DENSITY, dice), lock, dice), dice),
        Periodic => spoil(plant(periodic(key, dice), lock, dice), dice),
        Edge => edge(key, lock, dice),
        Hard => Deck::default().deal(Some([key, lock]), dice),
        Mixed => {
            make(dice.pick(&[Random, Planted, NearMiss, Sparse, Periodic, Edge]), key, lock, dice)
        }
    }
}

fn random((rows, cols): Size, percent: usize, dice: &mut Dice) -> Grid {
    Grid::from_words(rows, cols, |_, _| dice.biased_word(percent))
}

fn uniform((rows, cols): Size, bumps: bool) -> Grid {
    Grid::from_words(rows, cols, |_, _| if bumps { u64::MAX } else { 0 })
}

/// Random, with at least one bump.
fn bumpy(size: Size, percent: usize, dice: &mut Dice) -> Grid {
    let mut key = random(size, percent, dice);
    if key == uniform(size, false) {
        key.toggle(dice.below(size.0), dice.below(size.1));
    }
    key
}

/// Solid, striped either way or chequered, with one random cell made a bump.
fn periodic((rows, cols): Size, dice: &mut Dice) -> Grid {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let stripes = dice.pick(&[[u64::MAX, 0], [EVEN, EVEN]]);
    let pattern = dice.pick(&[[u64::MAX; 2], stripes, [EVEN, !EVEN]]);
    let mut key = Grid::from_words(rows, cols, |row, _| pattern[row % 2]);
    set(&mut key, (dice.below(rows), dice.below(cols)), true);
    key
}

fn set(grid: &mut Grid, (row, col): Size, bump: bool) {
    if grid.get(row, col) == Some(!bump) {
        grid.toggle(row, col);
    }
}

/// Stamps `key`, which has a bump, at a random turn and at a random offset that leaves a hole.
fn plant(key: Grid, size: Size, dice: &mut Dice) -> Puzzle {
    let turned = key.turned(Cpu::detect(), Turn::new(dice.below(4)));
    let solid = uniform(size, true);
    loop {
        let row = dice.below(turned.rows() + size.0 - 1) as i32 + 1 - turned.rows() as i32;
        let col = dice.below(turned.cols() + size.1 - 1) as i32 + 1 - turned.cols() as i32;
        let lock = stamp(&turned, size, row, col);
        if lock != solid {
            return Puzzle { key, lock };
        }
    }
}

/// The lock that `key` opens at `(row, col)`.
fn stamp(key: &Grid, (rows, cols): Size, row: i32, col: i32) -> Grid {
    let key = key.view();
    Grid::from_words(rows, cols, |lock_row, strip| {
        let key_row = key.clip_rows(lock_row as i32 - row, 1);
        !key.window(key_row, (strip * WORD) as i32 - col).next().unwrap_or(0)
    })
}

/// Flips one lock cell on or beside a hole, leaving at least one hole.
fn spoil(Puzzle { key, mut lock }: Puzzle, dice: &mut Dice) -> Puzzle {
    let count = hole_words(&lock).map(|(_, holes)| holes.count_ones() as usize).sum();
    let (row, col) = nth_hole(&lock, dice.below(count));
    loop {
        let (down, right) = dice.pick(&[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]);
        let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        if lock.get(row, col).is_some_and(|bump| bump || count > 1) {
            lock.toggle(row, col);
            return Puzzle { key, lock };
        }
    }
}

/// The holes of each word, with the cell at which the word starts.
fn hole_words(lock: &Grid) -> impl Iterator<Item = (Size, u64)> {
    let lock = lock.view();
    (0..lock.strip_count()).flat_map(move |strip| {
        let inside = columns_mask((strip * WORD) as i32, lock.cols);
        let rows = lock.strip(strip).iter().enumerate();
        rows.map(move |(row, bumps)| ((row, strip * WORD), !bumps & inside))
    })
}

fn nth_hole(lock: &Grid, mut skip: usize) -> Size {
    for ((row, left), holes) in hole_words(lock) {
        match skip.checked_sub(holes.count_ones() as usize) {
            Some(rest) => skip = rest,
            None => {
                let holes = (0..skip).fold(holes, |holes, _| holes & (holes - 1));
                return (row, left + holes.trailing_zeros() as usize);
            }
        }
    }
    unreachable!("the holes were counted")
}

fn edge(key_size: Size, lock_size: Size, dice: &mut Dice) -> Puzzle {
    let mut key = match dice.below(4) {
        0 => uniform(key_size, false),
        1 => uniform(key_size, true),
        _ => random(key_size, dice.pick(&DENSITIES), dice),
    };
    let lock = match dice.below(4) {
        0 => uniform(lock_size, true),
        1 => uniform(lock_size, false),
        2 => make(Family::Planted, key_size, lock_size, dice).lock,
        _ => {
            let mut corner =
                |(rows, cols): Size| (dice.pick(&[0, rows - 1]), dice.pick(&[0, cols - 1]));
            let mut lock = uniform(lock_size, true);
            set(&mut key, corner(key_size), true);
            set(&mut lock, corner(lock_size), false);
            lock
        }
    };
    Puzzle { key, lock }
}
