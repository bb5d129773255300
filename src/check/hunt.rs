//! The search for faults: run the cases, confirm what fails, shrink it, and look for patterns.

use std::time::Duration;

use super::cases::{STAGES, survey};
use super::diagnosis::diagnose;
use super::report::{Fault, Report};
use super::shrink::{Attempt, leap, shrink};
use super::square::{has_holes, opens};
use super::subject::{Reply, Subject, Symptom};
use crate::generate::Puzzle;

const SHRINK_LIMIT: Duration = Duration::from_secs(5);
/// How many cases patterns are looked for in, and how many if every one crashes.
const SURVEY: usize = 800;
const SURVEY_OF_CRASHES: usize = 100;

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
        fault.clues = self.subject.inspect(&fault.puzzle);
        self.record(fault.clone());
        if fault.has_holes() && !matches!(fault.symptom, Symptom::Timeout(_)) {
            self.report.patterns = diagnose(&self.survey(fault)?);
        }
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
        // Waiting out every hang would leave time for no step. Only the last gets the full wait.
        let patience = match fault.symptom {
            Symptom::Timeout(limit) => (limit / 4).min(SHRINK_LIMIT / 10),
            _ => self.plan.timeout,
        };
        let kind = fault.symptom.kind();
        let (mut puzzle, is_done) = self.shrink(fault.puzzle.clone(), kind, patience)?;
        if !is_done {
            puzzle = leap(puzzle, |puzzle| self.fails(puzzle, kind, patience))?;
            (puzzle, _) = self.shrink(puzzle, kind, patience)?;
        }
        if puzzle == fault.puzzle {
            return Ok(None);
        }
        let symptom = self.confirm(&puzzle)?.filter(|symptom| symptom.kind() == kind);
        Ok(symptom.map(|symptom| Fault::new(fault.case, puzzle, symptom)))
    }

    /// [`shrink`] for a limited time. It also tells whether that was enough.
    fn shrink(
        &mut self,
        puzzle: Puzzle,
        kind: &str,
        patience: Duration,
    ) -> Result<(Puzzle, bool), S::Error> {
        let (deadline, mut is_done) = (self.subject.spent() + SHRINK_LIMIT, true);
        let puzzle = shrink(puzzle, |puzzle| {
            if self.subject.spent() > deadline {
                is_done = false;
                return Ok(Attempt::OutOfTime);
            }
            Ok(if self.fails(puzzle, kind, patience)? { Attempt::Fails } else { Attempt::Passes })
        })?;
        Ok((puzzle, is_done))
    }

    /// Whether `puzzle` shows a symptom of this `kind`.
    fn fails(&mut self, puzzle: &Puzzle, kind: &str, patience: Duration) -> Result<bool, S::Error> {
        let symptom = Symptom::of(puzzle, self.subject.ask(puzzle, patience)?);
        if symptom.is_some() {
            self.subject.recover();
        }
        Ok(symptom.is_some_and(|symptom| symptom.kind() == kind))
    }

    /// The replies to many more cases, for a quarter of the budget at most. That to `fault` is
    /// among them, so that no pattern contradicts the picture.
    fn survey(&mut self, fault: Fault) -> Result<Vec<(Puzzle, Reply)>, S::Error> {
        let (mut cases, time) = (survey(&fault.puzzle, self.plan.seed), self.plan.budget / 4);
        let wrong = !opens(&fault.puzzle);
        let is_answer = fault.symptom == Symptom::Wrong(wrong.to_string());
        let mut replies =
            vec![(fault.puzzle, if is_answer { Ok(wrong) } else { Err(fault.symptom) })];
        let (start, mut wanted) = (self.subject.spent(), SURVEY_OF_CRASHES);
        while replies.len() < wanted && self.subject.spent().saturating_sub(start) < time {
            let Some(puzzle) = cases.next() else { break };
            let reply = self.subject.ask(&puzzle, self.plan.timeout.min(SHRINK_LIMIT))?;
            match reply {
                Err(Symptom::Timeout(_)) => break,
                Err(Symptom::Crash(_)) => {}
                _ => wanted = SURVEY,
            }
            replies.push((puzzle, reply));
        }
        Ok(replies)
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::check::Clues;
    use crate::{Key, Lock};

    /// Takes two seconds for a key of side 20, and is then wrong where `is_wrong` says.
    struct Slow {
        is_wrong: fn(&Puzzle) -> bool,
        spent: Duration,
    }

    impl Subject for Slow {
        type Error = Infallible;

        fn ask(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, Infallible> {
            let is_largest = puzzle.key.rows() == 20;
            self.spent += Duration::from_secs(if is_largest { 2 } else { 0 });
            Ok(Ok(opens(puzzle) != (is_largest && (self.is_wrong)(puzzle))))
        }

        fn spent(&self) -> Duration {
            self.spent
        }

        fn inspect(&mut self, _: &Puzzle) -> Clues {
            Clues::default()
        }
    }

    #[test]
    fn a_slow_solutions_fault_is_shrunk_in_a_few_calls() {
        let needs_the_last_row = |Puzzle { key, lock }: &Puzzle| {
            Key::new(key).placements(&Lock::new(lock)).map(|it| it.row()).min() == Some(19)
        };
        let has_no_holes = |puzzle: &Puzzle| !has_holes(&puzzle.lock);
        for is_wrong in [needs_the_last_row, has_no_holes] {
            let mut slow = Slow { is_wrong, spent: Duration::ZERO };
            let plan = Plan { budget: Duration::ZERO, ..Plan::default() };
            let Ok(report) = hunt(&mut slow, "it", &plan, &mut |_| {});
            assert!(report.faults()[0].key().to_bits().count_ones() <= 20, "{report}");
            assert!(slow.spent < Duration::from_secs(45), "{:?}", slow.spent);
        }
    }
}
