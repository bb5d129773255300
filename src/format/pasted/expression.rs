//! The code around a literal. It is not run, so only what is known to leave a grid as it is passes.

use super::lexer::Kind;
use super::tree::{NEAR, Tree, is_solution};
use crate::format::error::Flaw;
use crate::format::names;

/// Besides type names and labels, the words in the names of functions that only copy, convert,
/// store, print or solve a grid.
const HARMLESS: &str = "loads parse literal eval constant freeze \
    copy deepcopy deep clone structured owned mutable unwrap expect \
    as to of from into asarray asanyarray ascontiguousarray astype tolist typed arr rows \
    board tensor torch frame tuple set dtype float csr csc coo \
    add append push back emplace print println log write line str string stringify repr \
    solve fit placements check assert";

/// Harmless only beside a type's name, as in `make_grid`. `make_lock` may well compute one.
const MAKERS: &str = "make create build load convert";

/// Marks that prose and tables put between a grid and other words.
const PROSE: &[u8] = b"-/&|=<>:!?~.#";

/// A literal, with the brackets and calls around it that hold nothing else of interest.
pub struct Expression {
    /// Its first node and its last.
    pub first: usize,
    pub last: usize,
    /// The brackets around it that make a record: no puzzle reaches out of them.
    pub record: Option<(usize, usize)>,
    /// Whether it is passed to a function, or looped over.
    pub is_in_code: bool,
    pub flaw: Option<Flaw>,
}

pub fn is_harmless(function: &[u8]) -> bool {
    names::is_made_of(function, HARMLESS)
        || names::is_made_of(function, MAKERS) && names::name(function).is_none()
}

impl Expression {
    pub fn around(tree: &Tree<'_>, index: usize) -> Self {
        let node = |index: usize| tree.literals.get(index).map(|literal| literal.node);
        let (at, neighbours) =
            (tree.literals[index].node, [node(index.wrapping_sub(1)), node(index + 1)]);
        let mut it = Self { first: at, last: at, record: None, is_in_code: false, flaw: None };
        loop {
            it.check_before(tree);
            it.check_after(tree);
            let Some((open, close)) = tree.parent(it.first) else { return it };
            let callee = tree.callee(open);
            // In `[(key, None), (None, lock)]`, say.
            let is_item = || {
                let is_listed = tree.parent(open).is_some_and(|(list, _)| {
                    tree.kind(list) != Kind::Open(b'(') && tree.callee(list).is_none()
                });
                let has_comma =
                    [it.first - 1, it.last + 1].iter().any(|&it| tree.kind(it) == Kind::Mark(b','));
                is_listed && has_comma && callee.is_none()
            };
            if neighbours.iter().flatten().any(|other| (open..close).contains(other))
                || tree.kind(open) == Kind::Open(b'{')
                || callee.is_some_and(|name| is_solution(name) || name == b"dict")
                || is_item()
            {
                return Self { record: Some((open, close)), ..it };
            }
            // `vector<...> name(` declares a variable.
            let is_unknown = callee
                .is_some_and(|name| !is_harmless(name) && tree.kind(open - 2) != Kind::Mark(b'>'));
            let is_comprehension =
                tree.word(it.first - 1) == Some(b"in") || tree.word(it.last + 1) == Some(b"for");
            it.flaw = it.flaw.or((is_unknown || is_comprehension).then_some(Flaw::Changed));
            (it.first, it.last, it.is_in_code) = (open, close, it.is_in_code || callee.is_some());
            while it.is_in_code
                && tree.gap(it.first) == 0
                && matches!(tree.kind(it.first - 1), Kind::Word | Kind::Mark(b'.'))
            {
                it.first -= 1;
            }
        }
    }

    fn check_before(&mut self, tree: &Tree<'_>) {
        let Kind::Mark(mark) = tree.kind(self.first - 1) else { return };
        let operand = tree.kind(self.first - 2);
        let is_number = tree.word(self.first - 2).is_some_and(|word| word[0].is_ascii_digit());
        let flaw = match mark {
            b'=' | b':' | b',' | b';' | b'"' | b'\'' | b'`' | b'>' | b'|' | b'&' | b'!' | b'.'
            | b'\\' => None,
            b'+' if operand == Kind::Literal => None,
            b'*' if is_number => Some(Flaw::Repeated),
            // A bullet, or bold type.
            _ if operand == Kind::LineEnd && mark != b'~' || mark == b'*' => None,
            _ => {
                (self.is_in_code || !PROSE.contains(&mark) || mark == b'~').then_some(Flaw::Changed)
            }
        };
        self.flaw = self.flaw.take().or(flaw);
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

    fn check_after(&mut self, tree: &Tree<'_>) {
        // A full stop with no space after it is followed by a capital, and by no parenthesis.
        while let dot = self.next(tree)
            && tree.kind(dot) == Kind::Mark(b'.')
            && let Some(method) =
                tree.word(dot + 1).filter(|it| tree.gap(dot + 1) == 0 && it.is_ascii())
            && let call = tree.callee(dot + 2).and(tree.partner(dot + 2))
            && (call.is_some() || method.len() == 1 || method[0].is_ascii_lowercase())
        {
            self.flaw = self
                .flaw
                .take()
                .or((call.is_none() || !is_harmless(method)).then_some(Flaw::Changed));
            self.last = call.unwrap_or(dot + 1);
        }
        let next = self.next(tree);
        let operand =
            (next..next + NEAR).find(|&at| !matches!(tree.kind(at), Kind::Mark(_))).unwrap_or(next);
        let is_number = tree.word(operand).is_some_and(|word| word[0].is_ascii_digit());
        let is_assigned = tree.kind(self.first - 1) == Kind::Mark(b'=');
        let flaw = match (tree.span(next..operand), tree.kind(operand)) {
            ([], Kind::Open(b'[')) if tree.gap(next) == 0 => Some(Flaw::Changed),
            ([] | [b',' | b';' | b'"' | b'\'' | b'`' | b'\\' | b'.', ..], _) => None,
            (_, Kind::LineEnd | Kind::Close(_) | Kind::Comment) => None,
            ([b'-' | b'=', b'>', ..] | [b'<', b'-' | b'/', ..] | [b'*', b'*', ..], _)
                if !is_number || !self.is_in_code =>
            {
                None
            }
            ([b'+'], Kind::Literal) if !is_assigned && !self.is_in_code => None,
            ([b'*'], _) => Some(Flaw::Repeated),
            (marks, _) => {
                (self.is_in_code || is_assigned && is_number || !PROSE.contains(&marks[0]))
                    .then_some(Flaw::Changed)
            }
        };
        self.flaw = self.flaw.take().or(flaw);
    }
}
