//! The search for sides up to 32 and a key no wider than its lock, however it is turned.
//!
//! Such a key cannot overhang both left and right, so one of its side edges is inside the lock.
//! Seen from that side, the first bump of each key row must meet the first hole of the lock row
//! under it: the two have the same *outline*.
//!
//! ```text
//! key        depth      lock           depth
//! . . . .      -        # # # # # #      -
//! . # # .      1        # # # . . #      3    ◀ anchor: the first row with a hole
//! # . . #      0        # # . # # .      2
//! ```
//!
//! Choosing the key row that lies on the anchor therefore fixes the column too (here 3 − 1 = 2).
//! A depth is a byte, so one vector tries all 32 choices against a few more rows of the outline,
//! and eight vectors cover four turns from two sides. The few choices left are compared exactly,
//! an XOR a row.

mod key;
mod lock;

use super::Placement;
use crate::Grid;
use crate::cpu::{Cpu, Kernel, PROFILE_ROWS, SQUARE, Square, dispatch};
pub(super) use key::KeyOutline;
pub(super) use lock::LockOutline;

/// The sides from which an outline is seen.
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// Evaluates `body` with `SIDE` set to `side`, rounded up to a multiple of 8.
macro_rules! with_side {
    ($side:expr, $body:expr) => {
        match $side {
            ..=8 => with_side!(@ 8, $body),
            9..=16 => with_side!(@ 16, $body),
            17..=24 => with_side!(@ 24, $body),
            _ => with_side!(@ 32, $body),
        }
    };
    (@ $side:literal, $body:expr) => {{
        const SIDE: usize = $side;
        $body
    }};
}

/// Rows and columns.
type Size = (usize, usize);

/// The sizes of a puzzle that this search takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    key: Size,
    lock: Size,
}

impl Shape {
    #[inline(always)]
    pub fn new(key: Size, lock: Size) -> Option<Self> {
        let within = |side: usize, limit: usize| (1..=limit).contains(&side);
        let fits = within(lock.0, SQUARE) && lock.1 <= SQUARE;
        (fits && within(key.0, lock.1) && within(key.1, lock.1)).then_some(Self { key, lock })
    }

    #[inline(always)]
    fn longest_side(self) -> usize {
        self.lock.0.max(self.lock.1)
    }
}

/// Solves a puzzle given as the rows of two small grids.
pub(super) fn solve_words(
    cpu: Cpu,
    shape: Shape,
    key: &[u64; 64],
    lock: &[u64; 64],
) -> Option<Placement> {
    with_side!(
        shape.longest_side(),
        dispatch!(cpu, |kernel| {
            prefetch_a_later_grid::<SIDE>(kernel, key);
            prefetch_a_later_grid::<SIDE>(kernel, lock);
            let (key, lock) = (kernel.square::<SIDE>(key), kernel.square::<SIDE>(lock));
            solve::<SIDE>(kernel, shape, &key, &lock)
        })
    )
}

/// Grids mostly come from a slice, and the unused rows between them hide that from the CPU's own
/// prefetcher, so that waiting for memory takes as long as solving. This asks for what is likely
/// a grid soon to come. If it is not, a few cycles are lost.
#[inline(always)]
fn prefetch_a_later_grid<const SIDE: usize>(kernel: impl Kernel, rows: &[u64; 64]) {
    const CACHE_LINE: usize = 64;
    const BEFORE_ROWS: usize = size_of::<Grid>() - size_of::<[u64; 64]>();
    let later = rows.as_ptr().cast::<u8>().wrapping_add(4 * size_of::<Grid>() - BEFORE_ROWS);
    for line in 0..=SIDE * size_of::<u64>() / CACHE_LINE {
        kernel.prefetch(later.wrapping_add(line * CACHE_LINE));
    }
}

/// Solves a puzzle given as two squares.
pub(super) fn solve_squares(
    cpu: Cpu,
    shape: Shape,
    key: &Square,
    lock: &Square,
) -> Option<Placement> {
    with_side!(
        shape.longest_side(),
        dispatch!(cpu, |kernel| solve::<SIDE>(kernel, shape, key, lock))
    )
}

/// Solves a prepared puzzle, of which [`takes`] holds.
pub(super) fn fit(cpu: Cpu, key: &KeyOutline, lock: &LockOutline) -> Option<Placement> {
    with_side!(lock.size.0, dispatch!(cpu, |kernel| search::<SIDE>(kernel, key, lock)))
}

#[inline]
pub(super) fn takes(key: &KeyOutline, lock: &LockOutline) -> bool {
    Shape::new(key.size, lock.size).is_some()
}

#[inline(always)]
fn solve<const SIDE: usize>(
    kernel: impl Kernel,
    shape: Shape,
    key: &Square,
    lock: &Square,
) -> Option<Placement> {
    // The lock's is the longer chain of steps, so it starts first.
    let lock = LockOutline::trace::<SIDE>(kernel, lock, shape.lock);
    let key = KeyOutline::trace::<SIDE>(kernel, key, shape.key);
    search::<SIDE>(kernel, &key, &lock)
}

#[inline(always)]
fn search<const SIDE: usize>(
    kernel: impl Kernel,
    key: &KeyOutline,
    lock: &LockOutline,
) -> Option<Placement> {
    let Some(anchor_row) = lock.anchor_row else {
        return Some(Placement::off_the_lock(key.size.0, key.size.1));
    };
    let mut choices = [0; 4];
    let mut turns_left = 0_u32;
    for (turns, choices) in choices.iter_mut().enumerate() {
        let [left, right] =
            [matching(kernel, key, lock, turns, LEFT), matching(kernel, key, lock, turns, RIGHT)];
        *choices = u64::from(left) | u64::from(right) << SQUARE;
        turns_left |= u32::from(*choices != 0) << turns;
    }

    // One loop for all turns, since each loop's end is a branch that cannot be predicted.
    while turns_left != 0 {
        let turns = turns_left.trailing_zeros() as usize % 4;
        let (height, side) = take_first(&mut choices[turns]);
        turns_left ^= u32::from(choices[turns] == 0) << turns;

        let gap =
            i32::from(lock.profiles[side].anchor) - i32::from(key.depths(turns, side, 0)[height]);
        let col = if side == LEFT { gap } else { (lock.size.1 - key.cols(turns)) as i32 - gap };
        let square_row = i32::from(anchor_row) - (SQUARE - 1 - height) as i32;
        if opens::<SIDE>(kernel, key.rows(turns, -square_row), lock, square_row, col) {
            return Some(Placement::new(turns as u8, square_row + key.top(turns) as i32, col));
        }
    }
    None
}

/// The key rows that may lie on the anchor, as seen from one side: a bit each, from the bottom up.
#[inline(always)]
fn matching(
    kernel: impl Kernel,
    key: &KeyOutline,
    lock: &LockOutline,
    turns: usize,
    side: usize,
) -> u32 {
    let anchors = key.depths(turns, side, 0);
    let mut others = [anchors; PROFILE_ROWS];
    for (other, rows_down) in others.iter_mut().zip(lock.rows_down) {
        *other = key.depths(turns, side, rows_down);
    }
    kernel.matching(anchors, others, &lock.profiles[side])
}

/// Takes the choice of row and side that gives the first placement. The lowest row comes first,
/// and in it the right side: a key that only its right edge holds in place overhangs the left.
#[inline(always)]
fn take_first(choices: &mut u64) -> (usize, usize) {
    let height = (*choices | *choices >> SQUARE).trailing_zeros() as usize % SQUARE;
    let side = (*choices >> SQUARE >> height & 1) as usize;
    *choices ^= 1 << (side * SQUARE + height);
    (height, side)
}

/// Compares exactly. `rows` are those over the lock, when a turn's square is at `(row, col)`.
#[inline(always)]
fn opens<const SIDE: usize>(
    kernel: impl Kernel,
    rows: &Square,
    lock: &LockOutline,
    row: i32,
    col: i32,
) -> bool {
    let differing = kernel.differing::<SIDE>(rows, col, low_bits(lock.size.1), &lock.holes);
    // The other rows were read from the next turn. The lock has no holes there, because its first
    // and last rows with one have both met a bump.
    let under_the_square = (u64::from(u32::MAX) << SQUARE >> (SQUARE as i32 - row)) as u32;
    differing & under_the_square & low_bits(lock.size.0) == 0
}

/// `count` is from 1 to 32.
#[inline(always)]
fn low_bits(count: usize) -> u32 {
    u32::MAX >> (SQUARE - count)
}
