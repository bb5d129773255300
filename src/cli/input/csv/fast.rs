//! The fast path for a record of one line whose other cells are plain text.

use std::borrow::Cow;

use super::Header;
use super::cells::MOST_COLUMNS;
use crate::Part;
use crate::cli::input::claim::{self, Claim};
use crate::cli::input::decode::UTF8_BOM;
use crate::cli::input::literal;
use crate::cli::input::record::{Label, Sink};
use crate::grid::text::{Scanner, Syntax};

/// A longer cell of text is left to the slow path.
const LONGEST_TEXT: usize = 1 << 20;

/// Adds the grids of the record that `padded` starts with to `sink`, and its other fields to
/// `label`. Returns its length. Only the first `len` bytes are text.
#[inline(always)]
pub fn record(
    padded: &[u8],
    len: usize,
    &Header { delimiter, ref columns, .. }: &Header,
    scanner: &mut Scanner,
    sink: &mut Sink<'_, '_>,
    label: &mut Label<'_>,
) -> Option<usize> {
    let text_of = |rest: &[u8]| padded[..len].get(padded.len() - rest.len()..);
    let (claim_fields, mut texts) = (sink.wanted.claim_fields().len(), [&[][..]; 3]);
    let mut rest = padded;
    for column in 0..MOST_COLUMNS {
        let is_padded = rest.starts_with(b" ");
        rest = Syntax::Cell.skip_space(rest);
        let is_quoted = rest.starts_with(b"\"");
        let cell = &rest[usize::from(is_quoted)..];
        if columns.key == Some(column) || columns.lock == Some(column) {
            let part = if columns.key == Some(column) { Part::Key } else { Part::Lock };
            rest =
                scanner.grid(cell, sink.grids(part)).filter(|_| is_quoted || delimiter != b',')?;
        } else if columns.claim[0] == Some(column) && claim_fields == 1 && cell.starts_with(b"[") {
            let (claim, after) = claim::compact(cell).filter(|_| is_quoted || delimiter != b',')?;
            (label.claim, rest) = (Some(claim), after);
        } else {
            let text = plain_start(text_of(cell)?, (!is_quoted).then_some(delimiter))?;
            if columns.id == Some(column) {
                let is_exact = !is_padded || is_quoted || columns.is_padded;
                let id = if columns.is_padded { text.trim_ascii() } else { text };
                str::from_utf8(id).ok().filter(|_| is_exact)?;
                label.id = Some(Cow::Owned([b"\"", id, b"\""].concat()));
            } else if let Some(at) = columns.claim.iter().position(|&at| at == Some(column)) {
                texts[at] = text.trim_ascii();
            } else if column >= columns.count && !text.is_empty() {
                return None;
            }
            rest = &cell[text.len()..];
        }
        if is_quoted {
            rest = rest.strip_prefix(b"\"")?;
        }
        match text_of(rest)? {
            [] | [b'\n' | b'\r', ..] => {
                let has_all = Some(column) >= columns.key.max(columns.lock)
                    && columns.is_aligned(column + 1)
                    && columns.repeated.is_none()
                    && columns.claim[..claim_fields].iter().all(Option::is_some);
                if claim_fields > 0 && label.claim.is_none() {
                    label.claim = Some(Claim::parse(&texts[..claim_fields]).ok()?);
                }
                return has_all.then_some(padded.len() - rest.len());
            }
            [next, ..] if *next == delimiter => rest = &rest[1..],
            _ => return None,
        }
    }
    None
}

/// The text up to `delimiter`, or up to a byte that may need a closer look. It needs no escapes in
/// JSON.
#[inline(always)]
fn plain_start(text: &[u8], delimiter: Option<u8>) -> Option<&[u8]> {
    let text = &text[..text.len().min(LONGEST_TEXT)];
    let ends =
        |&byte: &u8| matches!(byte, ..b' ' | b'"' | b'\\' | b'[' | b'{') || Some(byte) == delimiter;
    let plain = &text[..text.iter().position(ends).unwrap_or(text.len())];
    let is_grid = plain.contains(&b'(') && literal::is_grid(plain);
    (!is_grid && !plain.starts_with(UTF8_BOM)).then_some(plain)
}
