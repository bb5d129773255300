//! What a hunt found, as data. The words for it are in [`wording`](super::wording).

use super::pattern::{Direction, Pattern};
use super::subject::{Clues, Symptom};
use crate::Grid;
use crate::generate::Puzzle;
use crate::generate::cells::has_holes;

/// What a check found. It displays as the report that `lockfit check` prints.
#[derive(Clone, Debug)]
pub struct Report {
    /// What to call the solution, safe to print.
    pub(crate) name: String,
    /// How many cases the search has run, and how many a full run has.
    pub(crate) cases: usize,
    pub(crate) planned: usize,
    pub(crate) faults: Vec<Fault>,
    pub(crate) patterns: Vec<Pattern>,
    /// Cases that failed, but not again when asked alone.
    pub(crate) unconfirmed: usize,
    /// Whether the budget ran out before the cases did.
    pub(crate) cut_short: bool,
    /// Whether a fault came so late in its stage that a slower machine might not reach it.
    pub(crate) close_call: bool,
    /// Why the rest cannot be judged, after a fault had been found.
    pub(crate) stopped_by: Option<String>,
}

impl Report {
    pub(crate) fn new(name: &str, planned: usize) -> Self {
        Self {
            name: name.to_owned(),
            cases: 0,
            planned,
            faults: Vec::new(),
            patterns: Vec::new(),
            unconfirmed: 0,
            cut_short: false,
            close_call: false,
            stopped_by: None,
        }
    }

    /// Whether no fault was found. That is not a proof that there is none.
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
    }

    /// The first on a lock with holes; then, if the solver errs both ways, a wrong answer of each
    /// direction that this is not; and last the first on a lock with no holes.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The fault on a lock with holes, which ends the search.
    pub(crate) fn ordinary_fault(&self) -> Option<&Fault> {
        self.faults.first().filter(|fault| fault.has_holes())
    }

    /// Whether the search ran to its end, which an ordinary fault is too.
    #[doc(hidden)]
    pub fn is_complete(&self) -> bool {
        self.ordinary_fault().is_some() || !self.cut_short && self.stopped_by.is_none()
    }

    /// Whether it failed on a lock with no holes, and then passed every other case of its budget.
    pub(crate) fn fails_only_without_holes(&self) -> bool {
        !self.passed() && self.ordinary_fault().is_none() && self.stopped_by.is_none()
    }

    /// The patterns to show with `fault`: those of its direction. The first fault gets all others.
    pub(crate) fn patterns_of<'a>(&'a self, fault: &'a Fault) -> impl Iterator<Item = &'a Pattern> {
        self.patterns.iter().filter(|pattern| {
            let mut ordinary = self.faults.iter().filter(|it| it.has_holes());
            let akin = ordinary.find(|it| {
                matches!(pattern, Pattern::Shared { direction, .. } if it.direction() == Some(*direction))
            });
            akin.or(self.ordinary_fault()).is_some_and(|owner| owner.case == fault.case)
        })
    }

    /// Adds `fault`, in place of any that came from the same case.
    pub(crate) fn record(&mut self, fault: Fault) {
        self.faults.retain(|other| other.case != fault.case);
        self.faults.push(fault);
        self.faults.sort_by_key(|fault| !fault.has_holes());
    }
}

/// A puzzle on which the solver is wrong or crashes, made as small as it would go.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The number of the case that it was shrunk from, counted from 1. The survey's follow the search's.
    pub(crate) case: usize,
    pub(crate) puzzle: Puzzle,
    pub(crate) symptom: Symptom,
    pub(crate) clues: Clues,
}

impl Fault {
    pub(crate) fn new(case: usize, puzzle: Puzzle, symptom: Symptom) -> Self {
        Self { case, puzzle, symptom, clues: Clues::default() }
    }

    /// The puzzle's key.
    pub fn key(&self) -> &Grid {
        &self.puzzle.key
    }

    /// The puzzle's lock.
    pub fn lock(&self) -> &Grid {
        &self.puzzle.lock
    }

    /// The right answer.
    pub fn opens(&self) -> bool {
        crate::solve(self.key(), self.lock()).is_some()
    }

    /// `None` for a timeout, and for a value that is neither true nor false.
    pub(super) fn direction(&self) -> Option<Direction> {
        match &self.symptom {
            Symptom::Wrong(answer) if answer == "true" => Some(Direction::Opened),
            Symptom::Wrong(answer) if answer == "false" => Some(Direction::LeftShut),
            Symptom::Crash(_) => Some(Direction::Crashed),
            _ => None,
        }
    }

    /// Whether the lock has any. The contest's site may not test one that has none.
    pub(crate) fn has_holes(&self) -> bool {
        has_holes(self.lock())
    }
}
