//! Reading rows that look like an earlier one, 32 bytes at a step.
//!
//! Two rows that a program wrote differ only in the lowest bit of each digit. So a row is compared
//! with a row of zeros, and what is left is either a cell or a reason to give up:
//!
//! ```text
//! text        [1, 0, 1, 1], [
//! zeros       [0, 0, 0, 0],␣
//! difference  .1..0..1..1...
//! gathered    1011
//! ```
//!
//! The stencil knows where the digits are, so any spacing costs the same for each byte.

use alloc::vec::Vec;

use bytemuck::must_cast;

use crate::Grid;
use crate::cpu::{Lanes, NARROW_SIDE, Portable, Simd};
use crate::grid::WORD;

const SEGMENT: usize = 32;
const HALF: u32 = 16;
/// A row of at most this many bytes and 32 cells is *short*, as those of contest puzzles are.
const SHORT_ROW: usize = 2 * SEGMENT;
/// How far the loads for a grid of short rows may reach.
pub(super) const REACH: usize = (NARROW_SIDE + 1) * SHORT_ROW;

#[derive(Debug, Default)]
pub(super) struct Stencil {
    /// 0 until it has learnt a row.
    pub cols: usize,
    /// The length of a row, and with the gap up to the next row.
    len: usize,
    stride: usize,
    /// Where the comma in that gap is, if the rows are short.
    comma: Option<usize>,
    /// One or two, if the rows are short.
    segments: Vec<Segment>,
}

/// Up to 32 bytes of a row, whose cells all go into one word.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Segment {
    zeros: [u8; SEGMENT],
    /// The bits that must be as in `zeros`: in the row and the gap after it, and in the row alone.
    fixed: [[u8; SEGMENT]; 2],
    /// A shuffle keeps within each half. This one moves the digits of both to where they meet.
    order: [u8; SEGMENT],
    /// For each 8 bytes, a number whose product with them has their digits in its top byte.
    multipliers: [u64; 4],
    /// For each 8 bytes, the bit of the word that their first digit goes to.
    columns: [u8; 4],
    /// How far to rotate the shuffled digits, to bring them to those bits.
    rotation: u32,
    start: usize,
    ends_word: bool,
}

impl Segment {
    #[inline(always)]
    fn window<'a>(&self, row: &'a [u8]) -> Option<&'a [u8; SEGMENT]> {
        row.get(self.start..)?.first_chunk()
    }

    /// How `window` differs from the zeros, and its cells, yet to be rotated.
    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, window: &[u8; SEGMENT]) -> (S::Vector, u32) {
        let difference = simd.load(*window).xor(simd.load(self.zeros));
        (difference, difference.shuffle(simd.load(self.order)).shl64(7).bitmask())
    }
}

/// The steps that differ between vectors and plain words.
pub(super) trait Gather: Copy {
    /// The cells of `row` under `segments`, if it fits them. After the last row there is no gap.
    fn word(self, segments: &[Segment], row: &[u8], is_last: bool) -> Option<u64>;

    /// Fills `rows` from short rows that are `stride` bytes apart, and tells whether they all fit.
    #[inline(always)]
    fn short_rows<const N: usize>(
        self,
        _: &[Segment; N],
        _stride: usize,
        _: &[u8; REACH],
        _: &mut [u32],
    ) -> bool {
        false
    }

    /// Where `byte` first is.
    #[inline(always)]
    fn find(self, byte: u8, text: &[u8]) -> Option<usize> {
        text.iter().position(|&it| it == byte)
    }
}

impl<S: Simd> Gather for S {
    #[inline(always)]
    fn word(self, segments: &[Segment], row: &[u8], is_last: bool) -> Option<u64> {
        let (mut word, mut wrong) = (0, self.splat8(0));
        for segment in segments {
            let (difference, cells) = segment.compare(self, segment.window(row)?);
            wrong = wrong.or(difference.and(self.load(segment.fixed[usize::from(is_last)])));
            word |= u64::from(cells).rotate_left(segment.rotation);
        }
        if wrong.any() { None } else { Some(word) }
    }

    /// The differences of all rows are ORed together, and checked once at the end.
    #[inline(always)]
    fn short_rows<const N: usize>(
        self,
        segments: &[Segment; N],
        stride: usize,
        text: &[u8; REACH],
        rows: &mut [u32],
    ) -> bool {
        let Some((last, rows)) = rows.split_last_mut() else { return false };
        let (mut differences, mut start) = ([[self.splat8(0); N]; 2], 0);
        for row in rows {
            *row = short_row(self, segments, &text[start..], &mut differences[0]);
            start = within(start + stride);
        }
        *last = short_row(self, segments, &text[start..], &mut differences[1]);
        let mut wrong = self.splat8(0);
        for (is_last, differences) in differences.into_iter().enumerate() {
            for (difference, segment) in differences.into_iter().zip(segments) {
                wrong = wrong.or(difference.and(self.load(segment.fixed[is_last])));
            }
        }
        !wrong.any()
    }

    #[inline(always)]
    fn find(self, byte: u8, text: &[u8]) -> Option<usize> {
        for (index, block) in text.as_chunks::<{ 2 * SEGMENT }>().0.iter().enumerate() {
            let [low, high]: [[u8; SEGMENT]; 2] = must_cast(*block);
            let low = self.load(low).eq8(self.splat8(byte)).bitmask();
            let high = self.load(high).eq8(self.splat8(byte)).bitmask();
            let found = u64::from(low) | u64::from(high) << SEGMENT;
            if found != 0 {
                return Some(index * 2 * SEGMENT + found.trailing_zeros() as usize);
            }
        }
        None
    }
}

/// The cells of the short row that `text` starts with. Its differences are ORed into `differences`.
#[inline(always)]
fn short_row<S: Simd, const N: usize>(
    simd: S,
    segments: &[Segment; N],
    text: &[u8],
    differences: &mut [S::Vector; N],
) -> u32 {
    // Asks for the next puzzle, which is not yet in the first-level cache.
    simd.prefetch_line(text.as_ptr().wrapping_add(REACH));
    let (windows, mut row) = (text.as_chunks().0, 0);
    for at in 0..N {
        let (difference, cells) = segments[at].compare(simd, &windows[at]);
        differences[at] = differences[at].or(difference);
        // One shift, where a rotation would take two instructions.
        row |= u64::from(cells) << ((segments[at].rotation + HALF) % u64::BITS);
    }
    (row >> HALF) as u32
}

/// Every offset in a grid of short rows is under this already. The remainder shows the compiler so.
#[inline(always)]
fn within(at: usize) -> usize {
    at % (NARROW_SIDE * SHORT_ROW)
}

impl Gather for Portable {
    #[inline(always)]
    fn word(self, segments: &[Segment], row: &[u8], is_last: bool) -> Option<u64> {
        let words =
            |bytes: [u8; SEGMENT]| must_cast::<_, [[u8; 8]; 4]>(bytes).map(u64::from_le_bytes);
        let (mut word, mut wrong) = (0, 0);
        for segment in segments {
            let (text, zeros) = (words(*segment.window(row)?), words(segment.zeros));
            let fixed = words(segment.fixed[usize::from(is_last)]);
            for at in 0..4 {
                let difference = text[at] ^ zeros[at];
                wrong |= difference & fixed[at];
                let digits = difference & 0x0101_0101_0101_0101;
                word |= digits.wrapping_mul(segment.multipliers[at]) >> 56 << segment.columns[at];
            }
        }
        (wrong == 0).then_some(word)
    }
}

impl Stencil {
    /// Becomes the stencil of a row of `len` bytes, with which `text` starts. The rest of `text` is
    /// the gap after that row, and `digits` are the places of its cells.
    pub fn learn_from_row(&mut self, text: &[u8], len: usize, digits: &[usize]) {
        (self.cols, self.len, self.stride) = (digits.len(), len, text.len());
        let is_short = text.len() <= SHORT_ROW && digits.len() <= NARROW_SIDE;
        self.comma = text.iter().rposition(|&byte| byte == b',').filter(|_| is_short);
        self.segments.clear();
        let (mut start, mut col, mut word_end) = (0, 0, WORD);
        while start < text.len() {
            let limit = digits.get(word_end).copied().unwrap_or(text.len());
            let end = limit.min(start + SEGMENT);
            let count = digits[col..].iter().take_while(|&&at| at < end).count();
            let in_low_half = digits[col..][..count].iter().filter(|&&at| at < start + 16).count();
            let mut segment = Segment {
                start,
                ends_word: end == limit,
                order: [0x80; SEGMENT],
                ..Segment::default()
            };
            segment.rotation = ((col + in_low_half + WORD - 16) % WORD) as u32;
            segment.zeros[..end - start].copy_from_slice(&text[start..end]);
            segment.fixed[0][..end - start].fill(0xff);
            segment.fixed[1][..len.clamp(start, end) - start].fill(0xff);
            for (index, at) in digits[col..][..count].iter().map(|at| at - start).enumerate() {
                (segment.zeros[at], segment.fixed[0][at], segment.fixed[1][at]) =
                    (b'0', 0xfe, 0xfe);
                segment.order[16 - in_low_half + index] = (at % 16) as u8;
                let before = segment.multipliers[at / 8].count_ones() as usize;
                segment.multipliers[at / 8] |= 1 << (56 + before - 8 * (at % 8));
                segment.columns[at / 8] = ((col + index - before) % WORD) as u8;
            }
            self.segments.push(segment);
            (start, col) = (end, col + count);
            word_end += if segment.ends_word { WORD } else { 0 };
        }
        // So that lists of every contest size take the same branches, as strings do with one segment.
        if is_short && text[0] == b'[' {
            self.segments.resize(2, Segment { order: [0x80; SEGMENT], ..Segment::default() });
        }
    }

    /// How many rows a grid has, going by the commas between them, and how long they are together.
    /// `None` unless they are short, and at most 32.
    #[inline(always)]
    pub fn measure_short(&self, text: &[u8; REACH]) -> Option<(usize, usize)> {
        let comma = self.comma?;
        let goes_on = |row: usize| text[within(row * self.stride + comma)] == b',';
        let is_square = !goes_on(self.cols - 1) && goes_on(self.cols.saturating_sub(2));
        let last =
            if is_square { self.cols - 1 } else { (0..NARROW_SIDE).find(|&row| !goes_on(row))? };
        Some((last + 1, last * self.stride + self.len))
    }

    /// Fills `rows`, as many as were measured, and tells whether they all fit.
    #[inline(always)]
    pub fn read_short(&self, kernel: impl Gather, text: &[u8; REACH], rows: &mut [u32]) -> bool {
        match (self.segments.first_chunk::<2>(), self.segments.first_chunk::<1>()) {
            (Some(two), _) => kernel.short_rows(two, self.stride, text, rows),
            (_, Some(one)) => kernel.short_rows(one, self.stride, text, rows),
            _ => false,
        }
    }

    /// Adds the rows that fit to `words`, and returns what follows the last, if there was one.
    #[inline(always)]
    pub fn read<'a>(
        &self,
        kernel: impl Gather,
        mut text: &'a [u8],
        words: &mut Vec<u64>,
    ) -> Option<&'a [u8]> {
        let kept = words.len();
        if self.segments.is_empty() {
            return None;
        }
        for _ in 0..Grid::MAX_SIDE {
            if !self.read_row(kernel, text, false, words) {
                break;
            }
            text = &text[self.stride..];
        }
        if !self.read_row(kernel, text, true, words) {
            words.truncate(kept);
            return None;
        }
        text.get(self.len..)
    }

    #[inline(always)]
    fn read_row(
        &self,
        kernel: impl Gather,
        text: &[u8],
        is_last: bool,
        words: &mut Vec<u64>,
    ) -> bool {
        let kept = words.len();
        if self.cols <= WORD {
            words.extend(kernel.word(&self.segments, text, is_last));
            return words.len() > kept;
        }
        for segments in self.segments.split_inclusive(|segment| segment.ends_word) {
            let Some(word) = kernel.word(segments, text, is_last) else {
                words.truncate(kept);
                return false;
            };
            words.push(word);
        }
        true
    }
}
