//! The fast path for a grid in JSON, a CSV cell or an Arrow string, however it is spaced.
//!
//! A program writes every row alike. So the first row of its kind is read a cell at a time, and a
//! [`Stencil`] that is learnt from it reads the others. The scanner names no errors: at the first
//! surprise it gives way to the [`Reader`](super::Reader), which reads the same grids and more.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::mem;

use super::stencil::{Gather, REACH, Stencil};
use crate::cpu::dispatch;
use crate::grid::WORD;
use crate::{Cpu, Grid, Grids};

/// A grid with fewer bytes than this from its start on is read more slowly, or not at all.
pub const SLACK: usize = REACH;
/// How many stencils are kept: one for each length of row, modulo this.
const SLOTS: usize = 128;
/// No stencil is learnt from a longer row.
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
        if text.first().is_some_and(|&byte| byte > b' ') {
            return text;
        }
        while let [byte @ ..=b' ', rest @ ..] = text
            && (*byte == b' ' || self == Self::Json && *byte != 0x0c && byte.is_ascii_whitespace())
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
        /// `false` and `true`, each with the mask of its bytes.
        static WORDS: [(u64, u64); 2] = [
            (u64::from_le_bytes(*b"false\0\0\0"), 0xff_ffff_ffff),
            (u64::from_le_bytes(*b"true\0\0\0\0"), 0xffff_ffff),
        ];
        let capital = if self == Self::Cell { 0x20 } else { 0 };
        let word = u64::from_le_bytes(*text.first_chunk()?) | capital;
        // Which of the two it is cannot be predicted, so it is looked up: t has this bit, and f not.
        let is_true = word >> 4 & 1;
        let (spelling, mask) = WORDS[is_true as usize];
        match *text {
            _ if word & mask == spelling => Some((is_true == 1, 5 - is_true as usize, None)),
            [digit @ (b'0' | b'1'), b'.', b'0', ..] => Some((digit == b'1', 3, Some(0))),
            [digit @ (b'0' | b'1'), ..] => Some((digit == b'1', 1, Some(0))),
            [open, digit @ (b'0' | b'1'), close, ..] if [open, close] == [self.quote(); 2] => {
                Some((digit == b'1', 3, Some(1)))
            }
            _ => None,
        }
    }
}

#[inline(never)]
fn read<'a>(cpu: Cpu, stencil: &Stencil, text: &'a [u8], words: &mut Vec<u64>) -> Option<&'a [u8]> {
    dispatch!(cpu, |kernel| stencil.read(kernel, text, words))
}

#[derive(Debug)]
pub struct Scanner {
    /// `None` disables the fast path.
    cpu: Option<Cpu>,
    syntax: Syntax,
    stencils: Vec<Stencil>,
    /// The rows so far, in reading order.
    words: Vec<u64>,
    /// Where the digits of the last row were.
    digits: Vec<usize>,
}

impl Scanner {
    pub fn new(cpu: Option<Cpu>, syntax: Syntax) -> Self {
        let stencils = Vec::from_iter((0..SLOTS).map(|_| Stencil::default()));
        Self { cpu, syntax, stencils, words: Vec::new(), digits: Vec::new() }
    }

    /// Forgets the stencils of any other syntax.
    pub fn expect(&mut self, syntax: Syntax) -> &mut Self {
        if self.syntax != syntax {
            *self = Self::new(self.cpu, syntax);
        }
        self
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
        let stencil = &self.stencils[slot];
        if let Some(window) = first.first_chunk()
            && let Some((rows, len)) = stencil.measure_short(window)
            && let [b']', rest @ ..] = self.syntax.skip_space(first.get(len..).unwrap_or_default())
            && grids.try_push_narrow(
                rows,
                stencil.cols,
                #[inline(always)]
                |rows| stencil.read_short(kernel, window, rows),
            )
        {
            return Some(rest);
        }
        self.any_grid(first, slot, grids)
    }

    /// As [`Scanner::grid`] from the first row on, for a grid of any size.
    #[inline(never)]
    fn any_grid<'a>(&mut self, text: &'a [u8], slot: usize, grids: &mut Grids) -> Option<&'a [u8]> {
        self.words.clear();
        let (stencil, words) = (&self.stencils[slot], &mut self.words);
        let (cols, rest) = match read(self.cpu?, stencil, text, words) {
            Some(rest) if self.syntax.skip_space(rest).starts_with(b"]") => (stencil.cols, rest),
            _ => self.read_and_learn(text, slot)?,
        };
        let (words, strips) = (&self.words, cols.div_ceil(WORD));
        let rows = words.len() / strips;
        let rest =
            self.syntax.skip_space(rest).strip_prefix(b"]").filter(|_| rows <= Grid::MAX_SIDE)?;
        grids.push_words(rows, cols, |row, strip| words[row * strips + strip]);
        Some(rest)
    }

    /// Reads all rows, with a new stencil as far as they fit it. Returns their width, and what
    /// follows the last.
    #[inline(never)]
    fn read_and_learn<'a>(&mut self, text: &'a [u8], slot: usize) -> Option<(usize, &'a [u8])> {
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
            self.stencils[slot].learn_from_row(&with_gap, len, &self.digits);
        }
        while let Some(next) =
            next_row(rest).filter(|_| self.words.len() <= Grid::MAX_SIDE * cols.div_ceil(WORD))
        {
            let (stencil, words) = (&self.stencils[slot], &mut self.words);
            let fitted = if fits { read(self.cpu?, stencil, next, words) } else { None };
            fits = fitted.is_some();
            rest = fitted.or_else(|| Some(self.row(next).filter(|row| row.0 == cols)?.1))?;
        }
        Some((cols, rest))
    }

    /// Reads a row a cell at a time, and returns its width and what follows it.
    #[inline(never)]
    fn row<'a>(&mut self, text: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let syntax = self.syntax;
        match *text.first()? {
            b'[' => self.cells(text, |rest| {
                let cell = syntax.skip_space(rest);
                let (bump, len, digit) = syntax.cell(cell)?;
                let (&mark, after) = syntax.skip_space(&cell[len..]).split_first()?;
                let digit = digit.map(|at| text.len() - cell.len() + at);
                matches!(mark, b',' | b']')
                    .then_some((ScannedCell { bump, digit, is_last: mark == b']' }, after))
            }),
            quote if quote == syntax.quote() => self.cells(text, |rest| {
                let [digit @ (b'0' | b'1'), next, ..] = *rest else { return None };
                let cell = ScannedCell {
                    bump: digit == b'1',
                    digit: Some(text.len() - rest.len()),
                    is_last: next == quote,
                };
                Some((cell, &rest[1 + usize::from(next == quote)..]))
            }),
            _ => None,
        }
    }

    /// Gathers the cells that `next` reads, from after the bracket or quote that `row` starts with.
    #[inline(always)]
    fn cells<'a>(
        &mut self,
        row: &'a [u8],
        next: impl Fn(&'a [u8]) -> Option<(ScannedCell, &'a [u8])>,
    ) -> Option<(usize, &'a [u8])> {
        let (mut rest, mut word) = (&row[1..], 0);
        self.digits.clear();
        for col in 0..Grid::MAX_SIDE {
            let cell;
            (cell, rest) = next(rest)?;
            if let Some(at) = cell.digit {
                self.digits.push(at);
            }
            word |= u64::from(cell.bump) << (col % WORD);
            if cell.is_last || col % WORD == WORD - 1 {
                self.words.push(mem::take(&mut word));
            }
            if cell.is_last {
                return Some((col + 1, rest));
            }
        }
        None
    }
}

struct ScannedCell {
    bump: bool,
    /// Where its digit is in the row, if it has one.
    digit: Option<usize>,
    is_last: bool,
}

#[cfg(all(test, feature = "generate"))]
mod tests {
    use alloc::format;
    use alloc::string::ToString;

    use super::*;
    use crate::generate::Dice;

    /// Answers alone cannot show this, since the slower ways give the same ones.
    #[test]
    fn a_grid_like_the_last_is_read_by_its_stencil_alone() {
        let mut dice = Dice::new(1);
        let layouts = [("[", ",", "]"), ("[", ", ", "]"), ("[ ", ".0,", ".0 ]"), ("\"", "", "\"")];
        let sizes = (1..=33).flat_map(|cols| [2, 7, cols.max(2), 32].map(|rows| (rows, cols)));
        for ((rows, cols), (open, comma, close)) in sizes.flat_map(|it| layouts.map(|to| (it, to)))
        {
            for cpu in Cpu::all() {
                let (mut reader, mut grids) = (Scanner::new(Some(cpu), Syntax::Json), Grids::new());
                for is_first in [true, false] {
                    let grid = Grid::from_words(rows, cols, |_, _| dice.word());
                    let lines = Vec::from_iter(grid.to_rows().iter().map(|row| {
                        let cells = Vec::from_iter(row.iter().map(u8::to_string));
                        format!("{open}{}{close}", cells.join(comma))
                    }));
                    let text = format!("[{}]{:SLACK$}", lines.join(","), "");
                    reader.digits.clear();
                    reader.words.clear();
                    assert_eq!(reader.grid(text.as_bytes(), &mut grids).unwrap().len(), SLACK);
                    assert_eq!(grids.iter().next_back(), Some(grid), "{text}");

                    let is_short = cols <= 32 && lines[0].len() < 64 && cpu != Cpu::PORTABLE;
                    assert_eq!(reader.digits.is_empty(), !is_first, "{text}");
                    assert_eq!(reader.words.is_empty(), !is_first && is_short, "{text}");
                }
            }
        }
    }
}
