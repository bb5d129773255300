//! The fast path through an object. `None` leaves the object to the slow one.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::frame::nests_too_deep;
use super::slow::is_id;
use crate::Part;
use crate::cli::input::claim::{self, Claim};
use crate::cli::input::lines;
use crate::cli::input::record::{Label, Sink};
use crate::grid::text::{Scanner, Syntax};

/// How far to look for the end of an ignored value, since a line may hold a whole file.
const LONGEST_VALUE: usize = 1 << 14;

/// Adds the grids of the object that `text` starts with to `sink`, and its other fields to
/// `label`. Returns what follows it.
#[inline(always)]
pub fn object<'a>(
    text: &'a [u8],
    scanner: &mut Scanner,
    sink: &mut Sink<'_, 'a>,
    label: &mut Label<'a>,
) -> Option<&'a [u8]> {
    let syntax = scanner.syntax();
    let (mut has_key, mut has_lock) = (false, false);
    let (claim_fields, mut texts) = (sink.wanted.claim_fields().len(), [&[][..]; 3]);
    let mut rest = syntax.skip_space(text).strip_prefix(b"{")?;
    loop {
        let (field, after) = field(syntax.skip_space(rest), syntax)?;
        let value = syntax.skip_space(after);
        rest = match field {
            Field::Grid(part) => {
                let has = if part == Part::Key { &mut has_key } else { &mut has_lock };
                if std::mem::replace(has, true) {
                    return None;
                }
                scanner.grid(value, sink.grids(part))?
            }
            Field::Id => {
                let is_copied =
                    |&len: &usize| is_id(&value[..len]) && str::from_utf8(&value[..len]).is_ok();
                let len = simple_len(value).or_else(|| any_len(value, syntax).filter(is_copied))?;
                label.id.replace(Cow::Borrowed(&value[..len])).is_none().then_some(&value[len..])?
            }
            Field::Other(name) => match (sink.wanted.claim_field(name), claim_fields) {
                (None, _) => &value[value_len(value, syntax)?..],
                (Some(at), _) if !texts[at].is_empty() => return None,
                (Some(at), _) => {
                    let compact = claim::compact(value).filter(|_| claim_fields == 1);
                    label.claim = compact.map(|it| it.0);
                    let len = compact.map(|it| value.len() - it.1.len());
                    texts[at] = &value[..len.or_else(|| value_len(value, syntax))?];
                    &value[texts[at].len()..]
                }
            },
        };
        match syntax.skip_space(rest) {
            [b',', next @ ..] => rest = next,
            [b'}', after @ ..] => {
                let lacks = |part: Part, has: bool| !has && sink.wanted.has(part);
                if claim_fields > 0 && label.claim.is_none() {
                    label.claim = Some(Claim::parse(&texts[..claim_fields]).ok()?);
                }
                return (!lacks(Part::Key, has_key) && !lacks(Part::Lock, has_lock))
                    .then_some(after);
            }
            _ => return None,
        }
    }
}

enum Field<'a> {
    Grid(Part),
    Id,
    Other(&'a [u8]),
}

/// The field whose name `text` starts with, and what follows its colon.
#[inline(always)]
fn field(text: &[u8], syntax: Syntax) -> Option<(Field<'_>, &[u8])> {
    if let Some(after) = text.strip_prefix(br#""key":"#) {
        return Some((Field::Grid(Part::Key), after));
    } else if let Some(after) = text.strip_prefix(br#""lock":"#) {
        return Some((Field::Grid(Part::Lock), after));
    } else if let Some(after) = text.strip_prefix(br#""id":"#) {
        return Some((Field::Id, after));
    }
    let len = string_len(text)?;
    let field = match &text[1..len - 1] {
        name if name.eq_ignore_ascii_case(b"key") => Field::Grid(Part::Key),
        name if name.eq_ignore_ascii_case(b"lock") => Field::Grid(Part::Lock),
        name if name.eq_ignore_ascii_case(b"id") => Field::Id,
        name => Field::Other(name),
    };
    Some((field, syntax.skip_space(&text[len..]).strip_prefix(b":")?))
}

#[inline(always)]
fn value_len(text: &[u8], syntax: Syntax) -> Option<usize> {
    match text {
        [b't', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] => Some(4),
        [b'f', b'a', b'l', b's', b'e', ..] => Some(5),
        _ => simple_len(text).or_else(|| any_len(text, syntax)),
    }
}

/// The length of a whole number, or of a string that [`string_len`] takes.
#[inline(always)]
fn simple_len(text: &[u8]) -> Option<usize> {
    string_len(text).or_else(|| {
        let digits = text.strip_prefix(b"-").unwrap_or(text);
        let len = digits.iter().position(|byte| !byte.is_ascii_digit())?;
        let is_whole =
            matches!(digits[len], b',' | b'}') && (len == 1 || len > 1 && digits[0] != b'0');
        is_whole.then_some(text.len() - digits.len() + len)
    })
}

/// The length of a string of plain ASCII with no escapes.
#[inline(always)]
fn string_len(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"\"")?;
    let len = inside.iter().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0x80..))?;
    (inside[len] == b'"').then_some(len + 2)
}

/// Asks serde_json about one value, so that an odd field does not slow the grids beside it.
#[cold]
fn any_len(text: &[u8], syntax: Syntax) -> Option<usize> {
    let text = &text[..text.len().min(LONGEST_VALUE)];
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let len = values.byte_offset();
    let joins_lines = syntax == Syntax::JsonLine && lines::split_first(&text[..len]).1.is_some();
    let is_valid = !joins_lines && !text[0].is_ascii_whitespace();
    (is_valid && nests_too_deep(&text[..len], 1).is_none()).then_some(len)
}
