//! Cutting a table into records, and a record into cells.

use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder};
use memchr::{memchr, memchr3};

/// No cells past so many are looked at.
pub const MOST_COLUMNS: usize = 1 << 16;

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
        self.scan(text, |_| {})
    }

    /// As [`RecordEnds::end`], and tells where each quote that starts a cell is.
    fn scan(&mut self, text: &[u8], mut opening_quote: impl FnMut(usize)) -> Option<usize> {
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
                starts_cell.then(|| opening_quote(self.at));
                self.is_quoted = starts_cell || self.closed == Some(self.at);
            }
            self.at += 1;
        }
    }
}

pub struct Splitter {
    delimiter: u8,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    cells: ByteRecord,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { delimiter, reader: builder.from_reader(Cursor::default()), cells: ByteRecord::new() }
    }

    /// The cells of one record.
    pub fn cells(&mut self, record: &[u8]) -> Vec<&[u8]> {
        // People write `a, "b"`, where the csv crate would take the quote for text.
        let (text, mut copied) = (self.reader.get_mut().get_mut(), 0);
        text.clear();
        RecordEnds::new(self.delimiter, 0).scan(record, |quote| {
            let spaces = record[copied..quote].iter().rev().take_while(|&&byte| byte == b' ');
            text.extend_from_slice(&record[copied..quote - spaces.count()]);
            copied = quote;
        });
        text.extend_from_slice(&record[copied..]);
        // Neither can fail on bytes in memory.
        _ = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        _ = self.reader.read_byte_record(&mut self.cells);
        self.cells.iter().take(MOST_COLUMNS).collect()
    }
}
