//! The search for faults: run the cases, confirm what fails, and shrink it.

mod cases;
mod openers;
mod shrink;
mod square;
mod traps;

use std::time::Duration;

use super::error::Error;
use super::solution::{Mode, Solution};
use super::symptom::Symptom;
use crate::generate::Puzzle;
use cases::STAGES;
use shrink::{Attempt, shrink};
use square::has_holes;

const SHRINK_LIMIT: Duration = Duration::from_secs(5);
/// A file's process is renewed this often, lest the children that it leaves behind pile up.
const CASES_A_PROCESS: usize = 400;

/// Which cases to run.
#[derive(Debug)]
pub struct Plan {
    /// Puzzles of contest sizes that are all run first, outside the budget.
    pub given: Vec<Puzzle>,
    pub seed: u64,
    /// The solution's time for the drawn cases.
    pub budget: Duration,
}

impl Plan {
    /// How many cases a full run has.
    pub fn cases(&self) -> usize {
        self.given.len() + STAGES.iter().map(|stage| stage.count).sum::<usize>()
    }
}

/// A case that failed in a fresh process.
#[derive(Debug)]
pub struct Fault {
    /// The number of the case that it was shrunk from, counted from 1.
    pub case: usize,
    pub puzzle: Puzzle,
    pub symptom: Symptom,
}

impl Fault {
    /// The right answer.
    pub fn opens(&self) -> bool {
        crate::solve(&self.puzzle.key, &self.puzzle.lock).is_some()
    }
}

#[derive(Debug, Default)]
pub struct Findings {
    pub cases: usize,
    /// The first fault on a lock with holes, which ends the search.
    pub ordinary: Option<Fault>,
    /// The first on a lock without.
    pub no_holes: Option<Fault>,
    /// Cases that failed, but not again in a fresh process.
    pub unconfirmed: usize,
    /// Whether the budget ran out before the cases did.
    pub cut_short: bool,
    /// Whether a fault came so late in its stage that a slower machine might not reach it.
    pub close_call: bool,
    /// What ended the search after a fault had been found.
    pub stopped_by: Option<Error>,
}

impl Findings {
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.ordinary.iter().chain(&self.no_holes)
    }

    pub fn passed(&self) -> bool {
        self.faults().next().is_none()
    }
}

/// Calls `on_case` before each case.
pub fn hunt(solution: &mut Solution, plan: &Plan, on_case: &dyn Fn()) -> Result<Findings, Error> {
    let mut hunt =
        Hunt { solution, on_case, findings: Findings::default(), unbudgeted: Duration::ZERO };
    match hunt.follow(plan) {
        Err(error) if hunt.findings.passed() => Err(error),
        outcome => Ok(Findings { stopped_by: outcome.err(), ..hunt.findings }),
    }
}

struct Hunt<'a> {
    solution: &'a mut Solution,
    on_case: &'a dyn Fn(),
    findings: Findings,
    /// Time on the given puzzles and on confirmed faults, which leaves the search its budget.
    unbudgeted: Duration,
}

impl Hunt<'_> {
    fn follow(&mut self, Plan { given, seed, budget }: &Plan) -> Result<(), Error> {
        for puzzle in given {
            self.run(puzzle)?;
            if self.findings.ordinary.is_some() {
                return Ok(());
            }
        }
        self.unbudgeted = self.solution.spent();

        let mut streams = STAGES.each_ref().map(|stage| stage.cases(*seed).peekable());
        // Each stage has its share of the time; then what is left goes to those that ran out of it.
        let shares =
            STAGES.iter().map(|stage| (stage.at_least, *budget / 100 * stage.until_percent));
        let leftovers = STAGES.iter().map(|_| (0, *budget));
        for (turn, (at_least, until)) in shares.chain(leftovers).enumerate() {
            let stream = &mut streams[turn % STAGES.len()];
            let mut taken = 0;
            while let Some(puzzle) = stream.next_if(|_| taken < at_least || self.spent() < until) {
                taken += 1;
                if self.run(&puzzle)? {
                    self.findings.close_call |= taken > at_least && self.spent() > until / 2;
                }
                if self.findings.ordinary.is_some() {
                    return Ok(());
                }
            }
        }
        self.findings.cut_short = streams.iter_mut().any(|stream| stream.peek().is_some());
        Ok(())
    }

    /// How much of the budget is gone.
    fn spent(&self) -> Duration {
        self.solution.spent().saturating_sub(self.unbudgeted)
    }

    /// Tells whether `puzzle` showed a fault.
    fn run(&mut self, puzzle: &Puzzle) -> Result<bool, Error> {
        let ordinary = has_holes(&puzzle.lock);
        if !ordinary && self.findings.no_holes.is_some() {
            return Ok(false);
        }
        (self.on_case)();
        self.findings.cases += 1;
        if self.solution.is_file() && self.findings.cases.is_multiple_of(CASES_A_PROCESS) {
            self.solution.restart(Mode::Isolated);
        }
        let before = self.solution.spent();
        if self.solution.judge(puzzle, self.solution.timeout)?.is_none() {
            return Ok(false);
        }
        let Some(symptom) = self.solution.judge_afresh(puzzle)? else {
            self.findings.unconfirmed += 1;
            return Ok(false);
        };
        let fault = Fault { case: self.findings.cases, puzzle: puzzle.clone(), symptom };
        // The fault stands, even if a smaller case needs a module that is missing.
        let fault = Some(self.smaller(&fault).ok().flatten().unwrap_or(fault));
        *if ordinary { &mut self.findings.ordinary } else { &mut self.findings.no_holes } = fault;
        self.unbudgeted += self.solution.spent().saturating_sub(before);
        Ok(true)
    }

    /// A smaller fault of the same kind, if one is confirmed.
    fn smaller(&mut self, fault: &Fault) -> Result<Option<Fault>, Error> {
        let same_kind = |symptom: &Symptom| symptom.kind() == fault.symptom.kind();
        // Waiting out every hang would leave time for no step. Only the last gets the full wait.
        let patience = match fault.symptom {
            Symptom::Timeout(limit) => (limit / 4).min(SHRINK_LIMIT / 10),
            _ => self.solution.timeout.min(SHRINK_LIMIT),
        };
        let deadline = self.solution.spent() + SHRINK_LIMIT;
        let puzzle = shrink(fault.puzzle.clone(), |puzzle| -> Result<_, Error> {
            if self.solution.spent() > deadline {
                return Ok(Attempt::OutOfTime);
            }
            let symptom = self.solution.judge(puzzle, patience)?;
            if symptom.is_some() && !self.solution.is_file() {
                self.solution.restart(Mode::Isolated);
            }
            Ok(if symptom.as_ref().is_some_and(same_kind) {
                Attempt::Fails
            } else {
                Attempt::Passes
            })
        })?;
        if puzzle == fault.puzzle {
            return Ok(None);
        }
        let symptom = self.solution.judge_afresh(&puzzle)?.filter(same_kind);
        Ok(symptom.map(|symptom| Fault { case: fault.case, puzzle, symptom }))
    }
}
