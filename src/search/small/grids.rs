//! A small key and lock as the searches hold them, and the exact test of a placement.

use core::hint::select_unpredictable;

use crate::cpu::{Kernel, Word};
use crate::grid::{Point, Size, Stored, Turn, Words};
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
    pub fn placement(self, size: Size, side: usize) -> Placement {
        let rows = select_unpredictable(self.turn.is_sideways(), size.cols, size.rows);
        let top = select_unpredictable(self.turn < Turn::Two, 0, side - rows);
        Placement::new(self.turn, self.corner + Point { row: top as i32, col: 0 })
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
    pub(super) size: Size,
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
    pub(super) size: Size,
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
    pub size: Size,
    /// The first row with a hole, and the last; both 0 if there is none.
    pub(super) first: i32,
    pub(super) last: i32,
}

impl<W: Load, const BITS: usize> LockHoles<W, BITS> {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, lock: &Stored<'_>) -> Self {
        const { assert!(BITS == W::BITS) };
        let (size, blank) = (lock.size, [W::ZERO; BITS]);
        debug_assert!(size.longest() <= BITS);
        let inside = kernel.solid(size.rows, size.cols);
        let holes =
            kernel.difference(&W::load_with_garbage_tail(kernel, lock), 0, &inside, &inside);
        let with_holes = kernel.nonzero(&holes);
        let (first, last) = (with_holes.trailing_zeros() as i32 % 64, (with_holes | 1).rightmost());
        Self { squares: [blank, holes, blank, inside, blank], size, first, last }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.row(self.first) == W::ZERO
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
        let rows = match grid.words {
            Words::Narrow(words) => words.first_chunk(),
            Words::Wide(words) => match words.first_chunk() {
                Some(words) => return kernel.low_halves(words),
                None => None,
            },
        };
        let mut copy = None;
        *rows.unwrap_or_else(|| copy.insert(copy_rows(grid)))
    }
}

impl Load for u64 {
    #[inline(always)]
    fn load_with_garbage_tail<const SIDE: usize>(_: impl Kernel, grid: &Stored<'_>) -> [u64; SIDE] {
        let rows = match grid.words {
            Words::Narrow(_) => None,
            Words::Wide(words) => words.first_chunk(),
        };
        let mut copy = None;
        *rows.unwrap_or_else(|| copy.insert(copy_rows(grid)))
    }
}

/// For the last grids of a batch, and for a narrow grid that meets a wide one.
#[cold]
#[inline(never)]
fn copy_rows<W: Word, const SIDE: usize>(grid: &Stored<'_>) -> [W; SIDE] {
    let mut rows = [W::ZERO; SIDE];
    for (index, row) in rows[..grid.size.rows].iter_mut().enumerate() {
        *row = W::truncate(match grid.words {
            Words::Narrow(words) => words[index].into(),
            Words::Wide(words) => words[index],
        });
    }
    rows
}
