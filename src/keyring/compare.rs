//! The exact comparison of one proposal, for sides up to 32.
//!
//! A proposal puts an anchor on a first hole, which fixes the turn and the offset, so there is
//! nothing to search for. The key is not even turned: the lock was, the other way, once for all.

use super::anchor::{Point, turn_cell, turn_rectangle, undo};
use super::table::Entry;
use crate::Placement;
use crate::grid::View;

/// The longest side of a lock that is compared here.
pub(super) const MAX_SIDE: usize = u32::BITS as usize;

/// A lock's holes in each of its four turns.
#[derive(Clone, Debug, Default)]
pub(super) struct TurnedLock([Turn; 4]);

#[derive(Clone, Debug, Default)]
struct Turn {
    holes: [u32; MAX_SIDE],
    size: Point,
    /// Where the first hole of this turn is, after each number of further turns.
    first_hole: [Point; 4],
}

impl TurnedLock {
    /// Records the lock's `holes` after `turns`, and the first of them.
    #[inline]
    pub fn set(&mut self, turns: u8, holes: View<'_>, first_hole: Point) {
        let turn = &mut self.0[usize::from(turns)];
        turn.holes.iter_mut().zip(holes.strip(0)).for_each(|(row, &word)| *row = word as u32);
        turn.size = (holes.rows, holes.cols);
        turn.first_hole = [0, 1, 2, 3].map(|further| turn_cell(first_hole, holes, further));
    }

    /// The placement that puts the anchor of `entry` on the first hole from the lock's `corner`,
    /// if it opens the lock. The key is given as its rows and its number of columns.
    #[inline]
    pub fn opens(&self, corner: u8, entry: Entry, key: &[u32], cols: usize) -> Option<Placement> {
        let further = undo(entry.corner());
        let lock_turns = (corner + further) % 4;
        let lock = self.turn(lock_turns);
        let (hole, anchor) = (self.turn(corner).first_hole[usize::from(further)], entry.cell());
        let (row, col) = (hole.0 - anchor.0, hole.1 - anchor.1);

        // The first hole from the opposite corner is in the last row that has any.
        let (top, bottom) = (lock.first_hole[0].0, self.turn(lock_turns + 2).first_hole[2].0);
        if top < row || bottom >= row + key.len() as i32 {
            return None;
        }
        let holes = &lock.holes[row.max(0) as usize..lock.size.0 as usize];
        let bumps = &key[(-row).max(0) as usize..];
        let inside = u32::MAX >> (MAX_SIDE as i32 - lock.size.1);
        let (right, left) = (col.max(0), (-col).max(0));
        let wrong = |(bumps, holes): (&u32, &u32)| (bumps << right >> left & inside) ^ holes;
        if bumps.iter().zip(holes).map(wrong).fold(0, |any, cells| any | cells) != 0 {
            return None;
        }

        let (turns, size) = (undo(lock_turns), (key.len() as i32, cols as i32));
        let (row, col) = turn_rectangle((row, col), size, lock.size, turns);
        Some(Placement::new(turns, row, col))
    }

    #[inline]
    fn turn(&self, turns: u8) -> &Turn {
        &self.0[usize::from(turns % 4)]
    }
}
