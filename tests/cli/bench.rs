//! `lockfit bench`: what it reports, never how fast.

use serde_json::Value;

use crate::run::*;

const SMALL: [&str; 9] =
    ["bench", "--count", "40", "--family", "planted", "--key-size", "3", "--lock-size", "5"];

#[cfg(unix)]
const ALWAYS_TRUE: &str = "while read -r line; do echo true; done";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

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
    assert!(
        output.stdout.lines().any(|line| line.split_whitespace().take(2).eq(["padded-sum", "-"]))
    );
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
fn the_table_leads_with_the_yardsticks_and_the_users_own_and_ranks_the_rest() {
    let own = words("bench --count 3 --family planted absent.py -- sh -c");
    let stdout = lockfit(&[&own[..], &[ALWAYS_TRUE]].concat(), "").stdout;
    let rows =
        Vec::from_iter(stdout.lines().skip_while(|line| !line.starts_with("solver")).skip(1));
    let names = Vec::from_iter(rows[..5].iter().map(|row| row.split(' ').next().unwrap()));
    assert_eq!(names, ["naive", "anchored", "sh", "absent.py", ""], "{stdout}");
    assert!(rows[3].contains("ERROR"), "{stdout}");
    let speed = |row: &&str| {
        let (before, after) = row.rsplit_once('×').unwrap();
        let ratio: f64 = before.rsplit(' ').next().unwrap().parse().unwrap();
        if after.starts_with(" slower") { ratio.recip() } else { ratio }
    };
    assert!(
        rows.len() == 14 && rows[5..].iter().map(speed).is_sorted_by(|a, b| a >= b),
        "{stdout}"
    );
}

#[test]
fn the_chosen_solvers_run_at_each_size_and_get_a_line_in_the_chart() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    let flags = "bench --json --count 20 --family planted --sizes 3/3,4x2/9,65/3 \
                 --solver lockfit-pairs --solver anchored --solver anchored --svg";
    let output = lockfit(&[&words(flags)[..], &[chart.to_str().unwrap()]].concat(), "");
    let lines = lines(&output);
    let timed = lines.iter().map(|line| format!("{} {}", line["solver"], line["size"]));
    assert_eq!(
        Vec::from_iter(timed).join(", ").replace('"', ""),
        "anchored 3/3, anchored 4x2/9, lockfit-pairs 3/3, lockfit-pairs 4x2/9, lockfit-pairs 65/3"
    );
    assert!(lines.iter().all(|line| line["spread"].as_f64() >= Some(0.0)), "{output:?}");
    assert!(output.status == 0 && output.stderr.contains("anchored is left out"), "{output:?}");
    let chart = std::fs::read_to_string(&chart).unwrap();
    assert!(
        chart.contains("against size") && chart.contains(">4x2/9<") && chart.contains(">anchored<")
    );
    assert_eq!(chart.matches("<circle").count(), 5);
}

#[test]
fn a_bad_size_or_solver_is_refused_before_anything_is_timed() {
    for (flags, cause) in [
        ("--sizes 20", "as in 10/20"),
        ("--sizes 3/3,x/3", "write one side"),
        ("--sizes 3/3,9000/3", "8192"),
        ("--sizes 3/3 --key-size 4", "cannot be used with"),
        ("--solver quick", "lockfit-pairs"),
    ] {
        let output = lockfit(&[&["bench"], &words(flags)[..]].concat(), "");
        assert!(output.status == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_fault_spoils_only_its_size() {
    let script = r#"while read -r line; do [ ${#line} -lt 99 ] && echo true || echo false; done"#;
    let flags =
        words("bench --json --count 9 --family planted --sizes 3/3,9/9 --solver naive -- sh -c");
    let output = lockfit(&[&flags[..], &[script]].concat(), "");
    let lines = lines(&output);
    assert!(lines[2]["overall_ns_per_puzzle"].is_f64() && lines[3]["right"] == false, "{output:?}");
    assert!(
        output.status == 1 && output.stderr.contains("(planted, 9/9) on puzzle 1"),
        "{output:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_solution_that_hangs_is_stopped_at_the_timeout() {
    let output = lockfit(&[&SMALL[..], &["--timeout", "0.05", "--", "sleep", "600"]].concat(), "");
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("FAULT") && output.stderr.contains("no answer within 0.05 s"));
}

#[test]
fn more_puzzles_than_the_default_are_all_answered() {
    let output = lockfit(
        &words(
            "bench --json --count 20000 --family mixed --lock-size 3 --solver lockfit-bytes --solver lockfit-batch",
        ),
        "",
    );
    assert_eq!(output.status, 0);
    assert_eq!(
        Vec::from_iter(lines(&output).iter().map(|line| line["puzzles"].clone())),
        [20000; 2]
    );
}

#[test]
fn more_puzzles_than_memory_holds_are_refused() {
    let output = lockfit(&["bench", "--count", &usize::MAX.to_string()], "");
    assert_eq!((output.status, &*output.stdout), (2, ""));
    assert!(output.stderr.contains("not enough memory"));
}
