//! The steps that differ from one CPU to the next, and the run-time choice between them.
//!
//! ```text
//!                      ┌─ portable            plain words
//! Kernel: the steps ───┤                      ┌─ AVX2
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
#[allow(
    dead_code,
    unused_macros,
    reason = "which operations are used depends on target and features"
)]
pub(crate) mod simd;
#[cfg(test)]
mod tests;
mod vectorized;

pub(crate) use kernel::{
    InstructionSet, Kernel, Measures, NARROW_SIDE, NO_BUMP, Profile, Sides, TRANSPOSE_STEPS, WORD,
    Word,
};
pub(crate) use portable::Portable;
#[allow(unused_imports, reason = "only some features have vector code of their own")]
pub(crate) use simd::{Lanes, Simd};
use simd::{Simd128Path, Simd256Path};

/// A code path that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(pub(crate) Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    Portable,
    Simd128(Simd128Path),
    Simd256(Simd256Path),
}

impl Cpu {
    /// The path that runs anywhere.
    pub const PORTABLE: Self = Self(Path::Portable);

    /// The fastest path.
    #[inline]
    pub fn detect() -> Self {
        let path = Simd256Path::detect().map(Path::Simd256);
        Self(path.or_else(|| Simd128Path::detect().map(Path::Simd128)).unwrap_or(Path::Portable))
    }

    /// Every path, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let (half, whole) = (Simd128Path::detect(), Simd256Path::detect());
        let paths = [
            Portable::detect().map(|_| Path::Portable),
            half.map(Path::Simd128),
            whole.map(Path::Simd256),
        ];
        paths.into_iter().flatten().map(Self)
    }

    /// The instruction set.
    pub fn name(self) -> &'static str {
        match self.0 {
            Path::Portable => Portable::NAME,
            Path::Simd128(_) => Simd128Path::NAME,
            Path::Simd256(_) => Simd256Path::NAME,
        }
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
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $cpu.0 {
            $crate::cpu::Path::Portable => {
                let $kernel = $crate::cpu::Portable;
                $body
            }
            $crate::cpu::Path::Simd128(path) => {
                let $kernel = $crate::cpu::simd::Slot::kernel(path);
                $body
            }
            $crate::cpu::Path::Simd256(path) => {
                let $kernel = $crate::cpu::simd::Slot::kernel(path);
                $body
            }
        }
    };
}

/// Evaluates `body` with the kernel of `cpu`, compiled for that kernel's instruction set.
macro_rules! dispatch {
    // Plain loops, for the compiler to vectorize. It uses 128 bits on the portable path already.
    ($cpu:expr, |_| $body:expr) => {
        match $cpu.0 {
            $crate::cpu::Path::Simd256(path) => {
                $crate::cpu::enter!($crate::cpu::simd::Slot::kernel(path), |_| $body)
            }
            _ => $crate::cpu::enter!($crate::cpu::Portable, |_| $body),
        }
    };
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        $crate::cpu::with_kernel!($cpu, |kernel| $crate::cpu::enter!(kernel, |$kernel| $body))
    };
}

/// [`dispatch!`] for work that contest puzzles seldom need. A fallback shares the portable copy.
macro_rules! dispatch_seldom {
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $cpu.0 {
            $crate::cpu::Path::Simd256(path) => {
                $crate::cpu::enter!($crate::cpu::simd::Slot::kernel(path), |$kernel| $body)
            }
            $crate::cpu::Path::Simd128(path) if !$crate::cpu::simd::SIMD128_IS_FALLBACK => {
                $crate::cpu::enter!($crate::cpu::simd::Slot::kernel(path), |$kernel| $body)
            }
            _ => $crate::cpu::enter!($crate::cpu::Portable, |$kernel| $body),
        }
    };
}
pub(crate) use {dispatch, dispatch_seldom, enter, with_kernel};
