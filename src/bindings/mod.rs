//! The solver for other languages. Nothing here is part of the Rust API.

#[cfg(feature = "capi")]
mod c;
#[cfg(all(feature = "_page", target_arch = "wasm32"))]
mod page;
#[cfg(feature = "python")]
mod python;
