//! The fast path for a record of one line whose other cells are plain text.

use std::borrow::Cow;

use super::cells::{LONGEST_ID, MOST_COLUMNS};
use super::header::Header;
use crate::cli::input::decode::UTF8_BOM;
use crate::cli::input::entry::{Label, Sink};
use crate::cli::input::error::Cause;
use crate::cli::input::glance::shows_grid;
use crate::cli::input::quick::{QuickReader, Syntax};
use crate::grid::text::parse_cell;

/// What there was beside the grids, as far as the record was read.
#[derive(Default)]
pub struct Seen<'a> {
    /// Text that needs no escapes in JSON.
    id: Option<&'a [u8]>,
    expected: Option<bool>,
    pub too_large: Option<Cause>,
}

impl Seen<'_> {
    #[inline(always)]
    pub fn label(&self, line: u64) -> Label<'static> {
        let id = self.id.map(|id| Cow::Owned([b"\"", id, b"\""].concat()));
        Label { id, line, expected: self.expected }
    }
}

/// Adds the grids of the record that `padded` starts with to `sink`, and returns its length. Only
/// the first `len` bytes are text.
#[inline(always)]
pub fn record<'a>(
    padded: &'a [u8],
    len: usize,
    header: &Header,
    quick: &mut QuickReader,
    sink: &mut Sink<'_, '_>,
    seen: &mut Seen<'a>,
) -> Option<usize> {
    let text_of = |rest: &[u8]| padded[..len].get(padded.len() - rest.len()..);
    let mut rest = padded;
    for column in 0..MOST_COLUMNS {
        let is_padded = rest.starts_with(b" ");
        rest = Syntax::Cell.skip_space(rest);
        let is_quoted = rest.starts_with(b"\"");
        let cell = &rest[usize::from(is_quoted)..];
        if let Some((part, _)) = header.columns().find(|&(_, at)| at == Some(column)) {
            let after = quick.grid(cell, sink.grids(part));
            seen.too_large = quick.take_too_large(part, sink.wanted);
            rest = after.filter(|_| is_quoted || header.delimiter != b',')?;
        } else {
            let plain = plain_start(text_of(cell)?, (!is_quoted).then_some(header.delimiter))?;
            if header.id == Some(column) {
                let is_exact = !is_padded || is_quoted || header.is_padded;
                seen.id = Some(str::from_utf8(plain).ok().filter(|_| is_exact)?.as_bytes());
            } else if header.expected == Some(column) {
                seen.expected = Some(parse_cell(plain)?);
            }
            rest = &cell[plain.len()..];
        }
        if is_quoted {
            rest = rest.strip_prefix(b"\"")?;
        }
        match text_of(rest)? {
            [] | [b'\n' | b'\r', ..] => {
                let has_all = Some(column) >= header.key.max(header.lock).max(header.id)
                    && (seen.expected.is_some() || sink.wanted.answer_field().is_none());
                return has_all.then_some(padded.len() - rest.len());
            }
            [delimiter, ..] if *delimiter == header.delimiter => rest = &rest[1..],
            _ => return None,
        }
    }
    None
}

/// The text up to `delimiter`, or up to a byte that may need a closer look.
#[inline(always)]
fn plain_start(text: &[u8], delimiter: Option<u8>) -> Option<&[u8]> {
    let text = &text[..text.len().min(LONGEST_ID)];
    let ends =
        |&byte: &u8| matches!(byte, ..b' ' | b'"' | b'\\' | b'[' | b'{') || Some(byte) == delimiter;
    let plain = &text[..text.iter().position(ends).unwrap_or(text.len())];
    let has_grid = plain.contains(&b'(') && shows_grid(plain);
    (!has_grid && !plain.starts_with(UTF8_BOM)).then_some(plain)
}
