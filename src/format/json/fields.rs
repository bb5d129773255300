//! The quick parser's way past the fields that are not grids. `None` gives way to the thorough one.

use serde::de::IgnoredAny;

use super::FIELDS;
use super::frame::nests_too_deep;
use crate::format::lines;

/// How far to look for the end of a value, since a line may hold a whole file.
const LONGEST_VALUE: usize = 4096;

#[inline(always)]
pub(super) fn skip_space(text: &[u8]) -> &[u8] {
    text.strip_prefix(b" ").unwrap_or(text)
}

/// Reads the id, or passes over an ignored field, and returns what follows.
#[inline(always)]
pub(super) fn other_field<'a>(text: &'a [u8], id: &mut Option<&'a [u8]>) -> Option<&'a [u8]> {
    if let Some(value) = text.strip_prefix(br#""id":"#).map(skip_space) {
        let (value, rest) = value.split_at(simple_len(value).or_else(|| any_id_len(value))?);
        return id.replace(value).is_none().then_some(rest);
    }
    let (name, rest) = text.split_at(string_len(text)?);
    if FIELDS.iter().any(|ours| name[1..name.len() - 1].eq_ignore_ascii_case(ours.as_bytes())) {
        return None;
    }
    match skip_space(rest.strip_prefix(b":")?) {
        [b't', b'r', b'u', b'e', rest @ ..]
        | [b'f', b'a', b'l', b's', b'e', rest @ ..]
        | [b'n', b'u', b'l', b'l', rest @ ..] => Some(rest),
        value => value.get(simple_len(value).or_else(|| any_value_len(value))?..),
    }
}

#[inline(always)]
fn simple_len(text: &[u8]) -> Option<usize> {
    string_len(text).or_else(|| integer_len(text))
}

/// For a string of plain ASCII with no escapes.
#[inline(always)]
fn string_len(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"\"")?;
    let len = inside.iter().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0x80..))?;
    (inside[len] == b'"').then_some(len + 2)
}

#[inline(always)]
fn integer_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().position(|byte| !byte.is_ascii_digit())?;
    let is_whole = matches!(text[len], b',' | b'}');
    (is_whole && (len == 1 || len > 1 && text[0] != b'0')).then_some(len)
}

#[cold]
fn any_id_len(text: &[u8]) -> Option<usize> {
    let id = &text[..any_value_len(text)?];
    (super::is_id(id) && str::from_utf8(id).is_ok()).then_some(id.len())
}

/// Asks serde_json about one value, so that an odd field does not slow the grids beside it.
#[cold]
fn any_value_len(text: &[u8]) -> Option<usize> {
    let (line, _) = lines::split_first(&text[..text.len().min(LONGEST_VALUE)]);
    let mut values = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let len = values.byte_offset();
    nests_too_deep(&line[..len], 1).is_none().then_some(len)
}
