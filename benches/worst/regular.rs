//! Regular puzzles with no side over 64, each timed against the usual for its size.
//!
//! A key is a pattern with flaws. A lock has one hole, or is cut from the pattern: whole, in part,
//! or with a flaw.

use std::hint::black_box;

use lockfit::generate::{Family, Generator};
use lockfit::solve;

use crate::board::{Board, Puzzle};
use crate::timing::timer::on_wall;
use crate::{found, reference};

/// A name, and the cells that it stands for.
type Named = (String, Box<dyn Fn(usize, usize) -> bool>);

fn named(name: impl Into<String>, cells: impl Fn(usize, usize) -> bool + 'static) -> Named {
    (name.into(), Box::new(cells))
}

fn patterns(side: usize) -> Vec<Named> {
    let mut all = vec![
        named("solid", |_, _| true),
        named("triangle", move |row, col| row + col < side),
        named("frame", move |row, col| row.min(col) == 0 || row.max(col) == side - 1),
    ];
    for period in [2, 3, 5, 8, 17] {
        for (kind, is_bump) in [("bumps", true), ("holes", false)] {
            for slope @ (down, across) in [(1, 0), (0, 1), (1, 1), (1, 2)] {
                let name = format!("lines {slope:?} of {kind}, {period} apart");
                all.push(named(name, move |row, col| {
                    (down * row + across * col).is_multiple_of(period) == is_bump
                }));
            }
            all.push(named(format!("lattice of {kind}, {period} apart"), move |row, col| {
                (row % period + col % period == 0) == is_bump
            }));
        }
    }
    all
}

fn key_flaws(side: usize, lock: usize) -> [Named; 6] {
    let lattice = |period: usize| {
        named(format!("flaws {period} apart"), move |row, col| row % period + col % period == 0)
    };
    [
        named("no flaw", |_, _| false),
        named("a flaw in the middle", move |row, col| (row, col) == (side / 2, side / 2)),
        named("a cross of flaws", move |row, col| row == col || row + col == side - 1),
        named("lines of flaws", move |row, col| (row + col).is_multiple_of(lock)),
        lattice(lock),
        lattice(lock / 2 + 1),
    ]
}

fn locks(side: usize, pattern: &Named) -> Vec<(String, Board)> {
    let with_holes = |is_hole: &dyn Fn(usize, usize) -> bool| {
        Board::new(side, side, |row, col| !is_hole(row, col))
    };
    let (half, last, mut all) = (side / 2, side - 1, Vec::new());
    for spot in [(0, 0), (0, last), (half, 0), (half, half), (last, 0), (last, last)] {
        all.push((format!("one hole at {spot:?}"), with_holes(&|row, col| (row, col) == spot)));
        let flawed = with_holes(&|row, col| pattern.1(row, col) != ((row, col) == spot));
        all.push((format!("a flaw at {spot:?}"), flawed));
    }
    let spans = [0..side, 0..half, half..side, last..side];
    for (rows, cols) in spans.iter().flat_map(|rows| spans.iter().map(move |cols| (rows, cols))) {
        let part = |row, col| rows.contains(&row) && cols.contains(&col) && pattern.1(row, col);
        all.push((format!("holes in {rows:?} by {cols:?}"), with_holes(&part)));
    }
    all
}

/// The nanoseconds of `solve` on grids in the cache, as the mean of the timed families.
fn usual(key: usize, lock: usize, blocks: usize) -> f64 {
    const BLOCK: usize = 64;
    let log_time = |&family: &Family| {
        let mut generator = Generator::squares(family, key, lock, 1).unwrap();
        let times = (0..blocks).map(|_| {
            let block = Vec::from_iter(generator.by_ref().take(BLOCK));
            on_wall(|| block.iter().filter_map(|it| black_box(solve(&it.key, &it.lock))).count()).0
        });
        let mut times = Vec::from_iter(times);
        times.sort_by(f64::total_cmp);
        (times[blocks / 2] / BLOCK as f64).ln()
    };
    (Family::TIMED.iter().map(log_time).sum::<f64>() / Family::TIMED.len() as f64).exp()
}

/// Prints the slowest puzzle of each size, which is held to the reference.
pub fn survey(sizes: &[(usize, usize)], rounds: usize) {
    println!("\nsize    usual ns  slowest, over that");
    for &(key_side, lock_side) in sizes {
        let mut slowest: Option<(f64, String, Puzzle)> = None;
        for pattern in patterns(key_side) {
            let locks = locks(lock_side, &pattern);
            let packed = Vec::from_iter(locks.iter().map(|(_, lock)| lock.packed()));
            for (flaws, is_flaw) in key_flaws(key_side, lock_side) {
                let key = Board::new(key_side, key_side, |row, col| {
                    pattern.1(row, col) != is_flaw(row, col)
                });
                let grid = key.packed();
                for ((name, lock), packed) in locks.iter().zip(&packed) {
                    let times = (0..rounds).map(|_| on_wall(|| solve(black_box(&grid), packed)).0);
                    let time = times.fold(f64::INFINITY, f64::min);
                    if slowest.as_ref().is_none_or(|slowest| time > slowest.0) {
                        let puzzle = Puzzle { key: key.clone(), lock: lock.clone() };
                        slowest = Some((time, format!("{}; {flaws}; {name}", pattern.0), puzzle));
                    }
                }
            }
        }
        let (time, name, puzzle) = slowest.unwrap();
        let first = solve(&puzzle.key.packed(), &puzzle.lock.packed());
        assert_eq!(first.map(found), reference::placements(&puzzle).first, "{name}");
        let (size, usual) =
            (format!("{key_side}/{lock_side}"), usual(key_side, lock_side, 16 * rounds));
        println!("{size:8}{usual:8.0}{:8.1}  {name}", time / usual);
    }
}
