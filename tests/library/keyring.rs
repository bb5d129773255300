//! A keyring gives what trying every key gives.

use lockfit::generate::{Dice, Family, Generator, Size};
use lockfit::{Cpu, Grid, Grids, Keyring, Lock, Placement, solve};

use crate::case::{check, stamp, turned};

fn by_loop(keys: &[Grid], lock: &Grid) -> Vec<(usize, Placement)> {
    keys.iter().enumerate().filter_map(|(index, key)| Some((index, solve(key, lock)?))).collect()
}

/// Returns how many matches there were.
fn assert_agrees(keys: &[Grid], locks: &[Grid]) -> usize {
    let rings: Vec<_> =
        Cpu::all().map(|cpu| (cpu, Keyring::new_on(cpu, keys.iter().collect()))).collect();
    let mut count = 0;
    for lock in locks {
        let expected = by_loop(keys, lock);
        for (cpu, ring) in &rings {
            let found: Vec<_> = ring.matches(&Lock::new_on(*cpu, lock)).collect();
            assert_eq!(found, expected, "{cpu:?}, lock\n{lock}");
        }
        count += expected.len();
    }
    count
}

fn draw((rows, cols): Size, mut is_bump: impl FnMut(usize, usize) -> bool) -> Grid {
    let cells: Vec<u8> = (0..rows * cols).map(|at| is_bump(at / cols, at % cols).into()).collect();
    Grid::from_cells(rows, cols, &cells).unwrap()
}

fn random(size: Size, dice: &mut Dice) -> Grid {
    let percent = dice.pick(&[2, 10, 30, 50, 70, 90]);
    draw(size, |_, _| dice.below(100) < percent)
}

/// The locks that `key` opens at every turn and every `step`th offset.
fn stamps(key: &Grid, size: Size, step: usize) -> Vec<Grid> {
    let (mut key, mut locks) = (key.to_rows(), Vec::new());
    for _ in 0..4 {
        let offsets = |key: usize, lock: usize| 1 - key as isize..lock as isize;
        let lefts = offsets(key[0].len(), size.1);
        let all =
            offsets(key.len(), size.0).flat_map(|top| lefts.clone().map(move |left| (top, left)));
        locks.extend(all.step_by(step).map(|(top, left)| stamp(&key, size, top, left)));
        key = turned(&key);
    }
    locks.iter().map(|rows| Grid::from_rows(rows).unwrap()).collect()
}

/// Puzzles of every family and of sizes from `sizes`, with some keys repeated.
fn agrees_on_puzzles(seed: u64, count: usize, sizes: impl Fn(&mut Dice) -> (Size, Size)) {
    let mut dice = Dice::new(seed);
    let (mut keys, mut locks) = (Vec::new(), Vec::new());
    for at in 0..count as u64 {
        let (key, lock) = sizes(&mut dice);
        let family = dice.pick(&[Family::Planted, Family::Mixed]);
        let family = if lock == (1, 1) { Family::Edge } else { family };
        let generator = Generator::new(family, Some(key), Some(lock), seed.wrapping_add(at));
        let puzzle = generator.unwrap().next_puzzle();
        keys.push(puzzle.key);
        locks.push(puzzle.lock);
        if dice.below(8) == 0 {
            keys.push(keys[dice.below(keys.len())].clone());
        }
    }
    assert_agrees(&keys, &locks);
}

fn rectangle(least: usize, most: usize, dice: &mut Dice) -> Size {
    (dice.between(least, most), dice.between(least, most))
}

#[test]
fn contest_sizes_agree_with_the_loop() {
    fn property(seed: u64) {
        agrees_on_puzzles(seed, 60, |dice| {
            let lock = dice.between(3, 20);
            let key = dice.between(3, lock);
            ((key, key), (lock, lock))
        });
    }
    check(100, property as fn(u64));
}

#[test]
fn mixed_rectangles_agree_with_the_loop() {
    fn property(seed: u64) {
        agrees_on_puzzles(seed, 50, |dice| {
            let most = dice.pick(&[4, 12, 34]);
            (rectangle(1, most, dice), rectangle(1, 34, dice))
        });
    }
    check(100, property as fn(u64));
}

#[test]
fn sides_around_a_word_agree_with_the_loop() {
    fn property(seed: u64) {
        agrees_on_puzzles(seed, 16, |dice| {
            let mut side = |sides: &[usize]| (dice.pick(sides), dice.pick(sides));
            (side(&[5, 31, 32, 33, 64, 65, 100]), side(&[32, 33, 64, 65, 129]))
        });
    }
    check(30, property as fn(u64));
}

#[test]
fn a_key_is_found_at_every_turn_and_overhang() {
    fn property(seed: u64) {
        let mut dice = Dice::new(seed);
        let size = rectangle(1, 20, &mut dice);
        let least = size.0.max(size.1);
        let keys: Vec<_> = (0..12).map(|_| random(size, &mut dice)).collect();
        let locks = stamps(&keys[5], rectangle(least, least + 3, &mut dice), 1);
        assert!(assert_agrees(&keys, &locks) >= locks.len());
    }
    check(12, property as fn(u64));
}

#[test]
fn a_range_of_keys_gives_their_matches_and_no_others() {
    fn property(seed: u64) {
        let mut dice = Dice::new(seed);
        let puzzles = Generator::new(Family::Mixed, None, None, seed).unwrap().take(200);
        let (keys, locks): (Grids, Grids) = puzzles.map(|it| (it.key, it.lock)).unzip();
        let ring = Keyring::new(keys);
        for lock in &locks {
            let lock = Lock::new(&lock);
            // Some are empty or backwards, and some reach past the last key.
            let range = dice.below(150)..dice.pick(&[7, 60, 120, 199, 200, 201, usize::MAX]);
            let expected = ring.matches(&lock).filter(|(index, _)| range.contains(index));
            assert!(ring.matches_in(&lock, range.clone()).eq(expected), "{range:?} {lock:?}");
        }
    }
    check(20, property as fn(u64));
}

#[test]
fn every_3x3_key_against_every_3x3_lock() {
    let all: Vec<_> =
        (0..512).map(|bits| draw((3, 3), |row, col| bits >> (row * 3 + col) & 1 == 1)).collect();
    assert_eq!(assert_agrees(&all, &all), 20_470);
}

/// Bumps on and below a line from the top right to the bottom left: an anchor in every row.
fn slope(side: usize, dice: &mut Dice) -> Grid {
    let near = |row: usize, col: usize| (side..side + 2).contains(&(row + col));
    draw((side, side), |row, col| row + col == side - 1 || near(row, col) && dice.below(2) == 0)
}

#[test]
fn keys_with_very_many_anchors_are_found_and_stay_under_1_kb() {
    let mut dice = Dice::new(1);
    for (side, step) in [(20, 7), (32, 29), (70, 499)] {
        let keys: Vec<_> = (0..20).map(|_| slope(side, &mut dice)).collect();
        let locks = stamps(&keys[7], (side, side), step);
        assert!(assert_agrees(&keys, &locks) >= locks.len());

        let (grids, mut ring) = (Grids::from_iter(&keys), None);
        let index = allocation_counter::measure(|| ring = Some(Keyring::new(grids))).bytes_current;
        assert!(index <= 900 * keys.len() as i64, "{index} bytes for side {side}");
    }
}

#[test]
fn a_few_large_keys_among_thousands_keep_their_places() {
    let mut dice = Dice::new(2);
    let large = [0, 31, 32, 1023, 1024, 1025, 17_000, 19_999];
    let side = |index: usize| if large.contains(&index) { 9 } else { 5 };
    let keys: Vec<_> = (0..20_000)
        .map(|index| draw((side(index), side(index)), |_, _| dice.below(2) == 0))
        .collect();
    let locks = large.map(|index| stamp(&keys[index].to_rows(), (6, 6), -1, -1));
    let locks = locks.map(|rows| Grid::from_rows(&rows).unwrap());
    assert!(assert_agrees(&keys, &locks) >= locks.len());
}

#[test]
fn every_key_opens_a_lock_with_no_holes_and_an_empty_key_no_other() {
    let keys: Vec<_> = (1..30).map(|side| draw((side, 30 - side), |_, _| false)).collect();
    assert_eq!(assert_agrees(&keys, &[draw((20, 20), |_, _| true)]), keys.len());
    assert_eq!(assert_agrees(&keys, &[draw((20, 20), |row, col| (row, col) != (9, 9))]), 0);
}

#[test]
fn a_keyring_of_no_keys_opens_nothing() {
    let ring = Keyring::new(Grids::new());
    assert!(ring.is_empty());
    assert_eq!(ring.matches(&Lock::new(&draw((2, 2), |_, _| true))).next(), None);
}

#[test]
fn a_look_up_allocates_nothing() {
    let puzzles: Vec<_> =
        Generator::squares(Family::Planted, 20, 64, 3).unwrap().take(50).collect();
    let keys: Grids = puzzles.iter().map(|puzzle| &puzzle.key).collect();
    let ring = Keyring::new(keys.clone());
    assert_eq!((ring.len(), ring.keys()), (50, &keys));
    let used = allocation_counter::measure(|| {
        for (index, puzzle) in puzzles.iter().enumerate() {
            assert!(ring.matches(&Lock::new(&puzzle.lock)).any(|(found, _)| found == index));
        }
    });
    assert_eq!(used.count_total, 0);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_change_nothing() {
    let puzzles = Generator::new(Family::Mixed, None, None, 4).unwrap().take(20_000);
    let (keys, locks): (Vec<_>, Vec<_>) = puzzles.map(|puzzle| (puzzle.key, puzzle.lock)).unzip();
    let expected: Vec<_> = locks[..40].iter().map(|lock| by_loop(&keys, lock)).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let locks = locks[..40].iter().collect();
    let found = pool.install(|| Keyring::par_new(keys.iter().collect()).par_matches_batch(&locks));
    assert_eq!(found, expected);
}
