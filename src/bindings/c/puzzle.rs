//! One puzzle, and what every function needs to read a grid or write a placement.

use std::ffi::c_int;
use std::slice;

use super::code::{Codes, LOCKFIT_ERROR_NULL, guard};
use crate::{Grid, Part, Placement};

/// Where a key goes: turn it clockwise by `turns` quarter turns (0 to 3), then put its top-left
/// cell on the lock's cell (`row`, `col`). Both count from 0, and may be negative.
#[repr(C)]
pub struct CPlacement {
    turns: i32,
    row: i32,
    col: i32,
}

impl From<Placement> for CPlacement {
    fn from(placement: Placement) -> Self {
        Self { turns: placement.turns().into(), row: placement.row(), col: placement.col() }
    }
}

/// Finds the first placement of the key that opens the lock.
///
/// Returns 1 if it opens, 0 if it stays shut, or a negative error code. `out` may be null, and is
/// written only on 1. Allocates nothing when no side is over 64.
///
/// # Safety
///
/// `key` and `lock` each point to rows * cols bytes, row after row: 1 a bump, 0 a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_solve(
    key: *const u8,
    key_rows: usize,
    key_cols: usize,
    lock: *const u8,
    lock_rows: usize,
    lock_cols: usize,
    out: *mut CPlacement,
) -> c_int {
    guard(|| {
        // SAFETY: The caller vouches for the key's cells.
        let key = unsafe { read_grid(Part::Key, key, key_rows, key_cols) }?;
        // SAFETY: And for the lock's.
        let lock = unsafe { read_grid(Part::Lock, lock, lock_rows, lock_cols) }?;
        // SAFETY: And that `out` is null or points to a placement.
        Ok(unsafe { answer(crate::solve(&key, &lock), out) })
    })
}

/// # Safety
///
/// If `cells` is not null and the sides are a grid's, it points to `rows * cols` bytes.
#[inline(always)]
pub unsafe fn read_grid(
    part: Part,
    cells: *const u8,
    rows: usize,
    cols: usize,
) -> Result<Grid, c_int> {
    if cells.is_null() {
        return Err(LOCKFIT_ERROR_NULL);
    }
    Grid::check_size(part, rows, cols).map_err(|_| Codes::of(part).size)?;
    // SAFETY: Both conditions were just checked, and such sides cannot overflow.
    let cells = unsafe { slice::from_raw_parts(cells, rows * cols) };
    Grid::from_cells_as(part, rows, cols, cells).map_err(|_| Codes::of(part).cell)
}

/// # Safety
///
/// `out` is null, or valid for a write.
#[inline]
pub unsafe fn answer(placement: Option<Placement>, out: *mut CPlacement) -> c_int {
    let Some(placement) = placement else { return 0 };
    if !out.is_null() {
        // SAFETY: It is not null.
        unsafe { out.write(placement.into()) };
    }
    1
}
