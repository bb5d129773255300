//! The search for a key that is no wider than its lock, however it is turned.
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
//! A depth is a byte, so one vector tries 32 choices: against the anchor's next eight cells, and
//! against three more rows of the outline. The few choices left are compared exactly.
//!
//! A row has four bytes, for a *pair* of turns seen from both sides. The second pair is the first
//! upside down, with left and right traded:
//!
//! ```text
//! turn 0, left │ turn 0, right │ turn 1, left │ turn 1, right
//! turn 2, left │ turn 2, right │ turn 3, left │ turn 3, right
//! ```

use core::hint::select_unpredictable;

use super::grids::{Candidate, KeyImages, KeyTurns, Load, LockHoles};
use crate::cpu::{Kernel, Measures, NO_BUMP, Profile, Sides, Word};
use crate::grid::{Point, Stored, Turn};
use crate::search::placement::Placement;

/// The first placement.
#[inline(always)]
pub(crate) fn solve<W: Load, const BITS: usize, const SIDE: usize>(
    kernel: impl Kernel,
    key: &Stored<'_>,
    lock: &Stored<'_>,
) -> Option<Placement> {
    let lock = LockHoles::<W, BITS>::new(kernel, lock);
    if lock.is_empty() {
        return Some(Placement::off_the_lock(key.size));
    }
    let (lock_outline, key) = (LockOutline::new(&lock), KeyImages::<W, SIDE>::new(kernel, key));
    let turns = key.turns(kernel);
    Choices::new(kernel, &KeyOutline::new(kernel, &key), &lock_outline).next(kernel, &turns, &lock)
}

/// What every row of a key shows, in each turn and from either side.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct KeyOutline<const SIDE: usize> {
    /// With blank rows around, so that they can be read from any offset.
    ///
    /// ```text
    /// blank │ turns 0 and 1 │ blank │ turns 2 and 3 │ blank
    /// ```
    depths: [[Sides; SIDE]; 5],
    cells: [[Sides; SIDE]; 2],
    /// How many columns the key has in each byte's turn.
    cols: Sides,
}

impl<const SIDE: usize> KeyOutline<SIDE> {
    #[inline(always)]
    pub fn new<W: Load>(kernel: impl Kernel, images: &KeyImages<W, SIDE>) -> Self {
        // A grid's left side is the right side of its mirror image.
        let KeyImages { key, turned, mirrored, transposed, size } = images;
        let cols = ((size.cols | size.rows << 16) as u32 * 0x0101).to_le_bytes();
        let Measures { depths, cells } = kernel.measure([mirrored, key, transposed, turned], cols);
        let blank = [[NO_BUMP; 4]; SIDE];
        Self {
            depths: [blank, depths, blank, kernel.reverse(&depths), blank],
            cells: [cells, kernel.reverse(&cells)],
            cols,
        }
    }

    /// For each row of a `pair` of turns, the depths of the row that is so many `down` from it.
    #[inline(always)]
    fn depths_below(&self, pair: usize, down: i32) -> &[Sides; SIDE] {
        let start = 2 * pair * SIDE + ((SIDE as i32 + down) as usize).min(2 * SIDE);
        self.depths.as_flattened()[start..].first_chunk().expect("blanks cover every offset")
    }
}

/// The parts of a lock's outline that rule out the most: the anchor, the last row with a hole, and
/// the solid rows just above and below the holes, where the key may show no bump at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LockOutline {
    /// How far below the anchor each of the other three is.
    down: [i32; 3],
    profile: Profile,
}

impl LockOutline {
    /// For a lock that has a hole.
    #[inline(always)]
    pub fn new<W: Load, const BITS: usize>(lock: &LockHoles<W, BITS>) -> Self {
        // Where the holes reach the lock's top or bottom, the other end gives both solid rows.
        let height = lock.last - lock.first;
        let (rows_above, rows_below) = (lock.first, lock.size.rows as i32 - 1 - lock.last);
        let above = select_unpredictable(rows_above > 0, -1, height + rows_below.min(2));
        let below = select_unpredictable(rows_below > 0, height + 1, -rows_above.min(2));

        let last_col = lock.size.cols as i32 - 1;
        let depths = |holes: W| [holes.leftmost() as u8, (last_col - holes.rightmost()) as u8];
        let anchor = lock.row(lock.first);
        let rightward = (anchor.into() >> anchor.leftmost() >> 1) as u8;
        let leftward = (anchor.into() << (63 - anchor.rightmost()) >> 55) as u8;
        let profile = Profile {
            depth: depths(anchor),
            cells: [REVERSED[usize::from(rightward)], leftward],
            last_depth: last_col as u8,
            other_depth: depths(lock.row(lock.last)),
            clear_over: if rows_above + rows_below > 0 { last_col as i8 } else { -1 },
        };
        Self { down: [height, above, below], profile }
    }
}

/// Each byte with its bits reversed, for which x86 has no instruction.
const REVERSED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

/// The choices of turn, side and row that fit the outline, and are yet to be compared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices<const SIDE: usize> {
    /// A word for each turn and each *band* of 16 rows, with a bit for each byte of the depths.
    /// The last band comes first, since the key's last row gives the smallest placement row.
    words: [u64; 16],
    /// A bit for each word that has any.
    live: u64,
}

impl<const SIDE: usize> Choices<SIDE> {
    const BANDS: usize = SIDE.div_ceil(16);

    #[inline(always)]
    pub fn new(kernel: impl Kernel, key: &KeyOutline<SIDE>, lock: &LockOutline) -> Self {
        // The left edge may be anywhere in the lock. The right side is only for a key that
        // overhangs the left, so that no placement is found twice.
        let lock_cols = lock.profile.last_depth + 1;
        debug_assert!(key.cols.iter().all(|&cols| cols <= lock_cols));
        let room = u32::from_le_bytes([lock_cols; 4]) - u32::from_le_bytes(key.cols);
        let shift_over = (room | 0x00ff_00ff).to_le_bytes();

        const UPRIGHT: u64 = 0x3333_3333_3333_3333;
        let (mut words, [last, above, below]) = ([0; 16], lock.down);
        for pair in 0..2 {
            let others = [
                key.depths_below(pair, last),
                key.depths_below(pair, above),
                key.depths_below(pair, below),
            ];
            let (depths, cells) = (key.depths_below(pair, 0), &key.cells[pair]);
            let bands = kernel.matching(depths, cells, others, &lock.profile, shift_over);
            for (at, bits) in bands[..Self::BANDS].iter().rev().enumerate() {
                words[2 * pair * Self::BANDS + at] = bits & UPRIGHT;
                words[(2 * pair + 1) * Self::BANDS + at] = bits & !UPRIGHT;
            }
        }
        Self { words, live: kernel.nonzero(&words) }
    }

    /// The next placement that opens.
    ///
    /// Whether there is a choice, and whether it opens, cannot be predicted. That one comparison
    /// settles the puzzle can, so it is the only branch.
    #[inline(always)]
    pub fn next<W: Load, const BITS: usize>(
        &mut self,
        kernel: impl Kernel,
        key: &KeyTurns<W, SIDE>,
        lock: &LockHoles<W, BITS>,
    ) -> Option<Placement> {
        let (anchor, is_choice) = (lock.row(lock.first), self.live != 0);
        loop {
            // In a row, the right side gives the smaller column. With no choice, any will do.
            let at = self.live.trailing_zeros() as usize % (4 * Self::BANDS);
            let bit = (self.words[at] | 1).rightmost() as usize;
            self.words[at] &= !(1 << bit);
            self.live &= self.live.wrapping_sub(u64::from(self.words[at] == 0));

            let (turn, band) = (Turn::new(at / Self::BANDS), Self::BANDS - 1 - at % Self::BANDS);
            let (square, row) = (&key.squares[turn.index()], 16 * band + bit / 4);
            let from_left = anchor.leftmost() - (square[row] | !(!W::ZERO >> 1)).leftmost();
            let from_right = anchor.rightmost() - (square[row] | W::truncate(1)).rightmost();
            let col = select_unpredictable(bit % 2 == 1, from_right, from_left);
            let corner = Point { row: lock.first - row as i32, col };

            let wrong = kernel.any(&lock.wrong_cells(kernel, square, corner));
            if wrong.min(self.live) == 0 {
                let placement = Candidate { turn, corner }.placement(key.size, SIDE);
                return select_unpredictable(is_choice & (wrong == 0), Some(placement), None);
            }
        }
    }
}
