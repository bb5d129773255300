//! A file or a command as the subject of a hunt.

use std::time::Duration;

use super::error::Error;
use super::solution::{Mode, Solution};
use crate::check::{self, Clues, Plan, Reply, Report, Subject, Unjudged};
use crate::generate::Puzzle;

/// A file's process is renewed this often, lest the children that it leaves behind pile up.
const CASES_A_PROCESS: usize = 400;

impl Solution {
    /// [`check::hunt`] on this solution.
    pub fn hunt(
        &mut self,
        name: &str,
        plan: &Plan,
        watch: &mut dyn FnMut(&Report),
    ) -> Result<Report, Unjudged<Error>> {
        check::hunt(&mut Hunted { solution: self, asked: 0 }, name, plan, watch)
    }
}

struct Hunted<'a> {
    solution: &'a mut Solution,
    asked: usize,
}

impl Subject for Hunted<'_> {
    type Obstacle = Error;

    fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Error> {
        self.asked += 1;
        if self.solution.is_file() && self.asked.is_multiple_of(CASES_A_PROCESS) {
            self.solution.restart(Mode::Isolated);
        }
        Ok(self.solution.ask(puzzle, limit)?.map(|answer| answer.opens))
    }

    fn ask_alone(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Error> {
        self.solution.restart(Mode::Shared);
        let reply = self.solution.ask(puzzle, limit);
        self.solution.restart(Mode::Isolated);
        Ok(reply?.map(|answer| answer.opens))
    }

    fn isolates(&self) -> bool {
        self.solution.is_file()
    }

    fn recover(&mut self) {
        if !self.isolates() {
            self.solution.restart(Mode::Isolated);
        }
    }

    fn spent(&self) -> Duration {
        self.solution.spent() + self.solution.starting
    }

    fn inspect(&mut self, puzzle: &Puzzle) -> Clues {
        self.solution.inspect(puzzle)
    }
}
