//! `score` and `nearest`, against a count of the cells.

use std::cmp::Reverse;

use lockfit::{Cpu, Grids, Placement, Score, nearest, score, score_at, solve};

use crate::case::*;

/// The clashes and the unfilled holes under a key that has been turned.
fn count(key: &Rows, lock: &Rows, top: i32, left: i32) -> (usize, usize) {
    let (mut clashes, mut unfilled) = (0, 0);
    for (row, cells) in lock.iter().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            let inside = |at: usize, start: i32| usize::try_from(at as i32 - start).ok();
            let over = inside(row, top).and_then(|row| key.get(row)?.get(inside(col, left)?));
            clashes += usize::from(cell == 1 && over == Some(&1));
            unfilled += usize::from(cell == 0 && over != Some(&1));
        }
    }
    (clashes, unfilled)
}

fn counts(score: Score) -> (usize, usize) {
    assert_eq!(score.opens(), score.clashes() + score.unfilled() == 0);
    (score.clashes(), score.unfilled())
}

fn turned_by(key: &Rows, turns: u8) -> Rows {
    (0..turns).fold(key.clone(), |key, _| turned(&key))
}

fn score_counts_the_cells<S: Sizes>(case: Case<S>, turns: u8, row: u16, col: u16) {
    let ((key, lock), turns) = (case.grids(), turns % 4);
    let near = |any: u16, lock: usize| {
        let reach = key.rows().max(key.cols()) + 1;
        (usize::from(any) % (lock + reach + 2)) as i32 - reach as i32
    };
    let (row, col) = (near(row, lock.rows()), near(col, lock.cols()));
    let offsets = [(row, col), (row, 8191), (-8192, col), (32, col), (row, -32)];
    let placements = offsets.map(|(row, col)| Placement::new(turns, row, col).unwrap());
    // Neighbours, whose rows must not be taken for the grid's own.
    let [keys, locks] = [&key, &lock].map(|grid| Grids::from_iter([grid; 40]));
    for placement in placements.into_iter().chain(solve(&key, &lock)) {
        let key_rows = turned_by(&case.key, placement.turns());
        let right = count(&key_rows, &case.lock, placement.row(), placement.col());
        assert_eq!(counts(score(&key, &lock, placement)), right, "{placement:?}");
        for (cpu, at) in Cpu::all().flat_map(|cpu| [(cpu, 0), (cpu, 39)]) {
            assert_eq!(counts(score_at(cpu, &keys, &locks, at, placement)), right, "{placement:?}");
        }
    }
}

#[test]
fn a_score_is_a_count_of_cells() {
    check(1500, score_counts_the_cells::<Tiny> as fn(_, _, _, _));
    check(1000, score_counts_the_cells::<KeyWithinLock> as fn(_, _, _, _));
    check(200, score_counts_the_cells::<WordEdges> as fn(_, _, _, _));
    check(100, score_counts_the_cells::<Thin> as fn(_, _, _, _));
}

fn nearest_is_the_best_of_all<S: Sizes>(case: Case<S>) {
    let (key, lock) = case.grids();
    let (rows, cols) = (lock.rows() as i32, lock.cols() as i32);
    let mut all = Vec::new();
    for turns in 0..4 {
        let key = turned_by(&case.key, turns);
        for row in 1 - key.len() as i32..rows {
            let at =
                |col| (Placement::new(turns, row, col).unwrap(), count(&key, &case.lock, row, col));
            all.extend((1 - key[0].len() as i32..cols).map(at));
        }
    }
    let holes = case.lock.concat().iter().filter(|&&cell| cell == 0).count();
    let off_the_lock = Placement::new(0, -(key.rows() as i32), -(key.cols() as i32)).unwrap();
    all.insert(if holes == 0 { 0 } else { all.len() }, (off_the_lock, (0, holes)));
    let best = all
        .into_iter()
        .min_by_key(|&(_, (clashes, unfilled))| (clashes + unfilled, Reverse(holes - unfilled)));
    assert_eq!(nearest(&key, &lock).map(|(placement, score)| (placement, counts(score))), best);
}

#[test]
fn the_nearest_placement_has_the_fewest_wrong_cells() {
    check(2000, nearest_is_the_best_of_all::<Tiny> as fn(_));
    check(100, nearest_is_the_best_of_all::<Squares> as fn(_));
    check(100, nearest_is_the_best_of_all::<SmallLock> as fn(_));
    check(10, nearest_is_the_best_of_all::<UpTo64> as fn(_));
}

#[test]
fn nearest_takes_sides_up_to_64() {
    let holes = |rows, cols| lockfit::Grid::from_cells(rows, cols, &vec![0; rows * cols]).unwrap();
    assert_eq!(nearest(&holes(64, 64), &holes(64, 64)).unwrap().1.unfilled(), 64 * 64);
    assert_eq!(
        [nearest(&holes(65, 1), &holes(1, 1)), nearest(&holes(1, 1), &holes(1, 65))],
        [None; 2]
    );
}

#[test]
fn a_placement_has_only_values_that_a_puzzle_can_use() {
    let last = Placement::new(3, -8192, 8191).unwrap();
    assert_eq!((last.turns(), last.row(), last.col()), (3, -8192, 8191));
    for (turns, row, col) in [(4, 0, 0), (0, 8192, 0), (0, 0, -8193), (0, 65536, 0)] {
        assert_eq!(Placement::new(turns, row, col), None);
    }
}
