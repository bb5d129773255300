//! The tokens of a text as a tree of brackets, in which each grid literal is one leaf.
//!
//! With all that is kept beside it, the tree may take three times the text. So a node is four bytes,
//! places are `u32`s, and a literal's cells stay in the text until its puzzle is answered.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lexer::{Kind, Lexer, SPACES};
use super::literal::{self, Start};
use super::table::{Column, Tables};
use crate::Grid;
use crate::cli::input::error::{Cause, LineNotes, MAX_BYTES, MAX_NESTING, Note};
use crate::cli::input::glance::{is_plain_row, shows_grid};
use crate::cli::input::lines;
use crate::grid::text::{Builder, Flaw, closer_of};

/// How many nodes are looked at beside a literal or a name, so that no look takes long.
pub const NEAR: usize = 16;

/// A token's offset in the text, and above that its kind. It ends at the spaces before the next.
#[derive(Clone, Copy)]
struct Node(u32);

impl Node {
    const OFFSET_BITS: u32 = MAX_BYTES.ilog2();

    fn new(kind: Kind, offset: usize) -> Self {
        let tag = match kind {
            Kind::Word => 0,
            Kind::Mark(_) => 1,
            Kind::Open(_) => 2,
            Kind::Close(_) => 3,
            Kind::Comment => 4,
            Kind::Literal => 5,
            Kind::LineEnd => 6,
        };
        Self(tag << Self::OFFSET_BITS | offset as u32)
    }

    fn kind(self, text: &[u8]) -> Kind {
        match self.0 >> Self::OFFSET_BITS {
            0 => Kind::Word,
            1 => Kind::Mark(text[self.offset()]),
            2 => Kind::Open(text[self.offset()]),
            3 => Kind::Close(text[self.offset()]),
            4 => Kind::Comment,
            5 => Kind::Literal,
            _ => Kind::LineEnd,
        }
    }

    fn offset(self) -> usize {
        self.0 as usize % MAX_BYTES
    }
}

/// The nodes of an opening bracket and of its closing one, which is 0 if there is none.
#[derive(Clone, Copy)]
struct Brackets {
    open: u32,
    close: u32,
    /// The index of the pair around them.
    outer: u32,
}

pub struct Literal {
    pub node: u32,
    /// The line end before its line, which runs on over the line ends inside literals.
    pub line_start: u32,
    pub column: Option<Column>,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Valid,
    /// Valid, and 1×1.
    OneCell,
    Flawed,
    /// Its end was not found.
    Broken,
}

/// Nodes lie in the order of the text, and are known by their index. The first is a line end.
pub struct Tree<'a> {
    pub text: &'a [u8],
    /// As it is at the start of the text.
    lexer: Lexer<'a>,
    nodes: Vec<Node>,
    /// Where the last node ends.
    end: usize,
    /// In the order in which they open. The first pair stands for the whole text.
    brackets: Vec<Brackets>,
    lines: lines::Index<'a>,
    pub literals: Vec<Literal>,
    /// The node of each broken literal, and why it broke.
    breaks: Vec<(usize, Cause)>,
    /// The line end before each row of a table that has no grid.
    pub empty_rows: Vec<u32>,
    /// The line end before each block of plain rows.
    pub plain_rows: Vec<u32>,
    /// Whether the tree ends early, at a bracket that nests too deep.
    pub is_too_deep: bool,
}

/// Grows by an eighth at a time and fails cleanly, where `Vec::push` would double or abort.
pub fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), Cause> {
    if list.len() == list.capacity() {
        list.try_reserve_exact(64 + list.len() / 8).map_err(|_| Cause::OutOfMemory)?;
    }
    list.push(item);
    Ok(())
}

impl<'a> Tree<'a> {
    pub fn new(text: &'a [u8]) -> Result<Self, Cause> {
        debug_assert!(text.len() <= MAX_BYTES);
        let (mut lexer, mut tables, mut open) = (Lexer::for_code(text), Tables::new(text), vec![]);
        let mut tree = Self {
            text,
            lexer,
            nodes: vec![Node::new(Kind::LineEnd, 0)],
            end: 0,
            brackets: vec![Brackets { open: 0, close: u32::MAX, outer: 0 }],
            lines: lines::Index::new(text),
            literals: Vec::new(),
            breaks: Vec::new(),
            empty_rows: Vec::new(),
            plain_rows: Vec::new(),
            is_too_deep: false,
        };
        let (mut plain_rows, mut line_above) = (0, 0);
        while lexer.at < text.len() && !tree.is_too_deep {
            let (line_start, first) = (tree.len() - 1, tree.literals.len());
            let line = lines::split_first(lexer.rest()).0;
            lexer.blanks.is_in_table = tables.starts_row(line);
            tree.add_line(&mut lexer, &mut open)?;
            tree.end = lexer.at;

            let grids = tree.literals.len() - first;
            let count = |mark| (line_start..tree.len()).filter(|&at| tree.is(at, mark)).count();
            for node in tables.end_line(line, line_start as u32, grids, count) {
                try_push(&mut tree.empty_rows, node)?;
            }
            for (index, literal) in tree.literals[first..].iter_mut().enumerate() {
                literal.column = tables.column(line, index);
            }
            plain_rows = if grids == 0 && is_plain_row(line) { plain_rows + 1 } else { 0 };
            if plain_rows == 2 {
                try_push(&mut tree.plain_rows, line_above as u32)?;
            }
            line_above = line_start;
        }
        Ok(tree)
    }

    /// `open` has the indexes of the brackets that are open.
    fn add_line(&mut self, lexer: &mut Lexer<'a>, open: &mut Vec<usize>) -> Result<(), Cause> {
        let (line_start, depth) = (self.len() - 1, open.len());
        while let Some((mut kind, offset)) = lexer.next_token() {
            let node = self.len() as u32;
            if let Kind::Open(_) = kind {
                if let Some(start) = literal::start(Lexer { at: offset, ..*lexer }) {
                    (kind, lexer.at) = (Kind::Literal, offset);
                    self.add_literal(lexer, start, line_start)?;
                } else {
                    let outer = open.last().map_or(0, |&it| it as u32);
                    open.push(self.brackets.len());
                    try_push(&mut self.brackets, Brackets { open: node, close: 0, outer })?;
                }
            } else if let Kind::Close(closer) = kind {
                let opener = |it: usize| self.text[self.offset(self.brackets[it].open as usize)];
                if let Some(at) = open.iter().rposition(|&it| closer_of(opener(it)) == Some(closer))
                {
                    self.brackets[open[at]].close = node;
                    open.truncate(at);
                }
            }
            try_push(&mut self.nodes, Node::new(kind, offset))?;
            self.is_too_deep = open.len() > MAX_NESTING;
            if kind == Kind::LineEnd || self.is_too_deep {
                break;
            }
        }
        if lexer.blanks.is_in_table {
            open.truncate(depth);
        }
        Ok(())
    }

    fn add_literal(
        &mut self,
        lexer: &mut Lexer<'a>,
        start: Start,
        line_start: usize,
    ) -> Result<(), Cause> {
        let (node, offset) = (self.len(), lexer.at);
        let state = match literal::read(lexer, start) {
            Ok(Builder { flaw: Some(_), .. } | Builder { cols: 0, .. }) => State::Flawed,
            Ok(Builder { rows: 1, cols: 1, .. }) => State::OneCell,
            Ok(_) => State::Valid,
            Err(cause) => {
                lexer.at = resume(self.text, offset, lexer.at);
                try_push(&mut self.breaks, (node, cause))?;
                State::Broken
            }
        };
        let (node, line_start) = (node as u32, line_start as u32);
        try_push(&mut self.literals, Literal { node, line_start, column: None, state })
    }

    /// Reads a literal that is not broken once more. Any `#` or `/` in it starts a comment, or it
    /// would have broken there, so the lexer's state does not matter.
    pub fn grid(&self, node: usize) -> Result<Grid, Flaw> {
        let mut builder = Builder::default();
        let outcome = Lexer { at: self.offset(node), ..self.lexer }.grid(&mut builder);
        debug_assert_eq!(outcome, Ok(()));
        builder.finish()
    }

    /// Why the literal at a node broke, if it did.
    pub fn break_at(&self, node: usize) -> Option<&Cause> {
        self.breaks.binary_search_by_key(&node, |it| it.0).ok().map(|at| &self.breaks[at].1)
    }

    /// A note for each comment that holds a grid.
    pub fn commented_grids(&self) -> LineNotes {
        let has_grid = |&at: &usize| self.kind(at) == Kind::Comment && shows_grid(self.token(at));
        (0..self.len()).filter(has_grid).map(|at| (self.line(at), Note::Commented)).collect()
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Past the last node there are line ends.
    #[inline]
    pub fn kind(&self, at: usize) -> Kind {
        self.nodes.get(at).map_or(Kind::LineEnd, |node| node.kind(self.text))
    }

    pub fn is(&self, at: usize, mark: u8) -> bool {
        self.kind(at) == Kind::Mark(mark)
    }

    pub fn offset(&self, at: usize) -> usize {
        self.nodes.get(at).map_or(self.end, |node| node.offset())
    }

    /// Counting from 0.
    pub fn line(&self, at: usize) -> u64 {
        self.lines.at(self.offset(at))
    }

    /// The text of some nodes, with the spaces between them.
    pub fn span(&self, nodes: Range<usize>) -> &'a [u8] {
        let text = &self.text[self.offset(nodes.start)..self.offset(nodes.end.max(nodes.start))];
        &text[..text.iter().rposition(|byte| !SPACES.contains(byte)).map_or(0, |last| last + 1)]
    }

    pub fn token(&self, at: usize) -> &'a [u8] {
        self.span(at..at + 1)
    }

    pub fn word(&self, at: usize) -> Option<&'a [u8]> {
        (self.kind(at) == Kind::Word).then(|| self.token(at))
    }

    /// How many spaces stand before a node, which is not the first.
    pub fn gap(&self, at: usize) -> usize {
        let before = self.text[..self.offset(at)].iter().rev();
        if at < self.len() { before.take_while(|byte| SPACES.contains(byte)).count() } else { 1 }
    }

    /// The innermost brackets that open at or before `open`, and close at or after `close`.
    fn brackets_over(&self, open: usize, close: usize) -> Option<(usize, usize)> {
        let last = self.brackets.partition_point(|it| it.open as usize <= open) - 1;
        let mut pair = self.brackets[last];
        while (pair.close as usize) < close {
            pair = self.brackets[pair.outer as usize];
        }
        (pair.open > 0).then_some((pair.open as usize, pair.close as usize))
    }

    /// The bracket that matches this one.
    pub fn partner(&self, at: usize) -> Option<usize> {
        match self.kind(at) {
            Kind::Open(_) => self.brackets_over(at, at).filter(|it| it.0 == at).map(|it| it.1),
            Kind::Close(_) => self.brackets_over(at, at).filter(|it| it.1 == at).map(|it| it.0),
            _ => None,
        }
    }

    /// The opening and closing brackets around a node. One that is never closed does not count.
    pub fn parent(&self, at: usize) -> Option<(usize, usize)> {
        self.brackets_over(at - 1, at + 1)
    }

    /// The name of the function that an opening bracket calls.
    pub fn callee(&self, open: usize) -> Option<&'a [u8]> {
        let name = (self.kind(open) == Kind::Open(b'(')).then(|| self.word(open - 1))?;
        name.filter(|name| self.gap(open) == 0 && name.is_ascii() || is_solution(name))
    }

    /// Whether a node is an `=` or a `:`, other than in `==`, `=>`, `<=`, `::` or `://`.
    pub fn is_assignment(&self, at: usize) -> bool {
        let touches = |other: usize, marks: &[u8]| {
            matches!(self.kind(other), Kind::Mark(mark) if marks.contains(&mark))
                && self.gap(at.max(other)) == 0
        };
        match self.kind(at) {
            Kind::Mark(b'=') => !touches(at - 1, b"=!<") && !touches(at + 1, b"=>"),
            Kind::Mark(b':') => !touches(at - 1, b":") && !touches(at + 1, b":/"),
            _ => false,
        }
    }

    /// The marks that stand alone between two literals, as `&` does in a LaTeX table.
    pub fn separators(&self) -> Vec<u8> {
        let between = |it: &Literal| match [1, 2].map(|step| self.kind(it.node as usize + step)) {
            [Kind::Mark(mark), Kind::Literal] => Some(mark),
            _ => None,
        };
        let mut marks = BTreeSet::new();
        marks.extend(self.literals.iter().filter_map(between));
        Vec::from_iter(marks)
    }

    /// The nodes between the commas of a pair of brackets.
    pub fn items(&self, open: usize, close: usize) -> impl Iterator<Item = Range<usize>> {
        let mut at = open + 1;
        std::iter::from_fn(move || {
            let start = (at < close).then_some(at)?;
            while at < close && !self.is(at, b',') {
                at = self.partner(at).unwrap_or(at).max(at) + 1;
            }
            at += 1;
            Some(start..at - 1)
        })
    }
}

/// Whether a function takes a key and a lock, in that order.
pub fn is_solution(function: &[u8]) -> bool {
    const NAME: &[u8] = b"solution";
    let stem = function.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |last| last + 1);
    function[stem.saturating_sub(NAME.len())..stem].eq_ignore_ascii_case(NAME)
}

/// Where to go on after a literal that broke: at the end of its first line, or else just before the
/// line on which it broke.
fn resume(text: &[u8], start: usize, broke: usize) -> usize {
    let first_end = start + lines::split_first(&text[start..]).0.len();
    let last_end = memchr::memrchr2(b'\n', b'\r', &text[start..broke]).map_or(0, |at| start + at);
    let returns = text[..last_end].iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
    first_end.max(last_end - returns)
}
