//! [`Lock`]: a grid prepared to be opened.

use core::fmt;

use super::Placement;
use super::sieve::Holes;
use super::small::{self, PreparedLock, Rows};
use crate::grid::Stored;
use crate::{Cpu, Grid};

/// A lock with its holes located, ready for any number of [`Key`](crate::Key)s.
///
/// It owns a copy of its grid, and allocates nothing when no side is over 64.
#[derive(Clone)]
pub struct Lock {
    /// Set when no side is over 32.
    pub(super) prepared: Option<PreparedLock>,
    /// Not yet looked for if no side is over 64, since only a larger key needs them.
    holes: Option<Holes>,
    grid: Grid,
}

impl Lock {
    /// Prepares `grid` as a lock.
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        Self::new_on(Cpu::detect(), grid)
    }

    /// [`Lock::new`] on a given code path.
    #[doc(hidden)]
    #[inline]
    pub fn new_on(cpu: Cpu, grid: &Grid) -> Self {
        let (prepared, holes) = match Rows::of(grid) {
            Some(rows) => (PreparedLock::new(cpu, &rows), None),
            None => (None, Holes::find(cpu, grid.view())),
        };
        Self { prepared, holes, grid: grid.clone() }
    }

    /// The grid that it was made from.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The first placement of a key that is not prepared.
    pub(crate) fn opened_by(&self, cpu: Cpu, key: Stored<'_>) -> Option<Placement> {
        match (Rows::of_stored(key), Rows::of(&self.grid)) {
            (Some(key), Some(lock)) => small::solve(cpu, &key, None, &lock),
            _ => super::pairs::solve_wide(cpu, key, Stored::Wide(self.grid.view())),
        }
    }

    /// `None` if it has none.
    #[inline]
    pub(super) fn holes(&self, cpu: Cpu) -> Option<Holes> {
        if self.grid.inline_rows().is_none() {
            self.holes
        } else {
            Holes::find(cpu, self.grid.view())
        }
    }
}

impl From<&Grid> for Lock {
    fn from(grid: &Grid) -> Self {
        Self::new(grid)
    }
}

impl PartialEq for Lock {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for Lock {}

impl core::hash::Hash for Lock {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.grid.hash(state);
    }
}

impl fmt::Debug for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Lock").field(&self.grid).finish()
    }
}
