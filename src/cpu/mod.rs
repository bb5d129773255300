//! The few steps that differ from one CPU to the next, and the run-time choice between them.
//!
//! Everything above this module is written once, against [`Kernel`], and compiled once for each
//! instruction set by [`dispatch!`]. For that to work it must be inlined into the dispatch, which
//! is why the hot code is marked `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;

pub(crate) use portable::{Portable, swap_quarters};

/// The side of a [`Square`].
pub(crate) const SQUARE: usize = 32;

/// A grid of up to 32×32 cells in the top-left corner of a frame of holes. Bit `c` is column `c`.
pub(crate) type Square = [u32; SQUARE];

/// For each row of a [`Square`], how many cells lie before its first bump.
pub(crate) type Depths = [u8; SQUARE];

/// The depth of a row with no bump: out of every lock's reach, yet safe to add a column to.
pub(crate) const EMPTY: u8 = 129;

/// Up to 64 cells, packed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed {
    /// Bit `c` is cell `c`. Means nothing unless `invalid` is zero.
    pub bumps: u64,
    /// Not zero if a cell was neither 0 nor 1.
    pub invalid: u64,
}

/// How many rows a [`Profile`] holds beside its first.
pub(crate) const PROFILE_ROWS: usize = 3;

/// How deep the holes of a few rows lie, seen from one side of a lock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    /// The depth of the first row that has a hole.
    pub anchor: u8,
    /// The depths of the other rows; `width` for a row with no hole.
    pub depths: [u8; PROFILE_ROWS],
    /// The lock's width.
    pub width: u8,
}

/// What 64 bytes of text must look like, and which of them are the digits of cells.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Template {
    pub text: [u8; 64],
    /// The bits of each byte that must be as in `text`: all but the lowest for a digit.
    pub fixed: [u8; 64],
    /// Bit `i` is set if byte `i` is a digit.
    pub digits: u64,
}

/// Word and vector steps. `SIDE` is a multiple of 8 that bounds both sides of the grid in a
/// [`Square`], so that a kernel can skip the rest of the frame.
pub(crate) trait Kernel: Copy {
    /// Hints that the cache line at `address`, which need not be valid, will be read soon.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}

    /// Packs 1 to 64 cells.
    fn pack(self, cells: &[u8]) -> Packed;

    /// Packs the digits of `text`, which is invalid if it does not look like `template`.
    #[cfg(feature = "cli")]
    fn pack_text(self, text: &[u8; 64], template: &Template) -> Packed;

    /// Keeps the low half of each of the first `SIDE` words.
    fn square<const SIDE: usize>(self, words: &[u64; 64]) -> Square;

    /// Swaps rows and columns.
    fn transpose<const SIDE: usize>(self, square: &Square) -> Square;

    /// Reverses the first `width` cells of each row.
    fn mirror<const SIDE: usize>(self, square: &Square, width: usize) -> Square;

    /// Reverses the order of all 32 rows.
    fn flip(self, square: &Square) -> Square;

    /// Measures every row from the left.
    fn depths<const SIDE: usize>(self, square: &Square) -> Depths;

    /// Reverses the order of all 32 depths.
    fn flip_depths(self, depths: &Depths) -> Depths;

    /// Bit `r` tells whether `rows[r]`, moved right by `col` and cut to `visible`, differs from
    /// `expected[r]`. `col` is within ±31.
    fn differing<const SIDE: usize>(
        self,
        rows: &Square,
        col: i32,
        visible: u32,
        expected: &Square,
    ) -> u32;

    /// Bit `r` tells whether pushing `anchors[r]` in to the profile's anchor brings each of
    /// `others[_][r]` to the profile's depth for it.
    fn matching(self, anchors: &Depths, others: [&Depths; PROFILE_ROWS], profile: &Profile) -> u32;
}

/// A code path that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(pub(crate) Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Cpu {
    /// The path that runs anywhere.
    pub const PORTABLE: Self = Self(Path::Portable);

    /// The fastest path.
    #[inline]
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = avx2::Avx2::detect() {
            return Self(Path::Avx2(kernel));
        }
        Self::PORTABLE
    }

    /// Every path, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let fastest = Some(Self::detect()).filter(|&cpu| cpu != Self::PORTABLE);
        [Self::PORTABLE].into_iter().chain(fastest)
    }

    /// The instruction set.
    pub fn name(self) -> &'static str {
        match self.0 {
            Path::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(_) => "avx2",
        }
    }
}

/// Evaluates `body` with the kernel of `cpu`, compiled for that kernel's instruction set.
macro_rules! dispatch {
    ($cpu:expr, |$kernel:pat_param| $body:expr) => {
        match $cpu.0 {
            $crate::cpu::Path::Portable => $crate::cpu::Portable.enter(
                #[inline(always)]
                |$kernel| $body,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Path::Avx2(avx2) => avx2.enter(
                #[inline(always)]
                |$kernel| $body,
            ),
        }
    };
}
pub(crate) use dispatch;
