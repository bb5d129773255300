//! [`Subject`]: the solution under test, as the hunt sees it.

use std::fmt::Display;
use std::time::Duration;

use super::square::opens;
use crate::generate::Puzzle;

/// A solution that can be asked puzzles.
pub trait Subject {
    /// What ends the hunt, and is no fault of the solution's answers.
    type Error: Display;

    /// Asks one puzzle of many. `limit` is for a subject that can stop a call.
    fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Self::Error>;

    /// Asks a puzzle as if no other had come before it. Only such a reply makes a fault.
    fn ask_alone(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Self::Error> {
        self.ask(puzzle, limit)
    }

    /// Drops whatever a failure may have left behind.
    fn recover(&mut self) {}

    /// The time that all its puzzles have taken, which the budget counts.
    fn spent(&self) -> Duration;

    /// What helps to debug a fault. It is asked once for each that is reported.
    fn inspect(&mut self, puzzle: &Puzzle) -> Clues;
}

/// The solution's answer, or what came instead.
pub type Reply = Result<bool, Symptom>;

/// How a solution failed on a puzzle. The text is the user's own, and not yet safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// What it answered, as its language prints that.
    Wrong(String),
    /// Its own error text.
    Crash(String),
    /// How long it was given.
    Timeout(Duration),
}

impl Symptom {
    /// What is wrong with `reply`, if anything.
    pub fn of(puzzle: &Puzzle, reply: Reply) -> Option<Self> {
        let opens = opens(puzzle);
        reply.map_or_else(Some, |answer| (answer != opens).then(|| Self::Wrong(answer.to_string())))
    }

    /// The `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Crash(_) => "crash",
            Self::Timeout(_) => "timeout",
        }
    }
}

/// What a second look at a failing case shows. Empty text means that there is nothing to say.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// What the solution printed during the call.
    pub printed: String,
    /// What a build with the compiler's checks on says.
    pub sanitizer: String,
    /// Code in the solution's language that makes the call.
    pub call: String,
}
