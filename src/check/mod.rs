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

// Every front end runs the same hunt, each on a `Subject` of its own. So nothing here starts a
// process, opens a file or reads a clock.

mod cases;
mod closure;
mod diagnosis;
mod features;
#[doc(hidden)]
mod hunt;
mod openers;
mod order;
#[doc(hidden)]
mod pattern;
#[doc(hidden)]
pub mod picture;
mod report;
mod shrink;
#[doc(hidden)]
mod subject;
mod trials;
#[doc(hidden)]
mod unjudged;
#[doc(hidden)]
pub mod wording;

pub use closure::solver;
pub use report::{Fault, Report};
// What the project's own front ends share.
#[doc(hidden)]
pub use {
    hunt::{Plan, hunt},
    order::takes_lock_first,
    pattern::Pattern,
    subject::{Clues, Reply, Subject, Symptom},
    trials::without_trials,
    unjudged::Unjudged,
};
