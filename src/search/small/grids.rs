//! A small key and lock as the searches hold them, and the exact test of a placement.

use core::hint::select_unpredictable;

use crate::cpu::{Kernel, Word};
use crate::grid::{Dimensions, Point, Stored, StoredWords, Turn};
use crate::search::placement::Placement;

/// A placement that is yet to be tested.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub turn: Turn,
    /// The lock's cell under the top-left cell of the turn's square.
    pub corner: Point,
}

impl Candidate {
    /// For a key of `size`, in a square of `side`. Turns 2 and 3 lie at the bottom of theirs.
    #[inline(always)]
    pub fn placement(self, size: Dimensions, side: usize) -> Placement {
        let rows = select_unpredictable(self.turn.is_sideways(), size.cols, size.rows);
        let top = select_unpredictable(self.turn < Turn::Two, 0, side - rows);
        Placement::at(self.turn, self.corner + Point { row: top as i32, col: 0 })
    }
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
pub(crate) struct KeyImages<W, const SIDE: usize> {
    pub(super) key: [W; SIDE],
    pub(super) turned: [W; SIDE],
    pub(super) mirrored: [W; SIDE],
    pub(super) transposed: [W; SIDE],
    pub(super) size: Dimensions,
}

impl<W: Load, const SIDE: usize> KeyImages<W, SIDE> {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, key: &Stored<'_>) -> Self {
        let (size, rows) = (key.size, W::load_with_garbage_tail(kernel, key));
        debug_assert!(size.longest() <= SIDE);
        let key = kernel.difference(&rows, 0, &kernel.solid(size.rows, W::BITS), &[W::ZERO; SIDE]);
        let transposed = kernel.transpose(&key);
        let turned = kernel.mirror(&transposed, size.rows);
        Self { key, turned, mirrored: kernel.mirror(&key, size.cols), transposed, size }
    }

    #[inline(always)]
    pub fn turns(&self, kernel: impl Kernel) -> KeyTurns<W, SIDE> {
        let (twice, thrice) = (kernel.flip(&self.mirrored), kernel.flip(&self.transposed));
        KeyTurns { squares: [self.key, self.turned, twice, thrice], size: self.size }
    }
}

/// A square for each turn of a key. Whole squares are flipped, so turns 2 and 3 lie at the bottom.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct KeyTurns<W, const SIDE: usize> {
    pub(super) squares: [[W; SIDE]; 4],
    /// Before it is turned.
    pub(super) size: Dimensions,
}

impl<W: Word, const SIDE: usize> KeyTurns<W, SIDE> {
    pub const BLANK: Self = Self { squares: [[W::ZERO; SIDE]; 4], size: Dimensions::CELL };
}

/// A lock's holes: what a key must show inside it. `BITS` is the bits of a word.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct LockHoles<W, const BITS: usize> {
    /// With blank squares for the key to overhang.
    ///
    /// ```text
    /// blank │ the holes │ blank │ every cell of the lock │ blank
    /// ```
    squares: [[W; BITS]; 5],
    pub size: Dimensions,
    /// The first row with a hole, and the last; the first is the greater if there is none.
    pub(super) first: i32,
    pub(super) last: i32,
}

impl<W: Load, const BITS: usize> LockHoles<W, BITS> {
    pub const BLANK: Self =
        Self { squares: [[W::ZERO; BITS]; 5], size: Dimensions::CELL, first: 0, last: 0 };

    #[inline(always)]
    pub fn new(kernel: impl Kernel, lock: &Stored<'_>) -> Self {
        const { assert!(BITS == W::BITS) };
        let (size, rows) = (lock.size, W::load_with_garbage_tail(kernel, lock));
        debug_assert!(size.longest() <= BITS);
        let (blank, inside) = ([W::ZERO; BITS], kernel.solid(size.rows, size.cols));
        let holes = kernel.difference(&rows, 0, &inside, &inside);
        let with_holes = kernel.nonzero(&holes);
        let (first, last) = (with_holes.trailing_zeros() as i32, (with_holes | 1).rightmost());
        Self { squares: [blank, holes, blank, inside, blank], size, first, last }
    }

    /// An assignment that does not write the blank squares again.
    #[inline(always)]
    pub fn set(&mut self, new: Self) {
        (self.squares[1], self.squares[3]) = (new.squares[1], new.squares[3]);
        (self.size, self.first, self.last) = (new.size, new.first, new.last);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first > self.last
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[W; BITS] {
        &self.squares[1]
    }

    #[inline(always)]
    pub(super) fn row(&self, row: i32) -> W {
        debug_assert!((row as usize) < self.size.rows);
        self.rows()[row as usize % BITS]
    }

    #[inline(always)]
    pub(super) fn is_hole(&self, cell: Point) -> bool {
        debug_assert!((cell.col as usize) < self.size.cols);
        self.row(cell.row).into() >> cell.col & 1 == 1
    }

    /// The lock's cells that the key's `square` gets wrong at `corner`, for each row of that square.
    /// Holes above or below that square go unseen, so the caller rules them out.
    #[inline(always)]
    pub(super) fn wrong_cells<const SIDE: usize>(
        &self,
        kernel: impl Kernel,
        square: &[W; SIDE],
        corner: Point,
    ) -> [W; SIDE] {
        debug_assert!((corner.row.unsigned_abs() as usize) < BITS);
        // The remainder changes nothing, but spares the bounds checks.
        let rows = &self.squares.as_flattened()[(BITS as i32 + corner.row) as usize % (2 * BITS)..];
        let [holes, inside] =
            [0, 2 * BITS].map(|at| rows[at..].first_chunk().expect("blanks cover every offset"));
        kernel.difference(square, corner.col, inside, holes)
    }
}

/// A word that rows can be read into.
pub(crate) trait Load: Word {
    /// The rows of a grid with no side over `SIDE`, and then anything.
    fn load_with_garbage_tail<const SIDE: usize>(
        kernel: impl Kernel,
        grid: &Stored<'_>,
    ) -> [Self; SIDE];
}

impl Load for u32 {
    #[inline(always)]
    fn load_with_garbage_tail<const SIDE: usize>(
        kernel: impl Kernel,
        grid: &Stored<'_>,
    ) -> [u32; SIDE] {
        match grid.words {
            StoredWords::Narrow(words) => first_rows(words),
            StoredWords::Wide(words) => {
                kernel.low_halves(words.first_chunk().expect("a Grid has 64 words"))
            }
        }
    }
}

impl Load for u64 {
    #[inline(always)]
    fn load_with_garbage_tail<const SIDE: usize>(_: impl Kernel, grid: &Stored<'_>) -> [u64; SIDE] {
        match grid.words {
            StoredWords::Narrow(words) => copy_rows(words),
            StoredWords::Wide(words) => first_rows(words),
        }
    }
}

#[inline(always)]
fn first_rows<W: Word, const SIDE: usize>(words: &[W]) -> [W; SIDE] {
    let mut copy = None;
    *words.first_chunk().unwrap_or_else(|| copy.insert(copy_rows(words)))
}

/// For the last grids of a batch, and for a narrow grid that meets a wide one.
#[cold]
#[inline(never)]
fn copy_rows<W: Word, const SIDE: usize>(words: &[impl Word]) -> [W; SIDE] {
    let mut rows = [W::ZERO; SIDE];
    rows.iter_mut().zip(words).for_each(|(row, &word)| *row = W::truncate(word.into()));
    rows
}
