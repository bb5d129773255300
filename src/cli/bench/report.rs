//! What was measured, and its JSON.

use super::measure::{Figures, Outcome, Solver};
use super::workload::Workload;

#[derive(Debug)]
pub struct Report {
    pub machine: String,
    /// How many puzzles, and of what size.
    pub puzzles: String,
    pub families: Vec<&'static str>,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub solver: String,
    pub is_lockfit: bool,
    /// One for each family.
    pub outcomes: Vec<Outcome>,
}

impl Report {
    /// With no outcomes yet.
    pub fn new(machine: String, workloads: &[Workload], solvers: &[Solver<'_>]) -> Self {
        let row = |solver: &Solver<'_>| Row {
            solver: solver.name(),
            is_lockfit: !matches!(solver, Solver::Baseline(_) | Solver::Users(_)),
            outcomes: Vec::new(),
        };
        Self {
            machine,
            puzzles: describe(workloads),
            families: workloads.iter().map(|workload| workload.name).collect(),
            rows: solvers.iter().map(row).collect(),
        }
    }

    pub fn has_fault(&self) -> bool {
        self.all_figures().any(|(_, _, figures)| figures.fault.is_some())
    }

    pub fn json(&self) -> String {
        let line = |(solver, family, figures): (&str, &str, &Figures)| {
            let Figures { puzzles, nanos_per_puzzle, fault, .. } = figures;
            let nanos =
                if *puzzles == 0 { "null".to_owned() } else { format!("{nanos_per_puzzle:.1}") };
            format!(
                "{{\"solver\":{},\"family\":\"{family}\",\"puzzles\":{puzzles},\"ns_per_puzzle\":{nanos},\"right\":{}}}\n",
                serde_json::Value::from(solver),
                fault.is_none()
            )
        };
        self.all_figures().map(line).collect()
    }

    /// For each solver, its first fault or else why it was first left out.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.rows.iter().filter_map(|Row { solver, outcomes, .. }| {
            outcomes.iter().zip(&self.families).find_map(|(outcome, family)| match outcome {
                Outcome::Skipped(reason) => Some(format!("{solver} is left out: {reason}")),
                Outcome::Ran(figures) => {
                    Some(format!("{solver} ({family}) {}", figures.fault.as_ref()?))
                }
            })
        })
    }

    fn all_figures(&self) -> impl Iterator<Item = (&str, &str, &Figures)> {
        self.rows.iter().flat_map(|row| {
            row.outcomes.iter().zip(&self.families).filter_map(|(outcome, &family)| match outcome {
                Outcome::Ran(figures) => Some((&*row.solver, family, figures)),
                Outcome::Skipped(_) => None,
            })
        })
    }
}

impl Row {
    /// For each family, what `pick` takes from the figures of a right run.
    pub fn values(&self, pick: Pick) -> impl Iterator<Item = Option<f64>> {
        self.outcomes.iter().map(move |outcome| match outcome {
            Outcome::Ran(figures) if figures.fault.is_none() => pick(figures),
            _ => None,
        })
    }

    /// The geometric mean of [`Row::values`], if none is missing.
    pub fn mean(&self, pick: Pick) -> Option<f64> {
        let logs = self.values(pick).map(|value| value.map(f64::ln)).sum::<Option<f64>>()?;
        Some((logs / self.outcomes.len() as f64).exp())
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
    format!("{}×", three_digits(ratio))
}

fn three_digits(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 5.0) as usize;
    format!("{number:.decimals$}")
}

fn describe(workloads: &[Workload]) -> String {
    let puzzles = workloads.iter().flat_map(|workload| &workload.puzzles);
    let mut sizes =
        puzzles.map(|it| [it.key.rows(), it.key.cols(), it.lock.rows(), it.lock.cols()]);
    let size = match sizes.next().filter(|first| sizes.all(|size| size == *first)) {
        Some([a, b, c, d]) => format!("key {a}×{b}, lock {c}×{d}"),
        None => "of mixed sizes".to_owned(),
    };
    let count = workloads.iter().map(|workload| workload.puzzles.len()).min().unwrap_or(0);
    format!("{count} puzzles{}, {size}", if workloads.len() > 1 { " a family" } else { "" })
}
