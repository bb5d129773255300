//! Timing a solution for `lockfit bench`.

use std::time::Duration;

use super::error::Error;
use super::solution::{Mode, Solution};
use crate::check::Symptom;
use crate::generate::Puzzle;

/// How a solution did on the first of some puzzles.
#[derive(Debug, Default)]
pub struct Timing {
    /// Its answers, right or wrong, in order.
    pub answers: Vec<bool>,
    /// The time spent on those answers.
    pub solving: Duration,
    /// What the next puzzle got instead of an answer, if that ended the run.
    pub ended_by: Option<Symptom>,
}

impl Solution {
    /// Answers as many of `puzzles` as fit in `budget`, and at least one.
    ///
    /// A file is timed by its driver, around the call. A command is timed from line to line,
    /// after a puzzle that is not counted.
    pub fn time(
        &mut self,
        puzzles: impl Iterator<Item = Puzzle> + Clone,
        budget: Duration,
    ) -> Result<Timing, Error> {
        // Isolation costs page faults and a cold JIT, so only a file that needs it gets it.
        let timing = self.time_in(Mode::Shared, puzzles.clone(), budget)?;
        let right = puzzles.clone().map(|Puzzle { key, lock }| crate::solve(&key, &lock).is_some());
        let is_right = timing.answers.iter().zip(right).all(|(&given, right)| given == right);
        if self.is_file() && !(is_right && timing.ended_by.is_none()) {
            return self.time_in(Mode::Isolated, puzzles, budget);
        }
        Ok(timing)
    }

    fn time_in(
        &mut self,
        mode: Mode,
        puzzles: impl Iterator<Item = Puzzle>,
        budget: Duration,
    ) -> Result<Timing, Error> {
        self.restart(mode);
        let (mut timing, mut puzzles) = (Timing::default(), puzzles.peekable());
        if let Some(warm_up) = puzzles.peek().filter(|_| !self.is_file()) {
            timing.ended_by = self.ask(warm_up, self.timeout)?.err();
        }
        let deadline = self.spent() + budget;
        while let Some(puzzle) = puzzles.next().filter(|_| timing.ended_by.is_none()) {
            match self.ask(&puzzle, self.timeout)? {
                Ok(answer) => {
                    timing.answers.push(answer.opens);
                    timing.solving += answer.took;
                }
                Err(symptom) => timing.ended_by = Some(symptom),
            }
            if timing.solving >= budget || self.spent() >= deadline {
                break;
            }
        }
        self.restart(Mode::Isolated);
        Ok(timing)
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

    fn time_script(script: &str, budget: Duration) -> Timing {
        let words = ["sh", "-c", script].map(Into::into);
        Solution::from_command(&words, AMPLE).unwrap().time(puzzles(), budget).unwrap()
    }

    #[test]
    fn a_command_answers_what_fits_the_budget_and_at_least_one() {
        let script = "while read -r line; do echo true; done";
        assert_eq!(time_script(script, AMPLE).answers, [true; 40]);
        assert_eq!(time_script(script, Duration::ZERO).answers, [true]);
    }

    #[test]
    fn the_warm_up_is_not_counted_and_a_crash_ends_the_run() {
        let script =
            "for a in true false false; do read -r line; echo $a; done; read -r line; exit 3";
        let timing = time_script(script, AMPLE);
        assert_eq!(timing.answers, [false, false]);
        assert_eq!(timing.ended_by, Some(Symptom::Crash("it ended with exit status: 3".into())));
    }

    #[test]
    #[ignore = "needs python3, node, g++ and a JDK"]
    fn files_whose_globals_are_never_reset_are_timed_with_right_answers() {
        let right: Vec<_> = puzzles().map(|it| crate::solve(&it.key, &it.lock).is_some()).collect();
        for name in ["untidy.py", "untidy.js", "untidy.cpp", "Untidy.java"] {
            let file = Path::new("tests/check/solutions/right").join(name);
            let timing = Solution::from_file(&file, "solution", AMPLE)
                .unwrap()
                .time(puzzles(), AMPLE)
                .unwrap();
            assert_eq!((&timing.answers, timing.ended_by), (&right, None), "{name}");
            assert!(!timing.solving.is_zero(), "{name}");
        }
    }
}
