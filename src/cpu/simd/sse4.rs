//! x86-64 with SSE4.1, for CPUs without AVX2.

use core::arch::x86_64::*;

use bytemuck::must_cast;

use super::Lanes;
use super::pair::HalfSimd;
use crate::cpu::kernel::{FALLBACK_SIDES, InstructionSet};

cpufeatures::new!(features, "ssse3", "sse4.1", "popcnt");

/// Proof that the CPU has the features above: only [`Sse4::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sse4(());

impl InstructionSet for Sse4 {
    const NAME: &str = "sse4";
    const SIDES: &[usize] = FALLBACK_SIDES;

    #[inline]
    fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce(Self) -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "ssse3,sse4.1,popcnt")]
        fn with_features<T>(simd: Sse4, body: impl FnOnce(Sse4) -> T) -> T {
            body(simd)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(self, body) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Register(__m128i);

impl HalfSimd for Sse4 {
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
        Register(unsafe { _mm_set1_epi8(lane as i8) })
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { _mm_set1_epi32(lane as i32) })
    }

    #[inline(always)]
    fn splat64(self, lane: u64) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { _mm_set1_epi64x(lane as i64) })
    }

    #[inline(always)]
    fn prefetch_line(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

impl Lanes for Register {
    lanes! {
        and(a, b) = _mm_and_si128(a, b);
        or(a, b) = _mm_or_si128(a, b);
        xor(a, b) = _mm_xor_si128(a, b);
        add8(a, b) = _mm_add_epi8(a, b);
        sub8(a, b) = _mm_sub_epi8(a, b);
        mul32(a, b) = _mm_mullo_epi32(a, b);
        min8(a, b) = _mm_min_epu8(a, b);
        max32(a, b) = _mm_max_epu32(a, b);
        eq8(a, b) = _mm_cmpeq_epi8(a, b);
        gt8(a, b) = _mm_cmpgt_epi8(a, b);
        shl32(a; count) = _mm_sll_epi32(a, _mm_cvtsi32_si128(count as i32));
        shr32(a; count) = _mm_srl_epi32(a, _mm_cvtsi32_si128(count as i32));
        shl64(a; count) = _mm_sll_epi64(a, _mm_cvtsi32_si128(count as i32));
        shr64(a; count) = _mm_srl_epi64(a, _mm_cvtsi32_si128(count as i32));
        to_float(a) = _mm_cvtepi32_ps(a);
        shuffle(a, order) = _mm_shuffle_epi8(a, order);
        narrow32(a, b) = _mm_packs_epi32(a, b);
        narrow16(a, b) = _mm_packs_epi16(a, b);
        truncate64(a, b) = _mm_shuffle_ps::<0b10_00_10_00>(a, b);
        zip8_low(a, b) = _mm_unpacklo_epi8(a, b);
        zip8_high(a, b) = _mm_unpackhi_epi8(a, b);
        zip16_low(a, b) = _mm_unpacklo_epi16(a, b);
        zip16_high(a, b) = _mm_unpackhi_epi16(a, b);
        zip32_low(a, b) = _mm_unpacklo_epi32(a, b);
        zip32_high(a, b) = _mm_unpackhi_epi32(a, b);
    }

    #[inline(always)]
    fn bitmask(self) -> u32 {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm_movemask_epi8(self.0) as u32 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm_testz_si128(self.0, self.0) == 0 }
    }
}
