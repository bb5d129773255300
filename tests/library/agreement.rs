//! Every solver against the reference.

use lockfit::baseline::Method;
use lockfit::generate::Dice;
use lockfit::{Error, Grid, Key, Lock};

use crate::case::*;

fn agrees<S: Sizes>(case: Case<S>) {
    assert_agrees(&case.key, &case.lock);
}

#[test]
fn on_contest_shapes() {
    check(6000, agrees::<Squares> as fn(_));
}

#[test]
fn on_rectangles_with_the_key_within_the_lock() {
    check(6000, agrees::<KeyWithinLock> as fn(_));
}

#[test]
fn on_tiny_rectangles() {
    check(20_000, agrees::<Tiny> as fn(_));
}

#[test]
fn on_locks_far_smaller_than_the_key() {
    check(1500, agrees::<SmallLock> as fn(_));
}

#[test]
fn on_any_rectangles_up_to_64() {
    check(1500, agrees::<UpTo64> as fn(_));
}

#[test]
fn around_each_change_of_search() {
    check(3000, agrees::<ChoiceEdges> as fn(_));
}

#[test]
fn around_the_word_edges() {
    check(500, agrees::<WordEdges> as fn(_));
}

#[test]
fn on_locks_far_larger_than_the_key() {
    check(600, agrees::<LargeLock> as fn(_));
}

#[test]
fn on_thin_grids() {
    check(500, agrees::<Thin> as fn(_));
}

#[test]
fn on_keys_of_many_tiles() {
    check(300, agrees::<LargeKey> as fn(_));
}

/// These have many placements, and late failures, on locks of several blocks.
#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the reference is too slow under emulation")]
fn on_regular_grids_with_a_few_flaws() {
    let mut dice = Dice::new(1);
    for _ in 0..40 {
        let period = (dice.between(1, 3), dice.between(1, 5));
        let pattern = dice.word() | 1;
        let mut grid = |rows: usize, cols: usize, invert: u8| {
            let cell =
                |r: usize, c: usize| (pattern >> (r % period.0 * 8 + c % period.1) & 1) as u8;
            let mut grid: Rows =
                (0..rows).map(|r| (0..cols).map(|c| cell(r, c) ^ invert).collect()).collect();
            for _ in 0..dice.below(4) >> invert {
                grid[dice.below(rows)][dice.below(cols)] ^= 1;
            }
            grid
        };
        assert_agrees(&grid(80, 270, 0), &grid(66, 131, 1));
    }
}

/// Only the key's own cells rule these out, so its probes are used, on every word and side.
#[test]
fn on_small_regular_keys_with_flaws_that_overhang_both_sides() {
    let mut dice = Dice::new(2);
    for side in [9, 16, 24, 32, 40].repeat(12) {
        let (period, rows, cols) =
            (dice.between(1, 3), dice.between(1, side), dice.between(2, side / 2));
        let grid = |rows: usize, cols: usize, bump: bool| -> Rows {
            let cell =
                |row: usize, col: usize| u8::from((row + col).is_multiple_of(period) == bump);
            (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect()
        };
        let mut key = grid(side, side, true);
        for _ in 0..dice.between(1, 12) {
            key[dice.below(side)][dice.below(side)] ^= 1;
        }
        assert_agrees(&key, &grid(rows, cols, false));
    }
}

#[test]
fn at_the_largest_side() {
    let mut row = vec![0; Grid::MAX_SIDE];
    row[Grid::MAX_SIDE - 1] = 1;
    assert_agrees(&vec![row.clone()], &vec![vec![1, 0]]);
    assert_agrees(&vec![vec![1; Grid::MAX_SIDE]], &vec![vec![0]]);
    assert_agrees(&vec![vec![1]], &row.iter().map(|bump| vec![1 - bump]).collect());
}

#[test]
fn placements_are_found_only_when_asked_for() {
    let key = Key::new(&Grid::from_bools(4096, 4096, &vec![true; 4096 * 4096]).unwrap());
    let lock = Lock::new(&Grid::from_bools(2048, 2048, &vec![false; 2048 * 2048]).unwrap());
    let mut some = Vec::new();
    let heap = allocation_counter::measure(|| {
        some.extend(key.placements(&lock).skip(2048).take(2).map(|p| (p.row(), p.col())));
    });
    assert_eq!(some, [(-2048, 0), (-2047, -2048)]);
    // A list of the first turn alone would be 25 MB, and one of all four 100 MB.
    assert!(heap.bytes_max < 8 << 20, "{heap:?}");
}

#[test]
fn baselines_on_the_shapes_that_they_take() {
    fn baselines_agree<S: Sizes>(Case { key, lock, .. }: Case<S>) {
        let expected = Method::Naive.opens(&key, &lock).unwrap();
        let squares = key.len() == key[0].len() && lock.len() == lock[0].len();
        let no_holes = lock.concat().iter().all(|&cell| cell == 1);
        for &method in Method::ALL {
            let answer = method.opens(&key, &lock);
            let any_shape = matches!(method, Method::Naive | Method::RowScan | Method::Anchored);
            if any_shape || no_holes || squares && key.len() <= lock.len() {
                assert_eq!(answer, Ok(expected), "{method}");
            } else {
                assert!(matches!(answer, Err(Error::Shape { .. })), "{method}");
            }
        }
    }
    check(1500, baselines_agree::<Squares> as fn(_));
    check(5000, baselines_agree::<Tiny> as fn(_));
    check(200, baselines_agree::<UpTo64> as fn(_));
}

#[test]
fn baselines_with_a_word_a_row_refuse_a_side_over_64() {
    for (method, name) in [(Method::RowScan, "row-scan"), (Method::Anchored, "anchored")] {
        let error = method.opens(&[[1; 65]], &[[0]]).unwrap_err();
        assert_eq!(error.to_string(), format!("{name} takes only sides up to 64"));
    }
}
