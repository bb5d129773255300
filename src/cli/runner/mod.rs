//! Building and running someone's solution.
//!
//! A file goes through these modules in order. A command needs neither of the first two.
//!
//! | module | job |
//! |---|---|
//! | [`code`] | finds the source in a file, a notebook or a write-up |
//! | [`toolchain`] | joins it to a driver, with the user's own compiler or interpreter |
//! | [`process`] | runs a program that may hang, flood or die, and keeps its time |
//! | [`solution`] | asks it puzzles |
//! | [`hunt`], [`timing`] | put it to work for `check` and for `bench` |
//!
//! Text in errors and symptoms is the user's own, and is not yet safe to print.

mod build;
mod code;
mod error;
mod hunt;
mod language;
mod process;
mod solution;
mod timing;
mod toolchain;

pub use error::Error;
pub use solution::Solution;
pub use timing::Trial;
