//! The inputs that make a plain search fail late at every offset, and how their cost grows.
//!
//! Each is a regular pattern, a lock cut from it, and flaws in the key or in the lock. Prints the
//! time of `solve` at each side, and the most that one doubling of both sides multiplies it by.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockfit::{Grid, solve};

/// Whether the cell at a row and column is a bump, or a flaw, in a grid of some side.
type Cells = fn(usize, usize, usize) -> bool;

fn noise(seed: usize) -> u64 {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}

const PATTERNS: [(&str, Cells); 11] = [
    ("solid", |_, _, _| true),
    ("striped", |row, _, _| row % 2 == 0),
    ("upright stripes", |_, col, _| col % 3 == 0),
    ("chequered", |row, col, _| (row + col) % 2 == 0),
    ("diagonal", |row, col, _| row == col),
    ("diagonals", |row, col, _| (row + col) % 67 == 0),
    ("random diagonals", |row, col, _| noise(row + col) % 2 == 0),
    ("triangle", |row, col, side| row + col < side),
    ("lattice", |row, col, _| row % 97 == 0 && col % 89 == 0),
    ("nearly empty", |row, col, side| {
        noise(row * side + col) % (side * side / 64) as u64 == 0
            || (row, col) == (side / 4, side / 4)
    }),
    ("Thue-Morse", |row, col, _| (row.count_ones() + col.count_ones()) % 2 == 0),
];

/// Flaws for the key, and for the lock.
const FLAWS: [(&str, Cells, Cells); 7] = [
    ("lock's last cell", NONE, |row, col, side| row == side - 1 && col == side - 1),
    ("lock's middle", NONE, |row, col, side| row == side / 2 && col == side / 2 + 1),
    ("key's middle", |row, col, side| row == side / 2 - 1 && col == side / 2 - 1, NONE),
    ("key, a line", |row, col, side| row.abs_diff(side / 2) < side / 8 && row == col + 1, NONE),
    (
        "key, scattered",
        |row, col, side| noise(row * side + col + 7) % (side * side / 100) as u64 == 0,
        NONE,
    ),
    ("key, a grid", |row, col, side| row % (side / 5) == 3 && col % (side / 5) == 3, NONE),
    (
        "both, scattered",
        |row, col, side| noise(row * side + col + 7) % (side * side / 30) as u64 == 0,
        |row, col, side| row == side / 3 && col == side / 2,
    ),
];
const NONE: Cells = |_, _, _| false;

/// The key's and the lock's sides, in eighths of the larger.
const SHAPES: [(usize, usize); 4] = [(8, 1), (8, 4), (8, 8), (4, 8)];

fn grid(side: usize, cell: impl Fn(usize, usize) -> bool) -> Grid {
    let mut cells = Vec::with_capacity(side * side);
    (0..side).for_each(|row| cells.extend((0..side).map(|col| cell(row, col))));
    Grid::from_bools(side, side, &cells).unwrap()
}

/// The lock is cut from the key's middle. If it is the larger, it is solid around the key.
fn puzzle(
    pattern: Cells,
    (in_key, in_lock): (Cells, Cells),
    key_side: usize,
    lock_side: usize,
) -> (Grid, Grid) {
    let key = grid(key_side, |row, col| pattern(row, col, key_side) != in_key(row, col, key_side));
    let cut = key_side.min(lock_side);
    let (skipped, margin) = ((key_side - cut) / 2, (lock_side - cut) / 2);
    let lock = grid(lock_side, |row, col| {
        let (row, col) = (row.wrapping_sub(margin), col.wrapping_sub(margin));
        row >= cut
            || col >= cut
            || pattern(row + skipped, col + skipped, key_side) == in_lock(row, col, cut)
    });
    (key, lock)
}

fn best_time(key: &Grid, lock: &Grid, runs: usize) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(solve(black_box(key), lock));
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap()
}

fn main() {
    // `cargo test` passes no `--bench`, and gets one small untimed pass.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let (sides, runs): (&[usize], _) =
        if is_timed { (&[512, 1024, 2048, 4096], 5) } else { (&[128], 1) };

    let mut slowest = vec![Duration::ZERO; sides.len()];
    println!("pattern, flaw, key:lock; microseconds at {sides:?}; worst doubling");
    for (pattern_name, pattern) in PATTERNS {
        for (flaw_name, in_key, in_lock) in FLAWS {
            for (key_part, lock_part) in SHAPES {
                let time = |&side: &usize| {
                    let (key, lock) = puzzle(
                        pattern,
                        (in_key, in_lock),
                        side * key_part / 8,
                        side * lock_part / 8,
                    );
                    best_time(&key, &lock, runs)
                };
                let times: Vec<Duration> = sides.iter().map(time).collect();
                slowest
                    .iter_mut()
                    .zip(&times)
                    .for_each(|(slowest, &time)| *slowest = time.max(*slowest));
                report(&format!("{pattern_name}, {flaw_name}, {key_part}:{lock_part}"), &times);
            }
        }
    }
    report("slowest at each side", &slowest);
}

fn report(name: &str, times: &[Duration]) {
    let growth = times.windows(2).map(|pair| pair[1].div_duration_f64(pair[0])).fold(0.0, f64::max);
    let micros: String = times.iter().map(|time| format!("{:>8}", time.as_micros())).collect();
    println!("{name:42}{micros}{growth:>7.1}");
}
