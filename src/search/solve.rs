//! Solving a puzzle that is not prepared, alone or in a batch.

use alloc::vec;
use alloc::vec::Vec;

use super::ahead::Ahead;
use super::placement::Placement;
use super::route;
use super::small::tiny::{self, TinyGrid};
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, dispatch, with_kernel};
use crate::grid::{ByteRows, Grid, Grids, Stored, StoredWords};
use crate::{Error, Part};

/// Tells whether the key opens the lock: the contest's own function.
///
/// Allocates nothing when no side is over 64.
///
/// ```
/// let key = vec![vec![1, 1]];
/// assert!(lockfit::solution(&key, &[[1, 0], [1, 0]])?);
/// assert!(!lockfit::solution(&key, &[[0, 1], [1, 0]])?);
/// # Ok::<(), lockfit::Error>(())
/// ```
///
/// # Errors
///
/// As [`Grid::from_rows`], naming the key or the lock. The key is looked at first.
#[inline]
pub fn solution<K: AsRef<[u8]>, L: AsRef<[u8]>>(key: &[K], lock: &[L]) -> Result<bool, Error> {
    solution_on(Cpu::detect(), key, lock)
}

/// [`solution`] on a given code path.
pub fn solution_on<K: AsRef<[u8]>, L: AsRef<[u8]>>(
    cpu: Cpu,
    key: &[K],
    lock: &[L],
) -> Result<bool, Error> {
    let sizes = [key.size(), lock.size()];
    if tiny::takes(sizes[0], sizes[1]) {
        if let (Some(key), Some(lock)) = (TinyGrid::from_rows(key), TinyGrid::from_rows(lock)) {
            return Ok(tiny::opens(cpu, &key, &lock));
        }
    } else if sizes.iter().all(|size| size.cols > 0 && size.is_narrow()) {
        // Two `Grid`s would be four times as much to clear and to fill.
        let [key_rows, lock_rows] = &mut [[0; NARROW_SIDE]; 2];
        let valid = dispatch!(cpu, |kernel| {
            // Rows are often allocations of their own. The CPU overlaps the waits for a few itself.
            if key.len() > 16 {
                key.iter().for_each(|row| kernel.prefetch(row.as_ref().as_ptr()));
                lock.iter().for_each(|row| kernel.prefetch(row.as_ref().as_ptr()));
            }
            key.pack_small(kernel, &mut key_rows[..key.len()])
                && lock.pack_small(kernel, &mut lock_rows[..lock.len()])
        });
        if valid {
            let key = Stored { size: sizes[0], words: StoredWords::Narrow(key_rows) };
            let lock = Stored { size: sizes[1], words: StoredWords::Narrow(lock_rows) };
            return Ok(route::solve(cpu, &key, &lock).is_some());
        }
    }
    solution_by_grids(cpu, key, lock)
}

/// For large grids and bad ones. It is apart so that small ones need no stack for a [`Grid`].
#[inline(never)]
fn solution_by_grids(
    cpu: Cpu,
    key: &[impl AsRef<[u8]>],
    lock: &[impl AsRef<[u8]>],
) -> Result<bool, Error> {
    let key = Grid::from_rows_on(cpu, Part::Key, key)?;
    let lock = Grid::from_rows_on(cpu, Part::Lock, lock)?;
    Ok(solve_on(cpu, &key, &lock).is_some())
}

/// Finds the first placement of `key` that opens `lock`.
///
/// Allocates nothing when no side is over 64. To use a key or a lock again, see
/// [`Key::fit`](crate::Key::fit).
///
/// ```
/// use lockfit::Grid;
///
/// let key = Grid::from_rows(&[[0, 0, 0],
///                             [1, 0, 0],
///                             [0, 1, 1]])?;
/// let lock = Grid::from_rows(&[[1, 1, 1],
///                              [1, 1, 0],
///                              [1, 0, 1]])?;
/// let placement = lockfit::solve(&key, &lock).unwrap();
/// assert_eq!((placement.turns(), placement.row(), placement.col()), (1, 1, 1));
/// # Ok::<(), lockfit::Error>(())
/// ```
#[inline]
#[must_use]
pub fn solve(key: &Grid, lock: &Grid) -> Option<Placement> {
    solve_on(Cpu::detect(), key, lock)
}

/// [`solve`] on a given code path.
#[inline]
pub fn solve_on(cpu: Cpu, key: &Grid, lock: &Grid) -> Option<Placement> {
    route::solve(cpu, &key.stored(), &lock.stored())
}

/// Solves `keys[i]` on `locks[i]` for every `i`, as [`solve`] would.
///
/// This is the fastest way through packed grids. With sides up to 64, only the answers are allocated.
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
    solve_pairs_into(cpu, [keys, locks], 0, &Ahead::default(), &mut answers);
    Ok(answers)
}

pub(super) fn blank_answers(keys: &Grids, locks: &Grids) -> Result<Vec<Option<Placement>>, Error> {
    if keys.len() != locks.len() {
        return Err(Error::Unpaired { keys: keys.len(), locks: locks.len() });
    }
    Ok(vec![None; keys.len()])
}

/// Fills `answers` with those of the pairs from `first` on, and meanwhile fetches what is
/// `ahead`. Every batch comes through here.
pub(super) fn solve_pairs_into(
    cpu: Cpu,
    grids: [&Grids; 2],
    first: usize,
    ahead: &Ahead<'_>,
    answers: &mut [Option<Placement>],
) {
    debug_assert!(grids.iter().all(|grids| first + answers.len() <= grids.len()));
    for (first, answers) in (first..).step_by(route::RUN).zip(answers.chunks_mut(route::RUN)) {
        with_kernel!(cpu, |kernel| route::solve_run(cpu, kernel, grids, first, ahead, answers));
    }
}
