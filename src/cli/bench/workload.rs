//! The puzzles to time.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use crate::cli::generate::{Draws, family_parser};
use crate::cli::{Failure, Status, input, warn};
use crate::generate::{Family, Generator, Puzzle};

/// Enough that the branch predictor cannot learn them.
const DEFAULT_COUNT: usize = 8192;
/// Unless a count is given, puzzles stop at this many cells, which are all kept as bytes.
const DEFAULT_CELLS: usize = 1 << 25;
const DEFAULT_SIZE: (usize, usize) = (20, 20);

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Time your own puzzles, in any form that solve reads
    #[arg(long, value_name = "FILE", conflicts_with_all = ["family", "seed", "key_size", "lock_size"])]
    pub puzzles: Option<PathBuf>,
    /// How many puzzles of each family, or of the file [default: 8192, or fewer large ones]
    #[arg(long, value_name = "N")]
    count: Option<NonZero<usize>>,
    /// The kind of puzzle; may be repeated [default: the first five]
    #[arg(long, value_name = "F", value_parser = family_parser())]
    family: Vec<Family>,
    #[command(flatten)]
    draws: Draws,
}

/// Puzzles that are timed together. There is at least one.
#[derive(Debug)]
pub struct Workload {
    pub name: &'static str,
    pub puzzles: Vec<Puzzle>,
    cells: usize,
}

impl Arguments {
    pub fn load(&self) -> Result<Vec<Workload>, Failure> {
        if let Some(path) = &self.puzzles {
            return Ok(vec![self.read(path)?]);
        }
        let families = if self.family.is_empty() { &Family::TIMED[..] } else { &self.family };
        families.iter().map(|&family| self.make(family)).collect()
    }

    fn make(&self, family: Family) -> Result<Workload, Failure> {
        let (key, lock) = match (self.draws.key_size, self.draws.lock_size) {
            (None, None) => (Some(DEFAULT_SIZE), Some(DEFAULT_SIZE)),
            given => given,
        };
        let mut generator =
            Generator::new(family, key, lock, self.draws.seed).map_err(Failure::new)?;
        let mut workload = Workload { name: family.name(), puzzles: Vec::new(), cells: 0 };
        while self.add(&mut workload, generator.puzzle()) {}
        Ok(workload)
    }

    fn read(&self, path: &Path) -> Result<Workload, Failure> {
        let mut workload = Workload { name: "file", puzzles: Vec::new(), cells: 0 };
        let mut left_out = 0_u64;
        let status = input::Arguments::file(path).for_each(|record| {
            left_out +=
                u64::from(record.puzzle.is_ok_and(|puzzle| !self.add(&mut workload, puzzle)));
            Ok(())
        })?;
        if status != Status::Done || workload.puzzles.is_empty() {
            return Err(Failure::new("nothing was timed: that takes a file of sound puzzles"));
        }
        if left_out > 0 {
            let kept = workload.puzzles.len();
            warn(format_args!("lockfit: timing the first {kept} puzzles; --count takes more"));
        }
        Ok(workload)
    }

    /// `false` if the workload is full.
    fn add(&self, workload: &mut Workload, puzzle: Puzzle) -> bool {
        let has_room = match self.count {
            Some(count) => workload.puzzles.len() < count.get(),
            None => workload.puzzles.len() < DEFAULT_COUNT && workload.cells < DEFAULT_CELLS,
        };
        if has_room {
            let Puzzle { key, lock } = &puzzle;
            workload.cells += key.rows() * key.cols() + lock.rows() * lock.cols();
            workload.puzzles.push(puzzle);
        }
        has_room
    }
}
