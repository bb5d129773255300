//! The solver's public face. [`route`] chooses the search.

mod ahead;
mod nearest;
#[cfg(feature = "rayon")]
mod parallel;
pub(crate) mod pieces;
mod placement;
mod prepared;
mod route;
pub(crate) mod score;
mod sieve;
mod small;
mod solve;

pub use nearest::nearest;
#[cfg(feature = "rayon")]
pub use parallel::{par_solve_pairs, solve_batch};
pub use pieces::solve_cells;
pub use placement::Placement;
pub use prepared::{Key, Lock, Placements};
pub use score::{Score, score, score_at};
pub use solve::{solution, solution_on, solve, solve_on, solve_pairs, solve_pairs_on};
