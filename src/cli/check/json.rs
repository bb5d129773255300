//! Verdicts and test sets as JSON Lines.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Deserializer;

use crate::check::{Fault, Pattern, Report, Symptom, Unjudged};
use crate::cli::output::json_line;
use crate::cli::runner::Error;
use crate::cli::solution::Submission;
use crate::generate::Puzzle;

#[derive(Serialize)]
struct VerdictLine<'a> {
    passed: bool,
    cases: usize,
    seed: u64,
    faults: Vec<FaultEntry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Cow<'a, str>>,
    patterns: Vec<PatternEntry>,
    complete: bool,
}

#[derive(Serialize)]
struct PatternEntry {
    kind: &'static str,
    text: String,
}

#[derive(Serialize)]
struct ErrorLine<'a> {
    file: Option<Cow<'a, str>>,
    error: String,
}

#[derive(Serialize)]
struct FaultEntry<'a> {
    kind: &'static str,
    #[serde(flatten)]
    counterexample: Counterexample,
    #[serde(flatten)]
    detail: Detail<'a>,
    case: usize,
    #[serde(skip_serializing_if = "str::is_empty")]
    printed: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    sanitizer: &'a str,
}

#[derive(Serialize, Deserialize, PartialEq, Eq, Hash)]
pub struct Counterexample {
    key: Vec<Vec<u8>>,
    lock: Vec<Vec<u8>>,
    opens: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Detail<'a> {
    /// `true`, `false`, or any other value as its language prints it.
    Answered(&'a str),
    Error(Cow<'a, str>),
}

impl Counterexample {
    pub fn new(Puzzle { key, lock }: &Puzzle, opens: bool) -> Self {
        Self { key: key.to_rows(), lock: lock.to_rows(), opens }
    }
}

impl<'a> From<&'a Fault> for FaultEntry<'a> {
    fn from(fault: &'a Fault) -> Self {
        let detail = match &fault.symptom {
            Symptom::Wrong(text) => Detail::Answered(text),
            Symptom::Crash(error) => Detail::Error(error.into()),
            timeout @ Symptom::Timeout(_) => Detail::Error(format!("it {timeout}").into()),
        };
        Self {
            kind: fault.symptom.kind(),
            counterexample: Counterexample::new(&fault.puzzle, fault.opens()),
            detail,
            case: fault.case,
            printed: &fault.clues.printed,
            sanitizer: &fault.clues.sanitizer,
        }
    }
}

pub fn verdict(submission: Submission<'_>, report: &Report, seed: u64) -> String {
    let faults = report.faults().iter().map(FaultEntry::from).collect();
    let (passed, cases) = (report.passed(), report.cases);
    let entry =
        |pattern: &Pattern| PatternEntry { kind: pattern.kind(), text: pattern.to_string() };
    let (patterns, complete) = (report.patterns.iter().map(entry).collect(), report.is_complete());
    json_line(&VerdictLine {
        passed,
        cases,
        seed,
        faults,
        file: file(submission),
        patterns,
        complete,
    })
}

pub fn error(submission: Submission<'_>, error: &Unjudged<Error>) -> String {
    json_line(&ErrorLine { file: file(submission), error: error.to_string() })
}

/// The old `set` as it is, and then a line for each puzzle that it lacks.
pub fn test_set<'a>(mut set: String, faults: impl Iterator<Item = &'a Fault>) -> String {
    let old = Deserializer::from_str(&set).into_iter().map_while(Result::ok);
    let mut seen: HashSet<Counterexample> =
        old.filter_map(|it| serde_json::from_value(it).ok()).collect();
    for case in faults.map(|fault| Counterexample::new(&fault.puzzle, fault.opens())) {
        if !seen.contains(&case) {
            set.extend((!set.is_empty() && !set.ends_with('\n')).then_some('\n'));
            set += &json_line(&case);
            seen.insert(case);
        }
    }
    set
}

fn file(submission: Submission<'_>) -> Option<Cow<'_, str>> {
    match submission {
        Submission::File(file) => Some(file.to_string_lossy()),
        Submission::Command(_) => None,
    }
}
