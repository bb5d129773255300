//! Checking and timing solvers on one workload.
//!
//! Each first runs alone, which checks its answers and shows how many puzzles it has time for. The
//! right ones are then timed alternately, each on that many of the first puzzles.

use std::time::Duration;

use rayon::ThreadPool;

use super::solver::{BuiltIn, Pass};
use super::timer::{Rival, Time, part_of, race};
use super::workload::Workload;
use crate::check::Symptom;
use crate::cli::runner::{self, Solution, Trial};
use crate::generate::Puzzle;

const ROUNDS: usize = 5;
const PARTS: usize = 16;
/// For a baseline in each round. It keeps a default run under 30 seconds.
const BASELINE_NANOS: f64 = 8e7;
const SOLUTION_TIME: Duration = Duration::from_millis(500);
/// A solver that takes longer for one puzzle is timed only once.
const SLOWEST_NANOS: f64 = 2e9;
/// A shorter part would be mostly a cold start, or a trip through a command's pipes.
const PART_NANOS: f64 = 2e6;
/// Solutions that are closer in speed than this factor are timed on the same puzzles.
const CLOSE: usize = 8;

#[derive(Debug)]
pub enum Solver {
    BuiltIn(BuiltIn),
    Own(Box<Solution>),
}

#[derive(Clone, Debug)]
pub enum Outcome {
    /// It did not run, for this reason.
    Skipped(String),
    Ran(Figures),
}

#[derive(Clone, Debug)]
pub struct Figures {
    /// How many of the first puzzles it was timed on.
    pub puzzles: usize,
    pub nanos_per_puzzle: f64,
    /// The same, corrected by how hard `Naive` finds those puzzles if they are fewer than its own.
    pub comparable_nanos: f64,
    /// `None` if it was timed only once.
    pub spread: Option<f64>,
    pub fault: Option<Box<Failing>>,
}

/// The first puzzle that a solver failed on.
#[derive(Clone, Debug)]
pub struct Failing {
    /// Counted from 1.
    pub number: usize,
    pub puzzle: Puzzle,
    pub opens: bool,
    pub symptom: Symptom,
}

impl Figures {
    pub fn new(puzzles: usize, nanos: f64, spread: Option<f64>) -> Self {
        // At least a nanosecond in all, so that a coarse clock never makes a ratio infinite.
        let nanos_per_puzzle = nanos.max(1.0) / puzzles.max(1) as f64;
        Self { puzzles, nanos_per_puzzle, comparable_nanos: nanos_per_puzzle, spread, fault: None }
    }

    fn nanos(&self) -> f64 {
        self.nanos_per_puzzle * self.puzzles as f64
    }

    fn parts(&self) -> usize {
        ((self.nanos() / PART_NANOS) as usize).clamp(1, PARTS).min(self.puzzles)
    }

    fn is_worth_rounds(&self) -> bool {
        self.nanos_per_puzzle < SLOWEST_NANOS
    }
}

/// A solver that was right in its first run.
struct Entrant<'a> {
    /// Its place among the outcomes.
    index: usize,
    figures: Figures,
    again: Again<'a>,
}

enum Again<'a> {
    BuiltIn(BuiltIn),
    /// With the time of every pass. Only a round's best counts, since others may have lacked a core.
    Batch(Vec<f64>),
    Own(&'a mut Solution, Trial),
}

pub struct Contest<'a> {
    workload: &'a Workload,
    pool: Option<&'a ThreadPool>,
    /// `Naive`'s as far as it has come, and lockfit's after that.
    answers: Vec<bool>,
}

impl<'a> Contest<'a> {
    pub fn new(workload: &'a Workload, pool: Option<&'a ThreadPool>) -> Self {
        Self { workload, pool, answers: BuiltIn::Packed.pass(workload, 0..workload.len(), pool).1 }
    }

    /// An outcome for each solver.
    pub fn run<'s>(
        mut self,
        solvers: impl Iterator<Item = &'s mut Solver>,
    ) -> Vec<Result<Outcome, runner::Error>> {
        let (mut outcomes, mut entrants) = (Vec::new(), Vec::new());
        for (index, solver) in solvers.enumerate() {
            let (figures, again) = match solver {
                Solver::BuiltIn(solver) => match solver.refusal(self.workload, self.pool) {
                    None if *solver == BuiltIn::Batch => {
                        (self.try_built_in(*solver), Again::Batch(Vec::new()))
                    }
                    None => (self.try_built_in(*solver), Again::BuiltIn(*solver)),
                    Some(reason) => {
                        outcomes.push(Ok(Outcome::Skipped(reason)));
                        continue;
                    }
                },
                Solver::Own(solution) => match self.try_own(solution) {
                    Ok((figures, trial)) => (figures, Again::Own(solution, trial)),
                    Err(error) => {
                        outcomes.push(Err(error));
                        continue;
                    }
                },
            };
            outcomes.push(Ok(Outcome::Ran(figures.clone())));
            entrants.extend(figures.fault.is_none().then_some(Entrant { index, figures, again }));
        }

        share_puzzles(&mut entrants);
        self.time(&mut entrants);
        for Entrant { index, figures, .. } in entrants {
            outcomes[index] = Ok(Outcome::Ran(figures));
        }
        outcomes
    }

    fn try_built_in(&mut self, solver: BuiltIn) -> Figures {
        let (nanos, answers) = match solver {
            BuiltIn::Baseline(_) => self.within_budget(solver),
            _ => solver.pass(self.workload, 0..self.workload.len(), self.pool),
        };
        if solver == BuiltIn::NAIVE {
            self.answers[..answers.len()].copy_from_slice(&answers);
        }
        Figures { fault: self.fault(&answers, None), ..Figures::new(answers.len(), nanos, None) }
    }

    /// Goes on in growing steps while time is left.
    fn within_budget(&self, solver: BuiltIn) -> Pass {
        let (mut nanos, mut answers, count) = (0.0, Vec::new(), self.workload.len());
        while answers.len() < count && nanos < BASELINE_NANOS {
            let done = answers.len();
            let step = solver.pass(self.workload, done..count.min(done + done / 8 + 1), self.pool);
            nanos += step.0;
            answers.extend(step.1);
        }
        (nanos, answers)
    }

    fn try_own(&self, solution: &mut Solution) -> Result<(Figures, Trial), runner::Error> {
        let trial =
            solution.try_on(self.workload.puzzles(0..self.workload.len()), SOLUTION_TIME)?;
        let (count, fault) =
            (trial.answers.len(), self.fault(&trial.answers, trial.ended_by.clone()));
        Ok((Figures { fault, ..Figures::new(count, trial.nanos(count), None) }, trial))
    }

    /// The first wrong one of `answers`, or else what came instead of the next.
    fn fault(&self, answers: &[bool], ended_by: Option<Symptom>) -> Option<Box<Failing>> {
        let (index, symptom) = match answers.iter().zip(&self.answers).position(|(a, b)| a != b) {
            Some(index) => (index, Symptom::Wrong(answers[index].to_string())),
            None => (answers.len(), ended_by?),
        };
        let puzzle = self.workload.puzzles(index..index + 1).next()?;
        Some(Box::new(Failing { number: index + 1, puzzle, opens: self.answers[index], symptom }))
    }

    /// Replaces the first run's figures with those of the rounds.
    fn time(&self, entrants: &mut Vec<Entrant<'_>>) {
        let is_naive = |it: &&Entrant<'_>| matches!(it.again, Again::BuiltIn(BuiltIn::NAIVE));
        let naive = entrants.iter().find(is_naive).map(|it| it.figures.clone());
        // `Naive` also runs the puzzles of each slower solver, as an entrant of its own.
        let real = entrants.len();
        if let Some(Figures { puzzles: reach, nanos_per_puzzle, .. }) = naive {
            let mut counts = Vec::from_iter(entrants.iter().map(|it| it.figures.puzzles));
            counts.sort_unstable();
            counts.dedup();
            entrants.extend(counts.into_iter().filter(|&count| count < reach).map(|count| {
                let figures = Figures::new(count, nanos_per_puzzle * count as f64, None);
                Entrant { index: 0, figures, again: Again::BuiltIn(BuiltIn::NAIVE) }
            }));
        }

        let mut racing =
            Vec::from_iter(entrants.iter_mut().filter(|it| it.figures.is_worth_rounds()));
        let times =
            race(ROUNDS, PARTS, &mut Vec::from_iter(racing.iter_mut().map(|it| self.rival(it))));
        for (Entrant { figures, again, .. }, time) in racing.into_iter().zip(times) {
            let time = match again {
                Again::BuiltIn(_) => Some(time),
                Again::Batch(passes) => {
                    let best = |round: &[f64]| round.iter().copied().fold(f64::INFINITY, f64::min);
                    Some(Time::of(&mut [passes.chunks(passes.len() / ROUNDS).map(best).collect()]))
                }
                Again::Own(solution, trial) => {
                    solution.stop();
                    trial.repeats.then_some(time)
                }
            };
            if let Some(Time { nanos, spread }) = time {
                *figures = Figures::new(figures.puzzles, nanos, Some(spread));
            }
        }

        let naives = entrants.iter().filter(is_naive).map(|it| it.figures.clone());
        let naives = Vec::from_iter(naives);
        entrants.truncate(real);
        for Entrant { figures, .. } in entrants {
            if let Some(same) = naives.iter().find(|naive| naive.puzzles == figures.puzzles) {
                figures.comparable_nanos *= naives[0].nanos_per_puzzle / same.nanos_per_puzzle;
            }
        }
    }

    fn rival<'r>(&'r self, Entrant { figures, again, .. }: &'r mut Entrant<'_>) -> Rival<'r> {
        let (count, parts, Self { workload, pool, .. }) = (figures.puzzles, figures.parts(), self);
        // A pass that is not cut into parts is repeated if it is short, which steadies its time.
        let passes = ((BASELINE_NANOS / figures.nanos()) as usize).clamp(1, PARTS);
        let whole = move |solver: BuiltIn, part| {
            (part < passes).then(|| solver.pass(workload, 0..count, *pool).0)
        };
        match again {
            Again::Batch(times) => Box::new(move |part| {
                times.extend(whole(BuiltIn::Batch, part));
                0.0
            }),
            &mut Again::BuiltIn(solver) if solver == BuiltIn::Pairs || parts == 1 => {
                Box::new(move |part| whole(solver, part).unwrap_or(0.0) / passes as f64)
            }
            &mut Again::BuiltIn(solver) => {
                Box::new(move |part| solver.pass(workload, part_of(count, parts, part), *pool).0)
            }
            Again::Own(solution, trial) => {
                let mut steps = 0..;
                Box::new(move |part| {
                    // Each round has a new process, which cannot remember an answer.
                    if steps.next().is_some_and(|step| step % PARTS == 0) {
                        solution.stop();
                    }
                    let range = part_of(count, parts, part);
                    solution.time_again(trial, range.clone(), workload.puzzles(range))
                })
            }
        }
    }
}

/// Cuts the user's solutions that are close in speed to the puzzles that all of them reached.
fn share_puzzles(entrants: &mut [Entrant<'_>]) {
    let own = entrants.iter().filter(|it| matches!(it.again, Again::Own(..)));
    let reaches = Vec::from_iter(own.map(|it| it.figures.puzzles));
    for Entrant { figures, again, .. } in entrants {
        if let Again::Own(_, trial) = again {
            let count = shared_reach(figures.puzzles, &reaches);
            *figures = Figures::new(count, trial.nanos(count), None);
        }
    }
}

/// The least of `reaches` that close steps lead to from `reach`.
fn shared_reach(reach: usize, reaches: &[usize]) -> usize {
    let below = reaches.iter().find(|&&other| other < reach && reach <= CLOSE * other);
    below.map_or(reach, |&other| shared_reach(other, reaches))
}

#[test]
fn solutions_share_their_puzzles_unless_they_are_far_apart() {
    let reaches = [8192, 3, 100, 20, 5000];
    assert_eq!(reaches.map(|reach| shared_reach(reach, &reaches)), [5000, 3, 3, 3, 5000]);
}
