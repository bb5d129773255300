//! The inputs that make a plain search fail late at every offset, and how their cost grows.
//!
//! Each is a regular pattern, a lock cut from it, and flaws in the key or in the lock. Prints the
//! time of `solve` at each side, and the most that one doubling of both sides multiplies it by.
//! A puzzle that opens ends the search early, so it is marked with `*` and left out of the growth.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockfit::{Grid, solve};

/// Whether the cell at a row and column is a bump, or a flaw, in a grid of some side.
type Cells = fn(usize, usize, usize) -> bool;

/// True for about one seed in `count`.
fn one_in(count: usize, seed: usize) -> bool {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32).is_multiple_of(count as u64)
}

const PATTERNS: [(&str, Cells); 11] = [
    ("solid", |_, _, _| true),
    ("striped", |row, _, _| row % 2 == 0),
    ("upright stripes", |_, col, _| col % 3 == 0),
    ("chequered", |row, col, _| (row + col) % 2 == 0),
    ("diagonal", |row, col, _| row == col),
    ("diagonals", |row, col, _| (row + col) % 67 == 0),
    ("random diagonals", |row, col, _| one_in(2, row + col)),
    ("triangle", |row, col, side| row + col < side),
    ("lattice", |row, col, _| row % 97 == 0 && col % 89 == 0),
    ("nearly empty", |row, col, side| {
        one_in(side * side / 64, row * side + col) || (row, col) == (side / 4, side / 4)
    }),
    ("Thue-Morse", |row, col, _| (row.count_ones() + col.count_ones()) % 2 == 0),
];

/// Flaws for the key, and for the lock.
const FLAWS: [(&str, Cells, Cells); 7] = [
    ("lock's last cell", NONE, |row, col, side| row == side - 1 && col == side - 1),
    ("lock's middle", NONE, |row, col, side| row == side / 2 && col == side / 2 + 1),
    ("key's middle", |row, col, side| row == side / 2 - 1 && col == side / 2 - 1, NONE),
    ("key, a line", |row, col, side| row.abs_diff(side / 2) < side / 8 && row == col + 1, NONE),
    ("key, scattered", |row, col, side| one_in(side * side / 100, row * side + col + 7), NONE),
    ("key, a grid", |row, col, side| row % (side / 5) == 3 && col % (side / 5) == 3, NONE),
    (
        "both, scattered",
        |row, col, side| one_in(side * side / 30, row * side + col + 7),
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

#[derive(Clone, Copy, Default)]
struct Timing {
    best: Duration,
    opens: bool,
}

/// Takes the sides in turn, several times over, so that a noisy moment spoils none for good.
fn time(puzzles: &[(Grid, Grid)], rounds: usize) -> Vec<Timing> {
    let mut timings = vec![Timing { best: Duration::MAX, opens: false }; puzzles.len()];
    for _ in 0..rounds {
        for ((key, lock), timing) in puzzles.iter().zip(&mut timings) {
            for _ in 0..2 {
                let start = Instant::now();
                timing.opens = solve(black_box(key), lock).is_some();
                timing.best = timing.best.min(start.elapsed());
            }
        }
    }
    timings
}

fn main() {
    // `cargo test` passes no `--bench`, and gets one small untimed pass.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let (sides, rounds): (&[usize], _) =
        if is_timed { (&[512, 1024, 2048, 4096], 8) } else { (&[128], 1) };

    let mut slowest = vec![Timing::default(); sides.len()];
    println!("pattern, flaw, key:lock; microseconds at {sides:?}; worst doubling");
    for (pattern_name, pattern) in PATTERNS {
        for (flaw_name, in_key, in_lock) in FLAWS {
            for (key_part, lock_part) in SHAPES {
                let at_side = |&side: &usize| {
                    puzzle(pattern, (in_key, in_lock), side * key_part / 8, side * lock_part / 8)
                };
                let timings = time(&Vec::from_iter(sides.iter().map(at_side)), rounds);
                for (slowest, timing) in slowest.iter_mut().zip(&timings) {
                    slowest.best = slowest.best.max(timing.best);
                }
                report(&format!("{pattern_name}, {flaw_name}, {key_part}:{lock_part}"), &timings);
            }
        }
    }
    report("slowest at each side", &slowest);
}

fn report(name: &str, timings: &[Timing]) {
    let shut = timings.windows(2).filter(|pair| !pair[0].opens && !pair[1].opens);
    let growth = shut.map(|pair| pair[1].best.div_duration_f64(pair[0].best)).fold(0.0, f64::max);
    let show = |timing: &Timing| {
        format!("{:>8}{}", timing.best.as_micros(), if timing.opens { '*' } else { ' ' })
    };
    println!("{name:42}{}{growth:>6.1}", String::from_iter(timings.iter().map(show)));
}
