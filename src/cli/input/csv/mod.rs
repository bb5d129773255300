//! The CSV form: a table with a header, whose cells are grid literals.

mod cells;
mod header;
mod quick;

use std::borrow::Cow;
use std::mem;
use std::ops::ControlFlow;

use super::decode::plain_spaces;
use super::entry::{Label, Parsed, Sink, Wanted};
use super::error::{Cause, Note};
use super::quick::{LONG_RECORD, QuickReader, Syntax};
use super::{lines, names};
use crate::grid::text::{Builder, Expected, Reader, parse_cell, quote};
use crate::{Grid, Part};
pub use cells::RecordEnds;
use cells::{Cell, LONGEST_ID, Splitter};
pub use header::Header;
use quick::Seen;

/// Reads the records in the first `len` bytes of `padded`.
pub fn records(
    padded: &[u8],
    len: usize,
    header: &Header,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, '_>,
) -> Parsed {
    quick.expect(Syntax::Cell);
    let (text, mut splitter) = (&padded[..len], None);
    let (mut at, mut line) = (header.start, lines::count(&text[..header.start]));
    while at < len {
        let mut seen = Seen::default();
        if let end @ 1.. = lines::end_len(&text[at..]) {
            (at, line) = (at + end, line + 1);
        } else if let Some(end) =
            quick::record(&padded[at..], len - at, header, quick, sink, &mut seen)
        {
            sink.accept(seen.label(line));
            at += end;
        } else {
            sink.undo();
            let record = &text[at..RecordEnds::new(header.delimiter, at).end(text).unwrap_or(len)];
            let splitter = splitter.get_or_insert_with(|| Splitter::new(header.delimiter));
            if let Some(cause) = seen.too_large.take().filter(|_| record.len() > LONG_RECORD) {
                sink.add(seen.label(line), Err(cause));
            } else if thoroughly(record, line, header, splitter, sink).is_break() {
                return Parsed { lines: line, ends_the_file: true };
            }
            (at, line) = (at + record.len(), line + lines::count(record));
        }
    }
    Parsed { lines: line, ends_the_file: false }
}

/// Reads any record. `Break` ends the file.
#[cold]
fn thoroughly(
    record: &[u8],
    line: u64,
    header: &Header,
    splitter: &mut Splitter,
    sink: &mut Sink<'_, '_>,
) -> ControlFlow<()> {
    // A row that is cut short inside quotes runs on into the next, which is valid by itself.
    let mut is_valid =
        |text: &[u8]| splitter.cells(text).and_then(|it| grids(it, header, sink.wanted)).is_ok();
    let last = lines::split(record).last().unwrap_or_default();
    if last.len() < record.len() && is_valid(last) && !is_valid(record) {
        let mut rows = (line..).zip(lines::split(record));
        return rows.try_for_each(|(line, row)| thoroughly(row, line, header, splitter, sink));
    }
    match splitter.cells(record) {
        Err(cause) => sink.add(Label::at(line), Err(cause)),
        Ok(cells) => match header.repeated(&cells) {
            None => add_row(cells, line, header, sink),
            Some(same) if header.is_like(&same) => {}
            Some(_) => {
                sink.add(Label::at(line), Err(Cause::OtherHeader.ending_file()));
                return ControlFlow::Break(());
            }
        },
    }
    ControlFlow::Continue(())
}

fn add_row(cells: Vec<Cell>, line: u64, header: &Header, sink: &mut Sink<'_, '_>) {
    if cells.iter().all(|cell| cell.count(b" \t-\x1a") == cell.text.len()) {
        return;
    }
    let is_remark = cells.len() == 1 && header.has_both() || cells[0].text.starts_with(b"# ");
    if is_remark && !cells.iter().any(may_be_grid) {
        return sink.note(line, Note::NotInTable);
    }
    let id = header.id.map(|at| cells.get(at).map_or(&[][..], |cell| &cell.text));
    if id.is_some_and(|id| id.len() > LONGEST_ID) {
        return sink.add(Label::at(line), Err(Cause::LongId(LONGEST_ID >> 20)));
    }
    let id = id.map(String::from_utf8_lossy);
    if matches!(id, Some(Cow::Owned(_))) {
        sink.note(line, Note::MangledId);
    }
    let is_trimmed = |cell: &Cell| cell.is_padded && !cell.is_quoted && !header.is_padded;
    if header.id.and_then(|at| cells.get(at)).is_some_and(is_trimmed) {
        sink.note(line, Note::TrimmedId);
    }
    let id = id.map(|id| Cow::Owned(serde_json::Value::from(id).to_string().into_bytes()));
    let answer = header.expected.map(|at| cells.get(at).map_or(&[][..], |it| it.text.trim_ascii()));
    let expected = answer.and_then(parse_cell);
    let bad = answer.filter(|_| expected.is_none()).map(|it| Cause::BadExpected(quote(it)));
    let bad = bad.or(header.repeated_answer.map(Cause::RepeatedField));
    let grids = grids(cells, header, sink.wanted).and_then(|grids| bad.map_or(Ok(grids), Err));
    sink.add(Label { id, line, expected }, grids);
}

fn may_be_grid(cell: &Cell) -> bool {
    cell.shows_grid || cell.text.starts_with(b"[")
}

fn grids(
    mut cells: Vec<Cell>,
    header: &Header,
    wanted: Wanted,
) -> Result<[Option<Grid>; 2], Cause> {
    let mut take = |at: Option<usize>| cells.get_mut(at?).map(mem::take);
    let [key, lock] = [header.key, header.lock].map(|at| take(at).unwrap_or_default());
    // One flat list, such as a size, is no grid.
    if cells.iter().any(|cell| cell.shows_grid && cell.count(b"[{('\"") > 1) {
        return Err(Cause::ExtraGrid);
    } else if !may_be_grid(&key) && !may_be_grid(&lock) {
        return Err(Cause::EmptyRow);
    }
    let read = |part: Part, cell: Cell| wanted.has(part).then(|| grid(part, cell.text)).transpose();
    Ok([read(Part::Key, key)?, read(Part::Lock, lock)?])
}

/// A cell is one whole grid, or an error.
fn grid(part: Part, mut text: Vec<u8>) -> Result<Grid, Cause> {
    plain_spaces(&mut text);
    let (mut reader, mut builder) = (Reader::new(&text), Builder::default());
    match reader.whole_grid(&mut builder) {
        Ok(()) => builder.finish().map_err(|flaw| Cause::Grid(part, flaw)),
        _ if text.trim_ascii().is_empty() => Err(Cause::lone(names::other(part))),
        Err(Expected::Row) if builder.rows == 0 => Err(Cause::not_rows(part, &text)),
        Err(expected) => Err(Cause::unexpected(reader.rest(), expected)),
    }
}
