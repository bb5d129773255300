//! Grid literals: telling one from other brackets, reading one, and writing one.

use super::record::Cause;
use crate::grid::WORD;
use crate::grid::text::{Blanks, Builder, Expected, Flaw, Reader, parse_cell, quote};
use crate::{Grid, Part};

/// Whether a list comes next that is meant as a grid, though it may be a bad one: its first row has
/// a number in its first two cells, or one of its first two rows is a string of cells.
pub(super) fn is_next(mut reader: Reader<'_, impl Blanks>) -> bool {
    let is_number = |cell: &[u8]| {
        matches!(cell, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
            || parse_cell(cell).is_some()
            || cell.starts_with(b"np.")
    };
    let is_row = |row: &[u8]| matches!(row, [b'"' | b'\'', cells @ .., _] if cells.len() > 1 && cells.iter().all(|it| b"01".contains(it)));
    if reader.open_list().is_none() {
        return false;
    }
    reader.open_conversions();
    let is_list = reader.skip_blanks().open_list().is_some();
    let is_item = |item: &[u8]| if is_list { is_number(item) } else { is_row(item) };
    is_item(reader.skip_blanks().token())
        || reader.eat(b',') && is_item(reader.skip_blanks().token())
}

/// Whether a cell of a table starts as a grid does.
pub(super) fn starts(cell: &[u8]) -> bool {
    let mut reader = Reader::new(cell);
    _ = b"\"'`".iter().any(|&quote| reader.eat(quote));
    reader.open_conversions();
    is_next(*reader.skip_blanks())
}

/// Whether a grid starts anywhere in `text`.
pub(super) fn is_in(text: &[u8]) -> bool {
    let mut brackets = memchr::memchr3_iter(b'[', b'{', b'(', text);
    starts(text) || brackets.any(|at| is_next(Reader::new(&text[at..])))
}

/// Whether a cell of a table is a valid grid.
pub(super) fn is_grid(cell: &[u8]) -> bool {
    starts(cell) && whole(cell, Part::Grid).is_ok()
}

/// Reads a text that is one grid and nothing else.
pub fn whole(text: &[u8], part: Part) -> Result<Grid, Cause> {
    let (mut reader, mut builder) = (Reader::new(text), Builder::default());
    match reader.whole_grid(&mut builder) {
        Ok(()) => builder.finish().map_err(|flaw| format!("{part} {flaw}")),
        Err(Expected::Row) if builder.rows == 0 && is_flat(Reader::new(text.trim_ascii())) => {
            Err(format!("{part} {}", Flaw::Flat))
        }
        Err(Expected::Row) if builder.rows == 0 => {
            Err(format!("{part} is {}, but a grid is an array of rows", quote(text.trim_ascii())))
        }
        Err(expected) => Err(broken(part, reader.rest(), expected)),
    }
}

/// Whether one list of cells comes next.
pub(super) fn is_flat(mut reader: Reader<'_, impl Blanks>) -> bool {
    let mut row = Builder::default();
    reader.row(&mut row).is_ok() && row.flaw.is_none() && row.cols > 1
}

/// What to say of a literal that broke off where `rest` starts.
pub(super) fn broken(part: Part, rest: &[u8], expected: Expected) -> Cause {
    // More than a message shows.
    let start = &rest[..rest.len().min(128)];
    let Some(found) = start.split(u8::is_ascii_whitespace).next().filter(|it| !it.is_empty())
    else {
        return format!("{part} is cut short");
    };
    let expected = match expected {
        Expected::Row => "a row or its end",
        Expected::Cell => "a cell or the end of a row",
        Expected::Parenthesis => "a closing parenthesis",
        Expected::End => return format!("{part} is closed, and then {} follows", quote(start)),
    };
    format!("{part} has {} where {expected} should be", quote(found))
}

/// The text of every four cells, each with its comma.
const NIBBLES: [[u8; 8]; 16] = {
    let mut texts = [*b"0,0,0,0,"; 16];
    let mut cell = 0;
    while cell < 16 * 4 {
        texts[cell / 4][cell % 4 * 2] += ((cell / 4) >> (cell % 4) & 1) as u8;
        cell += 1;
    }
    texts
};

/// Appends `grid` as `[[0,1],[1,0]]`.
pub fn write(out: &mut Vec<u8>, grid: &Grid) {
    let view = grid.view();
    out.push(b'[');
    for row in 0..grid.rows() {
        out.extend_from_slice(if row == 0 { b"[" } else { b",[" });
        let last_comma = out.len() + 2 * grid.cols() - 1;
        for col in (0..grid.cols()).step_by(4) {
            let cells = view.strip(col / WORD)[row] >> (col % WORD) & 0xf;
            out.extend_from_slice(&NIBBLES[cells as usize]);
        }
        out.truncate(last_comma);
        out.push(b']');
    }
    out.push(b']');
}
