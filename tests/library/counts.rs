//! How many of all the pairs of a size open, on every code path.

use lockfit::baseline::Method;
use lockfit::generate::Size;
use lockfit::{Cpu, Grid, Key, Lock};
use rayon::prelude::*;

fn every_grid((rows, cols): Size) -> Vec<Grid> {
    let grid = |bits: u64| {
        let masks: Vec<u64> =
            (0..rows).map(|row| bits >> (row * cols) & ((1 << cols) - 1)).collect();
        Grid::from_masks(cols, &masks).unwrap()
    };
    (0..1 << (rows * cols)).map(grid).collect()
}

fn open_pairs(key: Size, lock: Size) -> usize {
    let counts = Vec::from_iter(Cpu::all().map(|cpu| open_pairs_on(cpu, key, lock)));
    assert!(counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    counts[0]
}

fn open_pairs_on(cpu: Cpu, key: Size, lock: Size) -> usize {
    let keys: Vec<Key> = every_grid(key).iter().map(|key| Key::new_on(cpu, key)).collect();
    // A few locks at a time stay in the cache while the keys go by.
    let count = |grids: &[Grid]| {
        let locks: Vec<Lock> = grids.iter().map(|lock| Lock::new_on(cpu, lock)).collect();
        keys.iter().map(|key| locks.iter().filter_map(|lock| key.fit(lock)).count()).sum::<usize>()
    };
    every_grid(lock).par_chunks(256).map(count).sum()
}

#[test]
fn up_to_3x3_in_3x4() {
    assert_eq!(open_pairs((1, 1), (1, 1)), 3);
    assert_eq!(open_pairs((2, 2), (2, 2)), 133);
    assert_eq!(open_pairs((2, 2), (3, 3)), 308);
    assert_eq!(open_pairs((3, 3), (2, 2)), 6_039);
    assert_eq!(open_pairs((2, 3), (3, 2)), 1_108);
    assert_eq!(open_pairs((1, 4), (3, 3)), 283);
    assert_eq!(open_pairs((3, 3), (3, 3)), 20_470);
    assert_eq!(open_pairs((3, 3), (3, 4)), 28_152);
}

#[test]
#[ignore = "68 million pairs"]
fn with_one_4x4() {
    assert_eq!(open_pairs((4, 4), (2, 2)), 912_800);
    assert_eq!(open_pairs((3, 3), (4, 4)), 37_964);
    assert_eq!(open_pairs((4, 4), (3, 3)), 4_172_788);
}

#[test]
#[ignore = "4 billion pairs"]
fn with_two_4x4() {
    assert_eq!(open_pairs((4, 4), (4, 4)), 7_723_743);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "too slow under emulation")]
fn every_solver_of_byte_rows_on_3x3() {
    let grids: Vec<_> = every_grid((3, 3)).iter().map(Grid::to_rows).collect();
    let pairs = || grids.par_iter().flat_map_iter(|key| grids.iter().map(move |lock| (key, lock)));
    assert_eq!(pairs().filter(|(key, lock)| lockfit::solution(key, lock).unwrap()).count(), 20_470);
    for method in Method::ALL {
        let count = pairs().filter(|(key, lock)| method.opens(key, lock).unwrap()).count();
        assert_eq!(count, 20_470, "{method}");
    }
}
