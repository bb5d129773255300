//! Placements by a rolling hash, to check answers on grids too large for `Naive`.
//!
//! The hash of some cells is the sum of `DOWN^row * ACROSS^col` over them, modulo a prime. A
//! placement opens if the key's bumps inside the lock are the lock's holes, so their hashes agree.

use std::iter::successors;

use crate::board::{Board, Puzzle};

const PRIME: u64 = (1 << 61) - 1;
const DOWN: u64 = 0x0b5a_d4ec_eda1_ce2a;
const ACROSS: u64 = 0x1278_c5a4_d841_9fe6;

/// Turns, row and column.
pub type Found = (u8, i32, i32);

/// A list of placements, in brief.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    pub first: Option<Found>,
    pub count: u64,
    /// Depends on the order too.
    checksum: u64,
}

impl Summary {
    pub fn push(&mut self, found @ (turns, row, col): Found) {
        self.first = self.first.or(Some(found));
        self.count += 1;
        let packed = u64::from(turns) << 32 | u64::from(row as u16) << 16 | u64::from(col as u16);
        self.checksum = self.checksum.wrapping_mul(DOWN | 1).wrapping_add(packed);
    }
}

fn add(one: u64, other: u64) -> u64 {
    let sum = one + other;
    sum.min(sum.wrapping_sub(PRIME))
}

fn multiply(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    add(product as u64 & PRIME, (product >> 61) as u64)
}

/// Adds `weight` to the sum of each column where `cells` has `wanted`.
fn add_row(sums: &mut [u64], cells: &[bool], wanted: bool, weight: u64) {
    for (sum, &cell) in sums.iter_mut().zip(cells) {
        *sum = add(*sum, weight * u64::from(cell == wanted));
    }
}

pub fn placements(Puzzle { key, lock }: &Puzzle) -> Summary {
    // Rows and columns count from `origin` before the key's first, where any lock on it starts.
    let origin = lock.rows.max(lock.cols);
    let count = origin + key.rows.max(key.cols);
    let [down, across] = [DOWN, ACROSS].map(|base| {
        Vec::from_iter(successors(Some(1), |&power| Some(multiply(power, base))).take(count))
    });
    let mut summary = Summary::default();
    let Some(last_hole) = (0..lock.rows).rfind(|&row| lock.row(row).contains(&false)) else {
        summary.push((0, -(key.rows as i32), -(key.cols as i32)));
        return summary;
    };
    let mut sums = vec![0; lock.cols];
    (0..=last_hole).for_each(|row| add_row(&mut sums, lock.row(row), false, down[row]));
    let holes = sums.iter().zip(&across).fold(0, |hash, (&sum, &by)| add(hash, multiply(sum, by)));
    let last_col = sums.iter().rposition(|&sum| sum != 0).unwrap();
    let first_col = sums.iter().position(|&sum| sum != 0).unwrap();

    for (turns, key) in (0..4).zip(successors(Some(key.clone()), |key| Some(key.turned()))) {
        // The columns' sums over the key's rows from `top`, for as many as the lock has.
        let mut sums = vec![0; key.cols];
        let mut before = vec![0; origin + key.cols + lock.cols];
        for top in (0..origin + key.rows).rev() {
            let mut change = |row: usize, weight: fn(u64) -> u64| {
                if let Some(cells) = key_row(&key, row.wrapping_sub(origin)) {
                    add_row(&mut sums, cells, true, weight(down[row]));
                }
            };
            change(top, |weight| weight);
            change(top + lock.rows, |weight| PRIME - weight);
            if !(origin..origin + key.rows).contains(&(top + last_hole)) {
                continue;
            }
            for at in origin..before.len() - 1 {
                let sum = sums.get(at - origin).map_or(0, |&sum| multiply(sum, across[at]));
                before[at + 1] = add(before[at], sum);
            }
            let holes = multiply(holes, down[top]);
            for left in (origin - first_col..origin + key.cols - last_col).rev() {
                if before[left + lock.cols] == add(before[left], multiply(holes, across[left])) {
                    summary.push((turns, origin as i32 - top as i32, origin as i32 - left as i32));
                }
            }
        }
    }
    summary
}

fn key_row(key: &Board, row: usize) -> Option<&[bool]> {
    (row < key.rows).then(|| key.row(row))
}
