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

use super::Placement;
use crate::cpu::{Cpu, Depths, EMPTY, Kernel, PROFILE_ROWS, Profile, SQUARE, Square, dispatch};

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
            let (key, lock) = (kernel.square::<SIDE>(key), kernel.square::<SIDE>(lock));
            solve::<SIDE>(kernel, shape, &key, &lock)
        })
    )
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

#[inline(always)]
fn solve<const SIDE: usize>(
    kernel: impl Kernel,
    shape: Shape,
    key: &Square,
    lock: &Square,
) -> Option<Placement> {
    let mut outlined = KeyOutline::BLANK;
    outlined.trace::<SIDE>(kernel, key, shape.key);
    let lock = LockOutline::trace::<SIDE>(kernel, lock, shape.lock);
    outlined.search::<SIDE>(kernel, &lock)
}

/// A key's four turns, and their outlines from the left and from the right.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(super) struct KeyOutline {
    /// The turns, between two blank squares so that 32 rows can be read from any offset. Turns 2
    /// and 3 lie at the bottom of their squares.
    rows: [Square; 6],
    /// For each turn, its depths from the left and from the right, each between empty rows.
    depths: [Depths; 17],
    size: Size,
}

impl KeyOutline {
    const BLANK: Self =
        Self { rows: [[0; SQUARE]; 6], depths: [[EMPTY; SQUARE]; 17], size: (0, 0) };

    /// `None` if a side is over 32.
    pub fn new(cpu: Cpu, words: &[u64; 64], size: Size) -> Option<Self> {
        (size.0.max(size.1) <= SQUARE).then(|| {
            let mut key = Self::BLANK;
            dispatch!(cpu, |kernel| {
                key.trace::<SQUARE>(kernel, &kernel.square::<SQUARE>(words), size);
            });
            key
        })
    }

    /// Whether this search takes the pair.
    #[inline]
    pub fn suits(&self, lock: &LockOutline) -> bool {
        Shape::new(self.size, lock.size).is_some()
    }

    /// The first placement on a lock that [`suits`](Self::suits).
    pub fn fit(&self, cpu: Cpu, lock: &LockOutline) -> Option<Placement> {
        with_side!(lock.size.0, dispatch!(cpu, |kernel| self.search::<SIDE>(kernel, lock)))
    }

    #[inline(always)]
    fn trace<const SIDE: usize>(&mut self, kernel: impl Kernel, key: &Square, size: Size) {
        let transposed = kernel.transpose::<SIDE>(key);
        let mirrored = kernel.mirror::<SIDE>(key, size.1);
        let turned = kernel.mirror::<SIDE>(&transposed, size.0);
        self.size = size;
        self.set_opposite_turns::<SIDE>(kernel, 0, key, &mirrored);
        self.set_opposite_turns::<SIDE>(kernel, 1, &turned, &transposed);
    }

    /// Sets `turns` to `rows`, and `turns + 2` to their mirror image upside down.
    #[inline(always)]
    fn set_opposite_turns<const SIDE: usize>(
        &mut self,
        kernel: impl Kernel,
        turns: usize,
        rows: &Square,
        mirrored: &Square,
    ) {
        let (left, right) = (kernel.depths::<SIDE>(rows), kernel.depths::<SIDE>(mirrored));
        self.rows[1 + turns] = *rows;
        self.rows[3 + turns] = kernel.flip(mirrored);
        self.depths[Self::slot(turns, LEFT)] = left;
        self.depths[Self::slot(turns, RIGHT)] = right;
        self.depths[Self::slot(turns + 2, LEFT)] = kernel.flip_depths(&right);
        self.depths[Self::slot(turns + 2, RIGHT)] = kernel.flip_depths(&left);
    }

    #[inline(always)]
    fn slot(turns: usize, side: usize) -> usize {
        1 + 4 * turns + 2 * side
    }

    #[inline(always)]
    fn search<const SIDE: usize>(
        &self,
        kernel: impl Kernel,
        lock: &LockOutline,
    ) -> Option<Placement> {
        let Some(anchor_row) = lock.anchor_row else {
            return Some(Placement::off_the_lock(self.size.0, self.size.1));
        };
        let mut from_left = self.candidates(kernel, lock, LEFT);
        let mut from_right = self.candidates(kernel, lock, RIGHT);

        while from_left | from_right != 0 {
            let bit = (from_left | from_right).trailing_zeros();
            let (turns, key_row) = (bit as usize / SQUARE % 4, !bit as usize % SQUARE);
            let (rows, cols) = if turns % 2 == 0 { self.size } else { (self.size.1, self.size.0) };

            // A key that only its right edge holds in place overhangs the left, so it comes first.
            let side = (from_right >> bit & 1) as usize;
            let taken = 1 << bit;
            from_left &= !(taken & !from_right);
            from_right &= !taken;

            let depth = self.depths[Self::slot(turns, side)][key_row];
            let gap = i32::from(lock.profiles[side].anchor) - i32::from(depth);
            let col = if side == LEFT { gap } else { (lock.size.1 - cols) as i32 - gap };
            let square_row = i32::from(anchor_row) - key_row as i32;
            if self.opens::<SIDE>(kernel, lock, turns, square_row, col) {
                let rows_above = if turns < 2 { 0 } else { SQUARE - rows };
                return Some(Placement::new(turns as u8, square_row + rows_above as i32, col));
            }
        }
        None
    }

    /// The key rows that may lie on the anchor, in placement order: 32 bits a turn, last row first.
    #[inline(always)]
    fn candidates(&self, kernel: impl Kernel, lock: &LockOutline, side: usize) -> u128 {
        let depths = self.depths.as_flattened();
        let mut candidates = 0;
        for turns in 0..4 {
            let slot = Self::slot(turns, side);
            let mut others = [&self.depths[slot]; PROFILE_ROWS];
            for (other, step) in others.iter_mut().zip(lock.steps) {
                *other = window(depths, slot * SQUARE - 1 + usize::from(step % 64).min(SQUARE + 1));
            }
            let rows = kernel.matching(&self.depths[slot], others, &lock.profiles[side]);
            candidates |= u128::from(rows.reverse_bits()) << (SQUARE * turns);
        }
        candidates
    }

    /// Compares exactly, with the turn's square at `(row, col)` of the lock.
    #[inline(always)]
    fn opens<const SIDE: usize>(
        &self,
        kernel: impl Kernel,
        lock: &LockOutline,
        turns: usize,
        row: i32,
        col: i32,
    ) -> bool {
        let top = ((1 + turns) * SQUARE) as i32 - row;
        let over_the_lock = window(self.rows.as_flattened(), top as usize);
        let differing =
            kernel.differing::<SIDE>(over_the_lock, col, low_bits(lock.size.1), &lock.holes);
        // The other rows were read from the next turn. The lock has no holes there, because its
        // first and last rows with one have both met a bump.
        let under_the_square = (u64::from(u32::MAX) << SQUARE >> (SQUARE as i32 - row)) as u32;
        differing & under_the_square & low_bits(lock.size.0) == 0
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// A lock's holes, and the rows of its outline that rule out the most.
#[derive(Clone, Debug)]
pub(super) struct LockOutline {
    holes: Square,
    size: Size,
    /// The first row with a hole.
    anchor_row: Option<u8>,
    /// The rows of the profiles, counted from the one above the anchor.
    steps: [u8; PROFILE_ROWS],
    /// From the left and from the right.
    profiles: [Profile; 2],
}

impl LockOutline {
    /// `None` if a side is over 32.
    #[inline]
    pub fn new(cpu: Cpu, words: &[u64; 64], size: Size) -> Option<Self> {
        (size.0.max(size.1) <= SQUARE).then(|| {
            dispatch!(cpu, |kernel| {
                Self::trace::<SQUARE>(kernel, &kernel.square::<SQUARE>(words), size)
            })
        })
    }

    #[inline(always)]
    fn trace<const SIDE: usize>(kernel: impl Kernel, bumps: &Square, size: Size) -> Self {
        let (rows, cols) = size;
        let solid_row = low_bits(cols);
        let mut holes = [0; SQUARE];
        for row in 0..SIDE {
            holes[row] = bumps[row] ^ solid_row;
        }
        let with_holes =
            kernel.differing::<SIDE>(&holes, 0, u32::MAX, &[0; SQUARE]) & low_bits(rows);
        let first = with_holes.trailing_zeros() as usize % SQUARE;
        let last = (with_holes | 1).ilog2() as usize;

        // The solid rows just above and below the holes rule out most of a dense key.
        let profiled = [last, first.saturating_sub(1), (last + 1).min(rows - 1)];
        let from_left = |row: usize| holes[row % SQUARE].trailing_zeros().min(cols as u32) as u8;
        let from_right =
            |row: usize| (holes[row % SQUARE].leading_zeros() as usize + cols - SQUARE) as u8;
        let width = cols as u8;
        Self {
            size,
            anchor_row: (with_holes != 0).then_some(first as u8),
            steps: profiled.map(|row| (row + 1 - first) as u8),
            profiles: [
                Profile { anchor: from_left(first), depths: profiled.map(from_left), width },
                Profile { anchor: from_right(first), depths: profiled.map(from_right), width },
            ],
            holes,
        }
    }
}

/// `count` is from 1 to 32.
#[inline(always)]
fn low_bits(count: usize) -> u32 {
    u32::MAX >> (SQUARE - count)
}

#[inline(always)]
fn window<T>(items: &[T], start: usize) -> &[T; SQUARE] {
    items[start..].first_chunk().expect("padding covers every offset")
}
