//! The parser for compact JSON and for the spacing of Python's `json.dumps`.
//!
//! Once the first row has shown a grid's width, every row must look the same but for the lowest
//! bit of each digit. So a row is checked against a template and packed in a few vector steps:
//!
//! ```text
//! text       1,0,1,1],[
//! template   0,0,0,0]
//! bumps      1 0 1 1
//! ```
//!
//! It reports no errors. At the first surprise it gives way to the thorough parser.

use super::fields::{other_field, skip_space};
use crate::cpu::{Kernel, Template, dispatch};
use crate::generate::Puzzle;
use crate::grid::WORD;
use crate::{Cpu, Grid};

/// The most cells that end a row in one template.
const TAIL: usize = 20;
/// A longer row is read so many cells at a time until a tail is left.
const BODY: usize = 16;

/// For two and for three bytes a cell: a body, then the tail of each length.
static TEMPLATES: [[Template; TAIL + 1]; 2] = [templates(2), templates(3)];

const fn templates(stride: usize) -> [Template; TAIL + 1] {
    let mut all = [Template { text: [0; 64], fixed: [0; 64], digits: 0 }; TAIL + 1];
    let mut cells = 0;
    while cells <= TAIL {
        let len = if cells == 0 { BODY * stride } else { (cells - 1) * stride + 2 };
        let template = &mut all[cells];
        let mut at = 0;
        while at < len {
            let is_digit = at % stride == 0 && (cells == 0 || at < len - 1);
            template.text[at] = if cells > 0 && at == len - 1 { b']' } else { b"0, "[at % stride] };
            template.fixed[at] = !(is_digit as u8);
            template.digits |= (is_digit as u64) << at;
            at += 1;
        }
        cells += 1;
    }
    all
}

/// Reads the object that `text` starts with, and returns its length and its id.
#[inline]
pub(super) fn object<'a>(
    cpu: Cpu,
    text: &'a [u8],
    puzzle: &mut Puzzle,
    words: &mut Vec<u64>,
) -> Option<(usize, Option<&'a [u8]>)> {
    let (mut has_key, mut has_lock, mut id) = (false, false, None);
    let mut rest = text.strip_prefix(b"{")?;
    loop {
        let field = match rest {
            [b'"', b'k', b'e', b'y', b'"', b':', value @ ..] => {
                Ok((&mut has_key, &mut puzzle.key, value))
            }
            [b'"', b'l', b'o', b'c', b'k', b'"', b':', value @ ..] => {
                Ok((&mut has_lock, &mut puzzle.lock, value))
            }
            _ => Err(rest),
        };
        rest = match field {
            Ok((true, ..)) => return None,
            Ok((seen, target, value)) => {
                *seen = true;
                grid(cpu, skip_space(value), target, words)?
            }
            Err(field) => other_field(field, &mut id)?,
        };
        match rest {
            [b',', next @ ..] => rest = skip_space(next),
            [b'}', after @ ..] if has_key && has_lock => {
                return Some((text.len() - after.len(), id));
            }
            _ => return None,
        }
    }
}

/// Reads a grid, and returns what follows.
#[inline(always)]
fn grid<'a>(cpu: Cpu, text: &'a [u8], grid: &mut Grid, words: &mut Vec<u64>) -> Option<&'a [u8]> {
    let cells = text.strip_prefix(b"[[")?;
    // The first comma, of cells or else of rows, shows the spacing.
    match cells {
        [_, b',', b' ', ..] | [_, b']', b',', b' ', ..] => rows(cpu, cells, *b", [", grid, words),
        _ => rows(cpu, cells, *b",[", grid, words),
    }
}

/// `STRIDE` is the bytes from one cell to the next, and so also the length of `between_rows`.
#[inline(always)]
fn rows<'a, const STRIDE: usize>(
    cpu: Cpu,
    text: &'a [u8],
    between_rows: [u8; STRIDE],
    grid: &mut Grid,
    words: &mut Vec<u64>,
) -> Option<&'a [u8]> {
    let last_cols = grid.cols();
    // Most files have one size throughout, so the last grid's width is tried before a search.
    let mut small =
        |cols: usize| dispatch!(cpu, |kernel| small_grid(kernel, text, between_rows, cols, grid));
    if let Some(rest) = small(last_cols) {
        return Some(rest);
    }
    let first_row = &text[..text.len().min(row_len::<STRIDE>(Grid::MAX_SIDE))];
    let cols = memchr::memchr(b']', first_row)? / STRIDE + 1;
    small(cols).or_else(|| {
        let (rows, rest) =
            dispatch!(cpu, |kernel| any_rows(kernel, text, between_rows, cols, words))?;
        grid.assign(rows, cols, words);
        Some(rest)
    })
}

/// From a row's first digit to the end of its `]`.
#[inline(always)]
fn row_len<const STRIDE: usize>(cols: usize) -> usize {
    (cols - 1) * STRIDE + 2
}

/// Reads up to 64 rows of one template each.
#[inline(always)]
fn small_grid<'a, const STRIDE: usize>(
    kernel: impl Kernel,
    mut text: &'a [u8],
    between_rows: [u8; STRIDE],
    cols: usize,
    grid: &mut Grid,
) -> Option<&'a [u8]> {
    let template = *TEMPLATES[STRIDE - 2].get(cols)?;
    let len = row_len::<STRIDE>(cols);
    let mut words = [0; WORD];
    for row in 0..WORD {
        let window: &[u8; 64 + 4] = text.first_chunk()?;
        let packed = kernel.pack_text(window.first_chunk()?, &template);
        words[row] = (packed.invalid == 0).then_some(packed.bumps)?;
        if window[len..].first_chunk() != Some(&between_rows) {
            grid.assign(row + 1, cols, &words[..=row]);
            return text[len..].strip_prefix(b"]");
        }
        text = &text[len + STRIDE..];
    }
    None
}

/// Reads rows of any length into `words`, and returns how many there were and what follows.
#[inline(always)]
fn any_rows<'a, const STRIDE: usize>(
    kernel: impl Kernel,
    mut text: &'a [u8],
    between_rows: [u8; STRIDE],
    cols: usize,
    words: &mut Vec<u64>,
) -> Option<(usize, &'a [u8])> {
    let bodies = cols.saturating_sub(TAIL).div_ceil(BODY);
    let templates = &TEMPLATES[STRIDE - 2];
    words.clear();
    for rows in 1..=Grid::MAX_SIDE {
        let mut pending = 0_u128;
        for piece in 0..=bodies {
            let template = templates.get(if piece < bodies { 0 } else { cols - bodies * BODY })?;
            let packed =
                kernel.pack_text(text.get(piece * BODY * STRIDE..)?.first_chunk()?, template);
            let shift = piece * BODY % WORD;
            pending |= u128::from((packed.invalid == 0).then_some(packed.bumps)?) << shift;
            if shift + BODY == WORD || piece == bodies {
                words.push(pending as u64);
                pending >>= WORD;
            }
        }
        if bodies * BODY / WORD < (cols - 1) / WORD {
            words.push(pending as u64);
        }
        let after = text.get(row_len::<STRIDE>(cols)..)?;
        match after.strip_prefix(&between_rows) {
            Some(next) => text = next,
            None => return Some((rows, after.strip_prefix(b"]")?)),
        }
    }
    None
}
