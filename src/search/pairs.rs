//! Batches: each of many keys on its own lock.

use alloc::vec;
use alloc::vec::Vec;

use super::{Placement, solve_on};
use crate::cpu::Cpu;
use crate::grid::Stored;
use crate::{Error, Grids};

/// Solves `keys[i]` on `locks[i]` for every `i`, as [`solve`](crate::solve) would.
///
/// This is the fastest way through a batch. With sides up to 64, only the answers are allocated.
///
/// ```
/// use lockfit::Grids;
///
/// let keys = Grids::from_cells(1, 2, &[1, 1, 1, 1])?;
/// let locks = Grids::from_cells(1, 3, &[1, 0, 0, 0, 1, 0])?;
/// let answers = lockfit::solve_pairs(&keys, &locks)?;
/// assert_eq!(answers[0].map(|placement| placement.col()), Some(1));
/// assert_eq!(answers[1], None);
/// # Ok::<(), lockfit::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Unpaired`] if there are more of one than of the other.
pub fn solve_pairs(keys: &Grids, locks: &Grids) -> Result<Vec<Option<Placement>>, Error> {
    solve_pairs_on(Cpu::detect(), keys, locks)
}

/// [`solve_pairs`] on a given code path.
pub fn solve_pairs_on(
    cpu: Cpu,
    keys: &Grids,
    locks: &Grids,
) -> Result<Vec<Option<Placement>>, Error> {
    let mut answers = blank_answers(keys, locks)?;
    solve_pairs_into(cpu, keys, locks, 0, &mut answers);
    Ok(answers)
}

pub(super) fn blank_answers(keys: &Grids, locks: &Grids) -> Result<Vec<Option<Placement>>, Error> {
    if keys.len() != locks.len() {
        return Err(Error::Unpaired { keys: keys.len(), locks: locks.len() });
    }
    Ok(vec![None; keys.len()])
}

/// Fills `answers` with those of the pairs from `first` on. Every batch comes through here.
pub(crate) fn solve_pairs_into(
    cpu: Cpu,
    keys: &Grids,
    locks: &Grids,
    first: usize,
    answers: &mut [Option<Placement>],
) {
    for (index, answer) in (first..).zip(answers) {
        *answer = solve_stored(cpu, keys.stored(index), locks.stored(index));
    }
}

/// [`solve`](crate::solve) for two of [`Grids`].
pub(crate) fn solve_stored(cpu: Cpu, key: Stored<'_>, lock: Stored<'_>) -> Option<Placement> {
    solve_on(cpu, &key.to_grid(), &lock.to_grid())
}
