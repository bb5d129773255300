//! Reading puzzles, in whichever form they were saved. Each is read rightly, or refused.
//!
//! An [`Input`] decodes a file, tells its [`Form`] and cuts it into [`Chunk`]s of whole records.
//! Each chunk can be parsed on its own, on any thread, into [`Entry`]s. JSON and CSV are streamed.
//! Pasted text and rows are read whole, since their last line may change what the first means.

mod chunk;
mod claim;
mod columns;
mod csv;
mod decode;
mod form;
mod json;
mod lines;
pub mod literal;
mod names;
mod pairs;
mod pasted;
mod record;
mod rows;
mod stream;

pub use chunk::{Chunk, Parser};
pub use claim::Claim;
pub use form::Form;
pub use record::{Batch, Cause, Entry, Label, Parsed, Record, Wanted};
pub use stream::Input;

/// The most bytes in one JSON puzzle, one CSV record, or one file of another form.
const MAX_BYTES: usize = 512 << 20;
/// The deepest that brackets may nest.
const MAX_NESTING: usize = 64;

const TOO_DEEP: &str = "brackets nest more than 64 deep, which is the limit";
const NO_GRID: &str = "there is no grid here: write one as [[0,1],[1,0]], or as lines of 0 and 1";
const ENDS_FILE: &str = "; the next puzzle's start cannot be found, so the file ends here";

/// Where `part` starts in the `text` that it is a slice of.
fn offset(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
