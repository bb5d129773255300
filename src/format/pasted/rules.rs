//! Which words name a grid: one table of rules, over what stands around each literal.

use std::collections::VecDeque;
use std::ops::Range;

use super::expression::{Expression, is_harmless};
use super::lexer::Kind;
use super::table::{Column, is_call};
use super::tree::{Literal, NEAR, Tree, is_solution};
use crate::format::lines;
use crate::format::names::{self, Name, is_letter};

/// The first rule that gives a name wins.
const RULES: [fn(&Site<'_>, &Words<'_>) -> Option<Name>; 6] = [
    // | lock | key |
    |_, words| if let Some(Column::Named(name)) = words.column { Some(name) } else { None },
    // lock = GRID    "lock": GRID    lock, key = GRID, GRID
    |site, _| {
        let identifier = site.variable.or_else(|| only_word(site.target));
        names::name(site.target).or_else(|| names::identifier(identifier?))
    },
    // /* lock */ GRID
    |_, words| names::name(words.comment),
    // The lock is GRID    locks.append(GRID)
    |_, words| match is_call(words.lead) && !words.is_argument {
        true => names::identifier(words.lead).map(|name| Name::mention(name.part)),
        false => names::name(words.lead),
    },
    // GRID  # lock    GRID (lock)    GRID <- lock
    |_, words| names::name(words.remark),
    // ## Lock
    // GRID
    |_, words| names::name(words.caption),
];

/// A literal's place in the code.
pub struct Site<'a> {
    pub expression: Expression,
    pub name: Option<Name>,
    /// What it is the value of: the words before an `=` or a `:`, or none.
    pub target: &'a [u8],
    pub variable: Option<&'a [u8]>,
    /// For the first grid of a list, what that list is the value of.
    pub list: Option<&'a [u8]>,
}

/// The other words around a literal. Those outside a call of `solution` do not name its arguments.
struct Words<'a> {
    column: Option<Column>,
    comment: &'a [u8],
    /// From the grid before it, or from the start of its line.
    lead: &'a [u8],
    /// Whether it is passed to a function beside other grids. A name such as `unlock` is then
    /// about them all, so only a whole word in it counts.
    is_argument: bool,
    remark: &'a [u8],
    /// The last line above it with words, if no grid has come since.
    caption: &'a [u8],
}

pub fn sites<'a>(tree: &Tree<'a>) -> Vec<Site<'a>> {
    // No words before this node are about the next literal.
    let mut floor = 0;
    // The target that an assignment such as `lock, key =` has left for the next literal.
    let mut targets = VecDeque::new();
    let site = |(index, literal): (usize, &Literal)| {
        let expression = Expression::around(tree, index);
        let (first, record) = (expression.first, expression.record.map(|(open, _)| open));
        let call = record.filter(|&open| tree.callee(open).is_some_and(is_solution));
        let earliest = floor.max(call.map_or(0, |open| open + 1)).min(literal.node);
        let lead = lead_start(tree, earliest, literal.node)..literal.node;
        let (remark, remark_end) = remark(tree, &expression, call.is_some());
        floor = remark_end.unwrap_or(literal.node + 1);
        let has_comment = tree.kind(first - 1) == Kind::Comment;
        let words = Words {
            column: literal.column,
            comment: tree.span(first - usize::from(has_comment)..first),
            lead: if call.is_some() { b"" } else { last_bytes(tree.span(lead.clone())) },
            is_argument: record.is_some_and(|open| tree.callee(open).is_some()),
            remark,
            caption: caption(tree, earliest, lead.start),
        };
        let mut site = Site { expression, name: None, target: b"", variable: None, list: None };
        site.read_assignment(tree, index, lead, &mut targets);
        site.name = RULES.iter().find_map(|rule| rule(&site, &words));
        site
    };
    tree.literals.iter().enumerate().map(site).collect()
}

impl<'a> Site<'a> {
    fn read_assignment(
        &mut self,
        tree: &Tree<'a>,
        index: usize,
        lead: Range<usize>,
        targets: &mut VecDeque<&'a [u8]>,
    ) {
        let record = self.expression.record.map(|(open, _)| open);
        let callee = record.and_then(|open| tree.callee(open));
        let mark = lead.clone().rev().take(names::LONGEST).find(|&at| is_assignment(tree, at));
        let written = last_bytes(tree.span(lead.start..mark.unwrap_or(0)));
        let last_target = written.rsplit(|byte| b",(;{".contains(byte)).next().unwrap_or_default();
        if let Some(mark) = mark.filter(|_| !callee.is_some_and(is_solution)) {
            *targets = tuple(tree, written, mark, index, &self.expression);
        }
        if let Some(target) = targets.pop_front() {
            (self.target, self.variable) = (target, variable(target));
        } else if mark.is_some() && mark < record {
            self.list = Some(last_target).filter(|_| callee.is_none_or(is_harmless));
        } else if mark.is_some_and(|mark| tree.kind(mark) == Kind::Mark(b'=')) {
            // In parentheses this is a keyword argument.
            let is_statement = record.is_none_or(|open| tree.kind(open) == Kind::Open(b'{'));
            (self.target, self.variable) =
                (last_target, variable(last_target).filter(|_| is_statement));
        } else {
            // vector<vector<int>> lock{{
            let follows_type =
                |&at: &usize| tree.kind(at - 1) == Kind::Mark(b'>') && tree.gap(at) > 0;
            let name = lead.skip(1).rev().take(2).find(follows_type);
            (self.target, self.variable) = (last_target, name.and_then(|at| tree.word(at)));
        }
    }
}

fn only_word(text: &[u8]) -> Option<&[u8]> {
    let mut words = text.split(|byte| !is_letter(byte)).filter(|word| !word.is_empty());
    words.next().filter(|_| words.next().is_none())
}

fn last_bytes(text: &[u8]) -> &[u8] {
    &text[text.len().saturating_sub(names::LONGEST)..]
}

/// Whether a node is an `=` or a `:`, other than in `==`, `=>`, `<=`, `::` or `://`.
pub fn is_assignment(tree: &Tree<'_>, at: usize) -> bool {
    let touches = |other: usize, marks: &[u8]| {
        matches!(tree.kind(other), Kind::Mark(mark) if marks.contains(&mark))
            && tree.gap(at.max(other)) == 0
    };
    match tree.kind(at) {
        Kind::Mark(b'=') => !touches(at - 1, b"=!<") && !touches(at + 1, b"=>"),
        Kind::Mark(b':') => !touches(at - 1, b":") && !touches(at + 1, b":/"),
        _ => false,
    }
}

/// The lead goes on into the line above if that ends in `=` or a bracket, and this has no words.
fn lead_start(tree: &Tree<'_>, earliest: usize, node: usize) -> usize {
    let mut is_bare = true;
    let before = (earliest..node).rev().find(|&at| {
        is_bare &= !matches!(tree.kind(at), Kind::Word | Kind::Comment);
        let goes_on =
            || at > 0 && matches!(tree.kind(at - 1), Kind::Mark(b'=' | b'\\') | Kind::Open(_));
        tree.kind(at) == Kind::LineEnd && !(is_bare && goes_on())
    });
    let start = before.map_or(earliest, |at| at + 1);
    start + usize::from(tree.kind(start) == Kind::Comment)
}

/// The targets from this literal's on, if it is one of several values after the `=` at `mark`.
fn tuple<'a>(
    tree: &Tree<'a>,
    written: &'a [u8],
    mark: usize,
    index: usize,
    it: &Expression,
) -> VecDeque<&'a [u8]> {
    let gap = it.last + 1..tree.literals.get(index + 1).map_or(0, |next| next.node);
    let is_in_list = it
        .record
        .is_some_and(|(open, close)| open > mark && tree.kind(close + 1) == Kind::Mark(b','));
    let has_next = tree.kind(gap.start) == Kind::Mark(b',')
        && !gap.is_empty()
        && !gap.into_iter().any(|at| is_assignment(tree, at));
    let skipped = (mark..it.first).filter(|&at| tree.kind(at) == Kind::Mark(b',')).count();
    let statement = written.rsplit(|&byte| byte == b';').next().unwrap_or_default();
    let pieces = statement.split(|&byte| byte == b',').filter(|piece| piece.iter().any(is_letter));
    let targets = VecDeque::from_iter(pieces.skip(skipped).take(2));
    if has_next && !is_in_list && targets.len() == 2 { targets } else { VecDeque::new() }
}

/// The `a` of `int[][] a`, `int a[3][3]` or `let a: [[Int]]`.
pub fn variable(target: &[u8]) -> Option<&[u8]> {
    let is_annotation = |at: usize| {
        target[at] == b':'
            && !target[at.saturating_sub(1)..].starts_with(b"::")
            && !target[at..].starts_with(b"::")
    };
    let mut name = target
        [..(1..target.len()).find(|&at| is_annotation(at)).unwrap_or(target.len())]
        .trim_ascii_end();
    while let Some(open) =
        name.iter().rposition(|&byte| byte == b'[').filter(|_| name.ends_with(b"]"))
    {
        name = name[..open].trim_ascii_end();
    }
    name.rsplit(|byte| !is_letter(byte)).find(|word| !word.is_empty())
}

/// The words after a grid that are about it, and their end if the next grid's lead starts there.
fn remark<'a>(tree: &Tree<'a>, it: &Expression, is_argument: bool) -> (&'a [u8], Option<usize>) {
    let passes = |at: &usize| {
        matches!(tree.kind(*at), Kind::Mark(b',' | b';'))
            || !is_argument && tree.kind(*at) == Kind::Close(b')')
    };
    let at = (it.last + 1..).take(NEAR).find(|at| !passes(at)).unwrap_or(it.last);
    let is_next = at == it.last + 1;
    let words_end =
        |from: usize| (from..).take(NEAR).find(|&at| tree.kind(at) != Kind::Word).unwrap_or(from);
    match tree.kind(at) {
        Kind::Comment if is_next || tree.kind(at + 1) == Kind::LineEnd => {
            (tree.span(at..at + 1), None)
        }
        Kind::Open(b'(') if is_next => (tree.word(at + 1).unwrap_or_default(), None),
        Kind::Mark(b'<') if tree.kind(at + 1) == Kind::Mark(b'-') => {
            (tree.span(at + 2..words_end(at + 2)), None)
        }
        // GRID is the lock, GRID is the key.
        Kind::Word
            if is_next
                && matches!(
                    tree.kind(words_end(at)),
                    Kind::LineEnd | Kind::Mark(b',' | b'.' | b';')
                ) =>
        {
            let words = tree.span(at..words_end(at));
            if names::name(words).is_some_and(|name| name.is_sure) {
                (words, Some(words_end(at)))
            } else {
                (b"", None)
            }
        }
        _ => (b"", None),
    }
}

/// The last line with words among the whole lines between two nodes.
pub fn caption<'a>(tree: &Tree<'a>, from: usize, to: usize) -> &'a [u8] {
    let first_end = (from..to).find(|&at| tree.kind(at) == Kind::LineEnd).unwrap_or(to);
    // What follows the grid before on its own line counts only if it asks for a value.
    let asks = first_end > from && is_assignment(tree, first_end - 1);
    let last_end = (first_end..to).rfind(|&at| tree.kind(at) == Kind::LineEnd).unwrap_or(from);
    let has_words =
        |line: &&[u8]| line.iter().any(is_letter) && !line.trim_ascii_start().starts_with(b"```");
    lines::split(tree.span(if asks { from } else { first_end }..last_end))
        .filter(has_words)
        .last()
        .unwrap_or_default()
}
