//! What a person at a terminal sees of a long run.

use std::io::{IsTerminal, stderr};
use std::ops::AddAssign;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

use crate::cli::input::Wanted;
use crate::cli::outcome::warn;

/// Show no spinner for shorter runs.
const LONG: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub puzzles: u64,
    pub open: u64,
    /// How many expected answers are wrong.
    pub wrong: u64,
    pub errors: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.open += other.open;
        self.wrong += other.wrong;
        self.errors += other.errors;
    }
}

#[derive(Debug, Default)]
pub struct Progress {
    /// `None` when nobody is watching.
    start: Option<Instant>,
    total: Tally,
    spinner: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self { start: stderr().is_terminal().then(Instant::now), ..Self::default() }
    }

    pub fn add(&mut self, tally: Tally) {
        self.total += tally;
        if self.start.is_some_and(|start| start.elapsed() > LONG) {
            let spinner = self.spinner.get_or_insert_with(ProgressBar::new_spinner);
            spinner.set_message(format!("{} puzzles", HumanCount(self.total.puzzles)));
            spinner.tick();
        }
    }

    /// Runs `write` with the spinner out of the way.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.spinner {
            Some(spinner) => spinner.suspend(write),
            None => write(),
        }
    }

    pub fn clear(&self) {
        self.spinner.iter().for_each(ProgressBar::finish_and_clear);
    }

    pub fn finish(self, wanted: Wanted) {
        self.clear();
        let Tally { puzzles, open, wrong, errors } = self.total;
        if let Wanted::Claims(_) = wanted {
            let (right, s) = (puzzles - wrong - errors, if puzzles == 1 { "" } else { "s" });
            return warn(format_args!(
                "{puzzles} puzzle{s}: {right} right, {wrong} wrong, {errors} bad"
            ));
        }
        let Some(start) = self.start.filter(|_| self.spinner.is_some()) else { return };
        let [all, open, shut, bad] =
            [puzzles, open, puzzles - open - errors, errors].map(HumanCount);
        let seconds = start.elapsed().as_secs_f64();
        warn(format_args!("{all} puzzles in {seconds:.1} s: {open} open, {shut} shut, {bad} bad"));
    }
}
