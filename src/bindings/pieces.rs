//! The one way from a caller's batch to its answers.
//!
//! A batch is packed and solved a piece at a time, in the same two [`Grids`], so that it passes
//! through the cache once and needs no memory in proportion to its length.

use std::ops::Range;

use crate::search::solve_pairs_into;
use crate::{Cpu, Grids, Part, Placement};

/// The most puzzles in a piece.
const PIECE_PUZZLES: usize = 512;
/// The most cells in a piece of more than one puzzle.
const PIECE_CELLS: usize = 1 << 19;

/// The keys, or the locks, of a batch, in the caller's memory and yet to be validated.
pub trait Stack: Sync {
    /// About how many cells the grids in `range` have.
    fn cells(&self, range: Range<usize>) -> usize;

    /// Appends the grids in `range`, which is not empty, to `grids`. If one is bad, it stops there
    /// or at any grid before. `scratch` is memory to use again.
    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>);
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
    for piece in split(range, |piece| keys.cells(piece.clone()).saturating_add(locks.cells(piece)))
    {
        bad.clear();
        let sides = [(Part::Key, keys, &mut packed_keys), (Part::Lock, locks, &mut packed_locks)];
        for (part, stack, grids) in sides {
            grids.clear();
            pack_all(stack, piece.clone(), grids, &mut scratch, |index| bad.push((index, part)));
        }
        let answers = &mut answers[..piece.len()];
        solve_pairs_into(cpu, &packed_keys, &packed_locks, 0, answers);

        bad.sort_by_key(|&(index, _)| index);
        bad.dedup_by_key(|&mut (index, _)| index);
        bad.iter().for_each(|(index, _)| answers[index - piece.start] = None);
        take(Piece { first: piece.start, answers, bad: &bad })?;
    }
    Ok(())
}

/// Cuts `range` into pieces, given how many `cells` any part of it has.
pub fn split(
    mut range: Range<usize>,
    cells: impl Fn(Range<usize>) -> usize,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let (first, mut len) = (range.start, range.len().min(PIECE_PUZZLES));
        while len > 1 && cells(first..first + len) > PIECE_CELLS {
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
