//! The kernel in vector operations, written once for every instruction set but AVX-512.
//!
//! The loops here have constant bounds, and unroll. They use no closures, since one that is not
//! inlined would be compiled without the instruction set.

mod packing;

use bytemuck::{Pod, bytes_of, bytes_of_mut, must_cast};

use super::kernel::{
    Kernel, Measures, NO_BUMP, Packed, Profile, Sides, TRANSPOSE_STEPS, WORD, Word,
};
use super::simd::{Vector, Vectorized};
use super::{Lanes, Simd};

/// How many vectors a `T` makes.
const fn vectors<T>() -> usize {
    debug_assert!(size_of::<T>().is_multiple_of(32));
    size_of::<T>() / 32
}

/// Vector `index` of `data`, or zeros past its end.
#[inline(always)]
fn get<S: Simd>(simd: S, data: &impl Pod, index: usize) -> S::Vector {
    match bytes_of(data).as_chunks().0.get(index) {
        Some(&bytes) => simd.vector(bytes),
        None => simd.splat8(0),
    }
}

/// Sets vector `index` of `data`, unless that is past its end.
#[inline(always)]
fn set(data: &mut impl Pod, index: usize, vector: impl Vector) {
    if let Some(bytes) = bytes_of_mut(data).as_chunks_mut().0.get_mut(index) {
        *bytes = vector.bytes();
    }
}

/// The order of a shuffle that reverses each `group` bytes, in pieces of `piece` bytes.
const fn reversing(group: usize, piece: usize) -> [u8; 32] {
    let (mut order, mut at) = ([0; 32], 0);
    while at < 32 {
        order[at] = ((at % 16) ^ (group - piece)) as u8;
        at += 1;
    }
    order
}

/// `data` back to front, given the `order` that reverses half a vector of it.
#[inline(always)]
fn reversed<S: Simd, T: Pod>(simd: S, data: &T, order: [u8; 32]) -> T {
    let mut reversed = T::zeroed();
    for at in 0..vectors::<T>() {
        let vector = get(simd, data, at).shuffle(simd.vector(order)).swap_halves();
        set(&mut reversed, vectors::<T>() - 1 - at, vector);
    }
    reversed
}

/// [`Word::moved`] in each lane.
#[inline(always)]
fn moved<W: Word, V: Vector>(rows: V, cols: i32) -> V {
    debug_assert!((cols.unsigned_abs() as usize) < W::BITS);
    let (up, down) = (cols.max(0) as u32, (cols.max(0) - cols) as u32);
    if W::BITS == 32 { rows.shl32(up).shr32(down) } else { rows.shl64(up).shr64(down) }
}

#[inline(always)]
fn splat<W: Word, S: Simd>(simd: S, word: W) -> S::Vector {
    if W::BITS == 32 { simd.splat32(word.into() as u32) } else { simd.splat64(word.into()) }
}

/// The low halves of the words of `first` and then of `second`.
#[inline(always)]
fn low_halves<V: Vector>(first: V, second: V) -> V {
    let [low, high] = first.trade_halves(second);
    low.truncate64(high)
}

/// Transposes 32×32 cells, eight rows to a vector. Only the first `live` vectors have bumps.
///
/// It sees them as 4×4 tiles of 8×8 cells. Each tile is gathered into a 64-bit lane and
/// transposed there, and the tiles' bytes are then dealt out as rows.
#[inline(always)]
fn transpose_32<S: Simd>(simd: S, mut bands: [S::Vector; 4], live: usize) -> [S::Vector; 4] {
    const BY_COLUMN: [u8; 16] = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];
    for band in &mut bands[..live] {
        *band = band.shuffle(simd.load([BY_COLUMN; 2])).zip_halves();
        for (upper_right, distance) in TRANSPOSE_STEPS {
            let change = band.xor(band.shr64(distance)).and(simd.splat64(upper_right));
            *band = band.xor(change).xor(change.shl64(distance));
        }
    }
    let [a, b, c, d] = bands;
    let (even, odd) = ([a.zip8_low(b), c.zip8_low(d)], [a.zip8_high(b), c.zip8_high(d)]);
    let [first, third] = even[0].zip16_low(even[1]).trade_halves(even[0].zip16_high(even[1]));
    let [second, fourth] = odd[0].zip16_low(odd[1]).trade_halves(odd[0].zip16_high(odd[1]));
    [first, second, third, fourth]
}

/// Transposes 64×64 cells as four quarters, two of which trade places.
#[inline(always)]
fn transpose_64<S: Simd, T: Pod>(simd: S, rows: &T) -> T {
    let mut transposed = T::zeroed();
    transpose_half(simd, rows, 0, &mut transposed);
    transpose_half(simd, rows, 1, &mut transposed);
    transposed
}

/// Makes the upper rows of `transposed` from the left columns, or the lower from the right.
#[inline(always)]
fn transpose_half<S: Simd, T: Pod>(simd: S, rows: &T, half: usize, transposed: &mut T) {
    let upper = transpose_32(simd, quarter(simd, rows, 0, half), 4);
    let lower = transpose_32(simd, quarter(simd, rows, 1, half), 4);
    for (band, (low, high)) in upper.into_iter().zip(lower).enumerate() {
        let [first, second] = low.zip32_low(high).trade_halves(low.zip32_high(high));
        set(transposed, 8 * half + 2 * band, first);
        set(transposed, 8 * half + 2 * band + 1, second);
    }
}

/// The 32×32 cells of wide rows that are `down` and `across`, each 0 or 1.
#[inline(always)]
fn quarter<S: Simd>(simd: S, rows: &impl Pod, down: usize, across: usize) -> [S::Vector; 4] {
    let mut bands = [simd.splat8(0); 4];
    for (band, halves) in bands.iter_mut().enumerate() {
        let (at, shift) = (8 * down + 2 * band, 32 * across as u32);
        *halves =
            low_halves(get(simd, rows, at).shr64(shift), get(simd, rows, at + 1).shr64(shift));
    }
    bands
}

/// For rows `8 * at..`, each row's last column with a bump and the eight cells before it.
///
/// Most instruction sets cannot count the zeros of a lane, but all can make a float of it. Without
/// its sign, the float's top byte is 127 plus that column, and the next has those cells. A float is
/// exact to 24 bits, so a longer row is read in pieces that overlap by eight, and the greatest counts.
#[inline(always)]
fn last_bumps<S: Simd, W: Word, const SIDE: usize>(
    simd: S,
    rows: &[W; SIDE],
    at: usize,
) -> S::Vector {
    let [low, high] = if W::BITS == 32 {
        [get(simd, rows, at), simd.splat8(0)]
    } else {
        let [first, second] = get(simd, rows, 2 * at).trade_halves(get(simd, rows, 2 * at + 1));
        [first.truncate64(second), first.shr64(32).truncate64(second.shr64(32))]
    };
    let pieces = [low, low.shr32(16).or(high.shl32(16)), high, high.shr32(16)];
    let mut greatest = simd.splat8(0);
    for (index, &piece) in pieces[..(SIDE + 7).max(16) / 16].iter().enumerate() {
        let start = 16 * index;
        let piece = if SIDE > start + 24 { piece.and(simd.splat32(0x00ff_ffff)) } else { piece };
        let float = piece.to_float().shl32(1).add8(simd.splat32((start as u32) << 24));
        greatest = greatest.max32(float);
    }
    greatest
}

#[inline(always)]
fn splat_sides<S: Simd>(simd: S, sides: Sides) -> S::Vector {
    simd.splat32(u32::from_le_bytes(sides))
}

impl<S: Vectorized> Kernel for S {
    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        self.prefetch_line(address);
    }

    #[inline(always)]
    fn pack(self, cells: &[u8]) -> Packed {
        packing::pack(self, cells)
    }

    #[inline(always)]
    fn pack_each<'a, W: Word>(
        self,
        cells: impl Iterator<Item = &'a [u8]>,
        cols: usize,
        rows: &mut [W],
    ) -> bool {
        packing::pack_each(self, cells, cols, rows)
    }

    #[inline(always)]
    fn pack_rows<W: Word>(self, cells: &[u8], cols: usize, rows: &mut [W]) -> bool {
        packing::pack_rows(self, cells, cols, rows)
    }

    #[inline(always)]
    fn low_halves<const SIDE: usize>(self, words: &[u64; SIDE]) -> [u32; SIDE] {
        let mut rows = [0; SIDE];
        for at in 0..vectors::<[u32; SIDE]>() {
            set(&mut rows, at, low_halves(get(self, words, 2 * at), get(self, words, 2 * at + 1)));
        }
        rows
    }

    #[inline(always)]
    fn low_bytes(self, rows: &[u32; 8]) -> u64 {
        let order = self.splat32(u32::from_le_bytes([0, 4, 8, 12]));
        self.load(*rows).shuffle(order).zip_halves().store::<[u64; 4]>()[0]
    }

    #[inline(always)]
    fn repeat<W: Word, const SIDE: usize>(self, row: W) -> [W; SIDE] {
        let mut rows = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            set(&mut rows, at, splat(self, row));
        }
        rows
    }

    #[inline(always)]
    fn solid<W: Word, const SIDE: usize>(self, rows: usize, cols: usize) -> [W; SIDE] {
        debug_assert!(rows <= WORD);
        let (row, count) = (splat(self, W::low_bits(cols)), self.splat8(rows as u8));
        let mut solid = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            let row_of_byte = self.vector(const { numbering(size_of::<W>()) });
            let row_of_byte = row_of_byte.add8(self.splat8((at * 32 / size_of::<W>()) as u8));
            set(&mut solid, at, count.gt8(row_of_byte).and(row));
        }
        solid
    }

    #[inline(always)]
    fn transpose<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        if W::BITS == 64 {
            return transpose_64(self, rows);
        }
        let bands =
            [get(self, rows, 0), get(self, rows, 1), get(self, rows, 2), get(self, rows, 3)];
        let mut transposed = [W::ZERO; SIDE];
        for (at, band) in transpose_32(self, bands, SIDE.min(32) / 8).into_iter().enumerate() {
            set(&mut transposed, at, band);
        }
        transposed
    }

    /// Reverses the bytes of each row, then the bits of each byte by looking up its two nibbles.
    #[inline(always)]
    fn mirror<W: Word, const SIDE: usize>(self, rows: &[W; SIDE], cols: usize) -> [W; SIDE] {
        const NIBBLE_REVERSED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
        let (table, nibble) = (self.load([NIBBLE_REVERSED; 2]), self.splat8(0x0f));
        debug_assert!((1..=W::BITS).contains(&cols));
        let spare = (W::BITS - cols) as u32;
        let mut mirrored = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            let bytes =
                get(self, rows, at).shuffle(self.vector(const { reversing(size_of::<W>(), 1) }));
            let (low, high) = (bytes.and(nibble), bytes.shr32(4).and(nibble));
            let bits = table.shl32(4).shuffle(low).or(table.shuffle(high));
            set(
                &mut mirrored,
                at,
                if W::BITS == 32 { bits.shr32(spare) } else { bits.shr64(spare) },
            );
        }
        mirrored
    }

    #[inline(always)]
    fn flip<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        reversed(self, rows, const { reversing(16, size_of::<W>()) })
    }

    #[inline(always)]
    fn measure<W: Word, const SIDE: usize>(
        self,
        grids: [&[W; SIDE]; 4],
        cols: Sides,
    ) -> Measures<SIDE> {
        const TOP_BYTES: [u8; 16] = [3, 7, 11, 15, 2, 6, 10, 14, 0, 0, 0, 0, 0, 0, 0, 0];
        // The exponent of a bump in the last column. A blank row's is under 64.
        let at_edge = splat_sides(self, cols).add8(self.splat8(126));
        let mut measures = Measures { depths: [[0; 4]; SIDE], cells: [[0; 4]; SIDE] };
        for at in 0..vectors::<[Sides; SIDE]>() {
            let mut sides = [self.splat8(0); 4];
            for (side, grid) in sides.iter_mut().zip(grids) {
                *side = last_bumps(self, grid, at).shuffle(self.load([TOP_BYTES; 2]));
            }
            let (first, second) = (sides[0].zip8_low(sides[1]), sides[2].zip8_low(sides[3]));
            let depths = at_edge.sub8(first.zip16_low(second)).min8(self.splat8(NO_BUMP));
            set(&mut measures.depths, at, depths);
            set(&mut measures.cells, at, first.zip16_high(second));
        }
        measures
    }

    #[inline(always)]
    fn reverse<const SIDE: usize>(self, rows: &[Sides; SIDE]) -> [Sides; SIDE] {
        const ORDER: [u8; 16] = [13, 12, 15, 14, 9, 8, 11, 10, 5, 4, 7, 6, 1, 0, 3, 2];
        reversed(self, rows, must_cast([ORDER; 2]))
    }

    #[inline(always)]
    fn matching<const SIDE: usize>(
        self,
        depths: &[Sides; SIDE],
        cells: &[Sides; SIDE],
        [other, above, below]: [&[Sides; SIDE]; 3],
        profile: &Profile,
        shift_over: Sides,
    ) -> [u64; 4] {
        let (depth, mask) =
            (splat_sides(self, profile.depth), splat_sides(self, profile.cell_mask));
        let mut matches = [0; 4];
        for at in 0..vectors::<[Sides; SIDE]>() {
            let shift = depth.sub8(get(self, depths, at));
            let nearest = get(self, above, at).min8(get(self, below, at));
            let fits = shift
                .gt8(splat_sides(self, shift_over))
                .and(get(self, cells, at).and(mask).eq8(splat_sides(self, profile.cells)))
                .and(get(self, other, at).add8(shift).eq8(splat_sides(self, profile.other_depth)))
                .and(nearest.add8(shift).gt8(splat_sides(self, profile.clear_over)));
            matches[at / 2] |= u64::from(fits.bitmask()) << (at % 2 * 32);
        }
        matches
    }

    #[inline(always)]
    fn difference<W: Word, const SIDE: usize>(
        self,
        rows: &[W; SIDE],
        cols: i32,
        inside: &[W; SIDE],
        expected: &[W; SIDE],
    ) -> [W; SIDE] {
        let mut difference = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            let placed = moved::<W, _>(get(self, rows, at), cols).and(get(self, inside, at));
            set(&mut difference, at, placed.xor(get(self, expected, at)));
        }
        difference
    }

    #[inline(always)]
    fn sift<W: Word, const SIDE: usize>(
        self,
        kept: &mut [W; SIDE],
        rows: &[W; SIDE],
        cols: i32,
        bit: bool,
    ) {
        let invert = self.splat32(u32::from(bit).wrapping_sub(1));
        for at in 0..vectors::<[W; SIDE]>() {
            let equal = moved::<W, _>(get(self, rows, at), cols).xor(invert);
            set(kept, at, get(self, kept, at).and(equal));
        }
    }

    #[inline(always)]
    fn any<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        let mut any = self.splat8(0);
        for at in 0..vectors::<[W; SIDE]>() {
            any = any.or(get(self, rows, at));
        }
        u64::from(!any.eq8(self.splat8(0)).bitmask())
    }

    /// Narrows each row to a byte. Saturation keeps a lane that is not zero so.
    #[inline(always)]
    fn nonzero<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        let mut nonzero = 0;
        for band in 0..SIDE.div_ceil(32) {
            let mut eights = [self.splat8(0); 4];
            for (at, eight) in (4 * band..).zip(&mut eights) {
                *eight = if W::BITS == 32 {
                    get(self, rows, at)
                } else {
                    let [low, high] =
                        get(self, rows, 2 * at).trade_halves(get(self, rows, 2 * at + 1));
                    low.narrow32(high)
                };
            }
            let [a, b, c, d] = eights;
            let bytes = a.narrow32(b).narrow16(c.narrow32(d)).zip_halves();
            nonzero |= u64::from(!bytes.eq8(self.splat8(0)).bitmask()) << (32 * band);
        }
        nonzero
    }
}

/// For each byte of a vector, the number of its lane, if a lane has `size` bytes.
const fn numbering(size: usize) -> [u8; 32] {
    let (mut lanes, mut at) = ([0; 32], 0);
    while at < 32 {
        lanes[at] = (at / size) as u8;
        at += 1;
    }
    lanes
}
