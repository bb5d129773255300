//! Arrow columns in and an Arrow table out, through the PyCapsule interface. Any library that
//! speaks it works, and none is a dependency.

mod answers;
mod arrays;
mod capsule;
mod column;
mod import;
mod literals;
mod nested;
mod scores;
mod table;

pub(crate) use answers::{ArrowAnswers, solve_arrow};
pub use capsule::is_arrow;
pub use import::read_column;
pub(crate) use scores::score_arrow;
pub(crate) use table::{ArrowTable, generate};
