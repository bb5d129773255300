//! The bounded method: all the placements of one turn, in time that depends only on the areas.
//!
//! In the box around the lock's holes, the key must show a *pattern*: a bump for each hole. Around
//! the box, in the lock's *margins*, it must have no bump. The pattern is its own top-left part,
//! the *unit*, repeated across and down; if it does not repeat, the unit is all of it.
//!
//! ```text
//! ┌──────────────────────────┐
//! │  margins: no bumps       │
//! │   ┌──────┬──────┬───┐    │
//! │   │ unit │ the same │    │
//! │   ├──────┘ again    │    │
//! │   └─────────────────┘    │
//! └──────────────────────────┘
//! ```
//!
//! A bit is kept for each *position* of the box within the key, and three stages clear them:
//!
//! 1. [`smear`] removes those where a margin has a bump, or the key does not repeat as the pattern
//!    does. Only the unit is then left to test.
//! 2. [`sample`] sifts by a few cells, after which the positions in a row are half a unit apart.
//! 3. Those are tested exactly: in the unit's first and last 64 columns by a word for each row, and
//!    between them by a few look-ups for each strip ([`classes`]). The unit is no taller than wide,
//!    so that comes to a few steps for each cell of the key.

mod bitmap;
mod classes;
mod overlay;
mod pattern;
mod positions;
mod sample;
mod smear;

use super::point::Point;
use crate::cpu::Cpu;
use crate::grid::{View, WORD};
use crate::search::Placement;
use bitmap::Bitmap;
pub(super) use pattern::Pattern;
use positions::matching_positions;

/// The placements of one turn, in order: from the last position to the first.
#[derive(Clone)]
pub(super) struct Openings {
    turns: u8,
    /// The lock's cell at the top left of the box around its holes.
    corner: Point,
    positions: Bitmap,
    /// Where the word that is being read lies, and what is left of it.
    row: usize,
    strip: usize,
    unread: u64,
}

impl Openings {
    /// `key` is turned `turns` times. `None` if it has no placement.
    pub fn find(cpu: Cpu, pattern: &Pattern, key: View<'_>, turns: u8) -> Option<Self> {
        let positions = if pattern.is_turned {
            let turned = matching_positions(cpu, pattern, key.turned(cpu, 1).view())?;
            Bitmap::of(turned.view().turned(cpu, 3).view())
        } else {
            matching_positions(cpu, pattern, key)?
        };
        let row = positions.rows;
        Some(Self { turns, corner: pattern.corner, positions, row, strip: 0, unread: 0 })
    }
}

impl Iterator for Openings {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        while self.unread == 0 {
            let positions = self.positions.view();
            if self.strip == 0 {
                (self.row, self.strip) = (self.row.checked_sub(1)?, positions.strip_count());
            }
            self.strip -= 1;
            self.unread = positions.strip(self.strip)[self.row];
        }
        let bit = self.unread.ilog2() as usize;
        self.unread ^= 1 << bit;
        let (row, col) = (self.row as i32, (self.strip * WORD + bit) as i32);
        Some(Placement::new(self.turns, self.corner.row - row, self.corner.col - col))
    }
}
