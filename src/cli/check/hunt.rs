//! The search for faults: run the cases, confirm what fails, and shrink it.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::cases::STAGES;
use super::shrink::{Trial, shrink};
use super::solution::{Mode, Solution, Symptom};
use super::square::has_holes;
use crate::cli::outcome::Failure;
use crate::generate::Puzzle;

const SHRINK_LIMIT: Duration = Duration::from_secs(5);
/// A file's process is renewed this often, lest the children that it leaves behind pile up.
const CASES_A_PROCESS: usize = 400;

/// A case that failed in a fresh process.
#[derive(Debug)]
pub struct Fault {
    pub puzzle: Puzzle,
    pub symptom: Symptom,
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
    /// Whether a fault came so late in its stage that a slower run might not reach it.
    pub close_call: bool,
}

impl Findings {
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.ordinary.iter().chain(&self.no_holes)
    }

    pub fn passed(&self) -> bool {
        self.faults().next().is_none()
    }
}

pub fn planned_cases() -> usize {
    STAGES.iter().map(|stage| stage.count).sum()
}

pub fn hunt(
    solution: &mut Solution,
    seed: u64,
    budget: Duration,
    progress: &ProgressBar,
) -> Result<Findings, Failure> {
    let mut hunt =
        Hunt { solution, progress, findings: Findings::default(), spent: Duration::ZERO };
    let mut streams = STAGES.each_ref().map(|stage| stage.cases(seed).peekable());
    // Each stage has its share of the time; then what is left goes to those that ran out of it.
    let shares = STAGES.iter().map(|stage| (stage.at_least, budget / 100 * stage.until_percent));
    let leftovers = STAGES.iter().map(|_| (0, budget));
    for (turn, (at_least, until)) in shares.chain(leftovers).enumerate() {
        let stream = &mut streams[turn % STAGES.len()];
        let mut taken = 0;
        while let Some(puzzle) = stream.next_if(|_| taken < at_least || hunt.spent < until) {
            taken += 1;
            if hunt.run(puzzle)? {
                hunt.findings.close_call |= hunt.spent > until / 2;
            }
            if hunt.findings.ordinary.is_some() {
                return Ok(hunt.findings);
            }
        }
    }
    hunt.findings.cut_short = streams.iter_mut().any(|stream| stream.peek().is_some());
    Ok(hunt.findings)
}

struct Hunt<'a> {
    solution: &'a mut Solution,
    progress: &'a ProgressBar,
    findings: Findings,
    /// Time on a confirmed fault is left out, so that the search for others keeps its budget.
    spent: Duration,
}

impl Hunt<'_> {
    /// Tells whether `puzzle` showed a fault.
    fn run(&mut self, puzzle: Puzzle) -> Result<bool, Failure> {
        let ordinary = has_holes(&puzzle.lock);
        if !ordinary && self.findings.no_holes.is_some() {
            return Ok(false);
        }
        self.findings.cases += 1;
        self.progress.inc(1);
        if self.solution.is_file() && self.findings.cases.is_multiple_of(CASES_A_PROCESS) {
            self.solution.restart(Mode::Isolated);
        }
        let start = Instant::now();
        if self.solution.judge(&puzzle, self.solution.timeout)?.is_some() {
            if let Some(symptom) = self.solution.judge_afresh(&puzzle)? {
                self.progress.set_message("shrinking a fault");
                let fault = Some(self.shrink(Fault { puzzle, symptom })?);
                self.progress.set_message("found a fault; looking for others");
                let findings = &mut self.findings;
                *if ordinary { &mut findings.ordinary } else { &mut findings.no_holes } = fault;
                return Ok(true);
            }
            self.findings.unconfirmed += 1;
        }
        self.spent += start.elapsed();
        Ok(false)
    }

    /// A smaller fault of the same kind, if one is confirmed; or else `fault`.
    fn shrink(&mut self, fault: Fault) -> Result<Fault, Failure> {
        let same_kind = |symptom: &Symptom| symptom.kind() == fault.symptom.kind();
        // Waiting out every hang would leave time for no step. Only the last gets the full wait.
        let patience = match fault.symptom {
            Symptom::Timeout(limit) => (limit / 4).min(SHRINK_LIMIT / 10),
            _ => self.solution.timeout.min(SHRINK_LIMIT),
        };
        let start = Instant::now();
        let puzzle = shrink(fault.puzzle.clone(), |puzzle| -> Result<_, Failure> {
            if start.elapsed() > SHRINK_LIMIT {
                return Ok(Trial::OutOfTime);
            }
            let symptom = self.solution.judge(puzzle, patience)?;
            if symptom.is_some() && !self.solution.is_file() {
                self.solution.restart(Mode::Isolated);
            }
            Ok(if symptom.as_ref().is_some_and(same_kind) { Trial::Fails } else { Trial::Passes })
        })?;
        if puzzle == fault.puzzle {
            return Ok(fault);
        }
        let symptom = self.solution.judge_afresh(&puzzle)?.filter(same_kind);
        Ok(symptom.map_or(fault, |symptom| Fault { puzzle, symptom }))
    }
}
