//! Reading puzzles, in whichever form they were saved.
//!
//! A [`Source`] decodes a file, tells its form and cuts it into [`Chunk`]s of whole puzzles. Each
//! chunk can be parsed on its own, on any thread, into [`Entry`]s.

#![allow(missing_docs)]

mod builder;
mod cell;
mod chunk;
mod decode;
mod form;
pub mod json;
mod lines;
pub mod literal;
mod source;
mod text;
mod visible;

use crate::generate::Puzzle;
pub use chunk::{Chunk, Entry, Parsed};
pub use form::Form;
pub use source::Source;
pub(crate) use text::Refusal;
pub use visible::visible;

/// The most bytes in one JSON puzzle, or in one file of another form.
const MAX_BYTES: usize = 512 << 20;
/// The deepest that brackets may nest.
const MAX_NESTING: usize = 64;
const TOO_DEEP: &str = "brackets nest more than 64 deep, which is the limit";
const REST_IS_LOST: &str = "the next puzzle's start cannot be found, so the file ends here";

/// A puzzle that owns its data, or why it is not one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// JSON text, as it was written.
    pub id: Option<String>,
    /// Where it starts, counting from 1.
    pub line: u64,
    pub puzzle: Result<Puzzle, String>,
}
