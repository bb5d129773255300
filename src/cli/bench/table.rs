//! The report as two tables: times, and ratios to `Naive`.

use std::fmt::{self, Display, Formatter};

use super::measure::Outcome;
use super::report::{NANOS, Pick, RATIO, Report, show_ratio, show_time};

const COLUMN: usize = 10;

pub struct Tables<'a>(pub &'a Report);

impl Display for Tables<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.0.machine, self.0.puzzles)?;
        self.table(f, "time per puzzle", NANOS, show_time)?;
        self.table(f, "speed over naive", RATIO, show_ratio)
    }
}

impl Tables<'_> {
    fn table(
        &self,
        f: &mut Formatter<'_>,
        title: &str,
        pick: Pick,
        show: fn(f64) -> String,
    ) -> fmt::Result {
        let Report { families, rows, .. } = self.0;
        let width = rows.iter().map(|row| row.solver.chars().count()).max().unwrap_or(0);
        let has_mean = families.len() > 1;

        write!(f, "\n{title:width$}")?;
        for heading in families.iter().chain(has_mean.then_some(&"geo. mean")) {
            write!(f, "{heading:>COLUMN$}")?;
        }
        for row in rows {
            write!(f, "\n{:width$}", row.solver)?;
            for (outcome, value) in row.outcomes.iter().zip(row.values(pick)) {
                let is_faulty = matches!(outcome, Outcome::Ran(figures) if figures.fault.is_some());
                let missing = if is_faulty { "FAULT" } else { "-" };
                write!(f, "{:>COLUMN$}", value.map_or(missing.to_owned(), show))?;
            }
            if has_mean {
                write!(f, "{:>COLUMN$}", row.mean(pick).map_or("-".to_owned(), show))?;
            }
        }
        writeln!(f)
    }
}
