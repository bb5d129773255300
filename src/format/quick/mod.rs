//! The fast path for a grid in JSON or in a CSV cell, however it is spaced.
//!
//! A program writes every row alike. So the first row of its kind is read a cell at a time, and a
//! [`Stencil`] that is cut from it reads the others. This reader names no errors but for size: at
//! the first surprise it gives way to the thorough parser of its form.

mod stencil;

use std::borrow::Cow;

use super::error::Flaw;
use crate::cpu::dispatch;
use crate::grid::WORD;
use crate::{Cpu, Grid, Grids};
use stencil::{Gather, Stencil};

/// How many bytes must follow a text, so that whole vectors can be loaded up to its end.
pub const SLACK: usize = 128;
/// Up to this length, a record with a grid that is too large is still read to its end for its id.
pub const LONG_RECORD: usize = 1 << 20;
/// How many stencils are kept: one for each length of row, modulo this.
const SLOTS: usize = 128;
/// No stencil is cut from a longer row.
const LONGEST_STENCIL: usize = 1 << 16;

/// The text around a grid, which decides what may be inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    /// JSON with no line end in it.
    JsonLine,
    /// Python's spelling, with no line end, tab or double quote in it.
    Cell,
}

impl Syntax {
    #[inline(always)]
    pub fn skip_space(self, mut text: &[u8]) -> &[u8] {
        while let [byte @ ..=b' ', rest @ ..] = text
            && (*byte == b' ' || self == Self::Json && b"\t\n\r".contains(byte))
        {
            text = rest;
        }
        text
    }

    fn quote(self) -> u8 {
        if self == Self::Cell { b'\'' } else { b'"' }
    }

    /// The cell that `text` starts with, its length, and where its digit is if it has one.
    #[inline(always)]
    fn cell(self, text: &[u8]) -> Option<(bool, usize, Option<usize>)> {
        let word = u64::from_le_bytes(*text.first_chunk()?);
        let is = |spelling: &[u8; 8], len: usize| {
            let capital = if self == Self::Cell { 0x20 } else { 0 };
            ((word | capital) ^ u64::from_le_bytes(*spelling)) << (64 - 8 * len) == 0
        };
        // Which of the two it is cannot be predicted, so there is no branch on that.
        let (is_true, is_false) = (is(b"true    ", 4), is(b"false   ", 5));
        match *text {
            _ if is_true | is_false => Some((is_true, 5 - usize::from(is_true), None)),
            [digit @ (b'0' | b'1'), b'.', b'0', ..] => Some((digit == b'1', 3, Some(0))),
            [digit @ (b'0' | b'1'), ..] => Some((digit == b'1', 1, Some(0))),
            [open, digit @ (b'0' | b'1'), close, ..] if [open, close] == [self.quote(); 2] => {
                Some((digit == b'1', 3, Some(1)))
            }
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct QuickReader {
    /// `None` gives way at once.
    cpu: Option<Cpu>,
    syntax: Syntax,
    stencils: Vec<Stencil>,
    /// The rows so far, in reading order.
    words: Vec<u64>,
    /// Where the digits of the last row were.
    digits: Vec<usize>,
    /// Why the last grid was given up, if that was its size.
    pub too_large: Option<Flaw>,
}

impl QuickReader {
    pub fn new(cpu: Option<Cpu>) -> Self {
        let (stencils, words, digits) = Default::default();
        Self { cpu, syntax: Syntax::Json, stencils, words, digits, too_large: None }
    }

    /// Must come before the first grid.
    pub fn expect(&mut self, syntax: Syntax) {
        if std::mem::replace(&mut self.syntax, syntax) != syntax {
            self.stencils.clear();
        }
        self.stencils.resize_with(SLOTS, Stencil::default);
    }

    #[inline(always)]
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// Adds the grid that `text` starts with to `grids`, and returns what follows it.
    #[inline]
    pub fn grid<'a>(&mut self, text: &'a [u8], grids: &mut Grids) -> Option<&'a [u8]> {
        dispatch!(self.cpu?, |kernel| self.grid_with(kernel, text, grids))
    }

    #[inline(always)]
    fn grid_with<'a>(
        &mut self,
        kernel: impl Gather,
        text: &'a [u8],
        grids: &mut Grids,
    ) -> Option<&'a [u8]> {
        let first = self.syntax.skip_space(text.strip_prefix(b"[")?);
        let close = if *first.first()? == b'[' { b']' } else { first[0] };
        let len = kernel.find(close, &first[1..first.len().min(LONGEST_STENCIL)]);
        let slot = len.unwrap_or(0) % SLOTS;
        self.words.clear();
        let (cols, rest) = match self.stencils[slot].read(kernel, first, &mut self.words) {
            Some(rest) if self.syntax.skip_space(rest).starts_with(b"]") => {
                (self.stencils[slot].cols, rest)
            }
            _ => self.learn(first, slot)?,
        };
        let (words, strips) = (&self.words, cols.div_ceil(WORD));
        let rows = if strips == 1 { words.len() } else { words.len() / strips };
        if rows > Grid::MAX_SIDE {
            self.too_large = Some(Flaw::TooTall);
            return None;
        }
        let rest = self.syntax.skip_space(rest).strip_prefix(b"]")?;
        if strips == 1 {
            let words = &words[..rows];
            grids.push_words(rows, cols, |row, _| words[row]);
        } else {
            grids.push_words(rows, cols, |row, strip| words[row * strips + strip]);
        }
        Some(rest)
    }

    /// Reads all rows, with a new stencil as far as they fit it. Returns their width, and what
    /// follows the last.
    #[inline(never)]
    fn learn<'a>(&mut self, text: &'a [u8], slot: usize) -> Option<(usize, &'a [u8])> {
        let syntax = self.syntax;
        let next_row = |rest: &'a [u8]| {
            syntax.skip_space(rest).strip_prefix(b",").map(|it| syntax.skip_space(it))
        };
        self.words.clear();
        let (cols, mut rest) = self.row(text)?;
        let (len, stride) =
            (text.len() - rest.len(), next_row(rest).map(|next| text.len() - next.len()));
        let mut fits = self.digits.len() == cols && stride.unwrap_or(len) < LONGEST_STENCIL;
        if fits {
            // A grid of one row has no gap to learn, so it is given the plainest.
            let one_row = || [&text[..len], b","].concat();
            let with_gap = stride.map_or_else(|| one_row().into(), |it| Cow::Borrowed(&text[..it]));
            self.stencils[slot].cut(&with_gap, len, &self.digits);
        }
        while let Some(next) =
            next_row(rest).filter(|_| self.words.len() <= Grid::MAX_SIDE * cols.div_ceil(WORD))
        {
            let (stencil, words) = (&self.stencils[slot], &mut self.words);
            let read = if fits {
                dispatch!(self.cpu?, |kernel| stencil.read(kernel, next, words))
            } else {
                None
            };
            fits = read.is_some();
            rest = read.or_else(|| Some(self.row(next).filter(|row| row.0 == cols)?.1))?;
        }
        Some((cols, rest))
    }

    /// Reads a row a cell at a time, and returns its width and what follows it.
    #[inline(never)]
    fn row<'a>(&mut self, text: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let syntax = self.syntax;
        let is_string = *text.first()? == syntax.quote();
        let mut rest = if is_string { &text[1..] } else { text.strip_prefix(b"[")? };
        let mut word = 0;
        self.digits.clear();
        for col in 0..=Grid::MAX_SIDE {
            let (bump, len, digit) = if is_string {
                rest.first().filter(|&&it| it | 1 == b'1').map(|&it| (it == b'1', 1, Some(0)))?
            } else {
                rest = syntax.skip_space(rest);
                syntax.cell(rest)?
            };
            self.digits.extend(digit.map(|at| text.len() - rest.len() + at));
            word |= u64::from(bump) << (col % WORD);
            let is_last;
            (is_last, rest) =
                match if is_string { &rest[1..] } else { syntax.skip_space(&rest[len..]) } {
                    [close, after @ ..] if is_string && *close == text[0] => (true, after),
                    next if is_string => (false, next),
                    [mark @ (b',' | b']'), after @ ..] => (*mark == b']', after),
                    _ => return None,
                };
            if is_last || col % WORD == WORD - 1 {
                self.words.push(std::mem::take(&mut word));
            }
            if is_last && col < Grid::MAX_SIDE {
                return Some((col + 1, rest));
            }
        }
        self.too_large = Some(Flaw::TooWide);
        None
    }
}
