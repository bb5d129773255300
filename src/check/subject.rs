//! [`Subject`]: the solution under test, as the hunt sees it.

use std::fmt::Display;
use std::time::Duration;

use crate::generate::Puzzle;
use crate::generate::cells::opens;

/// A solution that can be asked puzzles.
pub trait Subject {
    /// What keeps it from being run as the contest's site would. That is no fault of its answers.
    type Obstacle: Display;

    /// Asks one puzzle of many. `limit` is for a subject that can stop a call.
    fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Self::Obstacle>;

    /// Asks a puzzle as if no other had come before it. Only such a reply makes a fault.
    fn ask_alone(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Self::Obstacle> {
        self.ask(puzzle, limit)
    }

    /// Whether [`ask`](Self::ask) too means to give every puzzle the same state.
    fn isolates(&self) -> bool {
        true
    }

    /// Drops whatever a failure may have left behind.
    fn recover(&mut self) {}

    /// The time that all its puzzles have taken, with any restarts, which the budget counts.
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

    /// Whether `other` is the same wrong answer, the same kind of error, or another timeout.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Wrong(one), Self::Wrong(other)) => {
                one.parse::<bool>().ok() == other.parse().ok()
            }
            (Self::Crash(one), Self::Crash(other)) => error_name(one) == error_name(other),
            _ => self.kind() == other.kind(),
        }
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

/// The class that an error's text names, or else its last line without the numbers in it.
fn error_name(text: &str) -> String {
    // Quoted code is indented, and may name any class.
    let unindented = text.lines().filter(|line| !line.starts_with([' ', '\t']));
    let mut words = unindented.flat_map(|line| line.split([' ', ':']));
    let class = words.rfind(|word| word.ends_with("Error") || word.ends_with("Exception"));
    class.or(text.lines().last()).unwrap_or_default().replace(|c: char| !c.is_alphabetic(), "")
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
