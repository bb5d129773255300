//! Which words name a grid: one table of rules, over what stands around each literal.

use std::collections::{HashMap, VecDeque};

use super::expression::{Expression, is_harmless};
use super::lexer::Kind;
use super::table::{Column, is_call};
use super::tree::{Tree, is_solution};
use crate::format::lines;
use crate::format::names::{self, Name, is_letter};

/// The first rule that gives a name wins.
const RULES: [fn(&Site<'_>) -> Option<Name>; 6] = [
    // | lock | key |
    |site| if let Some(Column::Named(name)) = site.column { Some(name) } else { None },
    // lock = GRID    "lock": GRID    lock, key = GRID, GRID
    |site| names::name(site.target).or_else(|| names::identifier(site.variable?)),
    // /* lock */ GRID
    |site| names::name(site.comment),
    // The lock is GRID    locks.append(GRID)
    |site| match is_call(site.lead) {
        _ if site.is_argument => None,
        true => names::identifier(site.lead).map(|name| Name::mention(name.part)),
        false => names::name(site.lead),
    },
    // GRID  # lock    GRID (lock)    GRID <- lock
    |site| names::name(site.remark),
    // lock
    // GRID
    |site| names::name(site.caption),
];

/// A literal, and the words around it. Those that are not there are empty.
pub struct Site<'a> {
    pub expression: Expression,
    pub name: Option<Name>,
    column: Option<Column>,
    /// Whether its record is a call of `solution`, which words outside the call do not name.
    pub is_argument: bool,
    /// From the grid before it, or from the start of its line.
    pub lead: &'a [u8],
    /// What it is the value of: the words before an `=` or a `:`.
    pub target: &'a [u8],
    pub variable: Option<&'a [u8]>,
    /// For the first grid of a list, what that list is the value of.
    pub list: Option<&'a [u8]>,
    comment: &'a [u8],
    remark: &'a [u8],
    /// The last line above it with words, if no grid has come since.
    caption: &'a [u8],
}

pub fn sites<'a>(tree: &Tree<'a>) -> Vec<Site<'a>> {
    // The targets that an assignment such as `lock, key =` has left for the grids after its first.
    let mut targets = VecDeque::new();
    let mut floor = 0;
    Vec::from_iter(tree.literals.iter().enumerate().map(|(index, literal)| {
        let expression = Expression::around(tree, index);
        let record = expression.record.map(|(open, _)| open);
        let call = record.filter(|&open| tree.callee(open).is_some_and(is_solution));
        let earliest = floor.max(call.map_or(0, |open| open + 1)).min(literal.node);
        let start = lead_start(tree, earliest, literal.node);
        let lead = last_bytes(tree.span(start..literal.node));
        let mark =
            (start..literal.node).rev().take(names::LONGEST).find(|&at| is_assignment(tree, at));
        let is_direct = mark > record.filter(|&open| open >= start);
        let written = mark.map_or(&b""[..], |mark| last_bytes(tree.span(start..mark)));
        if let Some(mark) = mark.filter(|_| call.is_none()) {
            targets = tuple(tree, written, mark, index, &expression);
        }
        let in_tuple = targets.pop_front();
        let last_target = written.rsplit(|byte| b",(;{".contains(byte)).next().unwrap_or_default();
        let target = in_tuple.or(is_direct.then_some(last_target)).unwrap_or_default();
        let variable = match mark.map(|mark| tree.kind(mark)) {
            _ if in_tuple.is_some() => variable(target),
            Some(Kind::Mark(b'=')) => variable(target)
                .filter(|_| record.is_none_or(|it| tree.kind(it) == Kind::Open(b'{'))),
            // vector<vector<int>> lock{{
            _ => (start + 1..literal.node)
                .rev()
                .take(2)
                .find(|&at| tree.kind(at - 1) == Kind::Mark(b'>') && tree.gap(at) > 0)
                .and_then(|at| tree.word(at)),
        };
        let (remark, remark_end) = remark(tree, &expression, call.is_some());
        let mut site = Site {
            name: None,
            column: literal.column,
            is_argument: call.is_some(),
            lead,
            target,
            variable,
            list: (mark.is_some()
                && !is_direct
                && in_tuple.is_none()
                && record.and_then(|it| tree.callee(it)).is_none_or(is_harmless))
            .then_some(last_target),
            comment: if tree.kind(expression.first - 1) == Kind::Comment {
                tree.span(expression.first - 1..expression.first)
            } else {
                b""
            },
            remark,
            caption: caption(tree, earliest, start),
            expression,
        };
        site.name = RULES.iter().find_map(|rule| rule(&site));
        floor = remark_end.unwrap_or(literal.node + 1);
        site
    }))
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
    let at = (it.last + 1..).take(8).find(|at| !passes(at)).unwrap_or(it.last);
    let is_next = at == it.last + 1;
    let words_end =
        |from: usize| (from..).take(8).find(|&at| tree.kind(at) != Kind::Word).unwrap_or(from);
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

/// What variables are passed as, where the calls are not puzzles themselves: `None` if as both.
pub type Uses<'a> = HashMap<&'a [u8], Option<crate::Part>>;
