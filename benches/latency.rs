//! The latency of one 20×20 solve from bytes, with each call timed on its own.
//!
//! Rows are fixed-size arrays, but for `vec rows`, where each is an allocation of its own.
//! Every figure includes one reading of the clock, whose own cost is the first line.

use std::hint::black_box;
use std::time::Instant;

use lockfit::baseline::Method;
use lockfit::generate::{Family, Generator};
use lockfit::{Grid, Key, Lock, solution, solve};

const SIDE: usize = 20;
/// Enough that the branch predictor cannot learn them.
const PUZZLES: usize = 8192;
const PASSES: usize = 16;

type Rows = [[u8; SIDE]; SIDE];

/// Nanoseconds a call, sorted.
struct Latencies(Vec<u128>);

impl Latencies {
    /// Times `opens` on each index of `answers`, holding it to them.
    fn measure(passes: usize, answers: &[bool], opens: impl Fn(usize) -> bool) -> Self {
        let mut times = Vec::with_capacity(passes * answers.len());
        for (index, &right) in (0..passes).flat_map(|_| answers.iter().enumerate()) {
            let start = Instant::now();
            let answer = black_box(opens(black_box(index)));
            times.push(start.elapsed().as_nanos());
            assert_eq!(answer, right, "puzzle {index}");
        }
        times.sort_unstable();
        Self(times)
    }

    fn per_mille(&self, rank: usize) -> u128 {
        self.0[(self.0.len() * rank).div_ceil(1000) - 1]
    }

    fn print(&self, family: &str, call: &str, note: &str) {
        let [p50, p99, p999] = [500, 990, 999].map(|rank| self.per_mille(rank));
        println!("{family:<10} {call:<9} {p50:>8} {p99:>8} {p999:>8} {note:>15}");
    }
}

fn bytes(grid: &Grid) -> Rows {
    std::array::from_fn(|row| std::array::from_fn(|col| u8::from(grid.get(row, col).unwrap())))
}

fn grid(rows: &Rows) -> Grid {
    Grid::from_cells(SIDE, SIDE, rows.as_flattened()).unwrap()
}

fn time_family(family: Family) {
    let puzzles = Generator::squares(family, SIDE, SIDE, 1).unwrap().take(PUZZLES);
    let (keys, locks): (Vec<Rows>, Vec<Rows>) =
        puzzles.map(|puzzle| (bytes(&puzzle.key), bytes(&puzzle.lock))).unzip();
    let prepared: Vec<Key> = keys.iter().map(|key| Key::new(&grid(key))).collect();
    let by_solution = |at: usize| solution(&keys[at], &locks[at]).unwrap();
    let answers: Vec<bool> = (0..PUZZLES).map(by_solution).collect();

    let naive =
        Latencies::measure(1, &answers, |at| Method::Naive.opens(&keys[at], &locks[at]).unwrap());
    naive.print(family.name(), "naive", "");
    let report = |call, latencies: Latencies| {
        let ratio = naive.per_mille(500) / latencies.per_mille(990).max(1);
        latencies.print(family.name(), call, &ratio.to_string());
    };
    let by_solve = |at: usize| solve(&grid(&keys[at]), &grid(&locks[at])).is_some();
    let by_fit = |at: usize| prepared[at].fit(&Lock::new(&grid(&locks[at]))).is_some();
    report("solution", Latencies::measure(PASSES, &answers, by_solution));
    let vec_rows = |grids: &[Rows]| Vec::from_iter(grids.iter().map(|rows| grid(rows).to_rows()));
    let (vec_keys, vec_locks) = (vec_rows(&keys), vec_rows(&locks));
    let by_vec_rows = |at: usize| solution(&vec_keys[at], &vec_locks[at]).unwrap();
    report("vec rows", Latencies::measure(PASSES, &answers, by_vec_rows));
    report("solve", Latencies::measure(PASSES, &answers, by_solve));
    report("fit", Latencies::measure(PASSES, &answers, by_fit));
    let by_list = |at: usize| prepared[at].placements(&Lock::new(&grid(&locks[at]))).count() > 0;
    report("list all", Latencies::measure(PASSES, &answers, by_list));
}

fn main() {
    println!("family     call        p50 ns   p99 ns p99.9 ns naive p50 / p99");
    Latencies::measure(PASSES, &[true; PUZZLES], |_| true).print("", "timer", "");
    Family::TIMED.iter().copied().for_each(time_family);
}
