//! `lockfit::check::solver`, on closures that each have one mistake.

use lockfit::check::{Report, solver};
use lockfit::generate::Dice;
use lockfit::{Grid, Key, Lock, solve};
use serde_json::json;

use crate::run::{Desk, solution};

fn opens(key: &Grid, lock: &Grid) -> bool {
    solve(key, lock).is_some()
}

/// A solver that tries only the placements that `tries` lets through. It gets the turns, and by how
/// many cells the key hangs over the top, the bottom, the left and the right, and the key's side.
fn trying(tries: impl Fn(u8, [i32; 4], i32) -> bool) -> impl Fn(&Grid, &Grid) -> bool {
    move |key, lock| {
        let (side, room) = (key.rows() as i32, (lock.rows() - key.rows()) as i32);
        let is_tried = |it: lockfit::Placement| {
            tries(it.turns(), [-it.row(), it.row() - room, -it.col(), it.col() - room], side)
        };
        lock.to_bits().all() || Key::new(key).placements(&Lock::new(lock)).any(is_tried)
    }
}

/// A solver that takes a placement if `takes` does, given each lock cell's place and its sum.
fn summing(takes: impl Fn(usize, &[(usize, usize, u8)]) -> bool) -> impl Fn(&Grid, &Grid) -> bool {
    move |key, lock| {
        let (m, n, mut key, lock) = (key.rows(), lock.rows(), key.to_rows(), lock.to_rows());
        let square = |side| (0..side).flat_map(move |row| (0..side).map(move |col| (row, col)));
        (0..4).any(|_| {
            key = (0..m).map(|row| (0..m).map(|col| key[m - 1 - col][row]).collect()).collect();
            square(m + n).any(|(down, right)| {
                let bump = |row: usize, col: usize| {
                    key.get((row + m).checked_sub(down)?)?.get((col + m).checked_sub(right)?)
                };
                let sum = |(row, col)| (row, col, bump(row, col).unwrap_or(&0) + lock[row][col]);
                takes(n, &Vec::from_iter(square(n).map(sum)))
            })
        })
    }
}

/// The report's patterns, without their counts.
fn patterns(report: &Report) -> Vec<String> {
    let text = report.to_string();
    let lists = text.split("in common:\n").skip(1);
    let uncounted = |line: &str| {
        Vec::from_iter(line.split_whitespace().filter(|word| word.parse::<u32>().is_err()))
            .join(" ")
    };
    lists.flat_map(|it| it.lines().take_while(|line| !line.is_empty())).map(uncounted).collect()
}

#[track_caller]
fn assert_told(faulty: impl FnMut(&Grid, &Grid) -> bool, endings: &[&str]) {
    let report = solver(faulty);
    let told = patterns(&report);
    assert!(!report.passed() && told.len() == endings.len(), "{report}");
    assert!(told.iter().zip(endings).all(|(line, ending)| line.ends_with(ending)), "{report}");
}

#[test]
fn a_right_solver_passes_every_case() {
    let mut calls = 0;
    let report = solver(|key, lock| {
        calls += 1;
        opens(key, lock)
    });
    assert!(report.passed() && report.faults().is_empty());
    assert!(report.to_string().starts_with(&format!("Passed: the solver answered {calls} cases")));
}

#[test]
fn a_fault_is_small_and_its_report_is_plain_text() {
    let faulty = trying(|turns, _, _| turns != 3);
    let report = solver(&faulty);
    let [fault] = report.faults() else { panic!("{report}") };
    assert!(fault.opens() && !faulty(fault.key(), fault.lock()));
    assert_eq!((fault.key().rows(), fault.lock().rows()), (3, 3));
    let text = report.to_string();
    assert!(text.contains(&format!("from_rows(&{:?})", fault.key().to_rows())), "{text}");
    assert!(!text.contains('\x1b'));
}

#[test]
fn lost_placements_are_named() {
    assert_told(trying(|turns, _, _| turns != 3), &["turned three times clockwise."]);
    assert_told(trying(|turns, _, _| turns == 0), &["left shut need the key turned."]);
    assert_told(
        trying(|_, over, _| over.iter().all(|&it| it <= 0)),
        &["over an edge of the lock."],
    );
    assert_told(trying(|_, [top, _, left, _], _| top.max(left) <= 0), &["top or left edge."]);
    assert_told(
        trying(|_, [.., right], side| right < side - 1),
        &["right edge that one row or column is left on the lock."],
    );
    assert_told(
        trying(|turns, [_, bottom, ..], _| turns != 1 || bottom <= 0),
        &["turned once clockwise.", "hang over the lock's bottom edge."],
    );
}

#[test]
fn overlooked_cells_are_named() {
    assert_told(summing(|_, sums| sums.iter().all(|it| it.2 > 0)), &["a bump on a bump."]);
    assert_told(
        summing(|n, sums| sums.iter().all(|&(row, col, sum)| sum == 1 || row.max(col) == n - 1)),
        &["wrong only along the lock's bottom or right edge."],
    );
    assert_told(
        summing(|n, sums| sums.iter().map(|it| usize::from(it.2)).sum::<usize>() == n * n),
        &["as many clashes as unfilled holes."],
    );
}

#[test]
fn a_mirror_swapped_arguments_and_a_constant_are_named() {
    let flipped =
        |key: &Grid| Grid::from_rows(&Vec::from_iter(key.to_rows().iter().rev())).unwrap();
    assert_told(|key, lock| opens(key, lock) || opens(&flipped(key), lock), &["no turn gives."]);
    assert_told(|key, lock| opens(lock, key), &["The key comes first."]);
    assert_told(|_, _| false, &["answered false on all cases, whether the lock opens or not."]);
}

#[test]
fn a_transpose_used_as_a_turn_is_named() {
    let unturned = trying(|turns, _, _| turns == 0);
    let transposed = |key: &Grid| {
        let (rows, side) = (key.to_rows(), key.rows());
        let column = |col: usize| Vec::from_iter(rows.iter().map(|row| row[col]));
        Grid::from_rows(&Vec::from_iter((0..side).map(column))).unwrap()
    };
    let faulty = |key: &Grid, lock: &Grid| unturned(key, lock) || unturned(&transposed(key), lock);
    assert_told(faulty, &["need the key turned.", "no turn gives."]);
}

#[test]
fn an_overhang_is_not_blamed_while_wrong_openings_are_unexplained() {
    let (inside, mut dice) = (trying(|_, [top, ..], _| top <= 0), Dice::new(1));
    assert_told(|key, lock| inside(key, lock) || dice.below(4) == 0, &[]);
}

/// From a placement's turns, row and column, outermost loop first.
type Rank = fn(u8, i32, i32) -> [i32; 3];

/// Tries placements in the order of their `rank`. The first that fills every hole ends the loops
/// inside the `outer` ones.
fn ending_early(rank: Rank, outer: usize) -> impl Fn(&Grid, &Grid) -> bool {
    move |key, lock| {
        let (m, n, mut key, lock) =
            (key.rows() as i32, lock.rows() as i32, key.to_rows(), lock.to_rows());
        let square =
            |from, to| (from..to).flat_map(move |row| (from..to).map(move |col| (row, col)));
        let mut filling = Vec::new();
        for turns in 0..4 {
            for (top, left) in square(-m, n) {
                let sum = |(row, col): (i32, i32)| {
                    let bump =
                        key.get((row - top) as usize).and_then(|it| it.get((col - left) as usize));
                    lock[row as usize][col as usize] + bump.unwrap_or(&0)
                };
                if square(0, n).all(|cell| sum(cell) > 0) {
                    filling.push((rank(turns, top, left), square(0, n).all(|cell| sum(cell) == 1)));
                }
            }
            key =
                (0..key.len()).map(|col| key.iter().rev().map(|row| row[col]).collect()).collect();
        }
        filling.sort();
        filling.chunk_by(|a, b| a.0[..outer] == b.0[..outer]).any(|run| run[0].1)
    }
}

#[test]
fn an_early_return_is_named_in_any_order_of_placements() {
    let orders: [Rank; 5] = [
        |turns, row, col| [turns.into(), row, col],
        |turns, row, col| [(i32::from(turns) + 3) % 4, row, col],
        |turns, row, col| [-i32::from(turns), col, row],
        |turns, row, col| [row, col, turns.into()],
        |turns, row, col| [turns.into(), -row, -col],
    ];
    for rank in orders {
        assert_told(ending_early(rank, 0), &["may end your search."]);
    }
    for outer in [1, 2] {
        let told = patterns(&solver(ending_early(orders[0], outer)));
        assert!(told.iter().all(|line| line.ends_with("may end your search.")), "{told:?}");
    }
}

#[test]
fn two_mistakes_get_a_small_fault_each_with_its_own_pattern() {
    let (three_turns, no_clash) =
        (trying(|turns, _, _| turns != 3), summing(|_, sums| sums.iter().all(|it| it.2 > 0)));
    let report =
        solver(
            |key, lock| if opens(key, lock) { three_turns(key, lock) } else { no_clash(key, lock) },
        );
    let faults = report.faults().iter().map(|it| (it.opens(), it.lock().rows() <= 4));
    assert_eq!(Vec::from_iter(faults), [(false, true), (true, true)], "{report}");
    let text = report.to_string();
    let (first, second) = text.split_once("Another fault").unwrap();
    assert!(first.contains("a bump on a bump") && !first.contains("three times"), "{text}");
    assert!(second.contains("three times") && !second.contains("a bump on a bump"), "{text}");
}

#[test]
fn one_answer_on_nearly_every_case_is_named() {
    let mut dice = Dice::new(1);
    let seldom = |key: &Grid, lock: &Grid| opens(key, lock) && dice.below(40) == 0;
    assert_told(seldom, &["answered false on of cases, whether the lock opens or not."]);
}

#[test]
fn shrinking_keeps_the_kind_of_crash() {
    let report = solver(|key, lock| {
        assert!(key.to_bits().any(), "no bump");
        assert!(key.rows() == lock.rows(), "row {} is out of range", key.rows());
        opens(key, lock)
    });
    assert!(report.to_string().contains("row 3 is out of range"), "{report}");
}

#[test]
fn a_panic_is_a_crash_with_its_place_and_its_sizes() {
    let report = solver(|key, lock| {
        assert!(lock.rows() < 13, "no room");
        opens(key, lock)
    });
    let text = report.to_string();
    for part in ["crashed:", "library.rs", "no room", "crashed on have a lock side of 13 or more"] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(report.faults()[0].lock().rows(), 13);
}

#[test]
fn failures_at_random_share_nothing() {
    for (seed, one_in) in (0..12).zip([2, 5, 30, 200].into_iter().cycle()) {
        let mut dice = Dice::new(seed);
        assert_told(|key, lock| opens(key, lock) != (dice.below(one_in) == 0), &[]);
    }
}

#[test]
fn the_furthest_overhang_is_missed_at_one_pair_of_sizes() {
    for (edge, sides) in [(3, 17), (9, 9), (19, 20), (20, 20)].into_iter().enumerate() {
        let short = trying(|_, over, side| over[edge] < side - 1);
        let report = solver(|key, lock| {
            if (key.rows(), lock.rows()) == sides { short(key, lock) } else { opens(key, lock) }
        });
        assert!(!report.passed(), "edge {edge} at {sides:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_closure_gets_the_faults_and_patterns_of_the_same_solution_in_a_file() {
    let report = solver(trying(|_, [top, _, left, _], _| top.max(left) <= 0));
    let file = solution("faulty/two_sides.py");
    let verdict = Desk::new().run(&["check", "--json", "--budget", "600", &file]).json();
    let [fault] = report.faults() else { panic!("{report}") };
    assert_eq!(verdict["faults"].as_array().unwrap().len(), 1);
    assert_eq!(verdict["faults"][0]["key"], json!(fault.key().to_rows()));
    assert_eq!(verdict["faults"][0]["lock"], json!(fault.lock().to_rows()));
    let [pattern] = &verdict["patterns"].as_array().unwrap()[..] else { panic!("{verdict}") };
    assert_eq!((&pattern["kind"], patterns(&report).len()), (&json!("overhang"), 1));
    assert!(report.to_string().contains(pattern["text"].as_str().unwrap()), "{report}{verdict}");
}
