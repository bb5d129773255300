//! The table of many solutions, for a person.

use anstyle::{AnsiColor, Style};

use super::Judgement;
use crate::check::wording::{BAD, GOOD};
use crate::check::{Fault, Report, Symptom, Unjudged};
use crate::cli::output::{Align, columns};
use crate::cli::runner::Error;
use crate::cli::solution::Submission;
use crate::visible::visible;

/// The most characters of a message that go into a row.
const LONGEST_DETAIL: usize = 72;
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

pub fn table(submissions: &[Submission<'_>], verdicts: &[Judgement]) -> String {
    let heading = Vec::from(["file", "verdict", "cases", "detail"].map(String::from));
    let rows = submissions.iter().zip(verdicts).map(|(submission, verdict)| {
        let cases = verdict.as_ref().map_or("-".to_owned(), |report| report.cases.to_string());
        let (word, detail) = match verdict.as_ref().map(|report| report.faults().first()) {
            Ok(None) => (format!("{GOOD}passed{GOOD:#}"), String::new()),
            Ok(Some(fault)) if verdict.as_ref().is_ok_and(Report::fails_only_without_holes) => {
                (format!("{DOUBTFUL}no-holes{DOUBTFUL:#}"), describe(fault))
            }
            Ok(Some(fault)) => (format!("{BAD}{}{BAD:#}", fault.symptom.kind()), describe(fault)),
            Err(error) => ("error".to_owned(), cause(error)),
        };
        vec![submission.name(), word, cases, detail]
    });
    let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    let table = columns(&rows, |column| if column == 2 { Align::Right } else { Align::Left });

    let checked = verdicts.iter().flatten().count();
    let passed = verdicts.iter().flatten().filter(|report| report.passed()).count();
    let no_holes = verdicts.iter().flatten().filter(|it| it.fails_only_without_holes()).count();
    let faulty = checked - passed - no_holes;
    let no_holes = match no_holes {
        0 => String::new(),
        count => format!(" {count} faulty only on a lock with no holes,"),
    };
    let unchecked = verdicts.len() - checked;
    let hint = if passed < checked { " Check one file alone to see its fault drawn." } else { "" };
    format!("{table}\n{passed} passed, {faulty} faulty,{no_holes} {unchecked} not checked.{hint}\n")
}

fn describe(fault @ Fault { puzzle, symptom, .. }: &Fault) -> String {
    let (key, lock) = (puzzle.key.rows(), puzzle.lock.rows());
    let what = match symptom {
        Symptom::Crash(error) => key_line(error).unwrap_or("crashed").to_owned(),
        other => other.to_string(),
    };
    let only = if fault.has_holes() { "" } else { " with no holes" };
    format!("key {key}x{key}, lock {lock}x{lock}{only}: {}", shortened(&what))
}

/// One line; the whole message has gone to standard error.
fn cause(unjudged: &Unjudged<Error>) -> String {
    let text = match unjudged {
        Unjudged::Obstacle(Error::Compile { output, .. } | Error::Load { output, .. }) => {
            return shortened(key_line(output).unwrap_or("it does not load"));
        }
        Unjudged::Obstacle(error) => error.to_string(),
        Unjudged::Unsteady(_) => "it failed a puzzle, and then passed it".to_owned(),
    };
    shortened(text.lines().next().unwrap_or_default())
}

/// The line of a traceback or of a compiler's output that names the error, or else the last.
fn key_line(text: &str) -> Option<&str> {
    let names_error = |line: &&str| {
        !line.starts_with(' ')
            && ["Error", "error", "Exception"].iter().any(|word| line.contains(word))
    };
    text.lines().find(names_error).or(text.lines().last())
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_DETAIL) {
        Some((end, _)) => visible(&text[..end]) + "...",
        None => visible(text),
    }
}
