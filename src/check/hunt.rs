//! The search for faults: run the cases, confirm what fails, shrink it, and look for patterns.

use std::time::Duration;

use super::cases::{STAGES, survey};
use super::diagnosis::diagnose;
use super::pattern::Direction;
use super::report::{Fault, Report};
use super::shrink::{Attempt, leap, shrink};
use super::subject::{Reply, Subject, Symptom};
use super::unjudged::Unjudged;
use crate::generate::Puzzle;
use crate::generate::cells::{has_holes, opens};

/// The longest that one step after a fault may take, if a quarter of the budget is longer.
const STEP_LIMIT: Duration = Duration::from_secs(5);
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

/// Checks `subject`, which the report will call `name`. A fault that is confirmed stands, even if
/// the rest cannot be judged.
///
/// `watch` sees the report so far before each case of the search, and whenever a fault has been
/// found or shrunk. A caller that may be killed in mid-call can keep the last one.
pub fn hunt<S: Subject>(
    subject: &mut S,
    name: &str,
    plan: &Plan,
    watch: &mut dyn FnMut(&Report),
) -> Result<Report, Unjudged<S::Obstacle>> {
    let (report, [unbudgeted, deadline]) = (Report::new(name, plan.cases()), Default::default());
    let (allowance, asks_alone) = (plan.budget.saturating_add(plan.budget / 2), false);
    let mut hunt = Hunt {
        subject,
        plan,
        watch,
        report,
        unbudgeted,
        allowance,
        deadline,
        asks_alone,
        unsteady: None,
    };
    let unjudged = match hunt.search() {
        Ok(()) => {
            hunt.unsteady.filter(|_| hunt.report.ordinary_fault().is_none()).map(Unjudged::Unsteady)
        }
        Err(obstacle) => Some(Unjudged::Obstacle(obstacle)),
    };
    match unjudged {
        Some(unjudged) if hunt.report.passed() => Err(unjudged),
        _ => Ok(Report { stopped_by: unjudged.map(|it| it.to_string()), ..hunt.report }),
    }
}

struct Hunt<'a, S> {
    subject: &'a mut S,
    plan: &'a Plan,
    watch: &'a mut dyn FnMut(&Report),
    report: Report,
    /// Time on the given puzzles and on confirmed faults, which leaves the search its budget.
    unbudgeted: Duration,
    /// The time that is left for confirming, shrinking and patterns, for all faults together.
    allowance: Duration,
    /// While a fault is followed up, when that runs out by the subject's clock.
    deadline: Duration,
    /// Whether the subject's quick way of asking has proved unfaithful.
    asks_alone: bool,
    /// The first puzzle to get different replies from the same state.
    unsteady: Option<Box<Puzzle>>,
}

impl<S: Subject> Hunt<'_, S> {
    fn search(&mut self) -> Result<(), S::Obstacle> {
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
    fn run(&mut self, puzzle: &Puzzle) -> Result<bool, S::Obstacle> {
        if !self.report.passed() && !has_holes(&puzzle.lock) {
            return Ok(false);
        }
        self.report.cases += 1;
        (self.watch)(&self.report);
        let Some(symptom) = Symptom::of(puzzle, self.ask(puzzle, self.plan.timeout)?) else {
            return Ok(false);
        };
        let before = self.subject.spent();
        let Some(symptom) = self.confirm(puzzle)? else {
            return self.doubt(puzzle, &symptom).map(|()| false);
        };
        self.deadline = before.saturating_add(self.allowance);
        let fault = self.follow_up(Fault::new(self.report.cases, puzzle.clone(), symptom))?;
        if fault.has_holes() && !matches!(fault.symptom, Symptom::Timeout(_)) {
            let replies = self.survey(&fault)?;
            self.report.patterns = diagnose(&replies);
            self.show_both_directions(&fault, &replies)?;
        }
        let took = self.subject.spent().saturating_sub(before);
        self.unbudgeted += took;
        self.allowance = self.allowance.saturating_sub(took);
        Ok(true)
    }

    fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, S::Obstacle> {
        if self.asks_alone {
            self.subject.ask_alone(puzzle, limit)
        } else {
            self.subject.ask(puzzle, limit)
        }
    }

    fn confirm(&mut self, puzzle: &Puzzle) -> Result<Option<Symptom>, S::Obstacle> {
        Ok(Symptom::of(puzzle, self.subject.ask_alone(puzzle, self.plan.timeout)?))
    }

    /// Finds out why `puzzle` showed `symptom`, and then passed alone.
    fn doubt(&mut self, puzzle: &Puzzle, symptom: &Symptom) -> Result<(), S::Obstacle> {
        self.report.unconfirmed += 1;
        // A busy machine is cause enough for that.
        if matches!(symptom, Symptom::Timeout(_)) {
            return Ok(());
        }
        // If the quick way fails it again, that way is at fault, and its passes are worth no more.
        let timeout = self.plan.timeout;
        if !self.asks_alone && (!self.subject.isolates() || self.fails(puzzle, symptom, timeout)?) {
            self.asks_alone = true;
        } else {
            self.unsteady.get_or_insert_with(|| Box::new(puzzle.clone()));
        }
        Ok(())
    }

    /// Reports a confirmed fault, in its smallest form.
    fn follow_up(&mut self, found: Fault) -> Result<Fault, S::Obstacle> {
        // Recorded at once: it stands even if a smaller case needs a module that is missing.
        self.record(found.clone());
        let mut fault = self.smaller(&found)?.unwrap_or(found);
        fault.clues = self.subject.inspect(&fault.puzzle);
        self.record(fault.clone());
        Ok(fault)
    }

    fn record(&mut self, fault: Fault) {
        self.report.record(fault);
        (self.watch)(&self.report);
    }

    /// When a step that starts now, and may take `time`, must end.
    fn end_of(&self, time: Duration) -> Duration {
        self.subject.spent().saturating_add(time).min(self.deadline)
    }

    /// A smaller fault with a like symptom, if one is confirmed.
    fn smaller(&mut self, fault: &Fault) -> Result<Option<Fault>, S::Obstacle> {
        let symptom = &fault.symptom;
        // Waiting out every hang would leave time for no step. Only the last gets the full wait.
        let patience = match symptom {
            Symptom::Timeout(limit) => (*limit / 4).min(STEP_LIMIT / 10),
            _ => self.plan.timeout,
        };
        let (mut puzzle, is_done) = self.shrink(fault.puzzle.clone(), symptom, patience)?;
        if !is_done {
            puzzle = leap(puzzle, |puzzle| {
                Ok(self.subject.spent() < self.deadline && self.fails(puzzle, symptom, patience)?)
            })?;
            (puzzle, _) = self.shrink(puzzle, symptom, patience)?;
        }
        if puzzle == fault.puzzle {
            return Ok(None);
        }
        let confirmed = self.confirm(&puzzle)?.filter(|other| other.is_like(symptom));
        Ok(confirmed.map(|symptom| Fault::new(fault.case, puzzle, symptom)))
    }

    /// [`shrink`] for a limited time. It also tells whether that was enough.
    fn shrink(
        &mut self,
        puzzle: Puzzle,
        symptom: &Symptom,
        patience: Duration,
    ) -> Result<(Puzzle, bool), S::Obstacle> {
        let (end, mut is_done) = (self.end_of(STEP_LIMIT.min(self.plan.budget / 4)), true);
        let puzzle = shrink(puzzle, |puzzle| {
            if self.subject.spent() >= end {
                is_done = false;
                return Ok(Attempt::OutOfTime);
            }
            Ok(if self.fails(puzzle, symptom, patience)? {
                Attempt::Fails
            } else {
                Attempt::Passes
            })
        })?;
        Ok((puzzle, is_done))
    }

    /// Whether `puzzle` shows a symptom like this one.
    fn fails(
        &mut self,
        puzzle: &Puzzle,
        like: &Symptom,
        patience: Duration,
    ) -> Result<bool, S::Obstacle> {
        let symptom = Symptom::of(puzzle, self.ask(puzzle, patience)?);
        if symptom.is_some() {
            self.subject.recover();
        }
        Ok(symptom.is_some_and(|symptom| symptom.is_like(like)))
    }

    /// The replies to many more cases, for a quarter of the budget at most. That to `fault` is
    /// the first, so that no pattern contradicts the picture.
    fn survey(&mut self, fault: &Fault) -> Result<Vec<(Puzzle, Reply)>, S::Obstacle> {
        let mut cases = survey(&fault.puzzle, self.plan.seed);
        let reply = match fault.direction() {
            Some(Direction::Opened | Direction::LeftShut) => Ok(!fault.opens()),
            _ => Err(fault.symptom.clone()),
        };
        let mut replies = vec![(fault.puzzle.clone(), reply)];
        let (end, mut wanted) = (self.end_of(self.plan.budget / 4), SURVEY_OF_CRASHES);
        while replies.len() < wanted && self.subject.spent() < end {
            let Some(puzzle) = cases.next() else { break };
            let reply =
                self.ask(&puzzle, self.plan.timeout.min(STEP_LIMIT).min(self.plan.budget))?;
            match reply {
                Err(Symptom::Timeout(_)) => break,
                Err(Symptom::Crash(_)) => {}
                _ => wanted = SURVEY,
            }
            replies.push((puzzle, reply));
        }
        Ok(replies)
    }

    /// If `replies` has wrong answers of both directions, reports each that `first` does not show.
    fn show_both_directions(
        &mut self,
        first: &Fault,
        replies: &[(Puzzle, Reply)],
    ) -> Result<(), S::Obstacle> {
        let smallest = |answer: bool| {
            let wrong = (self.report.cases..).zip(replies);
            let wrong = wrong
                .filter(|(_, (puzzle, reply))| *reply == Ok(answer) && opens(puzzle) != answer);
            let (case, (puzzle, _)) =
                wrong.min_by_key(|(_, (it, _))| (it.lock.rows(), it.key.rows()))?;
            Some(Fault::new(case, puzzle.clone(), Symptom::Wrong(answer.to_string())))
        };
        let (Some(opened), Some(left_shut)) = (smallest(true), smallest(false)) else {
            return Ok(());
        };
        for fault in [opened, left_shut] {
            let is_new = fault.direction() != first.direction();
            if is_new && self.confirm(&fault.puzzle)?.as_ref() == Some(&fault.symptom) {
                self.follow_up(fault)?;
            }
        }
        Ok(())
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
        type Obstacle = Infallible;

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
            let report = hunt(&mut slow, "it", &Plan::default(), &mut |_| {}).unwrap();
            assert!(report.faults()[0].key().to_bits().count_ones() <= 20, "{report}");
            assert!(slow.spent < Duration::from_secs(60), "{:?}", slow.spent);
        }
    }

    /// Takes 10 ms for a puzzle and 100 ms for one alone. `is_wrong` gets the number of the call,
    /// the puzzle, and whether that is alone.
    struct Scripted {
        is_wrong: fn(u32, &Puzzle, bool) -> bool,
        calls: u32,
        spent: Duration,
    }

    impl Scripted {
        fn reply(&mut self, puzzle: &Puzzle, alone: bool) -> Result<Reply, Infallible> {
            self.calls += 1;
            self.spent += Duration::from_millis(if alone { 100 } else { 10 });
            Ok(Ok(opens(puzzle) != (self.is_wrong)(self.calls, puzzle, alone)))
        }
    }

    impl Subject for Scripted {
        type Obstacle = Infallible;

        fn ask(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, Infallible> {
            self.reply(puzzle, false)
        }

        fn ask_alone(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, Infallible> {
            self.reply(puzzle, true)
        }

        fn spent(&self) -> Duration {
            self.spent
        }

        fn inspect(&mut self, _: &Puzzle) -> Clues {
            Clues::default()
        }
    }

    /// Also asserts that the run keeps within three times its budget.
    fn judge(is_wrong: fn(u32, &Puzzle, bool) -> bool) -> Result<Report, Unjudged<Infallible>> {
        let mut subject = Scripted { is_wrong, calls: 0, spent: Duration::ZERO };
        let plan = Plan { budget: Duration::from_secs(4), ..Plan::default() };
        let judgement = hunt(&mut subject, "it", &plan, &mut |_| {});
        assert!(subject.spent < 3 * plan.budget, "{:?}", subject.spent);
        judgement
    }

    #[test]
    fn a_failure_that_no_replay_repeats_cannot_be_judged() {
        assert!(matches!(judge(|call, _, _| call == 40), Err(Unjudged::Unsteady(_))));
        let report = judge(|call, it, _| call == 3 || it.lock.rows() == 20).unwrap();
        assert!(!report.passed() && report.stopped_by.is_none(), "{report}");
    }

    #[test]
    fn once_the_quick_way_is_at_fault_neither_its_failures_nor_its_passes_count() {
        assert!(judge(|_, _, alone| !alone).unwrap().passed());
        let report = judge(|_, it, alone| alone == (it.lock.rows() > 4)).unwrap();
        assert!(report.faults()[0].lock().rows() > 4, "{report}");
    }

    #[test]
    fn three_faults_share_one_allowance() {
        let report = judge(|_, it, _| it.key.rows() > 4 || !has_holes(&it.lock)).unwrap();
        assert_eq!(report.faults().len(), 3, "{report}");
    }
}
