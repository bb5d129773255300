//! The library through its public API, held to the cell-by-cell reference.

mod agreement;
mod bounded;
mod case;
mod counts;
mod families;
mod faults;
mod grid;
mod grids;
mod keyring;
#[cfg(feature = "rayon")]
mod parallel;
mod scores;
