//! The index of many keys.

use std::ffi::c_int;

use super::code::{Codes, LOCKFIT_ERROR_NULL, guard};
use super::pointers::{CPlacement, free_handle, new_handle, read_grid, read_items};
use crate::{Cpu, Grid, Grids, Keyring, Lock, Part};

/// An index of many keys. Any number of threads may use one at the same time.
pub struct CKeyring(Keyring);

/// A key that opens a lock: its index in the keyring, and its first placement.
#[repr(C)]
pub struct CMatch {
    index: usize,
    placement: CPlacement,
}

/// Indexes `count` keys of any sizes, and stores the handle in `*out`.
///
/// Key i has `rows_of[i]` rows and `cols_of[i]` columns. Returns 0, or a negative error code.
/// `out` is written only on 0. `bad_key` may be null, and on an error about one key gets the index
/// of the first such key. With a `count` of 0, the three arrays may be null. The cells are copied.
///
/// # Safety
///
/// `rows_of` and `cols_of` each point to `count` sizes, and `keys` to the cells of all the keys,
/// grid after grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_keyring_new(
    keys: *const u8,
    rows_of: *const usize,
    cols_of: *const usize,
    count: usize,
    bad_key: *mut usize,
    out: *mut *mut CKeyring,
) -> c_int {
    let keyring = || {
        // SAFETY: The caller vouches for the sizes.
        let (rows, cols) =
            unsafe { (read_items(rows_of, 1, count)?, read_items(cols_of, 1, count)?) };
        let (mut grids, mut next) = (Grids::new(), keys);
        for (index, (&rows, &cols)) in rows.iter().zip(cols).enumerate() {
            let blame = |code| {
                if !bad_key.is_null() {
                    // SAFETY: It is not null, so it points to the caller's variable.
                    unsafe { bad_key.write(index) };
                }
                code
            };
            let (part, codes) = (Part::Key, Codes::of(Part::Key));
            Grid::check_size(part, rows, cols).map_err(|_| blame(codes.size))?;
            // SAFETY: The caller vouches that this key's cells follow those of the one before.
            let cells = unsafe { read_items(next, rows * cols, 1) }?;
            let packed = grids.extend_from_cells(Cpu::detect(), part, rows, cols, cells);
            packed.map_err(|_| blame(codes.cell))?;
            next = next.wrapping_add(cells.len());
        }
        Ok(CKeyring(Keyring::new(grids)))
    };
    // SAFETY: The caller vouches that `out` is null or points to a variable for the handle.
    guard(|| unsafe { new_handle(out, keyring) })
}

/// Finds each key that opens the lock, by rising index.
///
/// Returns 1 if any does, 0 if none does, or a negative error code, and then writes nothing.
/// `*found` gets how many do, even if that is over `capacity`, and `out` the first `capacity` of
/// them. With a `capacity` of 0, `out` may be null. With a `capacity` of 1, `found` may be null,
/// and the search then ends at the first key.
///
/// # Safety
///
/// `keyring` is from `lockfit_keyring_new` and not yet freed. `lock` points to rows * cols bytes,
/// and `out` has room for `capacity` matches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_keyring_matches(
    keyring: *const CKeyring,
    lock: *const u8,
    lock_rows: usize,
    lock_cols: usize,
    out: *mut CMatch,
    capacity: usize,
    found: *mut usize,
) -> c_int {
    let (start, stop) = (0, usize::MAX);
    // SAFETY: The caller vouches for the same.
    unsafe {
        lockfit_keyring_matches_in(
            keyring, lock, lock_rows, lock_cols, start, stop, out, capacity, found,
        )
    }
}

/// As `lockfit_keyring_matches`, for the keys from index `start` up to but not including `stop`.
///
/// Indexes past the last key are ignored. Whatever the lock, this takes about as long as
/// `lockfit_solve` on each of those keys at worst.
///
/// # Safety
///
/// As for `lockfit_keyring_matches`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_keyring_matches_in(
    keyring: *const CKeyring,
    lock: *const u8,
    lock_rows: usize,
    lock_cols: usize,
    start: usize,
    stop: usize,
    out: *mut CMatch,
    capacity: usize,
    found: *mut usize,
) -> c_int {
    guard(|| {
        // SAFETY: A handle that is not null is a live box, which nothing writes to.
        let CKeyring(keyring) = unsafe { keyring.as_ref() }.ok_or(LOCKFIT_ERROR_NULL)?;
        if found.is_null() && capacity != 1 || out.is_null() && capacity > 0 {
            return Err(LOCKFIT_ERROR_NULL);
        }
        // SAFETY: The caller vouches for the lock's cells.
        let lock = Lock::new(&unsafe { read_grid(Part::Lock, lock, lock_rows, lock_cols) }?);
        let mut count = 0;
        for (index, placement) in keyring.matches_in(&lock, start..stop) {
            if count < capacity {
                // SAFETY: `out` has room for `capacity` matches.
                unsafe { out.add(count).write(CMatch { index, placement: placement.into() }) };
            }
            if found.is_null() {
                return Ok(1);
            }
            count += 1;
        }
        if !found.is_null() {
            // SAFETY: It is not null.
            unsafe { found.write(count) };
        }
        Ok((count > 0).into())
    })
}

/// Frees a keyring. Does nothing if `keyring` is null.
///
/// # Safety
///
/// `keyring` is from `lockfit_keyring_new`, and no thread uses it during or after this call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockfit_keyring_free(keyring: *mut CKeyring) {
    // SAFETY: The caller gives the handle up.
    unsafe { free_handle(keyring) }
}
