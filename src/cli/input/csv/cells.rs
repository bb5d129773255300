//! Cutting a table into records, and a record into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr3};

use crate::cli::input::error::Cause;
use crate::cli::input::glance::shows_grid;
use crate::grid::text::{Builder, Reader};

/// No cells past so many are kept, but for one that holds a grid.
pub const MOST_COLUMNS: usize = 1 << 16;
pub const LONGEST_ID: usize = 1 << 20;

/// Finds the ends of records by their quotes alone, a read at a time. It is many times faster than
/// a [`Splitter`], and agrees with it.
pub struct RecordEnds {
    delimiter: u8,
    /// Where the current record starts, and how far it has been scanned.
    start: usize,
    at: usize,
    is_quoted: bool,
    /// Where the last closing quote ended: a quote right there makes it an escaped one.
    closed: Option<usize>,
}

impl RecordEnds {
    pub fn new(delimiter: u8, at: usize) -> Self {
        Self { delimiter, start: at, at, is_quoted: false, closed: None }
    }

    /// Where the next record starts, past any line ends.
    pub fn start(&mut self, text: &[u8]) -> usize {
        self.start += text[self.start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        self.at = self.at.max(self.start);
        self.start
    }

    /// Where the line end after the next record starts, once `text` has grown to hold it.
    pub fn end(&mut self, text: &[u8]) -> Option<usize> {
        self.start(text);
        loop {
            let rest = &text[self.at..];
            let found =
                if self.is_quoted { memchr(b'"', rest) } else { memchr3(b'"', b'\n', b'\r', rest) };
            self.at += found.unwrap_or(rest.len());
            if rest[found?] != b'"' {
                self.start = self.at;
                return Some(self.at);
            }
            if self.is_quoted {
                (self.is_quoted, self.closed) = (false, Some(self.at + 1));
            } else {
                // A quote inside a cell, as in `5" disk`, opens nothing.
                let before = text[self.start..self.at].iter().rfind(|&&byte| byte != b' ');
                let starts_cell = before.is_none_or(|&byte| byte == self.delimiter);
                self.is_quoted = starts_cell || self.closed == Some(self.at);
            }
            self.at += 1;
        }
    }
}

#[derive(Default)]
pub struct Cell {
    pub text: Vec<u8>,
    pub is_quoted: bool,
    /// Whether spaces stood before it, which are dropped.
    pub is_padded: bool,
    pub shows_grid: bool,
}

impl Cell {
    pub fn count(&self, marks: &[u8]) -> usize {
        self.text.iter().filter(|byte| marks.contains(byte)).count()
    }
}

pub struct Splitter(csv_core::Reader);

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self(ReaderBuilder::new().delimiter(delimiter).build())
    }

    /// The cells of one record. Spaces may stand before a cell's opening quote.
    pub fn cells(&mut self, mut record: &[u8]) -> Result<Vec<Cell>, Cause> {
        let (mut cells, mut piece) = (Vec::new(), [0; 1024]);
        self.0.reset();
        while !record.is_empty() {
            let spaces = record.iter().take_while(|&&byte| byte == b' ').count();
            record = &record[spaces..];
            let (is_quoted, is_padded) = (record.starts_with(b"\""), spaces > 0);
            let mut cell = Cell { is_quoted, is_padded, ..Cell::default() };
            loop {
                let (result, read, written) = self.0.read_field(record, &mut piece);
                record = &record[read..];
                cell.text.try_reserve(written).map_err(|_| Cause::OutOfMemory)?;
                cell.text.extend_from_slice(&piece[..written]);
                if matches!(result, ReadFieldResult::Field { .. } | ReadFieldResult::End) {
                    break;
                }
            }
            cell.shows_grid = shows_grid(&cell.text) || is_grid(&cell.text);
            if cells.len() < MOST_COLUMNS || cell.shows_grid && cells.len() == MOST_COLUMNS {
                cells.push(cell);
            }
        }
        Ok(cells)
    }
}

/// For the spellings that a glance does not know, such as numpy's scalars.
fn is_grid(text: &[u8]) -> bool {
    let mut builder = Builder::default();
    Reader::new(text).whole_grid(&mut builder).is_ok() && builder.flaw.is_none() && builder.cols > 0
}
