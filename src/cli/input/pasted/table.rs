//! A table in pasted text: a header that names the key and the lock, and a line for each puzzle.

use crate::cli::input::columns::Columns;
use crate::cli::input::lines::{self, Text};
use crate::cli::input::record::{Sink, Wanted};
use crate::cli::input::{literal, names, offset};

/// How many rows may come before the first that has its grids.
const LOOKED_AT: usize = 10;
const LONGEST_HEADER: usize = 1 << 10;
const MOST_COLUMNS: usize = 1 << 10;

struct PastedTable<'a> {
    delimiter: u8,
    columns: Columns,
    /// All that follows the header's line.
    rest: &'a [u8],
}

/// The length of the table that `text` starts with, if there is one.
pub fn len(text: &[u8], wanted: Wanted) -> Option<usize> {
    let last = PastedTable::new(text, wanted)?.rows().last()?;
    Some(offset(text, last) + last.len())
}

/// Adds the rows of the table at `at`.
pub fn read(text: &Text<'_>, at: u32, sink: &mut Sink<'_, '_>) {
    let Some(table) = PastedTable::new(&text.bytes[at as usize..], sink.wanted) else { return };
    for row in table.rows() {
        let line = text.line(offset(text.bytes, row) as u32);
        table.columns.add_row(&cells(row, table.delimiter), line, sink);
    }
}

impl<'a> PastedTable<'a> {
    fn new(text: &'a [u8], wanted: Wanted) -> Option<Self> {
        let header = lines::after(text, 0, LONGEST_HEADER);
        if header.contains(&b'=') || literal::is_in(header) {
            return None;
        }
        names::words(header).find_map(names::named)?;
        b"|\t;, ".iter().find_map(|&delimiter| {
            let mut cells = header.contains(&delimiter).then(|| cells(header, delimiter))?;
            // pandas prints an index, which has no name.
            if delimiter == b' '
                && header.starts_with(b" ")
                && text[header.len()..].trim_ascii_start().starts_with(b"0 ")
            {
                cells.insert(0, b"");
            }
            // With spaces, a header may be any sentence. Its columns matter only for an id.
            let columns =
                Columns::new(&cells, wanted).filter(|it| delimiter != b' ' || it.id.is_some())?;
            let table = Self { delimiter, columns, rest: &text[header.len()..] };
            let has_grids = |row: &[u8]| columns.has_grids(&self::cells(row, delimiter));
            table.rows().take(LOOKED_AT).any(has_grids).then_some(table)
        })
    }

    /// The lines up to one that is something else: another header, code or prose.
    fn rows(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let &Self { delimiter, columns, rest } = self;
        lines::split(rest).filter(|line| !line.trim_ascii().is_empty()).take_while(move |line| {
            let cells = cells(line, delimiter);
            let is_row = match delimiter {
                b'|' | b'\t' => cells.len() > 1 || line.trim_ascii_start().starts_with(b"|"),
                _ => {
                    columns.has_grids(&cells)
                        || cells.len() == columns.count && !line.contains(&b'=')
                }
            };
            is_row && columns.another(&cells).is_none()
        })
    }
}

/// Splits a line at the delimiters outside brackets and quotes, and takes Markdown off each cell.
fn cells(line: &[u8], delimiter: u8) -> Vec<&[u8]> {
    let line = match (delimiter, line.trim_ascii()) {
        (b'|', [b'|', inside @ .., b'|'] | [b'|', inside @ ..] | inside) => inside,
        _ => line,
    };
    let (mut depth, mut is_quoted) = (0_usize, false);
    let cells = line.split(|&byte| {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        // No grid has a bar or a tab in it, so damage cannot hide those.
        byte == delimiter && (depth == 0 && !is_quoted || b"|\t".contains(&byte))
    });
    let cells = cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).take(MOST_COLUMNS);
    Vec::from_iter(cells.map(|cell| {
        let mut cell = cell.trim_ascii();
        while let [open @ (b'*' | b'`' | b'"' | b'$'), inside @ .., close] = cell
            && open == close
        {
            cell = inside;
        }
        cell
    }))
}
