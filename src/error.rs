//! Why input was refused.

use core::fmt;

use crate::method::Method;

/// The most rows, and the most columns, that a grid can have.
pub(crate) const MAX_SIDE: usize = 8192;

/// Which grid an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// A grid made on its own, not yet known as key or lock.
    Grid,
    /// The key.
    Key,
    /// The lock.
    Lock,
}

/// Input that is not a grid, or that a baseline or a generator does not take.
///
/// The fields count grids, rows and columns from 0, as indices do. The messages count from 1.
///
/// ```
/// use lockfit::{Error, Part};
///
/// let error = lockfit::solution(&[[1]], &[[1, 1], [1, 7]]).unwrap_err();
/// assert!(matches!(error, Error::Cell { part: Part::Lock, row: 1, col: 1, .. }));
/// assert_eq!(error.to_string(), "lock row 2, column 2 is 7, but a cell is 0 or 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0, or over [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE).
    #[non_exhaustive]
    Size {
        /// The grid at fault.
        part: Part,
        /// How many rows it has.
        rows: usize,
        /// How many columns it has.
        cols: usize,
    },
    /// A row is not as long as the first.
    #[non_exhaustive]
    Ragged {
        /// The grid at fault.
        part: Part,
        /// The first row of another length.
        row: usize,
        /// How many cells that row has.
        found: usize,
        /// How many cells the first row has.
        expected: usize,
    },
    /// A cell is neither 0 nor 1.
    #[non_exhaustive]
    Cell {
        /// The grid at fault.
        part: Part,
        /// The row of the first such cell.
        row: usize,
        /// Its column.
        col: usize,
        /// What it holds.
        value: u8,
        /// Which of many grids it is, if it is one of [`Grids`](crate::Grids).
        index: Option<usize>,
    },
    /// A flat list of cells does not hold rows × columns of them.
    #[non_exhaustive]
    CellCount {
        /// How many cells there are.
        found: usize,
        /// Rows × columns.
        expected: usize,
    },
    /// Masks were to fill more than the 64 columns that one holds.
    #[non_exhaustive]
    MaskWidth {
        /// How many columns were asked for.
        cols: usize,
    },
    /// A mask has a bit set past the last column.
    #[non_exhaustive]
    StrayBit {
        /// The grid at fault.
        part: Part,
        /// The row of the first such mask.
        row: usize,
        /// Its lowest stray bit.
        col: usize,
        /// Which of many grids it is, if it is one of [`Grids`](crate::Grids).
        index: Option<usize>,
    },
    /// Text is not a grid in either of the forms that [`str::parse`] takes.
    #[non_exhaustive]
    Syntax {
        /// The line of the first character that does not belong.
        line: usize,
        /// Its column, in characters.
        col: usize,
        /// That character, or `None` if the text ends too soon.
        found: Option<char>,
        /// What could stand there, in words.
        expected: &'static str,
    },
    /// A baseline does not take grids of this shape.
    #[non_exhaustive]
    Shape {
        /// The baseline that refused.
        method: Method,
    },
    /// The cells of many grids end in the middle of one.
    #[non_exhaustive]
    PartialGrid {
        /// Whether they are keys or locks, if that is known.
        part: Part,
        /// Which grid that is.
        index: usize,
        /// How many cells it has.
        found: usize,
        /// Rows × columns.
        expected: usize,
    },
    /// A batch does not have a lock for each key.
    #[non_exhaustive]
    Unpaired {
        /// How many keys it has.
        keys: usize,
        /// How many locks it has.
        locks: usize,
    },
    /// A family that flips a cell of the lock was asked for locks of one cell.
    #[non_exhaustive]
    OneCellLock {
        /// The family's name.
        family: &'static str,
    },
}

impl Error {
    /// The same fault, in one of many grids.
    pub(crate) fn in_grid(mut self, at: usize) -> Self {
        if let Self::Cell { index, .. } | Self::StrayBit { index, .. } = &mut self {
            *index = Some(at);
        }
        self
    }

    /// The same fault, once its grid is known to be a key or a lock.
    #[doc(hidden)]
    pub fn of_part(mut self, known: Part) -> Self {
        if let Self::Size { part, .. }
        | Self::Ragged { part, .. }
        | Self::Cell { part, .. }
        | Self::StrayBit { part, .. } = &mut self
        {
            *part = known;
        }
        self
    }
}

/// Writes `lock row 2`, or for one of many `lock 7, row 2`.
fn name_row(
    f: &mut fmt::Formatter<'_>,
    part: Part,
    index: Option<usize>,
    row: usize,
) -> fmt::Result {
    match index {
        Some(index) => write!(f, "{part} {}, row {}", index + 1, row + 1),
        None => write!(f, "{part} row {}", row + 1),
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Grid => "grid",
            Self::Key => "key",
            Self::Lock => "lock",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { part, rows: 0, .. } => write!(f, "{part} has no rows"),
            Self::Size { part, rows, .. } if rows > MAX_SIDE => {
                write!(f, "{part} has {rows} rows, but the limit is {MAX_SIDE}")
            }
            Self::Size { part, cols: 0, .. } => write!(f, "{part} row 1 has no cells"),
            Self::Size { part, cols, .. } => {
                write!(f, "{part} has {cols} columns, but the limit is {MAX_SIDE}")
            }
            Self::Ragged { part, row, found, expected } => {
                let cells = if found == 1 { "cell" } else { "cells" };
                write!(f, "{part} row {} has {found} {cells}, but row 1 has {expected}", row + 1)
            }
            Self::Cell { part, row, col, value, index } => {
                name_row(f, part, index, row)?;
                write!(f, ", column {} is {value}, but a cell is 0 or 1", col + 1)
            }
            Self::CellCount { found, expected } => {
                write!(f, "rows times columns is {expected}, but the number of cells is {found}")
            }
            Self::MaskWidth { cols } => write!(f, "a mask holds 64 columns, not {cols}"),
            Self::StrayBit { part, row, col, index } => {
                name_row(f, part, index, row)?;
                write!(f, " has a bump in column {}, past its last column", col + 1)
            }
            Self::Syntax { line, col, found, expected } => {
                write!(f, "line {}, column {}: expected {expected}, but ", line + 1, col + 1)?;
                match found {
                    Some(found) => write!(f, "found {found:?}"),
                    None => f.write_str("the text ends"),
                }
            }
            Self::Shape { method } => write!(f, "{method} takes only {}", method.shapes()),
            Self::PartialGrid { part, index, found, expected } => {
                write!(f, "{part} {} has only {found} of its {expected} cells", index + 1)
            }
            Self::Unpaired { keys, locks } => {
                write!(f, "the number of keys is {keys}, but the number of locks is {locks}")
            }
            Self::OneCellLock { family } => write!(
                f,
                "the {family} family needs a lock of two cells or more: it flips one, and a hole \
                 must remain"
            ),
        }
    }
}

impl core::error::Error for Error {}
