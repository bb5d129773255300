//! Finds a small puzzle that breaks a solver, and says what its failures have in common.
//!
//! This is `lockfit check` for a closure, to use in a test:
//!
//! ```
//! # use lockfit::Grid;
//! # fn my_solver(key: &Grid, lock: &Grid) -> bool { lockfit::solve(key, lock).is_some() }
//! let report = lockfit::check::solver(my_solver);
//! assert!(report.passed(), "{report}");
//! ```

// The command, Python and the page run the same hunt, each on a `Subject` of its own. So nothing
// here starts a process, opens a file or reads a clock.

mod cases;
mod closure;
mod diagnosis;
mod features;
mod hunt;
mod openers;
pub(crate) mod pattern;
pub(crate) mod picture;
mod report;
mod shrink;
mod square;
mod subject;
mod traps;
mod trials;
pub(crate) mod wording;

pub use closure::solver;
pub(crate) use hunt::{Plan, hunt};
pub use report::{Fault, Report};
pub(crate) use subject::{Clues, Reply, Subject, Symptom};
pub(crate) use trials::without_trials;
