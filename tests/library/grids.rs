//! `Grids`, and batches of them.

use lockfit::bitvec::prelude::*;
use lockfit::generate::{Family, Generator};
use lockfit::{Cpu, Error, Grid, Grids, solve, solve_cells, solve_pairs, solve_pairs_on};

use crate::case::*;

fn assert_solves_as_solve_does(keys: &Grids, locks: &Grids, pairs: &[(Grid, Grid)]) {
    assert!(keys.iter().zip(locks.iter()).eq(pairs.iter().cloned()));
    let expected = Ok(pairs.iter().map(|(key, lock)| solve(key, lock)).collect());
    for cpu in Cpu::all() {
        assert_eq!(solve_pairs_on(cpu, keys, locks), expected, "{cpu:?}");
    }
    #[cfg(feature = "rayon")]
    assert_eq!(lockfit::par_solve_pairs(keys, locks), expected);
}

#[test]
fn of_mixed_sizes_at_every_length() {
    fn at_every_length<S: Sizes>(cases: Vec<Case<S>>) {
        let pairs: Vec<_> = cases.iter().map(Case::grids).collect();
        let (mut keys, mut locks) = (Grids::new(), Grids::new());
        assert_solves_as_solve_does(&keys, &locks, &[]);
        for (last, (key, lock)) in pairs.iter().enumerate() {
            keys.push(key);
            locks.push(lock.clone());
            assert_solves_as_solve_does(&keys, &locks, &pairs[..=last]);
        }
        assert_eq!(keys, pairs.into_iter().map(|(key, _)| key).collect());
    }
    check(100, at_every_length::<Squares> as fn(_));
    check(40, at_every_length::<KeyWithinLock> as fn(_));
    check(40, at_every_length::<Tiny> as fn(_));
    check(20, at_every_length::<SmallLock> as fn(_));
    check(20, at_every_length::<UpTo130> as fn(_));
}

fn cells(grids: &Grids) -> Vec<u8> {
    grids.iter().flat_map(|grid| grid.to_rows().concat()).collect()
}

/// The grids as each constructor of one size makes them.
fn by_every_constructor(rows: usize, cols: usize, grids: &[&Rows]) -> Grids {
    let cells: Vec<u8> = grids.iter().flat_map(|grid| grid.concat()).collect();
    let from_cells = Grids::from_cells(rows, cols, &cells).unwrap();
    let bits: BitVec<u8, Msb0> = [1].iter().chain(&cells).map(|&cell| cell == 1).collect();
    assert_eq!(Grids::from_bits(rows, cols, &bits[1..]).unwrap(), from_cells);
    if cols <= 64 {
        let mask = |row: &[u8]| row.iter().rev().fold(0, |mask, &cell| mask << 1 | u64::from(cell));
        let masks: Vec<u64> = cells.chunks(cols).map(mask).collect();
        assert_eq!(Grids::from_masks(rows, cols, &masks).unwrap(), from_cells);
    }
    from_cells
}

#[test]
fn of_one_size_from_every_constructor() {
    fn same<S: Sizes>(seed: u64, count: u8) {
        let g = &mut quickcheck::Gen::from_size_and_seed(64, seed);
        let (key, lock) = S::draw(g);
        let cases: Vec<_> = (0..count % 40).map(|_| Case::<S>::of_sizes(g, key, lock)).collect();
        let keys =
            by_every_constructor(key.0, key.1, &Vec::from_iter(cases.iter().map(|it| &it.key)));
        let locks =
            by_every_constructor(lock.0, lock.1, &Vec::from_iter(cases.iter().map(|it| &it.lock)));
        assert_solves_as_solve_does(&keys, &locks, &Vec::from_iter(cases.iter().map(Case::grids)));
        let [key_cells, lock_cells] = [&keys, &locks].map(cells);
        assert_eq!(solve_cells(key, &key_cells, lock, &lock_cells), solve_pairs(&keys, &locks));
    }
    check(300, same::<Squares> as fn(_, _));
    check(100, same::<KeyWithinLock> as fn(_, _));
    check(100, same::<Tiny> as fn(_, _));
    check(60, same::<UpTo130> as fn(_, _));
}

#[test]
fn an_error_says_which_grid() {
    let message = |result: Result<Grids, Error>| result.unwrap_err().to_string();
    for (side, bad) in [(1, 0), (3, 999), (20, 20), (20, 21), (20, 999), (33, 7), (70, 7)] {
        let mut cells = vec![1; 1000.min(bad + 30) * side * side];
        cells[(bad + 1) * side * side - 1] = 2;
        let expected =
            format!("grid {}, row {side}, column {side} is 2, but a cell is 0 or 1", bad + 1);
        assert_eq!(message(Grids::from_cells(side, side, &cells)), expected);
    }
    assert_eq!(
        message(Grids::from_masks(2, 3, &[7, 7, 7, 9])),
        "grid 2, row 2 has a bump in column 4, past its last column"
    );
    assert_eq!(message(Grids::from_cells(2, 3, &[0; 17])), "grid 3 has only 5 of its 6 cells");
    assert_eq!(message(Grids::from_masks(2, 3, &[0; 3])), "grid 2 has only 3 of its 6 cells");
    assert_eq!(message(Grids::from_bits(2, 2, bits![0; 3])), "grid 1 has only 3 of its 4 cells");
    assert_eq!(message(Grids::from_masks(1, 65, &[])), "a mask holds 64 columns, not 65");
    assert_eq!(message(Grids::from_cells(0, 3, &[])), "grid has no rows");
    assert!(matches!(Grids::from_cells(usize::MAX, 2, &[]), Err(Error::Size { .. })));
}

#[test]
fn flat_bytes_of_many_pieces() {
    for (key, lock, count) in [(3, 3, 1100), (20, 20, 600), (13, 9, 600), (70, 70, 40), (9, 400, 3)]
    {
        let puzzles = Generator::squares(Family::Mixed, key, lock, 1).unwrap().take(count);
        let (keys, locks): (Grids, Grids) = puzzles.map(|it| (it.key, it.lock)).unzip();
        let [mut key_cells, mut lock_cells] = [&keys, &locks].map(cells);
        let solve = |keys: &[u8], locks: &[u8]| solve_cells((key, key), keys, (lock, lock), locks);
        assert_eq!(solve(&key_cells, &lock_cells), solve_pairs(&keys, &locks));

        // The first bad puzzle is named, and in it the key.
        let fault = |part: &str, index: usize| {
            format!("{part} {index}, row 1, column 2 is 9, but a cell is 0 or 1")
        };
        key_cells[(count - 1) * key * key + 1] = 9;
        lock_cells[(count - 2) * lock * lock + 1] = 9;
        assert_eq!(
            solve(&key_cells, &lock_cells).unwrap_err().to_string(),
            fault("lock", count - 1)
        );
        key_cells[(count - 2) * key * key + 1] = 9;
        assert_eq!(
            solve(&key_cells, &lock_cells).unwrap_err().to_string(),
            fault("key", count - 1)
        );
    }
}

#[test]
fn flat_bytes_of_a_wrong_size_or_length() {
    let message =
        |lock, cells: &[u8]| solve_cells((1, 1), &[1], lock, cells).unwrap_err().to_string();
    assert_eq!(message((0, 2), &[]), "lock has no rows");
    assert_eq!(message((1, 2), &[0; 3]), "lock 2 has only 1 of its 2 cells");
    assert_eq!(message((1, 2), &[0; 4]), "the number of keys is 1, but the number of locks is 2");
    assert_eq!(solve_cells((1, 1), &[], (2, 2), &[]), Ok(vec![]));
}

#[test]
fn unequal_lengths_are_refused() {
    let (one, none) = (Grids::from_cells(1, 1, &[1]).unwrap(), Grids::default());
    let error = solve_pairs(&one, &none).unwrap_err();
    assert_eq!(error.to_string(), "the number of keys is 1, but the number of locks is 0");
    #[cfg(feature = "rayon")]
    assert_eq!(lockfit::par_solve_pairs(&one, &none), Err(error));
}

#[test]
fn cleared_grids_start_anew() {
    let mut grids = Grids::from_cells(40, 1, &[1; 80]).unwrap();
    grids.extend([Grid::from_rows(&[[1, 0]]).unwrap()]);
    assert_eq!((grids.len(), grids.get(3)), (3, None));
    grids.clear();
    assert!(grids.is_empty() && grids == Grids::new());
}
