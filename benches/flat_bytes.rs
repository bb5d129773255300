//! The Rust time from flat bytes to placements, at 20×20 and out of the cache: what
//! `python_overhead.py` holds C and Python to.
//!
//! Given a folder, it also saves there each family's cells and answers, a byte each.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs, io};

use lockfit::generate::{Family, Generator};
use lockfit::{Grids, solve, solve_pairs};

const SIDE: usize = 20;
/// How many puzzles are packed and solved at a time.
const PIECE: usize = 1000;

fn main() -> io::Result<()> {
    let timed = env::args_os().any(|argument| argument == "--bench");
    let (puzzles, passes) = if timed { (200_000, 10) } else { (PIECE + 1, 1) };
    let folder = env::args_os().skip(1).find(|argument| argument != "--bench").map(PathBuf::from);
    for &family in Family::TIMED {
        let (mut keys, mut locks, mut opens) = (Vec::new(), Vec::new(), Vec::new());
        for puzzle in Generator::squares(family, SIDE, SIDE, 1).unwrap().take(puzzles) {
            keys.extend(puzzle.key.to_rows().concat());
            locks.extend(puzzle.lock.to_rows().concat());
            opens.push(u8::from(solve(&puzzle.key, &puzzle.lock).is_some()));
        }
        let best = (0..passes).map(|_| pass(&keys, &locks, &opens)).fold(f64::INFINITY, f64::min);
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
    // C and Python learn the size only at run time, too.
    let side = black_box(SIDE);
    let grids = |cells| Grids::from_cells(side, side, cells).unwrap();
    let pieces = keys.chunks(PIECE * side * side).zip(locks.chunks(PIECE * side * side));
    let start = Instant::now();
    for ((keys, locks), right) in pieces.zip(opens.chunks(PIECE)) {
        let answers = black_box(solve_pairs(&grids(keys), &grids(locks)).unwrap());
        assert!(answers.iter().map(|answer| u8::from(answer.is_some())).eq(right.iter().copied()));
    }
    start.elapsed().as_secs_f64() * 1e9 / opens.len() as f64
}
