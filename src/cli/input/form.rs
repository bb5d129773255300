//! Telling a file's form from its start.

use super::csv::Header;
use super::decode::refuse_binary;
use super::json::frame::object_len;
use super::json::has_grid_field;
use super::lines;
use super::record::Wanted;

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// A JSON object on each line
    Jsonl,
    /// JSON objects or an array of them, laid out in any way
    Json,
    /// A table whose header names the key's and the lock's columns
    Csv,
    /// Grid literals from code, the contest site or a table
    Pasted,
    /// A line for each row
    Rows,
}

/// What the start of a file shows.
#[derive(Debug)]
pub enum Detected {
    Lines,
    Values,
    Table(Header),
    /// `None` leaves pasted or rows to be told from the whole text.
    Whole(Option<Form>),
    Refused(&'static str),
}

/// How much is looked at, unless a JSON puzzle settles it sooner.
pub const WINDOW: usize = 1 << 20;

/// Tells how to read a file, or `None` if that takes more of it. `is_all` says that there is no more.
pub fn detect(head: &[u8], is_all: bool, form: Option<Form>, wanted: Wanted) -> Option<Detected> {
    let text = head.trim_ascii_start();
    let items = text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    let is_array =
        items.is_some_and(|it| starts_object(it) || is_all && it.trim_ascii_end() == b"]");
    let is_json = starts_object(text);
    let may_be_json = matches!(form, None | Some(Form::Json));
    if may_be_json && is_array || form == Some(Form::Json) && is_json {
        return Some(Detected::Values);
    }

    let (first, rest) = lines::split_first(if form == Some(Form::Jsonl) { head } else { text });
    if rest.is_none() && !is_all {
        return None;
    } else if form == Some(Form::Jsonl) {
        let is_text = if is_json { Ok(()) } else { refuse_binary(first) };
        return Some(is_text.map_or_else(Detected::Refused, |()| Detected::Lines));
    } else if form.is_none() && is_object(first) {
        return Some(Detected::Lines);
    } else if may_be_json && is_json && object_len(text).is_some_and(|len| is_valid(&text[..len])) {
        return Some(Detected::Values);
    }

    // The first line is damaged, or this is not JSON. The lines after it decide.
    let ended = text.iter().rposition(|byte| b"\r\n".contains(byte)).filter(|_| !is_all);
    let mut others = lines::split(rest.unwrap_or_default());
    if form.is_none() && has_json_line(&text[..ended.unwrap_or(text.len())]) {
        return Some(Detected::Lines);
    } else if !is_all && (head.len() < WINDOW || others.clone().nth(2).is_none()) {
        return None;
    }
    let window = &head[..head.len().min(WINDOW)];
    let header = || Header::find(window, wanted);
    Some(match (refuse_binary(window), form) {
        (Err(cause), _) => Detected::Refused(cause),
        (_, None) if is_json && first.trim_ascii_end() != b"{" && others.any(starts_object) => {
            Detected::Lines
        }
        (_, None) if is_json => Detected::Values,
        (_, None) => header()
            .filter(|it| it.heads_a_table(window, window.len() == WINDOW))
            .map_or(Detected::Whole(None), Detected::Table),
        (_, Some(Form::Json)) => Detected::Values,
        (_, Some(Form::Csv)) if !text.is_empty() => header().map_or(
            Detected::Refused("there is no header that names the columns, as key,lock does"),
            Detected::Table,
        ),
        (_, Some(_)) => Detected::Whole(form),
    })
}

/// Whether a puzzle stands alone on a line, and is no item of a list. Later lines cannot change a
/// yes, so that a pipe need not wait for them.
fn has_json_line(text: &[u8]) -> bool {
    let is_list_item =
        |line: &[u8]| line.trim_ascii_end().strip_suffix(b",").is_some_and(is_object);
    let lines = lines::split(text).filter(|line| !line.trim_ascii().is_empty());
    let mut pairs = lines.clone().zip(lines.skip(1)).take_while(|(_, line)| !is_list_item(line));
    pairs.any(|(above, line)| {
        let opens_list = || above.trim_ascii_end().ends_with(b"[") && !has_grid_field(above);
        is_object(line) && has_grid_field(line) && !opens_list()
    })
}

fn is_valid(json: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(json).is_ok()
}

fn starts_object(text: &[u8]) -> bool {
    let fields = text.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    matches!(fields, Some([b'"' | b'}', ..]))
}

/// An object alone on its line, and not indented as a nested one would be.
fn is_object(line: &[u8]) -> bool {
    starts_object(line) && object_len(line) == Some(line.trim_ascii_end().len())
}
