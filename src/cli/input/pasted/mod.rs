//! Pasted text: grid literals in code, prose and tables.
//!
//! The text is data, and no code is run. Its grammar is closed, and the manual prints it:
//!
//! | text | read by |
//! |---|---|
//! | a call of `solution`, on literals, on names or in a loop | [`code`], [`scope`] and [`calls`] |
//! | a table whose header names the columns | [`table`] |
//! | other grids, in text with no call | [`loose`], and then [`pairs`] |
//! | other puzzles beside a call, which are refused | [`unused`] |

mod calls;
mod code;
mod ids;
mod lexer;
mod loose;
mod scope;
mod table;
mod unused;

use super::lines::{self, Text};
use super::pairs::{self, Found, Pairer};
use super::record::{Batch, Cause, Entry, Label, Sink, Wanted};
use super::{NO_GRID, TOO_DEEP, names, offset};
use crate::Part;
use crate::cli::notebook::Notebook;
use crate::grid::text::quote;
use code::Code;
use lexer::{Lexer, TokenKind};
use loose::Finding;

const WRITE_A_CALL: &str = "write solution(KEY, LOCK), with a literal for each";
const UNUSED: &str =
    "no call of solution takes this puzzle; write solution(KEY, LOCK) for it, or comment it out";

pub fn has_grid_or_call(text: &[u8]) -> bool {
    memchr::memchr3(b'[', b'{', b'(', text).is_some()
        && Lexer::new(text, Wanted::Puzzles).any(|token| {
            matches!(token.kind, TokenKind::Grid | TokenKind::Broken | TokenKind::Table)
                || token.text == b"solution"
        })
}

pub fn read(text: &Text<'_>, sink: &mut Sink<'_, '_>) {
    if let Err((at, cause)) = read_all(text, sink) {
        sink.refuse(text.line(at), cause);
    }
}

/// Reads the code cells as one text. Every record is at the `line` where the notebook starts.
pub fn read_notebook(notebook: &Notebook, line: u64, sink: &mut Sink<'_, '_>) {
    let (mut code, mut starts) = (String::new(), Vec::new());
    let mut first_line = 0;
    for cell in &notebook.cells {
        starts.push((first_line, cell.number));
        first_line += lines::count(cell.text.as_bytes());
        code += &cell.text;
    }
    let wanted = sink.wanted;
    let each = &mut |entry: Entry<'_>| match entry {
        Entry::Valid(batch) => (0..batch.labels.len()).for_each(|at| {
            sink.add(Label::at(line), Ok([batch.keys.get(at), batch.locks.get(at)]));
        }),
        Entry::Refused(label, cause) => {
            let above = &starts[..starts.partition_point(|it| it.0 <= label.line)];
            let at = format!("at line {} of the notebook's code", label.line + 1);
            match above.last().filter(|_| cause != NO_GRID) {
                Some((_, cell)) => sink.refuse(line, format!("in cell {cell}, {at}: {cause}")),
                None => sink.refuse(line, "there is no grid in this notebook's code cells"),
            }
        }
    };
    let mut inner = Sink { wanted, batch: Batch::default(), each };
    read(&Text::new(code.as_bytes()), &mut inner);
    inner.flush();
}

/// The error refuses the whole text.
fn read_all(text: &Text<'_>, sink: &mut Sink<'_, '_>) -> Result<(), (u32, Cause)> {
    let lexer = Lexer::new(text.bytes, sink.wanted);
    let code = Code::follow(lexer).map_err(|at| (at, TOO_DEEP.into()))?;
    if code.calls.is_empty() {
        return read_loose(lexer, &code, text, sink);
    }
    let mut others = unused::find(lexer, &code, sink.wanted);
    others.extend(&code.tables);
    others.sort_unstable();
    let add_other = |at: u32, sink: &mut Sink<'_, '_>| match code.tables.binary_search(&at) {
        Ok(_) => table::read(text, at, sink),
        Err(_) => sink.refuse(text.line(at), UNUSED),
    };
    let mut others = others.into_iter().peekable();
    for call in &code.calls {
        while let Some(at) = others.next_if(|&at| at < call.at) {
            add_other(at, sink);
        }
        call.add(&code, lexer, text, sink);
    }
    others.for_each(|at| add_other(at, sink));
    Ok(())
}

/// Reads a text with no call.
fn read_loose(
    lexer: Lexer<'_>,
    code: &Code<'_>,
    text: &Text<'_>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), (u32, Cause)> {
    let are_pairs = !matches!(sink.wanted, Wanted::Only(_));
    let mut found = loose::find(lexer, are_pairs).map_err(|(at, cause)| (at, cause.into()))?;

    // Beside named grids, or others that are plainly puzzles, a table of directions is none.
    let is_titled = |it: &Found<Finding>| it.form == Finding::Assigned && !it.name.is_variable;
    let has = |part: Part| found.iter().any(|it| it.name.part == Some(part) && !is_titled(it));
    let are_named =
        has(Part::Key) && has(Part::Lock) || found.iter().any(|it| it.form == Finding::Table);
    let is_bare = |it: &&Found<Finding>| it.form == Finding::Literal && !it.name.is_variable;
    let has_others = are_named || found.iter().filter(is_bare).count() > 1;
    found.retain(|it| {
        let is_other =
            has_others && it.name.is_variable || are_named && it.form == Finding::Changed;
        it.name.part.is_some() || !is_other
    });
    let ids = ids::take(&mut found, text.bytes, are_pairs)?;

    let first_use = |it: &Found<Finding>| {
        code.scopes
            .first_mention(it.name.words(text.bytes))
            .filter(|&at| at > 0 && it.name.part.is_none())
    };
    if found.is_empty() {
        let commented = lexer.without_comments().find(|token| token.kind == TokenKind::Grid);
        let cause = "the only grids here are in comments or docstrings; move them out";
        return Err(commented.map_or((0, NO_GRID.into()), |grid| (grid.at, cause.into())));
    } else if let Some(name) =
        code.first_change.filter(|_| found.iter().any(|it| it.name.is_variable))
    {
        let cause = format!("code changes or computes `{}` here; {WRITE_A_CALL}", quote(name.text));
        return Err((name.at, cause));
    } else if let Some(at) = found.iter().find_map(first_use).filter(|_| are_pairs) {
        return Err((at, format!("code here may take unnamed grids in any order; {WRITE_A_CALL}")));
    } else if let Some(at) = plain_rows(text.bytes, are_named) {
        return Err((at, "here are plain rows among grid literals; keep to one form".into()));
    }

    let mut pairer = Pairer::new(text, &found, |found: &Found<Finding>, part: Part| {
        match found.form {
            Finding::Changed => Err(format!(
                "{part} is missing, or changed by the code or the brackets around it; write a literal alone"
            )),
            _ => lexer.grid(found.at, part),
        }
    });
    let mut first = 0;
    for record in pairs::records(&found) {
        let id = |index: usize| ids::read(text.bytes, (*ids.get(first + index)?)?).ok()?;
        match record[0].form {
            Finding::Table => table::read(text, record[0].at, sink),
            _ => pairer.add(record, id, sink),
        }
        first += record.len();
    }
    Ok(())
}

/// Where two lines of bare cells start, which would be lost without a word. Beside named literals
/// they may only draw one, unless they have a label too.
fn plain_rows(text: &[u8], needs_label: bool) -> Option<u32> {
    let is_row = |line: &[u8]| {
        let cells =
            line.iter().map_while(|it| b"01 \t,;".contains(it).then_some(it.is_ascii_digit()));
        cells.clone().count() == line.len() && cells.filter(|&is_cell| is_cell).count() > 1
    };
    let mut above: [&[u8]; 2] = [b""; 2];
    let second = lines::split(text).find(|line| {
        let [words, first] = above;
        above = [first, line];
        is_row(line) && is_row(first) && (!needs_label || names::label(words).is_some())
    });
    second.map(|_| offset(text, above[0]) as u32)
}
