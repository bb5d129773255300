//! The parser for any JSON, on serde_json.

use std::borrow::Cow;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer as _};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::frame::{nests_too_deep, object_len};
use crate::cli::input::entry::Wanted;
use crate::cli::input::error::Cause;
use crate::cli::input::glance::shows_grid;
use crate::grid::text::{Builder, Expected, Flaw, Reader, parse_cell, quote};
use crate::{Grid, Part};

/// Whether a JSON value is a string or a number.
pub fn is_id(value: &[u8]) -> bool {
    matches!(value, [b'"' | b'-' | b'0'..=b'9', ..])
}

/// Whether a JSON value seems to have a grid in it.
#[inline(always)]
pub fn holds_grid(value: &[u8]) -> bool {
    // One flat list is no grid: a grid's bracket has another after it, or a string.
    let after_brackets = value.split(|&byte| byte == b'[').skip(1);
    let mut starts = after_brackets.map(<[u8]>::trim_ascii);
    matches!(value, [b'[' | b'{', ..])
        && starts.any(|it| matches!(it, [] | [b'"', ..]))
        && shows_grid(value)
}

/// The fields of an object that matter.
#[derive(Debug, Default)]
pub struct Object<'a> {
    text: &'a [u8],
    wanted: Wanted,
    /// The text of the key, the lock, the id and the expected answer.
    values: [Option<&'a str>; 4],
    repeated: Option<&'static str>,
    /// The id, if it can be trusted even though the rest is bad.
    pub id: Option<&'a [u8]>,
    /// The values that are arrays of puzzles.
    pub arrays: Vec<&'a [u8]>,
    /// The names of the other fields that hold grids.
    pub ignored: Vec<Cow<'a, [u8]>>,
}

impl<'a> Object<'a> {
    /// Reads as much of `text` as is JSON.
    pub fn read(text: &'a [u8], wanted: Wanted) -> (Self, Result<(), Cause>) {
        let mut object = Self { text, wanted, ..Self::default() };
        if !text.trim_ascii_start().starts_with(b"{") {
            return (object, Err(Cause::NotObject(quote(text.trim_ascii()))));
        }
        // Past this limit serde_json would take memory for each level.
        let too_deep = nests_too_deep(text, 0);
        let mut json = Deserializer::from_slice(&text[..too_deep.unwrap_or(text.len())]);
        let outcome = json.deserialize_map(&mut object).and_then(|()| json.end());

        // A number at the very end may have lost digits.
        let is_whole = |id: &[u8]| id[0] == b'"' || id.as_ptr_range().end < text.as_ptr_range().end;
        let id = object.values[2].map(str::as_bytes);
        object.id = id.filter(|id| is_id(id) && is_whole(id) && object.repeated != Some("id"));
        let cause = |error: serde_json::Error| match too_deep {
            Some(_) if error.is_eof() => Cause::TooDeep,
            _ => Cause::Json(describe(&error)),
        };
        (object, outcome.map_err(cause))
    }

    pub fn has_grid_field(&self) -> bool {
        self.values[0].or(self.values[1]).is_some()
    }

    pub fn expected(&self) -> Option<bool> {
        parse_cell(self.values[3]?.as_bytes())
    }

    pub fn grids(&self) -> Result<[Option<Grid>; 2], Cause> {
        let ([key, lock, id, answer], wanted) = (self.values, self.wanted);
        if let Some(name) = self.repeated {
            return Err(Cause::RepeatedField(name));
        } else if let Some(other) = id.filter(|&id| id != "null" && !is_id(id.as_bytes())) {
            return Err(Cause::BadId(quote(other.as_bytes())));
        } else if let Some(other) = answer.filter(|_| self.expected().is_none()) {
            return Err(Cause::BadExpected(quote(other.as_bytes())));
        }
        let read = |part: Part, json: Option<&str>| {
            json.filter(|_| wanted.has(part)).map(|json| grid(part, json.as_bytes())).transpose()
        };
        let missing = |has: Part, lacks: Part| Err(Cause::MissingField { has, lacks });
        match (key, lock) {
            (None, None) => Err(Cause::NoFields),
            (_, None) if wanted.has(Part::Lock) => missing(Part::Key, Part::Lock),
            (None, _) if wanted.has(Part::Key) => missing(Part::Lock, Part::Key),
            _ => Ok([read(Part::Key, key)?, read(Part::Lock, lock)?]),
        }
    }

    /// The value after the field name `name`, which has been found to be JSON. serde_json lends only
    /// values that are UTF-8, and those that are ignored need not be.
    fn value_after(&self, name: &[u8]) -> Option<&'a [u8]> {
        let start = name.as_ptr_range().end.addr().checked_sub(self.text.as_ptr().addr())?;
        let after =
            self.text.get(start + 1..)?.trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
        let mut values = Deserializer::from_slice(after).into_iter::<IgnoredAny>();
        matches!(after, [b'[' | b'{', ..])
            .then(|| values.next())?
            .map(|_| &after[..values.byte_offset()])
    }
}

/// Whether a JSON value is an array that has a puzzle as its first item or its second.
fn holds_puzzles(value: &[u8]) -> bool {
    let mut rest = value.strip_prefix(b"[").unwrap_or_default();
    (0..2).any(|_| {
        let item = rest.trim_ascii_start();
        let Some(len) = item.starts_with(b"{").then(|| object_len(item)).flatten() else {
            return false;
        };
        rest = item[len..].trim_ascii_start().get(1..).unwrap_or_default();
        // With no text to look values up in, this goes no deeper.
        let mut object = Object::default();
        _ = Deserializer::from_slice(&item[..len]).deserialize_map(&mut object);
        object.has_grid_field()
    })
}

/// serde_json counts lines from the puzzle's start, which would pass for lines of the file.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    match (error.line(), error.column()) {
        _ if error.is_eof() => "the puzzle is cut short".to_owned(),
        (1, byte) => format!("{cause}, at byte {byte} of the puzzle"),
        (line, _) => format!("{cause}, on line {line} of the puzzle"),
    }
}

/// A field's name as bytes, since it need not be UTF-8.
#[derive(Deserialize)]
struct FieldName<'a>(#[serde(borrow)] Cow<'a, [u8]>);

impl<'a> Visitor<'a> for &mut Object<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let fields = [Some("key"), Some("lock"), Some("id"), self.wanted.answer_field()];
        while let Some(FieldName(name)) = map.next_key()? {
            let is_it = |field: &str| name.eq_ignore_ascii_case(field.as_bytes());
            if let Some(at) = fields.iter().position(|field| field.is_some_and(is_it)) {
                if self.values[at].replace(map.next_value::<&RawValue>()?.get()).is_some() {
                    self.repeated = fields[at];
                }
                continue;
            }
            map.next_value::<IgnoredAny>()?;
            let value = match &name {
                Cow::Borrowed(name) => self.value_after(name),
                Cow::Owned(_) => None,
            };
            match value {
                Some(array) if !self.has_grid_field() && holds_puzzles(array) => {
                    self.arrays.push(array)
                }
                Some(value) if holds_grid(value) => self.ignored.push(name),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Reads a value that is valid JSON as a grid. What is out of place in it is quoted whole.
fn grid(part: Part, json: &[u8]) -> Result<Grid, Cause> {
    if !json.starts_with(b"[") {
        return Err(Cause::not_rows(part, json));
    }
    let value = |at: usize| {
        let mut values = Deserializer::from_slice(&json[at..]).into_iter::<&RawValue>();
        quote(values.next().and_then(Result::ok).map_or(&json[at..], |it| it.get().as_bytes()))
    };
    let (mut reader, mut builder) = (Reader::new(json), Builder::default());
    let outcome = reader.grid(&mut builder);
    let (row, col) = (builder.rows + 1, builder.col + 1);
    match outcome {
        Ok(()) => {}
        Err(Expected::Cell) => builder.fail(Flaw::Cell { row, col, found: value(reader.at) }),
        Err(_) => builder.fail(Flaw::Other(format!(
            "row {row} is {}, but a row is an array or a string",
            value(reader.at)
        ))),
    }
    if let (Some(Flaw::Cell { found, .. }), Some(at)) = (&mut builder.flaw, reader.bad_cell)
        && json[at] == b'"'
    {
        *found = value(at);
    }
    builder.finish().map_err(|flaw| Cause::Grid(part, flaw))
}
