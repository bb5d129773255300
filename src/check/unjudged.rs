//! The third outcome of a check, beside a pass and a fault.

use std::fmt::{self, Display, Formatter};

use super::wording::literal;
use crate::generate::Puzzle;

/// Why a solution cannot be judged: it could not be run as the contest's site would run it.
#[derive(Debug)]
pub enum Unjudged<Obstacle> {
    /// What kept its [`Subject`](super::Subject) from running it.
    Obstacle(Obstacle),
    /// It failed this puzzle and then passed it, each time from what should be the same state.
    Unsteady(Box<Puzzle>),
}

/// Completes a sentence that starts with the solution's name.
impl<Obstacle: Display> Display for Unjudged<Obstacle> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("cannot be judged: ")?;
        match self {
            Self::Obstacle(obstacle) => obstacle.fmt(f),
            Self::Unsteady(puzzle) => write!(
                f,
                "it failed a puzzle, and passed it when asked again.\nLook for chance, the clock, \
                 memory that is never set, or state in a module or a file. The puzzle is:\n\
                 key   {}\nlock  {}",
                literal(&puzzle.key),
                literal(&puzzle.lock)
            ),
        }
    }
}
