//! `lockfit bench`: lockfit, the baselines and the user's solutions, on the same puzzles.

mod chart;
mod machine;
mod measure;
mod puzzles;
mod report;
mod solver;
mod table;
mod timer;
mod workload;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::outcome::{Failure, Status, warn};
use super::output::{Kind, OutputFile, print_verdict, progress_bar};
use super::solution::{DEFAULT_FUNCTION, Submission, parse_function, parse_seconds};
use measure::{Contest, Solver};
use report::{Ranking, Report, Row};
use solver::BuiltIn;

const EXAMPLES: &str = "\
Examples:
  lockfit bench --svg chart.svg
  lockfit bench --sizes 3/3,10/20,20/20 --solver anchored --solver lockfit-bytes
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
    /// A built-in solver to time; may be repeated [default: all]
    #[arg(long, value_name = "NAME", value_parser = solver_parser())]
    solver: Vec<BuiltIn>,
    /// The function to call in each file
    #[arg(long, value_name = "NAME", value_parser = parse_function, default_value = DEFAULT_FUNCTION)]
    function: String,
    /// The CPU time allowed to one of your solutions for one puzzle
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "60")]
    timeout: Duration,
    /// Print a JSON line for each solver, size and family instead of the tables
    #[arg(long)]
    json: bool,
    /// Also write a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn solver_parser() -> impl TypedValueParser<Value = BuiltIn> {
    PossibleValuesParser::new(BuiltIn::all().map(BuiltIn::name))
        .try_map(|name| BuiltIn::all().find(|solver| solver.name() == name).ok_or("no such solver"))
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
    svg.map_or(Ok(()), |svg| svg.write(&chart::draw(&report)))?;
    printed.map(|()| report.status())
}

fn measure_all(arguments: &Arguments, targets: &[Submission<'_>]) -> Result<Report, Failure> {
    let (sizes, families) = (arguments.puzzles.sizes(), arguments.puzzles.families());
    let mut workloads = arguments.puzzles.workloads()?;
    let is_chosen = |it: &BuiltIn| arguments.solver.is_empty() || arguments.solver.contains(it);
    let chosen = BuiltIn::all().filter(is_chosen);
    // A row has a solver until it has an error.
    let (mut rows, mut solvers): (Vec<_>, Vec<_>) = chosen
        .map(|it| (Row::new(it.name().to_owned(), Some(it)), Some(Solver::BuiltIn(it))))
        .unzip();

    let progress = progress_bar(targets.len() + sizes * families);
    for target in targets {
        progress.set_message(format!("loading {}", target.name()));
        let mut loaded = target.load(&arguments.function, arguments.timeout);
        if let Ok(solution) = &mut loaded {
            progress.suspend(|| target.warn_of_notes(solution));
            solution.stop();
        }
        let error = loaded.as_ref().err().map(ToString::to_string);
        rows.push(Row { error, ..Row::new(target.name(), None) });
        solvers.push(loaded.ok().map(|solution| Solver::Own(Box::new(solution))));
        progress.inc(1);
    }
    if !targets.is_empty() && !solvers.iter().any(|it| matches!(it, Some(Solver::Own(_)))) {
        progress.suspend(|| rows.iter().filter_map(Row::error_note).for_each(warn));
        return Err(Failure::new("nothing was timed, since no solution could be loaded"));
    }

    let (pool, mut rankings) = (ThreadPoolBuilder::new().build().ok(), Vec::new());
    // Only the batch needs free cores.
    let probed = pool.as_ref().filter(|_| is_chosen(&BuiltIn::Batch));
    let mut busy_workloads = 0;
    for _ in 0..sizes {
        let mut ranking = Ranking::new(rows);
        for workload in workloads.by_ref().take(families) {
            let workload = workload?;
            ranking.add_family(&workload);
            progress.set_message(format!("timing {} at {}", workload.name, ranking.size()));
            let outcomes = Contest::new(&workload, pool.as_ref()).run(solvers.iter_mut().flatten());
            busy_workloads += usize::from(probed.is_some_and(machine::is_busy));
            let running = ranking.rows.iter_mut().zip(&mut solvers).filter(|it| it.1.is_some());
            for ((row, solver), outcome) in running.zip(outcomes) {
                match outcome {
                    Ok(outcome) => row.outcomes.push(outcome),
                    Err(error) => (row.error, *solver) = (Some(error.to_string()), None),
                }
            }
            progress.inc(1);
        }
        rows = ranking.rows.iter().map(|row| Row { outcomes: Vec::new(), ..row.clone() }).collect();
        rankings.push(ranking);
    }
    let machine = machine::describe(pool.as_ref().map_or(1, ThreadPool::current_num_threads));
    Ok(Report { machine, was_busy: 2 * busy_workloads > sizes * families, rankings })
}
