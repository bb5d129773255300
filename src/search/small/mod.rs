//! Puzzles with no side over 64: a word holds a row, and nothing is allocated.
//!
//! [`outline`] and [`probes`] are each written once, for a word `W` of `BITS` bits and a key with no
//! side over `SIDE`.

mod grids;
mod lock_outline;
pub(super) mod narrow;
pub(super) mod outline;
pub(super) mod probes;
pub(super) mod staged;
pub(super) mod tiny;
