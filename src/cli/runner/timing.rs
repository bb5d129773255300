//! Timing solutions for `lockfit bench`.
//!
//! Each first runs alone for a while, which checks its answers and shows how far it gets. The right
//! ones are then compared on the puzzles that all of them reached. They take turns puzzle by
//! puzzle, so that a slow spell of the machine hits them alike, and each puzzle's least time counts.

use std::time::Duration;

use super::error::Error;
use super::solution::{Mode, Solution};
use crate::check::Symptom;
use crate::generate::Puzzle;

/// Rounds after the first run. Each has new processes, which cannot remember an answer.
const ROUNDS: usize = 2;
/// Before a round, a quick solution gets so long on other puzzles, for the sake of a JIT compiler.
const WARM_UP: Duration = Duration::from_millis(100);

/// How a solution did on the first of some puzzles.
#[derive(Debug)]
pub struct Timing {
    /// Its answers, right or wrong, in order.
    pub answers: Vec<bool>,
    /// The time for each of the first answers. [`race`] may leave fewer times than answers.
    pub times: Vec<Duration>,
    /// What the next puzzle got instead of an answer, if that ended the run.
    pub ended_by: Option<Symptom>,
    is_right: bool,
    mode: Mode,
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
        if self.is_file() && !timing.is_right {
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
        let (mut answers, mut times, mut ended_by) = (Vec::new(), Vec::new(), None);
        let (mut puzzles, mut solving, mut is_right) = (puzzles.peekable(), Duration::ZERO, true);
        if let Some(warm_up) = puzzles.peek().filter(|_| !self.is_file()) {
            ended_by = self.ask(warm_up, self.timeout)?.err();
        }
        let deadline = self.spent() + budget;
        while let Some(puzzle) = puzzles.next().filter(|_| ended_by.is_none()) {
            match self.ask(&puzzle, self.timeout)? {
                Ok(answer) => {
                    is_right &= Symptom::of(&puzzle, Ok(answer.opens)).is_none();
                    answers.push(answer.opens);
                    times.push(answer.took);
                    solving += answer.took;
                }
                Err(symptom) => ended_by = Some(symptom),
            }
            if solving >= budget || self.spent() >= deadline {
                break;
            }
        }
        self.restart(Mode::Isolated);
        Ok(Timing { answers, times, is_right: is_right && ended_by.is_none(), ended_by, mode })
    }

    /// Starts a new process, and gives it a few of the puzzles that `timing` has no time for.
    fn warm_up(&mut self, timing: &Timing, puzzles: impl Iterator<Item = Puzzle>) {
        self.restart(timing.mode);
        let deadline = self.spent() + WARM_UP;
        for puzzle in puzzles.take(timing.answers.len()).skip(timing.times.len()) {
            if self.spent() >= deadline || !matches!(self.ask(&puzzle, WARM_UP), Ok(Ok(_))) {
                break;
            }
        }
    }
}

/// Cuts the times of the right solutions to the `puzzles` that all of them answered, and takes
/// those again in alternating rounds. One solution alone has nobody to be fair to.
pub fn race<'a>(
    entrants: impl Iterator<Item = (&'a mut Solution, &'a mut Timing)>,
    puzzles: impl Iterator<Item = Puzzle> + Clone,
) {
    let mut entrants = Vec::from_iter(entrants.filter(|(_, timing)| timing.is_right));
    let counts = entrants.iter().map(|(_, timing)| timing.times.len());
    let Some(count) = counts.min().filter(|_| entrants.len() > 1) else { return };
    for _ in 0..ROUNDS {
        for (solution, timing) in &mut entrants {
            timing.times.truncate(count);
            solution.warm_up(timing, puzzles.clone());
        }
        for (index, puzzle) in puzzles.clone().take(count).enumerate() {
            for (solution, timing) in &mut entrants {
                // The first run gave the verdict. A reply that differs from it is merely not timed.
                let answer = solution.ask(&puzzle, solution.timeout).ok().and_then(Result::ok);
                if let Some(answer) = answer.filter(|it| it.opens == timing.answers[index]) {
                    timing.times[index] = timing.times[index].min(answer.took);
                } else {
                    solution.restart(timing.mode);
                }
            }
        }
        entrants.reverse();
    }
    entrants.iter_mut().for_each(|(solution, _)| solution.restart(Mode::Isolated));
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
    fn right_solutions_take_turns_on_the_puzzles_that_all_of_them_reached() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let planted = || Generator::squares(Family::Planted, 3, 5, 1).unwrap();
        let mut entrants = [("a", true, 3), ("b", true, 3), ("c", false, 1), ("d", true, 5)].map(
            |(name, answer, count)| {
                let script = format!("while read -r _; do printf {name} >>$0; echo {answer}; done");
                let words = ["sh", "-c", &script, log.path().to_str().unwrap()].map(Into::into);
                let mut solution = Solution::from_command(&words, AMPLE).unwrap();
                let timing = solution.time(planted().take(count), AMPLE).unwrap();
                (solution, timing)
            },
        );
        race(entrants.iter_mut().map(|(solution, timing)| (solution, timing)), planted());
        assert_eq!(entrants.map(|(_, timing)| timing.times.len()), [3, 3, 1, 3]);
        let log = std::fs::read_to_string(log).unwrap();
        assert!(log.contains("dabdabdabd") && log.ends_with("dbadbadba"), "{log}");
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
            assert!(timing.times.iter().any(|time| !time.is_zero()), "{name}");
        }
    }
}
