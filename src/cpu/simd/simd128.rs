//! WebAssembly, when it is built with `-Ctarget-feature=+simd128`.

use core::arch::wasm32::*;

use bytemuck::must_cast;

use super::Lanes;
use super::pair::HalfSimd;
use crate::cpu::kernel::InstructionSet;

/// The target has it, or this module would not be compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128;

impl InstructionSet for Simd128 {
    const NAME: &str = "simd128";

    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Register(v128);

impl HalfSimd for Simd128 {
    type Half = Register;

    #[inline(always)]
    fn half(self, bytes: [u8; 16]) -> Register {
        Register(must_cast(bytes))
    }

    #[inline(always)]
    fn bytes(half: Register) -> [u8; 16] {
        must_cast(half.0)
    }

    #[inline(always)]
    fn splat8(self, lane: u8) -> Register {
        Register(u8x16_splat(lane))
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Register {
        Register(u32x4_splat(lane))
    }

    #[inline(always)]
    fn splat64(self, lane: u64) -> Register {
        Register(u64x2_splat(lane))
    }
}

impl Lanes for Register {
    lanes! {
        and(a, b) = v128_and(a, b);
        or(a, b) = v128_or(a, b);
        xor(a, b) = v128_xor(a, b);
        add8(a, b) = u8x16_add(a, b);
        sub8(a, b) = u8x16_sub(a, b);
        mul32(a, b) = u32x4_mul(a, b);
        min8(a, b) = u8x16_min(a, b);
        max32(a, b) = u32x4_max(a, b);
        eq8(a, b) = u8x16_eq(a, b);
        gt8(a, b) = i8x16_gt(a, b);
        shl32(a; count) = u32x4_shl(a, count);
        shr32(a; count) = u32x4_shr(a, count);
        shl64(a; count) = u64x2_shl(a, count);
        shr64(a; count) = u64x2_shr(a, count);
        to_float(a) = f32x4_convert_i32x4(a);
        shuffle(a, order) = u8x16_swizzle(a, order);
        narrow32(a, b) = i16x8_narrow_i32x4(a, b);
        narrow16(a, b) = i8x16_narrow_i16x8(a, b);
        truncate64(a, b) = u32x4_shuffle::<0, 2, 4, 6>(a, b);
        zip8_low(a, b) =
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b);
        zip8_high(a, b) =
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b);
        zip16_low(a, b) = u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b);
        zip16_high(a, b) = u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b);
        zip32_low(a, b) = u32x4_shuffle::<0, 4, 1, 5>(a, b);
        zip32_high(a, b) = u32x4_shuffle::<2, 6, 3, 7>(a, b);
    }

    #[inline(always)]
    fn bitmask(self) -> u32 {
        u32::from(u8x16_bitmask(self.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }
}
