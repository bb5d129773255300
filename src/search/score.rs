//! How far a placement is from opening its lock.

use super::placement::Placement;
use crate::cpu::{Cpu, Kernel, NARROW_SIDE, dispatch_cold};
use crate::grid::{Grid, Grids, Point, StoredWords, Turn, View, WORD, columns_mask, turned_square};

/// The wrong cells of a placement: see [`score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score {
    pub(super) clashes: u32,
    pub(super) unfilled: u32,
}

impl Score {
    const RIGHT: Self = Self { clashes: 0, unfilled: 0 };

    /// How many bumps of the key lie on bumps of the lock.
    #[inline]
    pub fn clashes(self) -> usize {
        self.clashes as usize
    }

    /// How many holes of the lock have no bump on them.
    #[inline]
    pub fn unfilled(self) -> usize {
        self.unfilled as usize
    }

    /// Whether the placement opens the lock, with no clash and no unfilled hole.
    #[inline]
    pub fn opens(self) -> bool {
        self == Self::RIGHT
    }

    /// Adds a word of the lock, whose cells are those `inside`, under a word of the key.
    #[inline(always)]
    fn with(self, key: u64, lock: u64, inside: u64) -> Self {
        let (clashes, unfilled) = (key & lock, !key & !lock & inside);
        Self {
            clashes: self.clashes + clashes.count_ones(),
            unfilled: self.unfilled + unfilled.count_ones(),
        }
    }
}

/// Judges any placement, such as one that another solver claims.
///
/// A lock often opens in several placements, and one with no holes wherever the key does not touch
/// it. So a claim can be right and yet differ from what [`solve`](crate::solve) gives.
///
/// ```
/// use lockfit::{Grid, Placement};
///
/// let key = Grid::from_rows(&[[0, 0, 0], [1, 0, 0], [0, 1, 1]])?;
/// let lock = Grid::from_rows(&[[1, 1, 1], [1, 1, 0], [1, 0, 1]])?;
/// assert!(lockfit::score(&key, &lock, Placement::new(1, 1, 1).unwrap()).opens());
///
/// let unturned = lockfit::score(&key, &lock, Placement::new(0, 0, 0).unwrap());
/// assert_eq!((unturned.clashes(), unturned.unfilled()), (2, 1));
/// # Ok::<(), lockfit::Error>(())
/// ```
#[must_use]
pub fn score(key: &Grid, lock: &Grid, placement: Placement) -> Score {
    let turned = key.turned(Cpu::detect(), placement.turn());
    score_turned(turned.view(), lock.view(), placement.corner())
}

/// [`score`] for a key that has been turned, with its top-left cell on `corner`.
pub(crate) fn score_turned(key: View<'_>, lock: View<'_>, corner: Point) -> Score {
    dispatch_cold!(Cpu::detect(), |_kernel| {
        let mut score = Score::RIGHT;
        for (left, strip) in (0..lock.cols).step_by(WORD).zip(0..) {
            let inside = columns_mask(left, lock.cols);
            for (row, words) in (0..).step_by(WORD).zip(lock.strip(strip).chunks(WORD)) {
                let Point { row: top, col } = Point { row, col: left } - corner;
                let above = core::iter::repeat_n(0, -top.min(0) as usize);
                let mut over = above.chain(key.window(key.clip_rows(top, words.len()), col));
                for &lock in words {
                    score = score.with(over.next().unwrap_or(0), lock, inside);
                }
            }
        }
        score
    })
}

/// [`score`] for the key and the lock at `index`, where they lie.
#[doc(hidden)]
pub fn score_at(
    cpu: Cpu,
    keys: &Grids,
    locks: &Grids,
    index: usize,
    placement: Placement,
) -> Score {
    let (key, lock) = (keys.stored(index), locks.stored(index));
    let (StoredWords::Narrow(key_rows), StoredWords::Narrow(lock_rows)) = (key.words, lock.words)
    else {
        return score(&key.to_grid(), &lock.to_grid(), placement);
    };
    dispatch_cold!(cpu, |kernel| {
        let (turn, Point { row, col }) = (placement.turn(), placement.corner());
        let mut rows = padded(kernel, key_rows, key.size.rows);
        if turn != Turn::Zero {
            rows = turned_square(kernel, rows, key.size.turned(turn), turn);
        }
        // Any offset further out than a whole side leaves the lock as bare.
        let [row, col] = [row, col].map(|at| at.clamp(-32, 32));
        let mut board = [0; 3 * NARROW_SIDE];
        board[(32 + row) as usize..][..NARROW_SIDE].copy_from_slice(&rows);
        let inside: [u32; NARROW_SIDE] = kernel.solid(lock.size.rows, lock.size.cols);
        let lock = padded(kernel, lock_rows, lock.size.rows);
        let moved =
            |row: u32| row.unbounded_shl(col.max(0) as u32).unbounded_shr(-col.min(0) as u32);
        let over: [u32; NARROW_SIDE] = core::array::from_fn(|row| moved(board[NARROW_SIDE + row]));
        let [over, lock, inside] = [over, lock, inside].map(bytemuck::must_cast::<_, [u64; 16]>);
        (0..16).fold(Score::RIGHT, |score, at| score.with(over[at], lock[at], inside[at]))
    })
}

/// The first `count` of `rows`, and holes after them.
#[inline(always)]
fn padded(kernel: impl Kernel, rows: &[u32], count: usize) -> [u32; NARROW_SIDE] {
    let mut square: [u32; NARROW_SIDE] = kernel.solid(count, NARROW_SIDE);
    match rows.first_chunk::<NARROW_SIDE>() {
        Some(rows) => (0..NARROW_SIDE).for_each(|at| square[at] &= rows[at]),
        None => square[..count].copy_from_slice(&rows[..count]),
    }
    square
}
