//! The lockfit half of `opencv.py`: large keys of half bumps that overhang their locks by a third.
//!
//! Prints a JSON line for each puzzle. Given a folder, it also saves the cells there, a byte each.

mod timing;

use std::hint::black_box;
use std::path::PathBuf;
use std::{env, fs, io};

use lockfit::generate::Dice;
use lockfit::{Grid, solve};

const SIDES: [(usize, usize); 4] = [(256, 256), (1024, 1024), (2048, 4096), (1024, 64)];

/// The lock that the key opens after a half turn, with a third of it past the top and the left.
fn plant(key: &[u8], key_side: usize, lock_side: usize) -> Vec<u8> {
    let turned = |row: usize, col: usize| {
        row.max(col) < key_side && key[key.len() - 1 - (row * key_side + col)] == 1
    };
    let cell = |at: usize| !turned(at / lock_side + key_side / 3, at % lock_side + key_side / 3);
    (0..lock_side * lock_side).map(|at| u8::from(cell(at))).collect()
}

fn main() -> io::Result<()> {
    let folder = env::args_os().skip(1).find(|it| it != "--bench").map(PathBuf::from);
    let mut dice = Dice::new(1);
    for (key_side, lock_side) in SIDES {
        let key_cells: Vec<u8> = (0..key_side * key_side).map(|_| dice.below(2) as u8).collect();
        let mut lock_cells = plant(&key_cells, key_side, lock_side);
        for (kind, opens) in [("planted", true), ("near-miss", false)] {
            if !opens {
                let covered = lock_side.min(key_side - key_side / 3);
                lock_cells[dice.below(covered) * lock_side + dice.below(covered)] ^= 1;
            }
            let pack = || {
                [(key_side, &key_cells), (lock_side, &lock_cells)]
                    .map(|(side, cells)| Grid::from_cells(side, side, black_box(cells)).unwrap())
            };
            let from_bytes = || {
                let [key, lock] = pack();
                solve(&key, &lock).is_some()
            };
            let [key, lock] = pack();
            let mut rivals = [
                timing::rival(|_| assert_eq!(solve(black_box(&key), &lock).is_some(), opens)),
                timing::rival(|_| assert_eq!(from_bytes(), opens)),
            ];
            let times = timing::race(100, 1, &mut rivals);
            let (packed, bytes) = (times[0], times[1]);
            let heap = allocation_counter::measure(|| _ = from_bytes()).bytes_max;

            let name = format!("{key_side}-{lock_side}-{kind}");
            println!(
                r#"{{"name":"{name}","opens":{opens},"packed_ns":{packed},"bytes_ns":{bytes},"heap":{heap}}}"#
            );
            if let Some(folder) = &folder {
                fs::write(folder.join(format!("{name}.key")), &key_cells)?;
                fs::write(folder.join(format!("{name}.lock")), &lock_cells)?;
            }
        }
    }
    Ok(())
}
