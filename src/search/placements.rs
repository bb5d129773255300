//! [`Placements`]: the search, paused after each find.

use core::fmt;
use core::iter::FusedIterator;

use super::crop::Corner;
use super::{Placement, sieve, small};

/// Every placement of a key that opens a lock, in order. Made by
/// [`Key::placements`](crate::Key::placements).
///
/// Its memory does not grow with the number of placements.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Placements<'a>(pub(super) Finder<'a>);

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "small puzzles must not allocate")]
pub(super) enum Finder<'a> {
    Small(small::Listing, Corner),
    Large(sieve::Listing<'a>),
}

impl Iterator for Placements<'_> {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        match &mut self.0 {
            Finder::Small(listing, corner) => {
                listing.next().map(|placement| corner.restore(placement))
            }
            Finder::Large(listing) => listing.next(),
        }
    }
}

impl FusedIterator for Placements<'_> {}

impl fmt::Debug for Placements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}
