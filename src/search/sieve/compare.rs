//! The exact test of one offset: an XOR a word.

use super::Point;
use crate::grid::{View, WORD, columns_mask};

/// Compares the lock's first `cols` columns with the key at `offset`, which covers every hole.
/// Returns a lock cell that is wrong, if there is one, and how many blocks were read to find it.
///
/// The blocks of 64×64 cells are read in a scattered order that `salt` varies. In reading order,
/// a line of flaws would always be met at the lock's edge, where a flaw rules out little else.
#[inline(always)]
pub(super) fn wrong_cell(
    key: View<'_>,
    lock: View<'_>,
    offset: Point,
    cols: i32,
    salt: usize,
) -> Option<(Point, usize)> {
    let rows = lock.clip_rows(-offset.row, key.rows as usize);
    let first_strip = (-offset.col).max(0) as usize / WORD;
    let end_col = cols.min(lock.cols).min(key.cols - offset.col) as usize;
    let strips = end_col.div_ceil(WORD).saturating_sub(first_strip);
    let bands = rows.len().div_ceil(WORD);

    for (read, block) in scattered(bands * strips, salt).enumerate() {
        let (strip, band) = (block as u32 / bands as u32, block as u32 % bands as u32);
        let (strip, top) = (first_strip + strip as usize, rows.start + band as usize * WORD);
        let lock_words = &lock.strip(strip)[top..rows.end.min(top + WORD)];
        let (key_top, left) = ((top as i32 + offset.row) as usize, (strip * WORD) as i32);
        let inside = columns_mask(left, lock.cols);

        // A cell is wrong where key and lock are alike.
        let alike = || {
            let key_words = key.window(key_top..key_top + lock_words.len(), left + offset.col);
            key_words.zip(lock_words).map(|(key, lock)| !(key ^ lock) & inside)
        };
        if alike().fold(0, |any, cells| any | cells) != 0 {
            let (row, cells) = alike().enumerate().find(|&(_, cells)| cells != 0)?;
            let cell = Point { row: (top + row) as i32, col: left + cells.trailing_zeros() as i32 };
            return Some((cell, read + 1));
        }
    }
    None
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
