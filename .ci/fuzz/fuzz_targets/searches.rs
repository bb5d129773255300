//! Holds every search, on every code path, to the cell-by-cell reference.

#![no_main]

use libfuzzer_sys::fuzz_target;
use lockfit::baseline::naive_placements;
use lockfit::{Cpu, Grid, Grids, Key, Keyring, Lock, solution_on, solve_on, solve_pairs_on};

type Rows = Vec<Vec<u8>>;

/// Mostly small, and often at a side where the search or its word changes.
fn side(byte: u8) -> usize {
    match byte {
        0..192 => 1 + usize::from(byte % 26),
        192..248 => [8, 16, 24, 32, 48, 64, 4][usize::from(byte - 192) / 8] + usize::from(byte % 2),
        _ => 66 + 9 * usize::from(byte % 8),
    }
}

fn draw(rows: usize, cols: usize, is_bump: impl Fn(usize, usize) -> bool) -> Rows {
    (0..rows).map(|row| (0..cols).map(|col| is_bump(row, col).into()).collect()).collect()
}

/// Random cells almost never open. So the key is a repeating pattern, the lock is stamped from it,
/// and then a few cells of either are flipped.
fn puzzle(header: [u8; 9], bytes: &[u8]) -> (Rows, Rows) {
    let [key_rows, key_cols, lock_rows, lock_cols, turns, top, left, flips, stride] = header;
    let (flips, pattern) = bytes.split_at(bytes.len().min(usize::from(flips % 4) * 3));
    let bit =
        |at: usize| !pattern.is_empty() && pattern[at / 8 % pattern.len()] >> (at % 8) & 1 == 1;
    let mut key =
        draw(side(key_rows), side(key_cols), |row, col| bit(row * usize::from(stride) + col));

    let turn = |grid: Rows, _| {
        draw(grid[0].len(), grid.len(), |row, col| grid[grid.len() - 1 - col][row] == 1)
    };
    let turned = (0..turns % 4).fold(key.clone(), turn);
    let (rows, cols) = (side(lock_rows), side(lock_cols));
    let on_key = |at: usize, shift: u8, key: usize, lock: usize| {
        (at + usize::from(shift) % (key + lock)).checked_sub(lock)
    };
    let mut lock = draw(rows, cols, |row, col| {
        let row = on_key(row, top, turned.len(), rows).and_then(|row| turned.get(row));
        row.and_then(|row| row.get(on_key(col, left, row.len(), cols)?)) != Some(&1)
    });

    for &[which, row, col] in flips.as_chunks().0 {
        let grid = if which % 2 == 0 { &mut key } else { &mut lock };
        let (rows, cols) = (grid.len(), grid[0].len());
        grid[usize::from(row) % rows][usize::from(col) % cols] ^= 1;
    }
    (key, lock)
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&header, bytes)) = bytes.split_first_chunk() else { return };
    let (key_rows, lock_rows) = puzzle(header, bytes);
    let expected = naive_placements(&key_rows, &lock_rows).unwrap();
    let first = expected.first().copied();
    let [key, lock] = [&key_rows, &lock_rows].map(|rows| Grid::from_rows(rows).unwrap());
    // More than a batch solves at once, and more than a keyring would merely scan.
    const COPIES: usize = 9;
    let [keys, locks] = [&key, &lock].map(|grid| Grids::from_iter([grid; COPIES]));

    for cpu in Cpu::all() {
        assert_eq!(solution_on(cpu, &key_rows, &lock_rows), Ok(first.is_some()));
        assert_eq!(solve_on(cpu, &key, &lock), first);
        assert_eq!(solve_pairs_on(cpu, &keys, &locks), Ok(vec![first; COPIES]));

        let (key, lock) = (Key::new_on(cpu, &key), Lock::new_on(cpu, &lock));
        assert_eq!(key.fit(&lock), first);
        assert!(key.placements(&lock).eq(expected.iter().copied()));
        // The bounded method alone, a hand-over midway, and the sieve alone.
        for steps in [0, usize::from(header[7]), usize::MAX] {
            assert!(key.placements_with_budget(&lock, Some(steps)).eq(expected.iter().copied()));
        }
        assert_eq!(key.par_fit_with_budget(&lock, Some(header[7].into())), first);

        let ring = Keyring::new_on(cpu, keys.clone());
        assert!(ring.matches(&lock).eq((0..COPIES).filter_map(|index| Some((index, first?)))));
    }
});
