//! A solution for each known way to go wrong is caught, and no right one is blamed.
//!
//! `SEEDS="$(seq 20)"` in the environment runs other seeds than 1.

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

/// The verdicts on `files`, for each seed.
fn verdicts(files: &[String], flags: &[&str]) -> Vec<Vec<Value>> {
    let seeds = std::env::var("SEEDS").unwrap_or_else(|_| "1".to_owned());
    let files = Vec::from_iter(files.iter().map(String::as_str));
    let run =
        |seed| Desk::new().run(&[&["check", "--json", "--seed", seed], flags, &files].concat());
    let verdicts: Vec<_> = seeds.split_whitespace().map(|seed| run(seed).json_lines()).collect();
    assert!(!verdicts.is_empty(), "SEEDS names no seed");
    assert!(verdicts.iter().all(|lines| lines.len() == files.len()), "{verdicts:?}");
    verdicts
}

fn faulty_files() -> [String; FAULTY.len()] {
    FAULTY.map(|(name, ..)| solution(&format!("faulty/{name}.py")))
}

#[test]
#[ignore = "needs python3"]
fn every_faulty_solution_is_caught_and_shrunk_with_no_budget_at_all() {
    for verdicts in verdicts(&faulty_files(), &["--budget", "1e-9"]) {
        for ((name, no_holes, side), verdict) in FAULTY.into_iter().zip(verdicts) {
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
#[ignore = "needs python3"]
fn a_saved_set_catches_each_solution_that_it_was_made_from() {
    let desk = Desk::new();
    let mut files = faulty_files().to_vec();
    files.push(solution("listed/one_size_pair.py"));
    let files = Vec::from_iter(files.iter().map(String::as_str));
    let check = |flags: &[&str]| desk.run(&[&["check", "--json"], flags, &files].concat());
    check(&["--save", "set.jsonl", "--budget", "6"]).assert(1, &[]);
    let saved = desk.read("set.jsonl").lines().count() as u64;

    let verdicts = check(&["--puzzles", "set.jsonl", "--budget", "1e-9"]).json_lines();
    assert_eq!(verdicts.len(), files.len());
    for verdict in verdicts {
        assert!(verdict["faults"][0]["case"].as_u64().unwrap() <= saved, "{verdict}");
    }
}

#[test]
#[ignore = "needs python3, node, clang++, a JDK and kotlinc"]
fn no_right_solution_is_blamed() {
    let names = [
        "untidy.kt",
        "textbook.py",
        "untidy.py",
        "untidy.js",
        "untidy.ts",
        "untidy.cpp",
        "Untidy.java",
        "notebook.ipynb",
        "write_up.md",
    ];
    let files = names.map(|name| solution(&format!("right/{name}")));
    for verdict in verdicts(&files, &["--budget", "4"]).concat() {
        assert_eq!(verdict["passed"], true, "{verdict}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_first_200_hard_puzzles_expose_every_faulty_solution() {
    // Small puzzles first, and only up to the first wrong answer, since some solutions are slow.
    const EXPOSES: &str = "import json, runpy, sys
solution = runpy.run_path(sys.argv[1])['solution']
cases = sorted(map(json.loads, open('hard')), key=lambda it: len(it['key']) * len(it['lock']))
sys.exit(3 * any(solution(it['key'], it['lock']) != it['opens'] for it in cases))";
    let desk = Desk::new();
    desk.write("hard", desk.run(&["gen", "--family=hard", "--count=200", "--answers"]).out);
    for file in faulty_files() {
        let mut python = std::process::Command::new("python3");
        let status = python.args(["-c", EXPOSES, &file]).current_dir(desk.path("")).status();
        assert_eq!(status.unwrap().code(), Some(3), "{file}");
    }
}
