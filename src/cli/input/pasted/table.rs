//! Tables among pasted text.

use std::mem;

use crate::Part;
use crate::cli::input::names::{self, Name, Weight};

const LONGEST_HEADER: usize = 1 << 16;

/// What a table says of a grid in one of its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Named(Name),
    /// The table has no header that names its columns.
    Unnamed,
    /// The header speaks against the key coming first, and does not settle the order.
    Contested,
    /// The header names fewer grids than this row has.
    Extra,
}

/// A line that names a key and a lock in cells of their own. It may yet turn out to be prose.
struct Header {
    delimiter: u8,
    cells: usize,
    /// One for each grid in a row.
    parts: Vec<Part>,
    is_contested: bool,
    /// How far it is trusted, once a row with a grid has shown that it is a table's.
    weight: Option<Weight>,
    /// Whether only rows have followed it, or the last row with a grid.
    is_unbroken: bool,
    /// The rows with no grid that are not yet reported.
    empty_rows: Vec<u32>,
}

pub struct Tables {
    header: Option<Header>,
    is_row: bool,
    /// How many `---` lines are yet to come of those around a Markdown file's front matter.
    fences: u8,
}

impl Tables {
    pub fn new(text: &[u8]) -> Self {
        let fences = if text.trim_ascii_start().starts_with(b"---") { 2 } else { 0 };
        Self { header: None, is_row: false, fences }
    }

    /// Tells whether a line is a row of a table.
    pub fn starts_row(&mut self, line: &[u8]) -> bool {
        self.is_row = self.header.as_ref().is_some_and(|header| {
            let before_grids = line.split(|byte| b"\"[{".contains(byte)).next().unwrap_or_default();
            let is_code = names::is_call(before_grids) || before_grids.contains(&b'=');
            match header.delimiter {
                b'|' if header.is_unbroken => line.contains(&b'|'),
                b'|' => line.contains(&b'|') && !line.windows(2).any(|it| it == b"||"),
                b'\t' => line.contains(&b'\t') && (!is_code || line.trim_ascii().contains(&b'\t')),
                delimiter => line.contains(&delimiter) && !is_code,
            }
        });
        self.is_row || line.starts_with(b"|")
    }

    /// Takes note of that line, which starts at `node` and has so many `grids`. `count` tells how
    /// often a mark stands outside them. Returns the rows that are now known to lack their grids.
    pub fn end_line(
        &mut self,
        line: &[u8],
        node: u32,
        grids: usize,
        count: impl Fn(u8) -> usize,
    ) -> Vec<u32> {
        let is_rule = line.iter().all(|byte| b"|-:=+,;\" \t".contains(byte));
        let is_comment =
            [&b"# "[..], b"//", b"/*"].iter().any(|mark| line.trim_ascii_start().starts_with(mark));
        if self.fences > 0 && line.trim_ascii() == b"---" {
            self.fences -= 1;
            self.header.take_if(|it| it.weight.is_none() && it.delimiter == b',');
        } else if grids > 0 {
            self.header.take_if(|_| !self.is_row);
        } else if let Some(header) = Header::new(line).filter(|_| !is_comment) {
            self.header = Some(header);
            return Vec::new();
        } else if !is_rule {
            // A sentence that mentions the lock first speaks only of the grids right under it.
            self.header.take_if(|it| it.is_contested && it.weight.is_none());
        }
        let Some(header) = &mut self.header else { return Vec::new() };
        if grids > 0 && header.weight.is_none() {
            let is_as_wide =
                header.delimiter == b'\t' || count(header.delimiter) + 1 >= header.cells;
            let is_table = header.is_unbroken && is_as_wide;
            header.weight = Some(if is_table { Weight::Code } else { Weight::Prose });
        }
        header.is_unbroken = grids > 0
            || header.is_unbroken && (self.is_row || line.is_empty() && header.delimiter != b'|');
        if grids == 0 && self.is_row && !is_rule && !is_comment {
            if !header.is_unbroken {
                self.header.take_if(|it| it.delimiter == b'|');
                return Vec::new();
            } else if line.split(|&it| it == header.delimiter).count() >= header.cells {
                header.empty_rows.push(node);
            }
        }
        if header.weight.is_some() { mem::take(&mut header.empty_rows) } else { Vec::new() }
    }

    /// The column of one of the grids in the line that has just ended.
    pub fn column(&self, line: &[u8], index: usize) -> Option<Column> {
        let Some(header) = &self.header else {
            return line.starts_with(b"|").then_some(Column::Unnamed);
        };
        Some(match header.parts.get(index) {
            None => Column::Extra,
            Some(_) if header.is_contested => Column::Contested,
            Some(&part) => Column::Named(Name::new(part, header.weight?)),
        })
    }
}

impl Header {
    fn new(line: &[u8]) -> Option<Self> {
        if line.len() > LONGEST_HEADER || line.contains(&b'=') {
            return None;
        }
        b"|\t;,".iter().filter(|it| line.contains(it)).find_map(|&delimiter| {
            let cells = || line.split(move |&byte| byte == delimiter);
            if cells().any(|cell| names::is_call(cell) && !cell.contains(&b')')) {
                return None;
            }
            // Labels outrank mentions. Mentions among other words cannot put the lock first.
            let names = |labels_only: bool| {
                let names = cells().filter_map(names::column);
                Vec::from_iter(names.filter(|it| it.is_label() || !labels_only))
            };
            let is_word = |cell: &[u8]| {
                cell.trim_ascii().iter().all(|it| names::is_letter(it) || b"`*\"".contains(it))
            };
            let has_both = |names: &Vec<Name>| names.iter().any(|name| name.part != names[0].part);
            let names = [true, false].into_iter().map(names).find(has_both)?;
            let is_prose = !names.iter().all(|name| name.is_label()) && !cells().all(is_word);
            if is_prose && names[0].part == Part::Key && delimiter == b',' {
                return None;
            }
            let parts = Vec::from_iter(names.iter().map(|name| name.part));
            Some(Self {
                delimiter,
                cells: cells().filter(|it| !it.trim_ascii().is_empty()).count(),
                is_contested: is_prose && parts[0] == Part::Lock
                    || parts.chunks(2).any(|pair| pair.first() == pair.last()),
                parts,
                weight: None,
                is_unbroken: true,
                empty_rows: Vec::new(),
            })
        })
    }
}
