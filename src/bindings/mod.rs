//! The solver for other languages. Nothing here is part of the Rust API.

#[cfg(feature = "capi")]
mod c;
#[cfg(feature = "python")]
mod python;
