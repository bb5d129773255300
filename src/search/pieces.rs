//! The one way from a caller's batch to its answers.
//!
//! A batch is packed and solved a piece at a time, in the same two [`Grids`], so that it passes
//! through the cache once and needs no memory in proportion to its length.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::ahead::Ahead;
use super::solve::solve_pairs_into;
use crate::grid::{Dimensions, Flat, count_whole, find_fault};
use crate::{Cpu, Error, Grid, Grids, Part, Placement};

/// The most puzzles in a piece.
const PIECE_PUZZLES: usize = 512;
/// The cells of a piece, in a stack that knows no better.
pub const PIECE_CELLS: usize = 1 << 18;
/// The most bytes of a stack that are fetched ahead. They must stay in the second cache.
pub const AHEAD_BYTES: usize = 1 << 17;

/// Solves many puzzles of one size from flat bytes: each key on the lock of the same index.
///
/// A size is `(rows, cols)`, and the cells lie as in [`Grids::from_cells`]. This is quicker than
/// making [`Grids`] of them, since it packs and solves a piece while the next comes from memory.
///
/// ```
/// let (keys, locks) = ([1, 1, 1, 1], [1, 0, 0, 0, 1, 0]);
/// let answers = lockfit::solve_cells((1, 2), &keys, (1, 3), &locks)?;
/// assert_eq!(answers[0].map(|placement| placement.col()), Some(1));
/// assert_eq!(answers[1], None);
///
/// let error = lockfit::solve_cells((1, 2), &[1, 1, 1, 7], (1, 3), &locks).unwrap_err();
/// assert_eq!(error.to_string(), "key 2, row 1, column 2 is 7, but a cell is 0 or 1");
/// # Ok::<(), lockfit::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Size`], [`Error::PartialGrid`] or [`Error::Unpaired`] before any puzzle is solved, or
/// [`Error::Cell`] for the first bad puzzle. Each looks at the key first.
pub fn solve_cells(
    key_size: (usize, usize),
    keys: &[u8],
    lock_size: (usize, usize),
    locks: &[u8],
) -> Result<Vec<Option<Placement>>, Error> {
    let keys = CellStack::new(Part::Key, key_size, keys)?;
    let locks = CellStack::new(Part::Lock, lock_size, locks)?;
    if keys.len != locks.len {
        return Err(Error::Unpaired { keys: keys.len, locks: locks.len });
    }
    let mut answers = vec![None; keys.len];
    solve(&keys, &locks, 0..keys.len, |piece| {
        answers[piece.first..][..piece.answers.len()].copy_from_slice(piece.answers);
        piece.bad.iter().try_for_each(|&(index, part)| {
            let stack = if part == Part::Key { &keys } else { &locks };
            let grid = Flat { size: stack.size, cells: stack.bytes(index..index + 1) };
            find_fault(part, grid).map_err(|error| error.in_grid(index))
        })
    })?;
    Ok(answers)
}

/// The keys, or the locks, of a batch, in the caller's memory and yet to be validated.
pub trait Stack: Sync {
    /// About how many cells the grids in `range` have.
    fn cells(&self, range: Range<usize>) -> usize;

    /// Appends the grids in `range`, which is not empty, to `grids`. If one is bad, it stops there
    /// or at any grid before. `scratch` is memory to use again.
    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>);

    /// The memory of the grids in `range`, if it is one run that is worth fetching ahead.
    fn bytes(&self, _range: Range<usize>) -> &[u8] {
        &[]
    }

    /// How many of its cells make a good piece.
    fn piece_cells(&self) -> usize {
        PIECE_CELLS
    }
}

/// Grids of one valid size, end to end, with a byte a cell.
pub struct CellStack<'a> {
    size: Dimensions,
    len: usize,
    cells: &'a [u8],
}

impl<'a> CellStack<'a> {
    pub fn new(part: Part, (rows, cols): (usize, usize), cells: &'a [u8]) -> Result<Self, Error> {
        Grid::check_size(part, rows, cols)?;
        let len = count_whole(part, rows * cols, 1, cells.len())?;
        Ok(Self { size: Dimensions { rows, cols }, len, cells })
    }
}

impl Stack for CellStack<'_> {
    fn cells(&self, range: Range<usize>) -> usize {
        self.bytes(range).len()
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, _: &mut Vec<u64>) {
        let Dimensions { rows, cols } = self.size;
        _ = grids.extend_from_cells(Cpu::detect(), Part::Grid, rows, cols, self.bytes(range));
    }

    fn bytes(&self, range: Range<usize>) -> &[u8] {
        let area = self.size.rows * self.size.cols;
        &self.cells[range.start * area..range.end * area]
    }

    fn piece_cells(&self) -> usize {
        AHEAD_BYTES
    }
}

/// The answers to a run of puzzles.
pub struct Piece<'a> {
    /// The index of the first in the batch.
    pub first: usize,
    /// `None` for a bad puzzle too.
    pub answers: &'a [Option<Placement>],
    /// Each bad puzzle's index in the batch, rising, and the first of its grids that is bad.
    pub bad: &'a [(usize, Part)],
}

/// Solves the puzzles in `range`, and hands each piece to `take` in order, until that fails.
pub fn solve<E>(
    keys: &dyn Stack,
    locks: &dyn Stack,
    range: Range<usize>,
    mut take: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let cpu = Cpu::detect();
    let (mut packed_keys, mut packed_locks) = (Grids::new(), Grids::new());
    let (mut scratch, mut bad) = (Vec::new(), Vec::new());
    let mut answers = [None; PIECE_PUZZLES];
    let mut pieces = split([keys, locks], range).peekable();
    while let Some(piece) = pieces.next() {
        bad.clear();
        let sides = [(Part::Key, keys, &mut packed_keys), (Part::Lock, locks, &mut packed_locks)];
        for (part, stack, grids) in sides {
            grids.clear();
            pack_all(stack, piece.clone(), grids, &mut scratch, |index| bad.push((index, part)));
        }
        let answers = &mut answers[..piece.len()];
        let next = [keys, locks].map(|stack| {
            let bytes = pieces.peek().map(|next| stack.bytes(next.clone()));
            bytes.filter(|bytes| bytes.len() <= AHEAD_BYTES).unwrap_or_default()
        });
        let ahead = &Ahead::new(next, piece.len());
        solve_pairs_into(cpu, [&packed_keys, &packed_locks], 0, ahead, answers);

        bad.sort_by_key(|&(index, _)| index);
        bad.dedup_by_key(|&mut (index, _)| index);
        bad.iter().for_each(|(index, _)| answers[index - piece.start] = None);
        take(Piece { first: piece.start, answers, bad: &bad })?;
    }
    Ok(())
}

/// Cuts `range` into pieces that none of `stacks` overfills, unless with a single grid.
pub fn split<const N: usize>(
    stacks: [&dyn Stack; N],
    mut range: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let most = stacks.iter().map(|stack| stack.piece_cells()).fold(0, usize::max);
    core::iter::from_fn(move || {
        let (first, mut len) = (range.start, range.len().min(PIECE_PUZZLES));
        while len > 1 && stacks.iter().any(|stack| stack.cells(first..first + len) > most) {
            len /= 2;
        }
        range.start += len;
        (len > 0).then_some(first..first + len)
    })
}

/// Appends a grid for each in `piece`. A single hole stands in for each that is `bad`.
pub fn pack_all(
    stack: &dyn Stack,
    piece: Range<usize>,
    grids: &mut Grids,
    scratch: &mut Vec<u64>,
    mut bad: impl FnMut(usize),
) {
    let before = grids.len();
    stack.pack(piece.clone(), grids, scratch);
    // The rest go one at a time, so that many bad grids do not each cost a pass over the piece.
    for index in piece.skip(grids.len() - before) {
        let before = grids.len();
        stack.pack(index..index + 1, grids, scratch);
        if grids.len() == before {
            bad(index);
            grids.push_words(1, 1, |_, _| 0);
        }
    }
}
