//! The spellings of a cell, and making a grid of them when its size is not known until it ends.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, mem};

use crate::Grid;
use crate::grid::WORD;

/// What is wrong with a grid, in words that follow its name. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Cell {
        row: usize,
        col: usize,
        found: String,
    },
    Ragged {
        row: usize,
        found: usize,
        cols: usize,
    },
    NoRows,
    NoCells,
    TooWide,
    TooTall,
    /// One list of cells, which may be one row or all rows joined.
    Flat,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell { row, col, found } => {
                write!(f, "row {row}, column {col} is {found}, but a cell is 0 or 1")
            }
            Self::Ragged { row, found, cols } => {
                let cells = if *found == 1 { "cell" } else { "cells" };
                write!(f, "row {row} has {found} {cells}, but row 1 has {cols}")
            }
            Self::NoRows => f.write_str("has no rows"),
            Self::NoCells => f.write_str("row 1 has no cells"),
            Self::TooWide => f.write_str("has more than 8192 columns, which is the limit"),
            Self::TooTall => f.write_str("has more than 8192 rows, which is the limit"),
            Self::Flat => {
                f.write_str("is one flat list, but a grid is a list of rows, as in [[0,1],[1,0]]")
            }
        }
    }
}

/// Keeps the first flaw. After that it only counts, and takes no more memory.
#[derive(Debug, Default)]
pub struct Builder {
    /// The finished words, in reading order, and the one being filled.
    words: Vec<u64>,
    word: u64,
    /// The rows that have ended.
    pub rows: usize,
    /// The length of the first row, or of a later one that is past the limit.
    pub cols: usize,
    /// The length of the current row so far.
    pub col: usize,
    pub flaw: Option<Flaw>,
}

impl Builder {
    pub fn fail(&mut self, flaw: Flaw) {
        self.flaw.get_or_insert(flaw);
    }

    #[inline]
    pub fn push(&mut self, is_bump: bool) {
        self.word |= u64::from(is_bump) << (self.col % WORD);
        self.col += 1;
        if self.col.is_multiple_of(WORD) {
            self.end_word();
        }
    }

    /// Adds the cell that `text` spells to the current row.
    #[inline]
    pub fn cell(&mut self, text: &[u8]) {
        let cell = parse_cell(text);
        if cell.is_none() && self.flaw.is_none() && self.col <= Grid::MAX_SIDE {
            self.fail(Flaw::Cell { row: self.rows + 1, col: self.col + 1, found: quote(text) });
        }
        self.push(cell == Some(true));
    }

    /// Adds a cell for each character of `text`, as in `011`.
    pub fn joined_cells(&mut self, text: &[u8]) {
        let is_continuation = |_: &u8, next: &u8| next & 0xc0 == 0x80;
        text.chunk_by(is_continuation).for_each(|character| self.cell(character));
    }

    fn end_word(&mut self) {
        let word = mem::take(&mut self.word);
        match self.flaw {
            Some(_) => {}
            None if self.col > Grid::MAX_SIDE => self.fail(Flaw::TooWide),
            None if self.rows == Grid::MAX_SIDE => self.fail(Flaw::TooTall),
            None => self.words.push(word),
        }
    }

    pub fn end_row(&mut self) {
        if !self.col.is_multiple_of(WORD) {
            self.end_word();
        }
        if self.rows == 0 || self.col > Grid::MAX_SIDE {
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

/// Whether `text` is exactly 1 or exactly 0: `1`, `1.0`, `1.000e+00`, `true`, `"1"` and so on.
#[inline]
pub fn parse_cell(text: &[u8]) -> Option<bool> {
    match text {
        b"0" => Some(false),
        b"1" => Some(true),
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => bare(inner),
        _ => bare(text),
    }
}

fn bare(text: &[u8]) -> Option<bool> {
    match text {
        _ if text.eq_ignore_ascii_case(b"true") => Some(true),
        _ if text.eq_ignore_ascii_case(b"false") => Some(false),
        [b'-', rest @ ..] => number(rest).filter(|&one| !one),
        [b'+', rest @ ..] => number(rest),
        _ => number(text),
    }
}

/// Reads the digits themselves, since as a float 1.00000000000000001 would pass for 1.
fn number(text: &[u8]) -> Option<bool> {
    let text = str::from_utf8(text).ok()?;
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().ok()?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // `01` may be two cells.
    if whole.is_empty() || whole.len() > 1 && whole.starts_with('0') {
        return None;
    }
    let mut others =
        whole.bytes().chain(fraction.bytes()).enumerate().filter(|&(_, digit)| digit != b'0');
    match (others.next(), others.next()) {
        (None, _) => Some(false),
        (Some((at, b'1')), None) => {
            (whole.len() as i64 - 1 - at as i64 + i64::from(exponent) == 0).then_some(true)
        }
        _ => None,
    }
}

/// The start of a user's text, safe to put in a message.
pub fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * SHOWN + 4)]);
    let mut shown = String::new();
    for (index, letter) in start.chars().enumerate() {
        match letter {
            _ if index == SHOWN => return shown + "...",
            '"' | '\'' | '\\' => shown.push(letter),
            _ => shown.extend(letter.escape_debug()),
        }
    }
    if shown.is_empty() { "empty".into() } else { shown }
}
