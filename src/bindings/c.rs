//! The C functions. cbindgen makes `include/lockfit.h` from this file, comments included.

#![expect(unsafe_code, reason = "C passes raw pointers")]

use std::ffi::{c_char, c_int};
use std::panic::{self, UnwindSafe};
use std::slice;

use crate::{Grid, Key, Lock, Part, Placement};

/// A pointer that is required is null.
pub const LOCKFIT_ERROR_NULL: c_int = -1;
/// A side of the key is 0, or over 8192.
pub const LOCKFIT_ERROR_KEY_SIZE: c_int = -2;
/// A cell of the key is neither 0 nor 1.
pub const LOCKFIT_ERROR_KEY_CELL: c_int = -3;
/// A side of the lock is 0, or over 8192.
pub const LOCKFIT_ERROR_LOCK_SIZE: c_int = -4;
/// A cell of the lock is neither 0 nor 1.
pub const LOCKFIT_ERROR_LOCK_CELL: c_int = -5;
/// A bug in lockfit was caught before it could unwind into the caller.
pub const LOCKFIT_ERROR_INTERNAL: c_int = -6;

/// Where a key goes: turn it clockwise by `turns` quarter turns (0 to 3), then put its top-left
/// cell on the lock's cell (`row`, `col`). Both count from 0, and may be negative.
#[repr(C)]
pub struct CPlacement {
    turns: i32,
    row: i32,
    col: i32,
}

/// A key with its four turns computed once. Any number of threads may use one at the same time.
pub struct CKey(Key);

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

/// Prepares a key for many locks, and stores its handle in `*out`.
///
/// Returns 0, or a negative error code. `out` is written only on 0. The cells are copied.
///
/// # Safety
///
/// `cells` points to rows * cols bytes, row after row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_key_new(
    cells: *const u8,
    rows: usize,
    cols: usize,
    out: *mut *mut CKey,
) -> c_int {
    guard(|| {
        if out.is_null() {
            return Err(LOCKFIT_ERROR_NULL);
        }
        // SAFETY: The caller vouches for the cells.
        let grid = unsafe { read_grid(Part::Key, cells, rows, cols) }?;
        let handle = Box::into_raw(Box::new(CKey(Key::new(&grid))));
        // SAFETY: `out` is not null, so it points to the caller's variable for the handle.
        unsafe { out.write(handle) };
        Ok(0)
    })
}

/// As `lockfit_solve`, with a prepared key.
///
/// # Safety
///
/// `key` is from `lockfit_key_new` and not yet freed. `lock` points to rows * cols bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_key_fit(
    key: *const CKey,
    lock: *const u8,
    lock_rows: usize,
    lock_cols: usize,
    out: *mut CPlacement,
) -> c_int {
    guard(|| {
        // SAFETY: A handle that is not null is a live box, which nothing writes to.
        let CKey(key) = unsafe { key.as_ref() }.ok_or(LOCKFIT_ERROR_NULL)?;
        // SAFETY: The caller vouches for the lock's cells.
        let lock = unsafe { read_grid(Part::Lock, lock, lock_rows, lock_cols) }?;
        // SAFETY: And that `out` is null or points to a placement.
        Ok(unsafe { answer(key.fit(&Lock::new(&lock)), out) })
    })
}

/// Frees a prepared key. Does nothing if `key` is null.
///
/// # Safety
///
/// `key` is from `lockfit_key_new`, and no thread uses it during or after this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_key_free(key: *mut CKey) {
    if !key.is_null() {
        // SAFETY: The handle came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(key) });
    }
}

/// Describes any code in English. The text is static and never null.
#[unsafe(no_mangle)]
pub extern "C" fn lockfit_error_text(code: c_int) -> *const c_char {
    let text = match code {
        0 | 1 => c"no error",
        LOCKFIT_ERROR_NULL => c"a required pointer is null",
        LOCKFIT_ERROR_KEY_SIZE => c"a side of the key is 0 or over 8192",
        LOCKFIT_ERROR_KEY_CELL => c"a cell of the key is neither 0 nor 1",
        LOCKFIT_ERROR_LOCK_SIZE => c"a side of the lock is 0 or over 8192",
        LOCKFIT_ERROR_LOCK_CELL => c"a cell of the lock is neither 0 nor 1",
        LOCKFIT_ERROR_INTERNAL => c"a bug in lockfit",
        _ => c"not a lockfit error code",
    };
    text.as_ptr()
}

/// Makes one return code of an answer, an error or a panic.
fn guard(call: impl FnOnce() -> Result<c_int, c_int> + UnwindSafe) -> c_int {
    match panic::catch_unwind(call) {
        Ok(Ok(code) | Err(code)) => code,
        Err(_) => LOCKFIT_ERROR_INTERNAL,
    }
}

/// # Safety
///
/// If `cells` is not null and the sides are a grid's, it points to `rows * cols` bytes.
#[inline(always)]
unsafe fn read_grid(part: Part, cells: *const u8, rows: usize, cols: usize) -> Result<Grid, c_int> {
    let (bad_size, bad_cell) = match part {
        Part::Key => (LOCKFIT_ERROR_KEY_SIZE, LOCKFIT_ERROR_KEY_CELL),
        _ => (LOCKFIT_ERROR_LOCK_SIZE, LOCKFIT_ERROR_LOCK_CELL),
    };
    if cells.is_null() {
        return Err(LOCKFIT_ERROR_NULL);
    }
    Grid::check_size(part, rows, cols).map_err(|_| bad_size)?;
    // SAFETY: Both conditions were just checked, and such sides cannot overflow.
    let cells = unsafe { slice::from_raw_parts(cells, rows * cols) };
    Grid::from_cells_as(part, rows, cols, cells).map_err(|_| bad_cell)
}

/// # Safety
///
/// `out` is null, or valid for a write.
unsafe fn answer(placement: Option<Placement>, out: *mut CPlacement) -> c_int {
    let Some(placement) = placement else { return 0 };
    if !out.is_null() {
        let (turns, row, col) = (placement.turns().into(), placement.row(), placement.col());
        // SAFETY: It is not null.
        unsafe { out.write(CPlacement { turns, row, col }) };
    }
    1
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error_code() {
        assert_eq!(super::guard(|| panic!("a bug")), super::LOCKFIT_ERROR_INTERNAL);
    }
}
