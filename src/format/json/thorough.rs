//! The parser for any JSON, on serde_json.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::frame::nests_too_deep;
use super::{Bad, FIELDS, is_id};
use crate::format::TOO_DEEP;
use crate::format::builder::{Builder, Flaw};
use crate::format::cell::quote;
use crate::generate::Puzzle;
use crate::{Grid, Part};

/// Reads `text` as one puzzle, setting `id` if it comes to one.
pub(super) fn object<'a>(text: &'a [u8], id: &mut Option<&'a [u8]>) -> Result<Puzzle, Bad> {
    let syntax = |cause: String| Bad { cause, is_syntax: true };
    let meaning = |cause: String| Bad { cause, is_syntax: false };
    if !text.trim_ascii_start().starts_with(b"{") {
        let found = quote(text.trim_ascii());
        return Err(syntax(format!("a puzzle is a JSON object, but this is {found}")));
    }
    // Past this limit serde_json would take memory for each level.
    let too_deep = nests_too_deep(text, 0);
    let readable = &text[..too_deep.unwrap_or(text.len())];

    let mut fields = Fields::default();
    let mut json = serde_json::Deserializer::from_slice(readable);
    let outcome = json.deserialize_map(&mut fields).and_then(|()| json.end());

    let [key, lock, written_id] = fields.values.map(|value| value.map(RawValue::get));
    let written_id = written_id.filter(|&id| id != "null").map(str::as_bytes);
    // A number at the very end may have lost digits.
    let is_whole =
        |id: &[u8]| id.starts_with(b"\"") || id.as_ptr_range().end < text.as_ptr_range().end;
    *id = written_id.filter(|id| is_id(id) && is_whole(id) && fields.repeated != Some("id"));

    match outcome {
        Err(error) if error.is_eof() && too_deep.is_some() => Err(syntax(TOO_DEEP.to_owned())),
        Err(error) => Err(syntax(describe(&error))),
        Ok(()) => Ok(()),
    }?;
    if let Some(name) = fields.repeated {
        return Err(meaning(format!("the field \"{name}\" is repeated")));
    }
    if let Some(other) = written_id.filter(|id| !is_id(id)) {
        return Err(meaning(format!(
            "the id is {}, but an id is a string or a number",
            quote(other)
        )));
    }
    let read = |part: Part, json: &str| grid(json).map_err(|flaw| meaning(flaw.describe(part)));
    match (key, lock) {
        (Some(key), Some(lock)) => {
            Ok(Puzzle { key: read(Part::Key, key)?, lock: read(Part::Lock, lock)? })
        }
        (Some(_), None) => Err(meaning("there is a key but no \"lock\" field".to_owned())),
        (None, Some(_)) => Err(meaning("there is a lock but no \"key\" field".to_owned())),
        (None, None) => Err(meaning("there is no \"key\" and no \"lock\" field".to_owned())),
    }
}

/// serde_json counts lines from the puzzle's start, which would pass for lines of the file.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    match (error.line(), error.column()) {
        _ if error.is_eof() => "invalid JSON: the puzzle is cut short".to_owned(),
        (1, byte) => format!("invalid JSON: {cause}, at byte {byte} of the puzzle"),
        (line, _) => format!("invalid JSON: {cause}, on line {line} of the puzzle"),
    }
}

/// The text of each of [`FIELDS`].
#[derive(Default)]
struct Fields<'a> {
    values: [Option<&'a RawValue>; 3],
    repeated: Option<&'static str>,
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(field) = map.next_key_seed(FieldName)? {
            match field {
                Some(index) if self.values[index].replace(map.next_value()?).is_some() => {
                    self.repeated = Some(FIELDS[index]);
                }
                Some(_) => {}
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

/// Finds a name among [`FIELDS`]. It reads bytes, since other names need not be UTF-8.
struct FieldName;

impl<'a> de::DeserializeSeed<'a> for FieldName {
    type Value = Option<usize>;

    fn deserialize<D: de::Deserializer<'a>>(self, name: D) -> Result<Self::Value, D::Error> {
        name.deserialize_bytes(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field name")
    }

    fn visit_bytes<E>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(FIELDS.iter().position(|field| name.eq_ignore_ascii_case(field.as_bytes())))
    }
}

/// Reads a grid whose rows are arrays of cells, or strings of them.
pub(in crate::format) fn grid(json: &str) -> Result<Grid, Flaw> {
    let mut builder = Builder::default();
    let mut row_number = 0;
    let is_array = for_each_item(json, |row| {
        row_number += 1;
        if let Some(cells) = row.strip_prefix('"').and_then(|row| row.strip_suffix('"')) {
            builder.joined_cells(cells);
        } else if !for_each_cell(row, |cell| {
            builder.cell(cell);
            !builder.has_flaw()
        }) {
            let found = quote(row.as_bytes());
            builder
                .fail(|| format!("row {row_number} is {found}, but a row is an array or a string"));
        }
        builder.end_row();
        !builder.has_flaw()
    });
    if !is_array {
        builder.fail(|| format!("is {}, but a grid is an array of rows", quote(json.as_bytes())));
    }
    builder.finish()
}

/// As [`for_each_item`] for a row that is valid JSON, but several times faster on plain numbers.
fn for_each_cell(row: &str, mut each: impl FnMut(&[u8]) -> bool) -> bool {
    match row.as_bytes() {
        [b'[', cells @ .., b']']
            if memchr::memchr3(b'"', b'[', b'{', cells).is_none()
                && !cells.trim_ascii().is_empty() =>
        {
            cells.split(|&byte| byte == b',').all(|cell| each(cell.trim_ascii()))
        }
        _ => for_each_item(row, |cell| each(cell.as_bytes())),
    }
}

/// Passes the text of each item of an array to `each`. `false` if `json` is not an array, or if
/// `each` stopped it by returning `false`.
fn for_each_item(json: &str, each: impl FnMut(&str) -> bool) -> bool {
    struct Items<F>(F);

    impl<'a, F: FnMut(&str) -> bool> Visitor<'a> for Items<F> {
        type Value = bool;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<bool, A::Error> {
            while let Some(item) = items.next_element::<&RawValue>()? {
                if !self.0(item.get()) {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }

    let mut array = serde_json::Deserializer::from_str(json);
    json.starts_with('[')
        && matches!(array.deserialize_seq(Items(each)), Ok(true))
        && array.end().is_ok()
}
