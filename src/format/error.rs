//! Why a record is refused, and what is said of a grid that is passed over.

use std::collections::HashSet;

use thiserror::Error;

use crate::Part;

/// The most bytes in one JSON puzzle, one CSV record, or one file of another form.
pub const MAX_BYTES: usize = 512 << 20;
/// The deepest that brackets may nest.
pub const MAX_NESTING: usize = 64;

/// What is wrong with one grid, in words that follow its name. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Flaw {
    #[error("row {row}, column {col} is {found}, but a cell is 0 or 1")]
    Cell { row: usize, col: usize, found: String },
    #[error("row {row} has {found} cell{}, but row 1 has {cols}", if *found == 1 { "" } else { "s" })]
    Ragged { row: usize, found: usize, cols: usize },
    #[error("has no rows")]
    NoRows,
    #[error("row 1 has no cells")]
    NoCells,
    #[error("has more than 8192 columns, which is the limit")]
    TooWide,
    #[error("has more than 8192 rows, which is the limit")]
    TooTall,
    #[error("has a row of over 1 MiB, which is the limit")]
    LongRow,
    #[error("is {0}, but a grid is an array of rows")]
    NotRows(String),
    #[error("row {0} is {1}, but a row is an array or a string")]
    NotRow(usize, String),
    #[error("is one flat list, but a grid is a list of rows, as in [[0,1],[1,0]]")]
    Flat,
    #[error("is repeated with *, but its rows must be written out")]
    Repeated,
    #[error("is changed by the code around it, which is not run; write out the result")]
    Changed,
    #[error("row {0} starts in another column than row 1")]
    Misaligned(usize),
    #[error("may start in the line above ({0}), among words")]
    StartsAbove(String),
}

/// Why there is no answer for a record.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Cause {
    #[error("{0} {1}")]
    Grid(Part, Flaw),
    #[error("{0}; the next puzzle's start cannot be found, so the file ends here")]
    EndsFile(Box<Cause>),
    #[error("this is {0}")]
    NotText(String),
    #[error("this puzzle is over 512 MiB, which is the limit")]
    LongRecord,
    #[error("this file is over 512 MiB, which is the limit for any form but JSON and CSV")]
    LongFile,
    #[error("brackets nest more than 64 deep, which is the limit")]
    TooDeep,
    #[error("there is not enough memory to read this")]
    OutOfMemory,

    #[error("invalid JSON: {0}")]
    Json(String),
    #[error("a puzzle is a JSON object, but this is {0}")]
    NotObject(String),
    #[error("a puzzle starts with {{, but this starts with {0}")]
    BadStart(String),
    #[error("the array is cut short")]
    OpenArray,
    #[error("the field \"{0}\" is repeated")]
    RepeatedField(&'static str),
    #[error("the id is {0}, but an id is a string or a number")]
    BadId(String),
    #[error("there is a {has} but no \"{lacks}\" field")]
    MissingField { has: Part, lacks: Part },
    #[error("there is no \"key\" and no \"lock\" field")]
    NoFields,
    #[error("more than one field holds puzzles; put them in one array")]
    ManyArrays,

    #[error("there is no header that names the columns, as key,lock does")]
    NoHeader,
    #[error("this header is not like the first")]
    OtherHeader,
    #[error("this row of the table has no grid")]
    EmptyRow,
    #[error("this row has more grids than its header names")]
    ExtraGrid,
    #[error("the id is over {0} MiB, which is the limit here")]
    LongId(usize),

    #[error("there is no grid here: write one as [[0,1],[1,0]], or as lines of 0 and 1")]
    NoGrid,
    #[error("a grid is cut short")]
    CutShort,
    #[error("a grid has {found} where {expected} should be")]
    Unexpected { found: String, expected: &'static str },
    #[error("a grid is closed, and then another of its rows follows")]
    RowAfterGrid,
    #[error("these rows have no brackets around them all")]
    LooseRows,
    #[error("the arguments here are not lists of lists of numbers")]
    BadArguments,
    #[error("here are plain rows of 0 and 1, in a file of grid literals; keep to one form")]
    TwoForms,

    #[error(
        "every row stands alone, so it is unclear where the grids end; \
        remove the blank lines inside them, or label each \"key\" or \"lock\""
    )]
    DoubleSpaced,
    #[error("the label \"{0}\" has no rows under it, and no grid such as [[0,1],[1,0]]")]
    EmptyLabel(Part),
    #[error("line {0} is not a row ({1}), and no blank line parts it from the grid")]
    NotRow(u64, String),
    #[error("a line of sizes promises a grid that is missing")]
    MissingGrid,
    #[error("this grid is {0}x{1}, which is not what the line of sizes says")]
    OtherSize(usize, usize),
    #[error(
        "after the line of sizes the larger grid comes first, so it is unclear \
        which is the key; label them \"key\" and \"lock\""
    )]
    LargerFirst,

    #[error("there is a key with no lock")]
    LoneKey,
    #[error("there is a lock with no key")]
    LoneLock,
    #[error("there is only one grid: a key with no lock, or a lock with no key")]
    LoneGrid,
    #[error("these {0} grids do not pair up: some key has no lock, or some lock no key")]
    Unpaired(u64),
    #[error("there is a list of keys or of locks; write each key beside its lock")]
    List,
    #[error("some grids here are named as key and lock and some are not; name all or none")]
    PartlyNamed,
    #[error(
        "every third grid is a lone 0 or 1, which may be an expected answer; write answers as \
        true and false, or label each grid \"key\" or \"lock\""
    )]
    MaybeAnswers,
    #[error(
        "the words around these grids leave it unclear which is the key and which \
        the lock; put \"key:\" and \"lock:\" before them"
    )]
    Unclear,
    #[error("a second grid starts here, but the {0} is to be alone")]
    SecondGrid(Part),
    #[error("the grid given as the {given} is named as a {named}")]
    Misnamed { given: Part, named: Part },
}

impl Cause {
    pub(super) fn ending_file(self) -> Self {
        Self::EndsFile(Box::new(self))
    }

    pub(super) fn at(self, line: u64) -> Refusal {
        Refusal { line, cause: self }
    }

    pub(super) fn lone(part: Part) -> Self {
        match part {
            Part::Key => Self::LoneKey,
            Part::Lock => Self::LoneLock,
            Part::Grid => Self::LoneGrid,
        }
    }
}

/// A cause, and its line, which counts from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub line: u64,
    pub cause: Cause,
}

/// Something that is in no answer and no error.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
pub enum Note {
    #[error("a grid in a comment is passed over")]
    Commented,
    #[error("this grid is not used as a key or a lock, and is passed over")]
    Unused,
    #[error("these plain rows among grid literals are passed over")]
    PlainRows,
    #[error("this line is not a row of the table, and is passed over")]
    NotInTable,
    #[error("the field {0} holds a grid, which is passed over here and in later records")]
    Field(String),
    #[error("ids that are not UTF-8 are copied with \u{fffd} for their other bytes")]
    MangledId,
}

/// Drops the repeats of notes that speak for a whole file.
#[derive(Debug, Default)]
pub struct Notes(HashSet<Note>);

impl Notes {
    pub fn is_new(&mut self, note: &Note) -> bool {
        /// Past this many, repeats are told rather than remembered.
        const KEPT: usize = 1024;
        match note {
            Note::Field(_) | Note::MangledId if self.0.len() < KEPT => self.0.insert(note.clone()),
            _ => !self.0.contains(note),
        }
    }
}
