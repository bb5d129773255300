//! Calls of `solution`, and the variables that are passed to them.
//!
//! A variable stands for the literal last assigned to it. What the code does to it in between is not
//! worked out: any other mention of it is a doubt.

use std::collections::HashMap;
use std::ops::Range;

use super::expression::{Doubt, is_known};
use super::lexer::Kind;
use super::site::{Site, Target};
use super::tree::{NEAR, State, Tree, is_solution, try_push};
use crate::Part;
use crate::cli::input::error::{Cause, Reason};
use crate::cli::input::names::{self, Name, Weight};

const PARTS: [Part; 2] = [Part::Key, Part::Lock];

pub struct Argument {
    pub literal: u32,
    pub doubt: Option<Doubt>,
    /// What the call itself names it, by a keyword or a comment.
    keyword: Option<Part>,
    /// What its place in the call makes it.
    place: Part,
    /// Whether it is a variable from outside the call's block or loop, so that later code may run first.
    is_outer: bool,
}

/// A call that is a record.
pub struct Call {
    pub open: u32,
    /// Where its arguments start among those of all calls.
    first: u32,
    /// Whether none of its grids is passed to an earlier call.
    pub is_first_use: bool,
}

#[derive(Default)]
pub struct Calls<'a> {
    calls: Vec<Call>,
    arguments: Vec<Argument>,
    /// What variables are passed as, where the calls are no records: `None` if as both.
    pub uses: HashMap<&'a [u8], Option<Part>>,
    /// The first such call. It may take the file's grids in any order.
    pub unfollowed: Option<Doubt>,
    /// Whether this `solution` seems to take the lock first.
    takes_lock_first: bool,
}

impl<'a> Calls<'a> {
    /// Also counts the calls of each site, and doubts those whose variables are mentioned.
    pub fn find(tree: &Tree<'a>, sites: &mut [Site]) -> Result<Self, Cause> {
        let mut scan = Scan::new(tree, sites)?;
        (0..tree.len()).try_for_each(|at| scan.step(at))?;
        Ok(scan.finish())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Call, &[Argument])> {
        let ends = self.calls.iter().skip(1).map(|next| next.first as usize);
        let calls = self.calls.iter().zip(ends.chain([self.arguments.len()]));
        calls.map(|(call, end)| (call, &self.arguments[call.first as usize..end]))
    }

    pub fn any_opens_in(&self, nodes: Range<u32>) -> bool {
        let next = self.calls.partition_point(|call| call.open < nodes.start);
        self.calls.get(next).is_some_and(|call| call.open < nodes.end)
    }

    /// What a call makes of one of its arguments: its name, or none if the order is contested, and
    /// whether that is in doubt.
    pub fn name(
        &self,
        all: &[Argument],
        at: usize,
        sites: &[Site],
    ) -> (Option<Name>, Option<Reason>) {
        let site = |at: usize| &sites[all[at].literal as usize];
        let own = |at: usize| all[at].keyword.or(site(at).name.map(|name| name.part));
        let name = |part: Option<Part>| part.map(|part| Name::new(part, Weight::Code));
        let place = if all.len() == 1 { all[0].place } else { PARTS[at % 2] };
        if all[at].keyword.is_some() {
            return (name(own(at)), None);
        } else if self.takes_lock_first {
            let part = own(at).or_else(|| (all.len() == 2).then(|| own(1 - at))?.map(names::other));
            return (name(part), (part == Some(place)).then_some(Reason::Names));
        }
        // As in `solution(lock, key)`. The names hold, unless the same grids are passed again.
        let is_crossed = matches!(all, [a, b] if a.keyword.or(b.keyword).is_none())
            && own(0) != own(1)
            && (own(0) == Some(Part::Lock) || own(1) == Some(Part::Key));
        if !is_crossed {
            (name(Some(place)), None)
        } else if (0..2).all(|at| own(at).is_some() && site(at).calls == 1) {
            (name(own(at)), Some(Reason::Names))
        } else if (0..2).any(|at| site(at).target == Target::Named) {
            (None, None)
        } else {
            (name(Some(place)), Some(Reason::Call))
        }
    }
}

/// A name to which some literal is assigned.
#[derive(Default)]
struct Variable {
    hash: u32,
    /// The index of the last such literal so far, or else of any.
    literal: u32,
    is_set: bool,
    /// Whether a loop or a function has taken the name for its own.
    is_hidden: bool,
    is_mentioned: bool,
    /// The node of its last mention or literal.
    last_seen: u32,
}

/// One for each name, sorted by hash and then by name. A hash table would take several times the memory.
fn variables(tree: &Tree<'_>, sites: &[Site]) -> Result<Vec<Variable>, Cause> {
    let name = |it: &Variable| sites[it.literal as usize].variable(tree);
    let order =
        |a: &Variable, b: &Variable| a.hash.cmp(&b.hash).then_with(|| name(a).cmp(&name(b)));
    let tidy = |all: &mut Vec<Variable>| {
        all.sort_unstable_by(order);
        all.dedup_by(|a, b| order(a, b).is_eq());
        all.len()
    };
    let (mut all, mut distinct) = (Vec::new(), 0);
    for (literal, site) in (0..).zip(sites) {
        if let Some(name) = site.variable(tree) {
            try_push(&mut all, Variable { hash: hash(name), literal, ..Variable::default() })?;
        }
        // Most files use a few names again and again.
        if all.len() > 8 * distinct {
            distinct = tidy(&mut all);
        }
    }
    tidy(&mut all);
    Ok(all)
}

/// A pass over the nodes, in order.
struct Scan<'a, 'b> {
    tree: &'b Tree<'a>,
    sites: &'b mut [Site],
    found: Calls<'a>,
    next_literal: usize,
    variables: Vec<Variable>,
    /// The hidden variables, each with the indent of the line that hid it.
    hidden: Vec<(usize, usize)>,
    /// The open blocks: each one's indent and first node.
    blocks: Vec<(usize, usize)>,
    /// Whether the current line has a loop in it.
    is_in_loop: bool,
    /// The triple quotes so far. Python code is commented out between two.
    triple_quotes: Vec<usize>,
    /// The words of the last call that are keywords or whole arguments, and so no mentions.
    passed: Vec<usize>,
    /// The name in the last call of an unknown function that has returned.
    last_unknown: usize,
}

impl<'a, 'b> Scan<'a, 'b> {
    fn new(tree: &'b Tree<'a>, sites: &'b mut [Site]) -> Result<Self, Cause> {
        let variables = variables(tree, sites)?;
        let (found, hidden, blocks, triple_quotes, passed) = Default::default();
        Ok(Self {
            tree,
            sites,
            found,
            next_literal: 0,
            variables,
            hidden,
            blocks,
            is_in_loop: false,
            triple_quotes,
            passed,
            last_unknown: 0,
        })
    }

    fn variable(&self, name: &[u8]) -> Option<usize> {
        let name_of = |it: &Variable| self.sites[it.literal as usize].variable(self.tree);
        let hash = hash(name);
        let order = |it: &Variable| it.hash.cmp(&hash).then_with(|| name_of(it).cmp(&Some(name)));
        self.variables.binary_search_by(order).ok()
    }

    fn step(&mut self, at: usize) -> Result<(), Cause> {
        let tree = self.tree;
        match tree.kind(at) {
            Kind::LineEnd if !matches!(tree.kind(at + 1), Kind::LineEnd | Kind::Comment) => {
                self.start_line(at + 1);
            }
            Kind::Word if tree.word(at + 2) == Some(b"lambda") && is_solution(tree.token(at)) => {
                self.note_order(tree.token(at + 3), tree.token(at + 5));
            }
            Kind::Word => self.mention(at),
            Kind::Literal => self.assign(at),
            Kind::Mark(quote @ (b'"' | b'\'')) if tree.span(at..at + 3) == [quote; 3] => {
                try_push(&mut self.triple_quotes, at)?;
            }
            Kind::Open(b'(') => {
                let Some(close) = tree.partner(at) else { return Ok(()) };
                match tree.callee(at) {
                    Some(b"zip") => self.note_uses(at, close),
                    Some(name) if is_solution(name) => self.add_call(at, close)?,
                    // const solution = (lock, key) =>
                    _ if at > 3
                        && (at - 3..at - 1).filter_map(|at| tree.word(at)).any(is_solution) =>
                    {
                        self.note_parameters(at, close);
                    }
                    _ => {}
                }
            }
            Kind::Close(b')') if !self.variables.is_empty() => {
                let is_unknown = |&open: &usize| tree.callee(open).is_some_and(|it| !is_known(it));
                let open = tree.partner(at).filter(is_unknown);
                self.last_unknown = open.map_or(self.last_unknown, |open| open - 1);
            }
            _ => {}
        }
        Ok(())
    }

    fn start_line(&mut self, first: usize) {
        let (tree, indent) = (self.tree, self.tree.gap(first));
        while let Some((_, variable)) = self.hidden.pop_if(|hidden| hidden.0 >= indent) {
            self.variables[variable].is_hidden = false;
        }
        self.blocks.truncate(self.blocks.partition_point(|block| block.0 <= indent));
        if self.blocks.last().is_none_or(|block| block.0 < indent) {
            self.blocks.push((indent, first));
        }
        // The variables of `for key in keys:` and `def check(key, lock):` are not the file's.
        let line = first..(first..).find(|&at| tree.kind(at) == Kind::LineEnd).unwrap_or(first);
        let last = line.clone().map(|at| tree.kind(at)).rfind(|&kind| kind != Kind::Comment);
        self.is_in_loop = line.clone().any(|at| matches!(tree.word(at), Some(b"for" | b"while")));
        let is_loop = tree.token(first) == b"for";
        let is_block = matches!(last, Some(Kind::Mark(b':') | Kind::Open(b'{')))
            && !matches!(tree.token(first), b"if" | b"elif" | b"else" | b"while");
        let words = line.filter(|_| is_block || is_loop).filter_map(|at| tree.word(at));
        for name in words.take_while(|word| !(is_loop && matches!(*word, b"in" | b"of"))) {
            if let Some(at) = self.variable(name).filter(|&at| self.is_visible(at)) {
                self.variables[at].is_hidden = true;
                self.hidden.push((indent, at));
            }
        }
    }

    fn is_visible(&self, variable: usize) -> bool {
        self.variables[variable].is_set && !self.variables[variable].is_hidden
    }

    fn mention(&mut self, node: usize) {
        let mut next_sites = self.sites[self.next_literal..].iter().take(2);
        if !next_sites.any(|site| site.is_assigned_at(self.tree, node))
            && self.passed.binary_search(&node).is_err()
            && let Some(at) = self.variable(self.tree.token(node))
            && !self.is_title(node)
        {
            let variable = &mut self.variables[at];
            (variable.is_mentioned, variable.last_seen) = (true, node as u32);
            if variable.is_set {
                let doubt = &mut self.sites[variable.literal as usize].doubt;
                doubt.get_or_insert(Doubt::new(Reason::Unchanged, node));
            }
        }
    }

    /// A word on a line of its own, outside any brackets, does nothing.
    fn is_title(&self, node: usize) -> bool {
        let is_alone = [node - 1, node + 1].iter().all(|&at| self.tree.kind(at) == Kind::LineEnd);
        is_alone && self.tree.parent(node).is_none()
    }

    fn assign(&mut self, node: usize) {
        let index = self.next_literal;
        self.next_literal += 1;
        if self.tree.literals[index].state != State::Broken
            && let Some(at) = self.sites[index].variable(self.tree).and_then(|it| self.variable(it))
        {
            let variable = &mut self.variables[at];
            (variable.literal, variable.last_seen) = (index as u32, node as u32);
            (variable.is_set, variable.is_hidden) = (true, false);
        }
    }

    fn add_call(&mut self, open: usize, close: usize) -> Result<(), Cause> {
        let tree = self.tree;
        let has_body = tree.kind(close + 1) == Kind::Open(b'{');
        let is_definition = names::is_among(
            tree.token(open - 2),
            &["def", "function", "fn", "fun", "func", "static"],
        ) || tree.kind(open - 2) == Kind::LineEnd && has_body;
        let is_quoted = matches!(tree.kind(open - 2), Kind::Mark(b'"' | b'\'' | b'`'));
        let node =
            |index: usize| tree.literals.get(index).map_or(usize::MAX, |it| it.node as usize);
        let (first, mut literal) = (self.found.arguments.len(), self.next_literal);
        let mut has_own_literal = false;
        self.passed.clear();
        for (item, place) in tree.items(open, close).zip(PARTS.into_iter().cycle()) {
            while node(literal) < item.end {
                let Site { name, doubt, record, .. } = self.sites[literal];
                if record as usize == open && tree.literals[literal].state != State::Broken {
                    let (literal, keyword) = (literal as u32, name.map(|name| name.part));
                    let argument = Argument { literal, doubt, keyword, place, is_outer: false };
                    try_push(&mut self.found.arguments, argument)?;
                    has_own_literal = true;
                }
                literal += 1;
            }
            let (keyword, value) = split_keyword(tree, item.clone());
            self.passed.extend(keyword);
            let text = tree.span(value.clone());
            let name = text.strip_prefix(b"self.").or(text.strip_prefix(b"this.")).unwrap_or(text);
            let variable = self.variable(name).filter(|&at| self.is_visible(at));
            if let Some(at) = variable.filter(|_| !is_definition && !is_quoted) {
                let keyword = keyword.and_then(|at| names::identifier(tree.token(at)));
                let argument = self.pass(at, value.end - 1, keyword.map(|it| it.part), place);
                try_push(&mut self.found.arguments, argument)?;
            }
        }
        let (arguments, has_literal) =
            (&self.found.arguments[first..], literal > self.next_literal);
        let starts_with_list = matches!(tree.kind(open + 1), Kind::Open(b'[' | b'{'));
        if arguments.len() > 1 || has_own_literal || starts_with_list && !has_literal {
            let is_first_use =
                arguments.iter().all(|it| self.sites[it.literal as usize].calls == 0);
            for argument in arguments {
                let calls = &mut self.sites[argument.literal as usize].calls;
                *calls = calls.saturating_add(1);
            }
            let call = Call { open: open as u32, first: first as u32, is_first_use };
            return try_push(&mut self.found.calls, call);
        }
        self.found.arguments.truncate(first);
        self.passed.clear();
        if !has_literal {
            self.note_parameters(open, close);
        }
        if !has_literal && !is_definition {
            self.note_uses(open, close);
            if !has_body && close > open + 1 {
                self.found.unfollowed.get_or_insert(Doubt::new(Reason::Call, open));
            }
        }
        Ok(())
    }

    /// The argument that a variable is, where the word at `node` passes it.
    fn pass(&mut self, at: usize, node: usize, keyword: Option<Part>, place: Part) -> Argument {
        self.passed.push(node);
        let Variable { literal, is_mentioned, .. } = self.variables[at];
        let (site, set_at) =
            (&self.sites[literal as usize], self.tree.literals[literal as usize].node as usize);
        // The open block that holds the literal, and how far the literal's own line is indented.
        let block = self.blocks.partition_point(|block| block.1 <= set_at);
        let indent = self.tree.gap(self.tree.literals[literal as usize].line_start as usize + 1);
        let quotes_since =
            self.triple_quotes.len() - self.triple_quotes.partition_point(|&it| it < set_at);
        let is_out_of_scope = self.blocks[..block].last().is_none_or(|block| block.0 < indent)
            || site.record > 0 && self.tree.partner(site.record as usize) < Some(node)
            || quotes_since % 2 == 1
            // `self.key` is not `key`.
            || site.is_field(self.tree) != self.tree.is(node - 1, b'.');
        // A function that was defined above may know the variable.
        let is_exposed = is_mentioned && self.last_unknown > set_at;
        let doubt = (site.doubt)
            .or(is_out_of_scope.then_some(Doubt::new(Reason::Scope, node)))
            .or(is_exposed.then_some(Doubt::new(Reason::Unchanged, self.last_unknown)));
        Argument {
            literal,
            doubt,
            keyword,
            place,
            is_outer: self.is_in_loop || block < self.blocks.len(),
        }
    }

    fn finish(mut self) -> Calls<'a> {
        let (mut found, mut end) = (std::mem::take(&mut self.found), usize::MAX);
        for call in found.calls.iter().rev() {
            let arguments = found.arguments.iter_mut().take(end).skip(call.first as usize);
            for argument in arguments.filter(|it| it.is_outer && it.doubt.is_none()) {
                let name = self.sites[argument.literal as usize].variable(self.tree);
                let seen =
                    name.and_then(|it| self.variable(it)).map(|at| self.variables[at].last_seen);
                let later = seen.filter(|&seen| seen > call.open);
                argument.doubt = later.map(|node| Doubt::new(Reason::Later, node as usize));
            }
            end = call.first as usize;
        }
        found
    }

    fn note_parameters(&mut self, open: usize, close: usize) {
        let items = self.tree.items(open, close).map(|item| self.tree.span(item).trim_ascii());
        if let [first, second] = Vec::from_iter(items.filter(|&it| it != b"self").take(2))[..] {
            self.note_order(first, second);
        }
    }

    fn note_order(&mut self, first: &[u8], second: &[u8]) {
        let is = |text: &[u8], part: Part| {
            !text.contains(&b'=') && names::identifier(text).is_some_and(|name| name.part == part)
        };
        self.found.takes_lock_first |= is(first, Part::Lock) || is(second, Part::Key);
    }

    fn note_uses(&mut self, open: usize, close: usize) {
        let tree = self.tree;
        for (item, place) in tree.items(open, close).zip(PARTS) {
            let keyword = split_keyword(tree, item.clone()).0;
            let name = keyword.and_then(|at| names::identifier(tree.token(at)));
            let part = name.map_or(place, |name| name.part);
            let is_spread = matches!(tree.kind(item.start), Kind::Mark(b'*' | b'.'));
            for word in item.take(NEAR).filter_map(|at| tree.word(at)) {
                let known = self.found.uses.entry(word).or_insert(Some(part));
                *known = known.filter(|&known| known == part && !is_spread);
            }
        }
    }
}

/// The node of an argument's keyword, and those of its value.
fn split_keyword(tree: &Tree<'_>, item: Range<usize>) -> (Option<usize>, Range<usize>) {
    let is_code = |&at: &usize| !matches!(tree.kind(at), Kind::LineEnd | Kind::Comment);
    let first = item.clone().find(is_code).unwrap_or(item.end);
    let end = (first..item.end).rfind(is_code).map_or(first, |last| last + 1);
    match tree.kind(first) {
        Kind::Word if tree.is_assignment(first + 1) => (Some(first), first + 2..end),
        _ => (None, first..end),
    }
}

/// Only spares most comparisons of names, so a collision costs little.
fn hash(name: &[u8]) -> u32 {
    name.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}
