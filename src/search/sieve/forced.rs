//! Entry points for tests and benchmarks, which choose when the sieve hands over.
//!
//! The sieve gets `steps` for each turn. With 0 the bounded method does everything, and with
//! `usize::MAX` nothing.

use super::handover::{Budget, Search};
use super::holes::Holes;
use super::listing::Listing;
use crate::cpu::Cpu;
use crate::grid::Grid;
use crate::search::Placement;

impl Grid {
    /// Passes this key's placements on `lock` to `read`, with a hand-over after `steps`.
    #[doc(hidden)]
    pub fn list_handing_over<T>(
        &self,
        cpu: Cpu,
        lock: &Self,
        steps: usize,
        read: impl FnOnce(&mut dyn Iterator<Item = Placement>) -> T,
    ) -> T {
        let Some(holes) = Holes::find(cpu, lock.view()) else {
            return read(&mut [Placement::off_the_lock(self.rows(), self.cols())].into_iter());
        };
        let key = [0, 1, 2, 3].map(|turns| self.turned(cpu, turns));
        read(&mut Listing::with(&key, Search::new(cpu, lock.view(), holes, Budget(steps))))
    }

    /// This key's first placement on `lock`, found in parallel with a hand-over after `steps`.
    #[cfg(feature = "rayon")]
    #[doc(hidden)]
    pub fn par_fit_handing_over(&self, cpu: Cpu, lock: &Self, steps: usize) -> Option<Placement> {
        let Some(holes) = Holes::find(cpu, lock.view()) else {
            return Some(Placement::off_the_lock(self.rows(), self.cols()));
        };
        let key = [0, 1, 2, 3].map(|turns| self.turned(cpu, turns));
        super::parallel::par_fit_within(cpu, &key, lock.view(), holes, Budget(steps))
    }
}
