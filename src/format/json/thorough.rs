//! The parser for any JSON, on serde_json.

use std::borrow::Cow;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer as _};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::frame::{nests_too_deep, object_len};
use crate::format::builder::Builder;
use crate::format::cell::{quote, shows_grid};
use crate::format::entry::Wanted;
use crate::format::error::{Cause, Flaw};
use crate::{Grid, Part};

const FIELDS: [&str; 3] = ["key", "lock", "id"];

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
    /// The text of each of [`FIELDS`].
    values: [Option<&'a str>; 3],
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
    pub fn read(text: &'a [u8]) -> (Self, Result<(), Cause>) {
        let mut object = Self { text, ..Self::default() };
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

    pub fn grids(&self, wanted: Wanted) -> Result<[Option<Grid>; 2], Cause> {
        let [key, lock, id] = self.values;
        if let Some(name) = self.repeated {
            return Err(Cause::RepeatedField(name));
        } else if let Some(other) = id.filter(|&id| id != "null" && !is_id(id.as_bytes())) {
            return Err(Cause::BadId(quote(other.as_bytes())));
        }
        let read = |part: Part, json: Option<&str>| {
            let grid = json.filter(|_| wanted.has(part)).map(grid);
            grid.transpose().map_err(|flaw| Cause::Grid(part, flaw))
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
        while let Some(FieldName(name)) = map.next_key()? {
            if let Some(at) = FIELDS.iter().position(|it| name.eq_ignore_ascii_case(it.as_bytes()))
            {
                if self.values[at].replace(map.next_value::<&RawValue>()?.get()).is_some() {
                    self.repeated = Some(FIELDS[at]);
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

/// Reads a grid whose rows are arrays of cells, or strings of them.
pub fn grid(json: &str) -> Result<Grid, Flaw> {
    let mut builder = Builder::default();
    let is_array = for_each_item(json, |row| {
        if let Some(cells) = row.strip_prefix('"').and_then(|row| row.strip_suffix('"')) {
            builder.joined_cells(cells.as_bytes());
        } else if !for_each_item(row, |cell| {
            builder.cell(cell.as_bytes());
            builder.flaw.is_none()
        }) {
            builder.fail(Flaw::NotRow(builder.rows + 1, quote(row.as_bytes())));
        }
        builder.end_row();
        builder.flaw.is_none()
    });
    if !is_array {
        builder.fail(Flaw::NotRows(quote(json.as_bytes())));
    }
    builder.finish()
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

    let mut array = Deserializer::from_str(json);
    json.starts_with('[')
        && matches!(array.deserialize_seq(Items(each)), Ok(true))
        && array.end().is_ok()
}
