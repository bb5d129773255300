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
    /// Print only the puzzles whose own answer, in this JSON field or CSV column, is wrong
    #[arg(long, value_name = "FIELD", value_parser = parse_field)]
    #[arg(conflicts_with_all = ["brief", "all", "one_key", "one_lock"])]
    expect: Option<&'static str>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = crate::cli::parse_count)]
    threads: Option<NonZero<usize>>,
}

/// The name is needed for as long as the run lasts.
fn parse_field(name: &str) -> Result<&'static str, &'static str> {
    if ["", "key", "lock", "id"].iter().any(|taken| name.eq_ignore_ascii_case(taken)) {
        return Err("name the field that holds the answer, true or false");
    }
    Ok(name.to_owned().leak())
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let style = match arguments.expect {
        Some(field) => Style::Expect(field),
        _ if arguments.brief => Style::Brief,
        _ if arguments.all => Style::All,
        _ => Style::First,
    };
    let pipeline = Pipeline::new(Cpu::detect(), arguments.threads);
    pipeline.answer_all(&arguments.input, &Solver::new(style, &pipeline))
}
