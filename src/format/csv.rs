//! A table with a header, whose cells are grid literals.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr3};

use super::cell::{quote, shows_grid};
use super::decode::plain_spaces;
use super::entry::{Label, Parsed, Sink, Wanted};
use super::error::{Cause, Flaw, Note};
use super::quick::{LONG_RECORD, QuickReader, Syntax};
use super::{Form, lines, names, whole};
use crate::{Grid, Part};

/// How many lines of titles may stand above the header, and how many records tell the form.
const LOOKED_AT: usize = 100;
/// Cells past so many are left as one.
const MOST_COLUMNS: usize = 1 << 16;
const LONGEST_ID: usize = 1 << 20;

/// Which column holds what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    delimiter: u8,
    key: Option<usize>,
    lock: Option<usize>,
    id: Option<usize>,
    /// Where the records start in the text.
    pub start: usize,
}

impl Header {
    /// The last line above the first grid that names the wanted columns.
    pub fn find(text: &[u8], wanted: Wanted) -> Option<Self> {
        let above = lines::split(text).take(LOOKED_AT).take_while(|line| !shows_grid(line));
        let has_name = |line: &&[u8]| {
            line.split(|it| b"\t;,".contains(it)).any(|it| names::column(it).is_some())
        };
        let headers = above.filter(has_name).filter_map(|line| {
            let start = line.as_ptr_range().end.addr() - text.as_ptr().addr();
            let delimiters =
                [b'\t', b';', b','].into_iter().filter(|it| *it == b',' || line.contains(it));
            let mut headers = delimiters
                .filter_map(|it| Self::new(it, &Splitter::new(it).cells(line).ok()?, start));
            headers
                .find(|header| header.columns().all(|(part, at)| at.is_some() || !wanted.has(part)))
        });
        headers.last()
    }

    fn new(delimiter: u8, cells: &[Cell], start: usize) -> Option<Self> {
        let names = Vec::from_iter(cells.iter().map(|cell| names::column(&cell.text)));
        // A name outranks a mention, as `key` does `key_id`. Two of one rank name nothing.
        let column = |part: Part| {
            let rank =
                |at: usize| names[at].filter(|name| name.part == part).map(|name| name.is_sure);
            let best = (0..names.len()).filter_map(rank).max();
            let mut columns = (0..names.len()).filter(|&at| best.is_some() && rank(at) == best);
            Some(columns.next()).filter(|_| columns.next().is_none())
        };
        let id = cells.iter().position(|cell| cell.text.trim_ascii().eq_ignore_ascii_case(b"id"));
        let (key, lock) = (column(Part::Key)?, column(Part::Lock)?);
        key.or(lock).map(|_| Self { delimiter, key, lock, id, start })
    }

    pub fn for_later_chunks(self) -> Self {
        Self { start: 0, ..self }
    }

    fn columns(&self) -> impl Iterator<Item = (Part, Option<usize>)> {
        [(Part::Key, self.key), (Part::Lock, self.lock)].into_iter()
    }

    /// The header that `cells` are, if they name the same grids as this one.
    fn repeated(&self, cells: &[Cell]) -> Option<Self> {
        let header = Self::new(self.delimiter, cells, self.start)
            .filter(|_| !cells.iter().any(|it| it.is_grid));
        header.filter(|it| {
            it.columns().zip(self.columns()).all(|(a, b)| a.1.is_some() == b.1.is_some())
        })
    }

    /// Whether the text under the header is a table and nothing else. Pasted text may start with
    /// one too, and go on with code or with another table.
    pub fn fits(&self, text: &[u8]) -> bool {
        let (splitter, mut quotes) = (Splitter::new(self.delimiter), Quotes::new(self, self.start));
        let mut has_puzzle = false;
        for _ in 0..LOOKED_AT {
            let start = quotes.record_start(text);
            let end = quotes.record_end(text);
            let cells = splitter.cells(&text[start..end.unwrap_or(text.len())]).unwrap_or_default();
            let is_loose = |cell: &Cell| {
                let count =
                    |marks: &[u8]| cell.text.iter().filter(|byte| marks.contains(byte)).count();
                let is_cut = self.delimiter == b',' && count(b"[{(") > count(b"]})");
                let is_alone = cells.len() == 1 && self.key.and(self.lock).is_some();
                cell.is_grid && !cell.is_quoted && (is_cut || is_alone || cell.text.contains(&b'='))
            };
            let is_whole = end.is_some() || !has_puzzle || text.len() < super::form::WINDOW;
            if is_whole
                && (cells.iter().any(is_loose)
                    || self.repeated(&cells).is_some_and(|it| it != *self))
            {
                return false;
            }
            let has_grid = |at: usize| cells.get(at).is_some_and(|cell| cell.is_grid);
            has_puzzle |= [self.key, self.lock].into_iter().flatten().all(has_grid)
                || end.is_none() && text.len() >= super::form::WINDOW;
            if end.is_none() {
                break;
            }
        }
        has_puzzle
    }
}

/// Finds the ends of records by their quotes alone, a read at a time.
pub struct Quotes {
    delimiter: u8,
    start: usize,
    at: usize,
    is_inside: bool,
    /// Where the last closing quote ended: a quote right there makes it an escaped one.
    closed: Option<usize>,
}

impl Quotes {
    pub fn new(header: &Header, at: usize) -> Self {
        Self { delimiter: header.delimiter, start: at, at, is_inside: false, closed: None }
    }

    /// Where the next record starts, past any line ends.
    pub fn record_start(&mut self, text: &[u8]) -> usize {
        self.start += text[self.start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        self.at = self.at.max(self.start);
        self.start
    }

    /// Where the line end after the next record starts, once `text` has grown to hold it.
    pub fn record_end(&mut self, text: &[u8]) -> Option<usize> {
        self.record_start(text);
        loop {
            let rest = &text[self.at..];
            let found =
                if self.is_inside { memchr(b'"', rest) } else { memchr3(b'"', b'\n', b'\r', rest) };
            self.at += found.unwrap_or(rest.len());
            if rest[found?] != b'"' {
                self.start = self.at;
                return Some(self.at);
            }
            let before = || text[self.start..self.at].iter().rfind(|&&byte| byte != b' ');
            (self.is_inside, self.closed) = match self.is_inside {
                true => (false, Some(self.at + 1)),
                false => (
                    self.closed == Some(self.at) || before().is_none_or(|&it| it == self.delimiter),
                    None,
                ),
            };
            self.at += 1;
        }
    }
}

#[derive(Default)]
struct Cell {
    text: Vec<u8>,
    is_quoted: bool,
    is_grid: bool,
}

/// Cuts one record into cells.
struct Splitter(RefCell<csv_core::Reader>);

impl Splitter {
    fn new(delimiter: u8) -> Self {
        Self(RefCell::new(ReaderBuilder::new().delimiter(delimiter).build()))
    }

    fn cells(&self, mut record: &[u8]) -> Result<Vec<Cell>, Cause> {
        let (mut reader, mut cells, mut piece) = (self.0.borrow_mut(), Vec::new(), [0; 1024]);
        reader.reset();
        while !record.is_empty() {
            record = Syntax::Cell.skip_space(record);
            let mut cell = Cell { is_quoted: record.starts_with(b"\""), ..Cell::default() };
            loop {
                let (result, read, written) = reader.read_field(record, &mut piece);
                record = &record[read..];
                cell.text.try_reserve(written).map_err(|_| Cause::OutOfMemory)?;
                cell.text.extend_from_slice(&piece[..written]);
                if matches!(result, ReadFieldResult::Field { .. } | ReadFieldResult::End) {
                    break;
                }
            }
            cell.is_grid = shows_grid(&cell.text);
            if cells.len() < MOST_COLUMNS || cell.is_grid && cells.len() == MOST_COLUMNS {
                cells.push(cell);
            }
        }
        Ok(cells)
    }
}

/// Reads the records in the first `len` bytes of `padded`.
pub fn records<'a>(
    padded: &'a [u8],
    len: usize,
    header: &Header,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, 'a>,
) -> Parsed {
    quick.expect(Syntax::Cell);
    let (text, splitter) =
        (&padded[..len], std::cell::LazyCell::new(|| Splitter::new(header.delimiter)));
    let (mut at, mut line) = (header.start, lines::count(&text[..header.start]));
    while at < len {
        if let end @ 1.. = lines::end_len(&text[at..]) {
            (at, line) = (at + end, line + 1);
            continue;
        }
        let (mut id, mut too_large) = (None, None);
        let end = quickly(&padded[at..], len - at, header, quick, sink, &mut id, &mut too_large);
        let label = Label { id: id.map(|id| Cow::Owned([b"\"", id, b"\""].concat())), line };
        if let Some(end) = end {
            sink.accept(label);
            at += end;
            continue;
        }
        sink.undo();
        let record = &text[at..Quotes::new(header, at).record_end(text).unwrap_or(len)];
        if let Some(cause) = too_large.filter(|_| record.len() > LONG_RECORD) {
            sink.add(label, Err(cause));
        } else {
            // A row that is cut short inside quotes runs on into the next, which is sound by itself.
            let is_sound = |text: &[u8]| {
                splitter.cells(text).is_ok_and(|it| grids(it, header, sink.wanted).is_ok())
            };
            let last = lines::split(record).last().unwrap_or_default();
            let is_joined = last.len() < record.len() && is_sound(last) && !is_sound(record);
            let mut add =
                |(line, text): (u64, &[u8])| thoroughly(splitter.cells(text), line, header, sink);
            if !if is_joined {
                (line..).zip(lines::split(record)).all(add)
            } else {
                add((line, record))
            } {
                return Parsed { lines: line, ends_the_file: true };
            }
        }
        (at, line) = (at + record.len(), line + lines::count(record));
    }
    Parsed { lines: line, ends_the_file: false }
}

/// Reads a record of one line whose other cells are plain, and returns its length.
#[inline(always)]
fn quickly<'a>(
    padded: &'a [u8],
    len: usize,
    header: &Header,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, '_>,
    id: &mut Option<&'a [u8]>,
    too_large: &mut Option<Cause>,
) -> Option<usize> {
    let mut rest = padded;
    for column in 0..MOST_COLUMNS {
        rest = Syntax::Cell.skip_space(rest);
        let is_quoted = rest.starts_with(b"\"");
        let cell = &rest[usize::from(is_quoted)..];
        rest = if let Some((part, _)) = header.columns().find(|it| it.1 == Some(column)) {
            let rest = quick.grid(cell, sink.grids(part));
            let flaw = quick.too_large.take().filter(|_| sink.wanted.has(part));
            *too_large = flaw.map(|flaw| Cause::Grid(part, flaw));
            rest.filter(|_| is_quoted || header.delimiter != b',')?
        } else {
            let ends = |&byte: &u8| {
                matches!(byte, ..b' ' | b'"' | b'\\' | b'[' | b'{')
                    || byte == header.delimiter && !is_quoted
            };
            let left = len.checked_sub(padded.len() - cell.len())?.min(LONGEST_ID);
            let (plain, rest) = cell.split_at(cell[..left].iter().position(ends).unwrap_or(left));
            if header.id == Some(column) {
                *id = Some(str::from_utf8(plain).ok()?.as_bytes());
            }
            (!shows_grid(plain)).then_some(rest)?
        };
        rest = if is_quoted { rest.strip_prefix(b"\"")? } else { rest };
        match padded[..len].get(padded.len() - rest.len()..)? {
            [] | [b'\n' | b'\r', ..] => {
                let has_all = Some(column) >= header.key.max(header.lock).max(header.id);
                return has_all.then_some(padded.len() - rest.len());
            }
            [delimiter, ..] if *delimiter == header.delimiter => rest = &rest[1..],
            _ => return None,
        }
    }
    None
}

/// Reads any record, and tells whether the file goes on.
#[cold]
fn thoroughly(
    cells: Result<Vec<Cell>, Cause>,
    line: u64,
    header: &Header,
    sink: &mut Sink<'_, '_>,
) -> bool {
    let mut label = Label::at(line);
    let cells = match cells {
        Ok(cells) => cells,
        Err(cause) => {
            sink.add(label, Err(cause));
            return true;
        }
    };
    let filled =
        || cells.iter().filter(|cell| cell.text.iter().any(|byte| !b" \t-\x1a".contains(byte)));
    let is_remark = |cell: &Cell| {
        cells.len() == 1 && header.key.and(header.lock).is_some() || cell.text.starts_with(b"# ")
    };
    let id = header.id.map(|at| cells.get(at).map_or(&[][..], |cell| &cell.text));
    if let Some(other) = header.repeated(&cells) {
        (other != *header).then(|| sink.add(label, Err(Cause::OtherHeader.ending_file())));
        return other == *header;
    } else if filled().next().is_none() {
    } else if is_remark(&cells[0])
        && !filled().any(|cell| cell.is_grid || cell.text.starts_with(b"["))
    {
        sink.note(line, Note::NotInTable);
    } else if id.is_some_and(|id| id.len() > LONGEST_ID) {
        sink.add(label, Err(Cause::LongId));
    } else {
        if let Some(id) = id.map(String::from_utf8_lossy) {
            matches!(id, Cow::Owned(_)).then(|| sink.note(line, Note::MangledId));
            label.id = Some(Cow::Owned(serde_json::Value::from(id).to_string().into_bytes()));
        }
        sink.add(label, grids(cells, header, sink.wanted));
    }
    true
}

fn grids(
    mut cells: Vec<Cell>,
    header: &Header,
    wanted: Wanted,
) -> Result<[Option<Grid>; 2], Cause> {
    let [key, lock] = [header.key, header.lock]
        .map(|at| at.and_then(|at| cells.get_mut(at)).map(std::mem::take).unwrap_or_default());
    if cells.iter().any(|cell| {
        cell.is_grid
            && matches!(cell.text.trim_ascii_start(), [b'[' | b'{', b'[' | b'{' | b'\'' | b'"', ..])
    }) {
        return Err(Cause::ExtraGrid);
    } else if !key.is_grid && !lock.is_grid && !key.text.starts_with(b"[") {
        return Err(Cause::EmptyRow);
    }
    let read = |part: Part, other: Part, mut text: Vec<u8>| {
        plain_spaces(&mut text);
        text.iter_mut().filter(|byte| **byte == b'\'').for_each(|quote| *quote = b'"');
        match wanted.has(part).then(|| whole::one_grid(&text, Some(Form::Pasted), part).0) {
            Some(Err(_)) if text.trim_ascii().is_empty() => Err(Cause::lone(other)),
            Some(Err(bad)) if bad.cause == Cause::NoGrid => {
                Err(Cause::Grid(part, Flaw::NotRows(quote(&text))))
            }
            grid => grid.transpose().map_err(|bad| bad.cause),
        }
    };
    Ok([read(Part::Key, Part::Lock, key.text)?, read(Part::Lock, Part::Key, lock.text)?])
}
