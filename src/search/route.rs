//! Which search takes a puzzle. `solve`, `fit`, lists and batches all choose here.

use super::placement::Placement;
use super::sieve::{self, Holes};
use super::small::{outline, probes, tiny};
use crate::cpu::{Cpu, Kernel};
use crate::grid::{Size, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// A key of up to 8×8 on a lock of up to 4×4.
    Tiny,
    /// A key that is no wider than its lock, however it is turned: every other contest puzzle.
    Outline(Width),
    /// The other puzzles with no side over 64.
    Probes(Width),
    /// All the rest.
    Sieve,
}

/// The word that holds a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    U32,
    U64,
}

impl Route {
    #[inline(always)]
    pub fn of(key: Size, lock: Size) -> Self {
        let width = match (key.is_narrow() & lock.is_narrow(), key.is_small() & lock.is_small()) {
            (true, _) => Width::U32,
            (_, true) => Width::U64,
            _ => return Self::Sieve,
        };
        if (key.longest() <= tiny::KEY_SIDE) & (lock.longest() <= tiny::LOCK_SIDE) {
            Self::Tiny
        } else if key.longest() <= lock.cols {
            Self::Outline(width)
        } else {
            Self::Probes(width)
        }
    }
}

/// The first placement.
///
/// A small search is compiled for a few sides of key, since its time grows with the side. A
/// fallback kernel gets only the longest side of each word.
#[inline(always)]
pub(super) fn solve<K: Kernel>(
    cpu: Cpu,
    kernel: K,
    key: &Stored<'_>,
    lock: &Stored<'_>,
) -> Option<Placement> {
    macro_rules! run {
        ($search:expr) => {
            kernel.enter(
                #[inline(always)]
                |kernel| $search(kernel, key, lock),
            )
        };
        ($search:ident, $word:ty, $bits:literal: $($side:literal),*) => {
            match key.size.longest() {
                $(..=$side if const { !K::IS_FALLBACK } => run!($search::solve::<$word, $bits, $side>),)*
                _ => run!($search::solve::<$word, $bits, $bits>),
            }
        };
    }
    match Route::of(key.size, lock.size) {
        Route::Tiny => run!(tiny::solve),
        Route::Outline(Width::U32) => run!(outline, u32, 32: 8, 16, 24),
        Route::Outline(Width::U64) => run!(outline, u64, 64: 48),
        Route::Probes(Width::U32) => run!(probes, u32, 32: 16, 24),
        Route::Probes(Width::U64) => run!(probes, u64, 64: 48),
        Route::Sieve => solve_large(cpu, key, lock),
    }
}

#[inline(never)]
fn solve_large(cpu: Cpu, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    lock.with_view(|lock| sieve::solve(cpu, key, &[], lock, Holes::find(cpu, lock)))
}
