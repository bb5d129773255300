//! x86-64 with AVX2.

use core::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Lanes, Simd, Vector, Vectorized};
use crate::cpu::kernel::InstructionSet;

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

/// Proof that the CPU has the features above: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl InstructionSet for Avx2 {
    const NAME: &str = "avx2";

    #[inline]
    fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce(Self) -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(simd: Avx2, body: impl FnOnce(Avx2) -> T) -> T {
            body(simd)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(self, body) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Register(__m256i);

impl Vectorized for Avx2 {}

impl Simd for Avx2 {
    type Vector = Register;

    #[inline(always)]
    fn vector(self, bytes: [u8; 32]) -> Register {
        Register(must_cast(bytes))
    }

    #[inline(always)]
    fn splat8(self, lane: u8) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { _mm256_set1_epi8(lane as i8) })
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { _mm256_set1_epi32(lane as i32) })
    }

    #[inline(always)]
    fn splat64(self, lane: u64) -> Register {
        // SAFETY: `self` proves the instruction.
        Register(unsafe { _mm256_set1_epi64x(lane as i64) })
    }

    #[inline(always)]
    fn prefetch_line(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

impl Lanes for Register {
    lanes! {
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        add8(a, b) = _mm256_add_epi8(a, b);
        sub8(a, b) = _mm256_sub_epi8(a, b);
        mul32(a, b) = _mm256_mullo_epi32(a, b);
        min8(a, b) = _mm256_min_epu8(a, b);
        max32(a, b) = _mm256_max_epu32(a, b);
        eq8(a, b) = _mm256_cmpeq_epi8(a, b);
        gt8(a, b) = _mm256_cmpgt_epi8(a, b);
        shl32(a; count) = _mm256_sll_epi32(a, _mm_cvtsi32_si128(count as i32));
        shr32(a; count) = _mm256_srl_epi32(a, _mm_cvtsi32_si128(count as i32));
        shl64(a; count) = _mm256_sll_epi64(a, _mm_cvtsi32_si128(count as i32));
        shr64(a; count) = _mm256_srl_epi64(a, _mm_cvtsi32_si128(count as i32));
        to_float(a) = _mm256_cvtepi32_ps(a);
        shuffle(a, order) = _mm256_shuffle_epi8(a, order);
        narrow32(a, b) = _mm256_packs_epi32(a, b);
        narrow16(a, b) = _mm256_packs_epi16(a, b);
        truncate64(a, b) = _mm256_shuffle_ps::<0b10_00_10_00>(a, b);
        zip8_low(a, b) = _mm256_unpacklo_epi8(a, b);
        zip8_high(a, b) = _mm256_unpackhi_epi8(a, b);
        zip16_low(a, b) = _mm256_unpacklo_epi16(a, b);
        zip16_high(a, b) = _mm256_unpackhi_epi16(a, b);
        zip32_low(a, b) = _mm256_unpacklo_epi32(a, b);
        zip32_high(a, b) = _mm256_unpackhi_epi32(a, b);
    }

    #[inline(always)]
    fn bitmask(self) -> u32 {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
}

impl Vector for Register {
    lanes! {
        swap_halves(a) = _mm256_permute4x64_epi64::<0b01_00_11_10>(a);
        zip_halves(a) = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 32] {
        must_cast(self.0)
    }

    #[inline(always)]
    fn trade_halves(self, other: Self) -> [Self; 2] {
        // SAFETY: `self` proves the instruction.
        unsafe {
            [
                Self(_mm256_permute2x128_si256::<0x20>(self.0, other.0)),
                Self(_mm256_permute2x128_si256::<0x31>(self.0, other.0)),
            ]
        }
    }
}
