//! One JSON puzzle: a quick parser for the layouts that programs write, and a thorough one for
//! everything else. Whatever the quick one takes, the thorough one reads in the same way.

mod fields;
pub(super) mod frame;
mod quick;
mod thorough;

use crate::generate::Puzzle;
use crate::{Cpu, Grid};
pub(super) use thorough::grid;

/// How many bytes the quick parser needs after the text, so that it can load whole vectors.
pub const SLACK: usize = 64;

const FIELDS: [&str; 3] = ["key", "lock", "id"];

/// Whether a JSON value is a string or a number.
fn is_id(value: &[u8]) -> bool {
    matches!(value, [b'"' | b'-' | b'0'..=b'9', ..])
}

/// Why a JSON text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bad {
    pub cause: String,
    /// Whether it is not even JSON, so that where it ends is in doubt.
    pub is_syntax: bool,
}

/// Both parsers, with the memory that they use again for each puzzle.
#[derive(Debug)]
pub struct Parser {
    cpu: Cpu,
    puzzle: Puzzle,
    words: Vec<u64>,
}

impl Default for Parser {
    fn default() -> Self {
        Self::new(Cpu::detect())
    }
}

impl Parser {
    pub fn new(cpu: Cpu) -> Self {
        let puzzle = Puzzle { key: Grid::blank(1, 1), lock: Grid::blank(1, 1) };
        Self { cpu, puzzle, words: Vec::new() }
    }

    /// Reads the object that `text` starts with into [`Parser::puzzle`], and returns its length
    /// and its id. `None` says nothing about the text.
    #[inline]
    pub fn quickly<'a>(&mut self, text: &'a [u8]) -> Option<(usize, Option<&'a [u8]>)> {
        quick::object(self.cpu, text, &mut self.puzzle, &mut self.words)
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Reads `text` as one object. Its id is returned even when the rest is bad.
    pub fn thoroughly<'a>(&mut self, text: &'a [u8]) -> (Option<&'a [u8]>, Result<&Puzzle, Bad>) {
        let mut id = None;
        let puzzle = thorough::object(text, &mut id).map(|puzzle| {
            self.puzzle = puzzle;
            &self.puzzle
        });
        (id, puzzle)
    }
}
