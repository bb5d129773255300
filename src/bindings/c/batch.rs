//! Batches of puzzles of one size.

use std::ffi::c_int;
use std::ops::Range;

use super::code::{Codes, LOCKFIT_ERROR_MASK_WIDTH, LOCKFIT_ERROR_NULL, guard};
use super::pointers::{CPlacement, read_items, write_answer};
use crate::grid::WORD;
use crate::search::pieces::{self, CellStack, Stack};
use crate::{Grid, Grids, Part};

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
        let keys = read_cells(Part::Key, keys, key_rows, key_cols, count)?;
        let locks = read_cells(Part::Lock, locks, lock_rows, lock_cols, count)?;
        solve(&keys, &locks, count, |codes| codes.cell, opens, out)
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
        let keys = MaskStack::new(Part::Key, keys, key_rows, key_cols, count)?;
        let locks = MaskStack::new(Part::Lock, locks, lock_rows, lock_cols, count)?;
        solve(&keys, &locks, count, |codes| codes.stray_bit, opens, out)
    })
}

/// # Safety
///
/// `opens` and `out` are each null, or valid for `count` writes.
unsafe fn solve(
    keys: &dyn Stack,
    locks: &dyn Stack,
    count: usize,
    bad_grid: fn(Codes) -> c_int,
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
            unsafe { opens.add(index).write(bad_grid(Codes::of(part)) as i8) };
        }
        Ok::<_, c_int>(())
    })?;
    Ok(0)
}

/// # Safety
///
/// As for [`read_items`].
unsafe fn read_cells<'a>(
    part: Part,
    cells: *const u8,
    rows: usize,
    cols: usize,
    count: usize,
) -> Result<CellStack<'a>, c_int> {
    let bad_size = |_| Codes::of(part).size;
    Grid::check_size(part, rows, cols).map_err(bad_size)?;
    // SAFETY: The caller vouches for the cells.
    let cells = unsafe { read_items(cells, rows * cols, count) }?;
    CellStack::new(part, (rows, cols), cells).map_err(bad_size)
}

/// Grids of one valid size, end to end, with a word a row.
struct MaskStack<'a> {
    rows: usize,
    cols: usize,
    masks: &'a [u64],
}

impl MaskStack<'_> {
    /// # Safety
    ///
    /// As for [`read_items`].
    unsafe fn new(
        part: Part,
        masks: *const u64,
        rows: usize,
        cols: usize,
        count: usize,
    ) -> Result<Self, c_int> {
        Grid::check_size(part, rows, cols).map_err(|_| Codes::of(part).size)?;
        if cols > WORD {
            return Err(LOCKFIT_ERROR_MASK_WIDTH);
        }
        // SAFETY: The caller vouches for the masks.
        Ok(Self { rows, cols, masks: unsafe { read_items(masks, rows, count) }? })
    }
}

impl Stack for MaskStack<'_> {
    fn cells(&self, range: Range<usize>) -> usize {
        range.len().saturating_mul(self.rows * self.cols)
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, _: &mut Vec<u64>) {
        let masks = &self.masks[range.start * self.rows..range.end * self.rows];
        _ = grids.extend_from_masks(Part::Grid, self.rows, self.cols, masks);
    }
}
