//! Finding a table's header, and telling a table from pasted text that starts with one.

use super::cells::{Cell, RecordEnds, Splitter};
use crate::Part;
use crate::cli::input::entry::Wanted;
use crate::cli::input::glance::shows_grid;
use crate::cli::input::{lines, names};

/// How many lines of titles may stand above the header, and how many records tell the form.
const LOOKED_AT: usize = 100;
const DELIMITERS: [u8; 3] = *b"\t;,";

/// Which column holds what.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub delimiter: u8,
    pub key: Option<usize>,
    pub lock: Option<usize>,
    pub id: Option<usize>,
    pub expected: Option<usize>,
    /// The name of the answers' column, if several have it. None of them is then `expected`.
    pub repeated_answer: Option<&'static str>,
    wanted: Wanted,
    /// Whether the id's own name has spaces before it, so that those before an id are only layout.
    pub is_padded: bool,
    /// Where the records start in the text.
    pub start: usize,
}

impl Header {
    /// The last record above the first grid that names the wanted columns.
    pub fn find(text: &[u8], wanted: Wanted) -> Option<Self> {
        let has_name = |record: &[u8]| {
            let ends_name = |byte: &u8| DELIMITERS.contains(byte) || *byte == b'(';
            record.split(ends_name).any(|words| names::identifier(words).is_some())
        };
        let has_wanted =
            |it: &Self| it.columns().all(|(part, at)| at.is_some() || !wanted.has(part));
        let mut found: Option<Self> = None;
        // A title need not be a record, so each line is tried as a record's start.
        for line in lines::split(text).take(LOOKED_AT).take_while(|line| !shows_grid(line)) {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            let by = |delimiter: u8| {
                let end = RecordEnds::new(delimiter, start).end(text).unwrap_or(text.len());
                let record = &text[start..end];
                // A header of one column has no delimiter in it.
                let is_split = record.contains(&delimiter) || delimiter == b',';
                let is_words = is_split && !shows_grid(record) && has_name(record);
                let cells = is_words.then(|| Splitter::new(delimiter).cells(record))?.ok()?;
                Self::new(delimiter, &cells, end, wanted)
            };
            if !line.is_empty() && found.is_none_or(|header| header.start <= start) {
                found = DELIMITERS.into_iter().filter_map(by).find(has_wanted).or(found);
            }
        }
        found
    }

    fn new(delimiter: u8, cells: &[Cell], start: usize, wanted: Wanted) -> Option<Self> {
        let is_answer = |cell: &Cell| wanted.is_answer_field(cell.text.trim_ascii());
        let name = |cell: &Cell| names::column(&cell.text).filter(|_| !is_answer(cell));
        let names = Vec::from_iter(cells.iter().map(name));
        // A label outranks a mention, as `key` does `key_id`. Two of one rank spoil the header.
        let column = |part: Part| {
            let rank = |at: usize| names[at].filter(|it| it.part == part).map(|it| it.is_label());
            let best = (0..names.len()).filter_map(rank).max();
            let mut columns = (0..names.len()).filter(|&at| best.is_some() && rank(at) == best);
            Some(columns.next()).filter(|_| columns.next().is_none())
        };
        let id = cells.iter().position(|cell| cell.text.trim_ascii().eq_ignore_ascii_case(b"id"));
        let (key, lock) = (column(Part::Key)?, column(Part::Lock)?);
        let answers = cells.iter().filter(|cell| is_answer(cell)).count();
        let expected = cells.iter().position(is_answer).filter(|_| answers == 1);
        let repeated_answer = wanted.answer_field().filter(|_| answers > 1);
        let is_padded = id.is_some_and(|at| cells[at].is_padded);
        key.or(lock).map(|_| Self {
            delimiter,
            key,
            lock,
            id,
            expected,
            repeated_answer,
            wanted,
            is_padded,
            start,
        })
    }

    /// Whether another header has the same columns.
    pub fn is_like(&self, other: &Self) -> bool {
        let columns = |it: &Self| [it.key, it.lock, it.id, it.expected];
        columns(self) == columns(other)
    }

    /// The same header, for a later part of its file.
    pub fn continued(self) -> Self {
        Self { start: 0, ..self }
    }

    pub fn columns(&self) -> impl Iterator<Item = (Part, Option<usize>)> {
        [(Part::Key, self.key), (Part::Lock, self.lock)].into_iter()
    }

    /// Whether a row needs more than one cell.
    pub fn has_both(&self) -> bool {
        self.key.is_some() && self.lock.is_some()
    }

    /// The header that `cells` are, if they name the same grids as this one. `no key,no lock` is a row.
    pub fn repeated(&self, cells: &[Cell]) -> Option<Self> {
        let other = Self::new(self.delimiter, cells, self.start, self.wanted)?;
        let is_name = |at: usize| {
            let text = cells[at].text.trim_ascii();
            !text.contains(&b' ') || names::column(text).is_some_and(|name| name.is_label())
        };
        let mut pairs = other.columns().zip(self.columns());
        let is_alike =
            pairs.all(|((_, a), (_, b))| a.is_some() == b.is_some() && a.is_none_or(is_name));
        (is_alike && !cells.iter().any(|cell| cell.shows_grid)).then_some(other)
    }

    /// Whether the text under the header is a table and nothing else. Pasted text may start with one
    /// too, and go on with code or with another table. `is_cut` says that the file may go on.
    pub fn fits(&self, text: &[u8], is_cut: bool) -> bool {
        let (mut splitter, mut ends) =
            (Splitter::new(self.delimiter), RecordEnds::new(self.delimiter, self.start));
        let mut has_puzzle = false;
        for _ in 0..LOOKED_AT {
            let (start, end) = (ends.start(text), ends.end(text));
            let cells = splitter.cells(&text[start..end.unwrap_or(text.len())]).unwrap_or_default();
            if is_cut && end.is_none() {
                return has_puzzle
                    || cells.iter().any(|cell| cell.shows_grid) && !self.is_foreign(&cells);
            } else if self.is_foreign(&cells) {
                return false;
            }
            let has_grid = |at: usize| cells.get(at).is_some_and(|cell| cell.shows_grid);
            has_puzzle |= [self.key, self.lock].into_iter().flatten().all(has_grid);
            if end.is_none() {
                break;
            }
        }
        has_puzzle
    }

    /// Whether a record is another table's header, or has a literal that is no cell of its own.
    fn is_foreign(&self, cells: &[Cell]) -> bool {
        let is_alone = cells.len() == 1 && self.has_both();
        let is_cut =
            |cell: &Cell| self.delimiter == b',' && cell.count(b"[{(") > cell.count(b"]})");
        let mut bare = cells.iter().filter(|cell| cell.shows_grid && !cell.is_quoted);
        bare.any(|cell| is_alone || is_cut(cell) || cell.text.contains(&b'='))
            || self.repeated(cells).is_some_and(|other| !self.is_like(&other))
    }
}
