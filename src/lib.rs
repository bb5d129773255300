//! A fast, exact solver for the "Lock and Key" puzzle: can a 0/1 key, turned and shifted, fill
//! every hole of a lock and touch none of its bumps?
//!
//! ```
//! let key = [[0, 0, 0],
//!            [1, 0, 0],
//!            [0, 1, 1]];
//! let lock = [[1, 1, 1],
//!             [1, 1, 0],
//!             [1, 0, 1]];
//! assert!(lockfit::solution(&key, &lock)?);
//! # Ok::<(), lockfit::Error>(())
//! ```
//!
//! # The rules
//!
//! A cell is a bump (1) or a hole (0). A [`Placement`] turns the key clockwise and puts its
//! top-left cell on a cell of the lock, or beyond the lock's edge. It opens the lock when, inside
//! the lock, every hole has a key bump on it and no lock bump has one. Key and lock are any two
//! rectangles with sides from 1 to [`Grid::MAX_SIDE`].
//!
//! # What to call
//!
//! | you have | call |
//! |---|---|
//! | rows of bytes, and want yes or no | [`solution`] |
//! | two [`Grid`]s, and want the placement | [`solve`] |
//! | one key and many locks, or the reverse | [`Key::fit`] |
//! | a need for every placement | [`Key::placements`] |
//! | someone's placement, and want to know if it opens | [`score`] |
//! | a lock that stays shut, and want the closest miss | [`nearest`] |
//! | many puzzles of one size, as flat bytes | [`solve_cells`] |
//! | many puzzles of any sizes | [`solve_pairs`] on [`Grids`] |
//! | many puzzles and many cores | `par_solve_pairs` (feature `rayon`) |
//! | many keys, and want those that open a lock | [`Keyring`] |
//! | one huge puzzle and many cores | `Key::par_fit` (feature `rayon`) |
//! | a solver of your own to compare | [`baseline::Method`] |
//! | a solver of your own to test | `check::solver` (feature `check`) |
//!
//! Input is validated once, when a [`Grid`] is made; after that nothing can fail. With sides up
//! to 64, nothing on the way from bytes to a placement allocates. The answer is the same
//! on every CPU and with any number of threads.
//!
//! # Features
//!
//! | feature | adds | costs |
//! |---|---|---|
//! | none | the solver, `no_std` with `alloc` | bitvec, bytemuck, cpufeatures |
//! | `std` | nothing by itself; `rayon`, `check`, `cli`, `capi` and `python` imply it | |
//! | `serde` | `Serialize` and `Deserialize` for [`Grid`] and [`Placement`] | serde |
//! | `rayon` | `solve_batch` and the `par_` functions | rayon |
//! | `generate` | `generate`: the puzzles of `lockfit gen` | rand_xoshiro |
//! | `check` | `check`: `lockfit check` for a closure | `std`, `generate`, anstyle |
//! | `cli` (default) | the `lockfit` command | `rayon`, `check`, clap, serde_json and more |
//! | `capi` | the C functions of `include/lockfit.h` | |
//! | `python` | the Python module | `rayon`, `check`, pyo3, arrow |
//!
//! A library should depend on lockfit with `default-features = false`. No feature changes the
//! search: the CPU is detected at run time even without `std`.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

pub mod baseline;
mod bindings;
#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cpu;
mod error;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
mod keyring;
mod method;
mod search;
#[cfg(feature = "check")]
mod visible;

/// The version of bitvec whose slices [`Grid::from_bits`] takes.
pub use bitvec;
#[doc(hidden)]
pub use cpu::Cpu;
pub use error::{Error, Part};
#[doc(hidden)]
pub use grid::text;
pub use grid::{Grid, Grids};
#[doc(hidden)]
pub use keyring::can_allocate;
pub use keyring::{Keyring, Matches};
pub use search::{
    Key, Lock, Placement, Placements, Score, nearest, score, solution, solve, solve_cells,
    solve_pairs,
};
#[cfg(feature = "rayon")]
pub use search::{par_solve_pairs, solve_batch};
#[doc(hidden)]
pub use search::{score_at, solution_on, solve_on, solve_pairs_on};

/// Runs the README's example as a test.
#[cfg(all(doctest, feature = "check"))]
#[doc = include_str!("../README.md")]
struct Readme;
