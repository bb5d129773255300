//! Timing a solution for `lockfit bench`.
//!
//! Its first run has one puzzle at a time, so that a fault belongs to that puzzle. Later runs have
//! many in flight, so that it never waits for a trip through the pipes.

use std::ops::Range;
use std::time::Duration;

use super::error::Error;
use super::solution::{Mode, Solution};
use crate::check::Symptom;
use crate::generate::Puzzle;

/// A solution's first run, on the first of some puzzles.
#[derive(Debug)]
pub struct Trial {
    /// Its answers, right or wrong, in order.
    pub answers: Vec<bool>,
    /// What the next puzzle got instead of an answer, if that ended the run.
    pub ended_by: Option<Symptom>,
    /// Whether every later run has given the same answers.
    pub repeats: bool,
    times: Vec<Duration>,
    is_right: bool,
    mode: Mode,
}

impl Trial {
    /// The time for the first `count` puzzles.
    pub fn nanos(&self, count: usize) -> f64 {
        self.times[..count].iter().sum::<Duration>().as_nanos() as f64
    }
}

impl Solution {
    /// Answers as many of `puzzles` as fit in `budget`, and at least one.
    pub fn try_on(
        &mut self,
        puzzles: impl Iterator<Item = Puzzle> + Clone,
        budget: Duration,
    ) -> Result<Trial, Error> {
        // Isolation costs page faults and a cold JIT, so only a file that needs it gets it.
        let trial = self.try_in(Mode::Shared, puzzles.clone(), budget)?;
        if self.is_file() && !trial.is_right {
            return self.try_in(Mode::Isolated, puzzles, budget);
        }
        Ok(trial)
    }

    fn try_in(
        &mut self,
        mode: Mode,
        puzzles: impl Iterator<Item = Puzzle>,
        budget: Duration,
    ) -> Result<Trial, Error> {
        self.restart(mode);
        let (mut answers, mut times, mut ended_by) = (Vec::new(), Vec::new(), None);
        let (mut puzzles, mut is_right) = (puzzles.peekable(), true);
        if let Some(first) = puzzles.peek() {
            ended_by = self.warm_up(first)?;
        }
        let deadline = self.spent() + budget;
        while let Some(puzzle) = puzzles.next().filter(|_| ended_by.is_none()) {
            match self.ask(&puzzle, self.timeout)? {
                Ok(answer) => {
                    is_right &= Symptom::of(&puzzle, Ok(answer.opens)).is_none();
                    answers.push(answer.opens);
                    times.push(answer.took);
                }
                Err(symptom) => ended_by = Some(symptom),
            }
            if self.spent() >= deadline {
                break;
            }
        }
        self.stop();
        let is_right = is_right && ended_by.is_none();
        Ok(Trial { answers, times, is_right, ended_by, repeats: true, mode })
    }

    /// A command does not say when it has started, so its first answer is not timed.
    fn warm_up(&mut self, puzzle: &Puzzle) -> Result<Option<Symptom>, Error> {
        if self.is_file() || self.is_running() {
            return Ok(None);
        }
        Ok(self.ask(puzzle, self.timeout)?.err())
    }

    /// The nanoseconds for `puzzles`, which were at `range` in its trial. If the answers differ from
    /// the trial's, that no longer [repeats](Trial::repeats), and nothing more is timed.
    pub fn time_again(
        &mut self,
        trial: &mut Trial,
        range: Range<usize>,
        puzzles: impl Iterator<Item = Puzzle>,
    ) -> f64 {
        if range.is_empty() || !trial.repeats {
            return 0.0;
        }
        // Far less than the timeout, since a command that drops what it reads ahead goes silent.
        let slowest = trial.times[range.clone()].iter().max().copied().unwrap_or_default();
        let limit = self.timeout.min(Duration::from_secs(1) + 10 * slowest);
        let run = self.run(&Vec::from_iter(puzzles), trial.mode, limit);
        let time = run.filter(|(answers, _)| *answers == trial.answers[range]).map(|run| run.1);
        trial.repeats = time.is_some();
        time.unwrap_or_default().as_nanos() as f64
    }

    fn run(
        &mut self,
        puzzles: &[Puzzle],
        mode: Mode,
        limit: Duration,
    ) -> Option<(Vec<bool>, Duration)> {
        if mode == Mode::Shared {
            self.warm_up(&puzzles[0]).ok()?.is_none().then_some(())?;
            return self.ask_all(puzzles, limit);
        }
        // An isolated file may end after each answer.
        let ask = |puzzle| self.ask(puzzle, limit).ok()?.ok().map(|it| (it.opens, it.took));
        let (answers, times): (_, Vec<_>) = puzzles.iter().map(ask).collect::<Option<_>>()?;
        Some((answers, times.iter().sum()))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::generate::{Family, Generator};

    const AMPLE: Duration = Duration::from_secs(600);

    fn puzzles() -> impl Iterator<Item = Puzzle> + Clone {
        Generator::squares(Family::Mixed, 3, 5, 1).unwrap().take(40)
    }

    fn time_script(script: &str, budget: Duration) -> Trial {
        let words = ["sh", "-c", script].map(Into::into);
        Solution::from_command(&words, AMPLE).unwrap().try_on(puzzles(), budget).unwrap()
    }

    #[test]
    fn a_command_answers_what_fits_the_budget_and_at_least_one() {
        let script = "while read -r line; do echo true; done";
        assert_eq!(time_script(script, AMPLE).answers, [true; 40]);
        assert_eq!(time_script(script, Duration::ZERO).answers, [true]);
    }

    /// Whether a command gives its first run's answers when it has all the puzzles at once.
    fn repeats(script: &str) -> bool {
        let words = ["bash", "-c", script].map(Into::into);
        let mut solution = Solution::from_command(&words, AMPLE).unwrap();
        let mut trial = solution.try_on(puzzles(), AMPLE).unwrap();
        assert_eq!(trial.answers, [true; 40]);
        assert_eq!(solution.time_again(&mut trial, 0..40, puzzles()) > 0.0, trial.repeats);
        trial.repeats
    }

    #[test]
    fn later_runs_have_many_puzzles_in_flight_and_must_give_the_same_answers() {
        assert!(repeats("while read -r _; do echo true; done"));
        // `read -t 0` tells whether more input is waiting.
        assert!(!repeats("while read -r _; do read -t 0 && echo false || echo true; done"));
        assert!(!repeats("while read -r _; do read -t 0 && exit || echo true; done"));
    }

    #[test]
    fn the_warm_up_is_not_counted_and_a_crash_ends_the_run() {
        let script =
            "for a in true false false; do read -r line; echo $a; done; read -r line; exit 3";
        let trial = time_script(script, AMPLE);
        assert_eq!(trial.answers, [false, false]);
        assert_eq!(trial.ended_by, Some(Symptom::Crash("it ended with exit status: 3".into())));
    }

    #[test]
    #[ignore = "needs python3, node, g++ and a JDK"]
    fn files_whose_globals_are_never_reset_are_timed_with_right_answers() {
        let right: Vec<_> = puzzles().map(|it| crate::solve(&it.key, &it.lock).is_some()).collect();
        for name in ["untidy.py", "untidy.js", "untidy.cpp", "Untidy.java"] {
            let file = Path::new("tests/check/solutions/right").join(name);
            let mut solution = Solution::from_file(&file, "solution", AMPLE).unwrap();
            let mut trial = solution.try_on(puzzles(), AMPLE).unwrap();
            assert_eq!((&trial.answers, &trial.ended_by), (&right, &None), "{name}");
            assert!(solution.time_again(&mut trial, 0..40, puzzles()) > 0.0, "{name}");
        }
    }
}
