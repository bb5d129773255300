//! Many cores: one large puzzle split by turn and offset, or many puzzles side by side.

use std::borrow::Borrow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::sieve::Tile;
use super::{Key, Lock, Placement, solve};
use crate::Grid;

/// The tiles of offsets, over all turns, from which sharing them repays waking the pool.
const TILES_WORTH_SHARING: usize = 256;

impl Key {
    /// As [`fit`](Self::fit), with the turns and offsets shared out over the current rayon pool.
    ///
    /// The answer is the same. A puzzle too small to gain stays on the calling thread.
    ///
    /// ```
    /// # use lockfit::{Grid, Key, Lock};
    /// let mut cells = vec![0; 2048 * 2048];
    /// cells[0] = 1;
    /// let key = Key::new(&Grid::from_cells(2048, 2048, &cells)?);
    /// let lock = Lock::new(&Grid::from_rows(&[[1, 1], [1, 0]])?);
    /// assert_eq!(key.par_fit(&lock), key.fit(&lock));
    /// # Ok::<(), lockfit::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Only where rayon does: if it needs its global pool and cannot start the threads.
    #[must_use]
    pub fn par_fit(&self, lock: &Lock) -> Option<Placement> {
        if self.is_worth_sharing(lock) && rayon::current_num_threads() > 1 {
            self.par_fit_forced(lock)
        } else {
            self.fit(lock)
        }
    }

    /// [`Key::par_fit`], in parallel however small the puzzle is.
    #[doc(hidden)]
    pub fn par_fit_forced(&self, lock: &Lock) -> Option<Placement> {
        let Some(sieve) = lock.sieve(self.cpu) else {
            return Some(self.off_the_lock());
        };
        let offsets = [0, 1, 2, 3].map(|turns| sieve.offsets(self.turn(turns)));
        let bands: Vec<(u8, usize)> = (0..4)
            .flat_map(|turns| {
                (0..offsets[usize::from(turns)].bands()).map(move |band| (turns, band))
            })
            .collect();

        // Bands are handed out in placement order, so after a find only those that are already
        // under way can still come first.
        let next = AtomicUsize::new(0);
        let search = |_: usize| {
            let mut sieve = sieve.clone();
            let mut tiles = Vec::new();
            while let Some(&(turns, band)) = bands.get(next.fetch_add(1, Relaxed)) {
                let key = self.turn(turns);
                tiles.resize(offsets[usize::from(turns)].tiles(), Tile::EMPTY);
                let mut cursor = sieve.start_band(key, turns, band, &mut tiles);
                if let Some(placement) = sieve.next_in_band(key, &mut cursor, &mut tiles) {
                    next.store(bands.len(), Relaxed);
                    return Some(placement);
                }
            }
            None
        };
        (0..rayon::current_num_threads()).into_par_iter().filter_map(search).min()
    }

    fn is_worth_sharing(&self, lock: &Lock) -> bool {
        // A key has no more offsets than cells, which spares small puzzles the count.
        let (rows, cols) = (self.grid().rows(), self.grid().cols());
        4 * rows.div_ceil(64) * cols.div_ceil(64) >= TILES_WORTH_SHARING
            && lock.sieve(self.cpu).is_some_and(|sieve| {
                let offsets = (0..4).map(|turns| sieve.offsets(self.turn(turns)));
                offsets.map(|turn| turn.bands() * turn.tiles()).sum::<usize>()
                    >= TILES_WORTH_SHARING
            })
    }
}

/// Solves many `(key, lock)` puzzles across the current rayon pool, and answers in their order.
///
/// ```
/// use lockfit::Grid;
///
/// let key = Grid::from_rows(&[[1, 1]])?;
/// let locks = [Grid::from_rows(&[[0, 0]])?, Grid::from_rows(&[[0, 1, 0]])?];
/// let answers = lockfit::solve_batch(&[(&key, &locks[0]), (&key, &locks[1])]);
/// assert!(answers[0].is_some() && answers[1].is_none());
/// # Ok::<(), lockfit::Error>(())
/// ```
///
/// Packing costs more than solving, so a batch that starts as bytes gains more from doing both on
/// the pool. This also uses one prepared key against many locks:
///
/// ```
/// use lockfit::{Grid, Key, Lock};
/// use rayon::prelude::*;
///
/// let key = Key::new(&Grid::from_rows(&[[1, 1]])?);
/// let locks: Vec<u8> = [[0, 0, 1, 1], [0, 1, 1, 0]].concat();
/// let opens = locks
///     .par_chunks(2 * 2)
///     .map(|cells| Ok(key.fit(&Lock::new(&Grid::from_cells(2, 2, cells)?)).is_some()))
///     .collect::<Result<Vec<bool>, lockfit::Error>>()?;
/// assert_eq!(opens, [true, false]);
/// # Ok::<(), lockfit::Error>(())
/// ```
///
/// # Panics
///
/// Only where rayon does: if it needs its global pool and cannot start the threads.
#[must_use]
pub fn solve_batch<K, L>(puzzles: &[(K, L)]) -> Vec<Option<Placement>>
where
    K: Borrow<Grid> + Sync,
    L: Borrow<Grid> + Sync,
{
    puzzles.par_iter().map(|(key, lock)| solve(key.borrow(), lock.borrow())).collect()
}
