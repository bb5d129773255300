//! Text in columns.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Right,
}

/// A line for each row, with every column as wide as its widest cell. Cells may have colour.
pub fn columns(rows: &[Vec<String>], align: impl Fn(usize) -> Align) -> String {
    let width = |cell: &String| strip_str(cell).map(UnicodeWidthStr::width).sum::<usize>();
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(width).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column] - width(cell));
            match align(column) {
                Align::Left => format!("{cell}{padding}"),
                Align::Right => format!("{padding}{cell}"),
            }
        });
        format!("{}\n", Vec::from_iter(cells).join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
