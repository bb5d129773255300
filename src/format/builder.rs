//! Making a grid a cell at a time, from text whose size is not known until it ends.

use super::cell;
use super::error::Flaw;
use crate::Grid;
use crate::grid::WORD;

/// Keeps the first flaw, and takes no memory for what comes after it.
#[derive(Debug, Default)]
pub struct Builder {
    /// In reading order.
    words: Vec<u64>,
    /// The rows that have ended.
    pub rows: usize,
    /// The length of the first row.
    pub cols: usize,
    /// The length of the current row so far.
    pub col: usize,
    pub flaw: Option<Flaw>,
}

impl Builder {
    pub fn fail(&mut self, flaw: Flaw) {
        self.flaw.get_or_insert(flaw);
    }

    /// Adds the cell that `text` spells to the current row.
    #[inline]
    pub fn cell(&mut self, text: &[u8]) {
        let (row, col) = (self.rows, self.col);
        self.col += 1;
        if self.flaw.is_some() {
            return;
        }
        match (cell::parse(text), self.words.last_mut()) {
            (None, _) => {
                self.fail(Flaw::Cell { row: row + 1, col: col + 1, found: cell::quote(text) });
            }
            _ if col == Grid::MAX_SIDE => self.fail(Flaw::TooWide),
            _ if row == Grid::MAX_SIDE => self.fail(Flaw::TooTall),
            (Some(bump), Some(word)) if col % WORD != 0 => *word |= u64::from(bump) << (col % WORD),
            (Some(bump), _) => self.words.push(u64::from(bump)),
        }
    }

    /// Adds a cell for each letter of `text`, up to the first one too many.
    pub fn joined_cells(&mut self, text: &[u8]) {
        let text = String::from_utf8_lossy(&text[..text.len().min(4 * Grid::MAX_SIDE + 4)]);
        for letter in text.chars().take(Grid::MAX_SIDE + 1) {
            self.cell(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    pub fn end_row(&mut self) {
        if self.rows == 0 {
            self.cols = self.col;
        } else if self.col != self.cols {
            self.fail(Flaw::Ragged { row: self.rows + 1, found: self.col, cols: self.cols });
        }
        (self.rows, self.col) = (self.rows + 1, 0);
    }

    pub fn finish(self) -> Result<Grid, Flaw> {
        let strips = self.cols.div_ceil(WORD);
        match (self.flaw, self.rows, self.cols) {
            (Some(flaw), ..) => Err(flaw),
            (_, 0, _) => Err(Flaw::NoRows),
            (_, _, 0) => Err(Flaw::NoCells),
            (_, rows, cols) => {
                Ok(Grid::from_words(rows, cols, |row, strip| self.words[row * strips + strip]))
            }
        }
    }
}
