//! Telling a file's form from its start.

use super::csv::Header;
use super::entry::Wanted;
use super::error::Cause;
use super::json::frame::object_len;
use super::{decode, lines};

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Jsonl,
    Json,
    Csv,
    Pasted,
    Rows,
}

/// What the start of a file shows.
#[derive(Debug)]
pub enum Verdict {
    Lines,
    Values,
    Table(Header),
    /// `None` leaves pasted or rows to be told from the whole text.
    Whole(Option<Form>),
    Refused(Cause),
}

/// How much is looked at, unless the first line is valid JSON.
pub const WINDOW: usize = 1 << 20;

/// Tells how to read a file, or `None` if that takes more of it. `is_all` says that there is no more.
pub fn detect(head: &[u8], is_all: bool, form: Option<Form>, wanted: Wanted) -> Option<Verdict> {
    let text = head.trim_ascii_start();
    let items = text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    let is_array =
        items.is_some_and(|it| starts_object(it) || is_all && it.trim_ascii_end() == b"]");
    let is_json = starts_object(text);
    let may_be_json = matches!(form, None | Some(Form::Json));
    if may_be_json && is_array || form == Some(Form::Json) && is_json {
        return Some(Verdict::Values);
    }

    let (first, rest) = lines::split_first(if form == Some(Form::Jsonl) { head } else { text });
    if rest.is_none() && !is_all {
        return None;
    } else if form == Some(Form::Jsonl) || form.is_none() && is_object(first) {
        let start = &first[..first.len().min(WINDOW)];
        return Some(decode::binary_kind(start).map_or(Verdict::Lines, Verdict::Refused));
    } else if may_be_json && is_json && object_len(text).is_some_and(|len| is_valid(&text[..len])) {
        return Some(Verdict::Values);
    }

    // The first line is damaged, or this is not JSON. The lines after it decide.
    let mut others = lines::split(rest.unwrap_or_default());
    if !is_all && (head.len() < WINDOW || others.clone().nth(2).is_none()) {
        return None;
    }
    let window = &head[..head.len().min(WINDOW)];
    Some(if let Some(cause) = decode::binary_kind(window) {
        Verdict::Refused(cause)
    } else if form.is_none() && is_json {
        let by_line = first.trim_ascii_end() != b"{" && others.any(starts_object);
        if by_line || others.any(is_record) { Verdict::Lines } else { Verdict::Values }
    } else if form.is_none() && others.clone().any(is_record) && !others.any(is_list_item) {
        Verdict::Lines
    } else if let Some(cause) = decode::zero_bytes(window) {
        Verdict::Refused(cause)
    } else {
        let header = || Header::find(window, wanted);
        match form {
            Some(Form::Json) => Verdict::Values,
            Some(Form::Csv) if !text.is_empty() => {
                header().map_or(Verdict::Refused(Cause::NoHeader), Verdict::Table)
            }
            Some(_) => Verdict::Whole(form),
            None => header()
                .filter(|it| it.fits(window, window.len() == WINDOW))
                .map_or(Verdict::Whole(None), Verdict::Table),
        }
    })
}

fn is_valid(json: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(json).is_ok()
}

fn starts_object(text: &[u8]) -> bool {
    let fields = text.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    matches!(fields, Some([b'"' | b'}', ..]))
}

fn is_object(line: &[u8]) -> bool {
    starts_object(line) && object_len(line) == Some(line.trim_ascii_end().len())
}

/// An object with fields, alone on its line and not indented as a nested one would be.
fn is_record(line: &[u8]) -> bool {
    is_object(line) && line.contains(&b':')
}

fn is_list_item(line: &[u8]) -> bool {
    line.trim_ascii_end().strip_suffix(b",").is_some_and(is_object)
}
