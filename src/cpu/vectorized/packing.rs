//! The [`Kernel`]'s steps that turn cells, a byte each, into rows of bits.

use bytemuck::{Pod, cast_slice, must_cast};

use super::{numbering, set};
use crate::cpu::kernel::{Packed, pack_singly};
use crate::cpu::simd::Vectorized;
use crate::cpu::{Kernel, Lanes, Portable, Simd, Word};

#[inline(always)]
pub fn pack<S: Vectorized>(simd: S, cells: &[u8]) -> Packed {
    // The first and the last so many cells cover the row; where they overlap they agree.
    if let (Some(&first), Some(&last)) = (cells.first_chunk::<32>(), cells.last_chunk::<32>()) {
        let (first, last) = (simd.vector(first), simd.vector(last));
        let last_bumps = pack_vector(simd, last).bumps << (cells.len() - 32);
        let bumps = pack_vector(simd, first).bumps | last_bumps;
        return Packed { bumps, invalid: pack_vector(simd, first.or(last)).invalid };
    }
    if let (Some(&first), Some(&last)) = (cells.first_chunk::<16>(), cells.last_chunk::<16>()) {
        let Packed { bumps, invalid } = pack_vector(simd, simd.load([first, last]));
        return Packed { bumps: bumps & 0xffff | bumps >> 16 << (cells.len() - 16), invalid };
    }
    Portable.pack(cells)
}

#[inline(always)]
pub fn pack_each<'a, S: Vectorized, W: Word>(
    simd: S,
    cells: impl Iterator<Item = &'a [u8]>,
    cols: usize,
    rows: &mut [W],
) -> bool {
    match cols {
        4..8 => pack_ends::<_, _, 4>(simd, cells, cols, rows),
        8..16 => pack_ends::<_, _, 8>(simd, cells, cols, rows),
        16..=32 => pack_ends::<_, _, 16>(simd, cells, cols, rows),
        _ => pack_singly(simd, cells, cols, rows),
    }
}

#[inline(always)]
pub fn pack_rows<S: Vectorized, W: Word>(
    simd: S,
    cells: &[u8],
    cols: usize,
    rows: &mut [W],
) -> bool {
    let (mut seen, mut done) = (simd.splat8(0), 0);
    if W::BITS == 32 && cols <= CUT_COLS && rows.len() >= 64 {
        done += pack_and_cut(simd, cells, cols, rows, &mut seen);
    } else if cols <= 32 {
        done += pack_groups::<_, _, 8>(simd, cells, cols, rows, &mut seen);
    }
    if cols <= 32 {
        done +=
            pack_groups::<_, _, 1>(simd, &cells[done * cols..], cols, &mut rows[done..], &mut seen);
    }
    pack_each(simd, cells[done * cols..].chunks(cols), cols, &mut rows[done..])
        && pack_vector(simd, seen).invalid == 0
}

/// Packs 32 cells.
#[inline(always)]
fn pack_vector<S: Simd>(simd: S, cells: S::Vector) -> Packed {
    let invalid = cells.and(simd.splat8(!1)).any();
    Packed { bumps: cells.shl32(7).bitmask().into(), invalid: invalid.into() }
}

/// The first `N` of `bytes`, as one number.
#[inline(always)]
fn read<const N: usize, T: Pod>(bytes: &[u8]) -> T {
    must_cast(bytes.as_chunks::<N>().0[0])
}

/// [`Kernel::pack_each`] for `END` to `2 * END` columns. A row's first and last `END` cells cover
/// it, and a shuffle drops those that are in both.
#[inline(always)]
fn pack_ends<'a, S: Simd, W: Word, const END: usize>(
    simd: S,
    cells: impl Iterator<Item = &'a [u8]>,
    cols: usize,
    rows: &mut [W],
) -> bool {
    let place = simd.vector(const { numbering(1) });
    let overlap = place.gt8(simd.splat8(END as u8 - 1)).and(simd.splat8((2 * END - cols) as u8));
    let past_the_row = place.gt8(simd.splat8(cols as u8 - 1));
    let order = place.add8(overlap).and(simd.splat8(15)).or(past_the_row);
    let mut seen = simd.splat8(0);
    for (row, cells) in rows.iter_mut().zip(cells) {
        if cells.len() != cols {
            return false;
        }
        let last = &cells[cols - END..];
        let ends = match END {
            4 => simd.splat32(read::<4, _>(cells)).zip32_low(simd.splat32(read::<4, _>(last))),
            8 => simd.load([read::<8, u64>(cells), read::<8, _>(last), 0, 0]),
            _ => simd.load([cells.as_chunks::<16>().0[0], last.as_chunks().0[0]]),
        };
        seen = seen.or(ends);
        *row = W::truncate(ends.shuffle(order).shl32(7).bitmask().into());
    }
    pack_vector(simd, seen).invalid == 0
}

/// The most columns that fit a 32-bit lane from any bit of a byte.
const CUT_COLS: usize = 25;

/// Packs narrow rows, 32 at a time. Their cells become bits with no regard for where a row ends,
/// and eight rows at once are then cut from those. Returns how many it packed, and ORs all that it
/// read into `seen`.
#[inline(always)]
fn pack_and_cut<S: Simd, W: Word>(
    simd: S,
    cells: &[u8],
    cols: usize,
    rows: &mut [W],
    seen: &mut S::Vector,
) -> usize {
    /// So many times 32 rows become bits before any are cut, so that no load waits for a store.
    const BLOCK: usize = 8;
    // Eight rows are `cols` bytes of bits. Each half of a vector has four of them, and a product
    // moves each row to the top of its lane.
    let (mut order, mut factors) = ([0; 8], [0; 8]);
    for row in 0..8 {
        order[row] = (row * cols / 8 - row / 4 * (cols / 2)) as u32 * 0x0101_0101 + 0x0302_0100;
        factors[row] = 1_u32 << (32 - cols - row * cols % 8);
    }
    let (order, factors) = (simd.load(order), simd.load(factors));

    let (rows, mut bits) = (rows.as_chunks_mut::<32>().0, [0_u32; BLOCK * CUT_COLS + 4]);
    for (block, cells) in rows.chunks_mut(BLOCK).zip(cells.as_chunks().0.chunks(BLOCK * cols)) {
        for (bits, &cells) in bits.iter_mut().zip(cells) {
            let cells = simd.vector(cells);
            (*bits, *seen) = (cells.shl32(7).bitmask(), seen.or(cells));
        }
        for (rows, at) in block.iter_mut().zip((0..).step_by(cols)) {
            let bytes: &[u8] = &cast_slice(&bits)[4 * at..][..4 * cols + 16];
            for eight in 0..4 {
                let (low, high) = (&bytes[eight * cols..], &bytes[eight * cols + cols / 2..]);
                let halves = simd.load([low.as_chunks::<16>().0[0], high.as_chunks().0[0]]);
                set(rows, eight, halves.shuffle(order).mul32(factors).shr32(32 - cols as u32));
            }
        }
    }
    32 * rows.len()
}

/// Packs rows of up to 32 `cols`, `GROUP` to one bounds check, for as long as a whole vector can be
/// read for each. Returns how many that was, and ORs all that it read into `seen`.
#[inline(always)]
fn pack_groups<S: Simd, W: Word, const GROUP: usize>(
    simd: S,
    mut cells: &[u8],
    cols: usize,
    rows: &mut [W],
    seen: &mut S::Vector,
) -> usize {
    let (inside, mut done) = (u32::low_bits(cols), 0);
    for group in rows.as_chunks_mut::<GROUP>().0 {
        let Some(window) = cells.get(..32 * GROUP) else { break };
        for (index, row) in group.iter_mut().enumerate() {
            let bytes = simd.vector(window[index * cols..].as_chunks().0[0]);
            *seen = seen.or(bytes);
            *row = W::truncate((bytes.shl32(7).bitmask() & inside).into());
        }
        (cells, done) = (&cells[GROUP * cols..], done + GROUP);
    }
    done
}
