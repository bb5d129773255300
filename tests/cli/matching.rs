//! `lockfit match`.

use std::io::{BufRead, BufReader, Write};

use lockfit::generate::{Family, Generator};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::run::*;

const KEYS: &str = "{\"id\":\"bar\",\"key\":[[1,1,1],[0,0,0],[0,0,0]]}\n{\"id\":\"k\\\"\",\"key\":$K}\n{\"key\":$K}\n";
const BOTH: &str = r#"{"keys":[{"index":1,"id":"k\"","turns":1,"row":1,"col":1},{"index":2,"turns":1,"row":1,"col":1}]}"#;

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(expand(text).as_bytes()).unwrap();
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

fn matching(keys: &str, flags: &[&str], locks: &str) -> Output {
    lockfit(&[&["match", path(&file(keys))], flags].concat(), expand(locks))
}

#[test]
fn each_lock_lists_its_keys_with_their_ids() {
    let locks = "{\"id\":7.0,\"lock\":$L}\n{\"lock\":[[0,0,0],[0,1,0],[0,0,0]]}\n";
    let stdout = format!("{{\"id\":7.0,{}\n{{\"keys\":[]}}\n", &BOTH[1..]);
    assert_eq!(matching(KEYS, &[], locks), Output { status: 0, stdout, stderr: String::new() });

    let first = r#"{"id":7.0,"keys":[{"index":1,"id":"k\"","turns":1,"row":1,"col":1}]}"#;
    assert_eq!(matching(KEYS, &["--first"], locks).stdout, format!("{first}\n{{\"keys\":[]}}\n"));
}

#[test]
fn every_form_gives_keys_and_locks_and_the_other_grid_is_ignored() {
    let expected = "{\"keys\":[{\"index\":0,\"turns\":1,\"row\":1,\"col\":1}]}\n";
    for (keys, locks) in [
        ("{\"key\":$K,\"lock\":[[2]]}", "{\"key\":\"none\",\"lock\":$L}"),
        ("[\n{\"key\":\n$K}\n]", "[\n{\"lock\":\n$L}\n]"),
        ("name,key\nhook,\"$K\"\n", "lock,key\n\"$L\",\n"),
        ("key = $K\nlock = $L", "key = $K\nlock = $L"),
        ("$K", "$L"),
        ("000\n100\n011\n", "1 1 1\n1 1 0\n1 0 1\n"),
    ] {
        let output = matching(keys, &[], locks);
        assert_eq!((output.status, &*output.stdout), (0, expected), "{keys}\n{output:?}");
    }
}

#[test]
fn each_form_flag_is_for_its_own_files() {
    let (keys, locks) = ("id,key\nk,\"$K\"\n", "{\"lock\":$L}\n");
    assert_eq!(matching(keys, &["--form", "jsonl", "--keys-form", "csv"], locks).status, 0);
    for (flags, cause) in
        [(["--form", "csv"], "no header"), (["--keys-form", "jsonl"], "a JSON object")]
    {
        let output = matching(keys, &flags, locks);
        assert!(output.status == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn a_bad_lock_gets_an_error_line_and_shifts_nothing() {
    let output = matching(
        KEYS,
        &[],
        "{\"lock\":$L}\n{\"id\":5,\"lock\":[[1,1],[1]]}\n{\"key\":$K}\n{\"lock\":$L}\n",
    );
    let lines: Vec<_> = output.stdout.lines().collect();
    assert_eq!((output.status, lines.len(), lines[0], lines[3]), (2, 4, BOTH, BOTH));
    assert!(lines[1].starts_with(r#"{"id":5,"error":"lock row 2 has 1 cell"#), "{output:?}");
    assert!(lines[2].contains("a key but no") && lines[2].ends_with(r#""line":3}"#));
}

#[test]
fn bad_keys_end_the_run_before_any_answer() {
    let output = matching("{\"key\":$K}\n{\"key\":[[2]]}\n{\"lock\":$L}\n", &[], "{\"lock\":$L}");
    assert_eq!((output.status, &*output.stdout), (2, ""));
    assert!(output.stderr.contains(":2: key") && output.stderr.contains(":3: "), "{output:?}");

    let output = lockfit(&["match", "no-such-keys"], expand("{\"lock\":$L}"));
    assert_eq!((output.status, &*output.stdout), (2, ""));
    assert!(output.stderr.starts_with("no-such-keys: "), "{output:?}");
}

#[test]
fn no_keys_is_a_warning_and_opens_nothing() {
    let output = matching("", &[], "{\"lock\":$L}");
    assert_eq!((output.status, &*output.stdout), (0, "{\"keys\":[]}\n"));
    assert!(output.stderr.contains("warning: there is no key in it"), "{output:?}");
}

#[test]
fn standard_input_gives_the_keys_or_the_locks_but_not_both() {
    let locks = file("{\"lock\":$L}");
    let output = lockfit(&["match", "-", path(&locks), path(&locks)], expand(KEYS));
    assert_eq!(output.stdout, format!("{BOTH}\n{BOTH}\n"));
    for flags in [&["match", "-"][..], &["match", "-", path(&locks), "-"]] {
        let output = lockfit(flags, expand(KEYS));
        assert!(output.status == 2 && output.stderr.contains("cannot both"), "{output:?}");
    }
}

#[test]
fn a_lock_is_answered_before_the_next_is_sent() {
    let keys = file(KEYS);
    let mut child = command(&["match", path(&keys)]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for _ in 0..3 {
        stdin.write_all(expand("{\"lock\":$L}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), BOTH);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn the_answers_are_those_of_solve_on_any_number_of_threads() {
    let puzzles: Vec<_> = Generator::new(Family::Mixed, None, None, 1).unwrap().take(900).collect();
    let record = |it: &lockfit::generate::Puzzle| {
        format!("{}\n", json!({"key": it.key.to_rows(), "lock": it.lock.to_rows()}))
    };
    let records = file(&puzzles.iter().map(record).collect::<String>());
    let keys_that_open = |lock| -> Value {
        let found = puzzles.iter().enumerate().filter_map(|(index, it)| {
            let at = lockfit::solve(&it.key, lock)?;
            Some(json!({"index": index, "turns": at.turns(), "row": at.row(), "col": at.col()}))
        });
        json!({"keys": found.collect::<Value>()})
    };
    let expected: Vec<_> = puzzles.iter().map(|it| keys_that_open(&it.lock)).collect();
    for threads in ["1", "4"] {
        let output = lockfit(&["match", path(&records), path(&records), "--threads", threads], "");
        let lines = output.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert!(lines.eq(expected.iter().cloned()), "on {threads} threads");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn it_runs_on_one_thread_if_no_other_can_start() {
    let (keys, no_such_stack) = (file(KEYS), (1_u64 << 60).to_string());
    let mut command = command(&["match", path(&keys), "--threads", "2"]);
    let output = feed(command.env("RUST_MIN_STACK", no_such_stack), expand("{\"lock\":$L}"));
    assert_eq!((output.status, output.stdout.trim_end()), (0, BOTH));
}

#[test]
#[cfg(target_os = "linux")]
fn keys_that_do_not_fit_in_memory_are_refused() {
    let some =
        lockfit(&["gen", "--count", "1000", "--key-size", "12", "--lock-size", "2"], "").stdout;
    let (lock, long_id) =
        (file("{\"lock\":$L}"), format!("{{\"id\":\"{}\",\"key\":$K}}\n", "x".repeat(1 << 20)));
    // In turn there is room, none for the index, and none for the keys themselves.
    for (keys, status) in
        [(some.clone(), 0), (some.repeat(150), 2), (expand(&long_id).repeat(80), 2)]
    {
        let mut capped = std::process::Command::new("sh");
        let script = "ulimit -v 80000; exec \"$0\" match - \"$1\" --threads 1";
        capped.args(["-c", script, env!("CARGO_BIN_EXE_lockfit"), path(&lock)]);
        let piped = std::process::Stdio::piped;
        let output = feed(capped.stdin(piped()).stdout(piped()).stderr(piped()), keys);
        let is_told = output.stderr.contains("not enough memory");
        assert_eq!((output.status, is_told), (status, status == 2), "{}", output.stderr);
    }
}
