//! The search for faults: run the cases, confirm what fails, and shrink it.

use std::time::Duration;

use super::cases::STAGES;
use super::report::{Fault, Report};
use super::shrink::{Attempt, shrink};
use super::square::has_holes;
use super::subject::{Subject, Symptom};
use crate::generate::Puzzle;

const SHRINK_LIMIT: Duration = Duration::from_secs(5);

/// Which cases to run.
#[derive(Debug)]
pub struct Plan {
    /// Puzzles of contest sizes that are all run first, outside the budget.
    pub given: Vec<Puzzle>,
    pub seed: u64,
    /// The solution's time for the drawn cases.
    pub budget: Duration,
    /// Its time for one case.
    pub timeout: Duration,
}

impl Default for Plan {
    fn default() -> Self {
        let [budget, timeout] = [20, 10].map(Duration::from_secs);
        Self { given: Vec::new(), seed: 1, budget, timeout }
    }
}

impl Plan {
    /// How many cases a full run has.
    pub fn cases(&self) -> usize {
        self.given.len() + STAGES.iter().map(|stage| stage.count).sum::<usize>()
    }
}

/// Checks `subject`, which the report will call `name`.
///
/// `watch` sees the report so far before each case of the search, and whenever a fault has been
/// found or shrunk. A caller that may be killed in mid-call can keep the last one.
pub fn hunt<S: Subject>(
    subject: &mut S,
    name: &str,
    plan: &Plan,
    watch: &mut dyn FnMut(&Report),
) -> Result<Report, S::Error> {
    let report = Report::new(name, plan.cases());
    let mut hunt = Hunt { subject, plan, watch, report, unbudgeted: Duration::ZERO };
    match hunt.search() {
        Err(error) if hunt.report.passed() => Err(error),
        Err(error) => Ok(Report { stopped_by: Some(error.to_string()), ..hunt.report }),
        Ok(()) => Ok(hunt.report),
    }
}

struct Hunt<'a, S> {
    subject: &'a mut S,
    plan: &'a Plan,
    watch: &'a mut dyn FnMut(&Report),
    report: Report,
    /// Time on the given puzzles and on confirmed faults, which leaves the search its budget.
    unbudgeted: Duration,
}

impl<S: Subject> Hunt<'_, S> {
    fn search(&mut self) -> Result<(), S::Error> {
        let Plan { given, seed, budget, .. } = self.plan;
        for puzzle in given {
            self.run(puzzle)?;
            if self.report.ordinary_fault().is_some() {
                return Ok(());
            }
        }
        self.unbudgeted = self.subject.spent();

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
                    self.report.close_call |= taken > at_least && self.spent() > until / 2;
                }
                if self.report.ordinary_fault().is_some() {
                    return Ok(());
                }
            }
        }
        self.report.cut_short = streams.iter_mut().any(|stream| stream.peek().is_some());
        Ok(())
    }

    /// How much of the budget is gone.
    fn spent(&self) -> Duration {
        self.subject.spent().saturating_sub(self.unbudgeted)
    }

    /// Tells whether `puzzle` showed a fault.
    fn run(&mut self, puzzle: &Puzzle) -> Result<bool, S::Error> {
        if !self.report.passed() && !has_holes(&puzzle.lock) {
            return Ok(false);
        }
        self.report.cases += 1;
        (self.watch)(&self.report);
        let before = self.subject.spent();
        if Symptom::of(puzzle, self.subject.ask(puzzle, self.plan.timeout)?).is_none() {
            return Ok(false);
        }
        let Some(symptom) = self.confirm(puzzle)? else {
            self.report.unconfirmed += 1;
            return Ok(false);
        };
        let found = Fault::new(self.report.cases, puzzle.clone(), symptom);
        // Recorded at once: it stands even if a smaller case needs a module that is missing.
        self.record(found.clone());
        let mut fault = self.smaller(&found)?.unwrap_or(found);
        fault.evidence = self.subject.inspect(&fault.puzzle);
        self.record(fault);
        self.unbudgeted += self.subject.spent().saturating_sub(before);
        Ok(true)
    }

    fn confirm(&mut self, puzzle: &Puzzle) -> Result<Option<Symptom>, S::Error> {
        Ok(Symptom::of(puzzle, self.subject.ask_alone(puzzle, self.plan.timeout)?))
    }

    fn record(&mut self, fault: Fault) {
        self.report.record(fault);
        (self.watch)(&self.report);
    }

    /// A smaller fault of the same kind, if one is confirmed.
    fn smaller(&mut self, fault: &Fault) -> Result<Option<Fault>, S::Error> {
        let same_kind = |symptom: &Symptom| symptom.kind() == fault.symptom.kind();
        // Waiting out every hang would leave time for no step. Only the last gets the full wait.
        let patience = match fault.symptom {
            Symptom::Timeout(limit) => (limit / 4).min(SHRINK_LIMIT / 10),
            _ => self.plan.timeout.min(SHRINK_LIMIT),
        };
        let deadline = self.subject.spent() + SHRINK_LIMIT;
        let puzzle = shrink(fault.puzzle.clone(), |puzzle| {
            if self.subject.spent() > deadline {
                return Ok(Attempt::OutOfTime);
            }
            let Some(symptom) = Symptom::of(puzzle, self.subject.ask(puzzle, patience)?) else {
                return Ok(Attempt::Passes);
            };
            self.subject.recover();
            Ok(if same_kind(&symptom) { Attempt::Fails } else { Attempt::Passes })
        })?;
        if puzzle == fault.puzzle {
            return Ok(None);
        }
        let symptom = self.confirm(&puzzle)?.filter(same_kind);
        Ok(symptom.map(|symptom| Fault::new(fault.case, puzzle, symptom)))
    }
}
