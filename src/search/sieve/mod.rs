//! The search for any two rectangles: a quick filter, which hands over to a bounded method.
//!
//! The sieve ([`sift`]) rules out 64 offsets with one AND, and is done with most puzzles after a dozen
//! passes over the key. But some regular grids make it fail late at offset after offset. So it
//! counts its steps, and has for each turn a budget in proportion to the key's area. If that runs
//! out, [`bounded`] takes over, at a cost that no grid can raise.

mod bounded;
mod compare;
mod forced;
mod handover;
mod holes;
mod listing;
#[cfg(feature = "rayon")]
mod parallel;
mod point;
mod sift;
mod tile;

use super::Placement;
use crate::cpu::Cpu;
use crate::grid::{Grid, View};
use handover::{Budget, Search};
pub(super) use holes::Holes;
pub(super) use listing::Listing;
#[cfg(feature = "rayon")]
pub(super) use parallel::{is_worth_sharing, par_fit};

/// The first placement. The key is turned only as far as the answer needs.
pub(super) fn solve(cpu: Cpu, key: View<'_>, lock: View<'_>, holes: Holes) -> Option<Placement> {
    let mut search = Search::new(cpu, lock, holes, Budget::for_key(key));
    search
        .first(key, 0)
        .or_else(|| (1..4).find_map(|turns| search.first(key.turned(cpu, turns).view(), turns)))
}

/// The first placement of a key whose four turns are given.
pub(super) fn fit(cpu: Cpu, key: &[Grid; 4], lock: View<'_>, holes: Holes) -> Option<Placement> {
    let mut search = Search::new(cpu, lock, holes, Budget::for_key(key[0].view()));
    (0..4).zip(key).find_map(|(turns, key)| search.first(key.view(), turns))
}
