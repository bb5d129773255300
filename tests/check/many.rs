//! Many files in one run.

use crate::run::{Desk, solution};

/// A right file, a wrong one, one that crashes and one that does not load.
fn desk() -> Desk {
    let desk = Desk::with("풀이.py", std::fs::read(solution("right/untidy.py")).unwrap());
    desk.write("wrong.py", "def solution(key, lock): return 'yes'");
    desk.write("crash.py", "def solution(key, lock): return key[3]");
    desk.write("broken.py", "def solution(key, lock):");
    desk
}

const CHECK: [&str; 3] = ["check", "--budget", "1e-9"];
const FILES: [&str; 4] = ["풀이.py", "broken.py", "wrong.py", "crash.py"];

#[test]
fn files_that_do_not_load_each_get_a_line() {
    let run = Desk::new().run(&["check", "--json", "a.py", "b\n.go"]);
    run.assert(2, &["a.py: cannot be judged: No such file", r"b\n.go: cannot be judged: only"]);
    let lines = run.json_lines();
    assert!(lines.iter().map(|line| &line["file"]).eq(["a.py", "b\n.go"]));
    assert!(lines.iter().all(|line| line["error"].is_string()));
}

#[test]
#[ignore = "needs python3"]
fn each_file_gets_a_json_line_in_order() {
    let run = desk().run(&[&CHECK[..], &["--json"], &FILES].concat());
    let lines = run.json_lines();
    assert!(lines.iter().map(|line| &line["file"]).eq(FILES), "{run:?}");
    assert_eq!((run.status, &lines[0]["passed"]), (Some(2), &true.into()));
    assert!(lines[1]["error"].as_str().unwrap().contains("IndentationError"));
    assert_eq!(lines[2]["faults"][0]["answered"], "'yes'");
    assert!(lines[3]["faults"][0]["error"].as_str().unwrap().contains("IndexError"));
}

#[test]
#[ignore = "needs python3"]
fn the_table_has_a_row_for_each_file() {
    let parts = [
        "file       verdict  cases  detail\n풀이.py    passed      26\n",
        "\nbroken.py  error        -  IndentationError: ",
        "\nwrong.py   wrong        1  key 3x3, lock 3x3: answered 'yes'\n",
        "\ncrash.py   crash        1  key 3x3, lock 3x3: IndexError: list index out of range\n",
        "\n1 passed, 2 faulty, 1 not checked.",
    ];
    desk().run(&[&CHECK[..], &FILES].concat()).assert(2, &parts);
}

#[test]
#[ignore = "needs python3"]
fn the_status_is_the_highest_even_if_nobody_reads_the_output() {
    let desk = desk();
    for (last, status) in [("풀이.py", 0), ("wrong.py", 1), ("broken.py", 2)] {
        let files = ["--json", "풀이.py", "풀이.py", "풀이.py", last];
        desk.run_unread(&[&CHECK[..], &files].concat()).assert(status, &[]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_fault_that_was_found_outweighs_a_module_that_is_missed_later() {
    let source =
        "def solution(key, lock):\n  if len(lock) > 3: import no_such\n  return 0 in lock[1]";
    let desk = Desk::with("a.py", source);
    let alone = desk.run(&["check", "a.py"]);
    assert!(!alone.out.contains("No other fault"));
    alone.assert(1, &["no holes", "no_such"]);
    desk.run(&["check", "a.py", "a.py"]).assert(1, &["0 passed, 2 faulty, 0 not checked"]);
    assert_eq!(desk.run(&["check", "--json", "a.py"]).json()["complete"], false);
}

#[test]
#[ignore = "needs python3"]
fn a_fault_on_a_lock_with_no_holes_alone_is_counted_apart() {
    let solid = solution("faulty/never_off_the_lock.py");
    let counts = "0 passed, 1 faulty, 1 faulty only on a lock with no holes, 0 not checked.";
    desk().run(&[&CHECK[..], &["wrong.py", &solid]].concat()).assert(1, &[" no-holes ", counts]);
}
