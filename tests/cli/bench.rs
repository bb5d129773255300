//! `lockfit bench`: what it reports, never how fast.

use serde_json::Value;

use crate::run::*;

const SMALL: [&str; 9] =
    ["bench", "--count", "40", "--family", "planted", "--key-size", "3", "--lock-size", "5"];

fn lines(output: &Output) -> Vec<Value> {
    output.stdout.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_solver_gets_a_json_line() {
    let output = lockfit(&[&SMALL[..], &["--json"]].concat(), "");
    let solvers = Vec::from_iter(
        lines(&output).iter().map(|line| line["solver"].as_str().unwrap().to_owned()),
    );
    assert_eq!(
        solvers.join(" "),
        "naive padded-sum hole-count shift-and-slide row-scan anchored \
         lockfit-bytes lockfit-packed lockfit-prepared lockfit-batch lockfit-pairs"
    );
    assert!(
        output
            .stdout
            .starts_with(r#"{"solver":"naive","family":"planted","puzzles":40,"ns_per_puzzle":"#)
    );
    assert!(
        lines(&output)
            .iter()
            .all(|line| line["right"] == true && line["ns_per_puzzle"].as_f64() > Some(0.0))
    );
    assert_eq!(output.status, 0);
}

#[test]
fn baselines_that_do_not_take_the_users_puzzles_are_left_out() {
    let output = lockfit(&["bench", "--puzzles", "-"], "[[1,1]] [[0],[0]]");
    assert!(output.stdout.contains("1 puzzles, key 1×2, lock 2×1"), "{output:?}");
    assert!(output.stdout.contains(lockfit::Cpu::detect().name()));
    assert!(output.stdout.lines().any(|line| line.split_whitespace().eq(["padded-sum", "-"])));
    assert!(output.stderr.contains("padded-sum is left out: it takes only square grids"));
    assert_eq!(output.status, 0);
}

#[test]
fn bad_puzzles_are_not_timed() {
    for input in ["", "[[2]] [[1]]"] {
        let output = lockfit(&["bench", "--puzzles", "-"], input);
        assert_eq!((output.status, &*output.stdout), (2, ""));
    }
}

#[test]
#[cfg(unix)]
fn a_command_is_checked_and_its_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    let bench = |answer: &str| {
        let script = format!("while read -r line; do echo {answer}; done # \"<&>");
        lockfit(
            &[&SMALL[..], &["--json", "--svg", chart.to_str().unwrap(), "--", "sh", "-c", &script]]
                .concat(),
            "",
        )
    };

    let right = bench("true");
    assert_eq!((right.status, &lines(&right)[11]["right"]), (0, &true.into()));
    let chart_text = std::fs::read_to_string(&chart).unwrap();
    assert!(chart_text.contains("&lt;&amp;&gt;") && chart_text.contains(">lockfit-packed<"));

    let wrong = bench("false");
    assert_eq!((wrong.status, &lines(&wrong)[11]["right"]), (1, &false.into()));
    assert!(wrong.stderr.contains("on puzzle 1 answered false"));
    let ([right, wrong], notes) = ([&right, &wrong].map(|it| lines(it).remove(11)), &wrong.stderr);
    assert_eq!(right["overall_ns_per_puzzle"], right["ns_per_puzzle"]);
    assert!(wrong["overall_ns_per_puzzle"].is_null() && right.get("failed_on").is_none());
    let first = &lines(&lockfit(&[&["gen"], &SMALL[1..]].concat(), ""))[0];
    assert_eq!(wrong["failed_on"]["lock"], first["lock"]);
    assert!(notes.contains(&format!("\n  lock    {}\n  result  true", first["lock"])), "{notes}");
    let chart_text = std::fs::read_to_string(&chart).unwrap();
    assert!(chart_text.contains(">FAULT") && chart_text.contains("&lt;&amp;&gt;"));
    assert!(chart_text.contains(">puzzles run<") && chart_text.contains(">40<"));
}

#[test]
fn nothing_is_timed_if_no_solution_loads() {
    let output = lockfit(&["bench", "absent.py"], "");
    assert_eq!((output.status, &*output.stdout), (2, ""));
    assert!(output.stderr.contains("absent.py: "), "{output:?}");
}

#[test]
#[cfg(unix)]
fn a_file_that_does_not_load_gets_its_row_and_the_others_go_on() {
    let other = ["--", env!("CARGO_BIN_EXE_lockfit"), "solve", "--brief"];
    let output = lockfit(&[&SMALL[..], &["--json", "absent.py"], &other].concat(), "");
    let lines = lines(&output);
    assert_eq!((output.status, lines.len(), &lines[11]["solver"]), (2, 13, &"absent.py".into()));
    assert!(lines[11]["error"].is_string() && output.stderr.contains("absent.py: "));
}

#[test]
#[cfg(unix)]
fn the_tables_are_ranked_and_end_with_what_has_no_time() {
    let slow = "while read -r line; do sleep 0.05; echo true; done";
    let arguments =
        ["bench", "--count", "3", "--family", "planted", "absent.py", "--", "sh", "-c", slow];
    let stdout = lockfit(&arguments, "").stdout;
    let rows: Vec<_> =
        stdout.lines().skip_while(|line| !line.starts_with("speed")).skip(1).collect();
    assert!(rows[12].split_whitespace().eq(["absent.py", "ERROR"]), "{stdout}");
    let speed = |row: &&str| {
        let (before, after) = row.split_once('×').unwrap();
        let ratio: f64 = before.rsplit(' ').next().unwrap().parse().unwrap();
        if after == " slower" { ratio.recip() } else { ratio }
    };
    assert!(rows[..12].iter().map(speed).is_sorted_by(|a, b| a >= b), "{stdout}");
}

#[test]
#[cfg(unix)]
fn a_solution_that_hangs_is_stopped_at_the_timeout() {
    let output = lockfit(&[&SMALL[..], &["--timeout", "0.05", "--", "sleep", "600"]].concat(), "");
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("FAULT") && output.stderr.contains("no answer within 0.05 s"));
}

#[test]
fn more_puzzles_than_one_block_holds_are_all_answered() {
    let output = lockfit(
        &["bench", "--json", "--count", "20000", "--family", "mixed", "--lock-size", "3"],
        "",
    );
    assert_eq!(output.status, 0);
    assert!(lines(&output)[6..].iter().all(|line| line["puzzles"] == 20000), "{output:?}");
}

#[test]
fn more_puzzles_than_memory_holds_are_refused() {
    let output = lockfit(&["bench", "--count", &usize::MAX.to_string()], "");
    assert_eq!((output.status, &*output.stdout), (2, ""));
    assert!(output.stderr.contains("not enough memory"));
}
