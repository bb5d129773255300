//! Reading and writing through the caller's pointers: grids, placements and handles.

use std::ffi::c_int;
use std::slice;

use super::code::{Codes, LOCKFIT_ERROR_NULL, LOCKFIT_ERROR_TOO_MANY};
use crate::{Grid, Part, Placement};

/// Where a key goes: turn it clockwise by `turns` quarter turns (0 to 3), then put its top-left
/// cell on the lock's cell (`row`, `col`). Both count from 0, and may be negative.
#[repr(C)]
pub struct CPlacement {
    turns: i32,
    row: i32,
    col: i32,
}

impl CPlacement {
    pub fn checked(&self) -> Option<Placement> {
        Placement::new(self.turns.try_into().ok()?, self.row, self.col)
    }
}

impl From<Placement> for CPlacement {
    fn from(placement: Placement) -> Self {
        Self { turns: placement.turns().into(), row: placement.row(), col: placement.col() }
    }
}

/// Validates and packs one grid.
///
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

/// The items of `count` grids, at `per_grid` each.
///
/// # Safety
///
/// `items` is null, or points to that many if they could be in memory.
pub unsafe fn read_items<'a, T>(
    items: *const T,
    per_grid: usize,
    count: usize,
) -> Result<&'a [T], c_int> {
    match count.checked_mul(per_grid).filter(|&len| len <= isize::MAX as usize / size_of::<T>()) {
        None => Err(LOCKFIT_ERROR_TOO_MANY),
        Some(0) => Ok(&[]),
        Some(_) if items.is_null() => Err(LOCKFIT_ERROR_NULL),
        // SAFETY: Both conditions were just checked.
        Some(len) => Ok(unsafe { slice::from_raw_parts(items, len) }),
    }
}

/// Stores the placement, if there is one, and returns 1 or 0 to say so.
///
/// # Safety
///
/// `out` is null, or valid for a write.
#[inline]
pub unsafe fn write_answer(placement: Option<Placement>, out: *mut CPlacement) -> c_int {
    let Some(placement) = placement else { return 0 };
    if !out.is_null() {
        // SAFETY: It is not null.
        unsafe { out.write(placement.into()) };
    }
    1
}

/// Stores in `*out` a handle to what `make` returns: a box that C owns.
///
/// # Safety
///
/// `out` is null, or valid for a write.
pub unsafe fn new_handle<T>(
    out: *mut *mut T,
    make: impl FnOnce() -> Result<T, c_int>,
) -> Result<c_int, c_int> {
    if out.is_null() {
        return Err(LOCKFIT_ERROR_NULL);
    }
    let handle = Box::into_raw(Box::new(make()?));
    // SAFETY: It is not null.
    unsafe { out.write(handle) };
    Ok(0)
}

/// # Safety
///
/// `handle` is null, or is from [`new_handle`] and never used again.
pub unsafe fn free_handle<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: It came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(handle) });
    }
}
