//! The kernel in plain Rust: for CPUs with no vector code, and what that code is tested against.

use bytemuck::{Zeroable, bytes_of_mut};

use super::kernel::{BAND, Depths, Kernel, NO_BUMP, Packed, Profile};
use super::word::Word;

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
/// bottom-left one. Doing so for every power of two transposes the rows.
///
/// ```text
/// a b      a c
/// c d  ─▶  b d
/// ```
#[inline(always)]
fn swap_quarters<const HALF: usize, W: Word>(rows: &mut [W]) {
    // `HALF` ones, then `HALF` zeros, and so on: the columns of the left quarters.
    let left = W::truncate(u64::MAX / ((1 << HALF) + 1));
    for band in rows.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = band.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let change = (*upper >> HALF ^ *lower) & left;
            (*upper, *lower) = (*upper ^ change << HALF, *lower ^ change);
        }
    }
}

/// `array::from_fn`, but sure to be inlined.
#[inline(always)]
fn each_row<W: Word, const SIDE: usize>(make: impl Fn(usize) -> W) -> [W; SIDE] {
    let mut rows = [W::ZERO; SIDE];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = make(index);
    }
    rows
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

    #[inline(always)]
    fn pack_rows<W: Word>(self, cells: &[u8], cols: usize, rows: &mut [W]) -> bool {
        pack_each(self, cells, cols, rows)
    }

    #[inline(always)]
    fn low_halves<const SIDE: usize>(self, words: &[u64; 64]) -> [u32; SIDE] {
        each_row(|row| words[row] as u32)
    }

    #[inline(always)]
    fn low_bytes(self, rows: &[u32; 8]) -> u64 {
        u64::from_le_bytes(rows.map(|row| row as u8))
    }

    #[inline(always)]
    fn repeat<W: Word, const SIDE: usize>(self, row: W) -> [W; SIDE] {
        [row; SIDE]
    }

    #[inline(always)]
    fn solid<W: Word, const SIDE: usize>(self, rows: usize, cols: usize) -> [W; SIDE] {
        each_row(|row| if (row as i32) < rows as i32 { W::low_bits(cols) } else { W::ZERO })
    }

    #[inline(always)]
    fn transpose<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        let mut square = [W::ZERO; 64];
        let square = &mut square[..SIDE.next_power_of_two()];
        square[..SIDE].copy_from_slice(rows);
        if W::BITS > 32 {
            swap_quarters::<32, _>(square);
        }
        swap_quarters::<16, _>(square);
        swap_quarters::<8, _>(square);
        swap_quarters::<4, _>(&mut square[..SIDE]);
        swap_quarters::<2, _>(&mut square[..SIDE]);
        swap_quarters::<1, _>(&mut square[..SIDE]);
        each_row(|row| square[row])
    }

    #[inline(always)]
    fn mirror<W: Word, const SIDE: usize>(self, rows: &[W; SIDE], cols: usize) -> [W; SIDE] {
        each_row(|row| rows[row].reversed() >> (W::BITS - cols))
    }

    #[inline(always)]
    fn flip<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        each_row(|row| rows[SIDE - 1 - row])
    }

    #[inline(always)]
    fn depths<W: Word, const SIDE: usize>(
        self,
        rows: &[W; SIDE],
        _mirrored: &[W; SIDE],
        (count, _): (usize, usize),
    ) -> W::Bytes {
        let mut depths = W::Bytes::zeroed();
        bytes_of_mut(&mut depths).fill(NO_BUMP);
        if W::BITS == 32 {
            for (depth, &row) in bytes_of_mut(&mut depths).iter_mut().zip(rows) {
                // As a float, bit `d` has the exponent `127 + d`, and zero has 0.
                let row = row.into() as i32;
                let exponent = ((row & row.wrapping_neg()) as f32).to_bits() >> 23;
                *depth = (exponent as u8).wrapping_sub(127).min(NO_BUMP);
            }
            return depths;
        }
        let eights = bytes_of_mut(&mut depths).as_chunks_mut().0.iter_mut();
        for (depths, rows) in eights.zip(rows.as_chunks::<8>().0).take(count.div_ceil(8)) {
            // Gathered in a word, or compilers vectorise this with slow stand-ins for the count.
            let gather = |eight: u64, &row: &W| {
                eight.rotate_right(8) ^ u64::from(u64::trailing_zeros(row.into()))
            };
            *depths = rows.iter().fold(0, gather).rotate_right(8).to_le_bytes();
        }
        depths
    }

    #[inline(always)]
    fn flip_depths<W: Word>(self, depths: &W::Bytes) -> W::Bytes {
        let mut flipped = *depths;
        bytes_of_mut(&mut flipped).reverse();
        flipped
    }

    #[inline(always)]
    fn matching(self, own: &Depths, [a, b, c]: [&Depths; 3], profile: Profile) -> u32 {
        let mut matches = [0; BAND];
        for row in 0..BAND {
            let own = own[row] as i8;
            let steps = a[row] as i8 == own.wrapping_add(profile.step);
            let clears = b[row].min(c[row]) as i8 > own.wrapping_add(profile.clearance);
            matches[row] = u8::from((own < profile.limit) & steps & clears);
        }
        self.pack(&matches).bumps as u32
    }

    #[inline(always)]
    fn difference<W: Word, const SIDE: usize>(
        self,
        rows: &[W; SIDE],
        cols: i32,
        inside: &[W; SIDE],
        expected: &[W; SIDE],
    ) -> [W; SIDE] {
        each_row(|row| rows[row].moved(cols) & inside[row] ^ expected[row])
    }

    #[inline(always)]
    fn sift<W: Word, const SIDE: usize>(
        self,
        kept: &mut [W; SIDE],
        rows: &[W; SIDE],
        cols: i32,
        bit: bool,
    ) {
        let invert = W::truncate(u64::from(bit).wrapping_sub(1));
        for (kept, row) in kept.iter_mut().zip(rows) {
            *kept = *kept & (row.moved(cols) ^ invert);
        }
    }

    #[inline(always)]
    fn any<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> bool {
        rows.iter().fold(W::ZERO, |any, &row| any | row) != W::ZERO
    }

    #[inline(always)]
    fn nonzero<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        let mut flags = [0; SIDE];
        for (flag, &row) in flags.iter_mut().zip(rows) {
            *flag = u8::from(row != W::ZERO);
        }
        self.pack(&flags).bumps
    }
}

/// [`Kernel::pack_rows`], a row at a time.
#[inline(always)]
pub(super) fn pack_each<W: Word>(
    kernel: impl Kernel,
    cells: &[u8],
    cols: usize,
    rows: &mut [W],
) -> bool {
    let mut invalid = 0;
    for (index, row) in rows.iter_mut().enumerate() {
        let packed = kernel.pack(&cells[index * cols..][..cols]);
        *row = W::truncate(packed.bumps);
        invalid |= packed.invalid;
    }
    invalid == 0
}
