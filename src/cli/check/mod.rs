//! `lockfit check`: find a small puzzle that breaks a solution.
//!
//! `build` turns a contest file into a program, `process` keeps that on a leash, and
//! `solution` asks it puzzles. `hunt` runs the `cases` and hands a fault to `shrink`.

mod cases;
mod hunt;
mod report;
mod shrink;
mod solution;
mod square;
mod timing;
mod traps;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::output::progress_bar;
use super::solution as shell;
use super::{Failure, Status, warn};
use crate::Grid;
use crate::generate::Puzzle;
pub use solution::Solution;

/// How long one puzzle may take, unless the user says otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_BUDGET: Duration = Duration::from_secs(20);

const EXAMPLES: &str = "\
Examples:
  lockfit check solution.py
  lockfit check Solution.java --seed 7 --budget 60
  lockfit check --json -- ./my_solver";

/// Finds a small puzzle that breaks your solution
///
/// The solution runs with your own rights, and in no sandbox.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("solution").required(true))]
#[command(override_usage = "lockfit check [OPTIONS] <FILE>
       lockfit check [OPTIONS] -- <COMMAND>...")]
pub struct Arguments {
    /// A solution as written for the contest site: .py, .js, .cpp, .java or .kt
    #[arg(group = "solution")]
    file: Option<PathBuf>,
    /// Any program that reads a JSON puzzle a line, and prints true or false a line
    #[arg(group = "solution", last = true)]
    command: Vec<OsString>,
    /// The seed of the cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The time allowed for one case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The time allowed for the search [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    budget: Option<Duration>,
    /// Print the verdict as one line of JSON
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, as in 2.5")
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let timeout = arguments.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let budget = arguments.budget.unwrap_or(DEFAULT_BUDGET);
    let mut solution = match &arguments.file {
        Some(file) => Solution::from_file(file, timeout)?,
        None => Solution::from_command(&arguments.command, timeout)?,
    };
    let findings =
        hunt::hunt(&mut solution, arguments.seed, budget, &progress_bar(hunt::planned_cases()))?;
    let name = solution.name().to_owned();
    drop(solution);

    let mut out = anstream::stdout().lock();
    let written = if arguments.json {
        report::notes(&findings).for_each(warn);
        report::write_json(&mut out, &findings, arguments.seed)
    } else {
        let budget = findings.close_call.then(|| budget.saturating_mul(2)).or(arguments.budget);
        report::write_text(&mut out, &findings, &name, &arguments.replay(budget))
    };
    written.and_then(|()| out.flush()).map_err(Failure::Output)?;
    Ok(if findings.passed() { Status::Done } else { Status::Fault })
}

impl Arguments {
    /// The command line that runs the same cases again.
    fn replay(&self, budget: Option<Duration>) -> String {
        let mut line = format!("lockfit check --seed {}", self.seed);
        for (flag, time) in [("timeout", self.timeout), ("budget", budget)] {
            line.extend(time.map(|time| format!(" --{flag} {}", time.as_secs_f64())));
        }
        match &self.file {
            Some(file) => format!("{line} {}", shell::join(&[file])),
            None => format!("{line} -- {}", shell::join(&self.command)),
        }
    }
}

/// The right answer.
fn opens(Puzzle { key, lock }: &Puzzle) -> bool {
    crate::solve(key, lock).is_some()
}

fn literal(grid: &Grid) -> String {
    let mut text = Vec::new();
    crate::format::literal::write(&mut text, grid);
    text.into_iter().map(char::from).collect()
}
