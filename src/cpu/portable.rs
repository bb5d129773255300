//! The kernel in plain Rust: for CPUs with no vector code, and what that code is tested against.

use bytemuck::must_cast;

use super::kernel::{
    FALLBACK_SIDES, InstructionSet, Kernel, Measures, NO_BUMP, Packed, Profile, Sides, USUAL_SIDES,
    Word,
};

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl InstructionSet for Portable {
    const NAME: &str = "portable";
    const SIDES: &[usize] = if cfg!(any(
        target_feature = "sse2",
        target_feature = "neon",
        target_feature = "simd128"
    )) {
        FALLBACK_SIDES
    } else {
        USUAL_SIDES
    };

    fn detect() -> Option<Self> {
        Some(Self)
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

/// The longer steps need no instruction set, so every search can call the same copy.
impl Kernel for Portable {
    #[inline(always)]
    fn pack(self, cells: &[u8]) -> Packed {
        debug_assert!((1..=64).contains(&cells.len()));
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

    #[inline(never)]
    fn pack_rows<W: Word>(self, cells: &[u8], cols: usize, rows: &mut [W]) -> bool {
        self.pack_each(cells.chunks(cols), cols, rows)
    }

    #[inline(always)]
    fn low_halves<const SIDE: usize>(self, words: &[u64; SIDE]) -> [u32; SIDE] {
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

    #[inline(never)]
    fn solid<W: Word, const SIDE: usize>(self, rows: usize, cols: usize) -> [W; SIDE] {
        each_row(|row| if (row as i32) < rows as i32 { W::low_bits(cols) } else { W::ZERO })
    }

    #[inline(never)]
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

    #[inline(never)]
    fn mirror<W: Word, const SIDE: usize>(self, rows: &[W; SIDE], cols: usize) -> [W; SIDE] {
        each_row(|row| rows[row].reversed() >> (W::BITS - cols))
    }

    #[inline(never)]
    fn flip<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        each_row(|row| rows[SIDE - 1 - row])
    }

    #[inline(never)]
    fn measure<W: Word, const SIDE: usize>(
        self,
        grids: [&[W; SIDE]; 4],
        cols: Sides,
    ) -> Measures<SIDE> {
        let mut measures = Measures { depths: [[NO_BUMP; 4]; SIDE], cells: [[0; 4]; SIDE] };
        let longest = usize::from(cols[0].max(cols[2]));
        for (side, grid) in grids.into_iter().enumerate() {
            for (row, &bumps) in grid.iter().enumerate().take(longest) {
                let bumps: u64 = bumps.into() << (64 - cols[side]);
                let depth = bumps.leading_zeros();
                measures.depths[row][side] = depth as u8;
                measures.cells[row][side] = (bumps.wrapping_shl(depth) >> 55) as u8;
            }
        }
        measures
    }

    #[inline(never)]
    fn reverse<const SIDE: usize>(self, rows: &[Sides; SIDE]) -> [Sides; SIDE] {
        let mut reversed = *rows;
        for (to, &from) in reversed.iter_mut().zip(rows.iter().rev()) {
            let from = u32::from_le_bytes(from);
            *to = (from >> 8 & 0x00ff_00ff | (from & 0x00ff_00ff) << 8).to_le_bytes();
        }
        reversed
    }

    #[inline(never)]
    fn matching<const SIDE: usize>(
        self,
        depths: &[Sides; SIDE],
        cells: &[Sides; SIDE],
        [other, above, below]: [&[Sides; SIDE]; 3],
        profile: &Profile,
        shift_over: Sides,
    ) -> [u64; 4] {
        // Flat runs of bytes, with the profile repeated to match, so that a compiler can vectorize.
        let repeat = |sides: Sides| -> [u8; 32] { must_cast([u32::from_ne_bytes(sides); 8]) };
        let (depth, wanted) = (repeat(profile.depth), repeat(profile.cells));
        let (masks, other_depth) = (repeat(profile.cell_mask), repeat(profile.other_depth));
        let (clear_over, shift_over) = (repeat(profile.clear_over), repeat(shift_over));

        let mut matches = [0; 4];
        for run in 0..SIDE / 8 {
            let [depths, cells, other, above, below] = [depths, cells, other, above, below]
                .map(|rows| &rows.as_flattened().as_chunks::<32>().0[run]);
            let mut flags = [0; 32];
            for (at, flag) in flags.iter_mut().enumerate() {
                let shift = depth[at].wrapping_sub(depths[at]);
                *flag = u8::from(
                    (shift as i8 > shift_over[at] as i8)
                        & (cells[at] & masks[at] == wanted[at])
                        & (other[at].wrapping_add(shift) == other_depth[at])
                        & (above[at].min(below[at]).wrapping_add(shift) as i8
                            > clear_over[at] as i8),
                );
            }
            matches[run / 2] |= self.pack(&flags).bumps << (run % 2 * 32);
        }
        matches
    }

    #[inline]
    fn difference<W: Word, const SIDE: usize>(
        self,
        rows: &[W; SIDE],
        cols: i32,
        inside: &[W; SIDE],
        expected: &[W; SIDE],
    ) -> [W; SIDE] {
        each_row(|row| rows[row].moved(cols) & inside[row] ^ expected[row])
    }

    #[inline]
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
    fn any<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        rows.iter().fold(W::ZERO, |any, &row| any | row).into()
    }

    #[inline(never)]
    fn nonzero<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        let mut flags = [0; SIDE];
        for (flag, &row) in flags.iter_mut().zip(rows) {
            *flag = u8::from(row != W::ZERO);
        }
        self.pack(&flags).bumps
    }
}
