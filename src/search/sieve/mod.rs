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
    turns_large_enough(key, holes).find_map(|turns| match turns {
        0 => search.first(key, 0),
        _ => search.first(key.turned(cpu, turns).view(), turns),
    })
}

/// The first placement of a key whose four turns are given.
pub(super) fn fit(cpu: Cpu, key: &[Grid; 4], lock: View<'_>, holes: Holes) -> Option<Placement> {
    let mut search = Search::new(cpu, lock, holes, Budget::for_key(key[0].view()));
    turns_large_enough(key[0].view(), holes)
        .find_map(|turns| search.first(key[usize::from(turns)].view(), turns))
}

/// The turns of `key` that can cover all the holes at once.
fn turns_large_enough(key: View<'_>, holes: Holes) -> impl Iterator<Item = u8> {
    let covers =
        |rows: i32, cols: i32| holes.bottom - holes.top < rows && holes.right - holes.left < cols;
    let covers = [covers(key.rows, key.cols), covers(key.cols, key.rows)];
    (0..4).filter(move |&turns| covers[usize::from(turns % 2)])
}
