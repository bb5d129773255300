//! The puzzles of `--puzzles`.

use std::path::Path;

use crate::cli::files;
use crate::cli::outcome::{Failure, Status};
use crate::generate::{CONTEST_SIDES, Puzzle};

/// They are all held in memory, at about a kilobyte each.
const MOST_PUZZLES: usize = 200_000;

pub fn read(path: &Path) -> Result<Vec<Puzzle>, Failure> {
    let mut puzzles = Vec::new();
    let status = files::Arguments::file(path).for_each(|name, record| {
        let Ok(puzzle) = record.puzzle else { return Ok(()) };
        let [key, lock] = [&puzzle.key, &puzzle.lock].map(|grid| (grid.rows(), grid.cols()));
        let is_allowed = |(rows, cols)| rows == cols && CONTEST_SIDES.contains(&rows);
        if !(is_allowed(key) && is_allowed(lock) && key <= lock) {
            return Err(Failure::new(format_args!(
                "{name}:{}: the key is {}x{} and the lock {}x{}, but a solution need only take the \
                 contest's sizes: squares with 3 <= key side <= lock side <= 20",
                record.line, key.0, key.1, lock.0, lock.1
            )));
        }
        if puzzles.len() == MOST_PUZZLES {
            return Err(Failure::new(format_args!(
                "{name}: check takes at most {MOST_PUZZLES} puzzles"
            )));
        }
        puzzles.push(puzzle);
        Ok(())
    })?;
    match status {
        Status::Done => Ok(puzzles),
        _ => Err(Failure::new("nothing was checked: --puzzles takes a file of sound puzzles")),
    }
}
