//! The steps that differ from one CPU to the next, and the run-time choice between them.
//!
//! ```text
//!                      ┌─ portable            plain words
//! Kernel: the steps ───┼─ wide ────────────── AVX-512
//!                      │                      ┌─ AVX2
//!                      └─ vectorized ── Simd ─┤                  ┌─ SSE4
//!                                             └─ two of 128 bits ┼─ NEON
//!                                                                └─ simd128
//! ```
//!
//! Everything above this module is written once, against [`Kernel`], and compiled once for each
//! instruction set by [`dispatch!`]. For that to work it must be inlined into the dispatch, which
//! is why the hot code is marked `#[inline(always)]`.

mod kernel;
mod portable;
#[allow(unsafe_code)]
#[allow(dead_code, unused_macros, reason = "which operations are used depends on the target")]
pub(crate) mod simd;
#[cfg(test)]
mod tests;
mod vectorized;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod wide;

pub(crate) use kernel::{
    InstructionSet, Kernel, Measures, NARROW_SIDE, NO_BUMP, Profile, Sides, TRANSPOSE_STEPS, WORD,
    Word,
};
pub(crate) use portable::Portable;
pub(crate) use simd::{Lanes, Simd};

/// A code path that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(pub(crate) Path);

/// Every match on it names every variant, so a new one cannot fall to portable code unnoticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Sse4(simd::sse4::Sse4),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(simd::avx2::Avx2),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(simd::avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(simd::neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(simd::simd128::Simd128),
}

impl Cpu {
    /// The path that runs anywhere.
    pub const PORTABLE: Self = Self(Path::Portable);

    /// The fastest path.
    #[inline]
    pub fn detect() -> Self {
        Self::all().next_back().unwrap_or(Self::PORTABLE)
    }

    /// Every path, slowest first.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        const DETECTORS: &[fn() -> Option<Path>] = &[
            || Portable::detect().map(|_| Path::Portable),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            || InstructionSet::detect().map(Path::Sse4),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            || InstructionSet::detect().map(Path::Avx2),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            || InstructionSet::detect().map(Path::Avx512),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            || InstructionSet::detect().map(Path::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            || InstructionSet::detect().map(Path::Simd128),
        ];
        DETECTORS.iter().filter_map(|detect| detect()).map(Self)
    }

    /// The instruction set.
    pub fn name(self) -> &'static str {
        fn name<S: InstructionSet>(_: S) -> &'static str {
            S::NAME
        }
        with_kernel!(self, |kernel| name(kernel))
    }
}

/// Evaluates `body` in a function of its own, compiled for the instruction set of `kernel`.
macro_rules! enter {
    ($kernel:expr, |$name:pat_param| $body:expr) => {
        $crate::cpu::InstructionSet::enter(
            $kernel,
            #[inline(always)]
            |$name| $body,
        )
    };
}

/// Evaluates `body` with the kernel of `cpu`. Its steps belong inside an [`enter!`].
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $body:expr) => {{
        use $crate::cpu::{Path, Portable};
        match $cpu.0 {
            Path::Portable => {
                let $kernel = Portable;
                $body
            }
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Path::Sse4($kernel) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Path::Avx2($kernel) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Path::Avx512($kernel) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Path::Neon($kernel) => $body,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Path::Simd128($kernel) => $body,
        }
    }};
}

/// Evaluates `body` with the kernel of `cpu`, compiled for that kernel's instruction set.
macro_rules! dispatch {
    // Plain loops, for the compiler to vectorize. They need no copy that `dispatch_cold!` lacks.
    ($cpu:expr, |_| $body:expr) => {
        $crate::cpu::dispatch_cold!($cpu, |_kernel| $body)
    };
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        $crate::cpu::with_kernel!($cpu, |kernel| $crate::cpu::enter!(kernel, |$kernel| $body))
    };
}

/// [`dispatch!`] for work that contest puzzles seldom need. To save on compiling, SSE4 shares the
/// portable copy, and AVX-512 that of AVX2.
macro_rules! dispatch_cold {
    ($cpu:expr, |$kernel:ident| $body:expr) => {{
        use $crate::cpu::{Path, Portable, enter};
        match $cpu.0 {
            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            Path::Portable => enter!(Portable, |$kernel| $body),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Path::Portable | Path::Sse4(_) => enter!(Portable, |$kernel| $body),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Path::Avx2(avx2) | Path::Avx512($crate::cpu::simd::avx512::Avx512 { avx2, .. }) => {
                enter!(avx2, |$kernel| $body)
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Path::Neon(neon) => enter!(neon, |$kernel| $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Path::Simd128(simd128) => enter!(simd128, |$kernel| $body),
        }
    }};
}
pub(crate) use {dispatch, dispatch_cold, enter, with_kernel};
