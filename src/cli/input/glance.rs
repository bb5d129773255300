//! Telling at a glance whether text holds a grid.

use crate::grid::text::parse_cell;

/// Whether text that is not read, such as a comment, seems to hold a grid or a row of one.
pub fn shows_grid(text: &[u8]) -> bool {
    memchr::memchr3_iter(b'[', b'{', b'(', text).any(|at| {
        let (before, inside) = (text[..at].trim_ascii_end(), text[at + 1..].trim_ascii_start());
        let is_doubled = before.last() == Some(&text[at]);
        let is_list = text[at] != b'(' || before.ends_with(b"Of") || before.ends_with(b".of");
        let is_row = is_list || matches!(before.last(), Some(b'[' | b'{' | b'('));
        let len = inside.iter().position(|byte| b", \t\r\n[]{}()".contains(byte));
        let (first, rest) = inside.split_at(len.unwrap_or(inside.len()));
        let second = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
        let has_second = second.first().is_some_and(|byte| b"01tfTF".contains(byte));
        is_list && is_string_row(first)
            || (is_doubled || is_row && has_second) && parse_cell(first).is_some()
    })
}

/// Whether `text` is two or more cells in quotes, as `"011"` is.
pub fn is_string_row(text: &[u8]) -> bool {
    matches!(text, [open @ (b'"' | b'\''), cells @ .., close]
        if open == close && cells.len() > 1 && cells.iter().all(|cell| b"01".contains(cell)))
}

/// Whether a line has two or more digits 0 and 1, and otherwise only separators.
pub fn is_plain_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b"01 \t,;[]".contains(byte))
        && line.iter().filter(|it| it.is_ascii_digit()).nth(1).is_some()
}
