//! One puzzle at a time, from bytes or from a prepared key and lock.

use std::ffi::c_int;

use super::code::{LOCKFIT_ERROR_NULL, LOCKFIT_ERROR_PLACEMENT, guard};
use super::pointers::{CPlacement, free_handle, new_handle, read_grid, write_answer};
use crate::{Key, Lock, Part};

/// A key with its four turns computed once. Any number of threads may use one at the same time.
pub struct CKey(Key);

/// A lock with its holes located once. Any number of threads may use one at the same time.
pub struct CLock(Lock);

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
        Ok(unsafe { write_answer(crate::solve(&key, &lock), out) })
    })
}

/// The wrong cells of a placement: the key's bumps on the lock's bumps, and the holes left empty.
#[repr(C)]
pub struct CScoreCounts {
    clashes: u32,
    unfilled: u32,
}

/// Judges any placement, such as one that another solver claims.
///
/// Returns 1 if it opens the lock, 0 if not, or a negative error code. `out` may be null, and is
/// written on 1 and 0. Allocates nothing when no side is over 64.
///
/// # Safety
///
/// `key` and `lock` are as for `lockfit_solve`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_score(
    key: *const u8,
    key_rows: usize,
    key_cols: usize,
    lock: *const u8,
    lock_rows: usize,
    lock_cols: usize,
    placement: CPlacement,
    out: *mut CScoreCounts,
) -> c_int {
    guard(|| {
        // SAFETY: The caller vouches for the key's cells.
        let key = unsafe { read_grid(Part::Key, key, key_rows, key_cols) }?;
        // SAFETY: And for the lock's.
        let lock = unsafe { read_grid(Part::Lock, lock, lock_rows, lock_cols) }?;
        let score = crate::score(&key, &lock, placement.checked().ok_or(LOCKFIT_ERROR_PLACEMENT)?);
        if !out.is_null() {
            let [clashes, unfilled] = [score.clashes(), score.unfilled()].map(|count| count as u32);
            // SAFETY: And that `out`, since it is not null, may be written.
            unsafe { out.write(CScoreCounts { clashes, unfilled }) };
        }
        Ok(score.opens().into())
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
    // SAFETY: The caller vouches for the cells.
    let key = || Ok(CKey(Key::new(&unsafe { read_grid(Part::Key, cells, rows, cols) }?)));
    // SAFETY: And that `out` is null or points to a variable for the handle.
    guard(|| unsafe { new_handle(out, key) })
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
        Ok(unsafe { write_answer(key.fit(&Lock::new(&lock)), out) })
    })
}

/// As `lockfit_solve`, with a prepared key and a prepared lock.
///
/// # Safety
///
/// `key` is from `lockfit_key_new` and `lock` from `lockfit_lock_new`, and neither is yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_key_fit_prepared(
    key: *const CKey,
    lock: *const CLock,
    out: *mut CPlacement,
) -> c_int {
    guard(|| {
        // SAFETY: A handle that is not null is a live box, which nothing writes to.
        let handles = unsafe { key.as_ref().zip(lock.as_ref()) };
        let (CKey(key), CLock(lock)) = handles.ok_or(LOCKFIT_ERROR_NULL)?;
        // SAFETY: The caller vouches that `out` is null or points to a placement.
        Ok(unsafe { write_answer(key.fit(lock), out) })
    })
}

/// Frees a prepared key. Does nothing if `key` is null.
///
/// # Safety
///
/// `key` is from `lockfit_key_new`, and no thread uses it during or after this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_key_free(key: *mut CKey) {
    // SAFETY: The caller gives the handle up.
    unsafe { free_handle(key) }
}

/// Prepares a lock for many keys, as `lockfit_key_new` does a key.
///
/// # Safety
///
/// `cells` points to rows * cols bytes, row after row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_lock_new(
    cells: *const u8,
    rows: usize,
    cols: usize,
    out: *mut *mut CLock,
) -> c_int {
    // SAFETY: The caller vouches for the cells.
    let lock = || Ok(CLock(Lock::new(&unsafe { read_grid(Part::Lock, cells, rows, cols) }?)));
    // SAFETY: And that `out` is null or points to a variable for the handle.
    guard(|| unsafe { new_handle(out, lock) })
}

/// Frees a prepared lock. Does nothing if `lock` is null.
///
/// # Safety
///
/// `lock` is from `lockfit_lock_new`, and no thread uses it during or after this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_lock_free(lock: *mut CLock) {
    // SAFETY: The caller gives the handle up.
    unsafe { free_handle(lock) }
}
