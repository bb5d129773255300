//! The report as two tables, fastest first: times, and ratios to `Naive`.

use super::report::{NANOS, Pick, RATIO, Ranking, TableRow, show_ratio, show_time};
use crate::cli::output::{Align, columns};

pub fn tables(report: &Ranking) -> String {
    let times = table(report, "time per puzzle", NANOS, show_time);
    let ratios = table(report, "speed over naive", RATIO, show_ratio);
    format!("{}\n{}\n\n{times}\n{ratios}", report.machine, report.puzzles())
}

fn table(report: &Ranking, title: &str, pick: Pick, show: fn(f64) -> String) -> String {
    let has_mean = report.families.len() > 1;
    let headings =
        [title].into_iter().chain(report.family_names()).chain(has_mean.then_some("geo. mean"));
    let cells = |row: &TableRow| {
        let cell = |family| match (row.figures(family), &row.error) {
            (Some(figures), _) if figures.fault.is_some() => "FAULT".to_owned(),
            (None, Some(_)) => "ERROR".to_owned(),
            (figures, _) => figures.and_then(pick).map_or("-".to_owned(), show),
        };
        let mean = has_mean.then(|| row.mean(pick).map_or("-".to_owned(), show));
        [row.solver.clone()]
            .into_iter()
            .chain((0..report.families.len()).map(cell))
            .chain(mean)
            .collect()
    };
    let mut lines = vec![headings.map(String::from).collect()];
    lines.extend(report.ranked().into_iter().map(cells));
    columns(&lines, |column| if column == 0 { Align::Left } else { Align::Right })
}
