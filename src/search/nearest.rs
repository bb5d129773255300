//! The placement that comes nearest to opening a lock.
//!
//! Say that a placement puts `b` bumps inside a lock of `h` holes, and `f` of them on holes. It then
//! has `b - f` clashes and `h - f` unfilled holes, so it is wrong in at least `|b - h|` cells. `b`
//! is a difference of two running sums, and `f` is counted only where that bound leaves a chance.

use core::cmp::Reverse;

use super::placement::Placement;
use super::score::{Score, score};
use crate::cpu::{Cpu, dispatch_cold};
use crate::grid::{Grid, Point, Turn, View, WORD, columns_mask};

/// The bytes that are compared at a step, and those of the largest grid with a step to spare.
const STEP: usize = 32;
const BYTES: usize = WORD * 8 + STEP;

/// Of two placements the lesser is nearer: by wrong cells, then by filled holes, then by order.
type Rank = (u32, Reverse<u32>, Placement);

/// The placement with the fewest wrong cells and its [`Score`], or `None` if a side is over 64.
///
/// Among equals it is the first that fills the most holes, so for a lock that opens it is the one
/// that [`solve`](crate::solve) gives. The key is off the lock only if any contact is worse.
///
/// ```
/// use lockfit::Grid;
///
/// let key = Grid::from_rows(&[[1, 1]])?;
/// let lock = Grid::from_rows(&[[0, 0, 0]])?;
/// let (placement, score) = lockfit::nearest(&key, &lock).unwrap();
/// assert_eq!((placement.col(), score.clashes(), score.unfilled()), (0, 0, 1));
/// # Ok::<(), lockfit::Error>(())
/// ```
#[must_use]
pub fn nearest(key: &Grid, lock: &Grid) -> Option<(Placement, Score)> {
    if !key.size().is_small() || !lock.size().is_small() {
        return None;
    }
    let placement = crate::solve(key, lock).unwrap_or_else(|| {
        let (cpu, holes) = (Cpu::detect(), PackedHoles::new(lock.view()));
        let off_the_lock = Placement::off_the_lock(key.size());
        let mut best = (u32::MAX, Reverse(0), off_the_lock);
        for turn in Turn::ALL {
            let turned = key.turned(cpu, turn);
            dispatch_cold!(cpu, |_kernel| holes.improve(&mut best, turned.view(), turn));
        }
        if best.0 <= holes.count { best.2 } else { off_the_lock }
    });
    Some((placement, score(key, lock, placement)))
}

/// A lock's holes, with each row in as few bytes as it takes, so that a word holds several rows and
/// a row's offset is a byte's.
struct PackedHoles {
    bytes: [u8; BYTES],
    stride: usize,
    rows: i32,
    cols: i32,
    count: u32,
}

impl PackedHoles {
    fn new(lock: View<'_>) -> Self {
        let (stride, inside) = ((lock.cols as usize).div_ceil(8), columns_mask(0, lock.cols));
        let (mut bytes, mut count) = ([0; BYTES], 0);
        for (row, bumps) in lock.strip(0).iter().enumerate() {
            bytes[row * stride..][..8].copy_from_slice(&(bumps ^ inside).to_le_bytes());
            count += (bumps ^ inside).count_ones();
        }
        Self { bytes, stride, rows: lock.rows, cols: lock.cols, count }
    }

    /// Tries every placement of a turned key that touches the lock.
    #[inline(always)]
    fn improve(&self, best: &mut Rank, key: View<'_>, turn: Turn) {
        let (key_rows, lock_rows) = (key.rows as usize, self.rows as usize);
        // The bumps above each row of the key, with room on both sides for a lock that overhangs it.
        let (mut bumps, mut sums) = ([0; BYTES], [0; 3 * WORD]);
        for col in 1 - key.cols..self.cols {
            let (inside, mut sum) = (columns_mask(0, self.cols), 0);
            for (row, (&word, above)) in key.strip(0).iter().zip(&mut sums[lock_rows..]).enumerate()
            {
                let moved = (word << col.max(0) >> -col.min(0)) & inside;
                bumps[row * self.stride..][..8].copy_from_slice(&moved.to_le_bytes());
                sum += moved.count_ones();
                *above = sum;
            }
            if sum.saturating_add(best.0) < self.count {
                continue;
            }
            sums[lock_rows + key_rows..][..lock_rows].fill(sum);
            let insides = sums.iter().zip(&sums[lock_rows..]).map(|(above, below)| below - above);
            for (row, inside) in (1 - key.rows..self.rows).rev().zip(insides) {
                if inside.abs_diff(self.count) > best.0 {
                    continue;
                }
                let (top, bottom) =
                    (-row.min(0) as usize, key_rows.min((self.rows - row) as usize));
                let holes = &self.bytes[row.max(0) as usize * self.stride..];
                let filled =
                    overlap(&bumps[top * self.stride..], holes, (bottom - top) * self.stride);
                let wrong = inside + self.count - 2 * filled;
                if wrong <= best.0 {
                    let rank = (wrong, Reverse(filled), Placement::at(turn, Point { row, col }));
                    *best = rank.min(*best);
                }
            }
        }
    }
}

/// How many bits two texts share in their first `len` bytes, after which one of them has none.
#[inline(always)]
fn overlap(bumps: &[u8], holes: &[u8], len: usize) -> u32 {
    let steps = bumps.as_chunks::<STEP>().0.iter().zip(holes.as_chunks::<STEP>().0);
    let mut count = 0;
    for (&bumps, &holes) in steps.take(len.div_ceil(STEP)) {
        let [bumps, holes] = [bumps, holes].map(bytemuck::must_cast::<_, [u64; STEP / 8]>);
        (0..STEP / 8).for_each(|at| count += (bumps[at] & holes[at]).count_ones());
    }
    count
}
