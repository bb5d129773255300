//! What was measured, and its JSON.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::measure::{Failing, Figures, Outcome};
use super::solver::BuiltIn;
use super::workload::{Shape, Workload};
use crate::check::Symptom;
use crate::check::wording::test_case;
use crate::cli::check::Counterexample;
use crate::cli::outcome::Status;
use crate::cli::output::json_line;
use crate::visible::visible_lines;

/// A wider spread gets a warning.
const WIDE: f64 = 0.25;

#[derive(Debug)]
pub struct Report {
    pub machine: String,
    /// Whether other work mostly held the cores that the batch needs.
    pub was_busy: bool,
    /// One for each size, and at least one. They all have the same solvers in the same order.
    pub rankings: Vec<Ranking>,
}

/// The figures for one size.
#[derive(Debug)]
pub struct Ranking {
    pub families: Vec<Column>,
    /// In the order in which they were measured.
    pub rows: Vec<Row>,
}

/// What is kept of a workload.
#[derive(Debug)]
pub struct Column {
    name: &'static str,
    puzzles: usize,
    shape: Option<Shape>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub solver: String,
    /// `None` for the user's own.
    pub built_in: Option<BuiltIn>,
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
        /// The same on each of a solver's lines for one size.
        overall_ns_per_puzzle: Option<f64>,
        size: String,
        spread: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        failed_on: Option<Counterexample>,
    },
    Error {
        solver: &'a str,
        error: &'a str,
    },
}

impl Report {
    /// The rows of the last size, which have every error.
    pub fn solvers(&self) -> &[Row] {
        self.rankings.last().map_or(&[], |ranking| &ranking.rows)
    }

    /// One solver's row at each size.
    pub fn rows(&self, solver: usize) -> impl Iterator<Item = (&Ranking, &Row)> {
        self.rankings.iter().map(move |ranking| (ranking, &ranking.rows[solver]))
    }

    pub fn status(&self) -> Status {
        let status = |row: &Row| match row.error {
            Some(_) => Status::BadInput,
            None if row.is_faulty() => Status::Fault,
            None => Status::Done,
        };
        self.rankings.iter().flat_map(|it| &it.rows).map(status).max().unwrap_or(Status::Done)
    }

    pub fn json(&self) -> String {
        let lines =
            self.solvers().iter().enumerate().flat_map(|(index, Row { solver, error, .. })| {
                let timed = self.rows(index).flat_map(|(ranking, row)| ranking.json_lines(row));
                timed.chain(error.as_deref().map(|error| JsonLine::Error { solver, error }))
            });
        lines.map(|line| json_line(&line)).collect()
    }

    /// What went wrong with each solver, and then which times not to trust.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let notes = self.solvers().iter().enumerate().flat_map(|(index, row)| {
            let fault = self.rows(index).find_map(|(ranking, row)| ranking.fault_note(row));
            let skip = self.rows(index).find_map(|(ranking, row)| ranking.skip_note(row));
            [fault, skip, row.error_note()].into_iter().flatten()
        });
        let once = self.list(|row| row.mean(NANOS).is_some() && row.spread().is_none()).map(|names| {
            format!(
                "lockfit: timed only once: {names}. A second run needs under 2 s a puzzle, and the \
                 same answers with many puzzles in flight."
            )
        });
        let wide = self.list(|row| row.spread() > Some(WIDE)).map(|names| {
            let share = show_share(WIDE);
            format!(
                "lockfit: warning: the spread is over {share} for {names}. Run it again on a calm \
                 machine before you quote these times."
            )
        });
        let busy = self.was_busy.then(|| {
            "lockfit: warning: other work was using the cores, so lockfit-batch is too slow here".to_owned()
        });
        notes.chain(once).chain(wide).chain(busy).map(visible_lines)
    }

    /// The solvers for which `holds` at any size, if there are any.
    fn list(&self, holds: impl Fn(&Row) -> bool) -> Option<String> {
        let rows = (0..self.solvers().len()).filter_map(|at| self.rows(at).find(|it| holds(it.1)));
        let names = Vec::from_iter(rows.map(|(_, row)| &*row.solver));
        (!names.is_empty()).then(|| names.join(", "))
    }
}

impl Ranking {
    pub fn new(rows: Vec<Row>) -> Self {
        Self { families: Vec::new(), rows }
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

    fn shape(&self) -> Option<Shape> {
        let shapes = self.families.iter().map(|family| family.shape);
        shapes.reduce(|one, other| one.filter(|_| one == other)).flatten()
    }

    /// As `--sizes` takes it, or `mixed`.
    pub fn size(&self) -> String {
        let grid =
            |rows, cols| if rows == cols { format!("{rows}") } else { format!("{rows}x{cols}") };
        self.shape()
            .map_or("mixed".to_owned(), |[a, b, c, d]| format!("{}/{}", grid(a, b), grid(c, d)))
    }

    /// How many puzzles, and of what size.
    pub fn puzzles(&self) -> String {
        let size = match self.shape() {
            Some([a, b, c, d]) => format!("key {a}×{b}, lock {c}×{d}"),
            None => "of mixed sizes".to_owned(),
        };
        let count = self.families.iter().map(|family| family.puzzles).min().unwrap_or(0);
        format!("{count} puzzles{}, {size}", if self.families.len() > 1 { " a family" } else { "" })
    }

    /// Fastest first, and last those with no time.
    pub fn ranked(&self) -> Vec<&Row> {
        let time = |row: &Row| row.mean(COMPARABLE).unwrap_or(f64::INFINITY);
        let mut rows = Vec::from_iter(&self.rows);
        rows.sort_by(|a, b| time(a).total_cmp(&time(b)));
        rows
    }

    /// `anchored` and `naive`, which the others are compared with, if they have times.
    pub fn yardsticks(&self) -> impl Iterator<Item = &Row> {
        let row = |solver| self.rows.iter().find(|row| row.built_in == Some(solver));
        let rows = [BuiltIn::ANCHORED, BuiltIn::NAIVE].into_iter().filter_map(row);
        rows.filter(|row| row.mean(NANOS).is_some())
    }

    /// The headings of the columns of ratios.
    pub fn ratio_headings(&self) -> impl Iterator<Item = String> {
        self.yardsticks().map(|row| format!("over {}", row.solver))
    }

    fn json_lines<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = JsonLine<'a>> {
        let rounded = |nanos: f64| (nanos * 10.0).round() / 10.0;
        self.family_names().enumerate().filter_map(move |(index, family)| {
            let &Figures { puzzles, nanos_per_puzzle, spread, ref fault, .. } =
                row.figures(index)?;
            let shown = fault.as_deref().filter(|it| it.is_shown());
            Some(JsonLine::Figures {
                solver: &row.solver,
                family,
                puzzles,
                ns_per_puzzle: (puzzles > 0).then(|| rounded(nanos_per_puzzle)),
                right: fault.is_none(),
                overall_ns_per_puzzle: row.mean(NANOS).map(rounded),
                size: self.size(),
                spread: spread.map(|share| (share * 1000.0).round() / 1000.0),
                failed_on: shown.map(|it| Counterexample::new(&it.puzzle, it.opens)),
            })
        })
    }

    fn fault_note(&self, row: &Row) -> Option<String> {
        self.family_names().enumerate().find_map(|(index, family)| {
            let fault = row.figures(index)?.fault.as_ref()?;
            Some(format!("{} ({family}, {}) {fault}", row.solver, self.size()))
        })
    }

    fn skip_note(&self, row: &Row) -> Option<String> {
        row.outcomes.iter().find_map(|outcome| {
            let Outcome::Skipped(reason) = outcome else { return None };
            Some(format!("{} is left out: {reason}", row.solver))
        })
    }
}

impl Row {
    pub fn new(solver: String, built_in: Option<BuiltIn>) -> Self {
        Self { solver, built_in, outcomes: Vec::new(), error: None }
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

    fn is_faulty(&self) -> bool {
        self.all_figures().any(|figures| figures.fault.is_some())
    }

    /// What stands in place of its time, if anything went wrong.
    pub fn failure(&self) -> Option<&'static str> {
        self.is_faulty().then_some("FAULT").or(self.error.as_ref().map(|_| "ERROR"))
    }

    /// The geometric mean of what `pick` takes, if the solver was right on every family.
    pub fn mean(&self, pick: Pick) -> Option<f64> {
        // Not through logarithms, which would make the mean of one figure differ from that figure.
        let count = self.outcomes.len();
        let root = |family| Some(pick(self.figures(family)?)?.powf(1.0 / count as f64));
        let mean = (0..count).map(root).product::<Option<f64>>()?;
        (count > 0 && self.error.is_none() && !self.is_faulty()).then_some(mean)
    }

    /// How far the mean of its median rounds lies above that of its best.
    pub fn spread(&self) -> Option<f64> {
        Some(self.mean(|figures| Some(1.0 + figures.spread?))? - 1.0)
    }

    /// Its speed over another solver, in words.
    pub fn over(&self, other: &Self) -> Option<String> {
        Some(show_ratio(other.mean(COMPARABLE)? / self.mean(COMPARABLE)?))
    }

    /// How many puzzles of each family it was timed on, in words.
    pub fn puzzles(&self) -> Option<String> {
        let counts = || self.all_figures().map(|figures| figures.puzzles);
        let (fewest, most) = counts().min().zip(counts().max())?;
        Some(if fewest == most { most.to_string() } else { format!("{fewest}–{most}") })
    }

    pub fn error_note(&self) -> Option<String> {
        Some(visible_lines(format!("lockfit: {}: {}", self.solver, self.error.as_ref()?)))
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
const COMPARABLE: Pick = |figures| Some(figures.comparable_nanos);

pub fn show_time(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanos >= 0.9995 * scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", three_digits(nanos / scale))
}

pub fn show_share(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn show_ratio(ratio: f64) -> String {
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
    use super::*;

    #[test]
    fn a_ratio_under_one_is_said_the_other_way_round() {
        let shown = [0.003448, 0.5, 0.999, 1.0, 212.3].map(show_ratio);
        assert_eq!(shown, ["290× slower", "2.00× slower", "1.00×", "1.00×", "212×"]);
    }

    #[test]
    fn the_mean_is_geometric_and_that_of_one_family_is_its_own_time() {
        let mean = |times: &[f64]| {
            let outcomes = times.iter().map(|&nanos| Outcome::Ran(Figures::new(40, nanos, None)));
            Row { outcomes: outcomes.collect(), ..Row::new(String::new(), None) }.mean(NANOS)
        };
        assert_eq!((mean(&[]), mean(&[160.0, 360.0])), (None, Some(6.0)));
        // A quarter of these lie half way between two printed figures, where the last bit shows.
        for nanos in (2_841_900..2_842_000).map(f64::from) {
            assert_eq!(mean(&[nanos]), Some(nanos / 40.0));
        }
    }

    #[test]
    fn only_a_wide_spread_is_warned_of() {
        let row = |(name, spread): (&str, f64)| {
            let outcomes = vec![Outcome::Ran(Figures::new(1, 1.0, Some(spread)))];
            Row { outcomes, ..Row::new(name.to_owned(), None) }
        };
        let rows = [("calm", 0.2), ("busy", 0.3)].map(row).into();
        let report =
            Report { machine: String::new(), was_busy: false, rankings: vec![Ranking::new(rows)] };
        let notes = Vec::from_iter(report.notes());
        assert!(matches!(&notes[..], [note] if note.contains("over 25% for busy.")), "{notes:?}");
    }
}
