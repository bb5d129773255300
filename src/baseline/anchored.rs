//! Some bump must lie on the lock's first hole, so try only the key's bumps there. With a word a
//! row, compare that hole's row first, and the other rows only if it fits.
//!
//! ```text
//! key         lock
//! . # #       # # # #
//! # . .       # # o .     o is the first hole: three bumps make three placements a turn
//! ```
//!
//! It is the strongest of these solvers. It reads the caller's rows, and allocates nothing.

pub(super) fn opens(key: &[impl AsRef<[u8]>], lock: &[impl AsRef<[u8]>]) -> bool {
    let (rows, cols) = (key.len(), key[0].as_ref().len());
    let inside = u64::MAX >> (64 - lock[0].as_ref().len());
    let (mut holes, mut upright, mut sideways) = ([0; 64], [0; 64], [0; 64]);
    for (holes, cells) in holes.iter_mut().zip(lock) {
        *holes = !mask(cells.as_ref()) & inside;
    }
    for (bumps, cells) in upright.iter_mut().zip(key) {
        *bumps = mask(cells.as_ref());
        for (turned, &cell) in sideways.iter_mut().zip(cells.as_ref()) {
            *turned = *turned << 1 | u64::from(cell);
        }
    }
    let holes = &holes[..lock.len()];
    [(&mut upright[..rows], cols), (&mut sideways[..cols], rows)].into_iter().any(|(key, cols)| {
        fits(key, holes, inside) || {
            key.reverse();
            key.iter_mut().for_each(|bumps| *bumps = bumps.reverse_bits() >> (64 - cols));
            fits(key, holes, inside)
        }
    })
}

fn mask(cells: &[u8]) -> u64 {
    cells.iter().rev().fold(0, |mask, &cell| mask << 1 | u64::from(cell))
}

/// Whether one turn of the key opens the lock.
fn fits(key: &[u64], holes: &[u64], inside: u64) -> bool {
    let Some(first) = holes.iter().position(|&row| row != 0) else { return true };
    let last = holes.iter().rposition(|&row| row != 0).unwrap_or(first);
    let anchor = holes[first].trailing_zeros();
    // The last row with a hole must be under the key too.
    (0..key.len().saturating_sub(last - first)).any(|row| {
        let mut bumps = key[row];
        while bumps != 0 {
            let col = bumps.trailing_zeros();
            let (right, left) = (anchor.saturating_sub(col), col.saturating_sub(anchor));
            let fills = |(bumps, holes): (&u64, &u64)| bumps << right >> left & inside == *holes;
            if key[row..].iter().zip(&holes[first..]).all(fills)
                && key[..row].iter().rev().zip(holes[..first].iter().rev()).all(fills)
            {
                return true;
            }
            bumps &= bumps - 1;
        }
        false
    })
}
