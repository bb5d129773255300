//! 308 kinds of puzzle that make a plain search fail late at every offset.
//!
//! Each is a regular pattern, a lock cut from it, and flaws in the key or in the lock.

use crate::board::{Board, Puzzle};

/// Whether the cell at a row and column is a bump, or a flaw, in a grid of some side.
type Cells = fn(usize, usize, usize) -> bool;

/// True for about one seed in `count`.
fn one_in(count: usize, seed: usize) -> bool {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32).is_multiple_of(count as u64)
}

const PATTERNS: [(&str, Cells); 11] = [
    ("solid", |_, _, _| true),
    ("striped", |row, _, _| row % 2 == 0),
    ("upright stripes", |_, col, _| col % 3 == 0),
    ("chequered", |row, col, _| (row + col) % 2 == 0),
    ("diagonal", |row, col, _| row == col),
    ("diagonals", |row, col, _| (row + col) % 67 == 0),
    ("random diagonals", |row, col, _| one_in(2, row + col)),
    ("triangle", |row, col, side| row + col < side),
    ("lattice", |row, col, _| row % 97 == 0 && col % 89 == 0),
    ("nearly empty", |row, col, side| {
        one_in(side * side / 64, row * side + col) || (row, col) == (side / 4, side / 4)
    }),
    ("Thue-Morse", |row, col, _| (row.count_ones() + col.count_ones()) % 2 == 0),
];

/// Flaws for the key, and for the lock.
const FLAWS: [(&str, Cells, Cells); 7] = [
    ("lock's last cell", NONE, |row, col, side| row == side - 1 && col == side - 1),
    ("lock's middle", NONE, |row, col, side| row == side / 2 && col == side / 2 + 1),
    ("key's middle", |row, col, side| row == side / 2 - 1 && col == side / 2 - 1, NONE),
    ("key, a line", |row, col, side| row.abs_diff(side / 2) < side / 8 && row == col + 1, NONE),
    ("key, scattered", |row, col, side| one_in(side * side / 100, row * side + col + 7), NONE),
    ("key, a grid", |row, col, side| row % (side / 5) == 3 && col % (side / 5) == 3, NONE),
    (
        "both, scattered",
        |row, col, side| one_in(side * side / 30, row * side + col + 7),
        |row, col, side| row == side / 3 && col == side / 2,
    ),
];
const NONE: Cells = |_, _, _| false;

/// The key's and the lock's sides, in eighths of the larger.
const SHAPES: [(usize, usize); 4] = [(8, 1), (8, 4), (8, 8), (4, 8)];

/// Passes each kind's name and puzzle to `visit`. The larger grid has `side`.
pub fn for_each(side: usize, mut visit: impl FnMut(String, Puzzle)) {
    let draw = |cells: Cells, side: usize| Board::new(side, side, |row, col| cells(row, col, side));
    for (key_part, lock_part) in SHAPES {
        let (key_side, lock_side) = (side * key_part / 8, side * lock_part / 8);
        // The lock is cut from the key's middle. If it is the larger, it is solid around the key.
        let cut = key_side.min(lock_side);
        let (skipped, margin) = ((key_side - cut) / 2, (lock_side - cut) / 2);
        let flaws = FLAWS.map(|(name, in_key, in_lock)| {
            (name, draw(in_key, key_side).bumps(), draw(in_lock, cut).bumps())
        });
        for (pattern_name, pattern) in PATTERNS {
            let key = draw(pattern, key_side);
            let lock = key.stamp((skipped, skipped), (cut, cut), [margin; 4]);
            for (flaw_name, in_key, in_lock) in &flaws {
                let (mut key, mut lock) = (key.clone(), lock.clone());
                in_key.iter().for_each(|&(row, col)| key.flip(row, col));
                in_lock.iter().for_each(|&(row, col)| lock.flip(row + margin, col + margin));
                let name = format!("{pattern_name}, {flaw_name}, {key_part}:{lock_part}");
                visit(name, Puzzle { key, lock });
            }
        }
    }
}
