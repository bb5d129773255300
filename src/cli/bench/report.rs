//! What was measured, and its JSON.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::measure::{Failing, Figures, Outcome};
use super::workload::{Shape, Workload};
use crate::check::Symptom;
use crate::check::wording::test_case;
use crate::cli::check::Counterexample;
use crate::cli::outcome::Status;
use crate::cli::output::json_line;
use crate::visible::visible_lines;

#[derive(Debug)]
pub struct Ranking {
    pub machine: String,
    pub families: Vec<Column>,
    /// In the order in which they were measured.
    pub rows: Vec<TableRow>,
}

/// What is kept of a workload.
#[derive(Debug)]
pub struct Column {
    name: &'static str,
    puzzles: usize,
    shape: Option<Shape>,
}

#[derive(Debug)]
pub struct TableRow {
    pub solver: String,
    pub is_lockfit: bool,
    /// One for each family, as far as it came.
    pub outcomes: Vec<Outcome>,
    /// Why it could not be run, or not to the end.
    pub error: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonLine<'a> {
    Figures {
        solver: &'a str,
        family: &'a str,
        puzzles: usize,
        ns_per_puzzle: Option<f64>,
        right: bool,
        /// The same on each of a solver's lines.
        overall_ns_per_puzzle: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        failed_on: Option<Counterexample>,
    },
    Error {
        solver: &'a str,
        error: &'a str,
    },
}

impl Ranking {
    pub fn new(machine: String) -> Self {
        Self { machine, families: Vec::new(), rows: Vec::new() }
    }

    pub fn add_family(&mut self, workload: &Workload) {
        self.families.push(Column {
            name: workload.name,
            puzzles: workload.len(),
            shape: workload.shape,
        });
    }

    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(|family| family.name)
    }

    /// How many puzzles, and of what size.
    pub fn puzzles(&self) -> String {
        let shapes = self.families.iter().map(|family| family.shape);
        let size = match shapes.reduce(|one, other| one.filter(|_| one == other)).flatten() {
            Some([a, b, c, d]) => format!("key {a}×{b}, lock {c}×{d}"),
            None => "of mixed sizes".to_owned(),
        };
        let count = self.families.iter().map(|family| family.puzzles).min().unwrap_or(0);
        format!("{count} puzzles{}, {size}", if self.families.len() > 1 { " a family" } else { "" })
    }

    /// Fastest first, and last those with no time. By the ratio, since slow solvers ran other puzzles.
    pub fn ranked(&self) -> Vec<&TableRow> {
        let speed =
            |row: &TableRow| row.mean(RATIO).or(row.mean(NANOS).map(f64::recip)).unwrap_or(0.0);
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
        rows
    }

    pub fn status(&self) -> Status {
        let status = |row: &TableRow| match row.error {
            Some(_) => Status::BadInput,
            None if row.is_faulty() => Status::Fault,
            None => Status::Done,
        };
        self.rows.iter().map(status).max().unwrap_or(Status::Done)
    }

    pub fn json(&self) -> String {
        let rounded = |nanos: f64| (nanos * 10.0).round() / 10.0;
        let mut text = String::new();
        for row @ TableRow { solver, .. } in &self.rows {
            let timed = self.family_names().enumerate().filter_map(|(index, family)| {
                let &Figures { puzzles, nanos_per_puzzle, ref fault, .. } = row.figures(index)?;
                let ns_per_puzzle = (puzzles > 0).then(|| rounded(nanos_per_puzzle));
                Some(JsonLine::Figures {
                    solver,
                    family,
                    puzzles,
                    ns_per_puzzle,
                    right: fault.is_none(),
                    overall_ns_per_puzzle: row.mean(NANOS).map(rounded),
                    failed_on: fault
                        .as_deref()
                        .filter(|it| it.is_shown())
                        .map(|it| Counterexample::new(&it.puzzle, it.opens)),
                })
            });
            let error = row.error.as_deref().map(|error| JsonLine::Error { solver, error });
            text.extend(timed.chain(error).map(|line| json_line(&line)));
        }
        text
    }

    /// For each solver, its first fault or else why it was first left out, and then its error.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let notes = self.rows.iter().flat_map(|TableRow { solver, outcomes, error, .. }| {
            let first =
                outcomes.iter().zip(self.family_names()).find_map(
                    |(outcome, family)| match outcome {
                        Outcome::Skipped(reason) => Some(format!("{solver} is left out: {reason}")),
                        Outcome::Ran(figures) => {
                            Some(format!("{solver} ({family}) {}", figures.fault.as_ref()?))
                        }
                    },
                );
            first
                .into_iter()
                .chain(error.iter().map(move |error| format!("lockfit: {solver}: {error}")))
        });
        notes.map(visible_lines)
    }
}

impl TableRow {
    pub fn new(solver: String, is_lockfit: bool) -> Self {
        Self { solver, is_lockfit, outcomes: Vec::new(), error: None }
    }

    /// For the family with this index, if it ran.
    pub fn figures(&self, family: usize) -> Option<&Figures> {
        match self.outcomes.get(family)? {
            Outcome::Ran(figures) => Some(figures),
            Outcome::Skipped(_) => None,
        }
    }

    pub fn all_figures(&self) -> impl Iterator<Item = &Figures> {
        (0..self.outcomes.len()).filter_map(|family| self.figures(family))
    }

    pub fn is_faulty(&self) -> bool {
        self.all_figures().any(|figures| figures.fault.is_some())
    }

    /// The geometric mean of what `pick` takes, if the solver was right on every family.
    pub fn mean(&self, pick: Pick) -> Option<f64> {
        let log = |family| Some(pick(self.figures(family)?)?.ln());
        let logs = (0..self.outcomes.len()).map(log).sum::<Option<f64>>()?;
        (self.error.is_none() && !self.is_faulty())
            .then(|| (logs / self.outcomes.len() as f64).exp())
    }
}

impl Failing {
    /// A larger puzzle would flood the output. `gen` with the same flags gives it, by its number.
    fn is_shown(&self) -> bool {
        self.puzzle.key.size().is_small() && self.puzzle.lock.size().is_small()
    }
}

/// Words that follow the solver's name, and then the puzzle.
impl Display for Failing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { number, puzzle, opens, symptom } = self;
        write!(f, "on puzzle {number} {symptom}")?;
        if matches!(symptom, Symptom::Wrong(_)) {
            f.write_str(", which is wrong")?;
        }
        let shown = if self.is_shown() { test_case(puzzle, *opens) } else { String::new() };
        shown.lines().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

pub type Pick = fn(&Figures) -> Option<f64>;
pub const NANOS: Pick = |figures| Some(figures.nanos_per_puzzle);
pub const RATIO: Pick = |figures| figures.ratio;

pub fn show_time(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanos >= 0.9995 * scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", three_digits(nanos / scale))
}

pub fn show_ratio(ratio: f64) -> String {
    // What rounds to 1.00 is no slower.
    if ratio < 0.995 {
        format!("{}× slower", three_digits(ratio.recip()))
    } else {
        format!("{}×", three_digits(ratio.max(1.0)))
    }
}

fn three_digits(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 5.0) as usize;
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_ratio_under_one_is_said_the_other_way_round() {
        let shown = [0.003448, 0.5, 0.999, 1.0, 212.3].map(super::show_ratio);
        assert_eq!(shown, ["290× slower", "2.00× slower", "1.00×", "1.00×", "212×"]);
    }
}
