//! Telling a grid literal from the other brackets in code, and a whole one from a damaged one.

use super::lexer::Lexer;
use crate::cli::input::error::Cause;
use crate::cli::input::glance::is_string_row;
use crate::cli::input::names::is_letter;
use crate::grid::text::{Builder, makes_list, parse_cell};

/// What starts at an opening bracket.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Grid,
    /// Rows whose first bracket is lost, or has come too late.
    LooseRows,
}

/// The literal whose first bracket the lexer is at, if there is one.
pub fn start(lexer: Lexer<'_>) -> Option<Start> {
    let (before, opener) = (&lexer.text[..lexer.at], lexer.rest()[0]);
    let is_attached = before
        .last()
        .is_some_and(|last| is_letter(last) && last.is_ascii() || b")]".contains(last));
    let first_row = *Lexer { at: lexer.at + 1, ..lexer }.skip_blanks();
    // The parentheses of a call hold arguments, and the brackets after a name hold an index.
    let is_list = !is_attached || opener == b'{' || makes_list(before);
    if !(starts_row(first_row) || is_list && starts_strings(first_row)) {
        return (!is_attached && starts_loose_rows(lexer)).then_some(Start::LooseRows);
    }
    let is_array = [&b"array"[..], b"tensor"].iter().any(|name| before.ends_with(name));
    (is_list || is_array || opener == b'[').then_some(Start::Grid)
}

/// Passes a literal. An error is for one whose end cannot be found; the lexer is then where it broke.
pub fn read(lexer: &mut Lexer<'_>, start: Start) -> Result<Builder, Cause> {
    if start == Start::LooseRows {
        return Err(Cause::LooseRows);
    }
    let row_start = Lexer { at: lexer.at + 1, ..*lexer }.skip_blanks().rest()[0];
    let mut builder = Builder::default();
    lexer.grid(&mut builder).map_err(|expected| Cause::unexpected(lexer.rest(), expected))?;

    // A bracket too many, or one turned round, would otherwise drop the rows after it.
    let mut next = *lexer;
    let has_comma = next.eat(b',');
    let has_row = next.skip_blanks().rest().first() == Some(&row_start)
        && row_width(&mut { next }) == Some(builder.cols);
    // After a comma, one or two cells may be the expected answer and the like.
    let has_cells = (!has_comma || builder.cols > 2) && ends_row(next, builder.cols);
    if has_row || has_cells { Err(Cause::RowAfterGrid) } else { Ok(builder) }
}

/// Whether so many cells come next, and then a closing bracket.
fn ends_row(mut lexer: Lexer<'_>, cols: usize) -> bool {
    let passes_cell = |_| {
        let is_cell = parse_cell(lexer.skip_blanks().token()).is_some();
        lexer.eat(b',');
        is_cell
    };
    cols > 1 && (0..cols).all(passes_cell) && b"]})".iter().any(|&closer| lexer.eat(closer))
}

/// Whether a list of numbers comes next, in which one may be anything. Code that builds a board,
/// such as `[0] * n` or `[0 for ...]`, is none.
fn starts_row(mut lexer: Lexer<'_>) -> bool {
    let is_number = |it: &[u8]| {
        matches!(it, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) || parse_cell(it).is_some()
    };
    let Some(closer) = lexer.open_list() else { return false };
    let first = lexer.skip_blanks().token();
    if lexer.eat(b',') {
        return is_number(first) || is_number(lexer.skip_blanks().token());
    }
    let is_closed = lexer.eat(closer);
    let next = lexer.rest().trim_ascii_start();
    (is_number(first) || is_closed && is_string_row(first))
        && !next.starts_with(b"*")
        && !next.starts_with(b"for ")
}

/// Whether rows as strings come next, of which the first may be damaged.
fn starts_strings(mut lexer: Lexer<'_>) -> bool {
    let first = lexer.token();
    is_string_row(first)
        || first.starts_with(b"\"") == first.ends_with(b"\"") && lexer.eat(b',') && {
            let second = lexer.skip_blanks().token();
            is_string_row(second)
                && first.first() == second.first()
                && first.iter().any(|it| b"01".contains(it))
        }
}

/// Whether a row and a comma come next, and then more rows as wide.
fn starts_loose_rows(mut lexer: Lexer<'_>) -> bool {
    let opener = lexer.rest()[0];
    opener != b'('
        && row_width(&mut lexer).is_some_and(|width| {
            lexer.eat(b',')
                && (row_width(&mut { *lexer.skip_blanks() }) == Some(width)
                    || lexer.eat(opener) && row_width(lexer.skip_blanks()) == Some(width))
        })
}

/// Passes a valid row, and returns its width.
fn row_width(lexer: &mut Lexer<'_>) -> Option<usize> {
    let mut cells = Builder::default();
    let is_row = starts_row(*lexer) && lexer.row(&mut cells).is_ok();
    (is_row && cells.flaw.is_none()).then_some(cells.cols)
}
