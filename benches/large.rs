//! Large grids, and what more cores gain.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Key, Lock, solve, solve_batch};

/// `par_fit` with the parallel path forced, beside `fit`, on a puzzle that stays shut. Both locks
/// have holes all over, so a 20×20 one leaves nearly every offset of a large key to be tried.
fn one_puzzle(criterion: &mut Criterion) {
    for (key_side, lock_side) in [20, 64, 128, 256, 512, 768, 1024, 2048]
        .map(|side| (side, 20))
        .into_iter()
        .chain([(4096, 64)])
    {
        let Puzzle { key, lock } =
            Generator::squares(Family::Random, key_side, lock_side, 1).unwrap().puzzle();
        let (key, lock) = (Key::new(&key), Lock::new(&lock));
        let mut group = criterion.benchmark_group(format!("{key_side}-{lock_side}"));
        group.bench_function("fit", |b| b.iter(|| assert_eq!(key.fit(black_box(&lock)), None)));
        group.bench_function("forced", |b| {
            b.iter(|| assert_eq!(key.par_fit_forced(black_box(&lock)), None))
        });
        group.bench_function("par_fit", |b| {
            b.iter(|| assert_eq!(key.par_fit(black_box(&lock)), None))
        });
    }
}

fn batch(criterion: &mut Criterion) {
    let family = |family| Generator::squares(family, 20, 20, 1).unwrap().take(40_000);
    let puzzles: Vec<_> =
        Family::TIMED.into_iter().flat_map(family).map(|it| (it.key, it.lock)).collect();
    let plain_loop = || puzzles.iter().map(|(key, lock)| solve(key, lock)).collect::<Vec<_>>();
    assert_eq!(solve_batch(&puzzles), plain_loop());

    let mut group = criterion.benchmark_group("200000-puzzles");
    group.bench_function("loop", |b| b.iter(plain_loop));
    group.bench_function("solve_batch", |b| b.iter(|| solve_batch(black_box(&puzzles))));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        // Long enough that one stall of either core does not decide a ratio.
        .measurement_time(Duration::from_secs(4));
    targets = one_puzzle, batch
}
criterion_main!(benches);
