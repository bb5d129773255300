//! The generator keeps each family's promises.

use std::collections::HashSet;

use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Grid, solve};

fn puzzles(family: Family, side: usize) -> impl Iterator<Item = Puzzle> {
    Generator::squares(family, side, side, 1).unwrap().take(2000)
}

fn bumps(grid: &Grid) -> usize {
    grid.to_bits().count_ones()
}

#[test]
fn planted_puzzles_open_at_every_turn_and_overhang() {
    let mut seen = HashSet::new();
    for Puzzle { key, lock } in Generator::squares(Family::Planted, 8, 12, 1).unwrap().take(2000) {
        assert!(bumps(&lock) < 144);
        let placement = solve(&key, &lock).unwrap();
        let overhang = |offset: i32| i32::from(offset > 4) - i32::from(offset < 0);
        seen.insert((placement.turns(), overhang(placement.row()), overhang(placement.col())));
    }
    assert_eq!(seen.len(), 4 * 3 * 3);
}

#[test]
fn near_misses_keep_a_hole_and_mostly_stay_shut() {
    for family in [Family::NearMiss, Family::Sparse, Family::Periodic] {
        assert!(puzzles(family, 3).all(|puzzle| bumps(&puzzle.lock) < 9));
        let open =
            puzzles(family, 20).filter_map(|puzzle| solve(&puzzle.key, &puzzle.lock)).count();
        assert!((1..700).contains(&open), "{family}: {open}");
    }
}

#[test]
fn keys_have_their_densities() {
    let percent = |family| {
        puzzles(family, 20).map(|puzzle| bumps(&puzzle.key)).sum::<usize>() as f64 / 8000.0
    };
    assert!((49.5..50.5).contains(&percent(Family::Random)));
    assert!((1.8..2.2).contains(&percent(Family::Sparse)));
}

#[test]
fn edge_puzzles_reach_every_extreme() {
    let counts: HashSet<_> =
        puzzles(Family::Edge, 5).map(|p| (bumps(&p.key), bumps(&p.lock))).collect();
    for extreme in [(0, 0), (0, 25), (25, 0), (25, 25), (1, 24)] {
        assert!(counts.contains(&extreme), "{extreme:?}");
    }
}

#[test]
fn sizes_left_out_are_the_contests() {
    let generator = Generator::new(Family::Mixed, None, None, 1).unwrap();
    let sides: HashSet<_> = generator.take(8000).map(|p| (p.key.rows(), p.lock.cols())).collect();
    assert_eq!(sides, (3..=20).flat_map(|lock| (3..=lock).map(move |key| (key, lock))).collect());
}

#[test]
fn impossible_sizes_are_refused() {
    let error = |family, key, lock| Generator::squares(family, key, lock, 1).unwrap_err();
    assert!(matches!(
        error(Family::Sparse, 3, 1),
        lockfit::Error::OneCellLock { family: "sparse", .. }
    ));
    assert_eq!(
        error(Family::Random, 8193, 3).to_string(),
        "key has 8193 rows, but the limit is 8192"
    );
}
