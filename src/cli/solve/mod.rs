//! `lockfit solve`: an answer for each puzzle, in order.

mod answer;
mod pipeline;
mod progress;

use std::num::NonZero;

use super::files;
use super::outcome::{Failure, Status};
use crate::Cpu;
pub use answer::{Solver, Style};
pub use pipeline::{Answer, Output, Pipeline, thread_count};
pub use progress::{Progress, Tally};

const EXAMPLES: &str = "\
Examples:
  lockfit solve --key '[[0,0,0],[1,0,0],[0,1,1]]' --lock '[[1,1,1],[1,1,0],[1,0,1]]'
  lockfit solve --key-file key.csv --lock-file lock.csv --all
  lockfit solve puzzles.jsonl > answers.jsonl
  lockfit solve labelled.csv --expect result
  lockfit gen --count 1000 | lockfit solve --brief | sort | uniq -c";

/// Tells for each puzzle whether the key opens the lock, and how
///
/// Reads JSON, JSON Lines, CSV, grid literals pasted from code or a table, or plain rows of 0 and 1.
/// Writes a line for each puzzle. A bad one gets an error line, and the exit status is then 2.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, override_usage = files::usage("solve"))]
pub struct Arguments {
    #[command(flatten)]
    input: files::Arguments,
    /// Print true, false or error alone
    #[arg(long, conflicts_with = "all")]
    brief: bool,
    /// Add every placement, as its turns, row and column
    #[arg(long)]
    all: bool,
    /// Add the placement with the fewest wrong cells to a lock that stays shut
    #[arg(long, conflicts_with = "brief")]
    nearest: bool,
    /// Print only the puzzles whose own answer is wrong
    ///
    /// FIELD is a JSON field or a CSV column that holds true, false or a placement. T,R,C names
    /// three that hold a placement's turns, row and column, or nothing for a lock that stays shut.
    #[arg(long, value_name = "FIELD", value_parser = parse_fields)]
    #[arg(conflicts_with_all = ["brief", "all", "nearest", "one_key", "one_lock"])]
    expect: Option<&'static [&'static str]>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = crate::cli::parse_count)]
    threads: Option<NonZero<usize>>,
}

/// The names are needed for as long as the run lasts. Only three are parted at their commas.
fn parse_fields(text: &str) -> Result<&'static [&'static str], &'static str> {
    let text: &'static str = text.to_owned().leak();
    let names = Vec::from_iter(text.split(',').map(str::trim));
    let names = if names.len() == 3 { names } else { vec![text] };
    let is_free = |at: usize| {
        let mut taken = ["", "key", "lock", "id"].iter().chain(&names[..at]);
        !taken.any(|taken| names[at].eq_ignore_ascii_case(taken))
    };
    if !(0..names.len()).all(is_free) {
        return Err(
            "name the field that holds the answer, or the three that hold turns, row and column",
        );
    }
    Ok(names.leak())
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let style = match arguments.expect {
        Some(fields) => Style::Expect(fields),
        None if arguments.brief => Style::Brief,
        None => Style::Json { all: arguments.all, nearest: arguments.nearest },
    };
    let pipeline = Pipeline::new(Cpu::detect(), arguments.threads);
    pipeline.answer_all(&arguments.input, &Solver::new(style, &pipeline))
}
