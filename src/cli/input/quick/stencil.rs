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

use bytemuck::must_cast;

use super::small::{REACH, SmallStencil};
use crate::Grid;
use crate::cpu::{Lanes, Portable, Simd};
use crate::grid::WORD;

const SEGMENT: usize = 32;

#[derive(Debug, Default)]
pub struct Stencil {
    /// 0 until it has learnt a row.
    pub cols: usize,
    /// The length of a row, and with the gap up to the next row.
    len: usize,
    stride: usize,
    segments: Vec<Segment>,
    /// A faster one for the same rows, if they are short.
    pub small: Option<SmallStencil>,
}

/// Up to 32 bytes of a row, whose cells all go into one word.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct Segment {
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
}

/// The steps that differ between vectors and plain words.
pub trait Gather: Copy {
    /// The cells of `row` under `segments`, if it fits them. After the last row there is no gap.
    fn word(self, segments: &[Segment], row: &[u8], is_last: bool) -> Option<u64>;

    /// [`SmallStencil::read`], which takes vectors.
    #[inline(always)]
    fn small(self, _stencil: &SmallStencil, _text: &[u8; REACH], _rows: &mut [u32]) -> bool {
        false
    }

    /// Where `byte` first is.
    #[inline(always)]
    fn find(self, byte: u8, text: &[u8]) -> Option<usize> {
        memchr::memchr(byte, text)
    }
}

impl<S: Simd> Gather for S {
    #[inline(always)]
    fn word(self, segments: &[Segment], row: &[u8], is_last: bool) -> Option<u64> {
        let (mut word, mut wrong) = (0, self.splat8(0));
        for segment in segments {
            let difference = self.load(*segment.window(row)?).xor(self.load(segment.zeros));
            wrong = wrong.or(difference.and(self.load(segment.fixed[usize::from(is_last)])));
            let digits = difference.shuffle(self.load(segment.order)).shl64(7).bitmask();
            word |= u64::from(digits).rotate_left(segment.rotation);
        }
        if wrong.any() { None } else { Some(word) }
    }

    #[inline(always)]
    fn small(self, stencil: &SmallStencil, text: &[u8; REACH], rows: &mut [u32]) -> bool {
        stencil.read(self, text, rows)
    }

    #[inline(always)]
    fn find(self, byte: u8, text: &[u8]) -> Option<usize> {
        let [low, high]: [[u8; SEGMENT]; 2] = must_cast(*text.first_chunk::<{ 2 * SEGMENT }>()?);
        let low = self.load(low).eq8(self.splat8(byte)).bitmask();
        let high = self.load(high).eq8(self.splat8(byte)).bitmask();
        match u64::from(low) | u64::from(high) << SEGMENT {
            0 => memchr::memchr(byte, text),
            found => Some(found.trailing_zeros() as usize),
        }
    }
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
        self.small = SmallStencil::learn_from_row(text, len, digits);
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
