//! One grid literal, in the syntax of any of the contest's languages.

use memchr::memchr2_iter;

use super::lexer::Lexer;
use crate::Grid;
use crate::format::builder::Builder;
use crate::format::cell::{self, is_string_row, quote};
use crate::format::error::{Cause, Flaw};
use crate::format::names::is_letter;

pub fn closer_of(opener: u8) -> Option<u8> {
    b"[{(".iter().position(|&it| it == opener).map(|at| b"]})"[at])
}

/// Reads the literal whose first bracket the lexer is at, if there is one. The outer error is for
/// one whose end cannot be found; the lexer is then where it went wrong.
pub fn read(lexer: &mut Lexer<'_>) -> Option<Result<Result<Grid, Flaw>, Cause>> {
    let before = &lexer.text[..lexer.at];
    let is_attached = before
        .last()
        .is_some_and(|last| is_letter(last) && last.is_ascii() || b")]".contains(last));
    let mut inside = lexer.clone();
    inside.at += 1;
    let first_row = inside.skip_blanks().clone();
    // The parentheses of a call hold arguments, and the brackets after a name hold an index.
    let is_list = !is_attached || lexer.rest()[0] == b'{' || makes_list(before);
    if !(starts_rows(first_row.clone()) || is_list && starts_strings(first_row.clone())) {
        return (!is_attached && starts_loose_rows(lexer.clone())).then_some(Err(Cause::LooseRows));
    }
    let is_array = [&b"array"[..], b"tensor"].iter().any(|name| before.ends_with(name));
    (is_list || is_array || lexer.rest()[0] == b'[').then(|| grid(lexer, first_row))
}

fn makes_list(function: &[u8]) -> bool {
    ["Of", ".of", "asList"].iter().any(|name| function.ends_with(name.as_bytes()))
        || function.ends_with(b">")
}

/// Passes what stands before a row's own bracket and that bracket, and returns its closer.
fn open_row(lexer: &mut Lexer<'_>) -> Option<u8> {
    /// More than the longest type that is ever written there.
    const LONGEST: usize = 48;
    let (text, mut len) = (lexer.rest(), 0);
    let closer = loop {
        match text.get(len..).filter(|_| len < LONGEST)? {
            // The brackets of `new int[]`.
            [b'[', b']', ..] if len > 0 => len += 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || b"_.:<>!& ".contains(byte) => len += 1,
            rest => break closer_of(*rest.first()?)?,
        }
    };
    let maker = text[..len].trim_ascii_end();
    let makes_a_list = match closer {
        b']' => matches!(maker, b"&" | b"vec!"),
        b'}' => maker.starts_with(b"new ") || maker.ends_with(b">"),
        _ => makes_list(maker.split(|&byte| byte == b'<').next()?),
    };
    if !maker.is_empty() && !makes_a_list {
        return None;
    }
    lexer.at += len + 1;
    Some(closer)
}

/// Whether a list of numbers comes next, in which one may be anything. Code that builds a board,
/// such as `[0] * n` or `[0 for ...]`, is none.
fn starts_rows(mut lexer: Lexer<'_>) -> bool {
    let is_number = |it: &[u8]| {
        cell::parse(it).is_some() || matches!(it, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
    };
    let Some(closer) = open_row(&mut lexer) else { return false };
    let first = lexer.skip_blanks().cell();
    if lexer.eat(b',') {
        return is_number(first) || is_number(lexer.skip_blanks().cell());
    }
    let is_closed = lexer.eat(closer);
    let next = lexer.rest().trim_ascii_start();
    (is_number(first) || is_closed && is_string_row(first))
        && !next.starts_with(b"*")
        && !next.starts_with(b"for ")
}

/// Whether rows as strings come next, of which the first may be damaged.
fn starts_strings(mut lexer: Lexer<'_>) -> bool {
    let first = lexer.cell();
    is_string_row(first)
        || first.starts_with(b"\"") == first.ends_with(b"\"") && lexer.eat(b',') && {
            let second = lexer.skip_blanks().cell();
            is_string_row(second)
                && first.first() == second.first()
                && first.iter().any(|it| b"01".contains(it))
        }
}

/// Whether a row and a comma come next, and then more rows as wide, as in a grid whose first
/// bracket is lost or has come too late.
fn starts_loose_rows(mut lexer: Lexer<'_>) -> bool {
    let opener = lexer.rest()[0];
    opener != b'('
        && row_width(&mut lexer).is_some_and(|width| {
            lexer.eat(b',')
                && (row_width(&mut lexer.skip_blanks().clone()) == Some(width)
                    || lexer.eat(opener) && row_width(lexer.skip_blanks()) == Some(width))
        })
}

/// Passes a sound row, and returns its width.
fn row_width(lexer: &mut Lexer<'_>) -> Option<usize> {
    let mut cells = Builder::default();
    let is_row = starts_rows(lexer.clone()) && row(lexer, &mut cells).is_ok();
    (is_row && cells.flaw.is_none()).then_some(cells.cols)
}

fn grid<'a>(lexer: &mut Lexer<'a>, first_row: Lexer<'a>) -> Result<Result<Grid, Flaw>, Cause> {
    let (start, opener, row_start) = (lexer.at, lexer.rest()[0], first_row.rest()[0]);
    let closer = closer_of(opener).unwrap_or_default();
    let (mut builder, mut has_comma) = (Builder::default(), false);
    *lexer = first_row;
    while !lexer.eat(closer) {
        row(lexer, &mut builder)?;
        has_comma |= lexer.eat(b',');
        if let Some(flaw @ (Flaw::TooWide | Flaw::TooTall)) = &builder.flaw {
            // The rest may be hundreds of megabytes, so only its brackets are looked at.
            let (text, mut depth) = (&lexer.text[start..], 0_i64);
            let end = memchr2_iter(opener, closer, text).find(|&at| {
                depth += if text[at] == opener { 1 } else { -1 };
                depth == 0
            });
            lexer.at = end.map_or(lexer.text.len(), |end| lexer.at.max(start + end + 1));
            return end.map(|_| Err(flaw.clone())).ok_or(Cause::CutShort);
        }
    }
    // Parentheses around one bare list, as in `np.array([0, 1])`, make no list of it.
    if opener == b'(' && !row_start.is_ascii_alphabetic() && builder.rows == 1 && !has_comma {
        builder.fail(Flaw::Flat);
    }
    // A bracket too many would otherwise drop the rows after it.
    let mut next = lexer.clone();
    next.eat(b',');
    if next.skip_blanks().rest().first() == Some(&row_start)
        && row_width(&mut next) == Some(builder.cols)
    {
        return Err(Cause::RowAfterGrid);
    }
    Ok(builder.finish())
}

fn row(lexer: &mut Lexer<'_>, builder: &mut Builder) -> Result<(), Cause> {
    if let [open @ (b'"' | b'\''), ..] = lexer.rest()
        && let [_, cells @ .., close] = lexer.clone().cell()
        && open == close
    {
        builder.joined_cells(cells);
        lexer.at += cells.len() + 2;
    } else {
        let closer = open_row(lexer).ok_or_else(|| unexpected(lexer, "a row or its end"))?;
        while !lexer.eat(closer) && builder.col <= Grid::MAX_SIDE {
            let cell = lexer.cell();
            if !lexer.eat(b',') && cell.is_empty() {
                return Err(unexpected(lexer, "a cell or the end of a row"));
            }
            builder.cell(cell);
        }
    }
    if builder.col > Grid::MAX_SIDE {
        builder.flaw = Some(Flaw::TooWide);
    }
    builder.end_row();
    Ok(())
}

fn unexpected(lexer: &Lexer<'_>, expected: &'static str) -> Cause {
    /// More than a message shows.
    const ENOUGH: usize = 128;
    let start = &lexer.rest()[..lexer.rest().len().min(ENOUGH)];
    let found = start.split(u8::is_ascii_whitespace).next().filter(|it| !it.is_empty());
    found.map_or(Cause::CutShort, |found| Cause::Unexpected { found: quote(found), expected })
}
