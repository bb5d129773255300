//! Solving starts no thread. This is the only test in its process, so that no other test does.

use std::thread;

use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Key, Lock, solution, solve, solve_batch};
use rayon::ThreadPoolBuilder;

/// Threads are numbered as they start, so this counts those that have already ended, too.
fn threads_started_by(work: impl FnOnce()) -> u64 {
    let next_number = || -> u64 {
        let id = thread::spawn(|| thread::current().id()).join().unwrap();
        format!("{id:?}").trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
    };
    let before = next_number();
    work();
    next_number() - before - 1
}

#[test]
fn solving_starts_no_thread() {
    let control = threads_started_by(|| thread::spawn(|| ()).join().unwrap());
    assert_eq!(control, 1, "the count must see a thread");

    let puzzles = [(20, 20), (64, 64), (300, 500), (2048, 16)].map(|(key, lock)| {
        let Puzzle { key, lock } =
            Generator::squares(Family::Planted, key, lock, 1).unwrap().next_puzzle();
        (key, lock)
    });
    let on_the_calling_thread = threads_started_by(|| {
        for (key, lock) in &puzzles {
            assert!(solution(&key.to_rows(), &lock.to_rows()).unwrap());
            let (prepared_key, prepared_lock) = (Key::new(key), Lock::new(lock));
            assert_eq!(prepared_key.fit(&prepared_lock), solve(key, lock));
            assert_eq!(prepared_key.placements(&prepared_lock).next(), solve(key, lock));
        }
    });
    assert_eq!(on_the_calling_thread, 0);

    let pool = ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let in_the_callers_pool = threads_started_by(|| {
        pool.install(|| {
            for ((key, lock), answer) in puzzles.iter().zip(solve_batch(&puzzles)) {
                assert_eq!(Key::new(key).par_fit(&Lock::new(lock)), answer);
            }
        });
    });
    assert_eq!(in_the_callers_pool, 0);
}
