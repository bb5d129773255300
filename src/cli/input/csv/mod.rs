//! The CSV form: a table with a header, whose cells are grid literals.

mod cells;
mod fast;

use std::ops::ControlFlow;

use super::columns::Columns;
use super::record::{Label, Parsed, Sink, Wanted};
use super::{ENDS_FILE, lines, literal, names, offset};
use crate::grid::text::{Scanner, Syntax};
pub use cells::RecordEnds;
use cells::Splitter;

/// How many lines of titles may stand above the header, and how many records tell the form.
const LOOKED_AT: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub delimiter: u8,
    columns: Columns,
    /// Where the records start in the text.
    pub start: usize,
}

impl Header {
    /// The last record above the first grid that names the wanted columns.
    pub fn find(text: &[u8], wanted: Wanted) -> Option<Self> {
        let mut found: Option<Self> = None;
        // A title need not be a record, so each line is tried as a record's start.
        for line in lines::split(text).take(LOOKED_AT).take_while(|line| !literal::is_in(line)) {
            let start = offset(text, line);
            let by = |delimiter: u8| {
                let end = RecordEnds::new(delimiter, start).end(text).unwrap_or(text.len());
                let record = &text[start..end];
                // A header of one column has no delimiter in it.
                let is_split = record.contains(&delimiter) || delimiter == b',';
                names::words(record).find_map(names::named).filter(|_| is_split)?;
                let columns = Columns::new(&Splitter::new(delimiter).cells(record), wanted)?;
                Some(Self { delimiter, columns, start: end })
            };
            if !line.is_empty() && found.is_none_or(|header| header.start <= start) {
                found = b"\t;,".iter().copied().find_map(by).or(found);
            }
        }
        found
    }

    /// The same header, for a later part of its file.
    pub fn continued(self) -> Self {
        Self { start: 0, ..self }
    }

    /// Whether a table and nothing else follows. Pasted text may start with one too, and go on with
    /// code or with another table. `is_cut` says that the file may go on past `text`.
    pub fn heads_a_table(&self, text: &[u8], is_cut: bool) -> bool {
        let mut splitter = Splitter::new(self.delimiter);
        let mut ends = RecordEnds::new(self.delimiter, self.start);
        let mut has_puzzle = false;
        for _ in 0..LOOKED_AT {
            let (start, end) = (ends.start(text), ends.end(text));
            let record = &text[start..end.unwrap_or(text.len())];
            let cells = splitter.cells(record);
            let is_code = !record.contains(&b'"') && literal::is_in(record) && {
                let is_alone = cells.len() == 1 && self.columns.count > 1;
                self.delimiter == b','
                    || is_alone
                    || !cells.iter().any(|cell| literal::starts(cell))
            };
            if is_cut && end.is_none() {
                return has_puzzle || !is_code && literal::is_in(record);
            } else if is_code || self.columns.another(&cells).is_some_and(|it| it != self.columns) {
                return false;
            }
            has_puzzle |= self.columns.has_grids(&cells);
            if end.is_none() {
                break;
            }
        }
        has_puzzle
    }
}

/// Reads the records in the first `len` bytes of `padded`.
pub fn records(
    padded: &[u8],
    len: usize,
    header: &Header,
    scanner: &mut Scanner,
    sink: &mut Sink<'_, '_>,
) -> Parsed {
    let (text, scanner, mut splitter) = (&padded[..len], scanner.expect(Syntax::Cell), None);
    let (mut at, mut line) = (header.start, lines::count(&text[..header.start]));
    while at < len {
        let mut label = Label::at(line);
        if let end @ 1.. = lines::end_len(&text[at..]) {
            (at, line) = (at + end, line + 1);
        } else if let Some(end) =
            fast::record(&padded[at..], len - at, header, scanner, sink, &mut label)
        {
            sink.accept(label);
            at += end;
        } else {
            sink.discard_partial();
            let record = &text[at..RecordEnds::new(header.delimiter, at).end(text).unwrap_or(len)];
            let splitter = splitter.get_or_insert_with(|| Splitter::new(header.delimiter));
            if parse_slow(record, line, &header.columns, splitter, sink).is_break() {
                return Parsed { lines: line, ends_the_file: true };
            }
            (at, line) = (at + record.len(), line + lines::count(record));
        }
    }
    Parsed { lines: line, ends_the_file: false }
}

/// Reads any record. `Break` ends the file.
#[cold]
fn parse_slow(
    record: &[u8],
    line: u64,
    columns: &Columns,
    splitter: &mut Splitter,
    sink: &mut Sink<'_, '_>,
) -> ControlFlow<()> {
    // A row that is cut short inside quotes runs on into the next, which is a row by itself.
    let last = lines::split(record).last().unwrap_or_default();
    let mut is_valid = |text: &[u8]| columns.read(&splitter.cells(text), &mut Label::at(0)).is_ok();
    if last.len() < record.len() && is_valid(last) && !is_valid(record) {
        let mut rows = (line..).zip(lines::split(record));
        return rows.try_for_each(|(line, row)| parse_slow(row, line, columns, splitter, sink));
    }
    let cells = splitter.cells(record);
    match columns.another(&cells) {
        None => columns.add_row(&cells, line, sink),
        Some(same) if same == *columns => {}
        Some(_) => {
            sink.refuse(line, ["this header is not like the first", ENDS_FILE].concat());
            return ControlFlow::Break(());
        }
    }
    ControlFlow::Continue(())
}
