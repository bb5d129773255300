//! The pasted form: finding grid literals among words, and the records that they belong to.

use std::collections::VecDeque;
use std::iter;

use super::literal::{self, closer_of, comment_len};
use super::names;
use super::naming::{Naming, SOLUTION};
use super::table::Table;
use super::{Found, FoundGrid, Refusal};
use crate::format::{MAX_NESTING, REST_IS_LOST, TOO_DEEP, lines};

pub fn has_literal(text: &[u8]) -> bool {
    memchr::memchr3(b'[', b'{', b'(', text).is_some()
        && Scanner::new(text, false).reaches(|scanner| scanner.has_literal)
}

/// Whether some line holds a whole puzzle, so that the others are meant to as well.
pub fn has_two_on_a_line(text: &[u8]) -> bool {
    Scanner::new(text, false).reaches(|scanner| scanner.line.grids >= 2)
}

/// With `by_line`, unnamed grids are not paired across lines, except inside brackets.
pub fn find(text: &[u8], by_line: bool) -> impl Iterator<Item = Found> {
    let mut scanner = Scanner::new(text, by_line);
    iter::from_fn(move || {
        while scanner.found.is_empty() && scanner.step() {}
        scanner.found.pop_front()
    })
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a [u8],
    by_line: bool,
    at: usize,
    line_number: u64,
    line: Line,
    /// Where the words that lead to the next grid start.
    lead_start: usize,
    /// The brackets that are open around the grids.
    depth: usize,
    call: Option<Call>,
    table: Option<Table>,
    naming: Naming<'a>,
    has_literal: bool,
    found: VecDeque<Found>,
}

/// A line, which runs on over the line ends inside a grid or a quoted cell.
#[derive(Default)]
struct Line {
    start: usize,
    grids: usize,
    /// Whether it is a row of the table.
    is_row: bool,
    /// Whether no puzzle reaches out of it.
    is_record: bool,
    /// Where the string that is open starts.
    quote: Option<usize>,
}

/// The parentheses of `solution(…)` or `dict(…)`, which hold one puzzle.
struct Call {
    /// The depth outside them.
    depth: usize,
    line_number: u64,
    grids: usize,
    /// Whether the first argument is a literal, as in `solution([], [])`.
    is_literal: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a [u8], by_line: bool) -> Self {
        Self { text, by_line, naming: Naming::new(text), ..Self::default() }
    }

    fn reaches(mut self, goal: impl Fn(&Self) -> bool) -> bool {
        while !goal(&self) && self.step() {
            self.found.clear();
        }
        goal(&self)
    }

    /// Reads a grid, a comment, a line end or a byte. `false` once the text has ended.
    fn step(&mut self) -> bool {
        let Some(rest) = self.text.get(self.at..) else { return false };
        match rest.first() {
            Some(b'\n' | b'\r') if self.is_in_quoted_cell() => self.advance(lines::end_len(rest)),
            None | Some(b'\n' | b'\r') => self.end_line(),
            Some(b'#' | b'/') if self.may_start_comment() => self.advance(comment_len(rest).max(1)),
            Some(b'"' | b'\'') => self.quote(),
            Some(&byte) if closer_of(byte).is_some() => self.open(rest),
            Some(&byte @ (b']' | b'}' | b')')) => self.close(byte, &rest[1..]),
            Some(_) => self.at += 1,
        }
        true
    }

    fn advance(&mut self, len: usize) {
        self.line_number += lines::count(&self.text[self.at..][..len]);
        self.at += len;
    }

    fn line_so_far(&self) -> &'a [u8] {
        &self.text[self.line.start..self.at]
    }

    fn is_in_table(&self) -> bool {
        self.line.is_row || self.text.get(self.line.start) == Some(&b'|')
    }

    fn quote(&mut self) {
        let mark = self.text[self.at];
        let before = self.line_so_far();
        let is_apostrophe = mark == b'\''
            && before
                .strip_suffix(b"f")
                .unwrap_or(before)
                .last()
                .is_some_and(u8::is_ascii_alphanumeric);
        match self.line.quote {
            None if !is_apostrophe => self.line.quote = Some(self.at),
            Some(start) if self.text[start] == mark && !before.ends_with(b"\\") => {
                self.line.quote = None
            }
            _ => {}
        }
        self.at += 1;
    }

    fn is_in_quoted_cell(&self) -> bool {
        let (Some(table), Some(start)) = (self.table, self.line.quote) else { return false };
        let delimiter = table.header.delimiter;
        let starts_cell =
            start == self.line.start || [delimiter, b'"'].contains(&self.text[start - 1]);
        self.line.is_row && delimiter != b'|' && self.text[start] == b'"' && starts_cell
    }

    /// In a string, a table or a word (`C#`, `https://`), `#` and `//` are plain text.
    fn may_start_comment(&self) -> bool {
        match self.line_so_far() {
            [] if self.line.is_row => matches!(self.text[self.at..], [b'#', b' ', ..] | [b'/', ..]),
            _ if self.line.quote.is_some() || self.is_in_table() => false,
            [.., last] => !last.is_ascii_alphanumeric() && *last != b':',
            [] => true,
        }
    }

    fn open(&mut self, rest: &'a [u8]) {
        if literal::starts_grid(rest) {
            return self.grid(rest);
        } else if literal::starts_loose_rows(rest) {
            return self.damage("these rows have no brackets around them all");
        } else if self.depth == MAX_NESTING {
            return self.damage(TOO_DEEP);
        }
        let callee = self.line_so_far().trim_ascii_end();
        let is_called = |name: &[u8]| {
            callee[callee.len().saturating_sub(name.len())..].eq_ignore_ascii_case(name)
        };
        self.at += 1;
        if rest[0] == b'(' && !self.is_in_table() && (is_called(SOLUTION) || is_called(b"dict")) {
            let is_literal =
                is_called(SOLUTION) && matches!(rest[1..].trim_ascii_start(), [b'[' | b'{', ..]);
            self.call = Some(Call {
                depth: self.depth,
                line_number: self.line_number,
                grids: 0,
                is_literal,
            });
            // Words before the call do not name its arguments.
            self.lead_start = self.at;
        }
        self.depth += 1;
    }

    /// `}` ends a record, and so does the end of a call, or of a tuple that another follows.
    fn close(&mut self, closer: u8, after: &[u8]) {
        self.depth = self.depth.saturating_sub(1);
        self.at += 1;
        let next = after.trim_ascii_start().strip_prefix(b",").map(<[u8]>::trim_ascii_start);
        let is_item = next.is_some_and(|next| {
            next.first().copied().and_then(closer_of) == Some(closer) && !literal::starts_grid(next)
        });
        match self.call.take_if(|call| call.depth >= self.depth) {
            Some(Call { grids: 0, is_literal: true, line_number, .. }) => {
                self.no_grid(line_number, "the arguments here are not lists of lists of numbers");
            }
            Some(Call { grids: 1.., .. }) => self.found.push_back(Found::Boundary),
            _ if closer == b'}' || is_item => self.found.push_back(Found::Boundary),
            _ => {}
        }
    }

    fn grid(&mut self, rest: &'a [u8]) {
        let lead = &self.text[self.lead_start..self.at];
        self.has_literal = true;
        let read = literal::grid(lead, rest);
        let (written, after) = rest.split_at(read.as_ref().map_or(0, |(len, _)| *len));
        let name = match self.confirm_table() {
            Some(Table { header, .. }) => {
                if self.line.grids == header.grids {
                    let cause = "this row has more grids than its header names";
                    self.found.push_back(Found::Doubt(Refusal::new(self.line_number, cause)));
                }
                header.order.name(self.line.grids)
            }
            None => self.naming.name(lead, after, self.call.is_some()),
        };
        // Programs have lists of directions and zeroed boards in them too.
        let is_other = written == b"{{0}}" || memchr::memmem::find(written, b"-1").is_some();
        if is_other && name.is_none() && lead.trim_ascii_end().ends_with(b"=") {
            return self.advance(written.len());
        }

        let is_own_line =
            self.by_line && self.depth == 0 || self.is_in_table() || lead.ends_with(b"\"");
        let is_labelled = name.is_some_and(|name| name.is_sure);
        let starts_record = self.line.grids == 0 && is_own_line && !is_labelled;
        self.line.is_record |= starts_record;
        if starts_record || self.call.as_ref().is_some_and(|call| call.grids == 0) {
            self.found.push_back(Found::Boundary);
        }
        match read {
            Ok((len, grid)) => {
                self.found.push_back(Found::Grid(FoundGrid { line: self.line_number, name, grid }));
                self.advance(len);
                self.lead_start = self.at;
                self.line.grids += 1;
                self.call.iter_mut().for_each(|call| call.grids += 1);
            }
            Err(cause) => self.damage(&cause),
        }
    }

    /// At a grid, whole or not: the table, if this line is a row of it. Otherwise that table is over.
    fn confirm_table(&mut self) -> Option<Table> {
        let table = self.table.take().filter(|_| self.line.is_row)?;
        if let Some(line_number) = table.empty_row {
            self.no_grid(line_number, EMPTY_ROW);
        }
        self.table = Some(Table { is_confirmed: true, empty_row: None, ..table });
        self.table
    }

    /// Reports a record that has none. Nothing from before it can be reported after that.
    fn no_grid(&mut self, line_number: u64, cause: &str) {
        self.call = None;
        self.table.take_if(|table| !table.is_confirmed);
        let damage = Found::Damage(Refusal::new(line_number, cause));
        self.found.extend([Found::Boundary, damage, Found::Boundary]);
    }

    /// In a table the next row is a fresh start. Elsewhere there is none.
    fn damage(&mut self, cause: &str) {
        (self.has_literal, self.call) = (true, None);
        self.confirm_table();
        if self.line.is_record || self.is_in_table() {
            self.found.push_back(Found::Damage(Refusal::new(self.line_number, cause)));
            self.at += lines::split_first(&self.text[self.at..]).0.len();
            (self.line.is_record, self.line.quote, self.depth) = (true, None, 0);
            self.line.grids = self.line.grids.max(1);
        } else {
            let refusal = Refusal::new(self.line_number, format_args!("{cause}; {REST_IS_LOST}"));
            self.found.push_back(Found::Damage(refusal));
            self.at = self.text.len() + 1;
        }
    }

    fn end_line(&mut self) {
        let words = self.text[self.lead_start..self.at].trim_ascii();
        if self.line.grids == 0 {
            self.line_without_grid(self.line_so_far().trim_ascii());
        } else if self.line.is_record {
            self.found.push_back(Found::Boundary);
        } else if words.last().is_some_and(|byte| b"=:".contains(byte)) {
            self.naming.note(words);
        }
        if self.line.is_record {
            self.depth = 0;
        }
        self.at += lines::end_len(&self.text[self.at..]).max(1);
        self.line_number += 1;
        self.lead_start = self.at;
        let next = lines::split_first(self.text.get(self.at..).unwrap_or_default()).0;
        let is_row = self.table.is_some_and(|table| table.has_row(next));
        self.line = Line { start: self.at, is_row, ..Line::default() };
    }

    fn line_without_grid(&mut self, words: &'a [u8]) {
        let has_words = words.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let is_rule = words.iter().all(|byte| b"|-:=+,;\" \t".contains(byte));
        if is_rule || !has_words && !self.line.is_row || words.starts_with(b"```") {
            return;
        }
        let is_comment = comment_len(words) > 0 && !self.line.is_row || words.starts_with(b"# ");
        let header = names::header(words).filter(|_| !is_comment && self.depth == 0);
        match (header, &mut self.table) {
            (Some(header), table) if header.is_sure || self.by_line && table.is_none() => {
                *table = Some(Table::new(header));
                self.naming.doubt(header.order);
            }
            (_, Some(table)) if self.line.is_row && !is_comment => {
                if table.is_confirmed {
                    self.no_grid(self.line_number, EMPTY_ROW);
                } else {
                    table.empty_row.get_or_insert(self.line_number);
                }
            }
            _ => self.naming.note(words),
        }
    }
}

const EMPTY_ROW: &str = "this row of the table has no grid";
