//! Grids as text: drawing them, and reading them back.

#![doc(hidden)]

mod builder;
mod literal;
mod scanner;
mod stencil;

use core::fmt::{self, Write};
use core::str::FromStr;

use super::Grid;
use crate::{Error, Part};
pub use builder::{Builder, Flaw, parse_cell, quote};
pub use literal::{Blanks, Expected, Reader, UnicodeSpaces};
pub use scanner::{SLACK, Scanner, Syntax};

/// Draws the grid: a line a row, cells as `0` and `1` with spaces between, no final line end.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = self.view();
        for row in 0..self.rows() {
            for col in 0..self.cols() {
                if (row, col) != (0, 0) {
                    f.write_char(if col == 0 { '\n' } else { ' ' })?;
                }
                f.write_char(if view.is_bump(row, col) { '1' } else { '0' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}x{}\n{self}", self.rows, self.cols)
    }
}

/// Reads a picture, as [`Display`](fmt::Display) draws it, or a list of rows.
///
/// A picture has a line a row, with spaces between all of the row's cells or between none. White
/// space may surround it and its rows, but a blank line may not part them.
///
/// A list is written as in the common languages, or as numpy and pandas print one. A row may be a
/// string, and a cell is 0 or 1 in any spelling: `1.0`, `True`, `"1"`, `np.int64(1)`.
///
/// ```
/// use lockfit::Grid;
///
/// let grid: Grid = "1 1 0
///                   0 0 1".parse()?;
/// assert_eq!(grid, "110\n001".parse()?);
/// assert_eq!(grid, "[[1, 1, 0], [0, 0, 1]]".parse()?);
/// assert_eq!(grid, "['110', '001']".parse()?);
/// assert_eq!(grid, "[array([1., 1., 0.]) array([0., 0., 1.])]".parse()?);
///
/// let error = "[[1, 10]]".parse::<Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 7: expected ',' or ']', but found '0'");
/// # Ok::<(), lockfit::Error>(())
/// ```
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut builder = Builder::default();
        let is_picture =
            text.trim_start().starts_with(['0', '1']) || !text.contains(['[', '{', '(']);
        let read = if is_picture { read_picture } else { read_list };
        read(text, &mut builder).map_err(|(at, expected)| syntax_error(text, at, expected))?;

        let (part, rows, cols) = (Part::Grid, builder.rows, builder.cols);
        builder.finish().map_err(|flaw| match flaw {
            Flaw::Ragged { row, found, cols } => {
                Error::Ragged { part, row: row - 1, found, expected: cols }
            }
            _ => Error::Size { part, rows, cols },
        })
    }
}

/// The offset of the first character that does not belong, and what could stand there.
type Stop = (usize, &'static str);

const CELL: &str = "0 or 1";
const SEPARATOR: &str = "',' or ']'";
const END: &str = "nothing after the grid";

fn read_list(text: &str, builder: &mut Builder) -> Result<(), Stop> {
    let mut reader = Reader::new(text.as_bytes());
    let outcome = reader.whole_grid(builder);
    let starts_item = text[..reader.at].trim_end().ends_with([',', '[', '{', '(']);
    match (reader.bad_cell, outcome) {
        (Some(at), _) if text[at..].starts_with(['0', '1']) => Err((at + 1, SEPARATOR)),
        (Some(at), _) => Err((at, CELL)),
        (_, Ok(())) if builder.flaw == Some(Flaw::Flat) => Err((reader.at, "a list of rows")),
        (_, Ok(())) => Ok(()),
        (_, Err(Expected::End)) => Err((reader.at, END)),
        (_, Err(Expected::Cell)) if starts_item => Err((reader.at, CELL)),
        (_, Err(Expected::Row)) if starts_item || builder.rows == 0 => Err((reader.at, "'['")),
        (_, Err(_)) => Err((reader.at, SEPARATOR)),
    }
}

/// Refuses a row such as `10 1`, which may as well hold a ten as three cells.
fn read_picture(text: &str, builder: &mut Builder) -> Result<(), Stop> {
    const SPACES: [char; 2] = [' ', '\t'];
    let offset = |rest: &str| rest.as_ptr().addr() - text.as_ptr().addr();
    let mut lines = text.trim_start().lines().map(|line| line.trim_matches(SPACES));
    for mut row in lines.by_ref().take_while(|line| !line.is_empty()) {
        let is_spaced = row.get(1..).is_some_and(|rest| rest.starts_with(SPACES));
        while !row.is_empty() {
            let after = row.strip_prefix(['0', '1']).ok_or((offset(row), CELL))?;
            builder.push(row.starts_with('1'));
            row = after.trim_start_matches(SPACES);
            if is_spaced != (row.len() < after.len()) && row.starts_with(['0', '1']) {
                return Err((offset(row), "spaces between all of a row's cells or none"));
            }
        }
        builder.end_row();
    }
    let more = lines.map(str::trim_start).find(|line| !line.is_empty());
    more.map_or(Ok(()), |line| Err((offset(line), END)))
}

fn syntax_error(text: &str, at: usize, expected: &'static str) -> Error {
    let (before, rest) = text.split_at(at);
    Error::Syntax {
        line: before.matches('\n').count(),
        col: before.chars().rev().take_while(|&character| character != '\n').count(),
        found: rest.chars().next(),
        expected,
    }
}
