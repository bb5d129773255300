//! The Rust time from flat bytes to a placement, at 20×20: what `python_overhead.py` compares with.
//!
//! Given a folder, it also saves there each family's cells and answers, a byte each.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs, io};

use lockfit::generate::{Family, Generator};
use lockfit::{Grid, solve};

const SIDE: usize = 20;
const PUZZLES: usize = 8192;
const PASSES: usize = 40;

fn main() -> io::Result<()> {
    let folder = env::args_os().skip(1).find(|argument| argument != "--bench").map(PathBuf::from);
    for family in Family::TIMED {
        let (mut keys, mut locks, mut opens) = (Vec::new(), Vec::new(), Vec::new());
        for puzzle in Generator::squares(family, SIDE, SIDE, 1).unwrap().take(PUZZLES) {
            keys.extend(puzzle.key.to_rows().concat());
            locks.extend(puzzle.lock.to_rows().concat());
            opens.push(u8::from(solve(&puzzle.key, &puzzle.lock).is_some()));
        }
        let best = (0..PASSES).map(|_| pass(&keys, &locks, &opens)).fold(f64::INFINITY, f64::min);
        println!("{family} {best:.1} ns");
        if let Some(folder) = &folder {
            for (name, bytes) in [("keys", keys), ("locks", locks), ("opens", opens)] {
                fs::write(folder.join(format!("{family}.{name}")), bytes)?;
            }
        }
    }
    Ok(())
}

/// Nanoseconds a puzzle.
fn pass(keys: &[u8], locks: &[u8], opens: &[u8]) -> f64 {
    // Python learns the size only at run time, too.
    let side = black_box(SIDE);
    let grid = |cells| Grid::from_cells(side, side, cells).unwrap();
    let puzzles = keys.chunks_exact(side * side).zip(locks.chunks_exact(side * side));
    let start = Instant::now();
    for ((key, lock), &right) in puzzles.zip(opens) {
        assert_eq!(u8::from(black_box(solve(&grid(key), &grid(lock))).is_some()), right);
    }
    start.elapsed().as_secs_f64() * 1e9 / opens.len() as f64
}
