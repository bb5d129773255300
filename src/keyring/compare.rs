//! The exact comparison of one proposal, for sides up to 32.
//!
//! A proposal puts an anchor on a first hole, which fixes the turn and the offset, so there is
//! nothing to search for. The key is not even turned: the lock is, the other way, once for all keys.

use super::anchor::turn_cell;
use super::table::TableEntry;
use crate::Placement;
use crate::cpu::{NARROW_SIDE, Word};
use crate::grid::{Dimensions, Point, Turn, View};

/// The rows of four turns, with blank rows before, between and after for a key to overhang. A
/// comparison then takes the same steps at every offset, which the CPU can predict.
type Padded = [u32; 9 * NARROW_SIDE];

/// A lock in each of its four turns.
#[derive(Clone)]
pub(super) struct TurnedLock {
    holes: Padded,
    /// Every cell of the lock, hole or bump.
    inside: Padded,
    /// Before it is turned.
    size: Dimensions,
    /// Where the first hole of each turn is, after each further turn.
    first_holes: [[Point; 4]; 4],
}

impl TurnedLock {
    /// It is [set](Self::set) turn by turn.
    pub fn blank(size: Dimensions) -> Self {
        let (holes, inside) = ([0; 9 * NARROW_SIDE], [0; 9 * NARROW_SIDE]);
        Self { holes, inside, size, first_holes: Default::default() }
    }

    /// Whether it can hold the lock.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.size.is_narrow()
    }

    /// Records the lock's `holes` after `turn`, and the first of them.
    #[inline]
    pub fn set(&mut self, turn: Turn, holes: View<'_>, first_hole: Point) {
        debug_assert!(self.is_narrow() && holes.size() == self.size.turned(turn));
        let rows = padded_row(turn, 0)..padded_row(turn, holes.rows);
        for (row, &word) in self.holes[rows.clone()].iter_mut().zip(holes.strip(0)) {
            *row = word as u32;
        }
        self.inside[rows].fill(u32::low_bits(holes.size().cols));
        self.first_holes[turn.index()] =
            Turn::ALL.map(|further| turn_cell(first_hole, holes, further));
    }

    /// The placement that puts the anchor of `entry` on the first hole from the lock's `corner`,
    /// if it opens the lock. The key is given as its `size` and its `words`.
    #[inline(always)]
    pub fn opens(
        &self,
        corner: Turn,
        entry: TableEntry,
        size: Dimensions,
        words: &[u32],
    ) -> Option<Placement> {
        let further = -entry.corner();
        let (lock_turn, at) = (corner + further, self.first_hole(corner, further) - entry.cell());

        let (start, key) = (padded_row(lock_turn, at.row), &words[..size.rows]);
        let (holes, inside) =
            (&self.holes[start..][..key.len()], &self.inside[start..][..key.len()]);
        let mut wrong = 0;
        for ((bumps, holes), inside) in key.iter().zip(holes).zip(inside) {
            wrong |= (bumps.moved(at.col) & inside) ^ holes;
        }

        // No hole may be above or below the key. The last is the first from the opposite corner.
        let top = self.first_hole(lock_turn, Turn::Zero).row;
        let bottom = self.first_hole(lock_turn + Turn::Two, Turn::Two).row;
        if wrong != 0 || top < at.row || bottom >= at.row + key.len() as i32 {
            return None;
        }
        Some(Placement::at(-lock_turn, at.turned(size, self.size.turned(lock_turn), -lock_turn)))
    }

    #[inline(always)]
    fn first_hole(&self, turn: Turn, further: Turn) -> Point {
        self.first_holes[turn.index()][further.index()]
    }
}

#[inline(always)]
fn padded_row(turn: Turn, row: i32) -> usize {
    ((2 * turn.index() + 1) * NARROW_SIDE).wrapping_add_signed(row as isize)
}
