//! A few puzzles of each kind of storage and search, on every code path. They are so few that
//! Miri and an emulated CPU can run them.

use lockfit::{Cpu, Grid, Grids, Key, Keyring, Lock, Part, solution_on, solve_on, solve_pairs_on};

type Rows = Vec<Vec<u8>>;

/// A key, and a lock that it opens turned twice, with its corner on the lock's cell (1, 1).
fn puzzle(key: (usize, usize), lock: (usize, usize)) -> (Rows, Rows) {
    let bump =
        |row: usize, col: usize| (row + 1) * (col + 3) % 7 < 3 || row + col == key.0 + key.1 - 2;
    let under_a_bump = |row: usize, col: usize| {
        (1..=key.0).contains(&row) && (1..=key.1).contains(&col) && bump(key.0 - row, key.1 - col)
    };
    let grid = |(rows, cols), cell: &dyn Fn(usize, usize) -> bool| {
        (0..rows).map(|row| (0..cols).map(|col| u8::from(cell(row, col))).collect()).collect()
    };
    (grid(key, &bump), grid(lock, &|row, col| !under_a_bump(row, col)))
}

#[test]
fn every_way_in_finds_the_planted_placement() {
    let sizes = [
        ((3, 3), (4, 4)),
        ((5, 6), (7, 20)),
        ((4, 12), (6, 9)),
        ((3, 33), (4, 40)),
        ((3, 70), (5, 66)),
    ];
    // The other copies of the searches, on the fastest path alone. Under Miri that is AVX-512.
    let longer = [((3, 18), (4, 20)), ((3, 20), (4, 9)), ((3, 40), (4, 9))];
    for (key, lock) in sizes.into_iter().chain(longer) {
        let is_tested = |&cpu: &Cpu| {
            let is_spared = !sizes.contains(&(key, lock)) || cfg!(miri) && cpu.name() == "sse4";
            cpu == Cpu::detect() || !is_spared
        };
        let (key_rows, lock_rows) = puzzle(key, lock);
        for cpu in Cpu::all().filter(is_tested) {
            let key = Grid::from_rows_on(cpu, Part::Key, &key_rows).unwrap();
            let lock = Grid::from_cells(lock.0, lock.1, &lock_rows.concat()).unwrap();
            let prepared = (Key::new_on(cpu, &key).clone(), Lock::new_on(cpu, &lock));
            let all: Vec<_> = prepared.0.placements(&prepared.1).collect();
            assert!(all.iter().any(|it| (it.turns(), it.row(), it.col()) == (2, 1, 1)), "{cpu:?}");

            assert_eq!(solution_on(cpu, &key_rows, &lock_rows), Ok(true));
            assert_eq!(solve_on(cpu, &key, &lock), Some(all[0]));
            assert_eq!(prepared.0.fit(&prepared.1), Some(all[0]));
            let (keys, locks) = (Grids::from_iter([key]), Grids::from_iter([lock]));
            assert_eq!(solve_pairs_on(cpu, &keys, &locks), Ok(vec![Some(all[0])]));
            if cpu == Cpu::PORTABLE {
                assert!(Keyring::new(keys).matches(&prepared.1).eq([(0, all[0])]));
            }
        }
    }
}

#[test]
fn every_path_that_the_cpu_has_is_listed() {
    #[cfg(target_arch = "x86_64")]
    let paths = [
        ("sse4", is_x86_feature_detected!("sse4.1") && is_x86_feature_detected!("popcnt")),
        ("avx2", is_x86_feature_detected!("avx2")),
        ("avx512", is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("gfni")),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let paths =
        [("neon", cfg!(target_arch = "aarch64")), ("simd128", cfg!(target_feature = "simd128"))];

    let present = paths.into_iter().filter(|&(_, is_present)| is_present).map(|(name, _)| name);
    let expected: Vec<&str> = ["portable"].into_iter().chain(present).collect();
    assert_eq!(Vec::from_iter(Cpu::all().map(Cpu::name)), expected);
    assert_eq!(Cpu::all().last(), Some(Cpu::detect()));
}
