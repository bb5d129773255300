//! Each way in, beside `Naive` and `Anchored`, at sizes up to 64.
//!
//! Arguments such as `20/10` choose the sizes, and `portable` or another name the code path. With
//! `sweep`, it times `solve` at every pair of sides instead, and draws `docs/images/sizes.svg`.

mod picture;
#[path = "../timing/mod.rs"]
mod timing;

use std::hint::black_box;

use lockfit::baseline::Method;
use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Cpu, Key, Lock, solution_on, solve_on, solve_pairs_on};
use timing::{PARTS, Rival, baseline, clock, one_by_one, part_of, race, solver};

/// Of each family: too many for the branch predictor to learn.
const PUZZLES: usize = 8192;
const SIZES: &str = "3/3 4/3 8/4 13/9 10/20 20/10 20/20 32/32 33/33 64/64 64/20";
const WAYS: [&str; 5] = ["solution", "solve", "solve_pairs", "fit", "placements"];

fn puzzles(family: Family, (key, lock): (usize, usize), count: usize) -> Vec<Puzzle> {
    // The families that flip a cell need two.
    let generator = |family: Family| Generator::squares(family, key, lock, 1);
    let generator = generator(family).or_else(|_| generator(Family::Planted)).unwrap();
    generator.take(if timing::is_timed() { count } else { PARTS }).collect()
}

/// How many puzzles `Naive` runs, to try about so many `offsets`: few enough that it is soon
/// done, with more branches than a predictor learns.
fn for_naive((key, lock): (usize, usize), offsets: usize) -> usize {
    (offsets / (key + lock).pow(2)).clamp(1, PUZZLES).next_multiple_of(PARTS)
}

/// Times `opens` on a few puzzles at a time, which `prepare` has just put in the cache.
fn in_cache<'a, T>(
    answers: &'a [bool],
    puzzles: &'a [Puzzle],
    prepare: impl Fn(&Puzzle) -> T + 'a,
    opens: impl Fn(&T) -> bool + 'a,
) -> Rival<'a> {
    solver(answers, move |part| {
        puzzles[part_of(puzzles.len(), part)].chunks(64).fold((0.0, 0), |sum, block| {
            let block: Vec<T> = block.iter().map(&prepare).collect();
            let (time, open) = clock(|| black_box(&block).iter().filter(|it| opens(it)).count());
            (sum.0 + time, sum.1 + open)
        })
    })
}

fn solving<'a>(cpu: Cpu, answers: &'a [bool], puzzles: &'a [Puzzle]) -> Rival<'a> {
    let opens = move |it: &Puzzle| black_box(solve_on(cpu, &it.key, &it.lock)).is_some();
    in_cache(answers, puzzles, Puzzle::clone, opens)
}

/// The times of `Naive`, of `Anchored` and of [`WAYS`].
fn every_way(cpu: Cpu, puzzles: &[Puzzle], for_naive: usize) -> Vec<f64> {
    let (answers, bytes) = (&timing::answers(puzzles), timing::byte_rows(puzzles));
    let (packed, few) = (timing::packed_parts(puzzles), &bytes[..for_naive.min(bytes.len())]);
    let prepare = |it: &Puzzle| (Key::new_on(cpu, &it.key), Lock::new_on(cpu, &it.lock));
    let mut rivals = [
        baseline(Method::Naive, answers, few),
        baseline(Method::Anchored, answers, &bytes),
        one_by_one(answers, &bytes, |[key, lock]| solution_on(cpu, key, lock) == Ok(true)),
        solving(cpu, answers, puzzles),
        solver(answers, |part| {
            let (keys, locks) = &packed[part];
            clock(|| solve_pairs_on(cpu, keys, locks).unwrap().iter().flatten().count())
        }),
        in_cache(answers, puzzles, prepare, |(key, lock)| black_box(key.fit(lock)).is_some()),
        in_cache(answers, puzzles, prepare, |(key, lock)| key.placements(lock).count() > 0),
    ];
    race(5, PARTS, &mut rivals)
}

fn table(cpu: Cpu, sizes: &[(usize, usize)]) {
    println!(
        "ns a puzzle on {}, on {PUZZLES} of each family (speed over naive, over anchored)",
        cpu.name()
    );
    print!("{:8}{:>13}{:>9}{:>9}", "size", "naive runs", "naive", "anchored");
    WAYS.iter().for_each(|way| print!("{way:>20}"));
    for &size in sizes {
        let few = for_naive(size, 1 << 20);
        let time = |&family: &Family| every_way(cpu, &puzzles(family, size, PUZZLES), few);
        let means = timing::geometric_means(&Vec::from_iter(Family::TIMED.iter().map(time)));
        print!("\n{:8}{few:13}{:9.0}{:9.0}", format!("{}/{}", size.0, size.1), means[0], means[1]);
        for mean in &means[2..] {
            print!("{:>20}", format!("{mean:.0} ({:.0}, {:.1})", means[0] / mean, means[1] / mean));
        }
    }
    println!();
}

/// The times of `Naive` and of `solve`.
fn sweep_point(cpu: Cpu, size: (usize, usize)) -> [f64; 2] {
    let times = Family::TIMED.iter().map(|&family| {
        let puzzles = puzzles(family, size, 256);
        let few = &puzzles[..for_naive(size, 3 << 14).min(puzzles.len())];
        let (answers, bytes) = (&timing::answers(&puzzles), &timing::byte_rows(few));
        race(
            1,
            PARTS,
            &mut [baseline(Method::Naive, answers, bytes), solving(cpu, answers, &puzzles)],
        )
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
