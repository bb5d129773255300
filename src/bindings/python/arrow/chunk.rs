//! What a column needs from each of its arrays.

use crate::Part;
use crate::bindings::pieces::Stack;

/// One Arrow array of grids.
pub trait Chunk: Stack {
    /// Fails with a grid's first fault in reading order.
    fn check(&self, part: Part, index: usize) -> Result<(), String>;
}
