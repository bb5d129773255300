//! The evidence that stands right around each literal: its name, its variable, and its doubts.

use std::collections::VecDeque;
use std::ops::Range;

use memchr::memmem;

use super::expression::{Doubt, Expression, Operator, is_known};
use super::lexer::Kind;
use super::table::Column;
use super::tree::{NEAR, Tree, is_solution, try_push};
use crate::Part;
use crate::cli::input::error::Cause;
use crate::cli::input::glance::shows_grid;
use crate::cli::input::lines;
use crate::cli::input::names::{self, Name, Weight, is_call, is_letter};
use crate::grid::text::parse_cell;

/// The first rule that gives a name wins.
const RULES: [fn(&Words<'_>) -> Option<Name>; 6] = [
    // | lock | key |
    |words| if let Some(Column::Named(name)) = words.column { Some(name) } else { None },
    // lock = GRID    "lock": GRID    lock, key = GRID, GRID
    |words| match words.variable.or_else(|| only_word(words.target)) {
        Some(word) => {
            names::name(words.target).map(Name::in_code).or_else(|| names::identifier(word))
        }
        None => names::name(words.target),
    },
    // /* lock */ GRID
    |words| names::name(words.comment),
    // The lock is GRID    locks.append(GRID)
    |words| match is_call(words.lead) && !words.is_argument {
        true => names::identifier(words.lead).map(|name| Name::new(name.part, Weight::Prose)),
        false => names::name(words.lead),
    },
    // GRID  # lock    GRID (lock)    GRID <- lock
    |words| names::name(words.remark),
    // ## Lock
    // GRID
    |words| match words.variable {
        // That is an old value, commented out.
        Some(_) if shows_grid(words.caption) => None,
        _ => names::name(words.caption),
    },
];

/// What is kept of a literal's place in the text.
pub struct Site {
    pub name: Option<Name>,
    pub operator: Option<Operator>,
    pub doubt: Option<Doubt>,
    /// The offset of its variable's name, or `u32::MAX`.
    variable: u32,
    /// The bracket that opens its record, or 0.
    pub record: u32,
    /// To how many calls of `solution` it is passed.
    pub calls: u8,
    pub target: Target,
    /// Whether it is passed to a function, or looped over.
    pub is_in_code: bool,
    /// Whether the last heading that listed both grids put the lock first.
    pub is_contested: bool,
    /// Whether it stands as in a table that a program printed.
    pub is_printed: bool,
    /// Whether its line ends with `true` or `false`.
    pub has_answer: bool,
    pub is_unused: bool,
}

/// What a literal is the value of, after an `=` or a `:`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    None,
    /// Something named like a key or a lock.
    Named,
    Other,
}

/// A list of grids that is assigned to something: a puzzle, or all keys, or all locks.
pub struct List<'a> {
    /// The index of its first literal.
    pub first: usize,
    pub name: Option<Name>,
    pub variable: Option<&'a [u8]>,
}

/// The words around a literal. Those outside a call of `solution` do not name its arguments.
#[derive(Default)]
struct Words<'a> {
    column: Option<Column>,
    /// What it is the value of: the words before an `=` or a `:`.
    target: &'a [u8],
    variable: Option<&'a [u8]>,
    /// For the first grid of a list, what that list is the value of.
    list: Option<&'a [u8]>,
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

impl Site {
    pub fn variable<'a>(&self, tree: &Tree<'a>) -> Option<&'a [u8]> {
        tree.text.get(self.variable as usize..)?.split(|byte| !is_letter(byte)).next()
    }

    pub fn has_variable(&self) -> bool {
        self.variable != u32::MAX
    }

    pub fn is_field(&self, tree: &Tree<'_>) -> bool {
        tree.text.get(..self.variable as usize).is_some_and(|before| before.ends_with(b"."))
    }

    /// Whether a node is the name to which this literal is assigned.
    pub fn is_assigned_at(&self, tree: &Tree<'_>, node: usize) -> bool {
        self.variable as usize == tree.offset(node)
    }
}

/// A site for each literal, and the lists among them.
pub fn sites<'a>(tree: &Tree<'a>) -> Result<(Vec<Site>, Vec<List<'a>>), Cause> {
    let (mut sites, mut lists, separators) = (Vec::new(), Vec::new(), tree.separators());
    sites.try_reserve_exact(tree.literals.len()).map_err(|_| Cause::OutOfMemory)?;
    // No words before this node are about the next literal.
    let mut floor = 0;
    // The target that an assignment such as `lock, key =` has left for the next literal.
    let mut targets = VecDeque::new();
    let mut listed_first = None;
    for (index, literal) in tree.literals.iter().enumerate() {
        let (node, mut it) = (literal.node as usize, Expression::around(tree, index));
        let callee = it.record.and_then(|(open, _)| tree.callee(open));
        let call = it.record.filter(|_| callee.is_some_and(is_solution));
        let earliest = floor.max(call.map_or(0, |(open, _)| open + 1)).min(node);
        let lead = lead_start(tree, earliest, node)..node;
        let (remark, remark_end) = remark(tree, &it, call.is_some());
        floor = remark_end.unwrap_or(node + 1);
        let has_comment = tree.kind(it.first - 1) == Kind::Comment;
        let mut words = Words {
            column: literal.column,
            comment: tree.span(it.first - usize::from(has_comment)..it.first),
            lead: if call.is_some() { b"" } else { last_bytes(tree.span(lead.clone())) },
            is_argument: callee.is_some(),
            remark,
            caption: caption(tree, earliest, lead.start),
            ..Words::default()
        };
        words.read_assignment(tree, index, &mut it, lead, &mut targets);
        if let Some(target) = words.list {
            let (name, variable) = (names::identifier(target), variable(target));
            try_push(&mut lists, List { first: index, name, variable })?;
        }
        let name = RULES.iter().find_map(|rule| rule(&words));
        let target = match words.target {
            [] => Target::None,
            target => names::identifier(target).map_or(Target::Other, |_| Target::Named),
        };
        if call.is_none()
            && target != Target::Named
            && !matches!(words.column, Some(Column::Named(_)))
        {
            let heading = heading(tree.span(earliest..node));
            listed_first = names::listed_first(heading, &separators).or(listed_first);
        }

        let ends = |&at: &usize| matches!(tree.kind(at), Kind::LineEnd | Kind::Literal);
        let end = (it.last + 1..).take(NEAR).find(ends).unwrap_or(it.last + 1);
        let last_word = tree.word(end - 1).filter(|_| tree.kind(end) == Kind::LineEnd);
        // pandas prints an index, and dots for the columns that do not fit.
        let index = tree.span(literal.line_start as usize + 1..node);
        let has_index = !index.is_empty() && index.iter().all(u8::is_ascii_digit);
        let is_elided = memmem::find(tree.span(it.last + 1..end), b"...").is_some();
        let offset = |word: &[u8]| (word.as_ptr().addr() - tree.text.as_ptr().addr()) as u32;
        sites.push(Site {
            name,
            operator: it.operator,
            doubt: it.doubt,
            variable: words.variable.map_or(u32::MAX, offset),
            record: it.record.map_or(0, |(open, _)| open as u32),
            calls: 0,
            target,
            is_in_code: it.is_in_code || tree.word(it.first - 1) == Some(b"in"),
            is_contested: match literal.column {
                Some(Column::Contested) => true,
                _ => name.is_none() && listed_first == Some(Part::Lock),
            },
            is_printed: has_index || is_elided || tree.is(it.first - 1, b'"'),
            has_answer: last_word.is_some_and(|it| it.len() > 3 && parse_cell(it).is_some()),
            is_unused: false,
        });
    }
    Ok((sites, lists))
}

impl<'a> Words<'a> {
    fn read_assignment(
        &mut self,
        tree: &Tree<'a>,
        index: usize,
        it: &mut Expression,
        lead: Range<usize>,
        targets: &mut VecDeque<&'a [u8]>,
    ) {
        let record = it.record.map(|(open, _)| open);
        let callee = record.and_then(|open| tree.callee(open));
        // The colon of `row[:]` assigns nothing.
        let is_mark = |&at: &usize| tree.is_assignment(at) && tree.kind(at - 1) != Kind::Open(b'[');
        let mark = lead.clone().rev().take(names::LONGEST).find(is_mark);
        let written = last_bytes(tree.span(lead.start..mark.unwrap_or(0)));
        let last_target = written.rsplit(|byte| b",(;{".contains(byte)).next().unwrap_or_default();
        if let Some(mark) = mark.filter(|_| !callee.is_some_and(is_solution)) {
            *targets = tuple(tree, written, mark, index, it);
        }
        if let Some(target) = targets.pop_front() {
            (self.target, self.variable) = (target, variable(target));
        } else if let Some((mark, open)) = mark.zip(record).filter(|(mark, open)| mark < open) {
            // In `cases = [(KEY, LOCK)]` the name is not the inner list's. In `a, b = ([..], [..])` it is.
            let is_inner = |(outer, _)| outer > mark && tree.callee(outer).is_none();
            let statement = written.rsplit(|&byte| byte == b';').next().unwrap_or_default();
            self.list = match statement.iter().position(|&byte| byte == b',') {
                _ if !callee.is_none_or(is_known) || callee.is_some_and(is_solution) => None,
                Some(comma) if tree.is(mark, b'=') => Some(&statement[..comma]),
                _ => Some(last_target).filter(|_| !tree.parent(open).is_some_and(is_inner)),
            };
        } else if let Some(mark) = mark.filter(|&mark| tree.is(mark, b'=')) {
            // In parentheses this is a keyword argument.
            let is_statement = record.is_none_or(|open| tree.kind(open) == Kind::Open(b'{'));
            (self.target, self.variable) =
                (last_target, variable(last_target).filter(|_| is_statement));
            if let Some(at) = oddity(tree, last_target, mark, it) {
                it.doubt(at);
            }
        } else {
            // vector<vector<int>> lock{{
            let follows_type = |&at: &usize| tree.is(at - 1, b'>') && tree.gap(at) > 0;
            let name = lead.skip(1).rev().take(2).find(follows_type);
            (self.target, self.variable) = (last_target, name.and_then(|at| tree.word(at)));
        }
    }
}

/// Where an assignment at `mark` is more than a name, or a declaration, and its value.
fn oddity(tree: &Tree<'_>, target: &[u8], mark: usize, it: &Expression) -> Option<usize> {
    // key += GRID    if (hard) key = GRID    alias = key = GRID    "key = GRID"    key[0] = GRID
    let target = target.trim_ascii();
    let is_item = target.ends_with(b"]") && !target.iter().any(|byte| b" :".contains(byte));
    let has_marks = target.iter().any(|byte| b"+|)=\"'".contains(byte));
    let in_target = (is_item || has_marks || target.starts_with(b"else ")).then_some(mark - 1);
    // key = given || GRID    key = not GRID
    let is_odd = |&at: &usize| match tree.kind(at) {
        Kind::Mark(mark) => b"+-|?".contains(&mark),
        Kind::Word => at + 1 == it.first && tree.gap(it.first) > 0 && tree.token(at).is_ascii(),
        _ => false,
    };
    // key = GRID & mask, but not key = GRID / lock = GRID -> true
    let (after, operand) = (it.last + 1, tree.token(it.last + 2));
    let is_operand = tree.word(after + 1).is_some() && names::name(operand).is_none();
    let goes_on = matches!(tree.token(after), b"-" | b"&" | b"|" | b"/") && is_operand
        || tree.span(after..after + 2) == b"|>";
    in_target.or_else(|| (mark + 1..it.first).find(is_odd)).or(goes_on.then_some(after))
}

/// The end of `text` that may head the grids after it: their own line, and those above it up to one
/// with several words. A header may have come apart into a line for each cell. A whole statement of
/// code heads nothing, and nor does what stands above a `---`.
fn heading(text: &[u8]) -> &[u8] {
    let text = &text[text.len().saturating_sub(4 * names::LONGEST)..];
    let mut lines = text.rsplit(|byte| b"\r\n".contains(byte));
    let mut len = lines.next().map_or(0, <[u8]>::len);
    for line in lines {
        let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
        let is_statement = (is_call(line) || line.contains(&b'=')) && count(b"([") == count(b")]");
        let is_tag = line.trim_ascii_start().starts_with(b"<");
        if is_statement && !is_tag || line.trim_ascii() == b"---" {
            break;
        }
        len += line.len() + 1;
        if !is_tag && line.split(|it| !is_letter(it)).filter(|it| !it.is_empty()).nth(1).is_some() {
            break;
        }
    }
    &text[text.len() - len..]
}

fn only_word(text: &[u8]) -> Option<&[u8]> {
    let mut words = text.split(|byte| !is_letter(byte)).filter(|word| !word.is_empty());
    words.next().filter(|_| words.next().is_none())
}

fn last_bytes(text: &[u8]) -> &[u8] {
    &text[text.len().saturating_sub(names::LONGEST)..]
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
    if !written.contains(&b',') {
        return VecDeque::new();
    }
    let gap = it.last + 1..tree.literals.get(index + 1).map_or(0, |next| next.node as usize);
    let is_in_list = it
        .record
        .is_some_and(|(open, close)| open > mark && tree.kind(close + 1) == Kind::Mark(b','));
    let has_next = tree.kind(gap.start) == Kind::Mark(b',')
        && !gap.is_empty()
        && !gap.into_iter().any(|at| tree.is_assignment(at));
    let skipped = (mark..it.first).filter(|&at| tree.kind(at) == Kind::Mark(b',')).count();
    let statement = written.rsplit(|&byte| byte == b';').next().unwrap_or_default();
    let pieces = statement.split(|&byte| byte == b',').filter(|piece| piece.iter().any(is_letter));
    let targets = VecDeque::from_iter(pieces.skip(skipped).take(2));
    if has_next && !is_in_list && targets.len() == 2 { targets } else { VecDeque::new() }
}

/// The `a` of `int[][] a`, `int a[3][3]` or `let a: [[Int]]`.
fn variable(target: &[u8]) -> Option<&[u8]> {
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
            if names::name(words).is_some_and(|name| name.is_label()) {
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
    let asks = first_end > from && tree.is_assignment(first_end - 1);
    let last_end = (first_end..to).rfind(|&at| tree.kind(at) == Kind::LineEnd).unwrap_or(from);
    let has_words =
        |line: &&[u8]| line.iter().any(is_letter) && !line.trim_ascii_start().starts_with(b"```");
    lines::split(tree.span(if asks { from } else { first_end }..last_end))
        .filter(has_words)
        .last()
        .unwrap_or_default()
}
