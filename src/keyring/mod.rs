//! [`Keyring`]: an index that finds, among many keys, those that open a lock.
//!
//! A key that is no larger than its lock has a corner inside it. Turn both until that corner is
//! the top-left one. The lock's first hole then lies under one of a few bumps of the key, its
//! [`anchor`]s, and around that cell the key's bumps are the lock's holes.
//!
//! So each anchor is filed in a [`table`] by the hash of a [`window`] around it, and a lock looks
//! up the window around its first hole, once for each of its four corners. What it finds are only
//! [`proposals`], which [`compare`] checks exactly.

mod anchor;
mod build;
mod compare;
mod matches;
mod proposals;
mod sides;
mod table;
mod window;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use crate::{Cpu, Grids, Lock};
use build::{KeyIndex, Threads};
pub use matches::Matches;
use table::GoOn;

/// Many keys, indexed to tell which of them open a lock.
///
/// It gives exactly what [`solve`](crate::solve) on every key gives, usually without looking at
/// more than a few. Keys may be of any sizes, and may repeat. A key with a side longer than the
/// lock's shorter one is not covered by the index, and is tried in full.
///
/// A keyring never changes, so threads can share it. It takes less than 1 KB for each key of up to
/// 32×32 cells.
///
/// ```
/// use lockfit::{Grid, Grids, Keyring, Lock};
///
/// let ring = Keyring::new(Grids::from_cells(2, 2, &[1, 0,
///                                                   0, 1,
///
///                                                   1, 1,
///                                                   0, 0])?);
/// let lock = Lock::new(&Grid::from_rows(&[[1, 0, 1],
///                                         [1, 0, 1],
///                                         [1, 1, 1]])?);
/// let found: Vec<_> = ring.matches(&lock).map(|(index, at)| (index, at.turns())).collect();
/// assert_eq!(found, [(1, 1)]);
/// # Ok::<(), lockfit::Error>(())
/// ```
#[derive(Clone)]
pub struct Keyring {
    cpu: Cpu,
    keys: Grids,
    index: KeyIndex,
}

/// Whether so many bytes could be had now. A failed allocation aborts the process, so this is asked
/// before a large one.
pub fn can_allocate(bytes: usize) -> bool {
    core::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

impl Keyring {
    /// Indexes `keys`, on the calling thread.
    pub fn new(keys: Grids) -> Self {
        Self::new_on(Cpu::detect(), keys)
    }

    /// [`Keyring::new`] on a given code path.
    #[doc(hidden)]
    pub fn new_on(cpu: Cpu, keys: Grids) -> Self {
        Self::build(cpu, keys, Threads::One)
    }

    /// [`Keyring::new`] on the threads of the current rayon pool.
    #[cfg(feature = "rayon")]
    pub fn par_new(keys: Grids) -> Self {
        Self::build(Cpu::detect(), keys, Threads::Pool)
    }

    /// [`Keyring::new`], or [`Keyring::par_new`] if `in_pool`. It is abandoned once `go_on` gives
    /// `None`, or if there is no room for the bytes that the index will take.
    #[cfg(feature = "rayon")]
    #[doc(hidden)]
    pub fn try_new(
        keys: Grids,
        in_pool: bool,
        go_on: GoOn<'_>,
        has_room: fn(usize) -> bool,
    ) -> Option<Self> {
        let threads = if in_pool { Threads::Pool } else { Threads::One };
        Self::try_build(Cpu::detect(), keys, threads, go_on, has_room)
    }

    fn build(cpu: Cpu, keys: Grids, threads: Threads) -> Self {
        Self::try_build(cpu, keys, threads, &|| Some(()), |_| true)
            .expect("the build was not abandoned")
    }

    fn try_build(
        cpu: Cpu,
        mut keys: Grids,
        threads: Threads,
        go_on: GoOn<'_>,
        has_room: fn(usize) -> bool,
    ) -> Option<Self> {
        keys.shrink_to_fit();
        Some(Self { cpu, index: KeyIndex::new(cpu, &keys, threads, go_on, has_room)?, keys })
    }

    /// How many keys there are.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The keys, in the order given.
    pub fn keys(&self) -> &Grids {
        &self.keys
    }

    /// Each key that opens `lock`, by rising index, with its first placement.
    ///
    /// Keys are compared as the iterator advances, so taking only the first is cheap even where
    /// thousands open. Nothing is allocated when no side is over 64.
    pub fn matches<'a>(&'a self, lock: &'a Lock) -> Matches<'a> {
        self.matches_in(lock, 0..self.len())
    }

    /// As [`matches`](Self::matches), for the keys at the indexes in `range` only. Indexes past the
    /// last key are ignored.
    ///
    /// One `next()` of `matches` may have to try every key. This takes about as long as
    /// [`solve`](crate::solve) on each key in `range` at worst, whatever the lock. So a caller can
    /// look at the clock between ranges, resume later, or share the ranges out.
    ///
    /// ```
    /// # use lockfit::{Grid, Grids, Keyring, Lock};
    /// let ring = Keyring::new(Grids::from_cells(1, 1, &[1, 1, 0, 1])?);
    /// let lock = Lock::new(&Grid::from_rows(&[[0]])?);
    /// assert!(ring.matches_in(&lock, 1..100).map(|(index, _)| index).eq([1, 3]));
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    pub fn matches_in<'a>(&'a self, lock: &'a Lock, range: Range<usize>) -> Matches<'a> {
        let range = range.start..range.end.min(self.len());
        Matches::new(self.cpu, &self.keys, &self.index, lock, range)
    }

    /// The [`matches`](Self::matches) of each of `locks`, in order, found on the threads of the
    /// current rayon pool.
    #[cfg(feature = "rayon")]
    pub fn par_matches_batch(&self, locks: &Grids) -> Vec<Vec<(usize, crate::Placement)>> {
        use rayon::prelude::*;

        let lock = |index: usize| Lock::new_on(self.cpu, &locks.stored(index).to_grid());
        (0..locks.len()).into_par_iter().map(|index| self.matches(&lock(index)).collect()).collect()
    }
}

impl fmt::Debug for Keyring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keyring").field("len", &self.len()).finish_non_exhaustive()
    }
}
