//! The search, paused after each find.

use super::handover::{Budget, Search};
use super::holes::Holes;
use crate::cpu::Cpu;
use crate::grid::{Grid, View};
use crate::search::Placement;

/// Every placement, in order.
#[derive(Clone)]
pub(crate) struct Listing<'a> {
    key: &'a [Grid; 4],
    search: Search<'a>,
    /// The turn that is being searched, or the last one.
    turns: u8,
}

impl<'a> Listing<'a> {
    pub fn new(cpu: Cpu, key: &'a [Grid; 4], lock: View<'a>, holes: Holes) -> Self {
        Self::with(key, Search::new(cpu, lock, holes, Budget::for_key(key[0].view())))
    }

    pub(super) fn with(key: &'a [Grid; 4], mut search: Search<'a>) -> Self {
        search.start(key[0].view(), 0);
        Self { key, search, turns: 0 }
    }
}

impl Iterator for Listing<'_> {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let mut found = self.search.next(self.key[usize::from(self.turns)].view());
        while found.is_none() && self.turns < 3 {
            self.turns += 1;
            found = self.search.first(self.key[usize::from(self.turns)].view(), self.turns);
        }
        found
    }
}
