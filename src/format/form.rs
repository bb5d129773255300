//! Telling a file's form from its start.

use super::json::frame::object_len;
use super::lines;

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// A JSON object on each line
    Jsonl,
    /// JSON objects or an array of them, laid out in any way
    Json,
    /// Grid literals from code, the contest site or a table
    Pasted,
    /// A line for each row
    Rows,
}

/// What the start of a file shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Is(Form),
    /// Pasted or rows, which takes the whole file to tell.
    NotJson,
    ReadMore,
}

/// How much is looked at for sound JSON lines after a first line that is not one.
pub const WINDOW: usize = 1 << 20;

/// `is_all` says that no more of the file can be had.
pub fn detect(head: &[u8], is_all: bool) -> Verdict {
    let head = head.trim_ascii_start();
    if let Some(items) = head.strip_prefix(b"[").map(<[u8]>::trim_ascii_start)
        && (starts_object(items) || is_all && items.trim_ascii_end() == b"]")
    {
        return Verdict::Is(Form::Json);
    }

    let (first, rest) = lines::split_first(head);
    if rest.is_none() && !is_all {
        return Verdict::ReadMore;
    }
    if is_object(first) {
        return Verdict::Is(Form::Jsonl);
    }
    let is_json = starts_object(head);
    if is_json
        && let Some(len) = object_len(head)
        && serde_json::from_slice::<serde::de::IgnoredAny>(&head[..len]).is_ok()
    {
        return Verdict::Is(Form::Json);
    }

    // The first line is damaged, or this is not JSON. The lines after it decide.
    let mut others = lines::split(rest.unwrap_or_default());
    if !is_all && (head.len() < WINDOW || others.clone().nth(2).is_none()) {
        Verdict::ReadMore
    } else if is_json {
        let by_line = first.trim_ascii_end() != b"{" && others.any(starts_object);
        Verdict::Is(if by_line || others.any(is_record) { Form::Jsonl } else { Form::Json })
    } else if others.clone().any(is_record) && !others.any(is_list_item) {
        Verdict::Is(Form::Jsonl)
    } else {
        Verdict::NotJson
    }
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
