//! What counts towards the timeout and the budget.

use crate::run::{check_script, right_except};

/// Matches the first case, which is the contest's sample.
const SAMPLE: &str = "*'[1,1,0],[1,0,1]]}'";
const ANSWER: &str = "echo true";

#[test]
fn a_short_sleep_past_the_timeout_is_no_fault() {
    let script = right_except(SAMPLE, &format!("sleep 1.2; {ANSWER}"));
    let run = check_script(&["--timeout", "1", "--budget", "1e-9"], &script);
    run.assert(0, &["Passed"]);
    assert!(!run.out.contains("fresh process"), "{}", run.out);
}

#[test]
fn time_in_the_queue_for_a_core_is_free() {
    // Eight spinning processes of another group share the solution's one core, for a while.
    let spin = "timeout 5 sh -c 'for i in 1 2 3 4 5 6 7 8; do while :; do :; done & done; wait'";
    let cpu_ticks = "read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/self/stat";
    let work = format!("(until {cpu_ticks}; [ $((user + system)) -ge 20 ]; do :; done)");
    let crowded = format!("{spin} >/dev/null & crowd=$!; {work}; kill $crowd; {ANSWER}");
    let pin = r#"taskset -pc "$(taskset -pc $$ | sed 's/.*[ ,-]//')" $$ >/dev/null"#;
    let script = format!("{pin} || exit; {}", right_except(SAMPLE, &crowded));
    let run = check_script(&["--timeout", "0.4", "--budget", "1e-9"], &script);
    run.assert(0, &["Passed"]);
    assert!(!run.out.contains("fresh process"), "{}", run.out);
}

#[test]
fn the_time_of_children_counts_whether_they_live_on_or_end() {
    for spin in ["(while :; do :; done)", "while :; do sh -c :; done"] {
        let run = check_script(&["--timeout", "0.1"], &right_except(SAMPLE, spin));
        run.assert(1, &["no answer within 0.1 s"]);
    }
}

#[test]
fn a_solution_that_sleeps_uses_up_its_budget_too() {
    let script = right_except("never", ":").replace("do case", "do sleep 0.03; case");
    check_script(&["--budget", "0.5"], &script).assert(0, &["it got fewer cases"]);
}
