//! A key's four turns, and their outlines.

use super::Size;
use crate::Grid;
use crate::cpu::{Cpu, Depths, EMPTY, Kernel, SQUARE, Square, dispatch};

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct KeyOutline {
    /// The turns, between two blank squares so that 32 rows can be read from any offset.
    rows: [Square; 6],
    /// Each turn from the left and from the right, bottom row first, with empty rows around each.
    depths: [Depths; 17],
    pub(super) size: Size,
}

impl KeyOutline {
    /// `None` if a side is over 32.
    pub fn new(cpu: Cpu, grid: &Grid) -> Option<Self> {
        let (words, size) = (grid.square_rows()?, (grid.rows(), grid.cols()));
        Some(dispatch!(cpu, |kernel| {
            Self::trace::<SQUARE>(kernel, &kernel.square::<SQUARE>(words), size)
        }))
    }

    /// A half turn is a mirror image upside down, and a right side is a mirror image's left. So
    /// the key, its transpose and their mirror images are all that needs to be computed.
    #[inline(always)]
    pub(super) fn trace<const SIDE: usize>(kernel: impl Kernel, key: &Square, size: Size) -> Self {
        const BLANK: Square = [0; SQUARE];
        const GAP: Depths = [EMPTY; SQUARE];
        let mirrored = kernel.mirror::<SIDE>(key, size.1);
        let transposed = kernel.transpose::<SIDE>(key);
        let turned = kernel.mirror::<SIDE>(&transposed, size.0);

        let (left, right) = (kernel.depths::<SIDE>(key), kernel.depths::<SIDE>(&mirrored));
        let (bottom, top) = (kernel.depths::<SIDE>(&turned), kernel.depths::<SIDE>(&transposed));
        #[rustfmt::skip]
        let depths = [
            GAP, kernel.flip_depths(&left), GAP, kernel.flip_depths(&right),
            GAP, kernel.flip_depths(&bottom), GAP, kernel.flip_depths(&top),
            GAP, right, GAP, left,
            GAP, top, GAP, bottom,
            GAP,
        ];
        let rows = [BLANK, *key, turned, kernel.flip(&mirrored), kernel.flip(&transposed), BLANK];
        Self { rows, depths, size }
    }

    /// The width of a turn.
    #[inline(always)]
    pub(super) fn cols(&self, turns: usize) -> usize {
        if turns.is_multiple_of(2) { self.size.1 } else { self.size.0 }
    }

    /// The row of its square at which a turn starts: the flipped ones lie at the bottom.
    #[inline(always)]
    pub(super) fn top(&self, turns: usize) -> usize {
        if turns < 2 { 0 } else { SQUARE - self.cols(turns + 1) }
    }

    /// The 32 rows from `first` of a turn's square. Those outside the square mean nothing.
    #[inline(always)]
    pub(super) fn rows(&self, turns: usize, first: i32) -> &Square {
        window(self.rows.as_flattened(), ((1 + turns) * SQUARE).wrapping_add_signed(first as isize))
    }

    /// For each row of a turn's square, from the bottom up, the depth of the one `rows_down` below.
    #[inline(always)]
    pub(super) fn depths(&self, turns: usize, side: usize, rows_down: isize) -> &Depths {
        let start = (1 + 4 * turns + 2 * side) * SQUARE;
        // The clamp changes nothing, but lets the compiler see that no check is needed.
        let rows_down = rows_down.clamp(-1, SQUARE as isize);
        window(self.depths.as_flattened(), start.wrapping_add_signed(-rows_down))
    }
}

#[inline(always)]
fn window<T>(items: &[T], start: usize) -> &[T; SQUARE] {
    items[start..].first_chunk().expect("padding covers every offset")
}
