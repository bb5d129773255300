//! The stages of the bounded method, in order.

use alloc::vec::Vec;

use super::bitmap::{Bitmap, block, ones};
use super::classes::{Classes, Column};
use super::overlay::Overlay;
use super::pattern::Pattern;
use super::smear::{Area, Smear, Unwanted};
use crate::cpu::{Cpu, dispatch};
use crate::grid::{View, WORD, columns_mask};
use crate::search::sieve::point::Point;

/// A bit for each cell of `key` on which the pattern's top-left cell can lie. `None` if there is
/// no such cell.
pub(super) fn matching_positions(cpu: Cpu, pattern: &Pattern, key: View<'_>) -> Option<Bitmap> {
    let (cells, sample) = (pattern.cells.view(), &pattern.sample);
    let (rows, cols) = (key.rows + 1 - cells.rows, key.cols + 1 - cells.cols);
    if rows <= 0 || cols <= 0 {
        return None;
    }
    let mut positions = Bitmap::full(rows as usize, cols as usize);
    let mut smear = Smear::default();
    for (area, unwanted) in pattern.conditions() {
        smear.rule_out(cpu, &mut positions, key, unwanted, area);
    }
    sift(cpu, &mut positions, key, pattern);
    if let Some(cols) = sample.rivals.clone().filter(|_| !positions.is_empty()) {
        let (passed, rivals) = (positions.clone(), Area { rows: 0..1, cols });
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
    dispatch!(cpu, |_| for (corner, words) in positions.blocks_mut() {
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
    });
}

/// Removes the positions where `key` differs from the unit's 64 columns from `left`.
fn compare_edge(cpu: Cpu, positions: &mut Bitmap, key: View<'_>, pattern: &Pattern, left: i32) {
    let (cells, unit) = (pattern.cells.view(), pattern.unit);
    let blocks = (0..unit.row).step_by(WORD).map(|row| block(cells, Point { row, col: left }));
    let edge = Vec::from_iter(blocks.flatten().take(unit.row as usize));
    let inside = columns_mask(left, unit.col);
    dispatch!(cpu, |_| for (corner, words) in positions.blocks_mut() {
        for (row, word) in (0..).zip(words) {
            for bit in ones(*word) {
                let overlay = Overlay::new(&edge, key, corner + Point { row, col: left + bit });
                *word ^= u64::from(overlay.wrong_columns(0..edge.len()) & inside != 0) << bit;
            }
        }
    });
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
            let is_same = classes.is_same(&Column { overlay, top, left: left as usize });
            if !is_same {
                positions.clear(position);
            }
            is_same
        });
    }
}
