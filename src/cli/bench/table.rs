//! The report as tables: for each size, the solvers side by side, and then their times by family.

use super::report::{NANOS, Ranking, Report, Row, show_share, show_time};
use super::solver::BuiltIn;
use crate::cli::output::{Align, columns};

pub fn tables(report: &Report) -> String {
    let of_size = |ranking: &Ranking| {
        let families = (ranking.families.len() > 1).then(|| format!("\n{}", by_family(ranking)));
        format!("\n{}\n\n{}{}", ranking.puzzles(), summary(ranking), families.unwrap_or_default())
    };
    format!("{}\n{}", report.machine, String::from_iter(report.rankings.iter().map(of_size)))
}

fn summary(ranking: &Ranking) -> String {
    let ratios = ranking.ratio_headings();
    let headings = ["solver", "time", "spread"].map(String::from).into_iter().chain(ratios);
    table(ranking, headings.chain(["puzzles run".to_owned()]).collect(), |row| {
        let time = row.mean(NANOS).map(show_time).or_else(|| row.failure().map(String::from));
        let ratios = ranking.yardsticks().map(|other| row.over(other));
        [time, row.spread().map(show_share)]
            .into_iter()
            .chain(ratios)
            .chain([row.puzzles()])
            .collect()
    })
}

fn by_family(ranking: &Ranking) -> String {
    let headings = ["time by family"].into_iter().chain(ranking.family_names());
    table(ranking, headings.map(String::from).collect(), |row| {
        let cell = |family| match row.figures(family) {
            Some(figures) if figures.fault.is_none() => Some(show_time(figures.nanos_per_puzzle)),
            Some(_) => Some("FAULT".to_owned()),
            None => row.error.as_ref().map(|_| "ERROR".to_owned()),
        };
        (0..ranking.families.len()).map(cell).collect()
    })
}

/// It leads with `naive`, `anchored` and the user's own. Those, and the rest, are fastest first.
fn table(
    ranking: &Ranking,
    headings: Vec<String>,
    cells: impl Fn(&Row) -> Vec<Option<String>>,
) -> String {
    let group = |row: &Row| match row.built_in {
        Some(BuiltIn::NAIVE) => 0,
        Some(BuiltIn::ANCHORED) => 1,
        None => 2,
        Some(_) => 3,
    };
    let mut rows = ranking.ranked();
    rows.sort_by_key(|row| group(row));
    let mut lines = vec![headings];
    for (index, row) in rows.iter().enumerate() {
        if index > 0 && group(rows[index - 1]) < 3 && group(row) == 3 {
            lines.push(Vec::new());
        }
        let cells = cells(row).into_iter().map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        lines.push([row.solver.clone()].into_iter().chain(cells).collect());
    }
    columns(&lines, |column| if column == 0 { Align::Left } else { Align::Right })
}
