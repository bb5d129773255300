//! Contest puzzles under criterion, which tells a change from noise: each way in, beside the
//! reference and `Anchored`, on the five timed families at 20/20.
//!
//! One iteration solves every puzzle of a family once. There are enough of them that the branch
//! predictor cannot learn them.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use lockfit::baseline::Method;
use lockfit::generate::{Family, Generator};
use lockfit::{Grids, solution, solve_pairs};

const PUZZLES: usize = 8192;

fn families(criterion: &mut Criterion) {
    for &family in Family::TIMED {
        let puzzles = Generator::squares(family, 20, 20, 1).unwrap().take(PUZZLES);
        let (keys, locks): (Grids, Grids) = puzzles.map(|it| (it.key, it.lock)).unzip();
        let bytes: Vec<_> = keys
            .iter()
            .zip(locks.iter())
            .map(|(key, lock)| (key.to_rows(), lock.to_rows()))
            .collect();
        let in_a_batch = || solve_pairs(black_box(&keys), &locks).unwrap().iter().flatten().count();
        let open = in_a_batch();

        let mut group = criterion.benchmark_group(family.name());
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(PUZZLES as u64));
        let mut time = |name: &str, count_open: &dyn Fn() -> usize| {
            group.bench_function(name, |bencher| bencher.iter(|| assert_eq!(count_open(), open)));
        };
        for method in [Method::Naive, Method::Anchored] {
            time(&method.to_string(), &|| {
                bytes.iter().filter(|(key, lock)| method.opens(key, lock).unwrap()).count()
            });
        }
        time("solution", &|| {
            bytes.iter().filter(|(key, lock)| solution(key, lock).unwrap()).count()
        });
        time("solve_pairs", &in_a_batch);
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
