//! The solver's public face, and the choice of search, which [`Route`] makes.

mod crop;
mod key;
mod lock;
mod pairs;
#[cfg(feature = "rayon")]
mod parallel;
mod placement;
mod placements;
mod route;
mod sieve;
mod small;

pub use key::Key;
pub use lock::Lock;
#[allow(unused_imports, reason = "only some features have batches of their own")]
pub(crate) use pairs::solve_pairs_into;
pub use pairs::{solve_pairs, solve_pairs_on};
#[cfg(feature = "rayon")]
pub use parallel::{par_solve_pairs, solve_batch};
pub use placement::Placement;
pub use placements::Placements;

use crate::cpu::{Cpu, Kernel, SQUARE, dispatch};
use crate::grid::{Source, View};
use crate::{Error, Grid, Part};
use crop::Crop;
use route::Route;
use sieve::Holes;
use small::{Rows, Size, Words};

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
    let sizes = [key.size(), lock.size()].map(|(rows, cols)| Size { rows, cols });
    if sizes.iter().all(|size| size.cols > 0 && size.longest() <= SQUARE) {
        let [key_rows, lock_rows] = &mut [[0; SQUARE]; 2];
        let valid = dispatch!(cpu, |kernel| {
            // Rows are often allocations of their own. Asking for all at once overlaps the waits.
            key.iter().for_each(|row| kernel.prefetch(row.as_ref().as_ptr()));
            lock.iter().for_each(|row| kernel.prefetch(row.as_ref().as_ptr()));
            key.pack_narrow(kernel, &mut key_rows[..key.len()])
                && lock.pack_narrow(kernel, &mut lock_rows[..lock.len()])
        });
        if valid {
            let key = Rows { size: sizes[0], words: Words::Narrow(key_rows) };
            let lock = Rows { size: sizes[1], words: Words::Narrow(lock_rows) };
            return Ok(small::solve(cpu, &key, None, &lock).is_some());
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
    match (Rows::of(key), Rows::of(lock)) {
        (Some(key), Some(lock)) if Route::of(key.size, lock.size) == Route::Small => {
            small::solve(cpu, &key, None, &lock)
        }
        _ => solve_large(cpu, key.view(), lock.view()),
    }
}

/// A puzzle that the small searches do not take as it is.
fn solve_large(cpu: Cpu, key: View<'_>, lock: View<'_>) -> Option<Placement> {
    let size = Size::of(key);
    let Some(holes) = Holes::find(cpu, lock) else { return Some(size.off_the_lock()) };
    if Route::of(size, Size::of(lock)) == Route::Crop {
        let Crop { lock, corner } = &Crop::new(size, lock, holes)?;
        return solve_on(cpu, &key.to_grid(), lock).map(|placement| corner.restore(placement));
    }
    sieve::solve(cpu, key, lock, holes)
}
