//! The exact comparison of one proposal, for sides up to 32.
//!
//! A proposal puts an anchor on a first hole, which fixes the turn and the offset, so there is
//! nothing to search for. The key is not even turned: the lock is, the other way, once for all keys.

use super::anchor::{Point, turn_cell, turn_rectangle, undo};
use super::table::Entry;
use crate::Placement;
use crate::grid::View;

/// The longest side of a lock that is compared here.
pub(super) const MAX_SIDE: usize = u32::BITS as usize;

/// The rows of four turns, with blank rows before, between and after for a key to overhang. A
/// comparison then takes the same steps at every offset, which the CPU can predict.
type Padded = [u32; 9 * MAX_SIDE];

/// A lock in each of its four turns.
#[derive(Clone)]
pub(super) struct TurnedLock {
    holes: Padded,
    /// Every cell of the lock, hole or bump.
    inside: Padded,
    sizes: [Point; 4],
    /// Where the first hole of each turn is, after each number of further turns.
    first_holes: [[Point; 4]; 4],
}

impl TurnedLock {
    pub const BLANK: Self = Self {
        holes: [0; 9 * MAX_SIDE],
        inside: [0; 9 * MAX_SIDE],
        sizes: [(0, 0); 4],
        first_holes: [[(0, 0); 4]; 4],
    };

    /// Records the lock's `holes` after `turns`, and the first of them.
    #[inline]
    pub fn set(&mut self, turns: u8, holes: View<'_>, first_hole: Point) {
        let rows = padded_row(turns, 0)..padded_row(turns, holes.rows);
        for (row, &word) in self.holes[rows.clone()].iter_mut().zip(holes.strip(0)) {
            *row = word as u32;
        }
        self.inside[rows].fill(u32::MAX >> (MAX_SIDE as i32 - holes.cols));
        self.sizes[usize::from(turns)] = (holes.rows, holes.cols);
        self.first_holes[usize::from(turns)] =
            [0, 1, 2, 3].map(|further| turn_cell(first_hole, holes, further));
    }

    /// The placement that puts the anchor of `entry` on the first hole from the lock's `corner`,
    /// if it opens the lock. The key is given as its rows and its number of columns.
    #[inline(always)]
    pub fn opens(&self, corner: u8, entry: Entry, key: &[u32], cols: usize) -> Option<Placement> {
        let further = undo(entry.corner());
        let lock_turns = (corner + further) % 4;
        let (hole, anchor) = (self.first_hole(corner, further), entry.cell());
        let (row, col) = (hole.0 - anchor.0, hole.1 - anchor.1);

        let start = padded_row(lock_turns, row);
        let (holes, inside) =
            (&self.holes[start..][..key.len()], &self.inside[start..][..key.len()]);
        let (right, left) = (col.max(0), (-col).max(0));
        let mut wrong = 0;
        for ((bumps, holes), inside) in key.iter().zip(holes).zip(inside) {
            wrong |= (bumps << right >> left & inside) ^ holes;
        }

        // No hole may be above or below the key. The last is the first from the opposite corner.
        let (top, bottom) =
            (self.first_hole(lock_turns, 0).0, self.first_hole(lock_turns + 2, 2).0);
        if wrong != 0 || top < row || bottom >= row + key.len() as i32 {
            return None;
        }
        let (turns, size) = (undo(lock_turns), (key.len() as i32, cols as i32));
        let (row, col) =
            turn_rectangle((row, col), size, self.sizes[usize::from(lock_turns)], turns);
        Some(Placement::new(turns, row, col))
    }

    #[inline(always)]
    fn first_hole(&self, turns: u8, further: u8) -> Point {
        self.first_holes[usize::from(turns % 4)][usize::from(further % 4)]
    }
}

#[inline(always)]
fn padded_row(turns: u8, row: i32) -> usize {
    ((2 * i32::from(turns) + 1) * MAX_SIDE as i32 + row) as usize
}
