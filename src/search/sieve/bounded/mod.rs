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
//!
//! # The bound
//!
//! Let the key's area be *A*, and the unit *p* rows by *q* columns, with *p* ≤ *q*. Finding those
//! periods is linear, and so is the sieve's budget before the hand-over.
//!
//! - Stage 1 tests six rectangles, in O(log *A*) passes over *A*/64 words.
//! - Stage 2 sifts by at most log₂ *q* cells, and leaves at most about 2*A*/*q* positions.
//! - In stage 3 the unit's edges cost 2*p* words a position, so 4*A* in all. Between them, each
//!   comparison of 64 words joins two classes or rules out a position, and there is at most a piece
//!   for each word of the two grids: O(*A*) words. A position makes O(log *p*) look-ups in each of
//!   *q*/64 strips. That is O(log *p*) for each word of the key, each O(log *A*) amortised.
//!
//! A word has more bits than log₂ *A*, so a turn takes O(*A* log *A*).

mod bitmap;
mod classes;
mod pattern;
mod sample;
mod smear;

use alloc::vec::Vec;

use crate::cpu::{Cpu, dispatch};
use crate::grid::{Dimensions, Point, Turn, View, WORD, columns_mask};
use crate::search::placement::Placement;
use bitmap::{Bitmap, ones};
use classes::{Classes, Overlay, Strip};
pub(super) use pattern::Pattern;
use smear::{Extent, Smear, Unwanted};

/// The placements of one turn, in order: from the last position to the first.
#[derive(Clone)]
pub(super) struct Openings {
    turn: Turn,
    /// The lock's cell at the top left of the box around its holes.
    corner: Point,
    /// `None` if there are none.
    positions: Option<Bitmap>,
    /// Where the word that is being read lies, and what is left of it.
    row: usize,
    strip: usize,
    unread: u64,
}

impl Openings {
    /// `key` is already in its `turn`.
    #[cold]
    pub fn find(cpu: Cpu, pattern: &Pattern, key: View<'_>, turn: Turn) -> Self {
        let positions = if pattern.is_turned {
            let turned = matching_positions(cpu, pattern, key.turned(cpu, Turn::One).view());
            turned.map(|turned| Bitmap::of(turned.view().turned(cpu, -Turn::One).view()))
        } else {
            matching_positions(cpu, pattern, key)
        };
        let row = positions.as_ref().map_or(0, |positions| positions.size.rows);
        Self { turn, corner: pattern.corner, positions, row, strip: 0, unread: 0 }
    }
}

impl Iterator for Openings {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        while self.unread == 0 {
            let positions = self.positions.as_ref()?.view();
            if self.strip == 0 {
                (self.row, self.strip) = (self.row.checked_sub(1)?, positions.strip_count());
            }
            self.strip -= 1;
            self.unread = positions.strip(self.strip)[self.row];
        }
        let bit = self.unread.ilog2() as usize;
        self.unread ^= 1 << bit;
        let position = Point { row: self.row as i32, col: (self.strip * WORD + bit) as i32 };
        Some(Placement::at(self.turn, self.corner - position))
    }
}

/// A bit for each cell of `key` on which the pattern's top-left cell can lie. `None` if there is
/// no such cell.
fn matching_positions(cpu: Cpu, pattern: &Pattern, key: View<'_>) -> Option<Bitmap> {
    let (cells, sample) = (pattern.cells.view(), &pattern.sample);
    let (rows, cols) = (key.rows + 1 - cells.rows, key.cols + 1 - cells.cols);
    if rows <= 0 || cols <= 0 {
        return None;
    }
    let mut positions = Bitmap::full(Dimensions { rows: rows as usize, cols: cols as usize });
    let mut smear = Smear::default();
    for (area, unwanted) in pattern.conditions() {
        smear.rule_out(cpu, &mut positions, key, unwanted, area);
    }
    sift(cpu, &mut positions, key, pattern);
    if let Some(cols) = sample.rivals.clone().filter(|_| !positions.is_empty()) {
        let (passed, rivals) = (positions.clone(), Extent { rows: 0..1, cols });
        smear.rule_out(cpu, &mut positions, passed.view(), Unwanted::Bumps, rivals);
        drop((passed, smear));
        let last_edge = pattern.unit.col - WORD as i32;
        compare_edge(cpu, &mut positions, key, pattern, 0);
        if last_edge > 0 {
            compare_edge(cpu, &mut positions, key, pattern, last_edge);
        }
        if last_edge > WORD as i32 {
            compare_middle(cpu, &mut positions, key, pattern);
        }
    }
    (!positions.is_empty()).then_some(positions)
}

/// Removes the positions where `key` differs from the pattern on a cell of its sample.
fn sift(cpu: Cpu, positions: &mut Bitmap, key: View<'_>, pattern: &Pattern) {
    let cells = pattern.cells.view();
    dispatch!(cpu, |_| positions.each_block(
        #[inline(always)]
        |corner, words| {
            for &cell in &pattern.sample.cells {
                let is_bump = cells.is_bump(cell.row as usize, cell.col as usize);
                let (flip, at) = (if is_bump { 0 } else { u64::MAX }, corner + cell);
                let bumps = key.window(key.clip_rows(at.row, words.len()), at.col);
                let mut left = 0;
                for (word, bumps) in words.iter_mut().zip(bumps) {
                    *word &= bumps ^ flip;
                    left |= *word;
                }
                if left == 0 {
                    break;
                }
            }
        }
    ));
}

/// Removes the positions where `key` differs from the unit's 64 columns from `left`.
fn compare_edge(cpu: Cpu, positions: &mut Bitmap, key: View<'_>, pattern: &Pattern, left: i32) {
    let (cells, unit) = (pattern.cells.view(), pattern.unit);
    let blocks = (0..unit.row).step_by(WORD).map(|row| cells.block(Point { row, col: left }));
    let edge = Vec::from_iter(blocks.flatten().take(unit.row as usize));
    let inside = columns_mask(left, unit.col);
    dispatch!(cpu, |_| positions.each_block(
        #[inline(always)]
        |corner, words| {
            for (row, word) in (0..).zip(words) {
                for bit in ones(*word) {
                    let overlay = Overlay::new(&edge, key, corner + Point { row, col: left + bit });
                    *word ^= u64::from(overlay.wrong_columns(0..edge.len()) & inside != 0) << bit;
                }
            }
        }
    ));
}

/// Removes the positions where `key` differs from the unit between its first and last 64 columns.
///
/// It takes a strip of the key at a time, for all positions, so that the strip stays in the cache.
fn compare_middle(cpu: Cpu, positions: &mut Bitmap, key: View<'_>, pattern: &Pattern) {
    let (cells, unit) = (pattern.cells.view(), pattern.unit);
    let mut classes = Classes::new(cpu, unit);
    // The positions whose middle reaches this strip, and which have matched so far.
    let mut pending: Vec<Point> = Vec::new();
    for strip in 1..key.strip_count() {
        let (words, col) = (key.strip(strip), (strip * WORD) as i32);
        positions.list_strip(strip - 1, &mut pending);
        classes.start_strip(words.len());
        pending.retain(|&position| {
            let (top, left) = (position.row as usize, col - position.col);
            if left + WORD as i32 >= unit.col {
                return false;
            }
            let words = &words[top..][..unit.row as usize];
            let overlay = Overlay::new(words, cells, Point { row: 0, col: left });
            let is_same = classes.is_same(&Strip { overlay, top, left: left as usize });
            if !is_same {
                positions.clear(position);
            }
            is_same
        });
    }
}
