//! The parser for any JSON object, on serde_json.

use std::borrow::Cow;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer as _};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::frame::{nests_too_deep, object_len};
use crate::cli::input::claim::Claim;
use crate::cli::input::record::{Cause, Label, Reading, Wanted};
use crate::cli::input::{TOO_DEEP, names};
use crate::grid::text::{Builder, Expected, Flaw, Reader, quote};
use crate::{Grid, Part};

/// Whether a JSON value is a string or a number.
pub fn is_id(value: &[u8]) -> bool {
    matches!(value, [b'"' | b'-' | b'0'..=b'9', ..])
}

/// Whether an object, as far as it is JSON, has a field `key` or `lock`.
pub fn has_grid_field(json: &[u8]) -> bool {
    // With no text to look values up in, this goes no deeper.
    let mut object = Object::default();
    let json = &json[..nests_too_deep(json, 0).unwrap_or(json.len())];
    _ = Deserializer::from_slice(json).deserialize_map(&mut object);
    object.has_grid_field()
}

/// The fields of an object that matter.
#[derive(Debug, Default)]
pub struct Object<'a> {
    text: &'a [u8],
    wanted: Wanted,
    /// The text of the key, the lock, the id and the fields of a claim. A damaged one is empty.
    values: [Option<&'a str>; 6],
    repeated: Option<&'static str>,
    /// The id, if it can be trusted even though the rest is bad.
    pub id: Option<&'a [u8]>,
    /// The values that are arrays of puzzles.
    pub arrays: Vec<&'a [u8]>,
    /// Whether it has a notebook's field.
    pub has_cells: bool,
}

impl<'a> Object<'a> {
    /// Reads as much of `text` as is JSON.
    pub fn read(text: &'a [u8], wanted: Wanted) -> (Self, Result<(), Cause>) {
        let mut object = Self { text, wanted, ..Self::default() };
        if !text.trim_ascii_start().starts_with(b"{") {
            let found = quote(text.trim_ascii());
            return (object, Err(format!("a puzzle is a JSON object, but this is {found}")));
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
            Some(_) if error.is_eof() => TOO_DEEP.into(),
            _ => format!("invalid JSON: {}", describe(&error)),
        };
        (object, outcome.map_err(cause))
    }

    pub fn has_grid_field(&self) -> bool {
        self.values[0].or(self.values[1]).is_some()
    }

    /// Reads the grids, and puts the claim in `label`.
    pub fn puzzle(&self, label: &mut Label<'_>) -> Reading {
        let [key, lock, id, claim @ ..] = self.values.map(|value| value.map(str::as_bytes));
        if let Some(name) = self.repeated {
            return Err(format!("the field \"{name}\" is repeated"));
        } else if let Some(id) = id.filter(|&id| id != b"null" && !is_id(id)) {
            return Err(format!("the id is {}, but an id is a string or a number", quote(id)));
        }
        let fields = self.wanted.claim_fields().len();
        if fields > 1 || claim[0].is_some() {
            label.claim = Some(Claim::parse(&claim.map(Option::unwrap_or_default)[..fields])?);
        }
        self.wanted.read(|part| match if part == Part::Key { key } else { lock } {
            Some(json) => grid(json).map_err(|flaw| format!("{part} {flaw}")),
            None => Err(format!("there is a {} but no \"{part}\" field", names::other(part))),
        })
    }

    /// The array after the field name `name`, which has been found to be JSON. serde_json lends only
    /// values that are UTF-8, and those that are ignored need not be.
    fn array_after(&self, name: &[u8]) -> Option<&'a [u8]> {
        let start = name.as_ptr_range().end.addr().checked_sub(self.text.as_ptr().addr())?;
        let after =
            self.text.get(start + 1..)?.trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
        let mut values = Deserializer::from_slice(after).into_iter::<IgnoredAny>();
        holds_puzzles(after).then(|| values.next())?.map(|_| &after[..values.byte_offset()])
    }
}

/// Whether JSON starts with an array that has a puzzle as its first item or its second.
fn holds_puzzles(json: &[u8]) -> bool {
    let mut rest = json.strip_prefix(b"[").unwrap_or_default();
    (0..2).any(|_| {
        let item = rest.trim_ascii_start();
        let len = item.starts_with(b"{").then(|| object_len(item)).flatten().unwrap_or(0);
        rest = item[len..].trim_ascii_start().strip_prefix(b",").unwrap_or_default();
        has_grid_field(&item[..len])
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
        let fields = ["key", "lock", "id"].iter().chain(self.wanted.claim_fields());
        while let Some(FieldName(name)) = map.next_key()? {
            let is_it = |field: &str| name.eq_ignore_ascii_case(field.as_bytes());
            if let Some((at, field)) = fields.clone().enumerate().find(|it| is_it(it.1)) {
                if self.values[at].replace("").is_some() {
                    self.repeated = Some(field);
                }
                self.values[at] = Some(map.next_value::<&RawValue>()?.get());
                continue;
            }
            map.next_value::<IgnoredAny>()?;
            self.has_cells |= is_it("cells");
            if let Cow::Borrowed(name) = name {
                self.arrays.extend(self.array_after(name));
            }
        }
        Ok(())
    }
}

/// Reads a value that is valid JSON as a grid. What is out of place in it is quoted whole.
fn grid(json: &[u8]) -> Result<Grid, String> {
    if !json.starts_with(b"[") {
        return Err(format!("is {}, but a grid is an array of rows", quote(json)));
    }
    let value = |at: usize| {
        let mut values = Deserializer::from_slice(&json[at..]).into_iter::<&RawValue>();
        quote(values.next().and_then(Result::ok).map_or(&json[at..], |it| it.get().as_bytes()))
    };
    let (mut reader, mut builder) = (Reader::new(json), Builder::default());
    let outcome = reader.grid(&mut builder);
    let (row, col) = (builder.rows + 1, builder.col + 1);
    match (outcome, &mut builder.flaw, reader.bad_cell) {
        (_, Some(Flaw::Cell { found, .. }), Some(at)) if json[at] == b'"' => *found = value(at),
        (Ok(()), ..) | (_, Some(_), _) => {}
        (Err(Expected::Cell), ..) => builder.fail(Flaw::Cell { row, col, found: value(reader.at) }),
        (Err(_), ..) => {
            return Err(format!(
                "row {row} is {}, but a row is an array or a string",
                value(reader.at)
            ));
        }
    }
    builder.finish().map_err(|flaw| flaw.to_string())
}
