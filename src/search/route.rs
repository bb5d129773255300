//! Which search takes a puzzle. `solve`, `fit`, lists and batches all choose by [`Route::of`].

use super::placement::Placement;
use super::sieve::{self, Holes};
use super::small::narrow::{NarrowKey, NarrowLock};
use super::small::{outline, probes, staged, tiny};
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, WORD, enter, with_kernel};
use crate::grid::{Grid, Grids, Point, Size, Stored, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// A key of up to 8×8 on a lock of up to 4×4.
    Tiny,
    /// A key that is no wider than its lock, however it is turned: every other contest puzzle.
    Outline(Width),
    /// The other puzzles with no side over 64.
    Probes(Width),
    /// A small key on a far larger lock, of which it reaches a part that fits a narrower word.
    Crop,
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
        let crop_fits = |side: usize| 2 * key.longest() <= side && side < lock.longest();
        let width = if key.is_narrow() & lock.is_narrow() {
            Width::U32
        } else if crop_fits(NARROW_SIDE) || crop_fits(WORD) {
            return Self::Crop;
        } else if key.is_small() && lock.is_small() {
            Width::U64
        } else {
            return Self::Sieve;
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

/// The first placement. Neither generic nor inlined, so that no other crate compiles the searches.
#[inline(never)]
pub(super) fn solve(cpu: Cpu, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    with_kernel!(cpu, |kernel| solve_with(cpu, kernel, key, lock))
}

/// A small search's time grows with the key's side, so it is compiled for several: as `<word, its
/// bits, side>`. A fallback kernel gets just what contest puzzles need, and otherwise makes do with
/// the code that prepared and large grids need anyway.
#[inline(always)]
fn solve_with<K: Kernel>(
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
        return match (route, key.size.longest()) {
            (Tiny, _) => run!(tiny::solve),
            (Outline(U32), ..=24) => run!(outline::solve::<u32, 32, 24>),
            (Outline(U32) | Probes(U32), _) => prepare_and_fit(cpu, key, lock),
            (Outline(U64) | Probes(U64) | Crop | Sieve, _) => find_holes_and_fit(cpu, key, lock),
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
        (Crop | Sieve, _) => find_holes_and_fit(cpu, key, lock),
    }
}

/// The most puzzles that [`solve_run`] takes. A byte can number them.
pub(super) const RUN: usize = 256;

/// Fills `answers` with those of the pairs from `first` on.
///
/// Contest puzzles are sorted into lists by the side that their search is compiled for. So a batch
/// of mixed sizes mispredicts no choice, and each list can be solved in [stages](staged).
pub(super) fn solve_run<K: Kernel>(
    cpu: Cpu,
    kernel: K,
    grids @ [keys, locks]: [&Grids; 2],
    first: usize,
    answers: &mut [Option<Placement>],
) {
    debug_assert!(answers.len() <= RUN);
    let range = first..first + answers.len();
    let (mut lists, mut lens) = ([[0; RUN]; 4], [0; 4]);
    for (place, (key, lock)) in keys.sizes(range.clone()).zip(locks.sizes(range)).enumerate() {
        let is_staged = !K::IS_FALLBACK && Route::of(key, lock) == Route::Outline(Width::U32);
        // Keys over 24 join the rest. The remainders only spare the bounds checks.
        let list = if is_staged { (key.longest() - 1) / 8 % 4 } else { 3 };
        lists[list][lens[list] % RUN] = place as u8;
        lens[list] += 1;
    }
    let [up_to_8, up_to_16, up_to_24, rest] = [0, 1, 2, 3].map(|at| &lists[at][..lens[at]]);
    macro_rules! run {
        ($search:expr, $places:ident) => {
            if const { !K::IS_FALLBACK } && !$places.is_empty() {
                enter!(kernel, |kernel| $search(kernel, grids, first, $places, answers));
            }
        };
    }
    run!(staged::solve::<8>, up_to_8);
    run!(staged::solve::<16>, up_to_16);
    run!(staged::solve::<24>, up_to_24);
    for place in rest.iter().map(|&place| usize::from(place)) {
        let [key, lock] = [keys.stored(first + place), locks.stored(first + place)];
        answers[place] = solve_with(cpu, kernel, &key, &lock);
    }
}

#[inline(never)]
fn prepare_and_fit(cpu: Cpu, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    match &NarrowLock::new(cpu, lock) {
        Some(narrow) => {
            fit_narrow(cpu, Route::of(key.size, lock.size), &NarrowKey::new(cpu, key), narrow)
        }
        None => Some(Placement::off_the_lock(key.size)),
    }
}

/// The first placement of prepared grids with no side over 32.
#[inline]
pub(super) fn fit_narrow(
    cpu: Cpu,
    route: Route,
    key: &NarrowKey,
    lock: &NarrowLock,
) -> Option<Placement> {
    match route {
        Route::Tiny => key.first_by_tiny(cpu, lock),
        Route::Outline(_) => key.first_by_outline(cpu, lock),
        _ => key.probes(cpu, lock).next(),
    }
}

#[inline(never)]
fn find_holes_and_fit(cpu: Cpu, key: &Stored<'_>, lock: &Stored<'_>) -> Option<Placement> {
    lock.with_view(|lock| fit_large(cpu, key, &[], lock, Holes::find(cpu, lock)))
}

/// The first placement, given the lock's `holes`. `turns` are the key's turns 1 to 3, or empty.
pub(super) fn fit_large(
    cpu: Cpu,
    key: &Stored<'_>,
    turns: &[Grid],
    lock: View<'_>,
    holes: Option<Holes>,
) -> Option<Placement> {
    let Some(holes) = holes else { return Some(Placement::off_the_lock(key.size)) };
    if Route::of(key.size, lock.size()) != Route::Crop {
        return key.with_view(|key| sieve::Listing::new(cpu, key, turns, lock, holes, None).next());
    }
    let (corner, crop) = crop(lock, holes, key.size.longest() as i32)?;
    solve(cpu, key, &crop.stored())
        .map(|found| Placement::new(found.turn(), corner + found.corner()))
}

/// The cells that a key of `side` can reach while it covers all the holes, and where they start.
/// `None` if it cannot cover them.
fn crop(lock: View<'_>, holes: Holes, side: i32) -> Option<(Point, Grid)> {
    if (holes.bottom - holes.top).max(holes.right - holes.left) >= side {
        return None;
    }
    let (row, col) = ((holes.bottom + 1 - side).max(0), (holes.right + 1 - side).max(0));
    let rows = row as usize..(holes.top + side).min(lock.rows) as usize;
    let cols = (holes.left + side).min(lock.cols) - col;
    let mut words = lock.window(rows.clone(), col);
    let crop = Grid::from_words(rows.len(), cols as usize, |_, _| words.next().unwrap_or(0));
    Some((Point { row, col }, crop))
}
