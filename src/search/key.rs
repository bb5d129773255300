//! [`Key`]: a grid prepared to open locks.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::outline::{self, KeyOutline};
use super::placements::Finder;
use super::sieve::{self, Listing};
use super::{Lock, Placement, Placements};
use crate::{Cpu, Grid};

/// A key with its four turns computed once, ready for any number of [`Lock`]s.
///
/// It owns its data, and can be shared between threads. When no side is over 64, neither making
/// it nor [`fit`](Self::fit) allocates.
///
/// ```
/// use lockfit::{Grid, Key, Lock};
///
/// let key = Key::new(&Grid::from_rows(&[[1, 1]])?);
/// let upright = Lock::new(&Grid::from_rows(&[[1, 0], [1, 0]])?);
/// let diagonal = Lock::new(&Grid::from_rows(&[[0, 1], [1, 0]])?);
///
/// assert_eq!(key.fit(&upright).map(|placement| placement.turns()), Some(1));
/// assert_eq!(key.fit(&diagonal), None);
/// # Ok::<(), lockfit::Error>(())
/// ```
#[derive(Clone)]
pub struct Key {
    pub(super) cpu: Cpu,
    /// Set when no side is over 32.
    outline: Option<KeyOutline>,
    pub(super) turns: [Grid; 4],
}

impl Key {
    /// Prepares `grid` as a key.
    pub fn new(grid: &Grid) -> Self {
        Self::new_on(Cpu::detect(), grid)
    }

    /// [`Key::new`] on a given code path, which its searches keep to.
    #[doc(hidden)]
    pub fn new_on(cpu: Cpu, grid: &Grid) -> Self {
        Self {
            cpu,
            outline: KeyOutline::new(cpu, grid),
            turns: [0, 1, 2, 3].map(|turns| grid.turned(cpu, turns)),
        }
    }

    /// The grid that it was made from.
    pub fn grid(&self) -> &Grid {
        &self.turns[0]
    }

    /// Finds the first placement that opens `lock`.
    #[inline]
    #[must_use]
    pub fn fit(&self, lock: &Lock) -> Option<Placement> {
        match (&self.outline, &lock.outline) {
            (Some(key), Some(lock)) if outline::takes(key, lock) => {
                outline::fit(self.cpu, key, lock)
            }
            _ => self.fit_by_sieve(lock),
        }
    }

    /// Lists every placement that opens `lock`, in order, finding each only when it is asked for.
    ///
    /// Turns that look alike are not merged.
    ///
    /// ```
    /// # use lockfit::{Grid, Key, Lock};
    /// let key = Key::new(&Grid::from_rows(&[[1, 1]])?);
    /// let lock = Lock::new(&Grid::from_rows(&[[0, 0], [1, 1]])?);
    ///
    /// let all: Vec<_> = key.placements(&lock).map(|p| (p.turns(), p.row(), p.col())).collect();
    /// assert_eq!(all, [(0, 0, 0), (2, 0, 0)]);
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    pub fn placements<'a>(&'a self, lock: &'a Lock) -> Placements<'a> {
        Placements(match lock.holes(self.cpu) {
            Some(holes) => {
                Finder::Large(Listing::new(self.cpu, &self.turns, lock.grid().view(), holes))
            }
            None => Finder::NoHoles(Some(self.off_the_lock())),
        })
    }

    fn fit_by_sieve(&self, lock: &Lock) -> Option<Placement> {
        let Some(holes) = lock.holes(self.cpu) else {
            return Some(self.off_the_lock());
        };
        sieve::fit(self.cpu, &self.turns, lock.grid().view(), holes)
    }

    pub(super) fn off_the_lock(&self) -> Placement {
        Placement::off_the_lock(self.grid().rows(), self.grid().cols())
    }
}

impl From<&Grid> for Key {
    fn from(grid: &Grid) -> Self {
        Self::new(grid)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.grid() == other.grid()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid().hash(state);
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(self.grid()).finish()
    }
}
