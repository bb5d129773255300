//! Every file in `solutions/listed` gives the outcome that `EXPECTED.jsonl` lists for it.

use serde_json::Value;

use crate::run::{Desk, solution};

fn assert_outcomes(is_chosen: fn(&str) -> bool) {
    let lines = include_str!("solutions/listed/EXPECTED.jsonl").lines();
    let mut checked = 0;
    for line in lines.map(|line| line.parse::<Value>().unwrap()) {
        let file = solution(&format!("listed/{}", line["file"].as_str().unwrap()));
        if !is_chosen(&file) {
            continue;
        }
        let flags = line["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
        let run = Desk::new().run(&Vec::from_iter(["check", &file].into_iter().chain(flags)));
        let (status, verdict) = match line["outcome"].as_str().unwrap() {
            "passes" => (0, "Passed"),
            "a wrong answer is found" => (1, "but the solution answered"),
            "a crash is found" => (1, "but the solution crashed"),
            "status 2, with the cause" => (2, "cannot be judged"),
            other => panic!("{other} is no outcome"),
        };
        run.assert(status, &[verdict, line["says"].as_str().unwrap_or_default()]);
        assert!(!run.out.contains("fresh process"), "{}", run.out);
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
#[ignore = "needs python3, Node 22.13 or later and a JDK"]
fn each_file_gives_its_outcome() {
    assert_outcomes(|file| {
        // Elsewhere nothing would stop it.
        let is_runaway = file.ends_with("eats_memory.py") && !cfg!(target_os = "linux");
        !file.ends_with(".swift") && !is_runaway
    });
}

#[test]
#[ignore = "needs swiftc"]
fn swift() {
    assert_outcomes(|file| file.ends_with(".swift"));
}
