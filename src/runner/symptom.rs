//! How a solution failed on a puzzle.

use std::fmt::{self, Display};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// What it answered.
    Wrong(String),
    /// Its own error text.
    Crash(String),
    /// How long it was given.
    Timeout(Duration),
}

impl Symptom {
    /// The `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Crash(_) => "crash",
            Self::Timeout(_) => "timeout",
        }
    }
}

/// Completes a sentence that starts with "the solution".
impl Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(answer) => write!(f, "answered {answer}"),
            Self::Timeout(limit) => write!(f, "gave no answer within {} s", limit.as_secs_f64()),
            Self::Crash(error) => {
                f.write_str("crashed:")?;
                error.lines().try_for_each(|line| write!(f, "\n    {line}"))
            }
        }
    }
}
