//! `lockfit bench`: lockfit, the baselines and the user's solutions, on the same puzzles.

mod chart;
mod machine;
mod measure;
mod puzzles;
mod report;
mod table;
mod workload;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::outcome::{Failure, Status, warn};
use super::output::{Kind, OutputFile, print_verdict, progress_bar};
use super::solution::{DEFAULT_FUNCTION, Submission, parse_function, parse_seconds};
use measure::{Entrant, Round};
use report::{Ranking, TableRow};

const EXAMPLES: &str = "\
Examples:
  lockfit bench --svg chart.svg
  lockfit bench --family planted --key-size 3 --lock-size 3
  lockfit bench --puzzles mine.jsonl --json
  lockfit bench my_solution.py other.cpp -- ./my-solver --fast";

/// Times lockfit, the textbook solvers and your own on the same puzzles
///
/// Answers are checked first. Unless told otherwise it makes 20x20 puzzles of five families.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Contest files to time as well, of any kind that check takes
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// A program to time as well: it reads a JSON puzzle a line, and prints true or false a line
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    puzzles: puzzles::Arguments,
    /// The function to call in each file
    #[arg(long, value_name = "NAME", value_parser = parse_function, default_value = DEFAULT_FUNCTION)]
    function: String,
    /// The CPU time allowed to one of your solutions for one puzzle
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "60")]
    timeout: Duration,
    /// Print a JSON line for each solver and family instead of the tables
    #[arg(long)]
    json: bool,
    /// Also write a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let targets = Submission::all(&arguments.solutions, &arguments.command);
    let inputs = targets.iter().flat_map(|target| target.paths()).chain(arguments.puzzles.file());
    let svg = arguments.svg.as_ref().map(|path| OutputFile::new(path, Kind::Svg, inputs));
    let svg = svg.transpose()?;

    let report = measure_all(arguments, &targets)?;
    let text = if arguments.json { report.json() } else { table::tables(&report) };
    let printed = print_verdict(&text);
    if arguments.json {
        warn(&report.machine);
    }
    report.notes().for_each(warn);
    svg.map_or(Ok(()), |svg| svg.write(&chart::Chart(&report).to_string()))?;
    printed.map(|()| report.status())
}

fn measure_all(arguments: &Arguments, targets: &[Submission<'_>]) -> Result<Ranking, Failure> {
    // Without threads, the batch is left out.
    let pool = ThreadPoolBuilder::new().build().ok();
    let workloads = arguments.puzzles.workloads()?;
    let mut report =
        Ranking::new(machine::describe(pool.as_ref().map_or(1, ThreadPool::current_num_threads)));

    let mut solvers = Vec::new();
    for (name, solver) in Entrant::built_in(pool.as_ref()) {
        report.rows.push(TableRow::new(name, !matches!(solver, Entrant::Baseline(_))));
        solvers.push(solver);
    }
    let steps = arguments.puzzles.families() * (solvers.len() + targets.len());
    let progress = progress_bar(targets.len() + steps);
    // Each with the index of its row.
    let mut solutions = Vec::new();
    for target in targets {
        progress.set_message(format!("loading {}", target.name()));
        let mut loaded = target.load(&arguments.function, arguments.timeout);
        if let Ok(solution) = &mut loaded {
            progress.suspend(|| target.warn_of_notes(solution));
            solution.stop();
        }
        let error = loaded.as_ref().err().map(ToString::to_string);
        solutions.extend(loaded.ok().map(|solution| (report.rows.len(), solution)));
        report.rows.push(TableRow { error, ..TableRow::new(target.name(), false) });
        progress.inc(1);
    }

    if !targets.is_empty() && solutions.is_empty() {
        progress.suspend(|| report.notes().for_each(warn));
        return Err(Failure::new("nothing was timed, since no solution could be loaded"));
    }

    for workload in workloads {
        let workload = workload?;
        report.add_family(&workload);
        let mut round = Round::new(&workload, arguments.puzzles.families());
        let announce = |row: &TableRow| {
            progress.set_message(format!("{} on {}", row.solver, workload.name));
            progress.inc(1);
        };
        for (solver, row) in solvers.iter().zip(&mut report.rows) {
            announce(row);
            row.outcomes.push(round.measure(solver));
        }
        solutions.retain(|&(row, _)| report.rows[row].error.is_none());
        let (rows, mut running): (Vec<_>, Vec<_>) =
            solutions.iter_mut().map(|(row, solution)| (*row, solution)).unzip();
        let outcomes = round.measure_users(&mut running, |at| announce(&report.rows[rows[at]]));
        for (row, outcome) in rows.into_iter().zip(outcomes) {
            match outcome {
                Ok(outcome) => report.rows[row].outcomes.push(outcome),
                Err(error) => report.rows[row].error = Some(error.to_string()),
            }
        }
    }
    Ok(report)
}
