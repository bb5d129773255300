//! The forms that are read whole: telling pasted text from rows, and handing either to [`pair`].

use super::entry::{Sink, Wanted};
use super::error::{Assumption, Cause, LineNotes, Refusal};
use super::form::Form;
use super::pair::{self, Finder, Item};
use super::pasted::{self, Records};
use super::rows::Rows;
use crate::grid::text::{Builder, Reader};
use crate::{Grid, Part};

pub fn parse(text: &[u8], form: Option<Form>, sink: &mut Sink<'_, '_>) {
    if text.trim_ascii().is_empty() {
        return;
    }
    if form.map_or_else(|| pasted::has_literal(text), |form| form == Form::Pasted) {
        match Records::new(text) {
            Ok(records) => add_all(&records, sink),
            Err(cause) => sink.refuse(cause.at(0)),
        }
    } else {
        add_all(&Rows { text, are_single: matches!(sink.wanted, Wanted::Only(_)) }, sink);
    }
}

fn add_all(finder: &impl Finder, sink: &mut Sink<'_, '_>) {
    finder.notes().into_iter().for_each(|(line, note)| sink.note(line, note));
    match sink.wanted {
        _ if finder.items().all(|item| matches!(item, Item::Boundary)) => {
            sink.refuse(Cause::NoGrid.at(0));
        }
        Wanted::Only(part) => pair::singles(finder, part, sink),
        _ => pair::puzzles(finder, sink),
    }
}

/// The grid of a text that is to hold one alone, with what was assumed of it.
pub type OneGrid = Result<(Grid, Option<Assumption>), Refusal>;

/// Reads a bare literal, or else a file of either form that has one grid in it.
pub fn one_grid(text: &[u8], part: Part) -> (OneGrid, LineNotes) {
    let mut builder = Builder::default();
    if Reader::new(text).whole_grid(&mut builder).is_ok()
        && let Ok(grid) = builder.finish()
    {
        (Ok((grid, None)), Vec::new())
    } else if pasted::has_literal(text) {
        match Records::new(text) {
            Ok(records) => (pair::only_grid(&records, part), records.notes()),
            Err(cause) => (Err(cause.at(0)), Vec::new()),
        }
    } else {
        let rows = Rows { text, are_single: true };
        (pair::only_grid(&rows, part), rows.notes())
    }
}
