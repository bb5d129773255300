//! Tables among pasted text.

use super::tree::Literal;
use crate::Part;
use crate::format::error::{Cause, Refusal};
use crate::format::names::{self, Name};

const LONGEST_HEADER: usize = 1 << 16;

/// What a table says of a grid in one of its rows.
#[derive(Clone, Copy)]
pub enum Column {
    Named(Name),
    /// The table has no header that names its columns.
    Unnamed,
    /// The header names fewer grids than this row has.
    Extra,
}

/// A line that names a key and a lock in cells of their own. It may yet turn out to be prose.
struct Header {
    delimiter: u8,
    cells: usize,
    names: Vec<Name>,
    /// Whether a row with a grid has shown that it is a table's.
    is_confirmed: bool,
    /// Whether only rows have followed it so far.
    is_unbroken: bool,
    /// The rows with no grid that are not yet reported.
    empty_rows: Vec<(usize, Refusal)>,
}

#[derive(Default)]
pub struct Tables {
    header: Option<Header>,
    is_row: bool,
}

impl Tables {
    /// Tells whether a line is a row of a table.
    pub fn starts_row(&mut self, line: &[u8]) -> bool {
        self.is_row = self.header.as_ref().is_some_and(|header| {
            let before_grids = line.split(|byte| b"\"[{".contains(byte)).next().unwrap_or_default();
            let is_code = is_call(before_grids) || before_grids.contains(&b'=');
            match header.delimiter {
                b'|' => line.contains(&b'|'),
                b'\t' => line.contains(&b'\t') && (!is_code || line.trim_ascii().contains(&b'\t')),
                delimiter => line.contains(&delimiter) && !is_code,
            }
        });
        self.is_row || line.starts_with(b"|")
    }

    /// Gives each literal of that line its column, or else sees whether it is a header or an empty row.
    pub fn end_line(
        &mut self,
        line: &[u8],
        at: (usize, u64),
        literals: &mut [Literal],
        strays: &mut Vec<(usize, Refusal)>,
    ) {
        let is_rule = line.iter().all(|byte| b"|-:=+,;\" \t".contains(byte));
        let is_comment =
            [&b"# "[..], b"//", b"/*"].iter().any(|mark| line.trim_ascii_start().starts_with(mark));
        if !literals.is_empty() {
            self.header.take_if(|_| !self.is_row);
        } else if let Some(header) = Header::new(line).filter(|_| !is_comment) {
            self.header = Some(header);
            return;
        }
        for (index, literal) in literals.iter_mut().enumerate() {
            let column = |header: &Header| {
                header.names.get(index).map_or(Column::Extra, |&it| Column::Named(it))
            };
            literal.column = self
                .header
                .as_ref()
                .map(column)
                .or(line.starts_with(b"|").then_some(Column::Unnamed));
        }
        let Some(header) = &mut self.header else { return };
        header.is_confirmed |= !literals.is_empty();
        header.is_unbroken = !literals.is_empty()
            || header.is_unbroken && (self.is_row || line.is_empty() && header.delimiter != b'|');
        if literals.is_empty() && self.is_row && !is_rule && !is_comment {
            if !header.is_unbroken {
                self.header.take_if(|it| it.delimiter == b'|');
                return;
            } else if line.split(|&it| it == header.delimiter).count() >= header.cells {
                header.empty_rows.push((at.0, Cause::EmptyRow.at(at.1)));
            }
        }
        if header.is_confirmed {
            strays.append(&mut header.empty_rows);
        }
    }
}

impl Header {
    fn new(line: &[u8]) -> Option<Self> {
        if line.len() > LONGEST_HEADER || line.contains(&b'=') {
            return None;
        }
        b"|\t;,".iter().filter(|it| line.contains(it)).find_map(|&delimiter| {
            let cells = || line.split(move |&byte| byte == delimiter);
            // Labels outrank mentions. Mentions among other words cannot put the lock first.
            let names = |is_sure: bool| {
                Vec::from_iter(
                    cells().filter_map(names::column).filter(|it| it.is_sure || !is_sure),
                )
            };
            let is_word = |cell: &[u8]| {
                cell.trim_ascii().iter().all(|it| names::is_letter(it) || b"`*\"".contains(it))
            };
            let has_both = |names: &Vec<Name>| names.iter().any(|name| name.part != names[0].part);
            let mut names = [true, false].into_iter().map(names).find(has_both)?;
            let is_prose = !names.iter().all(|name| name.is_sure) && !cells().all(is_word);
            if is_prose && names[0].part == Part::Key && delimiter == b',' {
                return None;
            } else if is_prose && names[0].part == Part::Lock
                || names.len() % 2 == 1
                || names.chunks(2).any(|pair| pair[0].part == pair[1].part)
            {
                names.fill(Name::mention(Part::Lock));
            }
            names.iter_mut().for_each(|name| *name = Name::mention(name.part));
            let (cells, empty_rows) = (cells().filter(|it| !it.is_empty()).count(), Vec::new());
            Some(Self {
                delimiter,
                cells,
                names,
                is_confirmed: false,
                is_unbroken: true,
                empty_rows,
            })
        })
    }
}

/// Whether a word runs into a parenthesis, as a function's name does.
pub fn is_call(words: &[u8]) -> bool {
    words.windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(')
}
