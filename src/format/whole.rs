//! The forms that are read whole. Each finds grids, and [`pair`] makes records of them.

use super::entry::{Label, Sink, Wanted};
use super::error::{Cause, Note, Refusal};
use super::pair::{self, Find, Item};
use super::pasted::{self, Pasted};
use super::{Form, json, rows};
use crate::{Grid, Part};

/// Notes, each with its line, which counts from 0.
pub type LineNotes = Vec<(u64, Note)>;

pub fn parse(text: &[u8], form: Option<Form>, sink: &mut Sink<'_, '_>) {
    if text.trim_ascii().is_empty() {
        return;
    }
    with_items(text, form, sink.wanted, |find, notes| {
        notes.into_iter().for_each(|(line, note)| sink.note(line, note));
        match sink.wanted {
            _ if find().all(|item| matches!(item, Item::Boundary)) => {
                sink.add(Label::at(0), Err(Cause::NoGrid))
            }
            Wanted::Puzzles => pair::puzzles(find, sink),
            Wanted::Only(part) => pair::singles(find, part, sink),
        }
    });
}

/// Reads a text that is to hold one grid alone.
pub fn one_grid(text: &[u8], form: Option<Form>, part: Part) -> (Result<Grid, Refusal>, LineNotes) {
    if let Some(grid) = str::from_utf8(text.trim_ascii()).ok().and_then(|it| json::grid(it).ok()) {
        return (Ok(grid), Vec::new());
    }
    with_items(text, form, Wanted::Only(part), |find, notes| (only_grid(find, part), notes))
}

fn only_grid(find: &Find<'_>, part: Part) -> Result<Grid, Refusal> {
    let mut only = None;
    for item in find() {
        match item {
            Item::Damage(Refusal { line, cause: Cause::EndsFile(cause) }) => {
                return Err(cause.at(line));
            }
            Item::Damage(refusal) => return Err(refusal),
            Item::Grid(found) if only.is_some() => {
                return Err(Cause::SecondGrid(part).at(found.line));
            }
            Item::Grid(found) => only = Some(found),
            Item::Boundary | Item::Doubt(_) => {}
        }
    }
    let found = only.ok_or(Cause::NoGrid.at(0))?;
    match (found.line, found.name.filter(|name| name.is_sure && name.part != part)) {
        (line, Some(name)) => Err(Cause::Misnamed { given: part, named: name.part }.at(line)),
        (line, None) => found.into_grid(part).map_err(|cause| cause.at(line)),
    }
}

fn with_items<T>(
    text: &[u8],
    form: Option<Form>,
    wanted: Wanted,
    read: impl FnOnce(&Find<'_>, LineNotes) -> T,
) -> T {
    if form.map_or_else(|| pasted::has_literal(text), |form| form == Form::Pasted) {
        let (pasted, notes) = Pasted::read(text, wanted);
        read(&|| Box::new(pasted.items()), notes)
    } else {
        read(&|| Box::new(rows::items(text, wanted != Wanted::Puzzles)), rows::notes(text))
    }
}
