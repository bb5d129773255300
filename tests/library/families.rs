//! The generator keeps each family's promises.

use std::collections::{HashMap, HashSet};

use lockfit::generate::{Family, Generator, Puzzle};
use lockfit::{Grid, Key, Lock, solve};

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

#[test]
fn hard_puzzles_go_evenly_through_the_sizes_and_half_open() {
    let (mut sizes, mut seen, mut counts) = (HashMap::new(), HashSet::new(), [0; 4]);
    for Puzzle { key, lock } in Generator::new(Family::Hard, None, None, 1).unwrap().take(171 * 10)
    {
        *sizes.entry((key.rows(), lock.rows())).or_insert(0) += 1;
        let placements = Vec::from_iter(Key::new(&key).placements(&Lock::new(&lock)).take(2));
        let has_holes = bumps(&lock) < lock.rows() * lock.cols();
        counts[if has_holes { placements.len() } else { 3 }] += 1;
        let room = (lock.rows() - key.rows()) as i32;
        let overhang = |offset: i32| (offset - offset.clamp(0, room)).signum();
        seen.extend(
            placements.first().map(|it| (it.turns(), overhang(it.row()), overhang(it.col()))),
        );
    }
    assert!(sizes.len() == 171 && sizes.values().all(|&count| count == 10));
    assert_eq!(seen.len(), 4 * 3 * 3);
    let [shut, single, several, no_holes] = counts.map(|count| count * 100 / 1710);
    assert!((48..=51).contains(&shut) && single > 40 && several < 5, "{counts:?}");
    assert!((1..4).contains(&no_holes), "{counts:?}");
}

#[test]
fn hard_puzzles_come_in_any_size() {
    let sizes = [(1, 1), (1, 5), (7, 2), (3, 3), (12, 12), (2, 70)];
    for (key, lock) in sizes.into_iter().flat_map(|key| sizes.map(|lock| (key, lock))) {
        let mut open = 0;
        for puzzle in Generator::new(Family::Hard, Some(key), Some(lock), 1).unwrap().take(20) {
            assert_eq!([&puzzle.key, &puzzle.lock].map(|it| (it.rows(), it.cols())), [key, lock]);
            open += usize::from(solve(&puzzle.key, &puzzle.lock).is_some());
        }
        assert!(open > 0 && (open < 20 || lock == (1, 1)), "{key:?} on {lock:?}: {open}");
    }
}
