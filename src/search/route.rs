//! Which search takes a puzzle. `solve`, `fit`, lists and batches all choose by [`Route::of`].

use super::ahead::Ahead;
use super::placement::Placement;
use super::sieve::{self, Holes};
use super::small::narrow::{NarrowKey, NarrowLock};
use super::small::{outline, probes, staged, tiny};
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, WORD, enter, with_kernel};
use crate::grid::{Dimensions, Grid, Grids, Point, Stored, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// A key of up to 8×8 on a lock of up to 4×4.
    Tiny,
    /// A key that cannot overhang both sides of its lock: every other contest puzzle.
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
    pub fn of(key: Dimensions, lock: Dimensions) -> Self {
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
        if tiny::takes(key, lock) {
            Self::Tiny
        } else if key.longest() <= lock.cols + 1 {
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

/// Whether the small searches are compiled for `side`, with this kernel.
const fn has_side<K: Kernel>(side: usize) -> bool {
    let mut at = 0;
    while at < K::SIDES.len() && K::SIDES[at] != side {
        at += 1;
    }
    at < K::SIDES.len()
}

/// The routing table. A puzzle goes to the first copy of its search that the kernel has and the key
/// fits. If there is none, it makes do with the code that prepared and large grids need anyway.
#[inline(always)]
fn solve_with<K: Kernel>(
    cpu: Cpu,
    kernel: K,
    key: &Stored<'_>,
    lock: &Stored<'_>,
) -> Option<Placement> {
    macro_rules! copies {
        ($search:ident, $word:ty, $bits:literal, $($side:literal)*) => {$(
            if const { has_side::<K>($side) } && key.size.longest() <= $side {
                return enter!(kernel, |kernel| {
                    $search::solve::<$word, $bits, $side>(kernel, key, lock)
                });
            }
        )*};
    }
    match Route::of(key.size, lock.size) {
        Route::Tiny => return enter!(kernel, |kernel| tiny::solve(kernel, key, lock)),
        Route::Outline(Width::U32) => {
            copies!(outline, u32, 32, 8 16 24 32);
        }
        Route::Outline(Width::U64) => {
            copies!(outline, u64, 64, 48 64);
        }
        Route::Probes(Width::U32) => {
            copies!(probes, u32, 32, 16 24 32);
        }
        Route::Probes(Width::U64) => {
            copies!(probes, u64, 64, 64);
        }
        Route::Crop | Route::Sieve => {}
    }
    if key.size.is_narrow() && lock.size.is_narrow() {
        prepare_and_fit(cpu, key, lock)
    } else {
        find_holes_and_fit(cpu, key, lock)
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
    ahead: &Ahead<'_>,
    answers: &mut [Option<Placement>],
) {
    debug_assert!(answers.len() <= RUN);
    let range = first..first + answers.len();
    // A list for each of the sides 8, 16, 24 and 32, one for the rest, and one for tiny puzzles.
    let (mut lists, mut lens, step) = ([[0; RUN]; 6], [0; 6], K::SIDES[0]);
    for (place, (key, lock)) in keys.sizes(range.clone()).zip(locks.sizes(range)).enumerate() {
        let side = (key.longest() - 1) / step * step + step;
        let route = Route::of(key, lock);
        let is_staged = route == Route::Outline(Width::U32) && side <= NARROW_SIDE;
        // The remainders only spare the bounds checks.
        let list =
            if is_staged { (side / 8 - 1) % 4 } else { 4 + usize::from(route == Route::Tiny) };
        lists[list][lens[list] % RUN] = place as u8;
        lens[list] += 1;
    }
    let list = |at: usize| &lists[at][..lens[at]];
    macro_rules! copies {
        ($($side:literal)*) => {$(
            let places = list($side / 8 - 1);
            if const { has_side::<K>($side) } && !places.is_empty() {
                enter!(kernel, |kernel| {
                    staged::solve::<$side>(kernel, grids, first, places, ahead, answers)
                });
            }
        )*};
    }
    copies!(8 16 24 32);
    enter!(kernel, |kernel| {
        for place in list(5).iter().map(|&place| usize::from(place)) {
            let index = first + place;
            answers[place] = tiny::solve(kernel, &keys.narrow(index), &locks.narrow(index));
        }
    });
    for place in list(4).iter().map(|&place| usize::from(place)) {
        ahead.fetch(kernel, first + place);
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
        .map(|found| Placement::at(found.turn(), corner + found.corner()))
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
