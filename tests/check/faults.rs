//! A solution for each known way to go wrong is caught, and no right one is blamed.
//!
//! `SEEDS="$(seq 20)"` in the environment runs other seeds than 1.

use std::time::Instant;

use lockfit::baseline::Method;
use serde_json::{Value, from_value};

use crate::run::{Desk, solution};

/// Each file, whether its fault needs a lock with no holes, and the lock side to shrink it to.
const FAULTY: [(&str, bool, usize); 11] = [
    ("never_off_the_lock", true, 4),
    ("fixed_board", true, 20),
    ("bounding_box", false, 4),
    ("forgotten_clash", false, 4),
    ("trimmed_key", false, 4),
    ("one_short", false, 4),
    ("two_sides", false, 4),
    ("off_centre", false, 4),
    ("equal_counts", false, 4),
    ("same_size", false, 4),
    ("joined_digits", false, 20),
];

/// The verdict on `file` with default flags, for each seed.
fn verdicts(file: &str) -> Vec<Value> {
    let seeds = std::env::var("SEEDS").unwrap_or_else(|_| "1".to_owned());
    let verdict = |seed| {
        let start = Instant::now();
        let json = Desk::new().run(&["check", "--json", "--seed", seed, &solution(file)]).json();
        let side = json["faults"][0]["lock"].as_array().map_or(0, Vec::len);
        println!(
            "{file} seed {seed}: {} cases, side {side}, {:.1?}",
            json["cases"],
            start.elapsed()
        );
        json
    };
    let verdicts: Vec<_> = seeds.split_whitespace().map(verdict).collect();
    assert!(!verdicts.is_empty(), "SEEDS names no seed");
    verdicts
}

#[test]
#[ignore = "needs python3"]
fn every_faulty_solution_is_caught_and_shrunk() {
    for (name, no_holes, side) in FAULTY {
        for verdict in verdicts(&format!("faulty/{name}.py")) {
            let fault = &verdict["faults"][0];
            assert_eq!(fault["kind"], "wrong", "{name}: {verdict}");
            let [key, lock] = ["key", "lock"]
                .map(|part| from_value::<Vec<Vec<u8>>>(fault[part].clone()).unwrap());
            assert!(
                (3..=lock.len()).contains(&key.len()) && lock.len() <= side,
                "{name}: {verdict}"
            );
            assert_eq!(!lock.concat().contains(&0), no_holes, "{name}: {verdict}");
            assert_eq!(fault["opens"], Method::Naive.opens(&key, &lock).unwrap());
        }
    }
}

#[test]
#[ignore = "needs python3, node, g++, a JDK and kotlinc"]
fn no_right_solution_is_blamed() {
    for name in ["textbook.py", "untidy.py", "untidy.js", "untidy.cpp", "Untidy.java", "untidy.kt"]
    {
        for verdict in verdicts(&format!("right/{name}")) {
            assert_eq!(verdict["passed"], true, "{name}: {verdict}");
        }
    }
}
