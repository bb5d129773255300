//! Batches of puzzles of one size.

use std::ffi::c_int;
use std::ops::Range;

use super::code::{Codes, LOCKFIT_ERROR_MASK_WIDTH, LOCKFIT_ERROR_NULL, guard};
use super::pointers::{CPlacement, read_items, write_answer};
use crate::bindings::pieces::{self, Stack};
use crate::grid::WORD;
use crate::{Cpu, Grid, Grids, Part};

/// Solves `count` puzzles of one size: each key on the lock of the same index.
///
/// Returns 0, or a negative error code for bad arguments, and then writes nothing. `opens[i]` is
/// 1, 0 or that puzzle's error code. `out` may be null, and `out[i]` is written only on 1. With a
/// `count` of 0, any pointer may be null.
///
/// # Safety
///
/// `keys` and `locks` each point to count * rows * cols bytes, grid after grid. `opens` and `out`
/// each have room for `count` items, and overlap nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_solve_batch(
    keys: *const u8,
    key_rows: usize,
    key_cols: usize,
    locks: *const u8,
    lock_rows: usize,
    lock_cols: usize,
    count: usize,
    opens: *mut i8,
    out: *mut CPlacement,
) -> c_int {
    // SAFETY: The caller vouches for all four arrays.
    guard(|| unsafe {
        let keys = FlatGrids::new(Part::Key, keys, key_rows, key_cols, count)?;
        let locks = FlatGrids::new(Part::Lock, locks, lock_rows, lock_cols, count)?;
        solve(&keys, &locks, count, opens, out)
    })
}

/// As `lockfit_solve_batch`, for grids of up to 64 columns with a word a row: bit c is column c.
///
/// # Safety
///
/// `keys` and `locks` each point to count * rows words, grid after grid. `opens` and `out` each
/// have room for `count` items, and overlap nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_solve_batch_masks(
    keys: *const u64,
    key_rows: usize,
    key_cols: usize,
    locks: *const u64,
    lock_rows: usize,
    lock_cols: usize,
    count: usize,
    opens: *mut i8,
    out: *mut CPlacement,
) -> c_int {
    // SAFETY: The caller vouches for all four arrays.
    guard(|| unsafe {
        let keys = FlatGrids::new(Part::Key, keys, key_rows, key_cols, count)?;
        let locks = FlatGrids::new(Part::Lock, locks, lock_rows, lock_cols, count)?;
        solve(&keys, &locks, count, opens, out)
    })
}

/// # Safety
///
/// `opens` and `out` are each null, or valid for `count` writes.
unsafe fn solve<T: Element>(
    keys: &FlatGrids<T>,
    locks: &FlatGrids<T>,
    count: usize,
    opens: *mut i8,
    out: *mut CPlacement,
) -> Result<c_int, c_int> {
    if opens.is_null() && count > 0 {
        return Err(LOCKFIT_ERROR_NULL);
    }
    pieces::solve(keys, locks, 0..count, |piece| {
        for (index, &placement) in (piece.first..).zip(piece.answers) {
            // SAFETY: `index` is less than `count`, and a null `out` stays null.
            unsafe {
                let out = if out.is_null() { out } else { out.add(index) };
                opens.add(index).write(write_answer(placement, out) as i8);
            }
        }
        for &(index, part) in piece.bad {
            // SAFETY: This `index` too is less than `count`.
            unsafe { opens.add(index).write(T::code(part) as i8) };
        }
        Ok::<_, c_int>(())
    })?;
    Ok(0)
}

/// What a caller's grids are made of.
trait Element: Sync + Sized {
    /// How many make a row of `cols` cells.
    fn per_row(cols: usize) -> Result<usize, c_int>;

    /// The code for a grid with a bad one.
    fn code(part: Part) -> c_int;

    /// Appends grids up to the first that is bad.
    fn pack(rows: usize, cols: usize, items: &[Self], grids: &mut Grids);
}

/// A cell.
impl Element for u8 {
    fn per_row(cols: usize) -> Result<usize, c_int> {
        Ok(cols)
    }

    fn code(part: Part) -> c_int {
        Codes::of(part).cell
    }

    fn pack(rows: usize, cols: usize, cells: &[u8], grids: &mut Grids) {
        _ = grids.extend_from_cells(Cpu::detect(), Part::Grid, rows, cols, cells);
    }
}

/// A row's mask.
impl Element for u64 {
    fn per_row(cols: usize) -> Result<usize, c_int> {
        if cols <= WORD { Ok(1) } else { Err(LOCKFIT_ERROR_MASK_WIDTH) }
    }

    fn code(part: Part) -> c_int {
        Codes::of(part).stray_bit
    }

    fn pack(rows: usize, cols: usize, masks: &[u64], grids: &mut Grids) {
        _ = grids.extend_from_masks(Part::Grid, rows, cols, masks);
    }
}

/// Grids of one valid size, end to end.
struct FlatGrids<'a, T> {
    rows: usize,
    cols: usize,
    per_grid: usize,
    items: &'a [T],
}

impl<T: Element> FlatGrids<'_, T> {
    /// # Safety
    ///
    /// As for [`read_items`].
    unsafe fn new(
        part: Part,
        items: *const T,
        rows: usize,
        cols: usize,
        count: usize,
    ) -> Result<Self, c_int> {
        Grid::check_size(part, rows, cols).map_err(|_| Codes::of(part).size)?;
        let per_grid = rows * T::per_row(cols)?;
        // SAFETY: The caller vouches for the items.
        Ok(Self { rows, cols, per_grid, items: unsafe { read_items(items, per_grid, count) }? })
    }
}

impl<T: Element> Stack for FlatGrids<'_, T> {
    fn cells(&self, range: Range<usize>) -> usize {
        range.len().saturating_mul(self.rows * self.cols)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, _: &mut Vec<u64>) {
        let items = &self.items[range.start * self.per_grid..range.end * self.per_grid];
        T::pack(self.rows, self.cols, items, grids);
    }
}
