//! `lockfit check`: find a small puzzle that breaks a solution, or each of many.

mod json;
mod set;
mod side_by_side;
mod table;

use std::ffi::OsString;
use std::mem::replace;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;

use super::outcome::{Failure, Status, warn};
use super::output::{Kind, OutputFile, print_verdict, progress_bar};
use super::solution::{DEFAULT_FUNCTION, Submission, parse_function, parse_seconds, shell_line};
use crate::check::picture::terminal::Colour;
use crate::check::wording::{Worded, notes};
use crate::check::{Plan, Report, Unjudged};
use crate::cli::runner;
pub use json::Counterexample;
use side_by_side::side_by_side;

const EXAMPLES: &str = "\
Examples:
  lockfit check solution.py
  lockfit check Solution.java --seed 7 --budget 60
  lockfit check class/*.py --save cases.jsonl
  lockfit check post.md --function can_open --puzzles cases.jsonl
  lockfit check --json -- ./my_solver";

/// Finds a small puzzle that breaks your solution
///
/// The solution runs with your own rights, and in no sandbox.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("solution").required(true))]
#[command(override_usage = "lockfit check [OPTIONS] <FILE>...
       lockfit check [OPTIONS] -- <COMMAND>...")]
pub struct Arguments {
    /// Solutions as written for the contest site: .py, .js, .ts, .cpp, .java, .kt or .swift, or in
    /// a notebook (.ipynb) or a write-up (.md)
    #[arg(value_name = "FILE", group = "solution")]
    files: Vec<PathBuf>,
    /// Any program that reads a JSON puzzle a line, and prints true or false a line
    #[arg(group = "solution", last = true)]
    command: Vec<OsString>,
    /// The function to call [default: solution]
    #[arg(long, value_name = "NAME", value_parser = parse_function, conflicts_with = "command")]
    function: Option<String>,
    /// Run these puzzles first: a saved set, or your own in any form that solve reads
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Add the counterexamples to this test set
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The seed of the cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The CPU time allowed for one case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The CPU time allowed for the search, for each solution [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    budget: Option<Duration>,
    /// Print each verdict as one line of JSON
    #[arg(long)]
    json: bool,
}

type Judgement = Result<Report, Unjudged<runner::Error>>;

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let submissions = Submission::all(&arguments.files, &arguments.command);
    let inputs = submissions
        .iter()
        .flat_map(|submission| submission.paths())
        .chain(arguments.puzzles.as_deref());
    let save = arguments.save.as_ref().map(|path| OutputFile::new(path, Kind::TestSet, inputs));
    let save = save.transpose()?;
    let default = Plan::default();
    let plan = Plan {
        given: arguments.puzzles.as_deref().map_or(Ok(Vec::new()), set::read)?,
        seed: arguments.seed,
        budget: arguments.budget.unwrap_or(default.budget),
        timeout: arguments.timeout.unwrap_or(default.timeout),
    };

    let progress = progress_bar(submissions.len() * plan.cases());
    let (mut verdicts, mut printed) = (Vec::new(), Ok(()));
    side_by_side(
        &submissions,
        |&submission| arguments.check(submission, &plan, &progress),
        |&submission, verdict| {
            let text = progress.suspend(|| arguments.tell(submission, &verdict, &plan));
            if printed.is_ok() {
                printed = progress.suspend(|| print_verdict(&text));
            }
            verdicts.push(verdict);
        },
    );
    drop(progress);
    if submissions.len() > 1 && !arguments.json {
        printed = printed.and_then(|()| print_verdict(&table::table(&submissions, &verdicts)));
    }

    if let Some(file) = save.filter(|_| verdicts.iter().any(Result::is_ok)) {
        let faults = verdicts.iter().flatten().flat_map(Report::faults);
        file.write(&json::test_set(file.old_content()?, faults))?;
    }
    printed.map(|()| verdicts.iter().map(status).max().unwrap_or(Status::Done))
}

fn status(verdict: &Judgement) -> Status {
    match verdict {
        Ok(report) if report.passed() => Status::Done,
        Ok(_) => Status::Fault,
        Err(_) => Status::BadInput,
    }
}

impl Arguments {
    fn check(&self, submission: Submission<'_>, plan: &Plan, progress: &ProgressBar) -> Judgement {
        progress.set_message(submission.name());
        let function = self.function.as_deref().unwrap_or(DEFAULT_FUNCTION);
        let mut shown = 0;
        let mut advance_to = |cases| progress.inc((cases - replace(&mut shown, cases)) as u64);
        let loaded = submission.load(function, plan.timeout).map_err(Unjudged::Obstacle);
        let verdict = loaded.and_then(|mut solution| {
            progress.suspend(|| submission.warn_of_notes(&solution));
            solution.hunt(&submission.name(), plan, &mut |report| advance_to(report.cases))
        });
        advance_to(plan.cases());
        verdict
    }

    /// Prints the messages about one solution, and gives its part of the output.
    fn tell(&self, submission: Submission<'_>, verdict: &Judgement, plan: &Plan) -> String {
        let is_alone = self.files.len() <= 1;
        match verdict {
            Ok(report) if is_alone && !self.json => {
                // A slower machine needs more time to come as far.
                let budget = report.close_call.then(|| plan.budget.saturating_mul(2));
                let replay =
                    format!("Replay: {}\n", self.replay(submission, budget.or(self.budget)));
                let next =
                    if report.passed() { "Another --seed tries other cases.\n" } else { &replay };
                return format!("{}{next}", Worded(report, Colour::On));
            }
            Ok(report) if is_alone => notes(report).for_each(warn),
            Ok(report) => notes(report).for_each(|note| warn(submission.about(note))),
            Err(error) => warn(format_args!("lockfit: {}", submission.about(error))),
        }
        match verdict {
            Ok(report) if self.json => json::verdict(submission, report, plan.seed),
            Err(error) if self.json && !is_alone => json::error(submission, error),
            _ => String::new(),
        }
    }

    /// The command line that runs the same cases again.
    fn replay(&self, submission: Submission<'_>, budget: Option<Duration>) -> String {
        let seconds = |time: Duration| time.as_secs_f64().to_string().into();
        let flags: [(&str, Option<OsString>); 5] = [
            ("--seed", Some(self.seed.to_string().into())),
            ("--timeout", self.timeout.map(seconds)),
            ("--budget", budget.map(seconds)),
            ("--function", self.function.clone().map(OsString::from)),
            ("--puzzles", self.puzzles.clone().map(OsString::from)),
        ];
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
        let mut words: Vec<OsString> = given.flatten().collect();
        match submission {
            Submission::File(file) => words.push(file.into()),
            Submission::Command(command) => words.extend([&["--".into()], command].concat()),
        }
        format!("lockfit check {}", shell_line(&words))
    }
}
