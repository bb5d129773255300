//! Many cores: one large puzzle split by turn and offset, or many puzzles side by side.

use std::borrow::Borrow;

use rayon::prelude::*;

use super::ahead::Ahead;
use super::placement::Placement;
use super::prepared::{Key, Lock};
use super::sieve;
use super::solve::{blank_answers, solve, solve_pairs_into};
use crate::Error;
use crate::cpu::Cpu;
use crate::grid::{Grid, Grids, Turn};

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
            self.par_fit_with_budget(lock, None)
        } else {
            self.fit(lock)
        }
    }

    /// [`Key::par_fit`], in parallel however small the puzzle is. `steps` are as in
    /// [`Key::placements_with_budget`].
    #[doc(hidden)]
    pub fn par_fit_with_budget(&self, lock: &Lock, steps: Option<usize>) -> Option<Placement> {
        let (cpu, key) = (self.cpu, self.grid().view());
        let Some(holes) = lock.holes(cpu) else { return Some(Placement::off_the_lock(key.size())) };
        let turns = Turn::ALL.map(|turn| sieve::TurnedKey::new(cpu, key, &self.large_turns, turn));
        sieve::par_fit(cpu, turns.each_ref().map(|it| it.view()), lock.grid().view(), holes, steps)
    }

    fn is_worth_sharing(&self, lock: &Lock) -> bool {
        let size = self.grid().size();
        !size.is_small() && lock.holes(self.cpu).is_some_and(|it| sieve::is_worth_sharing(size, it))
    }
}

/// As [`solve_pairs`](crate::solve_pairs), shared out over the current rayon pool.
///
/// # Errors
///
/// [`Error::Unpaired`] if there are more of one than of the other.
///
/// # Panics
///
/// Only where rayon does: if it needs its global pool and cannot start the threads.
pub fn par_solve_pairs(keys: &Grids, locks: &Grids) -> Result<Vec<Option<Placement>>, Error> {
    let (cpu, mut answers) = (Cpu::detect(), blank_answers(keys, locks)?);
    // Many pieces for each thread, so that a few large puzzles are shared out too.
    let piece = (answers.len() / (32 * rayon::current_num_threads())).clamp(1, 1024);
    answers.par_chunks_mut(piece).enumerate().for_each(|(index, answers)| {
        solve_pairs_into(cpu, [keys, locks], index * piece, &Ahead::default(), answers);
    });
    Ok(answers)
}

/// Solves many `(key, lock)` puzzles across the current rayon pool, and answers in their order.
///
/// [`par_solve_pairs`] is faster, and its grids take a sixth of the memory.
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
