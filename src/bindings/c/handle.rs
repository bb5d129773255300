//! Handles: boxes that C owns.

use std::ffi::c_int;

use super::code::LOCKFIT_ERROR_NULL;

/// Stores in `*out` a handle to what `make` returns.
///
/// # Safety
///
/// `out` is null, or valid for a write.
pub unsafe fn new<T>(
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
/// `handle` is null, or is from [`new`] and never used again.
pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: It came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(handle) });
    }
}
