//! A vector as two registers of 128 bits.

use bytemuck::must_cast;

use super::{Lanes, Simd, Vector, Vectorized};
use crate::cpu::kernel::InstructionSet;

/// As [`Simd`], for an instruction set with registers of 16 bytes.
pub(crate) trait HalfSimd: InstructionSet {
    type Half: Lanes;

    fn half(self, bytes: [u8; 16]) -> Self::Half;

    fn bytes(half: Self::Half) -> [u8; 16];

    fn splat8(self, byte: u8) -> Self::Half;

    fn splat32(self, word: u32) -> Self::Half;

    fn splat64(self, word: u64) -> Self::Half;

    #[inline(always)]
    fn prefetch_line(self, _address: *const u8) {}
}

/// The low half, and the high one.
#[derive(Clone, Copy)]
pub(crate) struct Pair<S: HalfSimd>(S::Half, S::Half);

macro_rules! splats {
    ($($name:ident: $lane:ty),*) => {$(
        #[inline(always)]
        fn $name(self, lane: $lane) -> Pair<S> {
            let half = HalfSimd::$name(self, lane);
            Pair(half, half)
        }
    )*};
}

impl<S: HalfSimd> Vectorized for S {}

impl<S: HalfSimd> Simd for S {
    type Vector = Pair<S>;

    splats!(splat8: u8, splat32: u32, splat64: u64);

    #[inline(always)]
    fn vector(self, bytes: [u8; 32]) -> Pair<S> {
        let [low, high]: [[u8; 16]; 2] = must_cast(bytes);
        Pair(self.half(low), self.half(high))
    }

    #[inline(always)]
    fn prefetch_line(self, address: *const u8) {
        HalfSimd::prefetch_line(self, address);
    }
}

macro_rules! on_each_half {
    (vectors: $($name:ident),*; shifts: $($shift:ident),*) => {
        $(#[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0.$name(other.0), self.1.$name(other.1))
        })*
        $(#[inline(always)]
        fn $shift(self, count: u32) -> Self {
            Self(self.0.$shift(count), self.1.$shift(count))
        })*
    };
}

impl<S: HalfSimd> Lanes for Pair<S> {
    on_each_half! {
        vectors: and, or, xor, add8, sub8, mul32, min8, max32, eq8, gt8, shuffle,
            narrow32, narrow16, truncate64,
            zip8_low, zip8_high, zip16_low, zip16_high, zip32_low, zip32_high;
        shifts: shl32, shr32, shl64, shr64
    }

    #[inline(always)]
    fn to_float(self) -> Self {
        Self(self.0.to_float(), self.1.to_float())
    }

    #[inline(always)]
    fn bitmask(self) -> u32 {
        self.0.bitmask() | self.1.bitmask() << 16
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }
}

impl<S: HalfSimd> Vector for Pair<S> {
    #[inline(always)]
    fn bytes(self) -> [u8; 32] {
        must_cast([S::bytes(self.0), S::bytes(self.1)])
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self(self.1, self.0)
    }

    #[inline(always)]
    fn zip_halves(self) -> Self {
        Self(self.0.zip32_low(self.1), self.0.zip32_high(self.1))
    }

    #[inline(always)]
    fn trade_halves(self, other: Self) -> [Self; 2] {
        [Self(self.0, other.0), Self(self.1, other.1)]
    }
}
