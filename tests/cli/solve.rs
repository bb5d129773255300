//! `lockfit solve`: its flags and its output.

use std::fs;

use serde_json::Value;

use crate::run::*;

#[test]
fn the_example_files_get_their_answers() {
    for Example { file: path, bytes, expected: case } in examples("inputs") {
        let output = lockfit(&["solve"], bytes);
        let answers =
            output.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let answers: Vec<Value> = answers
            .map(|answer| if answer["error"].is_string() { "error".into() } else { answer })
            .collect();
        assert_eq!(&answers, case["lines"].as_array().unwrap(), "{path}");
        let has_error = answers.contains(&"error".into());
        assert_eq!(
            (output.status, !output.stderr.is_empty()),
            (2 * i32::from(has_error), has_error),
            "{path}"
        );
    }
}

#[test]
fn literals_in_each_style() {
    let solve = |flags: &[&str]| {
        lockfit(&[&["solve", "--key", KEY, "--lock", LOCK], flags].concat(), "").stdout
    };
    assert_eq!(solve(&[]), OPENS);
    assert_eq!(solve(&["--brief"]), "true\n");
    assert_eq!(
        lockfit(&["solve", "--all", "--key", "{{1, 1}}", "--lock", r#"["00","11"]"#], "").stdout,
        "{\"opens\":true,\"turns\":0,\"row\":0,\"col\":0,\"placements\":[[0,0,0],[2,0,0]]}\n"
    );
    assert_eq!(
        lockfit(&["solve", "--all", "--key", "0", "--lock", "0"], "").stdout,
        "{\"opens\":false,\"placements\":[]}\n"
    );
}

#[test]
fn a_bad_literal_is_named() {
    let output = lockfit(&["solve", "--key", KEY, "--lock", "[[1,1],[1]]"], "");
    assert_eq!(
        output.stdout,
        "{\"error\":\"lock row 2 has 1 cell, but row 1 has 2\",\"line\":1}\n"
    );
    assert_eq!(
        (output.status, &*output.stderr),
        (2, "--lock:1: lock row 2 has 1 cell, but row 1 has 2\n")
    );
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for (flags, cause) in [
        (&["--key", KEY][..], "required"),
        (&["--lock-file", "-"], "required"),
        (&["--key", KEY, "--key-file", "-", "--lock", LOCK], "cannot be used with"),
        (&["--key", KEY, "--lock", LOCK, "-"], "cannot be used with"),
        (&["--brief", "--all"], "cannot be used with"),
        (&["--brief", "--expect", "opens"], "cannot be used with"),
        (&["--expect", "Key"], "holds the answer"),
    ] {
        let output = lockfit(&[&["solve"], flags].concat(), sample());
        assert_eq!((output.status, &*output.stdout), (2, ""), "{flags:?}");
        assert!(output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn the_usage_keeps_one_puzzle_apart_from_files() {
    for command in ["solve", "show"] {
        let output = lockfit(&[command, "--key", KEY, "locks.jsonl"], "");
        let lines = Vec::from_iter(output.stderr.lines().filter(|it| it.contains("lockfit")));
        assert!(
            matches!(lines[..], [files, one] if !files.contains("--key") && !one.contains("[FILE]"))
        );
    }
}

#[test]
fn a_file_for_one_grid() {
    let solve = |key: &str| lockfit(&["solve", "--key-file", "-", "--lock", LOCK], key).stdout;
    let savetxt = "# saved\n0 0 0\n1 0 0\n0 1 1\n"
        .replace('0', "_")
        .replace('1', "1.000000000000000000e+00")
        .replace('_', "0.000000000000000000e+00");
    for key in [
        &savetxt,
        "\u{feff}a;b;c\r\n0;0;0\r\n1;0;0\r\n0;1;1\r\n;;\r\n",
        "3 3\n000\n100\n011",
        "key = [[0 0 0]\n [1 0 0]\n [0 1 1]]",
    ] {
        assert_eq!(solve(key), OPENS, "{key}");
    }
    assert!(solve("00\n00\n\n11\n11").contains("a second grid starts here"));
    assert!(solve("Lock:\n01\n10").contains("named as a lock"));
    for frame in [",0,1\n0,1,1\n1,0,1", ",a,b\n0,1,1\n1,0,0", "0,1,2\n1,1,0"] {
        assert!(solve(frame).contains("index=False"), "{frame}");
    }
    for holes_left_empty in ["1,,\n,1,\n,,1", "1\t\t\n\t1\t\n\t\t1", "1;1;\n1;1;"] {
        assert!(solve(holes_left_empty).contains("has empty cells"), "{holes_left_empty}");
    }
    assert!(solve("").contains("there is no grid"));
}

#[test]
fn a_bad_puzzle_shifts_nothing() {
    let input = format!(
        "{}\n{{\"id\":\"b\\u00377\",\"key\":[[1]],\"lock\":[[1,1,1],[1,1,0,1]]}}\n{{\"id\":1.50,\"key\":[[0]],\"lock\":[[0]]}}",
        sample()
    );
    let output = lockfit(&["solve"], &input);
    let cause = "lock row 2 has 4 cells, but row 1 has 3";
    let error = format!("{{\"id\":\"b\\u00377\",\"error\":\"{cause}\",\"line\":3}}\n");
    assert_eq!(output.stdout, format!("{OPENS}{error}{{\"id\":1.50,\"opens\":false}}\n"));
    assert_eq!((output.status, output.stderr), (2, format!("<stdin>:3: {cause}\n")));
    assert_eq!(lockfit(&["solve", "--brief"], &input).stdout, "true\nerror\nfalse\n");
}

#[test]
fn a_users_text_stays_text() {
    let output = lockfit(&["solve"], "[[1,\"\u{1b}c\\]] [[1]]");
    let answer: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(answer["error"], "key row 1, column 2 is \"\\u{1b}c\\, but a cell is 0 or 1");
    assert!(!output.stderr.contains('\u{1b}'));
}

#[test]
fn empty_input_is_a_warning() {
    for input in ["", " \n\n", "\u{feff}", "[]\n"] {
        let output = lockfit(&["solve"], input);
        assert_eq!((output.status, &*output.stdout), (0, ""));
        assert!(output.stderr.contains("warning"));
    }
}

#[test]
fn a_missing_file_does_not_stop_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let [missing, present] =
        ["missing", "present"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&present, sample()).unwrap();
    let output = lockfit(&["solve", &missing, folder.path().to_str().unwrap(), &present], "");
    assert_eq!((output.status, &*output.stdout, output.stderr.lines().count()), (2, OPENS, 2));
    assert!(output.stderr.starts_with(&missing));
}

#[test]
fn the_form_can_be_forced() {
    assert!(lockfit(&["solve", "--form", "rows"], sample()).stdout.contains("no grid here"));
    assert_eq!(
        lockfit(&["solve", "--form", "pasted"], sample().replace("]]", "],]")).stdout,
        OPENS
    );
}

#[test]
fn a_large_puzzle_is_answered_alike_on_any_threads() {
    let puzzle = lockfit(
        &[
            "gen",
            "--count",
            "1",
            "--family",
            "planted",
            "--key-size",
            "1200",
            "--lock-size",
            "70x90",
        ],
        "",
    )
    .stdout;
    let alone = lockfit(&["solve", "--threads", "1"], &puzzle);
    assert!(alone.stdout.contains("\"opens\":true"));
    assert_eq!(lockfit(&["solve", "--threads", "3"], &puzzle), alone);
}

#[test]
fn completions_know_the_flags() {
    assert!(lockfit(&["completions", "bash"], "").stdout.contains("--key-file"));
}

#[test]
fn a_lock_that_stays_shut_gets_its_nearest_placement() {
    let wide = format!("{{\"key\":[[0]],\"lock\":[\"{}\"]}}", "0".repeat(65));
    let text = format!("{}{{\"key\":[[1,0,1]],\"lock\":[[0,0]]}}\n{wide}", sample());
    let nearest = r#"{"opens":false,"nearest":[0,0,-2],"clashes":0,"unfilled":1}"#;
    let stdout = format!("{OPENS}{nearest}\n{{\"opens\":false,\"nearest\":null}}\n");
    assert_eq!(lockfit(&["solve", "--nearest"], text).stdout, stdout);
}
