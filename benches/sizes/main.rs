//! Each way in, against `Naive`, at sizes up to 64.
//!
//! Arguments such as `20/10` choose the sizes, and `portable` or another name the code path. With
//! `sweep`, it times `solve` at every pair of sides instead, and draws `docs/images/sizes.svg`.

mod picture;
#[path = "../timing/mod.rs"]
mod timing;

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Cpu, Grids, Key, Lock, solution_on, solve_on, solve_pairs_on};
use timing::{Pass, race};

const SIZES: &str = "3/3 4/3 8/4 10/20 20/10 20/20 32/32 33/33 64/64 64/20";
const WAYS: [&str; 5] = ["solution", "solve", "solve_pairs", "fit", "placements"];

fn puzzles(family: Family, (key, lock): (usize, usize), count: usize) -> Vec<Puzzle> {
    // The families that flip a cell need two.
    let generator = |family: Family| Generator::squares(family, key, lock, 1);
    let generator = generator(family).or_else(|_| generator(Family::Planted)).unwrap();
    generator.take(if timing::is_timed() { count } else { 4 }).collect()
}

/// The first puzzles, with about `cells` cells of offsets in all: so many that they hold more
/// branches than a predictor learns, and so few that `Naive` is soon done.
fn for_naive(puzzles: &[Puzzle], cells: usize) -> &[Puzzle] {
    let reach = puzzles[0].key.rows() + puzzles[0].lock.rows();
    &puzzles[..puzzles.len().min(cells / (reach * reach))]
}

/// Times `opens` on a few puzzles at a time, which `prepare` has just put in the cache.
fn in_cache<'a, T>(
    answers: &'a [bool],
    puzzles: &'a [Puzzle],
    prepare: impl Fn(&Puzzle) -> T + 'a,
    opens: impl Fn(&T) -> bool + 'a,
) -> Pass<'a> {
    Pass::with_own_clock(answers, move || {
        let (mut open, mut time) = (0, Duration::ZERO);
        for block in puzzles.chunks(64) {
            let block: Vec<T> = block.iter().map(&prepare).collect();
            let start = Instant::now();
            open += black_box(&block).iter().filter(|puzzle| opens(puzzle)).count();
            time += start.elapsed();
        }
        (open, time)
    })
}

fn solving<'a>(cpu: Cpu, answers: &'a [bool], puzzles: &'a [Puzzle]) -> Pass<'a> {
    let opens = move |it: &Puzzle| black_box(solve_on(cpu, &it.key, &it.lock)).is_some();
    in_cache(answers, puzzles, Puzzle::clone, opens)
}

/// The times of `Naive` and of [`WAYS`].
fn every_way(cpu: Cpu, puzzles: &[Puzzle]) -> Vec<f64> {
    let (answers, bytes) = (timing::answers(puzzles), timing::byte_rows(puzzles));
    let keys: Grids = puzzles.iter().map(|it| &it.key).collect();
    let locks: Grids = puzzles.iter().map(|it| &it.lock).collect();
    let prepare = |it: &Puzzle| (Key::new_on(cpu, &it.key), Lock::new_on(cpu, &it.lock));
    let mut passes = [
        Pass::naive(&answers, &bytes[..for_naive(puzzles, 1 << 20).len()]),
        Pass::new(&answers, || {
            bytes.iter().filter(|(key, lock)| solution_on(cpu, key, lock) == Ok(true)).count()
        }),
        solving(cpu, &answers, puzzles),
        Pass::new(&answers, || {
            solve_pairs_on(cpu, &keys, &locks).unwrap().iter().flatten().count()
        }),
        in_cache(&answers, puzzles, prepare, |(key, lock)| black_box(key.fit(lock)).is_some()),
        in_cache(&answers, puzzles, prepare, |(key, lock)| key.placements(lock).count() > 0),
    ];
    race(5, &mut passes)
}

fn table(cpu: Cpu, sizes: &[(usize, usize)]) {
    print!(
        "Nanoseconds a puzzle on {}, and the speed over naive.\n{:8}{:>9}",
        cpu.name(),
        "size",
        "naive"
    );
    WAYS.iter().for_each(|way| print!("{way:>15}"));
    for &size in sizes {
        let times = Vec::from_iter(
            Family::TIMED.iter().map(|&family| every_way(cpu, &puzzles(family, size, 8192))),
        );
        let means = timing::geometric_means(&times);
        print!("\n{:8}{:9.0}", format!("{}/{}", size.0, size.1), means[0]);
        means[1..]
            .iter()
            .for_each(|mean| print!("{:>15}", format!("{mean:.0} ({:.0})", means[0] / mean)));
    }
    println!();
}

/// The times of `Naive` and of `solve`.
fn sweep_point(cpu: Cpu, size: (usize, usize)) -> [f64; 2] {
    let times = Family::TIMED.iter().map(|&family| {
        let puzzles = puzzles(family, size, 256);
        let (answers, bytes) =
            (timing::answers(&puzzles), timing::byte_rows(for_naive(&puzzles, 3 << 14)));
        race(1, &mut [Pass::naive(&answers, &bytes), solving(cpu, &answers, &puzzles)])
    });
    let means = timing::geometric_means(&Vec::from_iter(times));
    [means[0], means[1]]
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let cpu = Cpu::all().find(|cpu| has(cpu.name())).unwrap_or_else(Cpu::detect);
    if has("sweep") {
        let row = |key: usize| (1..=64).map(|lock| sweep_point(cpu, (key, lock))).collect();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/sizes.svg");
        return std::fs::write(path, picture::draw(&Vec::from_iter((1..=64).map(row)))).unwrap();
    }
    let size = |text: &str| {
        text.split_once('/').and_then(|(key, lock)| key.parse().ok().zip(lock.parse().ok()))
    };
    let mut sizes: Vec<(usize, usize)> = arguments.iter().filter_map(|text| size(text)).collect();
    if sizes.is_empty() {
        sizes.extend(SIZES.split(' ').filter_map(size));
    }
    table(cpu, &sizes);
}
