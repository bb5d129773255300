//! Which search takes a puzzle.

use super::small::Size;
use crate::cpu::SQUARE;
use crate::grid::WORD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// The [`small`](super::small) searches: no side is over 64, and no crop pays.
    Small,
    /// A [`crop`](super::crop) of the lock is sure to fit a narrower word than the whole lock.
    Crop,
    /// All others: the [`sieve`](super::sieve).
    Sieve,
}

impl Route {
    #[inline(always)]
    pub fn of(key: Size, lock: Size) -> Self {
        let (key, lock) = (key.longest(), lock.longest());
        let reach = 2 * key;
        if lock > SQUARE && reach <= SQUARE || lock > WORD && reach <= WORD {
            Self::Crop
        } else if key.max(lock) <= WORD {
            Self::Small
        } else {
            Self::Sieve
        }
    }
}
