//! The kernel for x86-64 with AVX2. A vector holds eight rows of a [`Square`], or all its depths.

use core::arch::x86_64::*;

use super::{Depths, Kernel, PROFILE_ROWS, Packed, Portable, Profile, SQUARE, Square};

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

/// Proof that the CPU has the features above: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

/// A [`Square`] as vectors.
type Vectors = [__m256i; 4];

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    /// Runs `body`. What is inlined into it may use the features.
    #[inline(always)]
    pub fn enter<T>(self, body: impl FnOnce(Self) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(kernel: Avx2, body: impl FnOnce(Avx2) -> T) -> T {
            body(kernel)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { with_features(self, body) }
    }

    /// Reorders the bytes of each 16-byte half of `vector`.
    #[inline(always)]
    fn shuffle(self, vector: __m256i, order: [u8; 16]) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_shuffle_epi8(vector, cast([order; 2])) }
    }

    /// Reorders the eight rows of `vector`.
    #[inline(always)]
    fn permute(self, vector: __m256i, order: [u32; 8]) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permutevar8x32_epi32(vector, cast(order)) }
    }

    /// In each 64-bit lane, trades the bits under `low` for those `DISTANCE` above them.
    #[inline(always)]
    fn swap_bits<const DISTANCE: i32>(self, lanes: __m256i, low: u64) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let differ = _mm256_xor_si256(lanes, _mm256_srli_epi64::<DISTANCE>(lanes));
            let change = _mm256_and_si256(differ, cast([low; 4]));
            _mm256_xor_si256(_mm256_xor_si256(lanes, change), _mm256_slli_epi64::<DISTANCE>(change))
        }
    }

    /// Transposes a 4×4 table of 64-bit lanes.
    #[inline(always)]
    fn transpose_lanes(self, [a, b, c, d]: Vectors) -> Vectors {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (even_ab, odd_ab) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let (even_cd, odd_cd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            [
                _mm256_permute2x128_si256::<0x20>(even_ab, even_cd),
                _mm256_permute2x128_si256::<0x20>(odd_ab, odd_cd),
                _mm256_permute2x128_si256::<0x31>(even_ab, even_cd),
                _mm256_permute2x128_si256::<0x31>(odd_ab, odd_cd),
            ]
        }
    }

    /// Packs 32 cells.
    #[inline(always)]
    fn pack_vector(self, cells: __m256i) -> Packed {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let over_one = _mm256_adds_epu8(cells, _mm256_set1_epi8(126));
            Packed {
                bumps: u64::from(_mm256_movemask_epi8(_mm256_slli_epi16::<7>(cells)) as u32),
                invalid: u64::from(_mm256_movemask_epi8(over_one) as u32),
            }
        }
    }
}

/// Integers, vectors and arrays of them.
///
/// # Safety
///
/// The type has no padding, and every bit pattern is a value of it.
unsafe trait Plain: Copy {}
// SAFETY: an integer.
unsafe impl Plain for u8 {}
// SAFETY: an integer.
unsafe impl Plain for u32 {}
// SAFETY: an integer.
unsafe impl Plain for u64 {}
// SAFETY: a vector of integers.
unsafe impl Plain for __m256i {}
// SAFETY: an array has no padding between its items.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// Reads the bits of `from` as another type. Every load and store here goes through this, so none
/// can reach outside the array that it is given.
#[inline(always)]
fn cast<From: Plain, To: Plain>(from: From) -> To {
    const { assert!(size_of::<From>() == size_of::<To>()) };
    // SAFETY: the sizes are equal, and any bits are a valid `To`.
    unsafe { core::mem::transmute_copy(&from) }
}

/// The vectors of `square`, with those past `SIDE` known to the compiler to be zero.
#[inline(always)]
fn vectors<const SIDE: usize>(square: &Square) -> Vectors {
    let mut vectors: Vectors = cast([0_u32; SQUARE]);
    for (vector, &rows) in vectors.iter_mut().zip(square[..SIDE].as_chunks::<8>().0) {
        *vector = cast(rows);
    }
    vectors
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    fn pack(self, cells: &[u8]) -> Packed {
        // The first and the last so many cells cover the row; where they overlap they agree.
        if let (Some(&first), Some(&last)) = (cells.first_chunk::<32>(), cells.last_chunk::<32>()) {
            let (first, last) = (self.pack_vector(cast(first)), self.pack_vector(cast(last)));
            let bumps = first.bumps | last.bumps << (cells.len() - 32);
            return Packed { bumps, invalid: first.invalid | last.invalid };
        }
        if let (Some(&first), Some(&last)) = (cells.first_chunk::<16>(), cells.last_chunk::<16>()) {
            let Packed { bumps, invalid } = self.pack_vector(cast([first, last]));
            return Packed { bumps: bumps & 0xffff | bumps >> 16 << (cells.len() - 16), invalid };
        }
        Portable.pack(cells)
    }

    #[cfg(feature = "cli")]
    #[inline(always)]
    fn pack_text(self, text: &[u8; 64], template: &super::Template) -> Packed {
        let [text, expected, fixed]: [[__m256i; 2]; 3] =
            [cast(*text), cast(template.text), cast(template.fixed)];
        let low_bits = self.pack_vector(text[0]).bumps | self.pack_vector(text[1]).bumps << 32;
        // SAFETY: `self` proves AVX2 and BMI2.
        unsafe {
            let wrong = _mm256_or_si256(
                _mm256_and_si256(_mm256_xor_si256(text[0], expected[0]), fixed[0]),
                _mm256_and_si256(_mm256_xor_si256(text[1], expected[1]), fixed[1]),
            );
            Packed {
                bumps: _pext_u64(low_bits, template.digits),
                invalid: u64::from(_mm256_testz_si256(wrong, wrong) == 0),
            }
        }
    }

    #[inline(always)]
    fn square<const SIDE: usize>(self, words: &[u64; 64]) -> Square {
        let mut square: Vectors = cast([0_u32; SQUARE]);
        for (vector, &eight) in square.iter_mut().zip(words[..SIDE].as_chunks::<8>().0) {
            let [first, second]: [__m256i; 2] = cast(eight);
            // SAFETY: `self` proves AVX2.
            *vector = unsafe {
                let (first, second) = (_mm256_castsi256_ps(first), _mm256_castsi256_ps(second));
                let low_halves = _mm256_shuffle_ps::<0b10_00_10_00>(first, second);
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_castps_si256(low_halves))
            };
        }
        cast(square)
    }

    /// Sees the square as 4×4 tiles of 8×8 cells, a tile to a 64-bit lane: transposes each tile,
    /// then the table of tiles.
    #[inline(always)]
    fn transpose<const SIDE: usize>(self, square: &Square) -> Square {
        const TRANSPOSE_BYTES: [u8; 16] = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];
        let mut tiles = vectors::<SIDE>(square);
        for tiles in &mut tiles[..SIDE / 8] {
            *tiles = self.permute(self.shuffle(*tiles, TRANSPOSE_BYTES), [0, 4, 1, 5, 2, 6, 3, 7]);
            *tiles = self.swap_bits::<7>(*tiles, 0x00aa_00aa_00aa_00aa);
            *tiles = self.swap_bits::<14>(*tiles, 0x0000_cccc_0000_cccc);
            *tiles = self.swap_bits::<28>(*tiles, 0x0000_0000_f0f0_f0f0);
        }
        let mut rows: Vectors = cast([0_u32; SQUARE]);
        for (rows, &tiles) in rows.iter_mut().zip(&self.transpose_lanes(tiles)[..SIDE / 8]) {
            *rows = self.shuffle(self.permute(tiles, [0, 2, 4, 6, 1, 3, 5, 7]), TRANSPOSE_BYTES);
        }
        cast(rows)
    }

    #[inline(always)]
    fn mirror<const SIDE: usize>(self, square: &Square, width: usize) -> Square {
        const REVERSE_BYTES: [u8; 16] = [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12];
        const NIBBLE_REVERSED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
        let mut rows = vectors::<SIDE>(square);
        for rows in &mut rows[..SIDE / 8] {
            let bytes = self.shuffle(*rows, REVERSE_BYTES);
            // SAFETY: `self` proves AVX2.
            *rows = unsafe {
                let (table, nibble) = (cast([NIBBLE_REVERSED; 2]), _mm256_set1_epi8(0x0f));
                let low = _mm256_and_si256(bytes, nibble);
                let high = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), nibble);
                let reversed = _mm256_or_si256(
                    _mm256_shuffle_epi8(_mm256_slli_epi16::<4>(table), low),
                    _mm256_shuffle_epi8(table, high),
                );
                _mm256_srlv_epi32(reversed, _mm256_set1_epi32((SQUARE - width) as i32))
            };
        }
        cast(rows)
    }

    #[inline(always)]
    fn flip(self, square: &Square) -> Square {
        let [a, b, c, d] = vectors::<SQUARE>(square);
        let mut flipped = [d, c, b, a];
        for rows in &mut flipped {
            *rows = self.permute(*rows, [7, 6, 5, 4, 3, 2, 1, 0]);
        }
        cast(flipped)
    }

    /// Reads each depth from the exponent of the first bump as a float, like the portable kernel.
    #[inline(always)]
    fn depths<const SIDE: usize>(self, square: &Square) -> Depths {
        let mut exponents = vectors::<SIDE>(square);
        // SAFETY: `self` proves AVX2.
        unsafe {
            for rows in &mut exponents[..SIDE / 8] {
                let negated = _mm256_sub_epi32(_mm256_setzero_si256(), *rows);
                let first_bumps = _mm256_cvtepi32_ps(_mm256_and_si256(*rows, negated));
                *rows = _mm256_srli_epi32::<23>(_mm256_castps_si256(first_bumps));
                if SIDE == SQUARE {
                    // Column 31 reads as a negative number.
                    *rows = _mm256_and_si256(*rows, _mm256_set1_epi32(0xff));
                }
            }
            let [a, b, c, d] = exponents;
            let bytes = _mm256_packus_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let in_order = self.permute(bytes, [0, 4, 1, 5, 2, 6, 3, 7]);
            cast(_mm256_sub_epi8(in_order, _mm256_set1_epi8(127)))
        }
    }

    #[inline(always)]
    fn flip_depths(self, depths: &Depths) -> Depths {
        const REVERSE: [u8; 16] = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
        cast(self.permute(self.shuffle(cast(*depths), REVERSE), [4, 5, 6, 7, 0, 1, 2, 3]))
    }

    #[inline(always)]
    fn differing<const SIDE: usize>(
        self,
        rows: &Square,
        col: i32,
        visible: u32,
        expected: &Square,
    ) -> u32 {
        let (rows, expected) = (vectors::<SIDE>(rows), vectors::<SIDE>(expected));
        let mut differing = 0;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (right, left) = (_mm256_set1_epi32(col.max(0)), _mm256_set1_epi32((-col).max(0)));
            for index in 0..SIDE / 8 {
                let moved = _mm256_srlv_epi32(_mm256_sllv_epi32(rows[index], right), left);
                let placed = _mm256_and_si256(moved, _mm256_set1_epi32(visible as i32));
                let equal = _mm256_castsi256_ps(_mm256_cmpeq_epi32(placed, expected[index]));
                differing |= (_mm256_movemask_ps(equal) as u32) << (8 * index);
            }
        }
        differing ^ u32::MAX >> (SQUARE - SIDE)
    }

    #[inline(always)]
    fn matching(self, anchors: &Depths, others: [&Depths; PROFILE_ROWS], profile: &Profile) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (anchors, anchor) = (cast(*anchors), _mm256_set1_epi8(profile.anchor as i8));
            let width = _mm256_set1_epi8(profile.width as i8);
            let push = _mm256_sub_epi8(anchor, anchors);
            let mut wrong = _mm256_subs_epu8(anchors, anchor);
            for (&other, depth) in others.into_iter().zip(profile.depths) {
                let reached = _mm256_min_epu8(_mm256_add_epi8(cast(other), push), width);
                let off = _mm256_xor_si256(reached, _mm256_set1_epi8(depth as i8));
                wrong = _mm256_or_si256(wrong, off);
            }
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(wrong, _mm256_setzero_si256())) as u32
        }
    }
}
