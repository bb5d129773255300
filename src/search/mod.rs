//! The solver's public face. [`route`] chooses the search.

#[cfg(feature = "rayon")]
mod parallel;
mod placement;
mod prepared;
mod route;
mod sieve;
mod small;
mod solve;

#[cfg(feature = "rayon")]
pub use parallel::{par_solve_pairs, solve_batch};
pub use placement::Placement;
pub use prepared::{Key, Lock, Placements};
#[allow(unused_imports, reason = "only some features have batches of their own")]
pub(crate) use solve::solve_pairs_into;
pub use solve::{solution, solution_on, solve, solve_on, solve_pairs, solve_pairs_on};
