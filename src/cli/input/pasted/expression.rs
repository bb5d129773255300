//! The code around a literal. It is not run: an operator refuses the grid, and a function that is
//! not known to leave it as it is makes it doubtful.

use super::lexer::Kind;
use super::tree::{NEAR, Tree, is_solution};
use crate::cli::input::error::{Assumption, Reason};
use crate::cli::input::names;
use crate::grid::text::{Flaw, makes_list};

/// The functions and methods that only copy, convert, print or solve a grid.
#[rustfmt::skip]
const KNOWN: &[&str] = &[
    "array", "vector", "asarray", "matrix", "tensor", "astype", "tolist", "list", "tuple", "dict",
    "pair", "triple", "toTypedArray", "to_vec", "copy", "deepcopy", "clone", "structuredClone", "freeze",
    "loads", "parse", "from_rows", "unwrap", "new", "grid", "key", "lock", "print", "println",
    "log", "assert", "solve", "fit", "placements", "parametrize",
];

const OPERATORS: &[u8] = b"+-*/%^&|~@<>=!";
/// Those of them that prose and tables also put between a grid and other words.
const PROSE: &[u8] = b"-/&|=<>!~";

/// A reason to say that a puzzle is assumed, and the node that gives it.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct Doubt(Reason, u32);

impl Doubt {
    pub fn new(reason: Reason, node: usize) -> Self {
        Self(reason, node as u32)
    }

    pub fn assumption(self, tree: &Tree<'_>) -> Assumption {
        Assumption::new(self.0, tree.line(self.1 as usize), tree.token(self.1 as usize))
    }
}

#[derive(Clone, Copy)]
pub enum Operator {
    Repeat,
    Other,
}

impl Operator {
    pub fn flaw(self) -> Flaw {
        Flaw::Other(String::from(match self {
            Self::Repeat => "is repeated with *, but its rows must be written out",
            Self::Other => {
                "is changed by the code around it, which is not run; write out the result"
            }
        }))
    }
}

/// A literal, with the brackets and calls around it that hold no other.
pub struct Expression {
    /// Its first node and its last.
    pub first: usize,
    pub last: usize,
    /// The brackets around it that make a record: no puzzle reaches out of them.
    pub record: Option<(usize, usize)>,
    /// Whether it is passed to a function.
    pub is_in_code: bool,
    pub operator: Option<Operator>,
    pub doubt: Option<Doubt>,
}

pub fn is_known(function: &[u8]) -> bool {
    is_solution(function)
        || function == b"of"
        || makes_list(function)
        || names::is_among(function, KNOWN)
}

/// The node of the function's name, in a call with type arguments such as `rotate<int>(`.
fn generic_callee(tree: &Tree<'_>, open: usize) -> Option<usize> {
    if tree.kind(open) != Kind::Open(b'(') || tree.gap(open) > 0 || !tree.is(open - 1, b'>') {
        return None;
    }
    let mut depth = 0;
    let start = (1..open).rev().take(NEAR).find(|&at| {
        depth += i32::from(tree.is(at, b'>')) - i32::from(tree.is(at, b'<'));
        depth == 0
    })?;
    tree.word(start - 1).map(|_| start - 1)
}

impl Expression {
    pub fn around(tree: &Tree<'_>, index: usize) -> Self {
        let node = |index: usize| tree.literals.get(index).map(|literal| literal.node as usize);
        let neighbours = [node(index.wrapping_sub(1)), node(index + 1)];
        let at = tree.literals[index].node as usize;
        let (record, operator, doubt) = (None, None, None);
        let mut it = Self { first: at, last: at, record, is_in_code: false, operator, doubt };
        loop {
            it.take_methods(tree);
            it.doubt_keywords(tree);
            it.operator = it.operator.or(it.operator_before(tree)).or(it.operator_after(tree));
            let Some((open, close)) = tree.parent(it.first) else { return it };
            let callee = tree.callee(open);
            // In `[(key, None), (None, lock)]`, say.
            let is_item = || {
                let has_comma = tree.is(it.first - 1, b',') || tree.is(it.last + 1, b',');
                let is_list = |(list, _)| tree.kind(list) != Kind::Open(b'(');
                callee.is_none() && has_comma && tree.parent(open).is_some_and(is_list)
            };
            if neighbours.iter().flatten().any(|other| (open..close).contains(other))
                || tree.kind(open) == Kind::Open(b'{')
                || callee.is_some_and(|name| is_solution(name) || name == b"dict")
                || is_item()
            {
                it.doubt_record(tree, (open, close));
                return Self { record: Some((open, close)), ..it };
            }
            it.doubt_function(tree, open);
            (it.first, it.last, it.is_in_code) = (open, close, it.is_in_code || callee.is_some());
            while it.is_in_code
                && tree.gap(it.first) == 0
                && matches!(tree.kind(it.first - 1), Kind::Word | Kind::Mark(b'.'))
            {
                it.first -= 1;
            }
        }
    }

    /// Keeps the first doubt.
    pub fn doubt(&mut self, node: usize) {
        self.doubt.get_or_insert(Doubt::new(Reason::Unchanged, node));
    }

    /// A loop or a choice, as in `[row[::-1] for row in GRID]` or `GRID if hard else other`.
    fn doubt_keywords(&mut self, tree: &Tree<'_>) {
        for at in [self.first - 1, self.last + 1] {
            if matches!(tree.token(at), b"for" | b"in" | b"if" | b"else" | b"or" | b"and") {
                self.doubt(at);
            }
        }
    }

    fn doubt_function(&mut self, tree: &Tree<'_>, open: usize) {
        // `vector<...> name(` declares a variable.
        if tree.callee(open).is_some_and(|name| !is_known(name) && !tree.is(open - 2, b'>')) {
            self.doubt(open - 1);
        } else if let Some(name) = generic_callee(tree, open)
            && !is_known(tree.token(name))
        {
            self.doubt(name);
        }
    }

    /// Code may also work on a whole record or on a list of them, as in `reversed([KEY, LOCK])`.
    fn doubt_record(&mut self, tree: &Tree<'_>, record: (usize, usize)) {
        let around = std::iter::successors(Some(record), |&(open, _)| tree.parent(open));
        for (open, close) in around.take_while(|it| !tree.callee(it.0).is_some_and(is_solution)) {
            self.doubt_function(tree, open);
            match tree.kind(close + 1) {
                _ if tree.gap(close + 1) > 0 => {}
                Kind::Open(b'[') => self.doubt(close + 1),
                Kind::Mark(b'.') if tree.word(close + 2).is_some() => self.doubt(close + 2),
                _ => {}
            }
            if tree.kind(open) == Kind::Open(b'{') {
                break;
            }
        }
    }

    /// The node after it, past a line end if the code goes on with a method or an operator.
    fn next(&self, tree: &Tree<'_>) -> usize {
        let is_in_parentheses =
            || tree.parent(self.first).is_some_and(|(open, _)| tree.kind(open) == Kind::Open(b'('));
        let goes_on = tree.kind(self.last + 1) == Kind::LineEnd
            && match tree.kind(self.last + 2) {
                Kind::Mark(b'.') => true,
                Kind::Mark(_) => self.is_in_code && is_in_parentheses(),
                _ => false,
            };
        self.last + 1 + usize::from(goes_on)
    }

    fn take_methods(&mut self, tree: &Tree<'_>) {
        // A full stop with no space after it is followed by a capital, and by no parenthesis.
        while let dot = self.next(tree)
            && tree.is(dot, b'.')
            && let Some(method) =
                tree.word(dot + 1).filter(|it| tree.gap(dot + 1) == 0 && it.is_ascii())
            && let call = tree.callee(dot + 2).and_then(|_| tree.partner(dot + 2))
            && (call.is_some() || method.len() == 1 || method[0].is_ascii_lowercase())
        {
            if method == b"T" {
                self.operator.get_or_insert(Operator::Other);
            } else if call.is_none() || !is_known(method) {
                self.doubt(dot + 1);
            }
            self.last = call.unwrap_or(dot + 1);
        }
    }

    fn operator_before(&self, tree: &Tree<'_>) -> Option<Operator> {
        let Kind::Mark(mark) = tree.kind(self.first - 1) else { return None };
        match (tree.kind(self.first - 2), mark) {
            (_, b'~') => Some(Operator::Other),
            (_, b'*') => is_number(tree, self.first - 2).then_some(Operator::Repeat),
            // Arrows, references and bullets.
            (_, b'=' | b'>' | b'|' | b'&' | b'!') | (Kind::LineEnd, _) | (Kind::Literal, b'+') => {
                None
            }
            _ => self.as_operator(mark, false),
        }
    }

    fn operator_after(&self, tree: &Tree<'_>) -> Option<Operator> {
        let next = self.next(tree);
        let operand =
            (next..next + NEAR).find(|&at| !matches!(tree.kind(at), Kind::Mark(_))).unwrap_or(next);
        let (is_number, is_assigned) = (is_number(tree, operand), tree.is(self.first - 1, b'='));
        match (tree.span(next..operand), tree.kind(operand)) {
            ([], Kind::Open(b'[')) if tree.gap(next) == 0 => Some(Operator::Other),
            ([], _) | (_, Kind::LineEnd | Kind::Close(_) | Kind::Comment) => None,
            // Arrows, tags and bold type.
            ([b'-' | b'=', b'>', ..] | [b'<', b'-' | b'/', ..] | [b'*', b'*', ..], _)
                if !is_number || !self.is_in_code =>
            {
                None
            }
            ([b'+'], Kind::Literal) if !is_assigned && !self.is_in_code => None,
            ([b'*'], _) => Some(Operator::Repeat),
            ([mark, ..], _) => self.as_operator(*mark, is_assigned && is_number),
        }
    }

    fn as_operator(&self, mark: u8, is_arithmetic: bool) -> Option<Operator> {
        let is_prose = PROSE.contains(&mark) && !self.is_in_code && !is_arithmetic;
        (OPERATORS.contains(&mark) && !is_prose).then_some(Operator::Other)
    }
}

fn is_number(tree: &Tree<'_>, at: usize) -> bool {
    tree.word(at).is_some_and(|word| word[0].is_ascii_digit())
}
