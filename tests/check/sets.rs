//! `--save` and `--puzzles`.

use serde_json::json;

use crate::run::{ALWAYS_TRUE, Desk, right_except};

const RIGHT: &str = r#"exec "$0" solve --brief"#;

#[test]
fn a_counterexample_is_saved_and_runs_first() {
    let desk = Desk::new();
    let fault = &desk.check_script(&["--json", "--save", "set"], ALWAYS_TRUE).json()["faults"][0];
    let (key, lock) = (&fault["key"], &fault["lock"]);
    assert_eq!(desk.read("set"), format!("{{\"key\":{key},\"lock\":{lock},\"opens\":false}}\n"));
    desk.check_script(&["--puzzles", "set"], ALWAYS_TRUE).assert(1, &["case 1.", "--puzzles set"]);
    desk.check_script(&["--puzzles", "set"], RIGHT).assert(0, &["3085 cases"]);

    desk.run(&["check", "absent.py", "--save", "set"]).assert(2, &[]);
    assert_eq!(desk.read("set").lines().count(), 1);
}

#[test]
fn a_set_keeps_its_cases_and_gains_each_new_one_once() {
    let own = r#"{"key": ["100","000","000"], "lock": ["111","101","111"], "opens": true}"#;
    let desk = Desk::with("set", own);
    desk.check_script(&["--save", "set"], ALWAYS_TRUE).assert(1, &[]);
    let grown = desk.read("set");
    assert!(matches!(Vec::from_iter(grown.lines())[..], [first, _] if first == own), "{grown}");
    for (script, status) in [(ALWAYS_TRUE, 1), (RIGHT, 0)] {
        desk.check_script(&["--save", "set"], script).assert(status, &[]);
        assert_eq!(desk.read("set"), grown);
    }
}

#[test]
fn a_pass_starts_an_empty_set() {
    let desk = Desk::new();
    desk.check_script(&["--save", "set"], RIGHT).assert(0, &[]);
    assert_eq!(desk.read("set"), "");
    desk.check_script(&["--puzzles", "set"], RIGHT).assert(0, &["no puzzle", "3084 cases"]);
}

#[test]
fn the_users_own_cases_all_run_whatever_the_budget() {
    let lock = json!([[1, 0, 1], [0, 1, 0], [1, 0, 1]]);
    let usual = "key = [[1,1,1],[1,1,1],[1,1,1]]\nlock = [[0,1,1],[1,1,1],[1,1,1]]\n".repeat(30);
    let desk = Desk::with("mine.txt", format!("{usual}key = {lock}\nlock = {lock}\n"));
    let script = right_except(&format!("*'{lock}}}'"), "echo true");
    let run = desk.check_script(&["--json", "--budget", "1e-9", "--puzzles", "mine.txt"], &script);
    assert_eq!((&run.json()["cases"], &run.json()["faults"][0]["lock"]), (&json!(31), &lock));
}

#[test]
fn a_puzzle_that_is_bad_or_not_of_contest_size_is_refused() {
    for (key, cause) in [
        (r#"["1"]"#, "set:1: the key is 1x1"),
        (r#"["1111","1111","1111","1111"]"#, "the key is 4x4 and the lock 3x3"),
        (r#"["111","11"]"#, "nothing was checked"),
    ] {
        let desk = Desk::with("set", format!(r#"{{"key":{key},"lock":["111","101","111"]}}"#));
        desk.check_script(&["--puzzles", "set"], ALWAYS_TRUE).assert(2, &[cause]);
    }
}
