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
        "naive padded-sum hole-count shift-and-slide row-scan \
         lockfit-bytes lockfit-packed lockfit-prepared lockfit-batch"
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
    assert_eq!((right.status, &lines(&right)[9]["right"]), (0, &true.into()));
    let chart_text = std::fs::read_to_string(&chart).unwrap();
    assert!(chart_text.contains("&lt;&amp;&gt;") && chart_text.contains(">lockfit-packed<"));

    let wrong = bench("false");
    assert_eq!((wrong.status, &lines(&wrong)[9]["right"]), (1, &false.into()));
    assert!(wrong.stderr.contains("on puzzle 1 answered false"));
}
