//! Making a faulty case smaller and plainer, for as long as it stays faulty.

use std::collections::HashSet;
use std::convert::Infallible;
use std::iter::successors;

use super::features::{Facts, candidates};
use super::pattern::Direction;
use crate::Grid;
use crate::generate::cells::{Cell, cells, has_holes, is_bump, key_cell_over, opens, size, square};
use crate::generate::{CONTEST_SIDES, Puzzle};
use crate::nearest;

/// What a smaller puzzle turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Fails,
    Passes,
    OutOfTime,
}

/// Takes every reduction that keeps `puzzle` failing, until none does or the time is up.
///
/// The sizes stay the contest's, and a lock that has holes keeps one.
pub fn shrink<E>(
    mut puzzle: Puzzle,
    mut try_out: impl FnMut(&Puzzle) -> Result<Attempt, E>,
) -> Result<Puzzle, E> {
    let holes = has_holes(&puzzle.lock);
    let mut tried = HashSet::from([puzzle.clone()]);
    loop {
        let before = puzzle.clone();
        for reduction in reductions(&before) {
            while let Some(next) = reduction.apply(&puzzle) {
                if has_holes(&next.lock) != holes || !tried.insert(next.clone()) {
                    break;
                }
                match try_out(&next)? {
                    Attempt::Fails => puzzle = next,
                    Attempt::Passes => break,
                    Attempt::OutOfTime => return Ok(puzzle),
                }
            }
        }
        if puzzle == before {
            return Ok(puzzle);
        }
    }
}

/// Shrinks with a handful of attempts, for a solution that is too slow for [`shrink`].
///
/// Without asking, it makes ever plainer puzzles that keep the answer and every feature that a
/// mistake may hinge on. It tries the plainest, and if that passes, bisects.
pub fn leap<E>(
    puzzle: Puzzle,
    mut fails: impl FnMut(&Puzzle) -> Result<bool, E>,
) -> Result<Puzzle, E> {
    let mut steps = vec![puzzle.clone()];
    let is_alike = likeness(&puzzle);
    let Ok(_) = shrink(puzzle.clone(), |next| {
        if !is_alike(next) {
            return Ok::<_, Infallible>(Attempt::Passes);
        }
        steps.push(next.clone());
        Ok(Attempt::Fails)
    });
    let (mut failing, mut passing, mut next) = (0, steps.len(), steps.len() - 1);
    while next > failing {
        *if fails(&steps[next])? { &mut failing } else { &mut passing } = next;
        next = failing.midpoint(passing);
    }
    Ok(steps.swap_remove(failing))
}

/// Tells whether another puzzle has the sizes, the answer and the features of `puzzle`.
fn likeness(puzzle: &Puzzle) -> impl Fn(&Puzzle) -> bool {
    let outline = |other @ Puzzle { key, lock }: &Puzzle| {
        // The key can touch a lock with no holes if, and only if, one of its corners is a hole.
        let corners =
            cells((2, 2)).map(|(row, col)| (row * (key.rows() - 1), col * (key.cols() - 1)));
        let cannot_touch = !has_holes(lock) && { corners }.all(|cell| is_bump(key, cell));
        (key.rows(), lock.rows(), opens(other), cannot_touch)
    };
    let (facts, wanted) = (Facts::new(puzzle), outline(puzzle));
    let mut features =
        candidates(if opens(puzzle) { Direction::LeftShut } else { Direction::Opened });
    features.retain(|&feature| facts.has(feature));
    move |other| {
        let facts = Facts::new(other);
        outline(other) == wanted && features.iter().all(|&feature| facts.has(feature))
    }
}

#[derive(Clone, Copy, Debug)]
enum Reduction {
    /// Takes a row and a column out of the key, the lock or both.
    Cut {
        key: Option<Cross>,
        lock: Option<Cross>,
    },
    /// Takes the bumps off a portion of the key, and fills the holes that they filled.
    Unplant(Portion),
    ClearKey(Portion),
    FillLock(Portion),
}

/// A row and a column. One past the grid stands for the last.
type Cross = Cell;

#[derive(Clone, Copy, Debug)]
struct Portion {
    side: usize,
    /// Counted in portions.
    at: Cell,
}

impl Portion {
    /// The portions of a grid, from quarters down to single cells.
    fn all(grid_side: usize) -> impl Iterator<Item = Self> {
        let sides = successors(Some(grid_side.div_ceil(2)), |&side| (side > 1).then_some(side / 2));
        sides.flat_map(move |side| {
            cells([grid_side.div_ceil(side); 2].into()).map(move |at| Self { side, at })
        })
    }

    fn holds(self, (row, col): Cell) -> bool {
        (row / self.side, col / self.side) == self.at
    }
}

/// The reductions that gain most, and make later attempts cheaper, come first.
fn reductions(Puzzle { key, lock }: &Puzzle) -> Vec<Reduction> {
    const LAST: usize = usize::MAX;
    let corners = [(LAST, LAST), (LAST, 0), (0, LAST), (0, 0)].map(Some);
    let cuts = |keys: &[Option<Cross>], locks: &[Option<Cross>]| -> Vec<_> {
        let with_key = |&key| locks.iter().map(move |&lock| Reduction::Cut { key, lock });
        keys.iter().flat_map(with_key).collect()
    };
    let inner = |grid: &Grid| -> Vec<_> {
        let lines = 1..grid.rows() - 1;
        lines
            .flat_map(|at| [(at, at), (at, LAST), (LAST, at), (at, 0), (0, at)])
            .map(Some)
            .collect()
    };
    let mut reductions =
        [cuts(&corners, &corners), cuts(&corners, &[None]), cuts(&[None], &corners)].concat();
    reductions.extend(
        Portion::all(key.rows()).flat_map(|at| [Reduction::Unplant(at), Reduction::ClearKey(at)]),
    );
    reductions.extend(Portion::all(lock.rows()).map(Reduction::FillLock));
    reductions.extend(cuts(&inner(key), &[None]));
    reductions.extend(cuts(&[None], &inner(lock)));
    reductions.extend(inner(key).into_iter().map(|both| Reduction::Cut { key: both, lock: both }));
    reductions
}

impl Reduction {
    /// `None` if the sizes would not be the contest's.
    fn apply(self, Puzzle { key, lock }: &Puzzle) -> Option<Puzzle> {
        let cleared = |portion: Portion| {
            square(key.rows(), |cell| is_bump(key, cell) && !portion.holds(cell))
        };
        let filled = |fills: &dyn Fn(Cell) -> bool| {
            square(lock.rows(), |cell| is_bump(lock, cell) || fills(cell))
        };
        let (key, lock) = match self {
            Self::Cut { key: in_key, lock: in_lock } => (cut(key, in_key), cut(lock, in_lock)),
            Self::ClearKey(portion) => (cleared(portion), lock.clone()),
            Self::FillLock(portion) => (key.clone(), filled(&|cell| portion.holds(cell))),
            Self::Unplant(portion) => {
                let bare = Some(cleared(portion)).filter(|bare| bare != key)?;
                let (placement, _) = nearest(key, lock)?;
                let over = |cell| key_cell_over(size(key), placement, cell);
                let gone = |cell| portion.holds(cell) && is_bump(key, cell);
                (bare, filled(&|cell| over(cell).is_some_and(gone)))
            }
        };
        (CONTEST_SIDES.contains(&key.rows()) && key.rows() <= lock.rows())
            .then_some(Puzzle { key, lock })
    }
}

fn cut(grid: &Grid, cross: Option<Cross>) -> Grid {
    let Some((cut_row, cut_col)) = cross else { return grid.clone() };
    square(grid.rows() - 1, |(row, col)| {
        is_bump(grid, (row + usize::from(row >= cut_row), col + usize::from(col >= cut_col)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator};

    fn shrunk(seed: u64, fails: impl Fn(&Puzzle) -> bool) -> Puzzle {
        let puzzle = Generator::squares(Family::Planted, 14, 20, seed).unwrap().next_puzzle();
        let try_out =
            |puzzle: &Puzzle| if fails(puzzle) { Attempt::Fails } else { Attempt::Passes };
        shrink(puzzle, |puzzle| Ok::<_, ()>(try_out(puzzle))).unwrap()
    }

    fn count(grid: &Grid, bumps: bool) -> usize {
        cells(size(grid)).filter(|&cell| is_bump(grid, cell) == bumps).count()
    }

    #[test]
    fn a_lock_that_opens_shrinks_to_one_bump_and_one_hole() {
        for seed in 0..10 {
            let Puzzle { key, lock } = shrunk(seed, |it| crate::solve(&it.key, &it.lock).is_some());
            assert_eq!((key.rows(), lock.rows()), (3, 3), "seed {seed}");
            assert_eq!((count(&key, true), count(&lock, false)), (1, 1), "seed {seed}");
        }
    }

    #[test]
    fn it_stops_at_the_side_that_the_fault_needs() {
        let Puzzle { key, lock } = shrunk(1, |puzzle| puzzle.lock.rows() >= 12);
        assert_eq!((key.rows(), lock.rows()), (3, 12));
    }

    #[test]
    fn it_stops_when_the_time_is_up() {
        let puzzle = Generator::squares(Family::Planted, 5, 9, 1).unwrap().next_puzzle();
        assert_eq!(shrink(puzzle.clone(), |_| Ok::<_, ()>(Attempt::OutOfTime)), Ok(puzzle));
    }
}
