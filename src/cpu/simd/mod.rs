//! A vector of 32 bytes, and the few operations that the vector code is written in.
//!
//! A vector is two halves of 16 bytes, and all but three operations keep within each half. So it
//! is one register with AVX2, and a [`Pair`](pair::Pair) of registers elsewhere. A new CPU is a
//! table of [`Lanes`].
//!
//! Holding a [`Simd`] proves that the CPU has its instructions. Only a `Simd` makes a vector, so
//! holding a vector proves it too, and every operation is safe to call.

/// Implements operations of [`Lanes`] for a wrapper of a register. Arguments and results are cast
/// to and from whichever register type the instruction takes.
macro_rules! lanes {
    ($($name:ident($a:ident $(, $b:ident)? $(; $count:ident)?) = $instruction:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some targets have no unsafe instructions")]
        fn $name(self $(, $b: Self)? $(, $count: u32)?) -> Self {
            let $a = bytemuck::must_cast(self.0);
            $(let $b = bytemuck::must_cast($b.0);)?
            // SAFETY: `self` proves that the CPU has the instruction.
            Self(bytemuck::must_cast(unsafe { $instruction }))
        }
    )*};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub(crate) mod neon;
mod pair;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) mod simd128;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod sse4;

use bytemuck::{Pod, must_cast};

use super::kernel::InstructionSet;

/// An instruction set with no longer vectors than these. Its kernel is written in them.
pub(crate) trait Vectorized: Simd {}

/// An instruction set with vectors, and their maker.
pub(crate) trait Simd: InstructionSet {
    type Vector: Vector;

    fn vector(self, bytes: [u8; 32]) -> Self::Vector;

    fn splat8(self, byte: u8) -> Self::Vector;

    fn splat32(self, word: u32) -> Self::Vector;

    fn splat64(self, word: u64) -> Self::Vector;

    /// Hints that the cache line at `address` will be read soon.
    fn prefetch_line(self, address: *const u8);

    /// The vector of any 32 bytes of plain data. As it takes them by value, and
    /// [`Vector::store`] returns them so, no load or store can reach outside an array.
    #[inline(always)]
    fn load<T: Pod>(self, data: T) -> Self::Vector {
        self.vector(must_cast(data))
    }
}

/// The operations that keep within each 16 bytes. A number in a name is the bits of a lane.
pub(crate) trait Lanes: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Wraps.
    fn add8(self, other: Self) -> Self;
    /// Wraps.
    fn sub8(self, other: Self) -> Self;
    /// Wraps.
    fn mul32(self, other: Self) -> Self;
    /// Unsigned, as is the next.
    fn min8(self, other: Self) -> Self;
    fn max32(self, other: Self) -> Self;
    /// All ones where the lanes are equal.
    fn eq8(self, other: Self) -> Self;
    /// All ones where `self` is greater; signed.
    fn gt8(self, other: Self) -> Self;

    /// `count` is under the bits of a lane, here and in the other shifts.
    fn shl32(self, count: u32) -> Self;
    fn shr32(self, count: u32) -> Self;
    fn shl64(self, count: u32) -> Self;
    fn shr64(self, count: u32) -> Self;

    /// Each `i32` as an `f32`.
    fn to_float(self) -> Self;

    /// Byte `i` becomes byte `order[i]`, which is under 16, or 0 if that is 128 or more.
    fn shuffle(self, order: Self) -> Self;

    /// The lanes of `self` and then of `other` at half their width, saturated as signed.
    fn narrow32(self, other: Self) -> Self;
    fn narrow16(self, other: Self) -> Self;
    /// The low half of each 64-bit lane of `self` and then of `other`.
    fn truncate64(self, other: Self) -> Self;

    /// The first lanes of `self` and `other` in turn: `a0 b0 a1 b1`.
    fn zip8_low(self, other: Self) -> Self;
    /// The last ones likewise.
    fn zip8_high(self, other: Self) -> Self;
    fn zip16_low(self, other: Self) -> Self;
    fn zip16_high(self, other: Self) -> Self;
    fn zip32_low(self, other: Self) -> Self;
    fn zip32_high(self, other: Self) -> Self;

    /// The top bit of each byte.
    fn bitmask(self) -> u32;
    /// Whether any bit is set.
    fn any(self) -> bool;
}

/// A whole vector, with the operations that cross between its halves.
pub(crate) trait Vector: Lanes {
    fn bytes(self) -> [u8; 32];

    fn swap_halves(self) -> Self;

    /// The 32-bit lanes of the two halves in turn: `0 4 1 5 2 6 3 7`.
    fn zip_halves(self) -> Self;

    /// The low halves of `self` and `other`, and their high halves.
    fn trade_halves(self, other: Self) -> [Self; 2];

    /// The vector as any 32 bytes of plain data.
    #[inline(always)]
    fn store<T: Pod>(self) -> T {
        must_cast(self.bytes())
    }
}
