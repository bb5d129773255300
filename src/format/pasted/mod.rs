//! The pasted form: grid literals among code, prose and tables.
//!
//! The [`lexer`]'s tokens become a [`tree`] of brackets, and the [`rules`] name its literals. Each
//! then goes to one of the [`calls`] of `solution`, to a note if it is [`unused`], or to some other
//! of the [`records`]. None is left over.

mod calls;
mod expression;
mod lexer;
mod lists;
mod literal;
mod records;
mod rules;
mod table;
mod tree;
mod unused;

use super::entry::Wanted;
use super::error::{Cause, Flaw, MAX_NESTING, Note};
use super::names;
use super::pair::{Found, Item};
use super::whole::LineNotes;
use crate::Grids;
use calls::Calls;
use lexer::{Kind, Lexer};
use records::{Event, Records, What};
use tree::Tree;

/// Whether the text is of this form. It keeps nothing, since a large file of rows comes here too.
pub fn has_literal(text: &[u8]) -> bool {
    let (mut lexer, mut depth) = (Lexer::new(text), 0_usize);
    let end = memchr::memrchr3(b'[', b'{', b'(', text).map_or(0, |last| last + 1);
    while let Some((kind, start)) = lexer.token().filter(|token| token.1 < end) {
        let mut ahead = lexer.clone();
        ahead.at = start;
        match kind {
            Kind::Open(_) if depth == MAX_NESTING || literal::read(&mut ahead).is_some() => {
                return true;
            }
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}

/// A text that has been read.
pub struct Pasted {
    grids: Grids,
    events: Vec<Event>,
}

impl Pasted {
    pub fn read(text: &[u8], wanted: Wanted) -> (Self, LineNotes) {
        let tree = Tree::new(text);
        let mut sites = rules::sites(&tree);
        let calls = Calls::find(&tree, &sites);
        lists::name_by_use(&tree, &mut sites, &calls.uses);

        let mut records = Records { tree: &tree, sites: &sites, events: Vec::new() };
        let mut left = records.add_calls(&calls);
        let unused = unused::find(&tree, &sites, &calls, &left);
        let mut notes =
            Vec::from_iter(unused.iter().map(|&it| (tree.literals[it].line, Note::Unused)));
        left.retain(|index| unused.binary_search(index).is_err());
        let needs_order =
            wanted == Wanted::Puzzles && left.iter().any(|&it| sites[it].name.is_none());
        let lists_lock_first = || names::lists_lock_first(text, &tree.separators());
        records.add_others(&left, needs_order && (calls.has_swap || lists_lock_first()));
        records.add_strays(!calls.calls.is_empty(), &mut notes);

        let mut events = records.events;
        events.sort_by_key(|event| event.at);
        let last =
            events.iter().position(|event| matches!(event.what, What::Damage(Cause::EndsFile(_))));
        events.truncate(last.map_or(events.len(), |last| last + 1));
        notes.extend(tree.notes);
        notes.sort_by_key(|note| note.0);
        (Self { grids: tree.grids, events }, notes)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        let item = |Event { line, what, .. }: &Event| match what {
            What::Grid(name, index) => {
                let grid =
                    index.clone().and_then(|index| self.grids.get(index).ok_or(Flaw::NoRows));
                Item::Grid(Found { line: *line, name: *name, grid })
            }
            What::Doubt(cause) => Item::Doubt(cause.clone().at(*line)),
            What::Damage(cause) => Item::Damage(cause.clone().at(*line)),
        };
        let records = self.events.chunk_by(|a, b| a.record == b.record);
        records.flat_map(move |events| events.iter().map(item).chain([Item::Boundary]))
    }
}
