//! The kernel in plain Rust, shaped so that compilers vectorise it for whatever they target.

use core::ops::{BitAnd, BitXor, Shl, Shr};

use super::{Depths, EMPTY, Kernel, PROFILE_ROWS, Packed, Profile, SQUARE, Square};

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Portable {
    /// Out of line, so that the callers of the other kernels do not pay for this one's frame.
    #[inline(never)]
    pub fn enter<T>(self, body: impl FnOnce(Self) -> T) -> T {
        body(self)
    }
}

/// Packs eight cells, a byte each. The product drops byte `i`'s low bit on bit `56 + i`.
#[inline(always)]
fn pack_eight(cells: u64) -> Packed {
    Packed { bumps: cells.wrapping_mul(0x0102_0408_1020_4080) >> 56, invalid: cells & !LOW_BITS }
}

/// Reads one to seven bytes as a number, with loads that overlap instead of a loop.
#[inline(always)]
fn read_short(bytes: &[u8]) -> u64 {
    if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let (first, last) = (u32::from_le_bytes(first), u32::from_le_bytes(last));
        return u64::from(first) | u64::from(last) << (8 * (bytes.len() - 4));
    }
    let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
    byte(0) | byte(bytes.len() / 2) | byte(bytes.len() - 1)
}

/// In each square of side `2 * HALF` along the diagonal, trades the top-right quarter for the
/// bottom-left one. `left` marks the columns of the left quarters. Doing so for every power of two
/// transposes the rows.
#[inline(always)]
pub(crate) fn swap_quarters<const HALF: usize, W>(rows: &mut [W], left: W)
where
    W: Copy
        + BitAnd<Output = W>
        + BitXor<Output = W>
        + Shl<usize, Output = W>
        + Shr<usize, Output = W>,
{
    for band in rows.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = band.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let change = (*upper >> HALF ^ *lower) & left;
            (*upper, *lower) = (*upper ^ change << HALF, *lower ^ change);
        }
    }
}

impl Kernel for Portable {
    #[inline(always)]
    fn pack(self, cells: &[u8]) -> Packed {
        let Some(&last) = cells.last_chunk() else {
            return pack_eight(read_short(cells));
        };
        let mut row = pack_eight(u64::from_le_bytes(last));
        row.bumps <<= cells.len() - 8;
        for (index, &eight) in cells.as_chunks().0.iter().enumerate() {
            let eight = pack_eight(u64::from_le_bytes(eight));
            row.bumps |= eight.bumps << (8 * index);
            row.invalid |= eight.invalid;
        }
        row
    }

    #[cfg(feature = "cli")]
    #[inline(always)]
    fn pack_text(self, text: &[u8; 64], template: &super::Template) -> Packed {
        let expected = template.text.iter().zip(template.fixed);
        let wrong = text.iter().zip(expected).fold(0, |any, (a, (b, fixed))| any | (a ^ b) & fixed);
        let (mut digits, mut bumps) = (template.digits, 0);
        while let Some(last) = digits.checked_ilog2() {
            bumps = bumps << 1 | u64::from(text[last as usize] & 1);
            digits ^= 1 << last;
        }
        Packed { bumps, invalid: u64::from(wrong) }
    }

    #[inline(always)]
    fn square<const SIDE: usize>(self, words: &[u64; 64]) -> Square {
        let mut square = [0; SQUARE];
        for row in 0..SIDE {
            square[row] = words[row] as u32;
        }
        square
    }

    #[inline(always)]
    fn transpose<const SIDE: usize>(self, square: &Square) -> Square {
        let mut rows = *square;
        swap_quarters::<16, _>(&mut rows[..SIDE.next_power_of_two()], 0x0000_ffff);
        swap_quarters::<8, _>(&mut rows[..SIDE.next_power_of_two()], 0x00ff_00ff);
        swap_quarters::<4, _>(&mut rows[..SIDE], 0x0f0f_0f0f);
        swap_quarters::<2, _>(&mut rows[..SIDE], 0x3333_3333);
        swap_quarters::<1, _>(&mut rows[..SIDE], 0x5555_5555);
        rows
    }

    #[inline(always)]
    fn mirror<const SIDE: usize>(self, square: &Square, width: usize) -> Square {
        let mut mirrored = [0; SQUARE];
        for row in 0..SIDE {
            mirrored[row] = square[row].reverse_bits() >> (SQUARE - width);
        }
        mirrored
    }

    #[inline(always)]
    fn flip(self, square: &Square) -> Square {
        let mut flipped = *square;
        flipped.reverse();
        flipped
    }

    #[inline(always)]
    fn depths<const SIDE: usize>(self, square: &Square) -> Depths {
        let mut depths = [EMPTY; SQUARE];
        for row in 0..SIDE {
            // As a float, bit `d` has the exponent `127 + d`, and zero has 0, which gives EMPTY.
            let first_bump = square[row] & square[row].wrapping_neg();
            let exponent = (first_bump as i32 as f32).to_bits() >> 23;
            depths[row] = (exponent as u8).wrapping_sub(127);
        }
        depths
    }

    #[inline(always)]
    fn flip_depths(self, depths: &Depths) -> Depths {
        let mut flipped = *depths;
        flipped.reverse();
        flipped
    }

    #[inline(always)]
    fn differing<const SIDE: usize>(
        self,
        rows: &Square,
        col: i32,
        visible: u32,
        expected: &Square,
    ) -> u32 {
        let (right, left) = (col.max(0), (-col).max(0));
        let mut differing = 0;
        for row in 0..SIDE {
            let placed = rows[row] << right >> left & visible;
            differing |= u32::from(placed != expected[row]) << row;
        }
        differing
    }

    #[inline(always)]
    fn matching(self, anchors: &Depths, others: [&Depths; PROFILE_ROWS], profile: &Profile) -> u32 {
        let mut matches = [0; SQUARE];
        for row in 0..SQUARE {
            let push = profile.anchor.wrapping_sub(anchors[row]);
            let mut wrong = anchors[row].saturating_sub(profile.anchor);
            for (other, depth) in others.iter().zip(profile.depths) {
                wrong |= other[row].wrapping_add(push).min(profile.width) ^ depth;
            }
            matches[row] = u8::from(wrong == 0);
        }
        self.pack(&matches).bumps as u32
    }
}
