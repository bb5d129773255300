//! The puzzles on which the sieve alone is cubic, and the worst that searching has found.

use crate::board::{Board, Puzzle};
use crate::design::Design;

/// Makes a puzzle whose key has a given side.
type Maker = fn(usize) -> Puzzle;

pub const CUBIC: [(&str, Maker); 4] = [
    ("lines of holes, one column", |side| Puzzle {
        key: Board::new(side, side, |row, col| (row + col) % (side / 2) != 0),
        lock: Board::new(side / 2, 1, |_, _| false),
    }),
    ("48 holes a row, one column", |side| {
        Design { stamp: (2048, 1), key_flaws: 48 * 4096, ..Design::PLAIN }.puzzle(side)
    }),
    ("anti-diagonal, one corner", |side| Puzzle {
        key: Board::new(side, side, |row, col| row + col == side - 1),
        lock: Board::new(side, side, |row, col| (row, col) != (0, 0)),
    }),
    ("solid, all holes", |side| Design { stamp: (2048, 2048), ..Design::PLAIN }.puzzle(side)),
];

/// Thin locks, on a solid key with lines of holes at several slopes.
pub fn thin_locks() -> impl Iterator<Item = Design> {
    let stamps = [(2048, 1), (1, 2048), (512, 3), (70, 2048)];
    let slopes = [(1, 1), (1, 3), (7, 1), (5, 13)];
    stamps.into_iter().flat_map(move |stamp| {
        let flaw_spacing = stamp.0.max(stamp.1) - 1;
        slopes.map(|flaw_slope| Design { stamp, flaw_spacing, flaw_slope, ..Design::PLAIN })
    })
}

/// The slowest that searching has found, and where hill-climbs start. Each key looks the same in all
/// four turns, and in most the unit just fits the lock, so that its matches are dense and overlap.
pub const CLIMBED: [Design; 6] = [
    Design { period: 2026, slope: (45, 1), stamp: (2100, 2100), ..Design::PLAIN },
    Design { period: 530, slope: (23, 1), stamp: (600, 600), ..Design::PLAIN },
    Design { period: 1090, slope: (33, 1), stamp: (1150, 1150), ..Design::PLAIN },
    Design { period: 290, slope: (17, 1), stamp: (330, 330), ..Design::PLAIN },
    Design { period: 145, slope: (12, 1), stamp: (160, 160), ..Design::PLAIN },
    Design { period: 17, slope: (4, 1), stamp: (17, 17), key_flaws: 300000, ..Design::PLAIN },
];
