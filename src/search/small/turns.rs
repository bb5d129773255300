//! A small key's four turns.

use super::rows::{Load, Rows, Size};
use crate::cpu::{Kernel, Word};

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Turns<W, const SIDE: usize> {
    /// A square for each turn, with blank squares around them all. So `SIDE` rows can be read from
    /// any offset, and what lies beyond the key reads as holes.
    ///
    /// ```text
    /// blank │ turn 0 │ blank │ turn 1 │ blank │ turn 2 │ blank │ turn 3 │ blank
    /// ```
    squares: [[W; SIDE]; 9],
    /// The row of its square at which each turn starts.
    tops: [u8; 4],
}

/// The key, its transpose, and the mirror image of each. Every turn is one of them, either as it
/// is or upside down.
///
/// ```text
/// key     turned    mirrored   transposed
/// a b     c a       b a        a c
/// c d     d b       d c        b d
/// turn 0  turn 1    turn 2 and turn 3, upside down
/// ```
pub(super) struct Images<W, const SIDE: usize> {
    pub key: [W; SIDE],
    pub turned: [W; SIDE],
    pub mirrored: [W; SIDE],
    pub transposed: [W; SIDE],
    pub size: Size,
}

impl<W: Load, const SIDE: usize> Images<W, SIDE> {
    /// `turned` is the key after one turn. If that is at hand, it spares the transposing.
    #[inline(always)]
    pub fn new(kernel: impl Kernel, key: &Rows<'_>, turned: Option<&Rows<'_>>) -> Self {
        let (size, key) = (key.size, W::load(kernel, key));
        let (turned, transposed) = if let Some(turned) = turned {
            let turned = W::load(kernel, turned);
            (turned, kernel.mirror(&turned, size.rows))
        } else {
            let transposed = kernel.transpose(&key);
            (kernel.mirror(&transposed, size.rows), transposed)
        };
        Self { key, turned, mirrored: kernel.mirror(&key, size.cols), transposed, size }
    }
}

impl<W: Word, const SIDE: usize> Turns<W, SIDE> {
    /// Whole squares are flipped, so turns 2 and 3 lie at the bottom of theirs.
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, images: &Images<W, SIDE>) -> Self {
        let (blank, size) = ([W::ZERO; SIDE], images.size);
        let (twice, thrice) = (kernel.flip(&images.mirrored), kernel.flip(&images.transposed));
        Self {
            squares: [blank, images.key, blank, images.turned, blank, twice, blank, thrice, blank],
            tops: [0, 0, (SIDE - size.rows) as u8, (SIDE - size.cols) as u8],
        }
    }

    /// The `SIDE` rows from `first` of a turn's square. `first` is within `±SIDE`.
    #[inline(always)]
    pub fn rows(&self, turns: usize, first: i32) -> &[W; SIDE] {
        let start = ((1 + 2 * turns) * SIDE).wrapping_add_signed(first as isize);
        self.squares.as_flattened()[start..].first_chunk().expect("blanks cover every offset")
    }

    #[inline(always)]
    pub fn top(&self, turns: usize) -> i32 {
        i32::from(self.tops[turns])
    }
}
