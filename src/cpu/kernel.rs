//! [`Kernel`]: the steps that packing, turning and searching are made of, and what they work on.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::Pod;

/// The cells in a `u64`.
pub(crate) const WORD: usize = 64;

/// The longest side of a grid whose rows are held as `u32`.
pub(crate) const NARROW_SIDE: usize = 32;

/// The depth of a row with no bump: out of every lock's reach, yet safe to add a column to.
pub(crate) const NO_BUMP: u8 = 64;

/// The [`InstructionSet::SIDES`] of most kernels.
pub(super) const USUAL_SIDES: &[usize] = &[8, 16, 24, 32, 48, 64];

/// Those of a kernel that nearly every CPU of its target betters: enough for contest puzzles.
pub(super) const FALLBACK_SIDES: &[usize] = &[24];

/// Transposes 8×8 cells that lie a row to a byte. Each step trades the bits under a mask for those
/// a distance above them: the corners of each 2×2, then of each 4×4, then of the 8×8.
pub(crate) const TRANSPOSE_STEPS: [(u64, u32); 3] =
    [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)];

/// Up to 64 cells, packed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed {
    /// Bit `c` is cell `c`. Means nothing unless `invalid` is zero.
    pub bumps: u64,
    /// Not zero if a cell was neither 0 nor 1.
    pub invalid: u64,
}

/// A byte for each of four ways to see a row: from the left and the right, in one turn and the next.
pub(crate) type Sides = [u8; 4];

/// What each row shows from each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measures<const SIDE: usize> {
    /// How many cells lie before the first bump, or else [`NO_BUMP`].
    pub depths: [Sides; SIDE],
    /// The eight cells after that bump, the nearest in the highest bit.
    pub cells: [Sides; SIDE],
}

/// What [`Kernel::matching`] asks of a row and of three others, from each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    /// All rows are shifted so that the row's own depth becomes this.
    pub depth: Sides,
    /// The cells after its first bump are these, under `cell_mask`.
    pub cells: Sides,
    pub cell_mask: Sides,
    /// The first of the other rows then has this depth.
    pub other_depth: Sides,
    /// The other two are deeper than this, which is signed.
    pub clear_over: Sides,
}

/// Proof that the CPU has an instruction set.
pub(crate) trait InstructionSet: Copy {
    const NAME: &str;

    /// The sides that the small searches are compiled for, as their time grows with the key's side.
    /// Those up to 32 are multiples of the first.
    const SIDES: &[usize] = USUAL_SIDES;

    fn detect() -> Option<Self>;

    /// Runs `body` as a function of its own. What is inlined into it may use the instructions.
    #[inline(never)]
    fn enter<T>(self, body: impl FnOnce(Self) -> T) -> T {
        body(self)
    }
}

/// Steps on a small grid, held as `SIDE` words with the grid in their top-left corner.
///
/// The words fill whole vectors, are no more than a word has bits, and bound both sides of the grid.
/// A move sideways is by fewer columns than a word has.
pub(crate) trait Kernel: InstructionSet {
    /// Hints that the cache line at `address` will be read soon.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}

    /// Packs 1 to 64 cells.
    fn pack(self, cells: &[u8]) -> Packed;

    /// Packs each of `cells` into one of `rows`, and tells whether all had 1 to 64 `cols`, each 0
    /// or 1.
    #[inline(always)]
    fn pack_each<'a, W: Word>(
        self,
        cells: impl Iterator<Item = &'a [u8]>,
        cols: usize,
        rows: &mut [W],
    ) -> bool {
        pack_singly(self, cells, cols, rows)
    }

    /// [`Kernel::pack_each`] for rows that lie end to end.
    fn pack_rows<W: Word>(self, cells: &[u8], cols: usize, rows: &mut [W]) -> bool;

    /// Keeps the low half of each word.
    fn low_halves<const SIDE: usize>(self, words: &[u64; SIDE]) -> [u32; SIDE];

    /// The low byte of each of eight rows, as one word.
    fn low_bytes(self, rows: &[u32; 8]) -> u64;

    /// `row` in every row.
    fn repeat<W: Word, const SIDE: usize>(self, row: W) -> [W; SIDE];

    /// A grid of bumps.
    fn solid<W: Word, const SIDE: usize>(self, rows: usize, cols: usize) -> [W; SIDE];

    /// Swaps rows and columns.
    fn transpose<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE];

    /// Reverses the first `cols` cells of each row.
    fn mirror<W: Word, const SIDE: usize>(self, rows: &[W; SIDE], cols: usize) -> [W; SIDE];

    /// Reverses the order of all `SIDE` rows.
    fn flip<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE];

    /// Measures each row of four grids from the right, given how many columns each has. The
    /// first two are of one size, and the others of that size turned.
    fn measure<W: Word, const SIDE: usize>(
        self,
        grids: [&[W; SIDE]; 4],
        cols: Sides,
    ) -> Measures<SIDE>;

    /// Reverses the order of the rows, and trades left for right.
    fn reverse<const SIDE: usize>(self, rows: &[Sides; SIDE]) -> [Sides; SIDE];

    /// A bit for each row and side that has the profile after a shift of more than `shift_over`,
    /// which is signed. A word holds 16 rows, at four bits each.
    fn matching<const SIDE: usize>(
        self,
        depths: &[Sides; SIDE],
        cells: &[Sides; SIDE],
        other_depths: [&[Sides; SIDE]; 3],
        profile: &Profile,
        shift_over: Sides,
    ) -> [u64; 4];

    /// Where `rows`, moved by `cols` and cut to `inside`, differ from `expected`.
    fn difference<W: Word, const SIDE: usize>(
        self,
        rows: &[W; SIDE],
        cols: i32,
        inside: &[W; SIDE],
        expected: &[W; SIDE],
    ) -> [W; SIDE];

    /// Keeps the bits of `kept` at which `rows`, moved by `cols`, are equal to `bit`.
    fn sift<W: Word, const SIDE: usize>(
        self,
        kept: &mut [W; SIDE],
        rows: &[W; SIDE],
        cols: i32,
        bit: bool,
    );

    /// Zero unless a bit is set. Quicker than [`Kernel::nonzero`], as it does not tell where.
    fn any<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64;

    /// Bit `r` tells whether any bit of row `r` is set.
    fn nonzero<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64;
}

/// [`Kernel::pack_each`] by [`Kernel::pack`].
#[inline(always)]
pub(super) fn pack_singly<'a, W: Word>(
    kernel: impl Kernel,
    cells: impl Iterator<Item = &'a [u8]>,
    cols: usize,
    rows: &mut [W],
) -> bool {
    let mut invalid = 0;
    for (row, cells) in rows.iter_mut().zip(cells) {
        if cells.len() != cols {
            return false;
        }
        let packed = kernel.pack(&cells[..cols]);
        *row = W::truncate(packed.bumps);
        invalid |= packed.invalid;
    }
    invalid == 0
}

/// `u32` or `u64`. Bit `c` is column `c`.
pub(crate) trait Word:
    Pod
    + Debug
    + Eq
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize = 8 * size_of::<Self>();
    const ZERO: Self;

    /// Keeps the bits that fit.
    fn truncate(bits: u64) -> Self;

    /// The first `count` columns; from 1 to all of them.
    #[inline(always)]
    fn low_bits(count: usize) -> Self {
        debug_assert!((1..=Self::BITS).contains(&count));
        !Self::ZERO >> (Self::BITS - count)
    }

    /// The word, moved by `cols` toward higher columns.
    #[inline(always)]
    fn moved(self, cols: i32) -> Self {
        debug_assert!((cols.unsigned_abs() as usize) < Self::BITS);
        self << cols.max(0) as usize >> (cols.max(0) - cols) as usize
    }

    /// The column of the first set bit, in a word that has one.
    #[inline(always)]
    fn leftmost(self) -> i32 {
        debug_assert!(self != Self::ZERO);
        u64::trailing_zeros(self.into()) as i32
    }

    /// The column of the last.
    #[inline(always)]
    fn rightmost(self) -> i32 {
        debug_assert!(self != Self::ZERO);
        63 - u64::leading_zeros(self.into()) as i32
    }

    fn reversed(self) -> Self;

    fn leading_zeros(self) -> u32;

    fn trailing_zeros(self) -> u32;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[inline(always)]
            fn leading_zeros(self) -> u32 {
                self.leading_zeros()
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}
words!(u32, u64);
