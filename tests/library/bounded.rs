//! The bounded method, and the sieve's hand-over to it at any point, against the reference.
//!
//! The puzzles are made, turned and stamped a cell at a time, with no help from the library.

use lockfit::baseline::naive_placements;
use lockfit::generate::Dice;
use lockfit::{Cpu, Grid, Key, Lock, Placement};

use crate::case::{Rows, check, stamp, turned};

fn grid(rows: usize, cols: usize, mut is_bump: impl FnMut(usize, usize) -> bool) -> Rows {
    (0..rows).map(|row| (0..cols).map(|col| u8::from(is_bump(row, col))).collect()).collect()
}

fn turned_at_random(dice: &mut Dice, grid: Rows) -> Rows {
    (0..dice.below(4)).fold(grid, |grid, _| turned(&grid))
}

fn flip_some(dice: &mut Dice, grid: &mut Rows, count: usize) {
    for _ in 0..count {
        let (row, col) = (dice.below(grid.len()), dice.below(grid[0].len()));
        grid[row][col] ^= 1;
    }
}

/// A key that repeats along a lattice, along lines of some slope, or not at all.
fn regular(dice: &mut Dice, rows: usize, cols: usize) -> Rows {
    let one_in = dice.pick(&[1, 2, 2, 2, 9, 70]);
    let cells: Vec<bool> = (0..rows * cols).map(|_| dice.below(one_in) == 0).collect();
    let most = dice.pick(&[3, 12, rows.max(cols), cells.len()]);
    let (down, across) = (dice.between(1, most), dice.between(1, most));
    let slope = (dice.below(4), dice.below(4));
    let (kind, mirrored) = (dice.below(3), dice.below(2) == 0);
    grid(rows, cols, |row, col| {
        let col = if mirrored { cols - 1 - col } else { col };
        let index = match kind {
            0 => row % down * cols + col % across,
            _ => (row * slope.0 + col * slope.1) % across,
        };
        cells[index % cells.len()]
    })
}

/// A regular key, a lock stamped from it with or without overhang, and a few flaws in either.
fn puzzle(dice: &mut Dice, (rows, cols): (usize, usize), size: (usize, usize)) -> (Rows, Rows) {
    let mut key = regular(dice, rows, cols);
    let overhangs = dice.below(3) == 0;
    let mut offset = |key: usize, lock: usize| match key.checked_sub(lock) {
        Some(room) if !overhangs => dice.between(0, room) as isize,
        _ => dice.between(1, key + lock - 1) as isize - lock as isize,
    };
    let (top, left) = (offset(rows, size.0), offset(cols, size.1));
    let (before, in_lock, after) =
        (dice.pick(&[0, 0, 1, 9]), dice.pick(&[0, 0, 0, 1]), dice.pick(&[0, 0, 1, 3, 20]));
    flip_some(dice, &mut key, before);
    let mut lock = stamp(&key, size, -top, -left);
    flip_some(dice, &mut lock, in_lock);
    flip_some(dice, &mut key, after);
    (turned_at_random(dice, key), lock)
}

fn list_handing_over(cpu: Cpu, key: &Grid, lock: &Grid, steps: usize) -> Vec<Placement> {
    Key::new_on(cpu, key).placements_with_budget(&Lock::new_on(cpu, lock), Some(steps)).collect()
}

/// With no steps the bounded method does everything, and with some the sieve hands over midway.
fn assert_agrees(dice: &mut Dice, key: &Rows, lock: &Rows) {
    let expected = naive_placements(key, lock).unwrap();
    let (key, lock) = (Grid::from_rows(key).unwrap(), Grid::from_rows(lock).unwrap());
    let some = 1 << dice.below(12);
    for steps in [0, dice.between(1, some)] {
        for cpu in Cpu::all() {
            let found = list_handing_over(cpu, &key, &lock, steps);
            assert!(found == expected, "{cpu:?}, {steps} steps, key\n{key}\nlock\n{lock}");
        }
        #[cfg(feature = "rayon")]
        assert_eq!(
            Key::new(&key).par_fit_with_budget(&Lock::new(&lock), Some(steps)),
            expected.first().copied()
        );
    }
}

fn agrees(dice: &mut Dice, key_size: (usize, usize), lock_size: (usize, usize)) {
    let (key, lock) = puzzle(dice, key_size, lock_size);
    assert_agrees(dice, &key, &lock);
}

/// Checks puzzles with sides up to those given, as rows and columns.
macro_rules! check_up_to {
    ($tests:expr, key: $key:expr, lock: $lock:expr) => {{
        fn property(seed: u64) {
            let dice = &mut Dice::new(seed);
            let [key, lock] =
                [$key, $lock].map(|(rows, cols)| (dice.between(1, rows), dice.between(1, cols)));
            agrees(dice, key, lock);
        }
        check($tests, property as fn(_));
    }};
}

#[test]
fn on_tiny_rectangles() {
    check_up_to!(5000, key: (7, 7), lock: (7, 7));
}

/// A unit of more than 128 cells is sampled and compared, and a smaller one is sifted by every cell.
#[test]
fn around_the_largest_unit_that_is_sifted() {
    check_up_to!(3000, key: (44, 44), lock: (22, 22));
}

/// Many positions pass the sample by chance, and none of them may rule out the one that opens.
#[test]
fn on_irregular_keys() {
    fn property(seed: u64) {
        let dice = &mut Dice::new(seed);
        let key = grid(20, 48, |_, _| dice.below(2) == 0);
        let (size, left) = ((dice.between(9, 14), dice.between(9, 16)), dice.below(32) as isize);
        assert_agrees(dice, &key, &stamp(&key, size, -3, -left));
    }
    check(1000, property as fn(_));
}

#[test]
fn on_keys_of_several_blocks() {
    check_up_to!(200, key: (150, 200), lock: (30, 30));
}

#[test]
fn on_locks_far_larger_than_the_key() {
    check_up_to!(300, key: (20, 20), lock: (150, 150));
}

#[test]
fn on_thin_locks() {
    check_up_to!(200, key: (12, 400), lock: (3, 250));
    check_up_to!(200, key: (400, 12), lock: (250, 3));
}

#[test]
fn around_the_word_edges() {
    fn property(seed: u64) {
        let dice = &mut Dice::new(seed);
        let mut side = || dice.pick(&[1, 2, 63, 64, 65, 127, 128, 129]);
        let (key, lock) = ((side(), side()), (side(), side()));
        agrees(dice, key, lock);
    }
    check(150, property as fn(_));
}

/// Random lines of one slope make a unit that is all of the lock, and that matches at positions
/// which overlap. So pieces are met again, and a flaw must be seen from each position that covers it.
fn agrees_on_lines(dice: &mut Dice, side: usize, room: usize) {
    let (lock_rows, lock_cols) = (side + dice.below(4), side + dice.below(140));
    let (rows, cols) = (lock_rows + dice.below(room), lock_cols + dice.below(room));
    let one_in = dice.pick(&[2, 2, 8]);
    let lines: Vec<bool> = (0..2 * (rows + cols)).map(|_| dice.below(one_in) == 0).collect();
    let (down, across) = dice.pick(&[(1, 1), (1, 1), (1, 2), (2, 1)]);
    let mut key = grid(rows, cols, |row, col| lines[row * down + col * across]);
    let count = dice.pick(&[0, 0, 2]);
    flip_some(dice, &mut key, count);
    let (top, left) = ((rows - lock_rows) as isize / 2, (cols - lock_cols) as isize / 2);
    let mut lock = stamp(&key, (lock_rows, lock_cols), -top, -left);
    let flawed = if dice.below(4) == 0 { &mut lock } else { &mut key };
    let count = dice.below(3);
    flip_some(dice, flawed, count);
    let (key, lock) = (turned_at_random(dice, key), turned_at_random(dice, lock));
    assert_agrees(dice, &key, &lock);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the reference is too slow under emulation")]
fn on_units_of_many_pieces() {
    fn property(seed: u64) {
        let dice = &mut Dice::new(seed);
        let side = dice.pick(&[62, 126, 126, 190]);
        agrees_on_lines(dice, side, 160);
    }
    check(100, property as fn(_));
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the reference is too slow under emulation")]
fn on_units_with_two_levels_of_pieces() {
    fn property(seed: u64) {
        agrees_on_lines(&mut Dice::new(seed), 1100, 70);
    }
    check(2, property as fn(_));
}

/// A random lock, on both sides of the height at which pieces are stacked, opens in one way only.
#[test]
fn one_wrong_cell_is_seen_in_every_piece() {
    let mut dice = Dice::new(1);
    for side in [1023, 1100] {
        let mut key = grid(side + 2, side + 2, |_, _| dice.below(2) == 0);
        let lock = Grid::from_rows(&stamp(&key, (side, side), -1, -1)).unwrap();
        let count = |key: &Rows| {
            list_handing_over(Cpu::detect(), &Grid::from_rows(key).unwrap(), &lock, 0).len()
        };
        assert_eq!(count(&key), 1);
        for row in (1..=side).rev().step_by(61) {
            let col = dice.between(65, side - 64);
            key[row][col] ^= 1;
            assert_eq!(count(&key), 0, "side {side}, row {row}, col {col}");
            key[row][col] ^= 1;
        }
    }
}

/// The rows repeat, so every whole piece is found equal at one position or another. Only the last
/// piece, which overlaps the one above it, has the wrong cell.
#[test]
fn the_overlapping_piece_is_not_taken_for_the_one_above_it() {
    let mut dice = Dice::new(1);
    let two_rows = grid(2, 300, |_, _| dice.below(2) == 0);
    let key = grid(150, 300, |row, col| two_rows[row % 2][col] == 1);
    for (flaws, expected) in [(0, 11), (1, 0)] {
        let mut lock = stamp(&key, (130, 300), 0, 0);
        lock[129][150] ^= flaws;
        let (key, lock) = (Grid::from_rows(&key).unwrap(), Grid::from_rows(&lock).unwrap());
        assert_eq!(list_handing_over(Cpu::detect(), &key, &lock, 0).len(), expected);
    }
}

/// With its own budget the sieve lists the first few hundred of these, and hands over the rest.
#[test]
fn a_list_goes_on_where_the_sieve_stopped() {
    let key = Key::new(&Grid::from_rows(&grid(200, 200, |_, _| true)).unwrap());
    let lock = Lock::new(&Grid::from_rows(&grid(100, 100, |_, _| false)).unwrap());
    let square =
        |turns| (-100..=0).flat_map(move |row| (-100..=0).map(move |col| (turns, row, col)));
    let mut placements = key.placements(&lock);
    let listed = placements.by_ref().map(|it| (it.turns(), it.row(), it.col()));
    assert!(listed.eq((0..4).flat_map(square)));
    assert_eq!(placements.next(), None);
}
