//! [`Kernel`]: the steps that packing, turning and searching are made of.

use super::word::Word;

/// How many rows have their depths in one vector.
pub(crate) const BAND: usize = 32;

/// For each row of a band, how many cells lie before its first bump.
pub(crate) type Depths = [u8; BAND];

/// The depth of a row with no bump: out of every lock's reach, yet safe to add a column to.
pub(crate) const NO_BUMP: u8 = 64;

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

/// What [`Kernel::matching`] asks of a row's depth, and of three other depths beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    /// The row's own depth is under this.
    pub limit: i8,
    /// The first of the others is deeper by exactly this.
    pub step: i8,
    /// The other two are deeper by more than this.
    pub clearance: i8,
}

/// Steps on a small grid, held as `SIDE` words with the grid in their top-left corner.
///
/// The words fill whole vectors, are no more than a word has bits, and bound both sides of the grid.
/// A move sideways is by fewer columns than a word has.
pub(crate) trait Kernel: Copy {
    /// Hints that the cache line at `address` will be read soon.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}

    /// Packs 1 to 64 cells.
    fn pack(self, cells: &[u8]) -> Packed;

    /// Packs rows of 1 to 64 `cols` that lie end to end, one into each of `rows`, and tells
    /// whether every cell was 0 or 1.
    fn pack_rows<W: Word>(self, cells: &[u8], cols: usize, rows: &mut [W]) -> bool;

    /// Keeps the low half of each of the first `SIDE` words.
    fn low_halves<const SIDE: usize>(self, words: &[u64; 64]) -> [u32; SIDE];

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

    /// Measures each row of a grid of `size` from the left. A kernel reads whichever of the grid
    /// and its mirror image suits it.
    fn depths<W: Word, const SIDE: usize>(
        self,
        rows: &[W; SIDE],
        mirrored: &[W; SIDE],
        size: (usize, usize),
    ) -> W::Bytes;

    /// Reverses the order of all the depths.
    fn flip_depths<W: Word>(self, depths: &W::Bytes) -> W::Bytes;

    /// Bit `r` tells whether `own[r]` and `others[_][r]` have the profile.
    fn matching(self, own: &Depths, others: [&Depths; 3], profile: Profile) -> u32;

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

    /// Whether any bit is set.
    fn any<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> bool;

    /// Bit `r` tells whether any bit of row `r` is set.
    fn nonzero<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64;
}
