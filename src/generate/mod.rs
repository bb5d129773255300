//! Seeded puzzles of several families, to test and time a solver on.
//!
//! They are the puzzles of `lockfit gen`: the same family, sizes, seed and version of lockfit give
//! the same ones on every machine.
//!
//! ```
//! use lockfit::generate::{Family, Generator};
//!
//! # fn my_solver(key: &[Vec<u8>], lock: &[Vec<u8>]) -> bool { lockfit::solution(key, lock).unwrap() }
//! for puzzle in Generator::squares(Family::NearMiss, 10, 20, 1)?.take(1000) {
//!     let opens = lockfit::solve(&puzzle.key, &puzzle.lock).is_some();
//!     assert_eq!(my_solver(&puzzle.key.to_rows(), &puzzle.lock.to_rows()), opens);
//! }
//! # Ok::<(), lockfit::Error>(())
//! ```
//!
//! Time a solver on several thousand puzzles of each of [`Family::TIMED`]. With fewer, the branch
//! predictor learns them, and random puzzles alone almost never open.

#[doc(hidden)]
pub mod cells;
mod dice;
mod hard;
mod recipes;
#[doc(hidden)]
pub mod traps;

use core::fmt;
use core::iter::FusedIterator;
use core::ops::RangeInclusive;

pub use crate::grid::Puzzle;
use crate::{Error, Grid, Part};
#[doc(hidden)]
pub use dice::Dice;

/// Rows and columns.
pub type Size = (usize, usize);

/// The sides that the contest uses.
pub(crate) const CONTEST_SIDES: RangeInclusive<usize> = 3..=20;

/// The contest's pairs of sides, the key's and the lock's, from small to large.
pub(crate) fn contest_sides() -> impl DoubleEndedIterator<Item = (usize, usize)> {
    CONTEST_SIDES.flat_map(|lock| (*CONTEST_SIDES.start()..=lock).map(move |key| (key, lock)))
}

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Every cell a fair coin; almost never opens.
    Random,
    /// A key of 10 to 90% bumps, stamped at a random turn and offset; opens.
    Planted,
    /// Planted, then one lock cell on or beside a hole is flipped.
    NearMiss,
    /// Near-miss with a key of 2% bumps.
    Sparse,
    /// Near-miss with a solid, striped or chequered key.
    Periodic,
    /// No holes, all holes, an empty or full key, one-cell overlaps at each corner.
    Edge,
    /// All of the above.
    Mixed,
    /// Half open, mostly in one placement. The others stay shut by a hair: one clash, one stray hole,
    /// a mirror image or a wrap round the edge.
    Hard,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Planted,
        Self::NearMiss,
        Self::Sparse,
        Self::Periodic,
        Self::Edge,
        Self::Mixed,
        Self::Hard,
    ];

    /// The families that speed is measured on.
    pub const TIMED: &[Self] =
        &[Self::Random, Self::Planted, Self::NearMiss, Self::Sparse, Self::Periodic];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Planted => "planted",
            Self::NearMiss => "near-miss",
            Self::Sparse => "sparse",
            Self::Periodic => "periodic",
            Self::Edge => "edge",
            Self::Mixed => "mixed",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An endless stream of puzzles.
#[derive(Clone, Debug)]
pub struct Generator {
    family: Family,
    key: Option<Size>,
    lock: Option<Size>,
    dice: Dice,
    deck: hard::Deck,
}

impl Generator {
    /// Puzzles of `family`, with keys and locks of the given rows and columns.
    ///
    /// A size that is left out is drawn for each puzzle: a square, as near to the contest's rule
    /// (3 ≤ key ≤ lock ≤ 20) as the other size allows. With both left out, [`Family::Hard`] goes evenly
    /// through the contest's 171 pairs of sides.
    ///
    /// # Errors
    ///
    /// [`Error::Size`] or [`Error::OneCellLock`].
    pub fn new(
        family: Family,
        key: Option<Size>,
        lock: Option<Size>,
        seed: u64,
    ) -> Result<Self, Error> {
        for (part, size) in [(Part::Key, key), (Part::Lock, lock)] {
            size.map_or(Ok(()), |(rows, cols)| Grid::check_size(part, rows, cols))?;
        }
        let flips =
            !matches!(family, Family::Random | Family::Planted | Family::Edge | Family::Hard);
        if flips && lock == Some((1, 1)) {
            return Err(Error::OneCellLock { family: family.name() });
        }
        Ok(Self { family, key, lock, dice: Dice::new(seed), deck: hard::Deck::default() })
    }

    /// [`Generator::new`] for a square key and a square lock, each given by its side.
    ///
    /// # Errors
    ///
    /// As [`Generator::new`].
    pub fn squares(
        family: Family,
        key_side: usize,
        lock_side: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        Self::new(family, Some((key_side, key_side)), Some((lock_side, lock_side)), seed)
    }

    /// The next puzzle: [`Iterator::next`] without the `Option`.
    pub fn next_puzzle(&mut self) -> Puzzle {
        if self.family == Family::Hard {
            let sizes = self.key.or(self.lock).map(|_| self.sizes());
            return self.deck.deal(sizes, &mut self.dice);
        }
        let [key, lock] = self.sizes();
        recipes::make(self.family, key, lock, &mut self.dice)
    }

    /// The key's and the lock's, drawn where they were left out.
    fn sizes(&mut self) -> [Size; 2] {
        let (smallest, largest) = CONTEST_SIDES.into_inner();
        let lock = self.lock.unwrap_or_else(|| {
            let least = self.key.map_or(smallest, |(rows, cols)| rows.max(cols).max(smallest));
            let side = self.dice.between(least, largest.max(least));
            (side, side)
        });
        let key = self.key.unwrap_or_else(|| {
            let most = lock.0.min(lock.1).min(largest);
            let side = self.dice.between(smallest.min(most), most);
            (side, side)
        });
        [key, lock]
    }
}

impl Iterator for Generator {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        Some(self.next_puzzle())
    }
}

impl FusedIterator for Generator {}
