//! The exact test of one offset: an XOR a word.

use super::point::Point;
use crate::grid::{View, WORD, columns_mask};

/// Compares the lock with the key at `offset`, which covers every hole.
/// Returns a lock cell that is wrong, if there is one, and how many blocks were read.
///
/// The blocks of 64×64 cells are read in a scattered order that `salt` varies. In reading order,
/// a line of wrong cells would always be met at the lock's edge, where one rules out little else.
#[inline(always)]
pub(super) fn wrong_cell(
    key: View<'_>,
    lock: View<'_>,
    offset: Point,
    salt: usize,
) -> (Option<Point>, usize) {
    let rows = lock.clip_rows(-offset.row, key.rows as usize);
    let first_strip = (-offset.col).max(0) as usize / WORD;
    let end_col = lock.cols.min(key.cols - offset.col) as usize;
    let strips = end_col.div_ceil(WORD).saturating_sub(first_strip);
    let bands = rows.len().div_ceil(WORD);

    for (read, block) in scattered(bands * strips, salt).enumerate() {
        let (strip, band) = (block as u32 / bands as u32, block as u32 % bands as u32);
        let (strip, top) = (first_strip + strip as usize, rows.start + band as usize * WORD);
        let lock_words = &lock.strip(strip)[top..rows.end.min(top + WORD)];
        let (key_top, left) = ((top as i32 + offset.row) as usize, (strip * WORD) as i32);
        let inside = columns_mask(left, lock.cols);

        // A cell is wrong where both have a bump, or both a hole.
        let wrong = || {
            let key_words = key.window(key_top..key_top + lock_words.len(), left + offset.col);
            key_words.zip(lock_words).map(|(key, lock)| !(key ^ lock) & inside)
        };
        if wrong().fold(0, |any, cells| any | cells) != 0 {
            let cell = (top as i32..).zip(wrong()).find(|&(_, cells)| cells != 0);
            let cell =
                cell.map(|(row, cells)| Point { row, col: left + cells.trailing_zeros() as i32 });
            return (cell, read + 1);
        }
    }
    (None, bands * strips)
}

/// Every number below `count` once, each far from the last.
#[inline(always)]
fn scattered(count: usize, salt: usize) -> impl Iterator<Item = usize> {
    // An odd stride visits every place in a cycle whose length is a power of two, and one near
    // the golden section spreads its visits most evenly.
    let cycle = count.next_power_of_two();
    let stride = (cycle * 633 / 1024) | 1;
    let places =
        (0..cycle).map(move |step| step.wrapping_add(salt).wrapping_mul(stride) & (cycle - 1));
    places.filter(move |&place| place < count)
}
