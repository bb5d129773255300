//! Calls of `solution`, and the variables that are passed to them.

use std::collections::HashMap;
use std::ops::Range;

use memchr::memmem;

use super::expression::is_harmless;
use super::lexer::Kind;
use super::rules::{Site, is_assignment};
use super::tree::{NEAR, Tree, is_solution};
use crate::Part;
use crate::format::names::{self, Name};

/// Each try searches the whole text.
const MOST_SWAPS_TRIED: usize = 16;
const PARTS: [Part; 2] = [Part::Key, Part::Lock];

/// What variables are passed as, where the calls are not puzzles themselves: `None` if as both.
pub type Uses<'a> = HashMap<&'a [u8], Option<Part>>;

pub struct Argument {
    pub literal: usize,
    /// What the call itself names it, by a keyword or a comment.
    pub name: Option<Name>,
    /// Which of the call's arguments it is.
    place: usize,
    is_variable: bool,
    /// Whether code has changed the variable since its literal.
    pub is_changed: bool,
}

/// A call that is a record.
pub struct Call {
    pub open: usize,
    pub arguments: Vec<Argument>,
}

#[derive(Default)]
pub struct Calls<'a> {
    pub calls: Vec<Call>,
    pub uses: Uses<'a>,
    /// Whether this `solution` seems to take the lock first.
    takes_lock_first: bool,
    /// Whether a call takes its arguments in another order than they were given, as `(c[1], c[0])`.
    pub has_swap: bool,
    /// For each literal, to how many of the calls it is passed.
    passed: Vec<u32>,
    variables: HashMap<&'a [u8], Variable>,
    /// The variables that loops and functions have taken for their own, each with that line's indent.
    hidden: Vec<(usize, &'a [u8])>,
    swaps_tried: usize,
}

#[derive(Clone, Copy)]
struct Variable {
    literal: usize,
    indent: usize,
    is_changed: bool,
    is_hidden: bool,
}

impl<'a> Calls<'a> {
    pub fn find(tree: &Tree<'a>, sites: &[Site<'a>]) -> Self {
        let (mut calls, mut next_literal, mut indent) = (Self::default(), 0, 0);
        calls.passed = vec![0; sites.len()];
        for at in 0..tree.len() {
            match tree.kind(at) {
                Kind::LineEnd if !matches!(tree.kind(at + 1), Kind::LineEnd | Kind::Comment) => {
                    indent = tree.gap(at + 1);
                    calls.start_line(tree, at + 1, indent);
                }
                Kind::Mark(b';') => calls.note_change(tree, at + 1, indent),
                Kind::Word
                    if tree.word(at + 2) == Some(b"lambda")
                        && tree.word(at).is_some_and(is_solution) =>
                {
                    calls.takes_lock_first |=
                        names::lists_lock_first(tree.span(at + 3..at + 6), b"");
                }
                Kind::Literal => {
                    if let Some(name) = sites[next_literal]
                        .variable
                        .filter(|_| tree.literals[next_literal].value.is_ok())
                    {
                        calls.variables.insert(
                            name,
                            Variable {
                                literal: next_literal,
                                indent,
                                is_changed: false,
                                is_hidden: false,
                            },
                        );
                    }
                    next_literal += 1;
                }
                Kind::Open(b'(') => match (tree.callee(at), tree.partner(at)) {
                    (Some(b"zip"), Some(_)) => calls.note_uses(tree, at),
                    (Some(name), Some(close)) if is_solution(name) => {
                        calls.add(tree, sites, at..close, next_literal)
                    }
                    // const solution = (lock, key) =>
                    _ if at > 3
                        && (at - 3..at - 1).filter_map(|at| tree.word(at)).any(is_solution) =>
                    {
                        calls.note_order(tree, at)
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        calls
    }

    fn start_line(&mut self, tree: &Tree<'a>, first: usize, indent: usize) {
        while let Some((_, name)) = self.hidden.pop_if(|hidden| hidden.0 >= indent) {
            self.variables.entry(name).and_modify(|it| it.is_hidden = false);
        }
        self.note_change(tree, first, indent);
        let line = first..(first..).find(|&at| tree.kind(at) == Kind::LineEnd).unwrap_or(first);
        let last = line.clone().rfind(|&at| tree.kind(at) != Kind::Comment).map(|at| tree.kind(at));
        let keyword = tree.word(first).unwrap_or_default();
        let is_block = matches!(last, Some(Kind::Mark(b':') | Kind::Open(b'{')))
            && !names::is_among(keyword, "if elif else while");
        let is_loop = keyword == b"for";
        let ends = |word: &[u8]| is_loop && names::is_among(word, "in of");
        for name in line
            .filter(|_| is_block || is_loop)
            .filter_map(|at| tree.word(at))
            .take_while(|it| !ends(it))
        {
            if let Some(variable) = self.variables.get_mut(name).filter(|it| !it.is_hidden) {
                variable.is_hidden = true;
                self.hidden.push((indent, name));
            }
        }
    }

    /// A statement that starts with a variable changes it, unless it is as harmless as `key = list(key)`.
    fn note_change(&mut self, tree: &Tree<'a>, first: usize, indent: usize) {
        let Some(name) = tree.word(first) else { return };
        let Some(variable) =
            self.variables.get_mut(name).filter(|it| indent <= it.indent && !it.is_hidden)
        else {
            return;
        };
        let ends =
            |&at: &usize| matches!(tree.kind(at), Kind::LineEnd | Kind::Comment | Kind::Mark(b';'));
        let statement = first + 1..(first..).find(ends).unwrap_or(first);
        let is_method = tree.kind(first + 1) == Kind::Mark(b'.') && tree.gap(first + 2) == 0;
        let is_assigned = statement
            .clone()
            .any(|at| tree.kind(at) == Kind::Mark(b'=') && is_assignment(tree, at));
        let is_plain = |at: usize| match tree.word(at) {
            Some(word) => {
                word == name
                    || is_harmless(word)
                        && names::name(word).is_none()
                        && !word[0].is_ascii_digit()
                        && word != b"T"
            }
            None => matches!(
                tree.kind(at),
                Kind::Mark(b'=' | b'.' | b',') | Kind::Open(b'(') | Kind::Close(b')')
            ),
        };
        let is_code = tree.kind(first + 1) != Kind::Word && (is_method || is_assigned);
        variable.is_changed |= is_code && !statement.into_iter().all(is_plain);
    }

    fn add(
        &mut self,
        tree: &Tree<'a>,
        sites: &[Site<'a>],
        call: Range<usize>,
        first_literal: usize,
    ) {
        let open = call.start;
        let is_definition = tree
            .word(open - 2)
            .is_some_and(|it| names::is_among(it, "def function fn fun func static"))
            || tree.kind(open - 2) == Kind::LineEnd && tree.kind(call.end + 1) == Kind::Open(b'{');
        let is_quoted = matches!(tree.kind(open - 2), Kind::Mark(b'"' | b'\'' | b'`'));
        let mut literals = (first_literal..sites.len())
            .take_while(|&it| tree.literals[it].node < call.end)
            .peekable();
        let mut arguments = Vec::new();
        for (place, item) in tree.items(open).enumerate() {
            while let Some(literal) = literals.next_if(|&it| tree.literals[it].node < item.end) {
                if sites[literal].expression.record == Some((open, call.end))
                    && tree.literals[literal].value.is_ok()
                {
                    arguments.push(Argument {
                        literal,
                        name: sites[literal].name,
                        place,
                        is_variable: false,
                        is_changed: false,
                    });
                }
            }
            let (keyword, value) = split_keyword(tree, item);
            let name =
                value.strip_prefix(b"self.").or(value.strip_prefix(b"this.")).unwrap_or(value);
            if let Some(it) =
                self.variables.get(name).filter(|it| !it.is_hidden && !is_definition && !is_quoted)
            {
                arguments.push(Argument {
                    literal: it.literal,
                    name: keyword,
                    place,
                    is_variable: true,
                    is_changed: it.is_changed,
                });
            }
        }
        let has_literal = tree.literals.get(first_literal).is_some_and(|it| it.node < call.end);
        let starts_with_list =
            matches!(tree.kind(open + 1), Kind::Open(b'[' | b'{')) && !has_literal;
        if arguments.len() > 1 || arguments.iter().any(|it| !it.is_variable) || starts_with_list {
            arguments.iter().for_each(|it| self.passed[it.literal] += 1);
            self.calls.push(Call { open, arguments });
        } else if !has_literal {
            self.note_order(tree, open);
            if !is_definition {
                self.note_uses(tree, open);
            }
        }
    }

    fn note_order(&mut self, tree: &Tree<'a>, open: usize) {
        let items =
            tree.items(open).map(|item| tree.span(item).trim_ascii()).filter(|&it| it != b"self");
        let [first, second] = Vec::from_iter(items.take(2))[..] else { return };
        let part = |text: &[u8]| {
            names::identifier(text).map(|name| name.part).filter(|_| !text.contains(&b'='))
        };
        self.takes_lock_first |= part(first) == Some(Part::Lock) || part(second) == Some(Part::Key);
        self.swaps_tried += 1;
        let is_listed =
            |comma: &[u8]| memmem::find(tree.text, &[second, comma, first].concat()).is_some();
        self.has_swap |= first.ends_with(b"[1]") && second.ends_with(b"[0]")
            || self.swaps_tried < MOST_SWAPS_TRIED
                && first != second
                && part(first).is_none()
                && (is_listed(b", ") || is_listed(b","));
    }

    fn note_uses(&mut self, tree: &Tree<'a>, open: usize) {
        for (item, part) in tree.items(open).zip(PARTS) {
            let part = split_keyword(tree, item.clone()).0.map_or(part, |name| name.part);
            let is_spread = matches!(tree.kind(item.start), Kind::Mark(b'*' | b'.'));
            for word in item.take(NEAR).filter_map(|at| tree.word(at)) {
                let known = self.uses.entry(word).or_insert(Some(part));
                *known = known.filter(|&known| known == part && !is_spread);
            }
        }
    }
}

/// The name that an argument's keyword gives it, and the rest of it.
fn split_keyword<'a>(tree: &Tree<'a>, item: Range<usize>) -> (Option<Name>, &'a [u8]) {
    let is_code = |&at: &usize| !matches!(tree.kind(at), Kind::LineEnd | Kind::Comment);
    let first = item.clone().find(is_code).unwrap_or(item.end);
    let end = (first..item.end).rfind(is_code).map_or(first, |last| last + 1);
    match tree.word(first).filter(|_| is_assignment(tree, first + 1)) {
        Some(keyword) => (names::identifier(keyword), tree.span(first + 2..end)),
        None => (None, tree.span(first..end)),
    }
}

impl Calls<'_> {
    /// The name of each argument: its own, or else by its place. Two locks make a pair that is refused.
    pub fn names(&self, call: &Call, sites: &[Site<'_>]) -> impl Iterator<Item = Name> {
        let given = |it: &Argument| it.name.or(sites[it.literal].name).map(|name| name.part);
        // In `solution(lock, key)` the names hold, unless the same grids are passed again.
        let (is_crossed, names_hold) = match &call.arguments[..] {
            [a, b] if a.name.or(b.name).is_none() && given(a) != given(b) => (
                given(a) == Some(Part::Lock) || given(b) == Some(Part::Key),
                given(a).and(given(b)).is_some()
                    && self.passed[a.literal] + self.passed[b.literal] == 2,
            ),
            _ => (false, false),
        };
        let first_place = if let [only] = &call.arguments[..] { only.place } else { 0 };
        let places = PARTS.into_iter().cycle().skip(first_place);
        call.arguments.iter().zip(places).map(move |(argument, place)| {
            Name::mention(match argument.name {
                Some(name) => name.part,
                None if self.takes_lock_first || names_hold => {
                    given(argument).unwrap_or(Part::Lock)
                }
                None if is_crossed => Part::Lock,
                None => place,
            })
        })
    }
}
