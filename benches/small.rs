//! Puzzles with sides up to 64: each way in, against the reference, on the five timed families.
//!
//! One iteration solves every puzzle of a family once. There are enough of them that the branch
//! predictor cannot learn them.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use lockfit::baseline::Method;
use lockfit::generate::{Family, Generator};
use lockfit::{Cpu, Grid, Key, Lock, solution, solve, solve_on};

const PUZZLES: usize = 8192;
const SIDES: [(usize, usize); 4] = [(20, 20), (10, 20), (3, 3), (64, 64)];

/// Times `opens`, holding it to the answers.
fn time<K, L>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    puzzles: &[(K, L)],
    answers: &[bool],
    opens: impl Fn(&K, &L) -> bool,
) {
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            let pairs = black_box(puzzles).iter().zip(answers);
            assert_eq!(pairs.filter(|&((key, lock), &right)| opens(key, lock) != right).count(), 0);
        });
    });
}

/// Prepares a few puzzles at a time, off the clock, since a key that is in use is in the cache.
fn time_prepared(grids: &[(Grid, Grid)], answers: &[bool]) -> Duration {
    let time_block = |(grids, answers): (&[(Grid, Grid)], &[bool])| {
        let block: Vec<_> =
            grids.iter().map(|(key, lock)| (Key::new(key), Lock::new(lock))).collect();
        let start = Instant::now();
        let opens = black_box(&block).iter().map(|(key, lock)| key.fit(lock).is_some());
        assert!(opens.eq(answers.iter().copied()));
        start.elapsed()
    };
    grids.chunks(64).zip(answers.chunks(64)).map(time_block).sum()
}

fn families(criterion: &mut Criterion) {
    for ((key_side, lock_side), family) in
        SIDES.into_iter().flat_map(|sides| Family::TIMED.map(|family| (sides, family)))
    {
        let generator = Generator::squares(family, key_side, lock_side, 1).unwrap();
        let grids: Vec<_> =
            generator.take(PUZZLES).map(|puzzle| (puzzle.key, puzzle.lock)).collect();
        let bytes: Vec<_> =
            grids.iter().map(|(key, lock)| (key.to_rows(), lock.to_rows())).collect();
        let listed = |(key, lock): &(Grid, Grid)| {
            Key::new(key).placements(&Lock::new(lock)).next().is_some()
        };
        let answers: Vec<bool> = grids.iter().map(listed).collect();

        let group = &mut criterion.benchmark_group(format!("{key_side}-{lock_side}/{family}"));
        group.sampling_mode(SamplingMode::Flat);
        // At side 64 a hundred puzzles already hold more branches than a predictor does.
        let for_baselines = if lock_side > 20 { &bytes[..128] } else { &bytes };
        for method in [Method::Naive, Method::RowScan] {
            time(group, &method.to_string(), for_baselines, &answers, |key, lock| {
                method.opens(key, lock).unwrap()
            });
        }
        time(group, "bytes", &bytes, &answers, |key, lock| solution(key, lock).unwrap());
        time(group, "packed", &grids, &answers, |key, lock| solve(key, lock).is_some());
        time(group, "packed-portable", &grids, &answers, |key, lock| {
            solve_on(Cpu::PORTABLE, key, lock).is_some()
        });
        group.bench_function("prepared", |bencher| {
            bencher
                .iter_custom(|passes| (0..passes).map(|_| time_prepared(&grids, &answers)).sum());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    targets = families
}
criterion_main!(benches);
