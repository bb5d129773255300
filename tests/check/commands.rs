//! `check -- COMMAND`, and all else that needs no toolchain.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use serde_json::json;

use crate::run::{ALWAYS_TRUE, Desk, LOCKFIT, check_script as check, right_except};

#[test]
fn a_right_command_passes_every_case() {
    let run = check(&["--json", "--seed", "7", "--budget", "600"], r#"exec "$0" solve --brief"#);
    run.assert(0, &[]);
    let line = r#"{"passed":true,"cases":3084,"seed":7,"faults":[],"patterns":[],"complete":true}"#;
    assert_eq!(run.out, format!("{line}\n"));
}

#[test]
fn a_spent_budget_still_reaches_side_20_and_is_told() {
    let desk = Desk::new();
    let script = right_except("never", ":").replace("do case", "do echo \"$line\" >>seen; case");
    let run = desk.run(&["check", "--budget", "1e-9", "--", "sh", "-c", &script, LOCKFIT]);
    run.assert(0, &["answered 26 cases", "not a proof", "slow", "26 of 3084"]);
    assert_eq!(
        check(&["--json", "--budget", "1e-9"], r#"exec "$0" solve --brief"#).json()["complete"],
        false
    );
    let seen = fs::read_to_string(desk.path("seen")).unwrap();
    let last: serde_json::Value = serde_json::from_str(seen.lines().last().unwrap()).unwrap();
    assert_eq!(last["lock"].as_array().unwrap().len(), 20);
}

#[test]
fn a_wrong_answer_is_shrunk_drawn_and_replayed() {
    let script = ALWAYS_TRUE;
    let fault = &check(&["--json"], script).json()["faults"][0];
    assert_eq!((&fault["kind"], &fault["opens"]), (&json!("wrong"), &json!(false)));
    assert_eq!((&fault["answered"], &fault["case"]), (&json!("true"), &json!(3)));
    assert_eq!(fault["key"], json!([[0, 0, 0], [0, 0, 0], [0, 0, 0]]));
    assert_eq!(fault["lock"].to_string().matches('0').count(), 1);

    let parts = [
        "The right answer is false, but the solution answered true",
        "O unfilled hole",
        &format!("lock    {}", fault["lock"]),
        &format!("Replay: lockfit check --seed 1 --budget 600 -- sh -c '{script}'"),
    ];
    check(&["--budget", "600"], script).assert(1, &parts);
}

#[test]
fn a_lock_with_no_holes_is_reported_apart_and_the_search_goes_on() {
    let no_holes = r#"*'"lock":[[1,1,1],[1,1,1],[1,1,1]]}'"#;
    let alone = right_except(no_holes, "echo false");
    check(&["--budget", "0.3"], &alone).assert(1, &["site may not test", "No other fault"]);

    let wide_lock = r#"*'"lock":[['?,?,?,?,?*"#;
    let both = right_except(&format!("{no_holes}|{wide_lock}"), "exit 3");
    let faults = &check(&["--json", "--budget", "0.3"], &both).json()["faults"];
    assert_eq!(faults[0]["lock"].as_array().unwrap().len(), 5);
    assert_eq!(faults[1]["lock"], json!([[1, 1, 1], [1, 1, 1], [1, 1, 1]]));
}

#[test]
fn what_does_not_fail_in_a_fresh_process_is_not_blamed() {
    let script = r#"read -r line; echo "$line" | "$0" solve --brief; read -r line; echo oops"#;
    check(&["--budget", "0.1"], script).assert(0, &["not again in a fresh process"]);
}

#[test]
fn a_command_that_only_ends_is_told_where_a_contest_file_goes() {
    check(&[], "true").assert(1, &["exit status: 0", "A contest file goes before the --"]);
}

#[test]
fn a_crash_shows_its_error_text_as_text() {
    let run = check(&[], r"printf 'no \033[2J luck\n' >&2; exit 3");
    run.assert(1, &["crashed", r"no \u{1b}[2J luck", "exit status: 3"]);
    assert!(!run.out.contains('\x1b'));

    let run = check(&["--json"], r"printf 'no \302\233 luck\n' >&2; exit 3");
    assert_eq!(run.json()["faults"][0]["error"], "no \u{9b} luck\nit ended with exit status: 3");
    assert!(run.out.is_ascii());
}

#[test]
fn hangs_and_floods_are_faults() {
    for (script, timeout, kind) in [
        ("sleep 600", "0.05", "timeout"),
        ("yes >&2", "0.05", "timeout"),
        ("yes ''", "0.05", "timeout"),
        ("yes true", "600", "crash"),
        (r"yes | tr -d '\n'", "600", "crash"),
    ] {
        let run = check(&["--json", "--timeout", timeout], script);
        assert_eq!(run.json()["faults"][0]["kind"], kind, "{script}");
    }
}

#[test]
fn a_command_that_does_not_flush_is_told_so_and_not_blamed() {
    check(&["--timeout", "1"], "cat >/dev/null; echo true").assert(2, &["flush"]);
}

/// Reading the named pipe `alive` ends only when every process that holds it has.
fn desk_with_pipe() -> Desk {
    let desk = Desk::new();
    assert!(Command::new("mkfifo").arg(desk.path("alive")).status().unwrap().success());
    desk
}

fn outlive_children(desk: &Desk, meanwhile: impl FnOnce()) -> String {
    let mut alive = File::open(desk.path("alive")).unwrap();
    meanwhile();
    let mut said = String::new();
    alive.read_to_string(&mut said).unwrap();
    said
}

#[test]
fn children_end_with_the_check() {
    let desk = desk_with_pipe();
    let script = r#"exec 3>alive; (sleep 60; echo survived >&3) & exec "$0" solve --brief"#;
    let mut command = desk.command(&["check", "--json", "--", "sh", "-c", script, LOCKFIT]);
    let mut lockfit = command.stdout(File::create(desk.path("out")).unwrap()).spawn().unwrap();
    assert_eq!(outlive_children(&desk, || assert!(lockfit.wait().unwrap().success())), "");
}

fn signal(name: &str, process: &Child) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_ends_the_children_and_removes_the_files() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // A shell has its background jobs ignore some signals, and lockfit would inherit that.
        let probe = Command::new("sh").args(["-c", &format!("kill -{name} $$")]).status().unwrap();
        if probe.success() && name != "TERM" {
            continue;
        }
        // It stands in for a compiler, so that there is a temporary folder to remove.
        let desk = desk_with_pipe();
        desk.write("a.cpp", "");
        let hang = "exec 3>alive; (sleep 60; echo survived >&3) & wait";
        let mut lockfit = desk.with_tool("clang++", hang, &["check", "a.cpp"]).spawn().unwrap();
        assert_eq!(outlive_children(&desk, || signal(name, &lockfit)), "");
        assert_eq!(lockfit.wait().unwrap().signal(), Some(number));
        desk.assert_tidy();
    }
}

#[test]
fn children_do_not_outlive_a_killed_lockfit() {
    let desk = desk_with_pipe();
    let hang = "read -r line; exec 3>alive; (sleep 60; echo survived >&3) & wait";
    let mut lockfit = desk.command(&["check", "--", "sh", "-c", hang]).spawn().unwrap();
    assert_eq!(outlive_children(&desk, || lockfit.kill().unwrap()), "");
    assert_eq!(lockfit.wait().unwrap().signal(), Some(9));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let desk = Desk::new();
    // The solution signals lockfit itself, which has set up its handlers by then.
    let script = r#"kill -HUP $PPID; kill -INT $PPID; exec "$0" solve --brief"#;
    let mut nohup = Command::new("sh");
    nohup.args(["-c", r#"trap '' HUP INT; exec "$0" check -- sh -c "$1" "$0""#, LOCKFIT, script]);
    desk.finish(&mut nohup).assert(0, &["Passed"]);
}

#[test]
fn a_closed_pipe_hides_no_fault() {
    let bench = ["bench", "--count", "9", "--family", "random", "--lock-size", "5"];
    for flags in [&["check"][..], &["check", "--json"], &bench] {
        let run = Desk::new().run_unread(&[flags, &["--", "sh", "-c", ALWAYS_TRUE]].concat());
        assert_eq!(run.status, Some(1), "{flags:?}");
        assert!(!run.err.contains("pipe"), "{run:?}");
    }
}

#[test]
fn what_cannot_be_run_is_bad_input() {
    let desk = Desk::with("a.kt", "");
    desk.run(&["check", "a.go"]).assert(2, &["a.go", "-- COMMAND"]);
    desk.run(&["check", "absent.py"]).assert(2, &["absent.py", "No such file"]);
    desk.run(&["check", "--", "./absent"]).assert(2, &["./absent", "cannot run"]);
    desk.run(&["check", "tmp"]).assert(2, &["it is a folder"]);
    desk.run(&["check", "a\x1b.py"]).assert(2, &[r"a\u{1b}.py"]);
    desk.run(&["check", "a.kt", "--function", "f()"]).assert(2, &["name alone"]);
    desk.run(&["check"]).assert(2, &["Usage"]);
    desk.run(&["check", "a.kt", "--", "true"]).assert(2, &["cannot be used with"]);
    for seconds in ["0", "nan", "1e99", "soon"] {
        desk.run(&["check", "a.kt", "--timeout", seconds]).assert(2, &["seconds above 0"]);
    }
    desk.finish(desk.command(&["check", "a.kt"]).env("PATH", "")).assert(2, &["kotlinc", "PATH"]);
}
