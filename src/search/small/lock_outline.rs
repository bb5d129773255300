//! What the [outline](super::outline) search asks of a key, worked out from a lock or from several.

use core::hint::select_unpredictable;

use super::grids::{Load, LockHoles};
use crate::cpu::{NARROW_SIDE, Profile, Sides};

/// The parts of a lock's outline that rule out the most: the anchor, the last row with a hole, and
/// the solid rows just above and below the holes, where the key may show no bump at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LockOutline {
    /// How far below the anchor each of the other three is.
    pub(super) down: [i32; 3],
    pub(super) cols: u32,
    pub(super) profile: Profile,
}

impl LockOutline {
    /// For a lock that has a hole.
    #[inline(always)]
    pub fn new<W: Load, const BITS: usize>(lock: &LockHoles<W, BITS>) -> Self {
        let (numbers, holes) = ends(lock);
        Self::from_ends::<W, false>(numbers, holes)
    }

    /// It takes no branch, so that a loop of it can be vectorized: `IN_LANES`, with no tables.
    #[inline(always)]
    fn from_ends<W: Load, const IN_LANES: bool>(
        [first, last, rows, cols]: [u32; 4],
        [anchor, end]: [W; 2],
    ) -> Self {
        // Where the holes reach the lock's top or bottom, the other end gives both solid rows.
        let height = (last - first) as i32;
        let (rows_above, rows_below) = (first as i32, (rows - 1 - last) as i32);
        let above = select_unpredictable(rows_above > 0, -1, height + rows_below.min(2));
        let below = select_unpredictable(rows_below > 0, height + 1, -rows_above.min(2));

        let (last_col, spare) = (cols - 1, W::BITS as u32 - cols);
        let (right, left) = (anchor.leading_zeros(), anchor.trailing_zeros());
        let leftward = (anchor << right as usize >> (W::BITS - 9)).into() as u8;
        let rightward = (anchor >> left as usize >> 1).into() as u8;
        let rightward =
            if IN_LANES { rightward.reverse_bits() } else { REVERSED[usize::from(rightward)] };
        let cells_after = |zeros: u32| (!W::ZERO << zeros as usize >> (W::BITS - 9)).into() as u8;
        let clear_over = select_unpredictable(rows_above + rows_below > 0, last_col, 0xff);
        let profile = Profile {
            depth: both_turns(right - spare, left),
            cells: both_turns(leftward.into(), rightward.into()),
            cell_mask: both_turns(cells_after(right).into(), cells_after(spare + left).into()),
            other_depth: both_turns(end.leading_zeros() - spare, end.trailing_zeros()),
            clear_over: (clear_over * 0x0101_0101).to_le_bytes(),
        };
        Self { down: [height, above, below], cols, profile }
    }

    #[inline(always)]
    fn to_words(self) -> [u32; 9] {
        let ([height, above, below], profile) = (self.down, self.profile);
        let word = u32::from_le_bytes;
        [
            height as u32,
            above as u32,
            below as u32,
            self.cols,
            word(profile.depth),
            word(profile.cells),
            word(profile.cell_mask),
            word(profile.other_depth),
            word(profile.clear_over),
        ]
    }

    #[inline(always)]
    fn from_words(words: [u32; 9]) -> Self {
        let [height, above, below, cols, depth, cells, cell_mask, other_depth, clear_over] = words;
        let profile = Profile {
            depth: depth.to_le_bytes(),
            cells: cells.to_le_bytes(),
            cell_mask: cell_mask.to_le_bytes(),
            other_depth: other_depth.to_le_bytes(),
            clear_over: clear_over.to_le_bytes(),
        };
        Self { down: [height as i32, above as i32, below as i32], cols, profile }
    }
}

/// The first row with a hole, the last, and the lock's rows and columns; and those two rows' holes.
#[inline(always)]
fn ends<W: Load, const BITS: usize>(lock: &LockHoles<W, BITS>) -> ([u32; 4], [W; 2]) {
    let (first, last, size) = (lock.first, lock.last, lock.size);
    let numbers = [first as u32, last as u32, size.rows as u32, size.cols as u32];
    (numbers, [lock.row(first), lock.row(last)])
}

#[inline(always)]
fn both_turns(right: u32, left: u32) -> Sides {
    ((right | left << 8) * 0x0001_0001).to_le_bytes()
}

/// Each byte with its bits reversed, for which x86 has no scalar instruction.
const REVERSED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

/// The outlines of `LANES` locks, as an array for each field, so that they are made all at once.
pub(super) struct LockOutlines<const LANES: usize> {
    numbers: [[u32; LANES]; 4],
    holes: [[u32; LANES]; 2],
    outlines: [[u32; LANES]; 9],
}

impl<const LANES: usize> LockOutlines<LANES> {
    /// A lane that is never set has a lock of one hole, so that nothing in it overflows.
    pub const BLANK: Self = Self {
        numbers: [[0; LANES], [0; LANES], [1; LANES], [1; LANES]],
        holes: [[1; LANES]; 2],
        outlines: [[0; LANES]; 9],
    };

    /// Puts a lock that has a hole in a `lane`.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, lock: &LockHoles<u32, NARROW_SIDE>) {
        let (numbers, holes) = ends(lock);
        put(&mut self.numbers, lane, numbers);
        put(&mut self.holes, lane, holes);
    }

    #[inline(always)]
    pub fn make_all(&mut self) {
        for lane in 0..LANES {
            let (numbers, holes) = (take(&self.numbers, lane), take(&self.holes, lane));
            let outline = LockOutline::from_ends::<u32, true>(numbers, holes);
            put(&mut self.outlines, lane, outline.to_words());
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> LockOutline {
        LockOutline::from_words(take(&self.outlines, lane))
    }
}

#[inline(always)]
fn put<const N: usize, const LANES: usize>(
    arrays: &mut [[u32; LANES]; N],
    lane: usize,
    words: [u32; N],
) {
    for at in 0..N {
        arrays[at][lane] = words[at];
    }
}

#[inline(always)]
fn take<const N: usize, const LANES: usize>(arrays: &[[u32; LANES]; N], lane: usize) -> [u32; N] {
    let mut words = [0; N];
    for at in 0..N {
        words[at] = arrays[at][lane];
    }
    words
}
