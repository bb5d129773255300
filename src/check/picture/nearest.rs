//! The placement that comes nearest to opening a lock, by which a fault is shrunk and drawn.
//!
//! A wrong cell is a clash, where a key bump lies on a lock bump, or a hole that is left unfilled.
//! Unlike the searches for a fit, this can rule no offset out, so it counts them all.

use core::cmp::Reverse;

use crate::grid::{Point, Turn, WORD, columns_mask};
use crate::{Cpu, Grid, Placement};

/// The longest side that [`nearest`] takes: a row is one word.
pub const NEAREST_MAX_SIDE: usize = WORD;

/// The placement with the fewest wrong cells, or `None` if a side is too long.
///
/// Among equals it is the first that fills the most holes, so for a lock that opens it is the one
/// that [`solve`](crate::solve) gives. The key is off the lock only if any contact is worse.
pub fn nearest(key: &Grid, lock: &Grid) -> Option<Placement> {
    if [key, lock].iter().any(|grid| grid.size().longest() > NEAREST_MAX_SIDE) {
        return None;
    }
    crate::solve(key, lock).or_else(|| {
        let bumps = lock.view().strip(0);
        let inside = columns_mask(0, lock.cols() as i32);
        let holes: Vec<u64> = bumps.iter().map(|row| row ^ inside).collect();
        let hole_count: u32 = holes.iter().map(|row| row.count_ones()).sum();
        let mut scores = Vec::new();
        for turn in Turn::ALL {
            let turned = key.turned(Cpu::detect(), turn);
            let key_rows = turned.view().strip(0);
            for row in 1 - turned.rows() as i32..lock.rows() as i32 {
                for col in 1 - turned.cols() as i32..lock.cols() as i32 {
                    let filled = overlap(key_rows, &holes, row, col);
                    let wrong = overlap(key_rows, bumps, row, col) + hole_count - filled;
                    scores
                        .push(((wrong, Reverse(filled)), Placement::new(turn, Point { row, col })));
                }
            }
        }
        scores.push(((hole_count, Reverse(0)), Placement::off_the_lock(key.size())));
        scores.into_iter().min_by_key(|&(score, _)| score).map(|(_, placement)| placement)
    })
}

/// How many bits of `key`, put at `(row, col)`, lie on bits of `lock`.
fn overlap(key: &[u64], lock: &[u64], row: i32, col: i32) -> u32 {
    let shifted = |mask: u64| if col < 0 { mask >> -col } else { mask << col };
    let pairs = key[(-row).max(0) as usize..].iter().zip(&lock[row.max(0) as usize..]);
    pairs.map(|(&key, &lock)| (shifted(key) & lock).count_ones()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator, Puzzle};

    fn wrong_cells(Puzzle { key, lock }: &Puzzle, placement: Placement) -> usize {
        let key = key.turned(Cpu::detect(), placement.turn());
        let cells = (0..lock.rows()).flat_map(|row| (0..lock.cols()).map(move |col| (row, col)));
        let under = |at: usize, start: i32| at.wrapping_add_signed(-start as isize);
        let key_at = |row, col| key.get(under(row, placement.row()), under(col, placement.col()));
        cells.filter(|&(r, c)| lock.get(r, c) == Some(key_at(r, c) == Some(true))).count()
    }

    #[test]
    fn no_placement_has_fewer_wrong_cells() {
        for (key, lock) in
            [((3, 3), (5, 5)), ((2, 6), (4, 3)), ((1, 3), (2, 64)), ((1, 64), (2, 2))]
        {
            for puzzle in Generator::new(Family::Mixed, Some(key), Some(lock), 1).unwrap().take(20)
            {
                let reach = key.0.max(key.1) as i32;
                let fewest = Turn::ALL
                    .into_iter()
                    .flat_map(|turn| (-reach..lock.0 as i32).map(move |row| (turn, row)))
                    .flat_map(|(turn, row)| {
                        (-reach..lock.1 as i32)
                            .map(move |col| Placement::new(turn, Point { row, col }))
                    })
                    .map(|placement| wrong_cells(&puzzle, placement));
                let found = nearest(&puzzle.key, &puzzle.lock).unwrap();
                assert_eq!(Some(wrong_cells(&puzzle, found)), fewest.min(), "{puzzle:?}");
            }
        }
    }
}
