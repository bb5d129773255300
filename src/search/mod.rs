//! The solver's public face, and the choice between its two searches.
//!
//! [`outline`] answers contest-sized puzzles in a few dozen vector steps. [`sieve`] takes every
//! other shape, and lists all placements.

mod key;
mod lock;
mod outline;
mod pairs;
#[cfg(feature = "rayon")]
mod parallel;
mod placement;
mod placements;
mod sieve;

pub use key::Key;
pub use lock::Lock;
pub use pairs::{solve_pairs, solve_pairs_on};
#[allow(unused_imports)]
pub(crate) use pairs::{solve_pairs_into, solve_stored};
#[cfg(feature = "rayon")]
pub use parallel::{par_solve_pairs, solve_batch};
pub use placement::Placement;
pub use placements::Placements;

use crate::cpu::{Cpu, Kernel, SQUARE, Square, dispatch};
use crate::grid::Source;
use crate::{Error, Grid, Part};
use outline::Shape;
use sieve::Holes;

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
    if let Some(shape) = Shape::new(key.size(), lock.size()) {
        let mut squares: [Square; 2] = [[0; SQUARE]; 2];
        let [key_rows, lock_rows] = &mut squares;
        let valid = dispatch!(cpu, |kernel| {
            // Rows are often allocations of their own. Asking for all at once overlaps the waits.
            key.iter().for_each(|row| kernel.prefetch(row.as_ref().as_ptr()));
            lock.iter().for_each(|row| kernel.prefetch(row.as_ref().as_ptr()));
            key.pack_narrow(kernel, &mut key_rows[..key.len()], |row| row as u32)
                && lock.pack_narrow(kernel, &mut lock_rows[..lock.len()], |row| row as u32)
        });
        if valid {
            return Ok(outline::solve_squares(cpu, shape, key_rows, lock_rows).is_some());
        }
    }
    let key = Grid::from_rows_on(cpu, Part::Key, key)?;
    let lock = Grid::from_rows_on(cpu, Part::Lock, lock)?;
    Ok(solve_on(cpu, &key, &lock).is_some())
}

/// Finds the first placement of `key` that opens `lock`.
///
/// Allocates nothing when no side is over 64. To use a key or a lock again, see [`Key::fit`].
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
    let shape = Shape::new((key.rows(), key.cols()), (lock.rows(), lock.cols()));
    match (shape, key.inline_rows(), lock.inline_rows()) {
        (Some(shape), Some(key), Some(lock)) => outline::solve_words(cpu, shape, key, lock),
        _ => solve_by_sieve(cpu, key, lock),
    }
}

fn solve_by_sieve(cpu: Cpu, key: &Grid, lock: &Grid) -> Option<Placement> {
    let Some(holes) = Holes::find(cpu, lock.view()) else {
        return Some(Placement::off_the_lock(key.rows(), key.cols()));
    };
    sieve::solve(cpu, key.view(), lock.view(), holes)
}
