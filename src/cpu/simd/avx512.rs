//! x86-64 with AVX-512, VBMI and GFNI: Intel from Ice Lake on, and AMD from Zen 4 on.
//!
//! It uses only instructions that Miri runs, so that any machine can test it.

use core::arch::asm;
use core::arch::x86_64::*;

use bytemuck::must_cast;

use super::Simd;
use super::avx2::{Avx2, Register};
use crate::cpu::kernel::{InstructionSet, Word};

cpufeatures::new!(features, "avx512f", "avx512bw", "avx512cd", "avx512vl", "avx512vbmi", "gfni");

/// Proof that the CPU has the features above and those of [`Avx2`]: only [`Avx512::detect`] makes
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512 {
    pub avx2: Avx2,
    detected: (),
}

impl InstructionSet for Avx512 {
    const NAME: &str = "avx512";
    const SIDES: &[usize] = &[16, 32, 64];

    #[inline]
    fn detect() -> Option<Self> {
        features::get().then(Avx2::detect)?.map(|avx2| Self { avx2, detected: () })
    }

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce(Self) -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,avx512vbmi,gfni")]
        fn with_features<T>(simd: Avx512, body: impl FnOnce(Avx512) -> T) -> T {
            body(simd)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(self, body) }
    }
}

/// Code that is written for vectors of 32 bytes keeps to those.
impl Simd for Avx512 {
    type Vector = Register;

    #[inline(always)]
    fn vector(self, bytes: [u8; 32]) -> Register {
        self.avx2.vector(bytes)
    }

    #[inline(always)]
    fn splat8(self, lane: u8) -> Register {
        self.avx2.splat8(lane)
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Register {
        self.avx2.splat32(lane)
    }

    #[inline(always)]
    fn splat64(self, lane: u64) -> Register {
        self.avx2.splat64(lane)
    }

    #[inline(always)]
    fn prefetch_line(self, address: *const u8) {
        self.avx2.prefetch_line(address);
    }
}

/// A vector of 64 bytes. Only an [`Avx512`] makes one.
#[derive(Clone, Copy)]
pub(crate) struct Wide(__m512i);

impl Avx512 {
    #[inline(always)]
    pub fn wide(self, bytes: [u8; 64]) -> Wide {
        Wide(must_cast(bytes))
    }

    #[inline(always)]
    pub fn wide_splat<W: Word>(self, word: W) -> Wide {
        let word = word.into() as i64;
        // SAFETY: `self` proves the instructions.
        Wide(unsafe {
            if W::BITS == 32 { _mm512_set1_epi32(word as i32) } else { _mm512_set1_epi64(word) }
        })
    }
}

/// Defines operations of [`Wide`]. Each names its receiver, since a macro cannot share `self`.
macro_rules! operations {
    ($(
        $(#[$doc:meta])*
        $name:ident $(<$word:ident>)? ($this:ident $(, $argument:ident: $kind:ty)*) -> $result:ty
            $body:block
    )*) => {
        impl Wide {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name $(<$word: Word>)? (self $(, $argument: $kind)*) -> $result {
                let $this = self.0;
                // SAFETY: `self` proves that the CPU has the instructions.
                unsafe { $body }
            }
        )*}
    };
}

/// For GFNI, a matrix of bits whose byte `i` has only bit `i`.
const DIAGONAL: __m512i = must_cast([0x8040_2010_0804_0201_u64; 8]);

// A `u64` argument or result is a mask, with a bit for each lane.
operations! {
    and(a, b: Self) -> Self { Self(_mm512_and_si512(a, b.0)) }
    or(a, b: Self) -> Self { Self(_mm512_or_si512(a, b.0)) }
    xor(a, b: Self) -> Self { Self(_mm512_xor_si512(a, b.0)) }
    add8(a, b: Self) -> Self { Self(_mm512_add_epi8(a, b.0)) }
    sub8(a, b: Self) -> Self { Self(_mm512_sub_epi8(a, b.0)) }
    /// Unsigned.
    min8(a, b: Self) -> Self { Self(_mm512_min_epu8(a, b.0)) }
    eq8(a, b: Self) -> u64 { _mm512_cmpeq_epi8_mask(a, b.0) }
    /// Signed.
    gt8(a, b: Self) -> u64 { _mm512_cmpgt_epi8_mask(a, b.0) }
    /// The bytes that have a bit in common.
    test8(a, b: Self) -> u64 { _mm512_test_epi8_mask(a, b.0) }
    /// Takes the bytes of `b` that are in the mask.
    blend8(a, mask: u64, b: Self) -> Self { Self(_mm512_mask_blend_epi8(mask, a, b.0)) }

    /// As [`Lanes::shuffle`](super::Lanes::shuffle), within each 16 bytes.
    shuffle(a, order: Self) -> Self { Self(_mm512_shuffle_epi8(a, order.0)) }
    /// Byte `i` becomes byte `order[i]` of the 128 in `a` and `b`.
    permute8(a, b: Self, order: Self) -> Self { Self(_mm512_permutex2var_epi8(a, order.0, b.0)) }
    /// Lane `i` of 32 bits becomes lane `order[i]`.
    permute32(a, order: Self) -> Self { Self(_mm512_permutexvar_epi32(order.0, a)) }
    /// As `permute8`, for 64-bit lanes.
    permute64(a, b: Self, order: Self) -> Self { Self(_mm512_permutex2var_epi64(a, order.0, b.0)) }

    /// Reverses the bits of each byte.
    reverse_bits8(a) -> Self { Self(_mm512_gf2p8affine_epi64_epi8::<0>(a, DIAGONAL)) }
    /// Turns the 8×8 cells of each 64-bit lane, a row to a byte, a quarter clockwise.
    turn_tiles(a) -> Self { Self(_mm512_gf2p8affine_epi64_epi8::<0>(DIAGONAL, a)) }

    /// A count of `W::BITS` or more gives zero, here and in the next.
    shl<W>(a, counts: Self) -> Self {
        let by = counts.0;
        Self(if W::BITS == 32 { _mm512_sllv_epi32(a, by) } else { _mm512_sllv_epi64(a, by) })
    }
    shr<W>(a, counts: Self) -> Self {
        let by = counts.0;
        Self(if W::BITS == 32 { _mm512_srlv_epi32(a, by) } else { _mm512_srlv_epi64(a, by) })
    }
    rotate_left<W>(a, counts: Self) -> Self {
        let by = counts.0;
        Self(if W::BITS == 32 { _mm512_rolv_epi32(a, by) } else { _mm512_rolv_epi64(a, by) })
    }
    leading_zeros<W>(a) -> Self {
        Self(if W::BITS == 32 { _mm512_lzcnt_epi32(a) } else { _mm512_lzcnt_epi64(a) })
    }
    nonzero<W>(a) -> u64 {
        match W::BITS {
            32 => _mm512_test_epi32_mask(a, a).into(),
            _ => _mm512_test_epi64_mask(a, a).into(),
        }
    }
    /// Clears the words that are not in the mask.
    keep<W>(a, mask: u64) -> Self {
        Self(match W::BITS {
            32 => _mm512_maskz_mov_epi32(mask as u16, a),
            _ => _mm512_maskz_mov_epi64(mask as u8, a),
        })
    }
}

impl Wide {
    #[inline(always)]
    pub fn bytes(self) -> [u8; 64] {
        must_cast(self.0)
    }

    /// The same vector, with its origin hidden from the optimizer.
    #[inline(always)]
    pub fn opaque(self) -> Self {
        #[inline]
        #[target_feature(enable = "avx512f")]
        fn hide(mut vector: __m512i) -> __m512i {
            // SAFETY: it is only a comment.
            unsafe {
                asm!("/* {} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags))
            };
            vector
        }
        // SAFETY: `self` proves that the CPU has the feature.
        if cfg!(miri) { self } else { Self(unsafe { hide(self.0) }) }
    }
}
