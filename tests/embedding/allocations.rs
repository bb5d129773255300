//! With sides up to 64, nothing between the bytes and the answer allocates.

use std::hint::black_box;

use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Cpu, Grid, Grids, Key, Lock, solution, solution_on, solve, solve_on, solve_pairs};

/// On both sides of each size at which the search or its word changes.
const SIZES: [(usize, usize); 9] =
    [(1, 2), (3, 3), (20, 20), (7, 32), (32, 32), (33, 33), (64, 1), (5, 64), (64, 64)];

/// Counts on this thread only, so other tests do not disturb it.
fn allocations<T>(work: impl FnOnce() -> T) -> u64 {
    allocation_counter::measure(|| drop(black_box(work()))).count_total
}

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let pairs = SIZES.into_iter().flat_map(|key| SIZES.map(|lock| (Some(key), Some(lock))));
    pairs.flat_map(|(key, lock)| Generator::new(Family::Mixed, key, lock, 1).unwrap().take(60))
}

#[test]
fn the_counter_sees_a_grid_that_needs_the_heap() {
    assert!(allocations(|| Grid::from_cells(1, 65, &[0; 65])) > 0);
}

#[test]
fn one_shot_solving_allocates_nothing() {
    for Puzzle { key, lock } in puzzles() {
        let (key_rows, lock_rows) = (key.to_rows(), lock.to_rows());
        let detected = allocations(|| (solution(&key_rows, &lock_rows), solve(&key, &lock)));
        let portable = allocations(|| {
            (
                solution_on(Cpu::PORTABLE, &key_rows, &lock_rows),
                solve_on(Cpu::PORTABLE, &key, &lock),
            )
        });
        assert_eq!((detected, portable), (0, 0), "{key:?}{lock:?}");
    }
}

#[test]
fn a_request_against_a_prepared_key_allocates_nothing() {
    for Puzzle { key, lock } in puzzles() {
        let rows = lock.to_rows();
        let cells = rows.concat();
        let bools = Vec::from_iter(cells.iter().map(|&cell| cell == 1));
        let masks = Vec::from_iter(
            rows.iter().map(|row| row.iter().rfold(0, |mask, &cell| mask << 1 | u64::from(cell))),
        );
        for cpu in Cpu::all() {
            let count = allocations(|| {
                let key = Key::new_on(cpu, &key);
                let grids = [
                    Grid::from_rows(&rows),
                    Grid::from_cells(lock.rows(), lock.cols(), &cells),
                    Grid::from_bools(lock.rows(), lock.cols(), &bools),
                    Grid::from_masks(lock.cols(), &masks),
                ];
                grids.map(|grid| key.fit(&Lock::new_on(cpu, &grid.unwrap())))
            });
            assert_eq!(count, 0, "{key:?}{lock:?}");
        }
    }
}

#[test]
fn listing_allocates_nothing() {
    for Puzzle { key, lock } in puzzles() {
        let (key, lock) = (Key::new(&key), Lock::new(&lock));
        assert_eq!(allocations(|| key.placements(&lock).count()), 0, "{key:?}{lock:?}");
    }
}

#[test]
fn a_batch_allocates_only_its_answers() {
    let (keys, locks): (Grids, Grids) = puzzles().map(|it| (it.key, it.lock)).unzip();
    assert_eq!(allocations(|| solve_pairs(&keys, &locks)), 1);
}

#[test]
fn a_contest_grid_takes_at_most_96_bytes() {
    let cells = vec![1; 1000 * 20 * 20];
    let heap = allocation_counter::measure(|| drop(black_box(Grids::from_cells(20, 20, &cells))));
    assert!((80_000..=96_000).contains(&heap.bytes_max), "{heap:?}");
}

#[test]
fn refusing_a_request_allocates_nothing() {
    assert_eq!(allocations(|| Grid::from_cells(1, 2, &[1, 2]).unwrap_err()), 0);
    assert_eq!(allocations(|| Grid::from_cells(8192, 8192, &[1]).unwrap_err()), 0);
    assert_eq!(allocations(|| solution(&[[1]], &[&[1, 0][..], &[1]]).unwrap_err()), 0);
}
