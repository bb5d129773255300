//! Puzzles that are timed together.
//!
//! They are kept packed. The forms that most solvers take are twenty times larger, and so are made
//! for a few puzzles at a time.

use std::hint::black_box;
use std::ops::Range;

use crate::Grids;
use crate::generate::Puzzle;

/// Too many for the branch predictor to learn.
const ENOUGH_PUZZLES: usize = 8192;
/// Of large puzzles, fewer are enough.
const ENOUGH_CELLS: u64 = 1 << 25;

/// The key's rows and columns, then the lock's.
pub type Shape = [usize; 4];

#[derive(Debug, Default)]
pub struct Workload {
    pub name: &'static str,
    pub keys: Grids,
    pub locks: Grids,
    /// The shape of them all, if they have one.
    pub shape: Option<Shape>,
    /// The cells of the largest puzzle, and of all.
    pub most_cells: usize,
    cells: u64,
    /// About how many bytes the puzzles take, and for how many there is known to be room.
    bytes: usize,
    room: usize,
}

/// There is no memory for another puzzle.
#[derive(Debug)]
pub struct OutOfMemory;

impl Workload {
    pub fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn has_enough(&self) -> bool {
        self.len() >= ENOUGH_PUZZLES || self.cells >= ENOUGH_CELLS
    }

    /// Refuses if `count` more puzzles like `puzzle` would not fit. To find out by allocating
    /// them would abort the process.
    pub fn make_room(&mut self, count: usize, puzzle: &Puzzle) -> Result<(), OutOfMemory> {
        /// For the puzzles that a solver is working on.
        const WORKING_SPACE: usize = 128 << 20;
        let bytes = self.bytes.saturating_add(count.saturating_mul(footprint(puzzle)));
        if bytes > self.room {
            self.room = bytes.saturating_add(WORKING_SPACE / 8);
            // A vector that grows asks for twice what it holds.
            let wanted = bytes.saturating_mul(2).saturating_add(WORKING_SPACE) - self.bytes;
            let mut probe = Vec::<u8>::new();
            if self.has_enough() || count > ENOUGH_PUZZLES {
                black_box(&mut probe).try_reserve_exact(wanted).or(Err(OutOfMemory))?;
            }
        }
        Ok(())
    }

    pub fn push(&mut self, puzzle: &Puzzle) -> Result<(), OutOfMemory> {
        self.make_room(1, puzzle)?;
        self.bytes += footprint(puzzle);
        let Puzzle { key, lock } = puzzle;
        let shape = [key.rows(), key.cols(), lock.rows(), lock.cols()];
        self.shape = (self.keys.is_empty() || self.shape == Some(shape)).then_some(shape);
        self.keys.push(key);
        self.locks.push(lock);

        let cells = key.rows() * key.cols() + lock.rows() * lock.cols();
        (self.most_cells, self.cells) = (self.most_cells.max(cells), self.cells + cells as u64);
        Ok(())
    }

    pub fn puzzles(&self, indices: Range<usize>) -> impl Iterator<Item = Puzzle> + Clone {
        indices.map_while(|at| Some(Puzzle { key: self.keys.get(at)?, lock: self.locks.get(at)? }))
    }
}

/// At most the bytes that a packed puzzle and its answers take.
fn footprint(Puzzle { key, lock }: &Puzzle) -> usize {
    let words = key.rows() * key.cols().div_ceil(32) + lock.rows() * lock.cols().div_ceil(32);
    4 * words + 48
}
