//! Why a record is refused, what is assumed of one, and what is said of a grid that is passed over.

use std::collections::HashSet;
use std::fmt;

use thiserror::Error;

use crate::Part;
use crate::grid::text::{Expected, Flaw, quote};

/// The most bytes in one JSON puzzle, one CSV record, or one file of another form.
pub const MAX_BYTES: usize = 512 << 20;
/// The deepest that brackets may nest.
pub const MAX_NESTING: usize = 64;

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
    #[error("there is no field \"{}\" with the expected answer", quote(.0.as_bytes()))]
    NoExpected(&'static str),
    #[error("the expected answer is {0}, but an answer is true, false, 1 or 0")]
    BadExpected(String),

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
    #[error("a cell holds one grid alone, but this one is closed and then {0} follows")]
    AfterGrid(String),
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

    /// For a literal that broke off where `rest` starts.
    pub(super) fn unexpected(rest: &[u8], expected: Expected) -> Self {
        let expected = match expected {
            Expected::Row => "a row or its end",
            Expected::Cell => "a cell or the end of a row",
            Expected::Parenthesis => "a closing parenthesis",
            Expected::End => return Self::AfterGrid(quote(rest)),
        };
        // More than a message shows.
        let start = &rest[..rest.len().min(128)];
        let found = start.split(u8::is_ascii_whitespace).next().filter(|it| !it.is_empty());
        found.map_or(Self::CutShort, |found| Self::Unexpected { found: quote(found), expected })
    }

    pub(super) fn not_rows(part: Part, text: &[u8]) -> Self {
        Self::Grid(part, Flaw::Other(format!("is {}, but a grid is an array of rows", quote(text))))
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

/// What must hold for an answer to be the one that its file means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    reason: Reason,
    /// Counting from 0.
    line: u64,
    /// The word there that raises the doubt.
    word: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Code touches the grid or its variable.
    Unchanged,
    /// A variable is passed after its block has closed, or may be a namesake.
    Scope,
    /// A variable is touched below a call that may run after that.
    Later,
    /// Words elsewhere may give another order.
    Order,
    /// A call may pass the grids in another order.
    Call,
    /// Names are followed that are loose, or at odds with a call.
    Names,
    /// A list may hold keys alone, or locks alone.
    Pairs,
}

impl Assumption {
    pub(super) fn new(reason: Reason, line: u64, word: &[u8]) -> Self {
        Self { reason, line, word: quote(word) }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, line) = (&self.word, self.line + 1);
        f.write_str(&match self.reason {
            Reason::Unchanged => {
                format!("the code with `{word}` at line {line} leaves the grid as it is written")
            }
            Reason::Scope => format!(
                "`{word}` at line {line} is the last grid of that name, though that is in another scope"
            ),
            Reason::Later => {
                format!("line {line} does not change the variable before the call above it runs")
            }
            Reason::Order => {
                format!("the key comes first, whatever `{word}` at line {line} is about")
            }
            Reason::Call => {
                format!("the call at line {line} takes the grids as they are written, key first")
            }
            Reason::Names => {
                format!("the names of the grids at line {line} tell the key from the lock")
            }
            Reason::Pairs => {
                format!("the list at line {line} holds keys and locks in turn, not one kind alone")
            }
        })
    }
}

/// Notes, each with its line, which counts from 0.
pub type LineNotes = Vec<(u64, Note)>;

/// What the user is told beside the answers and the errors.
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
    #[error("ids are copied without the spaces before them; quote an id to keep those")]
    TrimmedId,
    #[error("ids are not copied, since this is read as pasted text and not as JSON or CSV")]
    DroppedIds,
    #[error("assumed that {0}")]
    Assumed(String),
}

impl Note {
    pub(super) fn field(name: &[u8]) -> Self {
        Self::Field(format!("\"{}\"", quote(name)))
    }
}

/// Drops the repeats of notes that speak for a whole file.
#[derive(Debug, Default)]
pub struct Notes(HashSet<Note>);

impl Notes {
    pub fn is_new(&mut self, note: &Note) -> bool {
        /// Past this many, repeats are told rather than remembered.
        const KEPT: usize = 1024;
        match note {
            Note::Field(_) | Note::MangledId | Note::TrimmedId if self.0.len() < KEPT => {
                self.0.insert(note.clone())
            }
            _ => !self.0.contains(note),
        }
    }
}
