//! The solver for other languages. Nothing here is part of the Rust API.

#[cfg(feature = "capi")]
mod c;
#[cfg(any(feature = "capi", feature = "python"))]
mod pieces;
#[cfg(feature = "python")]
mod python;
