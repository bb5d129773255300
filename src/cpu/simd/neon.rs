//! 64-bit ARM with NEON.

use core::arch::aarch64::*;

use bytemuck::must_cast;

use super::Lanes;
use super::pair::HalfSimd;
use crate::cpu::kernel::InstructionSet;

/// The target has it, or this module would not be compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon;

impl InstructionSet for Neon {
    const NAME: &str = "neon";

    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Register(uint8x16_t);

impl HalfSimd for Neon {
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
        // SAFETY: `self` proves the instruction.
        Register(unsafe { vdupq_n_u8(lane) })
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { must_cast(vdupq_n_u32(lane)) })
    }

    #[inline(always)]
    fn splat64(self, lane: u64) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { must_cast(vdupq_n_u64(lane)) })
    }
}

impl Lanes for Register {
    lanes! {
        and(a, b) = vandq_u8(a, b);
        or(a, b) = vorrq_u8(a, b);
        xor(a, b) = veorq_u8(a, b);
        add8(a, b) = vaddq_u8(a, b);
        sub8(a, b) = vsubq_u8(a, b);
        mul32(a, b) = vmulq_u32(a, b);
        min8(a, b) = vminq_u8(a, b);
        max32(a, b) = vmaxq_u32(a, b);
        eq8(a, b) = vceqq_u8(a, b);
        gt8(a, b) = vcgtq_s8(a, b);
        shl32(a; count) = vshlq_u32(a, vdupq_n_s32(count as i32));
        shr32(a; count) = vshlq_u32(a, vdupq_n_s32(-(count as i32)));
        shl64(a; count) = vshlq_u64(a, vdupq_n_s64(i64::from(count)));
        shr64(a; count) = vshlq_u64(a, vdupq_n_s64(-i64::from(count)));
        to_float(a) = vcvtq_f32_s32(a);
        shuffle(a, order) = vqtbl1q_u8(a, order);
        narrow32(a, b) = vqmovn_high_s32(vqmovn_s32(a), b);
        narrow16(a, b) = vqmovn_high_s16(vqmovn_s16(a), b);
        truncate64(a, b) = vuzp1q_u32(a, b);
        zip8_low(a, b) = vzip1q_u8(a, b);
        zip8_high(a, b) = vzip2q_u8(a, b);
        zip16_low(a, b) = vzip1q_u16(a, b);
        zip16_high(a, b) = vzip2q_u16(a, b);
        zip32_low(a, b) = vzip1q_u32(a, b);
        zip32_high(a, b) = vzip2q_u32(a, b);
    }

    /// NEON has no such instruction. Each top bit gets its weight within its eight bytes, and
    /// the two eights are interleaved so that one sum of 16-bit lanes adds up both.
    #[inline(always)]
    fn bitmask(self) -> u32 {
        const WEIGHTS: [[u8; 8]; 2] = [[1, 2, 4, 8, 16, 32, 64, 128]; 2];
        // SAFETY: `self` proves the instructions.
        unsafe {
            let bits = vandq_u8(vcltzq_s8(must_cast(self.0)), must_cast(WEIGHTS));
            u32::from(vaddvq_u16(must_cast(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))))
        }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves the instruction.
        unsafe { vmaxvq_u32(must_cast(self.0)) != 0 }
    }
}
