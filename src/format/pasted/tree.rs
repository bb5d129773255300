//! The tokens of a text as a tree of brackets, in which each grid literal is one leaf.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lexer::{Kind, Lexer};
use super::literal::{self, closer_of};
use super::table::{Column, Tables};
use crate::format::cell::shows_grid;
use crate::format::error::{Cause, Flaw, MAX_NESTING, Note, Refusal};
use crate::format::whole::LineNotes;
use crate::format::{lines, rows};
use crate::{Grid, Grids};

/// How many nodes are looked at beside a literal or a name, so that no look takes long.
pub const NEAR: usize = 16;

/// Nodes lie in the order of the text, and are known by their index. The first is a line end.
#[derive(Clone, Copy)]
struct Node {
    kind: Kind,
    start: u32,
    end: u32,
    /// The opening bracket around it, or 0.
    parent: u32,
    /// For a bracket, the one that matches it, or 0.
    partner: u32,
}

pub struct Literal {
    pub node: usize,
    pub line: u64,
    /// The line end before its line, which runs on over the line ends inside literals.
    pub line_start: usize,
    pub column: Option<Column>,
    /// An index into [`Tree::grids`]. The outer error is for a literal whose end was not found.
    pub value: Result<Result<usize, Flaw>, Box<Cause>>,
}

#[derive(Default)]
pub struct Tree<'a> {
    pub text: &'a [u8],
    nodes: Vec<Node>,
    pub literals: Vec<Literal>,
    pub grids: Grids,
    /// Errors that belong to no literal, each with its node.
    pub strays: Vec<(usize, Refusal)>,
    /// Where each block of plain rows starts: its node and its line.
    pub plain_rows: Vec<(usize, u64)>,
    pub notes: LineNotes,
}

impl<'a> Tree<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let first = Node { kind: Kind::LineEnd, start: 0, end: 0, parent: 0, partner: 0 };
        let mut tree = Self { text, nodes: vec![first], ..Self::default() };
        let (mut lexer, mut tables, mut open) = (Lexer::new(text), Tables::default(), Vec::new());
        let (mut counter, mut plain_rows) = (lines::Counter::new(text, 0), 0);
        while lexer.at < text.len() {
            let (node, line, count) = (tree.len() - 1, counter.at(lexer.at), tree.literals.len());
            let words = lines::split_first(lexer.rest()).0;
            lexer.is_in_table = tables.starts_row(words);
            if let Err(cause) = tree.add_line(&mut lexer, &mut counter, &mut open) {
                tree.strays.push((tree.len(), cause.ending_file().at(counter.at(lexer.at))));
                break;
            }
            tables.end_line(words, (node, line), &mut tree.literals[count..], &mut tree.strays);
            plain_rows = if tree.literals.len() == count && rows::is_plain_row(words) {
                plain_rows + 1
            } else {
                0
            };
            if plain_rows == 2 {
                let above = tree.nodes[..node].iter().rposition(|it| it.kind == Kind::LineEnd);
                tree.plain_rows.push((above.unwrap_or(0), line - 1));
            }
        }
        tree
    }

    fn add_line(
        &mut self,
        lexer: &mut Lexer<'a>,
        counter: &mut lines::Counter<'_>,
        open: &mut Vec<usize>,
    ) -> Result<(), Cause> {
        let (line_start, depth) = (self.len() - 1, open.len());
        while let Some((mut kind, start)) = lexer.token() {
            let (at, mut partner) = (self.len(), 0);
            match kind {
                Kind::Open(_) => {
                    let mut ahead = lexer.clone();
                    ahead.at = start;
                    if let Some(value) = literal::read(&mut ahead) {
                        lexer.at = if value.is_ok() {
                            ahead.at
                        } else {
                            resume(self.text, start, ahead.at)
                        };
                        let value =
                            value.map_err(Box::new).map(|grid| grid.map(|it| self.keep(&it)));
                        self.make_room()?;
                        self.literals.push(Literal {
                            node: at,
                            line: counter.at(start),
                            line_start,
                            column: None,
                            value,
                        });
                        kind = Kind::Literal;
                    }
                }
                Kind::Close(closer) => {
                    let closes = |&it: &usize| matches!(self.kind(it), Kind::Open(mark) if closer_of(mark) == Some(closer));
                    if let Some(level) = open.iter().rposition(closes) {
                        (partner, self.nodes[open[level]].partner) =
                            (open[level] as u32, at as u32);
                        open.truncate(level);
                    }
                }
                Kind::Comment if shows_grid(&self.text[start..lexer.at]) => {
                    self.notes.push((counter.at(start), Note::Commented));
                }
                _ => {}
            }
            let parent = open.last().map_or(0, |&it| it as u32);
            self.nodes.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
            self.nodes.push(Node {
                kind,
                start: start as u32,
                end: lexer.at as u32,
                parent,
                partner,
            });
            match kind {
                Kind::Open(_) if open.len() == MAX_NESTING => return Err(Cause::TooDeep),
                Kind::Open(_) => open.push(at),
                Kind::LineEnd => break,
                _ => {}
            }
        }
        if lexer.is_in_table {
            open.truncate(depth);
        }
        Ok(())
    }

    fn keep(&mut self, grid: &Grid) -> usize {
        self.grids.push(grid);
        self.grids.len() - 1
    }

    /// Asks now for what the later steps keep of each literal, so that a lack of memory is an error
    /// and not an abort.
    fn make_room(&mut self) -> Result<(), Cause> {
        const BYTES_EACH: usize = 1280;
        let count = self.literals.len();
        if count.is_power_of_two() {
            let mut room = Vec::<u8>::new();
            room.try_reserve_exact(count.saturating_mul(BYTES_EACH))
                .map_err(|_| Cause::OutOfMemory)?;
            // Or the allocation would be optimized away.
            std::hint::black_box(room);
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Past the last node there are line ends.
    pub fn kind(&self, at: usize) -> Kind {
        self.nodes.get(at).map_or(Kind::LineEnd, |node| node.kind)
    }

    /// The text of some nodes, with the blanks between them.
    pub fn span(&self, nodes: Range<usize>) -> &'a [u8] {
        match &self.nodes
            [nodes.start.min(self.len())..nodes.end.clamp(nodes.start.min(self.len()), self.len())]
        {
            [] => b"",
            nodes => &self.text[nodes[0].start as usize..nodes[nodes.len() - 1].end as usize],
        }
    }

    pub fn offset(&self, at: usize) -> usize {
        self.nodes[at].start as usize
    }

    pub fn word(&self, at: usize) -> Option<&'a [u8]> {
        (self.kind(at) == Kind::Word).then(|| self.span(at..at + 1))
    }

    /// How many blanks stand before a node, which is not the first.
    pub fn gap(&self, at: usize) -> usize {
        self.nodes.get(at).map_or(1, |node| (node.start - self.nodes[at - 1].end) as usize)
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        self.nodes.get(at).map(|node| node.partner as usize).filter(|&it| it > 0)
    }

    /// The opening and closing brackets around a node. One that is never closed does not count.
    pub fn parent(&self, at: usize) -> Option<(usize, usize)> {
        let open = self.nodes[at].parent as usize;
        (open > 0)
            .then(|| self.partner(open).map(|close| (open, close)).or_else(|| self.parent(open)))?
    }

    /// The name of the function that an opening bracket calls.
    pub fn callee(&self, open: usize) -> Option<&'a [u8]> {
        let name = self.word(open - 1).filter(|_| self.kind(open) == Kind::Open(b'('));
        name.filter(|name| self.gap(open) == 0 && name.is_ascii() || is_solution(name))
    }

    /// The marks that stand alone between two literals, as `&` does in a LaTeX table.
    pub fn separators(&self) -> Vec<u8> {
        let between = |it: &Literal| match [1, 2].map(|step| self.kind(it.node + step)) {
            [Kind::Mark(mark), Kind::Literal] => Some(mark),
            _ => None,
        };
        Vec::from_iter(BTreeSet::from_iter(self.literals.iter().filter_map(between)))
    }

    /// The nodes between the commas of an opening bracket.
    pub fn items(&self, open: usize) -> impl Iterator<Item = Range<usize>> {
        let (mut at, close) = (open + 1, self.partner(open).unwrap_or(0));
        std::iter::from_fn(move || {
            let start = (at < close).then_some(at)?;
            while at < close && self.kind(at) != Kind::Mark(b',') {
                at = self.partner(at).unwrap_or(at) + 1;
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
