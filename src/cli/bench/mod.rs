//! `lockfit bench`: lockfit, the baselines and the user's solutions, on the same puzzles.

mod chart;
mod machine;
mod measure;
mod report;
mod table;
mod workload;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::check::Solution;
use super::output::{Kind, OutputFile, progress_bar};
use super::{Failure, Status, warn};
use measure::{Solver, Trial};
use report::Report;

const EXAMPLES: &str = "\
Examples:
  lockfit bench --svg chart.svg
  lockfit bench --family planted --key-size 3 --lock-size 3
  lockfit bench --puzzles mine.jsonl --json
  lockfit bench my_solution.py other.cpp -- ./my-solver --fast";

/// How long a user's solution may take over one puzzle.
const SOLUTION_TIMEOUT: Duration = Duration::from_secs(60);

/// Times lockfit, the textbook solvers and your own on the same puzzles
///
/// Answers are checked first. Unless told otherwise it makes 20x20 puzzles of five families.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Contest files to time as well: .py, .js, .cpp, .java or .kt
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// A program to time as well: it reads a JSON puzzle a line, and prints true or false a line
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    workload: workload::Arguments,
    /// Print a JSON line for each solver and family instead of the tables
    #[arg(long)]
    json: bool,
    /// Also write a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let inputs =
        arguments.solutions.iter().chain(&arguments.workload.puzzles).map(PathBuf::as_path);
    let svg =
        arguments.svg.as_ref().map(|path| OutputFile::new(path, Kind::Svg, inputs)).transpose()?;
    let workloads = arguments.workload.load()?;
    // Without threads, the batch is left out.
    let pool = ThreadPoolBuilder::new().build().ok();
    let mut solvers = Solver::built_in(pool.as_ref());
    for file in &arguments.solutions {
        solvers.push(Solver::Users(Box::new(Solution::from_file(file, SOLUTION_TIMEOUT)?)));
    }
    if !arguments.command.is_empty() {
        let command = Solution::from_command(&arguments.command, SOLUTION_TIMEOUT)?;
        solvers.push(Solver::Users(Box::new(command)));
    }

    let threads = pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads);
    let mut report = Report::new(machine::describe(threads), &workloads, &solvers);
    let progress = progress_bar(workloads.len() * solvers.len());
    for workload in &workloads {
        let mut trial = Trial::new(&workload.puzzles, workloads.len());
        for (solver, row) in solvers.iter_mut().zip(&mut report.rows) {
            progress.set_message(format!("{} on {}", row.solver, workload.name));
            row.outcomes.push(trial.measure(solver)?);
            progress.inc(1);
        }
    }
    drop(progress);

    // The chart comes first, since a closed pipe ends the run.
    let charted = svg.map_or(Ok(()), |svg| svg.write(&chart::Chart(&report).to_string()));
    let text = if arguments.json { report.json() } else { table::Tables(&report).to_string() };
    io::stdout().write_all(text.as_bytes()).map_err(Failure::Output)?;
    if arguments.json {
        warn(&report.machine);
    }
    report.notes().for_each(warn);
    charted?;
    Ok(if report.has_fault() { Status::Fault } else { Status::Done })
}
