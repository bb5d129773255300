//! The C functions. cbindgen makes `include/lockfit.h` from these files, comments included.

#![expect(unsafe_code, reason = "C passes raw pointers")]

mod batch;
mod code;
mod keyring;
mod pointers;
mod puzzle;
