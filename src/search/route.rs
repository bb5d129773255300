//! Which search takes a puzzle. `solve`, `fit`, lists and batches all choose here.

use super::placement::Placement;
use super::sieve::{self, Holes};
use super::small::narrow::{NarrowKey, NarrowLock};
use super::small::{outline, probes, tiny};
use crate::cpu::{Cpu, Kernel, enter};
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
/// A small search's time grows with the key's side, so it is compiled for several: as `<word, its
/// bits, side>`. A fallback kernel makes do with the code that prepared grids need anyway.
#[inline(always)]
pub(super) fn solve<K: Kernel>(
    cpu: Cpu,
    kernel: K,
    key: &Stored<'_>,
    lock: &Stored<'_>,
) -> Option<Placement> {
    use {Route::*, Width::*};
    macro_rules! run {
        ($search:expr) => {
            enter!(kernel, |kernel| $search(kernel, key, lock))
        };
    }
    let route = Route::of(key.size, lock.size);
    if const { K::IS_FALLBACK } {
        return match route {
            Tiny => run!(tiny::solve),
            Outline(U32) | Probes(U32) => prepare_and_fit(cpu, key, lock),
            Outline(U64) | Probes(U64) | Sieve => solve_by_sieve(cpu, key, lock),
        };
    }
    match (route, key.size.longest()) {
        (Tiny, _) => run!(tiny::solve),
        (Outline(U32), ..=8) => run!(outline::solve::<u32, 32, 8>),
        (Outline(U32), ..=16) => run!(outline::solve::<u32, 32, 16>),
        (Outline(U32), ..=24) => run!(outline::solve::<u32, 32, 24>),
        (Outline(U32), _) => run!(outline::solve::<u32, 32, 32>),
        (Outline(U64), ..=48) => run!(outline::solve::<u64, 64, 48>),
        (Outline(U64), _) => run!(outline::solve::<u64, 64, 64>),
        (Probes(U32), ..=16) => run!(probes::solve::<u32, 32, 16>),
        (Probes(U32), ..=24) => run!(probes::solve::<u32, 32, 24>),
        (Probes(U32), _) => prepare_and_fit(cpu, key, lock),
        (Probes(U64), _) => run!(probes::solve::<u64, 64, 64>),
        (Sieve, _) => solve_by_sieve(cpu, key, lock),
    }
}

#[inline(never)]
fn prepare_and_fit(cpu: Cpu, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    let route = Route::of(key.size, lock.size);
    let Some(lock) = &NarrowLock::new(cpu, lock) else {
        return Some(Placement::off_the_lock(key.size));
    };
    let key = NarrowKey::new(cpu, key);
    match route {
        Route::Outline(_) => key.outline(cpu, lock).next(),
        _ => key.probes(cpu, lock).next(),
    }
}

#[inline(never)]
fn solve_by_sieve(cpu: Cpu, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    lock.with_view(|lock| sieve::solve(cpu, key, &[], lock, Holes::find(cpu, lock)))
}
