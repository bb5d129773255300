//! Reading puzzles, in whichever form they were saved.
//!
//! A [`Source`] decodes a file, tells its [`Form`] and cuts it into [`Chunk`]s of whole records.
//! Each chunk can be parsed on its own, on any thread, into [`Entry`]s. JSON and CSV are streamed;
//! the pasted and rows forms are read whole, since their last line may change what the first means.

#![allow(missing_docs)]

mod chunk;
mod csv;
mod decode;
mod entry;
mod error;
mod form;
mod glance;
mod json;
mod lines;
pub mod literal;
mod names;
mod pair;
mod pasted;
mod quick;
mod rows;
mod source;
mod whole;

pub use crate::visible::visible;
pub use chunk::{Chunk, Parser};
pub use entry::{Batch, Entry, Label, Parsed, Record, Wanted};
pub use error::{Assumption, Cause, Note, Notes, Refusal};
pub use form::Form;
pub use source::Source;
pub use whole::OneGrid;
