//! Threads never change an answer.

use std::sync::LazyLock;

use lockfit::generate::{Family, Generator};
use lockfit::{Key, Lock, solve, solve_batch};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::case::*;

static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| {
    [1, 2, 7].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

#[test]
fn forced_par_fit_equals_fit() {
    fn equal<S: Sizes>(case: Case<S>) {
        let (key, lock) = case.grids();
        let (key, lock) = (Key::new(&key), Lock::new(&lock));
        for pool in &*POOLS {
            assert_eq!(pool.install(|| key.par_fit_with_budget(&lock, None)), key.fit(&lock));
        }
    }
    check(500, equal::<Squares> as fn(_));
    check(500, equal::<WordEdges> as fn(_));
    check(500, equal::<LargeKey> as fn(_));
    check(200, equal::<Thin> as fn(_));
}

#[test]
fn par_fit_equals_fit_on_large_keys() {
    for puzzle in Generator::squares(Family::Mixed, 1500, 12, 1).unwrap().take(24) {
        let (key, lock) = (Key::new(&puzzle.key), Lock::new(&puzzle.lock));
        assert_eq!(POOLS[2].install(|| key.par_fit(&lock)), solve(&puzzle.key, &puzzle.lock));
    }
}

#[test]
fn a_batch_keeps_its_order() {
    let generator = Generator::new(Family::Mixed, None, None, 1).unwrap();
    let puzzles: Vec<_> = generator.take(3000).map(|puzzle| (puzzle.key, puzzle.lock)).collect();
    let expected: Vec<_> = puzzles.iter().map(|(key, lock)| solve(key, lock)).collect();
    for pool in &*POOLS {
        assert_eq!(pool.install(|| solve_batch(&puzzles)), expected);
    }
}
