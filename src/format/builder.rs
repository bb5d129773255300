//! Making a grid a cell at a time, from text whose size is not known until it ends.

use super::cell;
use crate::grid::WORD;
use crate::{Error, Grid, Part};

/// What is wrong with a grid, in words that follow its name: "row 2 has 4 cells, but…".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(pub String);

impl Flaw {
    pub fn describe(&self, part: Part) -> String {
        format!("{part} {}", self.0)
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self(error.to_string().trim_start_matches("grid ").to_owned())
    }
}

/// Keeps the first flaw, and takes no memory for what comes after it.
#[derive(Debug, Default)]
pub struct Builder {
    /// In reading order.
    words: Vec<u64>,
    rows: usize,
    /// The length of the first row.
    cols: usize,
    /// The length of the current row so far.
    col: usize,
    flaw: Option<Flaw>,
}

impl Builder {
    /// The rows that have ended, and the length of the first.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub fn has_flaw(&self) -> bool {
        self.flaw.is_some()
    }

    pub fn fail(&mut self, flaw: impl FnOnce() -> String) {
        self.flaw.get_or_insert_with(|| Flaw(flaw()));
    }

    /// Adds the cell that `text` spells to the current row.
    #[inline]
    pub fn cell(&mut self, text: &[u8]) {
        let (row, col) = (self.rows, self.col);
        self.col += 1;
        let Some(bump) = cell::parse(text) else {
            let (row, col) = (row + 1, col + 1);
            return self.fail(|| {
                format!("row {row}, column {col} is {}, but a cell is 0 or 1", cell::quote(text))
            });
        };
        if row.max(col) >= Grid::MAX_SIDE {
            let what = if col > row { "columns" } else { "rows" };
            self.fail(|| format!("has more than {} {what}, which is the limit", Grid::MAX_SIDE));
        }
        if self.flaw.is_none() {
            match self.words.last_mut() {
                Some(word) if col % WORD != 0 => *word |= u64::from(bump) << (col % WORD),
                _ => self.words.push(u64::from(bump)),
            }
        }
    }

    /// Adds a cell for each letter of `text`.
    pub fn joined_cells(&mut self, text: &str) {
        // Past the limit a letter more tells nothing new.
        for letter in text.chars().take(Grid::MAX_SIDE + 1) {
            self.cell(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    pub fn end_row(&mut self) {
        let (row, found, expected) = (self.rows, self.col, self.cols);
        if row == 0 {
            self.cols = found;
        } else if found != expected {
            self.fail(|| Flaw::from(Error::Ragged { part: Part::Grid, row, found, expected }).0);
        }
        (self.rows, self.col) = (row + 1, 0);
    }

    pub fn finish(self) -> Result<Grid, Flaw> {
        if let Some(flaw) = self.flaw {
            return Err(flaw);
        }
        Grid::check_size(Part::Grid, self.rows, self.cols)?;
        let mut grid = Grid::blank(1, 1);
        grid.assign(self.rows, self.cols, &self.words);
        Ok(grid)
    }
}
