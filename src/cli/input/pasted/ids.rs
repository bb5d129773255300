//! The `id:` fields of text that is like YAML, or like JSON among other words.

use super::loose::Finding;
use crate::cli::input::pairs::{self, Found, Id};
use crate::cli::input::record::{Cause, string_id};
use crate::cli::input::{lines, names};

/// Takes the ids out, and gives the place of each grid's. Each puzzle of a record must have one, at
/// the same place among its grids, or no puzzle may.
pub fn take(
    found: &mut Vec<Found<Finding>>,
    text: &[u8],
    are_pairs: bool,
) -> Result<Vec<Option<u32>>, (u32, Cause)> {
    let (is_id, mut ids) = (|it: &Found<Finding>| it.form == Finding::Id, Vec::new());
    if !found.iter().any(is_id) || found.iter().all(|it| is_id(it) || it.form == Finding::Table) {
        found.retain(|it| !is_id(it));
        return Ok(ids);
    }
    for record in pairs::records(found) {
        let Some(place) = record.iter().position(is_id) else {
            ids.extend(record.iter().map(|_| None));
            continue;
        };
        let len = record.len() / record.iter().filter(|it| is_id(it)).count();
        let is_puzzle = |group: &[Found<Finding>]| {
            group.len() == len
                && is_level(text, group)
                && group.iter().enumerate().all(|(at, it)| is_id(it) == (at == place))
        };
        if !(len == 3 || len == 2 && !are_pairs) || !record.chunks(len).all(is_puzzle) {
            let cause = "it is unclear which puzzle this id is of; give each puzzle one, beside its key and its lock";
            return Err((record[place].at, cause.into()));
        }
        for at in record.chunks(len).map(|group| group[place].at) {
            read(text, at).map_err(|cause| (at, cause))?;
            ids.extend((1..len).map(|_| Some(at)));
        }
    }
    found.retain(|it| !is_id(it));
    Ok(ids)
}

/// Whether the fields of a puzzle are indented alike, where each starts a line. An id that is not
/// may be a nested record's.
fn is_level(text: &[u8], fields: &[Found<Finding>]) -> bool {
    let indents = fields.iter().filter_map(|field| {
        let line = lines::before(text, field.at as usize, names::LONGEST);
        line.iter().position(names::is_letter).filter(|_| !line.contains(&b','))
    });
    indents.clone().min() == indents.max()
}

/// The id that starts at `at`: a string in quotes, a number, or the words up to a comma or a comment.
pub fn read(text: &[u8], at: u32) -> Result<Id, Cause> {
    let line = lines::after(text, at as usize, 8 * names::LONGEST).trim_ascii();
    let quoted = match *line {
        [quote @ (b'"' | b'\''), ref rest @ ..] => {
            rest.iter().position(|&it| it == quote).map(|end| &rest[..end])
        }
        _ => None,
    };
    let end = line
        .iter()
        .position(|byte| b",})".contains(byte))
        .or_else(|| memchr::memmem::find(line, b" #"));
    match (quoted, line[..end.unwrap_or(line.len())].trim_ascii()) {
        (Some(inside), _) if !inside.contains(&b'\\') => string_id(inside).map(Some),
        (None, b"" | b"null" | b"None") => Ok(None),
        (None, bare) if serde_json::from_slice::<serde_json::Number>(bare).is_ok() => {
            Ok(Some(bare.to_vec().into()))
        }
        (None, bare) if !bare.iter().any(|it| b"\"'[(".contains(it)) => string_id(bare).map(Some),
        _ => Err("this id is not a plain string or a number; write the puzzles as JSON".into()),
    }
}
