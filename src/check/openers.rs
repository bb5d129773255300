//! Cases that every solution meets, however slow it is. Each is aimed at a common mistake.

use crate::Grid;
use crate::generate::Puzzle;
use crate::generate::cells::{Cell, square};

/// A key, a lock and the right answer.
const SMALL: [(&str, &str, bool); 16] = [
    // The contest's sample.
    ("000 100 011", "111 110 101", true),
    // No holes, and a key that can touch the lock nowhere.
    ("111 111 111", "111 111 111", true),
    // The hole is filled, but a bump beside it clashes: before it, and after it.
    ("110 000 000", "1111 1111 1011 1111", false),
    ("000 001 010", "111 101 111", false),
    // Only one cell of the key lies on the lock, at each corner in turn.
    ("1111 1111 1111 1111", "0111 1111 1111 1111", true),
    ("111 111 111", "1111 1111 1111 1110", true),
    ("111 111 111", "110 111 111", true),
    ("111 111 111", "1111 1111 1111 0111", true),
    // The key fits only unturned, turned twice, and turned three times.
    ("100 100 110", "1111 1011 1011 1001", true),
    ("100 100 110", "0011 1011 1011 1111", true),
    ("100 100 110", "110 000 111", true),
    // Only its mirror image fits.
    ("100 100 110", "1101 1101 1001 1111", false),
    // One hole is out of reach.
    ("000 010 000", "0111 1111 1111 1110", false),
    // As many bumps as holes, yet the key must be moved.
    ("000 000 010", "011 111 111", true),
    // No bumps, and nothing but holes.
    ("000 000 000", "1111 1111 1110 1111", false),
    ("111 111 111", "000 000 000", true),
];

pub const SMALL_COUNT: usize = SMALL.len();

pub fn small() -> Vec<Puzzle> {
    SMALL.iter().map(|(key, lock, _)| Puzzle { key: drawn(key), lock: drawn(lock) }).collect()
}

/// One bump, and two holes whose row and column both join to "110".
pub fn joined_digits() -> Vec<Puzzle> {
    let is_hole = |cell: Cell| matches!(cell, (1, 10) | (11, 0));
    vec![Puzzle { key: drawn("000 010 000"), lock: square(12, |cell| !is_hole(cell)) }]
}

/// No holes at the largest size, where a board of fixed size has no room to take the key off.
pub fn largest() -> Vec<Puzzle> {
    vec![Puzzle { key: square(20, |_| true), lock: square(20, |_| true) }]
}

fn drawn(rows: &str) -> Grid {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    square(rows.len(), |(row, col)| rows[row][col] == b'1')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Key, Lock};

    #[test]
    fn each_has_the_answer_that_it_is_meant_to() {
        let turns = |Puzzle { key, lock }: &Puzzle| -> Vec<_> {
            Key::new(key).placements(&Lock::new(lock)).map(|placement| placement.turns()).collect()
        };
        let cases = small();
        for (case, (key, lock, opens)) in cases.iter().zip(SMALL) {
            assert_eq!(!turns(case).is_empty(), opens, "{key} on {lock}");
        }
        assert_eq!(Vec::from_iter(cases[8..11].iter().map(turns)), [[0], [2], [3]]);
    }
}
