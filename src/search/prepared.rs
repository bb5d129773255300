//! [`Key`] and [`Lock`]: grids prepared for many puzzles, and [`Placements`], which lists the answers.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;

use super::placement::Placement;
use super::route::{self, Route};
use super::sieve::{self, Holes};
use super::small::narrow::{NarrowKey, NarrowLock, OutlineListing, ProbesListing};
use super::small::tiny;
use crate::cpu::Cpu;
use crate::grid::{Grid, Stored, Turn};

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
    narrow: Option<NarrowKey>,
    /// Turns 1 to 3 when a side is over 64, and otherwise empty.
    pub(super) large_turns: Vec<Grid>,
    grid: Grid,
}

impl Key {
    /// Prepares `grid` as a key.
    pub fn new(grid: &Grid) -> Self {
        Self::new_on(Cpu::detect(), grid)
    }

    /// [`Key::new`] on a given code path, which its searches keep to.
    #[doc(hidden)]
    pub fn new_on(cpu: Cpu, grid: &Grid) -> Self {
        let size = grid.size();
        let narrow = size.is_narrow().then(|| NarrowKey::new(cpu, &grid.stored()));
        let further = if size.is_small() { &[] } else { &Turn::ALL[1..] };
        let large_turns = further.iter().map(|&turn| grid.turned(cpu, turn)).collect();
        Self { cpu, narrow, large_turns, grid: grid.clone() }
    }

    /// The grid that it was made from.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Finds the first placement that opens `lock`.
    #[must_use]
    pub fn fit(&self, lock: &Lock) -> Option<Placement> {
        let (cpu, route) = (self.cpu, Route::of(self.grid.size(), lock.grid.size()));
        match (route, &self.narrow, &lock.narrow) {
            // Probes are quicker compiled for the key's own side than prepared for the longest.
            (Route::Tiny | Route::Outline(_), Some(key), Some(lock)) => {
                route::fit_narrow(cpu, route, key, lock)
            }
            _ => lock.opened_by(cpu, &self.grid.stored(), &self.large_turns),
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
        let (cpu, route) = (self.cpu, Route::of(self.grid.size(), lock.grid.size()));
        Placements(match (route, &self.narrow, &lock.narrow) {
            (Route::Tiny, Some(key), Some(lock)) => Search::Tiny(key.tiny(cpu, lock)),
            (Route::Outline(_), Some(key), Some(lock)) => Search::Outline(key.outline(cpu, lock)),
            (Route::Probes(_), Some(key), Some(lock)) => Search::Probes(key.probes(cpu, lock)),
            _ => return self.placements_with_budget(lock, None),
        })
    }

    /// [`Key::placements`] by the sieve, which takes any puzzle. If `steps` are given, it hands over
    /// after so many in a turn: with 0 at once, and with `usize::MAX` never.
    #[doc(hidden)]
    pub fn placements_with_budget<'a>(
        &'a self,
        lock: &'a Lock,
        steps: Option<usize>,
    ) -> Placements<'a> {
        let (cpu, key, turns) = (self.cpu, self.grid.view(), &self.large_turns);
        Placements(match lock.holes(cpu) {
            Some(holes) => {
                Search::Sieve(sieve::Listing::new(cpu, key, turns, lock.grid.view(), holes, steps))
            }
            None => Search::NoHoles(Some(Placement::off_the_lock(key.size()))),
        })
    }
}

/// A lock with its holes located, ready for any number of [`Key`]s.
///
/// It owns a copy of its grid, and allocates nothing when no side is over 64.
#[derive(Clone)]
pub struct Lock {
    /// Set when no side is over 32, and there is a hole.
    narrow: Option<NarrowLock>,
    /// Set when a side is over 32, and there is a hole.
    wide_holes: Option<Holes>,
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
        let is_narrow = grid.size().is_narrow();
        Self {
            narrow: if is_narrow { NarrowLock::new(cpu, &grid.stored()) } else { None },
            wide_holes: if is_narrow { None } else { Holes::find(cpu, grid.view()) },
            grid: grid.clone(),
        }
    }

    /// The grid that it was made from.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The first placement of `key`. `turns` are its turns 1 to 3, or empty.
    pub(crate) fn opened_by(
        &self,
        cpu: Cpu,
        key: &Stored<'_>,
        turns: &[Grid],
    ) -> Option<Placement> {
        match Route::of(key.size, self.grid.size()) {
            Route::Crop | Route::Sieve => {
                route::fit_large(cpu, key, turns, self.grid.view(), self.holes(cpu))
            }
            _ => route::solve(cpu, key, &self.grid.stored()),
        }
    }

    /// The box around the holes, if there are any.
    pub(super) fn holes(&self, cpu: Cpu) -> Option<Holes> {
        if self.narrow.is_some() { Holes::find(cpu, self.grid.view()) } else { self.wide_holes }
    }
}

/// A prepared grid is converted, compared, hashed and printed as its grid.
macro_rules! like_its_grid {
    ($($name:ident),*) => {$(
        impl From<&Grid> for $name {
            fn from(grid: &Grid) -> Self {
                Self::new(grid)
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.grid == other.grid
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.grid.hash(state);
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.grid).finish()
            }
        }
    )*};
}
like_its_grid!(Key, Lock);

/// Every placement of a key that opens a lock, in order. Made by [`Key::placements`].
///
/// Its memory does not grow with the number of placements.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Placements<'a>(Search<'a>);

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "small puzzles must not allocate")]
enum Search<'a> {
    NoHoles(Option<Placement>),
    Tiny(tiny::TinyListing),
    Outline(OutlineListing<'a>),
    Probes(ProbesListing<'a>),
    Sieve(sieve::Listing<'a>),
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        match &mut self.0 {
            Search::NoHoles(only) => only.take(),
            Search::Tiny(listing) => listing.next(),
            Search::Outline(listing) => listing.next(),
            Search::Probes(listing) => listing.next(),
            Search::Sieve(listing) => listing.next(),
        }
    }
}

impl FusedIterator for Placements<'_> {}

impl fmt::Debug for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}
