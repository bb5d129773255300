//! Building someone's solution, and running it.

pub mod build;
pub mod process;
