//! The kernel for AVX-512: vectors of 64 bytes, masks, and permutes across a whole vector.
//!
//! As in [`vectorized`](super::vectorized), the loops have constant bounds and use no closures.
//!
//! No load has a mask: on Zen 5, those make input that is out of the cache up to twice as slow.
//! So single rows of cells are left to AVX2.

use bytemuck::{Pod, bytes_of, bytes_of_mut, must_cast};

use super::kernel::{Kernel, Measures, NO_BUMP, Packed, Profile, Sides, Word};
use super::simd::avx512::{Avx512, Wide};

/// A constant vector, given what each byte is.
macro_rules! table {
    ($simd:expr, |$at:ident| $byte:expr) => {
        $simd.wide(
            const {
                let (mut bytes, mut $at) = ([0; 64], 0);
                while $at < 64 {
                    bytes[$at] = $byte as u8;
                    $at += 1;
                }
                bytes
            },
        )
    };
}

/// Whether a `T` fills whole vectors. The tiny search's grids do not, and are left to AVX2.
const fn is_whole<T>() -> bool {
    size_of::<T>().is_multiple_of(64)
}

/// How many vectors a `T` makes.
const fn vectors<T>() -> usize {
    debug_assert!(is_whole::<T>());
    size_of::<T>() / 64
}

impl Avx512 {
    /// Vector `index` of `data`, or zeros past its end.
    #[inline(always)]
    fn get(self, data: &impl Pod, index: usize) -> Wide {
        self.wide(*bytes_of(data).as_chunks().0.get(index).unwrap_or(&[0; 64]))
    }

    /// rustc 1.95 never finishes compiling operations on the bytes of a vector that it knows to be
    /// a splat of wider words.
    #[inline(always)]
    fn splat_sides(self, sides: Sides) -> Wide {
        self.wide_splat(u32::from_le_bytes(sides)).opaque()
    }

    /// [`Word::moved`] in each lane.
    #[inline(always)]
    fn moved<W: Word>(self, rows: Wide, cols: i32) -> Wide {
        debug_assert!((cols.unsigned_abs() as usize) < W::BITS);
        let (up, down) = (cols.max(0) as u64, (cols.max(0) - cols) as u64);
        rows.shl::<W>(self.wide_splat(W::truncate(up))).shr::<W>(self.wide_splat(W::truncate(down)))
    }

    /// The low halves of the 64-bit lanes of `first` and then of `second`.
    #[inline(always)]
    fn truncate(self, first: Wide, second: Wide) -> Wide {
        first.permute8(second, table!(self, |at| at / 4 * 8 + at % 4))
    }

    /// The words of `data`, back to front.
    #[inline(always)]
    fn reversed<W: Word, T: Pod>(self, data: &T) -> T {
        let order = table!(self, |at| (at / 4) ^ (16 - W::BITS / 32));
        let mut reversed = T::zeroed();
        for at in 0..vectors::<T>() {
            set(&mut reversed, vectors::<T>() - 1 - at, self.get(data, at).permute32(order));
        }
        reversed
    }

    /// Measures the rows in vector `at` of four grids: the zeros before each row's last bump, and
    /// the cells after it. Each is the [`Sides`] in the low four bytes of a word.
    #[inline(always)]
    fn measure_words<W: Word>(self, grids: [&impl Pod; 4], at: usize) -> [Wide; 2] {
        let lowest = table!(self, |at| at % 16 / size_of::<W>() * size_of::<W>());
        let highest = table!(self, |at| (at % 16) | (size_of::<W>() - 1));
        let [mut zeros, mut cells] = [self.wide([0; 64]); 2];
        for (side, grid) in grids.into_iter().enumerate() {
            let (rows, bytes) = (self.get(grid, at), 0x1111_1111_1111_1111 << side);
            let count = rows.leading_zeros::<W>();
            let after = rows.shl::<W>(self.wide_splat(W::truncate(1))).rotate_left::<W>(count);
            zeros = zeros.blend8(bytes, count.shuffle(lowest));
            cells = cells.blend8(bytes, after.shuffle(highest));
        }
        [zeros, cells]
    }
}

/// Sets vector `index` of `data`, unless that is past its end.
#[inline(always)]
fn set(data: &mut impl Pod, index: usize, vector: Wide) {
    if let Some(bytes) = bytes_of_mut(data).as_chunks_mut().0.get_mut(index) {
        *bytes = vector.bytes();
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        self.avx2.prefetch(address);
    }

    #[inline(always)]
    fn pack(self, cells: &[u8]) -> Packed {
        self.avx2.pack(cells)
    }

    #[inline(always)]
    fn pack_each<'a, W: Word>(
        self,
        cells: impl Iterator<Item = &'a [u8]>,
        cols: usize,
        rows: &mut [W],
    ) -> bool {
        self.avx2.pack_each(cells, cols, rows)
    }

    /// Narrow rows go 64 at a time. Their cells become bits with no regard for where a row ends,
    /// and a permute and a shift then cut eight rows at once from those.
    #[inline(always)]
    fn pack_rows<W: Word>(self, cells: &[u8], cols: usize, rows: &mut [W]) -> bool {
        if W::BITS > 32 || rows.len() < 64 {
            return self.avx2.pack_rows(cells, cols, rows);
        }
        // Eight rows are `cols` bytes of bits. For each, its bytes and its first bit among those.
        let (mut order, mut skip) = ([0; 8], [0; 8]);
        for row in 0..8 {
            order[row] = (row * cols / 8) as u64 * 0x0101_0101_0101_0101 + 0x0706_0504_0302_0100;
            skip[row] = (row * cols % 8) as u64;
        }
        let (order, skip) = (self.get(&order, 0), self.get(&skip, 0));
        let (next_eight, inside) =
            (self.wide([cols as u8; 64]), self.wide_splat(W::low_bits(cols)));

        let (blocks, rest) = rows.as_chunks_mut::<64>();
        let (cells, last_cells) = cells.split_at(blocks.len() * 64 * cols);
        let (mut bits, mut seen) = ([0_u64; 32], self.wide([0; 64]));
        for (block, cells) in blocks.iter_mut().zip(cells.as_chunks().0.chunks_exact(cols)) {
            for (bits, &cells) in bits.iter_mut().zip(cells) {
                let cells = self.wide(cells);
                (*bits, seen) = (cells.test8(cells), seen.or(cells));
            }
            for at in 0..4 {
                let sixteen = self.wide(bytes_of(&bits)[2 * at * cols..].as_chunks().0[0]);
                let first = sixteen.permute8(sixteen, order).shr::<u64>(skip);
                let second = sixteen.permute8(sixteen, order.add8(next_eight)).shr::<u64>(skip);
                set(block, at, self.truncate(first, second).and(inside));
            }
        }
        self.pack_each(last_cells.chunks(cols), cols, rest) && seen.test8(self.wide([!1; 64])) == 0
    }

    #[inline(always)]
    fn low_halves<const SIDE: usize>(self, words: &[u64; SIDE]) -> [u32; SIDE] {
        if !is_whole::<[u32; SIDE]>() {
            return self.avx2.low_halves(words);
        }
        let mut rows = [0; SIDE];
        for at in 0..vectors::<[u32; SIDE]>() {
            set(&mut rows, at, self.truncate(self.get(words, 2 * at), self.get(words, 2 * at + 1)));
        }
        rows
    }

    #[inline(always)]
    fn low_bytes(self, rows: &[u32; 8]) -> u64 {
        self.avx2.low_bytes(rows)
    }

    #[inline(always)]
    fn repeat<W: Word, const SIDE: usize>(self, row: W) -> [W; SIDE] {
        if !is_whole::<[W; SIDE]>() {
            return self.avx2.repeat(row);
        }
        let mut rows = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            set(&mut rows, at, self.wide_splat(row));
        }
        rows
    }

    #[inline(always)]
    fn solid<W: Word, const SIDE: usize>(self, rows: usize, cols: usize) -> [W; SIDE] {
        let (row, mask) = (self.wide_splat(W::low_bits(cols)), u64::low_bits(rows));
        let mut solid = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            // Or the optimizer would turn a load that is ANDed with this into one with a mask.
            set(&mut solid, at, row.keep::<W>(mask >> (at * 64 / size_of::<W>())).opaque());
        }
        solid
    }

    /// Gathers each tile of 8×8 cells into a 64-bit lane, upside down, so that turning it there
    /// transposes it. The tiles' bytes are then dealt out as rows.
    #[inline(always)]
    fn transpose<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        let by_tile = table!(self, |at| {
            let (tile, row) = (at / 8, 7 - at % 8);
            (tile / size_of::<W>() * 8 + row) * size_of::<W>() + tile % size_of::<W>()
        });
        let mut tiles = [self.wide([0; 64]); 8];
        for (at, tiles) in tiles[..vectors::<[W; SIDE]>()].iter_mut().enumerate() {
            let rows = self.get(rows, at);
            *tiles = rows.permute8(rows, by_tile).turn_tiles();
        }
        let mut transposed = [W::ZERO; SIDE];
        if W::BITS == 32 {
            let (upper, lower) = (tiles[0], tiles[1]);
            set(&mut transposed, 0, upper.permute8(lower, table!(self, |at| at % 4 * 32 + at / 4)));
            let order = table!(self, |at| at % 4 * 32 + at / 4 + 16);
            set(&mut transposed, 1, upper.permute8(lower, order));
            return transposed;
        }
        // Three riffles transpose the 8×8 tiles themselves.
        let low = self.wide(must_cast([0_u64, 8, 1, 9, 2, 10, 3, 11]));
        let high = self.wide(must_cast([4_u64, 12, 5, 13, 6, 14, 7, 15]));
        for _ in 0..3 {
            let before = tiles;
            for at in 0..4 {
                tiles[2 * at] = before[at].permute64(before[at + 4], low);
                tiles[2 * at + 1] = before[at].permute64(before[at + 4], high);
            }
        }
        let by_row = table!(self, |at| at % 8 * 8 + at / 8);
        for (at, tiles) in tiles.into_iter().enumerate() {
            set(&mut transposed, at, tiles.permute8(tiles, by_row));
        }
        transposed
    }

    #[inline(always)]
    fn mirror<W: Word, const SIDE: usize>(self, rows: &[W; SIDE], cols: usize) -> [W; SIDE] {
        let order = table!(self, |at| (at % 16) ^ (size_of::<W>() - 1));
        let spare = self.wide_splat(W::truncate((W::BITS - cols) as u64));
        let mut mirrored = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            let reversed = self.get(rows, at).shuffle(order).reverse_bits8();
            set(&mut mirrored, at, reversed.shr::<W>(spare));
        }
        mirrored
    }

    #[inline(always)]
    fn flip<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> [W; SIDE] {
        self.reversed::<W, _>(rows)
    }

    #[inline(always)]
    fn measure<W: Word, const SIDE: usize>(
        self,
        grids: [&[W; SIDE]; 4],
        cols: Sides,
    ) -> Measures<SIDE> {
        let blank = self.wide([W::BITS as u8; 64]);
        let spare = blank.sub8(self.splat_sides(cols));
        let mut measures = Measures { depths: [[0; 4]; SIDE], cells: [[0; 4]; SIDE] };
        for at in 0..vectors::<[Sides; SIDE]>() {
            let [zeros, cells] = if W::BITS == 32 {
                self.measure_words::<W>(grids, at)
            } else {
                let first = self.measure_words::<W>(grids, 2 * at);
                let second = self.measure_words::<W>(grids, 2 * at + 1);
                [self.truncate(first[0], second[0]), self.truncate(first[1], second[1])]
            };
            let depths = zeros.sub8(spare).blend8(zeros.eq8(blank), self.wide([NO_BUMP; 64]));
            set(&mut measures.depths, at, depths);
            set(&mut measures.cells, at, cells);
        }
        measures
    }

    #[inline(always)]
    fn reverse<const SIDE: usize>(self, rows: &[Sides; SIDE]) -> [Sides; SIDE] {
        let (mut reversed, trade) =
            (self.reversed::<u32, _>(rows), table!(self, |at| (at % 16) ^ 1));
        for at in 0..vectors::<[Sides; SIDE]>() {
            let traded = self.get(&reversed, at).shuffle(trade);
            set(&mut reversed, at, traded);
        }
        reversed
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
        let mut matches = [0; 4];
        for (at, matches) in matches[..vectors::<[Sides; SIDE]>()].iter_mut().enumerate() {
            let shift = self.splat_sides(profile.depth).sub8(self.get(depths, at));
            let cells = self.get(cells, at).and(self.splat_sides(profile.cell_mask));
            let other = self.get(other, at).add8(shift);
            let nearest = self.get(above, at).min8(self.get(below, at)).add8(shift);
            *matches = shift.gt8(self.splat_sides(shift_over))
                & cells.eq8(self.splat_sides(profile.cells))
                & other.eq8(self.splat_sides(profile.other_depth))
                & nearest.gt8(self.splat_sides(profile.clear_over));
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
        if !is_whole::<[W; SIDE]>() {
            return self.avx2.difference(rows, cols, inside, expected);
        }
        let mut difference = [W::ZERO; SIDE];
        for at in 0..vectors::<[W; SIDE]>() {
            let placed = self.moved::<W>(self.get(rows, at), cols).and(self.get(inside, at));
            set(&mut difference, at, placed.xor(self.get(expected, at)));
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
        if !is_whole::<[W; SIDE]>() {
            return self.avx2.sift(kept, rows, cols, bit);
        }
        let invert = self.wide_splat(u32::from(bit).wrapping_sub(1));
        for at in 0..vectors::<[W; SIDE]>() {
            let equal = self.moved::<W>(self.get(rows, at), cols).xor(invert);
            set(kept, at, self.get(kept, at).and(equal));
        }
    }

    #[inline(always)]
    fn any<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        let mut any = self.wide([0; 64]);
        for at in 0..vectors::<[W; SIDE]>() {
            any = any.or(self.get(rows, at));
        }
        any.nonzero::<u32>()
    }

    #[inline(always)]
    fn nonzero<W: Word, const SIDE: usize>(self, rows: &[W; SIDE]) -> u64 {
        let mut nonzero = 0;
        for at in 0..vectors::<[W; SIDE]>() {
            nonzero |= self.get(rows, at).nonzero::<W>() << (at * 64 / size_of::<W>());
        }
        nonzero
    }
}
