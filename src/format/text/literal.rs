//! One grid literal, in the syntax of any of the contest's languages.

use memchr::{memchr2, memmem};

use super::{FLAT_LIST, operation};
use crate::Grid;
use crate::format::builder::{Builder, Flaw};
use crate::format::cell::{self, quote};

/// Why the end of a literal cannot be found.
pub type Broken = String;

pub fn closer_of(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// The length of the comment that `text` starts with; 0 if there is none. `#1` is a number.
pub fn comment_len(text: &[u8]) -> usize {
    match text {
        [b'#', b'0'..=b'9', ..] => 0,
        [b'#', ..] | [b'/', b'/', ..] => memchr2(b'\n', b'\r', text).unwrap_or(text.len()),
        [b'/', b'*', rest @ ..] => memmem::find(rest, b"*/").map_or(0, |end| end + 4),
        _ => 0,
    }
}

/// Passes white space, comments, and the backslash of a continued line.
fn skip_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        match (comment_len(text), text) {
            (0, [b'\\', b'\n' | b'\r', rest @ ..]) => text = rest,
            (0, _) => return text,
            (len, _) => text = &text[len..],
        }
    }
}

/// What stands before a row's own bracket, up to and including that bracket.
fn open_row(text: &[u8]) -> Option<(u8, &[u8])> {
    /// More than the longest type that is ever written there.
    const LONGEST: usize = 48;
    let mut len = 0;
    let closer = loop {
        match text.get(len..).filter(|_| len < LONGEST)? {
            // The brackets of `new int[]`.
            [b'[', b']', ..] if len > 0 => len += 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || b"_.:<>!& ".contains(byte) => len += 1,
            rest => break closer_of(*rest.first()?)?,
        }
    };
    let maker = text[..len].trim_ascii_end();
    let untyped = maker.split(|&byte| byte == b'<').next()?;
    let makes_a_list = match closer {
        b']' => matches!(maker, b"&" | b"vec!"),
        b'}' => maker.starts_with(b"new ") || maker.ends_with(b">"),
        _ => ["Of", ".of", "asList"].iter().any(|name| untyped.ends_with(name.as_bytes())),
    };
    (maker.is_empty() || makes_a_list).then(|| (closer, &text[len + 1..]))
}

fn split_token(text: &[u8]) -> (&[u8], &[u8]) {
    let ends = |byte: &u8| byte.is_ascii_whitespace() || b",[]{}()|#/".contains(byte);
    text.split_at(text.iter().position(ends).unwrap_or(text.len()))
}

/// Whether `text` starts with a list of cells, in which one cell may be anything.
fn starts_row(text: &[u8]) -> bool {
    let is_number = |token: &[u8]| {
        cell::parse(token).is_some() || matches!(token, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
    };
    open_row(text).is_some_and(|(_, cells)| {
        let (first, rest) = split_token(skip_blanks(cells));
        let second =
            skip_blanks(rest).strip_prefix(b",").map(|rest| split_token(skip_blanks(rest)));
        is_number(first) || second.is_some_and(|(second, _)| is_number(second))
    })
}

/// Whether `text`, which starts with an opening bracket, starts a list of rows. Code that builds
/// a board, such as `[[0] * n for ...]`, does not.
pub fn starts_grid(text: &[u8]) -> bool {
    let first_row = skip_blanks(&text[1..]);
    starts_row(first_row)
        && open_row(first_row).is_some_and(|(_, cells)| {
            let after_one = split_token(skip_blanks(cells)).1.trim_ascii_start();
            let after_row = after_one.strip_prefix(b"]").unwrap_or(after_one).trim_ascii_start();
            !after_row.starts_with(b"*") && !after_row.starts_with(b"for ")
        })
}

/// Whether `text` starts with a row and a comma, and then more rows as wide, as a grid does whose
/// first bracket is lost or has come too late.
pub fn starts_loose_rows(text: &[u8]) -> bool {
    let Some((width, rest)) = row_width(text).filter(|_| !text.starts_with(b"(")) else {
        return false;
    };
    skip_blanks(rest).strip_prefix(b",").map(skip_blanks).is_some_and(|next| {
        let inside = next.strip_prefix(&text[..1]).map(skip_blanks);
        [Some(next), inside].into_iter().flatten().filter_map(row_width).any(|row| row.0 == width)
    })
}

/// The number of cells in the row that `text` starts with, and what follows it.
fn row_width(text: &[u8]) -> Option<(usize, &[u8])> {
    let mut cells = Builder::default();
    let rest = starts_row(text).then(|| row(text, &mut cells).ok())??;
    Some((cells.size().1, rest))
}

/// Reads the literal that `text` starts with, after the words `lead`, and returns its length.
pub fn grid(lead: &[u8], text: &[u8]) -> Result<(usize, Result<Grid, Flaw>), Broken> {
    let mut builder = Builder::default();
    let closer = text.first().copied().and_then(closer_of);
    let first_row = skip_blanks(&text[1..]);
    let (mut rest, mut has_comma) = (first_row, false);
    while rest.first().copied() != closer {
        rest = skip_blanks(row(rest, &mut builder)?);
        has_comma |= rest.starts_with(b",");
        rest = rest.strip_prefix(b",").map_or(rest, skip_blanks);
    }
    rest = &rest[1..];

    // Parentheses around one bare list, as in `np.array([0, 1])`, make no list of it.
    let is_bare = first_row.first().copied().and_then(closer_of).is_some();
    if closer == Some(b')') && is_bare && builder.size().0 == 1 && !has_comma {
        builder.fail(|| FLAT_LIST.to_owned());
    }
    if let Some(flaw) = operation::flaw(lead, rest) {
        builder.fail(|| flaw.to_owned());
    }
    // A bracket too many would otherwise drop the rows after it.
    let next = rest.trim_ascii_start();
    let next = next.strip_prefix(b",").map_or(next, skip_blanks);
    if next.first() == first_row.first()
        && row_width(next).is_some_and(|row| row.0 == builder.size().1)
    {
        return Err("a grid is closed, and then another of its rows follows".to_owned());
    }
    Ok((text.len() - rest.len(), builder.finish()))
}

/// Reads a row, and returns what follows.
fn row<'a>(text: &'a [u8], builder: &mut Builder) -> Result<&'a [u8], Broken> {
    let (closer, mut rest) = open_row(text).ok_or_else(|| unexpected(text, "a row or its end"))?;
    loop {
        rest = skip_blanks(rest);
        if rest.first() == Some(&closer) {
            builder.end_row();
            return Ok(&rest[1..]);
        }
        let (token, after) = split_token(rest);
        if token.is_empty() && !after.starts_with(b",") {
            return Err(unexpected(rest, "a cell or the end of a row"));
        }
        builder.cell(token);
        let after = skip_blanks(after);
        rest = after.strip_prefix(b",").unwrap_or(after);
    }
}

fn unexpected(text: &[u8], expected: &str) -> Broken {
    if text.is_empty() {
        return "a grid is cut short".to_owned();
    }
    let found = quote(text.split(u8::is_ascii_whitespace).next().unwrap_or_default());
    format!("a grid has {found} where {expected} should be")
}
