//! [`Key`]: a grid prepared to open locks.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::crop::{Corner, Crop};
use super::placements::Finder;
use super::sieve::{self, Holes, Listing};
use super::small::{self, PreparedKey, Rows, Size};
use super::{Lock, Placement, Placements, Route};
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
    prepared: Option<PreparedKey>,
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
        let turns = [0, 1, 2, 3].map(|turns| grid.turned(cpu, turns));
        let turned = Rows::of(&turns[1]);
        let prepared = Rows::of(grid).and_then(|key| PreparedKey::new(cpu, &key, turned.as_ref()));
        Self { cpu, prepared, turns }
    }

    /// The grid that it was made from.
    pub fn grid(&self) -> &Grid {
        &self.turns[0]
    }

    /// Finds the first placement that opens `lock`.
    #[inline]
    #[must_use]
    pub fn fit(&self, lock: &Lock) -> Option<Placement> {
        match (&self.prepared, &lock.prepared) {
            (Some(key), Some(lock)) if key.suits(lock) => key.fit(self.cpu, lock),
            _ => self.fit_from_turns(lock),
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
        let small = |key: &Rows<'_>, turned: Option<&Rows<'_>>, lock: &Rows<'_>, corner: Corner| {
            Finder::Small(small::Listing::new(self.cpu, key, turned, lock), corner)
        };
        let large = |holes: Holes| {
            Finder::Large(Listing::new(self.cpu, &self.turns, lock.grid().view(), holes))
        };
        let known =
            |only: Option<Placement>| Finder::Small(small::Listing::Known(only), Corner::default());
        Placements(self.search(lock, known, small, large))
    }

    fn fit_from_turns(&self, lock: &Lock) -> Option<Placement> {
        let small = |key: &Rows<'_>, turned: Option<&Rows<'_>>, lock: &Rows<'_>, corner: Corner| {
            small::solve(self.cpu, key, turned, lock).map(|placement| corner.restore(placement))
        };
        let large = |holes: Holes| sieve::fit(self.cpu, &self.turns, lock.grid().view(), holes);
        self.search(lock, |known| known, small, large)
    }

    /// Passes the puzzle to the `small` or the `large` search, unless its answer is `known`.
    #[inline(always)]
    fn search<T>(
        &self,
        lock: &Lock,
        known: impl FnOnce(Option<Placement>) -> T,
        small: impl FnOnce(&Rows<'_>, Option<&Rows<'_>>, &Rows<'_>, Corner) -> T,
        large: impl FnOnce(Holes) -> T,
    ) -> T {
        let (key, turned) = (Rows::of(self.grid()), Rows::of(&self.turns[1]));
        let route = Route::of(Size::of(self.grid().view()), Size::of(lock.grid().view()));
        if let (Route::Small, Some(key), Some(lock)) = (route, &key, &Rows::of(lock.grid())) {
            return small(key, turned.as_ref(), lock, Corner::default());
        }
        let Some(holes) = lock.holes(self.cpu) else { return known(Some(self.off_the_lock())) };
        let (Route::Crop, Some(key)) = (route, key) else { return large(holes) };
        let crop = Crop::new(key.size, lock.grid().view(), holes);
        match crop.as_ref().and_then(|crop| Some((Rows::of(&crop.lock)?, crop.corner))) {
            Some((lock, corner)) => small(&key, turned.as_ref(), &lock, corner),
            None => known(None),
        }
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
