//! Return codes.

use std::ffi::{c_char, c_int};
use std::panic::{self, UnwindSafe};

use crate::Part;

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
/// So many grids of that size cannot be in memory.
pub const LOCKFIT_ERROR_TOO_MANY: c_int = -7;
/// A grid given as masks has over 64 columns.
pub const LOCKFIT_ERROR_MASK_WIDTH: c_int = -8;
/// A mask of the key has a bit set past its last column.
pub const LOCKFIT_ERROR_KEY_STRAY_BIT: c_int = -9;
/// A mask of the lock has a bit set past its last column.
pub const LOCKFIT_ERROR_LOCK_STRAY_BIT: c_int = -10;
/// A placement's turns are not from 0 to 3, or its row or column not from -8192 to 8191.
pub const LOCKFIT_ERROR_PLACEMENT: c_int = -11;

/// The codes for what can be wrong with one of a puzzle's grids.
pub struct Codes {
    pub size: c_int,
    pub cell: c_int,
    pub stray_bit: c_int,
}

impl Codes {
    pub fn of(part: Part) -> Self {
        let [size, cell, stray_bit] = match part {
            Part::Key => {
                [LOCKFIT_ERROR_KEY_SIZE, LOCKFIT_ERROR_KEY_CELL, LOCKFIT_ERROR_KEY_STRAY_BIT]
            }
            _ => [LOCKFIT_ERROR_LOCK_SIZE, LOCKFIT_ERROR_LOCK_CELL, LOCKFIT_ERROR_LOCK_STRAY_BIT],
        };
        Self { size, cell, stray_bit }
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
        LOCKFIT_ERROR_TOO_MANY => c"so many grids of that size cannot be in memory",
        LOCKFIT_ERROR_MASK_WIDTH => c"a grid given as masks has over 64 columns",
        LOCKFIT_ERROR_KEY_STRAY_BIT => c"a mask of the key has a bit past its last column",
        LOCKFIT_ERROR_LOCK_STRAY_BIT => c"a mask of the lock has a bit past its last column",
        LOCKFIT_ERROR_PLACEMENT => c"a placement's turns, row or column is out of range",
        _ => c"not a lockfit error code",
    };
    text.as_ptr()
}

/// Makes one return code of an answer, an error or a panic.
pub fn guard(call: impl FnOnce() -> Result<c_int, c_int> + UnwindSafe) -> c_int {
    match panic::catch_unwind(call) {
        Ok(Ok(code) | Err(code)) => code,
        Err(_) => LOCKFIT_ERROR_INTERNAL,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error_code() {
        assert_eq!(super::guard(|| panic!("a bug")), super::LOCKFIT_ERROR_INTERNAL);
    }
}
