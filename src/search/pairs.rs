//! Batches: each of many keys on its own lock.

use alloc::vec;
use alloc::vec::Vec;

use super::small::{self, Rows, Size, Words};
use super::{Placement, Route, solve_large};
use crate::cpu::Cpu;
use crate::grid::{Stored, View, WORD};
use crate::{Error, Grids};

/// After so many puzzles the search is chosen anew, so that one large puzzle slows few small ones.
const LONGEST_RUN: usize = 256;

/// Solves `keys[i]` on `locks[i]` for every `i`, as [`solve`](crate::solve) would.
///
/// This is the fastest way through a batch. With sides up to 64, only the answers are allocated.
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
    solve_pairs_into(cpu, keys, locks, 0, &mut answers);
    Ok(answers)
}

pub(super) fn blank_answers(keys: &Grids, locks: &Grids) -> Result<Vec<Option<Placement>>, Error> {
    if keys.len() != locks.len() {
        return Err(Error::Unpaired { keys: keys.len(), locks: locks.len() });
    }
    Ok(vec![None; keys.len()])
}

/// Fills `answers` with those of the pairs from `first` on. Every batch comes through here.
pub(crate) fn solve_pairs_into(
    cpu: Cpu,
    keys: &Grids,
    locks: &Grids,
    first: usize,
    answers: &mut [Option<Placement>],
) {
    let (mut done, len) = (0, answers.len());
    while done < len {
        let (index, rest) = (first + done, &mut answers[done..len.min(done + LONGEST_RUN)]);
        done += match small::solve_run(cpu, keys, locks, index, rest) {
            0 => {
                rest[0] = solve_stored(cpu, keys.stored(index), locks.stored(index));
                1
            }
            count => count,
        };
    }
}

/// [`solve`](crate::solve) for two of [`Grids`].
#[inline]
fn solve_stored(cpu: Cpu, key: Stored<'_>, lock: Stored<'_>) -> Option<Placement> {
    match (Rows::of_stored(key), Rows::of_stored(lock)) {
        (Some(key), Some(lock)) => small::solve(cpu, &key, None, &lock),
        _ => solve_wide(cpu, key, lock),
    }
}

/// A pair of which one at least has a side over 32.
pub(super) fn solve_wide(cpu: Cpu, key: Stored<'_>, lock: Stored<'_>) -> Option<Placement> {
    let (mut key_words, mut lock_words) = ([0; WORD], [0; WORD]);
    let (key, lock) = (widen(key, &mut key_words), widen(lock, &mut lock_words));
    let (key_size, lock_size) = (Size::of(key), Size::of(lock));
    if Route::of(key_size, lock_size) != Route::Small {
        return solve_large(cpu, key, lock);
    }
    let key = Rows { size: key_size, words: Words::Wide(&key_words) };
    small::solve(cpu, &key, None, &Rows { size: lock_size, words: Words::Wide(&lock_words) })
}

/// A view of `grid`. If it has no side over 64, it is copied to the start of `words`.
#[inline]
fn widen<'a>(grid: Stored<'a>, words: &'a mut [u64; WORD]) -> View<'a> {
    match grid {
        Stored::Narrow { rows, cols, words: narrow } => {
            words.iter_mut().zip(&narrow[..rows]).for_each(|(word, &row)| *word = row.into());
            View::new(rows, cols, words)
        }
        Stored::Wide(view) => {
            if Size::of(view).longest() <= WORD {
                words[..view.rows as usize].copy_from_slice(view.strip(0));
            }
            view
        }
    }
}
