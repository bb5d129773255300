//! The pasted form: grid literals among code, prose and tables.
//!
//! The [`lexer`]'s tokens become a [`tree`] of brackets. The [`rules`] name its literals, and each
//! is then given to a call of `solution`, to a record, or to a note. None is left over.

mod calls;
mod expression;
mod lexer;
mod literal;
mod rules;
mod table;
mod tree;

use memchr::memmem;

use super::entry::Wanted;
use super::error::{Cause, Flaw, MAX_NESTING, Note, Refusal};
use super::names::{self, Name};
use super::pair::{Found, Item};
use super::whole::LineNotes;
use super::{cell, lines};
use crate::{Grids, Part};
use calls::Calls;
use lexer::{Kind, Lexer};
use rules::Site;
use table::Column;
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
    steps: Vec<Step>,
}

struct Step {
    /// The node at which it comes.
    at: usize,
    /// The same for all steps of one record.
    record: (usize, usize),
    line: u64,
    what: What,
}

enum What {
    Grid(Option<Name>, Result<usize, Flaw>),
    Doubt(Cause),
    Damage(Cause),
}

impl Pasted {
    pub fn read(text: &[u8], wanted: Wanted) -> (Self, LineNotes) {
        let tree = Tree::new(text);
        let mut sites = rules::sites(&tree);
        let calls = Calls::find(&tree, &sites);
        name_by_use(&tree, &mut sites, &calls);
        let is_taken = vec![false; sites.len()];
        let mut reader = Reader {
            tree: &tree,
            sites,
            calls: &calls,
            is_taken,
            steps: Vec::new(),
            notes: Vec::new(),
        };
        reader.take_calls();
        reader.pass_over_unused();
        reader.take_the_rest(
            wanted == Wanted::Puzzles && (calls.has_swap || names::lists_lock_first(text)),
        );
        reader.take_strays();

        let Reader { mut steps, mut notes, .. } = reader;
        steps.sort_by_key(|step| step.at);
        let last =
            steps.iter().position(|step| matches!(step.what, What::Damage(Cause::EndsFile(_))));
        steps.truncate(last.map_or(steps.len(), |last| last + 1));
        notes.extend(tree.notes);
        notes.sort_by_key(|note| note.0);
        (Self { grids: tree.grids, steps }, notes)
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        let item = |Step { line, what, .. }: &Step| match what {
            What::Grid(name, index) => {
                let grid =
                    index.clone().and_then(|index| self.grids.get(index).ok_or(Flaw::NoRows));
                Item::Grid(Found { line: *line, name: *name, grid })
            }
            What::Doubt(cause) => Item::Doubt(cause.clone().at(*line)),
            What::Damage(cause) => Item::Damage(cause.clone().at(*line)),
        };
        let records = self.steps.chunk_by(|a, b| a.record == b.record);
        records.flat_map(move |steps| steps.iter().map(item).chain([Item::Boundary]))
    }
}

/// Names grids by what their variables are passed as, and the members of lists of keys or of locks.
fn name_by_use(tree: &Tree<'_>, sites: &mut [Site<'_>], calls: &Calls<'_>) {
    // Where grids have labels, a variable is not named by a title that happens to stand above it.
    let has_labels = [Part::Key, Part::Lock].iter().all(|&part| {
        sites
            .iter()
            .any(|site| site.variable.and_then(names::identifier).is_some_and(|it| it.part == part))
    });
    for site in sites.iter_mut().filter(|site| {
        has_labels && site.variable.is_some_and(|it| names::identifier(it).is_none())
    }) {
        site.name = site.name.filter(|name| name.is_sure);
    }
    let used_as = |variable: &[u8]| calls.uses.get(variable).copied().flatten().map(Name::mention);
    let stem = |it: &[u8]| Vec::from_iter(it.iter().copied().filter(|byte| !byte.is_ascii_digit()));
    // Two lists of bare grids may be the keys and the locks, unless they are `case1` and `case2`.
    let bare_list = |members: &[Site<'_>]| {
        let ((open, close), last) =
            (members[0].expression.record?, &members[members.len() - 1].expression);
        let is_bare = tree.kind(open) != Kind::Open(b'(')
            && (last.last + 1..close).take(8).all(|at| tree.kind(at) != Kind::Word);
        let variable =
            members[0].list.and_then(rules::variable).filter(|it| !calls.uses.contains_key(it))?;
        (is_bare
            && members.iter().all(|it| it.name.is_none())
            && tree.parent(open).is_none_or(|it| {
                tree.kind(it.0) == Kind::Open(b'{') && !tree.span(open - 1..open).ends_with(b":")
            }))
        .then(|| stem(variable))
    };
    let together = |a: &Site<'_>, b: &Site<'_>| a.expression.record == b.expression.record;
    let stems = Vec::from_iter(sites.chunk_by(together).filter_map(bare_list));
    let stems_differ = stems.iter().any(|it| *it != stems[0]);
    let mut last_list: Option<(usize, Name)> = None;
    for members in sites.chunk_by_mut(together) {
        let (record, target) = (members[0].expression.record, members[0].list);
        let list = record.and_then(|(open, close)| {
            let is_zipped = tree.parent(open).and_then(|it| tree.callee(it.0)) == Some(b"zip");
            let name = target
                .and_then(|it| names::identifier(it).or_else(|| used_as(rules::variable(it)?)));
            let name = name.or(last_list.filter(|last| last.0 + 2 == open).map(|last| last.1));
            let name = name.or((is_zipped || stems_differ && bare_list(members).is_some())
                .then_some(Name::mention(Part::Key)))?;
            last_list = Some((close, name));
            let is_free = |site: &Site<'_>| {
                site.target.is_empty() && site.name.is_none_or(|it| it.part == name.part)
            };
            members
                .iter()
                .all(is_free)
                .then_some(Name { is_plural: true, ..Name::mention(name.part) })
        });
        for site in members {
            site.name = list.or(site.name).or_else(|| used_as(site.variable?));
            site.expression.record = site.expression.record.filter(|_| list.is_none());
        }
    }
}

struct Reader<'a> {
    tree: &'a Tree<'a>,
    sites: Vec<Site<'a>>,
    calls: &'a Calls<'a>,
    /// For each literal, whether it is accounted for.
    is_taken: Vec<bool>,
    steps: Vec<Step>,
    notes: LineNotes,
}

impl Reader<'_> {
    fn grid(&self, index: usize, name: Option<Name>, is_changed: bool) -> What {
        let flaw =
            self.sites[index].expression.flaw.clone().or(is_changed.then_some(Flaw::Changed));
        match &self.tree.literals[index].value {
            Ok(grid) => What::Grid(name, grid.clone().and_then(|grid| flaw.map_or(Ok(grid), Err))),
            Err(cause) => What::Damage(Cause::clone(cause)),
        }
    }

    /// A call is answered where its last grid is written, but never before an earlier call.
    fn take_calls(&mut self) {
        let (tree, mut at) = (self.tree, 0);
        let mut counter = lines::Counter::new(tree.text, 0);
        for call in &self.calls.calls {
            let literals = || call.arguments.iter().map(|it| &tree.literals[it.literal]);
            let (record, call_line) = ((call.open, 0), counter.at(tree.offset(call.open)));
            at = literals().map(|literal| literal.node).max().unwrap_or(call.open).max(at);
            let are_new = call.arguments.iter().all(|it| !self.is_taken[it.literal]);
            let line = literals()
                .map(|literal| literal.line)
                .min()
                .filter(|_| are_new)
                .unwrap_or(call_line);
            for (argument, name) in
                call.arguments.iter().zip(call.names(&self.sites, self.calls.takes_lock_first))
            {
                let what = self.grid(argument.literal, Some(name), argument.is_changed);
                self.steps.push(Step { at, record, line, what });
                self.is_taken[argument.literal] = true;
            }
            if call.arguments.is_empty() {
                self.steps.push(Step { at, record, line, what: What::Damage(Cause::BadArguments) });
            }
        }
    }

    /// Programs have other lists of lists in them, such as directions. Each gets a note.
    fn pass_over_unused(&mut self) {
        let (tree, sites) = (self.tree, &self.sites);
        let has_calls = self.calls.calls.iter().any(|call| call.arguments.len() > 1);

        let is_named =
            |part: Part| sites.iter().any(|it| it.name.is_some_and(|it| it.part == part));
        let has_names = is_named(Part::Key) && is_named(Part::Lock);
        let is_only_unnamed = sites.iter().filter(|site| site.name.is_none()).count() == 1;
        let mut left = (0..sites.len())
            .filter(|&it| !self.is_taken[it])
            .collect::<Vec<_>>()
            .into_iter()
            .peekable();
        while let Some(index) = left.next() {
            let (site, literal) = (&sites[index], &tree.literals[index]);
            let (written, it) = (tree.span(literal.node..literal.node + 1), &site.expression);
            let is_in_code =
                site.variable.is_some() || it.is_in_code || tree.word(it.first - 1) == Some(b"in");
            let is_unused = is_in_code
                && literal.column.is_none()
                && match (site.name, &literal.value) {
                    (_, Err(_)) => false,
                    (name, Ok(grid))
                        if name.is_none_or(|it| {
                            !it.is_sure && names::identifier(site.target).is_none()
                        }) && (written == b"{{0}}"
                            || grid.is_err() && memmem::find(written, b"-1").is_some()) =>
                    {
                        true
                    }
                    (Some(name), _) => {
                        let is_partner =
                            |&next: &usize| sites[next].name.is_some_and(|it| it.part != name.part);
                        has_calls && left.next_if(is_partner).is_none()
                    }
                    (None, Ok(grid)) => {
                        has_calls || has_names && (grid.is_err() || is_only_unnamed)
                    }
                };
            if is_unused {
                self.is_taken[index] = true;
                self.notes.push((literal.line, Note::Unused));
            }
        }
    }

    /// With `is_doubted`, something speaks against the key coming first, so unnamed grids get names
    /// that make no pair.
    fn take_the_rest(&mut self, is_doubted: bool) {
        let tree = self.tree;
        let by_line = tree.literals.windows(2).any(|pair| pair[0].line_start == pair[1].line_start);
        let (mut line_record, mut last_line, mut answers, mut doubt) = (None, None, 0, Part::Lock);
        for index in (0..self.sites.len()).filter(|&index| !self.is_taken[index]) {
            let (site, literal) = (&self.sites[index], &tree.literals[index]);
            let (first, last, brackets) =
                (site.expression.first, site.expression.last, site.expression.record);
            let trail = last + 1
                ..(last + 1..)
                    .take(16)
                    .find(|&at| matches!(tree.kind(at), Kind::LineEnd | Kind::Literal))
                    .unwrap_or(last + 16);
            if last_line.replace(literal.line_start) != Some(literal.line_start) {
                // As pandas prints them: an index, and dots for the columns that do not fit.
                let is_printed = !site.lead.is_empty() && site.lead.iter().all(u8::is_ascii_digit)
                    || memmem::find(tree.span(trail.clone()), b"...").is_some();
                let is_row = by_line && brackets.is_none()
                    || literal.column.is_some()
                    || is_printed
                    || tree.kind(first - 1) == Kind::Mark(b'"');
                let is_labelled = site
                    .name
                    .is_some_and(|name| name.is_sure || name.is_plural || site.variable.is_some());
                line_record = (is_row && !is_labelled).then_some(literal.line_start);
            }
            let brackets = brackets.filter(|_| literal.column.is_none()).map(|(open, _)| open);
            let record = (brackets.or(line_record).unwrap_or(usize::MAX), answers);
            let name = site.name.or(is_doubted.then_some(Name::mention(doubt)));
            doubt =
                site.name.filter(|_| site.target.is_empty()).map_or(Part::Lock, |name| name.part);
            let mut add = |what: What| {
                self.steps.push(Step { at: literal.node, record, line: literal.line, what })
            };
            if matches!(literal.column, Some(Column::Extra)) {
                add(What::Doubt(Cause::ExtraGrid));
            }
            let what = match self.grid(index, name, false) {
                // Outside a row there is no fresh start.
                What::Damage(cause) if line_record.is_none() => What::Damage(cause.ending_file()),
                what => what,
            };
            self.steps.push(Step { at: literal.node, record, line: literal.line, what });
            let is_answer =
                |word: &[u8]| word[0].is_ascii_alphabetic() && cell::parse(word).is_some();
            answers += usize::from(
                tree.kind(trail.end) == Kind::LineEnd
                    && site.name.is_none()
                    && tree.word(trail.end - 1).is_some_and(is_answer),
            );
        }
    }

    fn take_strays(&mut self) {
        let tree = self.tree;
        let mut add = |at: usize, Refusal { line, cause }: Refusal| {
            self.steps.push(Step { at, record: (at, usize::MAX), line, what: What::Damage(cause) });
        };
        tree.strays.iter().for_each(|(at, refusal)| add(*at, refusal.clone()));
        // Plain rows may be what a program printed, or puzzles that would otherwise be dropped.
        for &(at, line) in &tree.plain_rows {
            let is_labelled = names::name(rules::caption(tree, at.saturating_sub(8), at + 1))
                .is_some_and(|it| it.is_sure);
            if is_labelled || tree.plain_rows.len() > 1 && self.calls.calls.is_empty() {
                add(at, Cause::TwoForms.ending_file().at(line));
            } else {
                self.notes.push((line, Note::PlainRows));
            }
        }
    }
}
