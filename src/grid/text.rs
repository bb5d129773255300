//! Grids as text: drawing them, and reading them back.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::Grid;
use crate::Error;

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

/// Reads a picture, as [`Display`](fmt::Display) draws it, or a nested list.
///
/// A picture has a line a row, with spaces between all of the row's cells or between none. White
/// space may surround it and its rows, but a blank line may not part them. A list may have white
/// space between its tokens, and trailing commas.
///
/// ```
/// use lockfit::Grid;
///
/// let grid: Grid = "1 1 0
///                   0 0 1".parse()?;
/// assert_eq!(grid, "110\n001".parse()?);
/// assert_eq!(grid, "[[1, 1, 0], [0, 0, 1]]".parse()?);
///
/// let error = "[[1, 10]]".parse::<Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 7: expected ',' or ']', but found '0'");
/// # Ok::<(), lockfit::Error>(())
/// ```
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader { text, rest: text.trim_start() };
        let rows = if reader.rest.starts_with('[') {
            reader.list(|row| row.list(Reader::cell))?
        } else {
            reader.picture()?
        };
        reader.skip_white_space();
        if !reader.rest.is_empty() {
            return Err(reader.expected("nothing after the grid"));
        }
        Self::from_rows(&rows)
    }
}

struct Reader<'a> {
    text: &'a str,
    /// The end of `text` that is yet to be read.
    rest: &'a str,
}

impl Reader<'_> {
    /// Reads rows up to a blank line or the end.
    fn picture(&mut self) -> Result<Vec<Vec<u8>>, Error> {
        let mut rows = Vec::new();
        while !self.at_line_end() {
            rows.push(self.picture_row()?);
            self.take('\r');
            self.take('\n');
            self.skip_spaces();
        }
        Ok(rows)
    }

    /// Refuses a row such as `10 1`, which may as well hold a ten as three cells.
    fn picture_row(&mut self) -> Result<Vec<u8>, Error> {
        let mut cells = alloc::vec![self.cell()?];
        let spaced = self.rest.starts_with(is_space);
        loop {
            let gap = self.skip_spaces();
            if self.at_line_end() {
                return Ok(cells);
            }
            if gap != spaced && self.rest.starts_with(['0', '1']) {
                return Err(self.expected("spaces between all of a row's cells or none"));
            }
            cells.push(self.cell()?);
        }
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        if !self.take('[') {
            return Err(self.expected("'['"));
        }
        let mut items = Vec::new();
        loop {
            self.skip_white_space();
            if self.take(']') {
                return Ok(items);
            }
            items.push(item(self)?);
            self.skip_white_space();
            if !self.take(',') && !self.rest.starts_with(']') {
                return Err(self.expected("',' or ']'"));
            }
        }
    }

    fn cell(&mut self) -> Result<u8, Error> {
        let bump = self.take('1');
        if bump || self.take('0') { Ok(u8::from(bump)) } else { Err(self.expected("0 or 1")) }
    }

    /// Passes over `token` if it comes next, and tells whether it did.
    fn take(&mut self, token: char) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Stays on the line, and tells whether there were any.
    fn skip_spaces(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = self.rest.trim_start_matches(is_space);
        self.rest.len() < before
    }

    fn skip_white_space(&mut self) {
        self.rest = self.rest.trim_start();
    }

    fn at_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('\n') || self.rest.starts_with("\r\n")
    }

    fn expected(&self, expected: &'static str) -> Error {
        let read = &self.text[..self.text.len() - self.rest.len()];
        Error::Syntax {
            line: read.matches('\n').count(),
            col: read.chars().rev().take_while(|&character| character != '\n').count(),
            found: self.rest.chars().next(),
            expected,
        }
    }
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t')
}
