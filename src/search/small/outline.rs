//! The search for a key that is at most one column wider than its lock, however it is turned.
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
//! A row has four bytes, for a *pair* of turns seen from both sides. The last row and the right side
//! come first, since they give the smaller placement. One pair is the other upside down, with left
//! and right traded:
//!
//! ```text
//! turn 0, right │ turn 0, left │ turn 1, right │ turn 1, left
//! turn 2, right │ turn 2, left │ turn 3, right │ turn 3, left
//! ```

use core::hint::select_unpredictable;

use super::grids::{Candidate, KeyImages, KeyTurns, Load, LockHoles};
use super::lock_outline::LockOutline;
use crate::cpu::{Kernel, Measures, NO_BUMP, Sides};
use crate::grid::{Dimensions, Point, Stored, Turn};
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
    let (lock_outline, key) = (LockOutline::new(&lock), KeyOutline::<W, SIDE>::new(kernel, key));
    Choices::new(kernel, &key, &lock_outline).next(kernel, &key, &lock)
}

/// A key's turns, and what every row of them shows from either side.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct KeyOutline<W, const SIDE: usize> {
    /// With blank rows around, so that they can be read from any offset.
    ///
    /// ```text
    /// blank │ turns 0 and 1 │ blank │ turns 2 and 3 │ blank
    /// ```
    depths: [[Sides; SIDE]; 5],
    cells: [[Sides; SIDE]; 2],
    pub turns: KeyTurns<W, SIDE>,
}

impl<W: Load, const SIDE: usize> KeyOutline<W, SIDE> {
    pub const BLANK: Self = Self {
        depths: [[[NO_BUMP; 4]; SIDE]; 5],
        cells: [[[0; 4]; SIDE]; 2],
        turns: KeyTurns::BLANK,
    };

    #[inline(always)]
    pub fn new(kernel: impl Kernel, key: &Stored<'_>) -> Self {
        let images = KeyImages::new(kernel, key);
        // Turn 2 from the last row up is the mirror image, and its left side is the key's right.
        let KeyImages { key, turned, mirrored, transposed, size } = &images;
        let Measures { depths, cells } =
            kernel.measure([mirrored, key, transposed, turned], cols_by_side(*size).to_le_bytes());
        let blank = [[NO_BUMP; 4]; SIDE];
        Self {
            depths: [blank, kernel.reverse(&depths), blank, depths, blank],
            cells: [kernel.reverse(&cells), cells],
            turns: images.turns(kernel),
        }
    }

    /// An assignment that does not write the blank rows again.
    #[inline(always)]
    pub fn set(&mut self, new: Self) {
        (self.depths[1], self.depths[3]) = (new.depths[1], new.depths[3]);
        (self.cells, self.turns) = (new.cells, new.turns);
    }

    /// For each row of a `pair` of turns, the depths of the row that is so many `down` from it.
    #[inline(always)]
    fn depths_below(&self, pair: usize, down: i32) -> &[Sides; SIDE] {
        // Any further, and the subtraction wraps around to the blank rows on the other side.
        let start = 2 * pair * SIDE + ((SIDE as i32 - down) as u32).min(2 * SIDE as u32) as usize;
        self.depths.as_flattened()[start..].first_chunk().expect("blanks cover every offset")
    }
}

/// For each of a row's four bytes, how many columns the key has in that turn.
#[inline(always)]
fn cols_by_side(key: Dimensions) -> u32 {
    (key.cols | key.rows << 16) as u32 * 0x0101
}

/// The choices of turn, row and side that fit the outline and are yet to be compared, in order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices<const SIDE: usize> {
    /// A word for each turn and each *band* of 16 rows, with a bit for each byte of the depths.
    words: [u64; 16],
    /// A bit for each word that has any.
    live: u64,
}

impl<const SIDE: usize> Choices<SIDE> {
    pub const NONE: Self = Self { words: [0; 16], live: 0 };
    const BANDS: usize = SIDE.div_ceil(16);

    #[inline(always)]
    pub fn new<W: Load>(
        kernel: impl Kernel,
        key: &KeyOutline<W, SIDE>,
        lock: &LockOutline,
    ) -> Self {
        // The left edge may be anywhere in the lock. The right side is only for a key that
        // overhangs the left, so that no placement is found twice.
        debug_assert!(key.turns.size.longest() <= lock.cols as usize + 1);
        // The top bits keep a byte from borrowing from the next.
        let room = (lock.cols | 0x80) * 0x0101_0101 - cols_by_side(key.turns.size);
        let shift_over = (room ^ 0x8080_8080 | 0xff00_ff00).to_le_bytes();

        const UPRIGHT: u64 = 0x3333_3333_3333_3333;
        let (mut words, [last, above, below]) = ([0; 16], lock.down);
        for pair in 0..2 {
            let depths = |down: i32| key.depths_below(pair, down);
            let others = [depths(last), depths(above), depths(below)];
            let bands =
                kernel.matching(depths(0), &key.cells[pair], others, &lock.profile, shift_over);
            for (band, bits) in bands[..Self::BANDS].iter().enumerate() {
                words[2 * pair * Self::BANDS + band] = bits & UPRIGHT;
                words[(2 * pair + 1) * Self::BANDS + band] = bits & !UPRIGHT;
            }
        }
        if Self::BANDS > 1 {
            return Self { words, live: kernel.nonzero(&words) };
        }
        // Four words are not worth moving to a vector.
        Self {
            words,
            live: words[..4].iter().rfold(0, |live, &word| live << 1 | u64::from(word != 0)),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.live == 0
    }

    /// The next placement that opens.
    #[inline(always)]
    pub fn next<W: Load, const BITS: usize>(
        &mut self,
        kernel: impl Kernel,
        key: &KeyOutline<W, SIDE>,
        lock: &LockHoles<W, BITS>,
    ) -> Option<Placement> {
        while !self.is_empty() {
            if let (placement, true) = self.try_first(kernel, key, lock) {
                return Some(placement);
            }
        }
        None
    }

    /// Removes the first choice, and returns its placement and whether that opens. It takes no branch.
    #[inline(always)]
    pub fn try_first<W: Load, const BITS: usize>(
        &mut self,
        kernel: impl Kernel,
        key: &KeyOutline<W, SIDE>,
        lock: &LockHoles<W, BITS>,
    ) -> (Placement, bool) {
        debug_assert!(!self.is_empty());
        let at = self.live.trailing_zeros() as usize % (4 * Self::BANDS);
        let bit = self.words[at].trailing_zeros() as usize;
        self.words[at] &= self.words[at] - 1;
        self.live &= self.live - u64::from(self.words[at] == 0);

        let (turn, row) =
            (Turn::new(at / Self::BANDS), SIDE - 1 - 16 * (at % Self::BANDS) - bit / 4);
        let (square, anchor) = (&key.turns.squares[turn.index()], lock.row(lock.first));
        let from_right = anchor.rightmost() - square[row].rightmost();
        let from_left = anchor.leftmost() - square[row].leftmost();
        let col = select_unpredictable(bit.is_multiple_of(2), from_right, from_left);
        let corner = Point { row: lock.first - row as i32, col };

        let opens = kernel.any(&lock.wrong_cells(kernel, square, corner)) == 0;
        (Candidate { turn, corner }.placement(key.turns.size, SIDE), opens)
    }
}
