//! Giving each literal to its record: a call, a row of a table, a pair of brackets, or the file.

use memchr::memmem;

use super::calls::Calls;
use super::lexer::Kind;
use super::rules::{self, Site};
use super::table::Column;
use super::tree::{Literal, NEAR, Tree};
use crate::Part;
use crate::format::error::{Cause, Flaw, Note};
use crate::format::names::{self, Name};
use crate::format::whole::LineNotes;
use crate::format::{cell, lines};

/// The record of the grids that are in no other.
const FILE: usize = usize::MAX;

pub struct Event {
    /// The node at which it comes.
    pub at: usize,
    /// The node that starts its record, and how many expected answers have cut that since.
    pub record: (usize, usize),
    pub line: u64,
    pub what: What,
}

pub enum What {
    Grid(Option<Name>, Result<usize, Flaw>),
    Doubt(Cause),
    Damage(Cause),
}

pub struct Records<'a> {
    pub tree: &'a Tree<'a>,
    pub sites: &'a [Site<'a>],
    pub events: Vec<Event>,
}

impl Records<'_> {
    fn grid(&self, index: usize, name: Option<Name>, is_changed: bool) -> What {
        let flaw = self.sites[index].expression.flaw.clone();
        match (&self.tree.literals[index].value, flaw.or(is_changed.then_some(Flaw::Changed))) {
            (Err(cause), _) => What::Damage(Cause::clone(cause)),
            (Ok(Ok(_)), Some(flaw)) => What::Grid(name, Err(flaw)),
            (Ok(grid), _) => What::Grid(name, grid.clone()),
        }
    }

    /// Returns the literals that no call takes. A call is answered where its last grid is written,
    /// but never before an earlier call.
    pub fn add_calls(&mut self, calls: &Calls<'_>) -> Vec<usize> {
        let (tree, mut at, mut is_taken) = (self.tree, 0, vec![false; self.sites.len()]);
        let mut counter = lines::Counter::new(tree.text, 0);
        for call in &calls.calls {
            let indices = || call.arguments.iter().map(|argument| argument.literal);
            at = indices().max().map_or(call.open, |last| tree.literals[last].node).max(at);
            let (record, mut line) = ((call.open, 0), counter.at(tree.offset(call.open)));
            if indices().all(|index| !is_taken[index]) {
                line = indices().min().map_or(line, |first| tree.literals[first].line);
            }
            let names = calls.names(call, self.sites);
            for (argument, name) in call.arguments.iter().zip(names) {
                let what = self.grid(argument.literal, Some(name), argument.is_changed);
                self.events.push(Event { at, record, line, what });
                is_taken[argument.literal] = true;
            }
            if call.arguments.is_empty() {
                self.events.push(Event {
                    at,
                    record,
                    line,
                    what: What::Damage(Cause::BadArguments),
                });
            }
        }
        (0..is_taken.len()).filter(|&index| !is_taken[index]).collect()
    }

    /// With `is_doubted`, something speaks against the key coming first, so unnamed grids get names
    /// that make no pair.
    pub fn add_others(&mut self, indices: &[usize], is_doubted: bool) {
        let tree = self.tree;
        // Where one line holds a whole puzzle, the others are meant to as well.
        let by_line = tree.literals.windows(2).any(|it| it[0].line_start == it[1].line_start);
        let (mut row, mut last_line, mut answers, mut doubt) = (None, None, 0, Part::Lock);
        for &index in indices {
            let (site, &Literal { node: at, line, line_start, column, .. }) =
                (&self.sites[index], &tree.literals[index]);
            let after = site.expression.last + 1;
            let ends = |&at: &usize| matches!(tree.kind(at), Kind::LineEnd | Kind::Literal);
            let end = (after..after + NEAR).find(ends).unwrap_or(after);
            if last_line.replace(line_start) != Some(line_start) {
                row = self.starts_row(index, tree.span(after..end), by_line).then_some(line_start);
            }
            let brackets = site.expression.record.filter(|_| column.is_none());
            let record = (brackets.map(|(open, _)| open).or(row).unwrap_or(FILE), answers);
            if matches!(column, Some(Column::Extra)) {
                self.events.push(Event { at, record, line, what: What::Doubt(Cause::ExtraGrid) });
            }
            let name = site.name.or(is_doubted.then_some(Name::mention(doubt)));
            let what = match self.grid(index, name, false) {
                // Outside a row there is no fresh start.
                What::Damage(cause) if row.is_none() => What::Damage(cause.ending_file()),
                what => what,
            };
            self.events.push(Event { at, record, line, what });

            doubt = site.name.filter(|_| site.target.is_empty()).map_or(Part::Lock, |it| it.part);
            let last_word = tree.word(end - 1).filter(|_| tree.kind(end) == Kind::LineEnd);
            let is_answer = last_word.is_some_and(|it| it.len() > 3 && cell::parse(it).is_some());
            answers += usize::from(is_answer && site.name.is_none());
        }
    }

    /// Whether the line on which a literal comes first is a record. `trail` follows it on that line.
    fn starts_row(&self, index: usize, trail: &[u8], by_line: bool) -> bool {
        let (site, literal) = (&self.sites[index], &self.tree.literals[index]);
        let is_label = |name: Name| name.is_sure || name.is_plural || site.variable.is_some();
        let is_quoted = self.tree.kind(site.expression.first - 1) == Kind::Mark(b'"');
        // As pandas prints a table: an index, and dots for the columns that do not fit.
        let lead = self.tree.span(literal.line_start + 1..literal.node);
        let has_index = !lead.is_empty() && lead.iter().all(u8::is_ascii_digit);
        let is_printed = has_index || memmem::find(trail, b"...").is_some();
        let is_loose = by_line && site.expression.record.is_none();
        (is_loose || literal.column.is_some() || is_quoted || is_printed)
            && !site.name.is_some_and(is_label)
    }

    /// Adds the errors that are about no literal.
    pub fn add_strays(&mut self, has_calls: bool, notes: &mut LineNotes) {
        let tree = self.tree;
        let mut add = |at: usize, line: u64, cause: Cause| {
            self.events.push(Event {
                at,
                record: (at, usize::MAX),
                line,
                what: What::Damage(cause),
            });
        };
        tree.strays.iter().for_each(|(at, refusal)| add(*at, refusal.line, refusal.cause.clone()));
        // Plain rows are taken for a picture or a program's output, unless they are labelled or may
        // be the partners of unnamed literals.
        let last_unnamed = self.sites.iter().rposition(|site| site.name.is_none());
        let may_pair = |at: usize| {
            tree.plain_rows.len() > 1 && last_unnamed.is_some_and(|it| at < tree.literals[it].node)
        };
        for &(at, line) in &tree.plain_rows {
            let label = names::name(rules::caption(tree, at.saturating_sub(NEAR), at + 1));
            if (label.is_some_and(|it| it.is_sure) || may_pair(at)) && !has_calls {
                add(at, line, Cause::TwoForms.ending_file());
            } else {
                notes.push((line, Note::PlainRows));
            }
        }
    }
}
