//! Under criterion: one large puzzle on one core and on all, and building a keyring likewise.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Grids, Key, Keyring, Lock, Placement, solve};

/// A random puzzle that stays shut. The lock has holes all over, so a small one leaves nearly every
/// offset of a large key to be tried.
fn one_puzzle(criterion: &mut Criterion) {
    for (key_side, lock_side) in [(128, 20), (256, 20), (512, 20), (1024, 20), (4096, 64)] {
        let Puzzle { key, lock } =
            Generator::squares(Family::Random, key_side, lock_side, 1).unwrap().next_puzzle();
        let (prepared_key, prepared_lock) = (Key::new(&key), Lock::new(&lock));
        let mut group = criterion.benchmark_group(format!("{key_side}/{lock_side}"));
        let mut time = |name: &str, search: &dyn Fn() -> Option<Placement>| {
            group.bench_function(name, |bencher| bencher.iter(|| assert_eq!(search(), None)));
        };
        time("solve", &|| solve(black_box(&key), &lock));
        time("fit", &|| prepared_key.fit(black_box(&prepared_lock)));
        time("par_fit", &|| prepared_key.par_fit(black_box(&prepared_lock)));
        time("par_fit, forced", &|| {
            prepared_key.par_fit_with_budget(black_box(&prepared_lock), None)
        });
    }
}

fn keyring(criterion: &mut Criterion) {
    const KEYS: usize = 100_000;
    let puzzles = Generator::squares(Family::Planted, 20, 20, 1).unwrap();
    let keys: Grids = puzzles.take(KEYS).map(|puzzle| puzzle.key).collect();
    let mut group = criterion.benchmark_group("keyring");
    group.throughput(Throughput::Elements(KEYS as u64));
    for (name, build) in
        [("new", Keyring::new as fn(Grids) -> Keyring), ("par_new", Keyring::par_new)]
    {
        group.bench_function(name, |bencher| {
            bencher.iter_batched(|| keys.clone(), build, BatchSize::PerIteration)
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    targets = one_puzzle, keyring
}
criterion_main!(benches);
