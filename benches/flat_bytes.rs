//! The Rust time from flat bytes to placements, at 20×20 and out of the cache: what
//! `python_overhead.py` holds C and Python to.
//!
//! Given a folder, it also saves there each family's cells and answers, a byte each.

mod timing;

use std::hint::black_box;
use std::path::PathBuf;
use std::{env, fs, io};

use lockfit::generate::{Family, Generator};
use lockfit::{solve, solve_cells};

const SIDE: usize = 20;

fn main() -> io::Result<()> {
    let puzzles = if timing::is_timed() { 200_000 } else { 1000 };
    let folder = env::args_os().skip(1).find(|argument| argument != "--bench").map(PathBuf::from);
    for &family in Family::TIMED {
        let (mut keys, mut locks, mut opens) = (Vec::new(), Vec::new(), Vec::new());
        for puzzle in Generator::squares(family, SIDE, SIDE, 1).unwrap().take(puzzles) {
            keys.extend(puzzle.key.to_rows().concat());
            locks.extend(puzzle.lock.to_rows().concat());
            opens.push(u8::from(solve(&puzzle.key, &puzzle.lock).is_some()));
        }
        let time = timing::race(10, 1, &mut [timing::rival(|_| pass(&keys, &locks, &opens))])[0];
        println!("{family} {:.1} ns", time / puzzles as f64);
        if let Some(folder) = &folder {
            for (name, bytes) in [("keys", keys), ("locks", locks), ("opens", opens)] {
                fs::write(folder.join(format!("{family}.{name}")), bytes)?;
            }
        }
    }
    Ok(())
}

fn pass(keys: &[u8], locks: &[u8], opens: &[u8]) {
    // C and Python learn the size only at run time, too.
    let size = black_box((SIDE, SIDE));
    let answers = solve_cells(size, keys, size, locks).unwrap();
    assert!(answers.iter().map(|answer| u8::from(answer.is_some())).eq(opens.iter().copied()));
}
