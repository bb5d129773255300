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
//! A depth is a byte, so one vector tries 32 choices against three more rows of the outline. The
//! few choices left are compared exactly.

use bytemuck::{Zeroable, bytes_of_mut, cast_slice};

use super::lock::{Candidate, Target, leftmost, rightmost};
use super::rows::Size;
use super::turns::{Images, Turns};
use crate::cpu::{BAND, Depths, Kernel, NO_BUMP, Profile, Word};
use crate::search::Placement;

/// Whether this search takes a puzzle.
#[inline(always)]
pub(super) fn takes(key: Size, lock: Size) -> bool {
    key.longest() <= lock.cols
}

/// The depth of every row of a key, in each turn and from either side.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Outlines<W: Word, const SIDE: usize> {
    /// A run of depths for each turn and side, with runs of empty rows around them all. Reading a
    /// run from a few bytes further on then gives, for each row, the depth of the row that many
    /// below it, or an empty row's past the key's edge:
    ///
    /// ```text
    ///                 empty │ turn 0, left │ empty │ turn 0, right │ empty │ turn 1, left │ …
    ///               - - - - │ 2 0 1 -      │ - - - -
    /// the row itself          2 0 1 -
    /// two rows below          1 - - -
    /// the row above           - 2 0 1
    /// ```
    runs: [W::Bytes; 17],
    /// Of the key before it is turned.
    pub size: Size,
}

impl<W: Word, const SIDE: usize> Outlines<W, SIDE> {
    /// A key has four edges, and each turn has two of them at its sides. In turns 2 and 3 they
    /// are upside down.
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, images: &Images<W, SIDE>) -> Self {
        let Images { key, turned, mirrored, transposed, size } = images;
        let (upright, sideways) = ((size.rows, size.cols), (size.cols, size.rows));
        let left = kernel.depths(key, mirrored, upright);
        let right = kernel.depths(mirrored, key, upright);
        let bottom = kernel.depths(turned, transposed, sideways);
        let top = kernel.depths(transposed, turned, sideways);

        let mut gap = W::Bytes::zeroed();
        bytes_of_mut(&mut gap).fill(NO_BUMP);
        #[rustfmt::skip]
        let runs = [
            gap, left, gap, right,
            gap, bottom, gap, top,
            gap, kernel.flip_depths::<W>(&right), gap, kernel.flip_depths::<W>(&left),
            gap, kernel.flip_depths::<W>(&top), gap, kernel.flip_depths::<W>(&bottom),
            gap,
        ];
        Self { runs, size: *size }
    }

    /// For each row of a band, the depth of the one `down` below it.
    #[inline(always)]
    fn band(&self, turns: usize, side: usize, band: usize, down: isize) -> &Depths {
        // A flipped run starts with the rows past the square.
        let past_the_square = if turns < 2 { 0 } else { W::BITS - SIDE };
        let start = (1 + 4 * turns + 2 * side) * W::BITS + past_the_square + band * BAND;
        let bytes: &[u8] = cast_slice(&self.runs);
        // The clamp changes nothing, but shows the compiler that one check will do for all.
        let start = start.wrapping_add_signed(down.clamp(-1, SIDE as isize));
        bytes[start..].first_chunk().expect("gaps cover every offset")
    }
}

/// The rows of a lock's outline that rule out the most: the last with a hole, and the solid ones
/// just above and below the holes, where the key may show no bump at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LockOutline {
    /// How far below the anchor each of those rows is.
    down: [isize; 3],
    /// From the left, and from the right.
    profiles: [Profile; 2],
    cols: usize,
}

impl LockOutline {
    #[inline(always)]
    pub(super) fn new<W: Word, const SIDE: usize>(lock: &Target<W, SIDE>) -> Self {
        let (anchor, last, cols) =
            (lock.holes[lock.first], lock.holes[lock.last], lock.size.cols as i32);
        let height = (lock.last - lock.first) as isize;
        // Where the holes reach the lock's top or bottom, one solid row stands in for the other.
        let (has_above, has_below) = (lock.first > 0, lock.last + 1 < lock.size.rows);
        let above = if has_above { -1 } else { height + 1 };
        let below = if has_below { height + 1 } else { above };
        let has_solid = has_above | has_below;

        let profile = |anchor: i32, last: i32| Profile {
            limit: (anchor + 1) as i8,
            step: (last - anchor) as i8,
            clearance: if has_solid { (cols - 1 - anchor) as i8 } else { -(NO_BUMP as i8) },
        };
        let from_left = profile(leftmost(anchor), leftmost(last));
        let from_right = profile(cols - 1 - rightmost(anchor), cols - 1 - rightmost(last));
        Self {
            down: [height, above, below],
            profiles: [from_left, from_right],
            cols: lock.size.cols,
        }
    }
}

/// The choices of turn, side and row that fit the outline, and are yet to be compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choices {
    /// For each turn, a bit for each row of its square: seen from the left, and from the right.
    rows: [[u64; 2]; 4],
    /// A bit for each turn that has any.
    turns: u32,
}

impl Choices {
    #[inline(always)]
    pub(super) fn new<W: Word, const SIDE: usize>(
        kernel: impl Kernel,
        key: &Outlines<W, SIDE>,
        lock: &LockOutline,
    ) -> Self {
        let mut choices = Self::default();
        for turns in 0..4 {
            // The right side is only for a key that overhangs the left, so none is found twice.
            let mut profiles = lock.profiles;
            let room = lock.cols - key.size.turned(turns).cols;
            profiles[1].limit = profiles[1].limit.wrapping_sub(room as i8 + 1);

            for (side, rows) in choices.rows[turns].iter_mut().enumerate() {
                for band in 0..SIDE.div_ceil(BAND) {
                    let [a, b, c] = lock.down;
                    let depths = |down: isize| key.band(turns, side, band, down);
                    let matching = kernel.matching(
                        depths(0),
                        [depths(a), depths(b), depths(c)],
                        profiles[side],
                    );
                    *rows |= u64::from(matching) << (band * BAND);
                }
            }
            choices.turns |= u32::from(choices.rows[turns] != [0; 2]) << turns;
        }
        choices
    }

    /// The next placement that opens. It is one loop for all turns, since the end of each loop is
    /// a branch that cannot be predicted.
    #[inline(always)]
    pub(super) fn next<W: Word, const SIDE: usize>(
        &mut self,
        kernel: impl Kernel,
        key: &Turns<W, SIDE>,
        lock: &Target<W, SIDE>,
    ) -> Option<Placement> {
        while self.turns != 0 {
            let candidate = self.take_first(key, lock);
            if !kernel.any(&lock.wrong_cells(kernel, key, candidate)) {
                return Some(candidate.placement(key));
            }
        }
        None
    }

    /// The lowest row of the key puts it highest, and in that row the right side puts it furthest
    /// to the left.
    #[inline(always)]
    fn take_first<W: Word, const SIDE: usize>(
        &mut self,
        key: &Turns<W, SIDE>,
        lock: &Target<W, SIDE>,
    ) -> Candidate {
        let turns = self.turns.trailing_zeros() as usize % 4;
        let [left, right] = self.rows[turns];
        let row = (left | right | 1).ilog2();
        let from_right = right & 1 << row;
        let rest = [left ^ (1 << row ^ from_right), right ^ from_right];
        self.rows[turns] = rest;
        self.turns ^= u32::from(rest[0] | rest[1] == 0) << turns;

        let (bumps, holes) = (key.rows(turns, 0)[row as usize], lock.holes[lock.first]);
        let cols = (rightmost(holes) - rightmost(bumps), leftmost(holes) - leftmost(bumps));
        let col = core::hint::select_unpredictable(from_right != 0, cols.0, cols.1);
        Candidate { turns, row: lock.first as i32 - row as i32, col }
    }
}
