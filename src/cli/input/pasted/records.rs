//! Giving each literal to its record: a call, a row of a table, a pair of brackets, or the file.
//!
//! The records are not kept. They are made anew each time they are gone through.

use std::iter;

use super::calls::Calls;
use super::expression::Doubt;
use super::lexer::Kind;
use super::site::{self, Site};
use super::table::Column;
use super::tree::{NEAR, State, Tree};
use super::uses;
use crate::Grid;
use crate::cli::input::error::{Assumption, Cause, LineNotes, Note};
use crate::cli::input::glance::is_plain_row;
use crate::cli::input::lines;
use crate::cli::input::names::{self, Name};
use crate::cli::input::pair::{Evidence, Finder, Found, Item};
use crate::grid::text::Flaw;

/// The record of the grids that are in no other.
const FILE: usize = usize::MAX;

/// A text that has been read.
pub struct Records<'a> {
    tree: Tree<'a>,
    sites: Vec<Site>,
    calls: Calls<'a>,
    /// Whether some line holds a whole puzzle, so that the others are meant to as well.
    is_by_line: bool,
    /// The line end before the first block of plain rows that may be part of a puzzle.
    other_form: Option<usize>,
}

struct Event {
    /// The node at which it comes.
    at: usize,
    /// The node that starts its record, and how many expected answers have cut that since.
    record: (usize, usize),
    item: Item<usize>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8]) -> Result<Self, Cause> {
        let tree = Tree::new(text)?;
        let (mut sites, lists) = site::sites(&tree)?;
        let calls = Calls::find(&tree, &mut sites)?;
        uses::name_variables(&tree, &mut sites, &calls);
        uses::name_lists(&tree, &mut sites, &lists, &calls);
        uses::mark_unused(&tree, &mut sites, &calls);
        let is_by_line = tree.literals.windows(2).any(|it| it[0].line_start == it[1].line_start);
        let mut records = Self { tree, sites, calls, is_by_line, other_form: None };
        records.other_form = records.find_other_form();
        Ok(records)
    }

    /// Plain rows are taken for a picture or a program's output, unless they are labelled or may be
    /// the partners of unnamed literals.
    fn find_other_form(&self) -> Option<usize> {
        let tree = &self.tree;
        let last_unnamed = self.sites.iter().rposition(|site| site.name.is_none());
        let may_be_puzzle = |&at: &usize| {
            let label = names::name(site::caption(tree, at.saturating_sub(NEAR), at + 1));
            let may_pair =
                tree.plain_rows.len() > 1 && last_unnamed.is_some_and(|it| at < self.node(it));
            (label.is_some_and(Name::is_label) || may_pair) && !self.draws_a_literal(at)
        };
        let has_calls = self.calls.iter().next().is_some();
        tree.plain_rows.iter().map(|&at| at as usize).filter(|_| !has_calls).find(may_be_puzzle)
    }

    /// Whether the plain rows after a line end have the cells of one of the literals near them.
    fn draws_a_literal(&self, at: usize) -> bool {
        let digits = |text: &'a [u8]| text.iter().filter(|byte| byte.is_ascii_digit());
        let rows = lines::split(&self.tree.text[self.tree.offset(at + 1)..]);
        let cells = rows.take_while(|line| is_plain_row(line)).flat_map(digits);
        let next = self.tree.literals.partition_point(|it| (it.node as usize) < at);
        let mut near = next.saturating_sub(2)..self.sites.len().min(next + 2);
        near.any(|index| digits(self.tree.token(self.node(index))).eq(cells.clone()))
    }

    fn node(&self, literal: usize) -> usize {
        self.tree.literals[literal].node as usize
    }

    fn item(&self, literal: usize, line: u64, evidence: Evidence) -> Item<usize> {
        let is_one_cell = self.tree.literals[literal].state == State::OneCell;
        match self.tree.break_at(self.node(literal)) {
            Some(cause) => Item::Damage(cause.clone().at(line)),
            None => Item::Grid(Found { line, evidence, is_one_cell, grid: literal }),
        }
    }

    /// A call is answered where its last grid is written, but never before an earlier call.
    fn call_events(&self) -> impl Iterator<Item = Event> {
        let (tree, mut at) = (&self.tree, 0);
        self.calls.iter().flat_map(move |(call, arguments)| {
            let open = call.open as usize;
            let nodes = arguments.iter().map(|it| self.node(it.literal as usize));
            at = nodes.clone().max().unwrap_or(open).max(at);
            let line = tree.line(nodes.min().filter(|_| call.is_first_use).unwrap_or(open));
            let grids = arguments.iter().enumerate().map(move |(index, argument)| {
                let (name, reason) = self.calls.name(arguments, index, &self.sites);
                let doubt = argument.doubt.or(reason.map(|reason| Doubt::new(reason, open)));
                let assumption = doubt.map(|doubt| doubt.assumption(tree));
                let evidence = Evidence { name, is_contested: name.is_none(), assumption };
                self.item(argument.literal as usize, line, evidence)
            });
            let none = arguments.is_empty().then(|| Item::Damage(Cause::BadArguments.at(line)));
            grids.chain(none).map(move |item| Event { at, record: (open, 0), item })
        })
    }

    /// The literals that no call takes.
    fn other_events(&self) -> impl Iterator<Item = Event> {
        let (tree, mut row, mut last_line, mut answers) = (&self.tree, None, None, 0);
        let left = self.sites.iter().enumerate().filter(|(_, it)| it.calls == 0 && !it.is_unused);
        left.flat_map(move |(index, site)| {
            let (literal, at) = (&tree.literals[index], self.node(index));
            if last_line.replace(literal.line_start) != Some(literal.line_start) {
                row = self.starts_row(index).then_some(literal.line_start as usize);
            }
            let brackets =
                (site.record > 0 && literal.column.is_none()).then_some(site.record as usize);
            let (record, line) = ((brackets.or(row).unwrap_or(FILE), answers), tree.line(at));
            answers += usize::from(site.has_answer && site.name.is_none());

            let assumption = site.doubt.map(|doubt| doubt.assumption(tree));
            let name = site.name.filter(|_| literal.column != Some(Column::Contested));
            let evidence = Evidence { name, is_contested: site.is_contested, assumption };
            let item = match self.item(index, line, evidence) {
                // Outside a row there is no fresh start.
                Item::Damage(it) if row.is_none() => Item::Damage(it.cause.ending_file().at(line)),
                item => item,
            };
            let extra = (literal.column == Some(Column::Extra))
                .then(|| Item::BadRun(Cause::ExtraGrid.at(line)));
            extra.into_iter().chain([item]).map(move |item| Event { at, record, item })
        })
    }

    /// Whether the line on which a literal comes first is a record.
    fn starts_row(&self, index: usize) -> bool {
        let site = &self.sites[index];
        let is_label = |name: Name| name.is_label() || name.is_plural || site.has_variable();
        let is_loose = self.is_by_line && site.record == 0;
        (is_loose || self.tree.literals[index].column.is_some() || site.is_printed)
            && !site.name.is_some_and(is_label)
    }

    /// The errors that are about no literal.
    fn stray_events(&self) -> impl Iterator<Item = Event> {
        let tree = &self.tree;
        let event = |at: usize, cause: Cause| Event {
            at,
            record: (at, usize::MAX),
            item: Item::Damage(cause.at(tree.line(at + 1))),
        };
        let empty_rows = tree.empty_rows.iter().map(move |&at| event(at as usize, Cause::EmptyRow));
        let other_form = self.other_form.map(|at| event(at, Cause::TwoForms.ending_file()));
        let too_deep = tree.is_too_deep.then(|| event(tree.len(), Cause::TooDeep.ending_file()));
        merge(empty_rows, other_form.into_iter().chain(too_deep))
    }

    /// The first word `id` that is a table's cell or an object's field. Only JSON and CSV copy ids.
    fn id_field(&self) -> Option<usize> {
        let tree = &self.tree;
        let parts_cells = |at: usize| {
            matches!(tree.kind(at), Kind::LineEnd | Kind::Mark(b',' | b';' | b'|' | b'"' | b'\''))
        };
        let is_id = |at: usize| {
            let (before, after) = (parts_cells(at - 1), parts_cells(at + 1));
            let is_field = tree.is(at + 1, b':') && tree.parent(at).is_some();
            let has_tab = tree.span(at - 1..at + 2).contains(&b'\t');
            before && after || is_field || has_tab && (before || after)
        };
        let first = tree.literals.get(2).map_or(tree.len(), |it| it.node as usize);
        (1..first).find(|&at| tree.token(at).eq_ignore_ascii_case(b"id") && is_id(at))
    }
}

impl Finder for Records<'_> {
    /// The index of a literal.
    type Grid = usize;

    fn items(&self) -> impl Iterator<Item = Item<usize>> {
        let events = merge(merge(self.call_events(), self.other_events()), self.stray_events());
        let (mut events, mut record, mut has_ended) = (events.peekable(), None, false);
        iter::from_fn(move || {
            let next = events.peek().filter(|_| !has_ended)?.record;
            if record.replace(next).is_some_and(|last| last != next) {
                return Some(Item::Boundary);
            }
            let item = events.next()?.item;
            has_ended = matches!(&item, Item::Damage(it) if matches!(it.cause, Cause::EndsFile(_)));
            Some(item)
        })
    }

    fn read(&self, literal: usize) -> Result<Grid, Flaw> {
        let grid = self.tree.grid(self.node(literal))?;
        self.sites[literal].operator.map_or(Ok(grid), |operator| Err(operator.flaw()))
    }

    fn order_doubt(&self) -> Option<Assumption> {
        let call = self.calls.unfollowed.map(|doubt| doubt.assumption(&self.tree));
        call.or_else(|| names::order_doubt(self.tree.text))
    }

    fn notes(&self) -> LineNotes {
        let (tree, mut notes) = (&self.tree, self.tree.commented_grids());
        let unused = (0..self.sites.len()).filter(|&index| self.sites[index].is_unused);
        notes.extend(unused.map(|index| (tree.line(self.node(index)), Note::Unused)));
        let pictures = tree.plain_rows.iter().map(|&at| at as usize);
        let pictures = pictures.take_while(|&at| Some(at) != self.other_form);
        notes.extend(pictures.map(|at| (tree.line(at + 1), Note::PlainRows)));
        notes.extend(self.id_field().map(|at| (tree.line(at), Note::DroppedIds)));
        notes.sort_by_key(|note| note.0);
        notes
    }
}

/// Two rising runs of events as one. At the same node, `first` goes first.
fn merge(
    first: impl Iterator<Item = Event>,
    second: impl Iterator<Item = Event>,
) -> impl Iterator<Item = Event> {
    let (mut first, mut second) = (first.peekable(), second.peekable());
    iter::from_fn(move || {
        let limit = second.peek().map_or(usize::MAX, |event| event.at);
        first.next_if(|event| event.at <= limit).or_else(|| second.next())
    })
}
