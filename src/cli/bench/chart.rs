//! The report as an SVG chart: a bar for each solver, on a log scale.

use std::fmt::{self, Display, Formatter};

use super::report::{NANOS, RATIO, Ranking, TableRow, show_ratio, show_time};
use crate::check::picture::svg::escape;

const WIDTH: f64 = 940.0;
/// Where the bars start, and how far they may reach.
const LEFT: f64 = 160.0;
const RIGHT: f64 = 620.0;
/// Where the columns of figures end.
const COLUMNS: [f64; 3] = [700.0, 825.0, WIDTH - 16.0];
const TOP: f64 = 72.0;
const ROW: f64 = 28.0;
/// The letters of a name that fit before its bar.
const NAME: usize = 19;

pub struct Chart<'a>(pub &'a Ranking);

/// The powers of ten, in nanoseconds, at the two ends of the axis.
#[derive(Clone, Copy)]
struct Axis(i32, i32);

impl Axis {
    fn x(self, nanos: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * (nanos.log10() - f64::from(self.0)) / f64::from(self.1 - self.0)
    }
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        let mut rows = report.ranked();
        rows.retain(|row| row.mean(NANOS).is_some() || row.is_faulty() || row.error.is_some());
        let powers = || {
            rows.iter()
                .filter(|row| row.mean(NANOS).is_some())
                .flat_map(|row| row.all_figures())
                .map(|figures| figures.nanos_per_puzzle.log10().floor() as i32)
        };
        let axis = Axis(powers().min().unwrap_or(0), powers().max().unwrap_or(0) + 1);
        let bottom = TOP + ROW * rows.len() as f64;
        let height = bottom + 56.0;

        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#1f2933" role="img">"##
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        let title = "Time per puzzle, on a log scale: shorter is faster";
        text(f, 16.0, 26.0, r#"font-size="16" font-weight="bold""#, title)?;
        text(f, 16.0, 46.0, GREY, &format!("{}. {}.", report.puzzles(), report.machine))?;
        for (x, heading) in COLUMNS.into_iter().zip(["time", "over naive", "puzzles run"]) {
            text(f, x, TOP - 2.0, &format!("{END} {GREY}"), heading)?;
        }
        for nanos in (axis.0..=axis.1).map(|power| 10_f64.powi(power)) {
            let x = axis.x(nanos);
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#dde2e7"/>"##)?;
            let label = show_time(nanos).replace(".00 ", " ").replace(".0 ", " ");
            text(f, x, bottom + 16.0, &format!(r#"text-anchor="middle" {GREY}"#), &label)?;
        }
        for (index, row) in rows.iter().enumerate() {
            draw_row(f, axis, TOP + ROW * (index as f64 + 0.5), row)?;
        }
        let families = Vec::from_iter(report.family_names()).join(", ");
        let legend = format!("Bar: geometric mean. Dots: {families}. Puzzles run: of each family.");
        text(f, 16.0, height - 14.0, GREY, &legend)?;
        writeln!(f, "</svg>")
    }
}

const END: &str = r#"text-anchor="end""#;
const GREY: &str = r##"fill="#5f6c7b""##;
const ALARM: &str = r##"fill="#c81e1e" font-weight="bold""##;

fn draw_row(f: &mut Formatter<'_>, axis: Axis, y: f64, row: &TableRow) -> fmt::Result {
    let baseline = y + 4.5;
    let name = match row.solver.chars().count().saturating_sub(NAME) {
        0 => row.solver.clone(),
        extra => ['…'].into_iter().chain(row.solver.chars().skip(extra + 1)).collect(),
    };
    text(f, LEFT - 10.0, baseline, END, &name)?;
    let counts = || row.all_figures().map(|figures| figures.puzzles);
    if let Some((fewest, most)) = counts().min().zip(counts().max()) {
        let count = if fewest == most { most.to_string() } else { format!("{fewest}–{most}") };
        text(f, COLUMNS[2], baseline, END, &count)?;
    }
    let Some(mean) = row.mean(NANOS) else {
        let mark = if row.is_faulty() {
            "FAULT: a wrong answer, a crash or a timeout"
        } else {
            "ERROR: it could not be run"
        };
        return text(f, LEFT + 6.0, baseline, ALARM, mark);
    };

    let (end, colour) = (axis.x(mean), if row.is_lockfit { "#f0a030" } else { "#a9b6c4" });
    writeln!(f, r#"<path d="M{LEFT} {y}H{end:.1}" stroke="{colour}" stroke-width="18"/>"#)?;
    for figures in row.all_figures() {
        writeln!(f, r#"<circle cx="{:.1}" cy="{y}" r="2"/>"#, axis.x(figures.nanos_per_puzzle))?;
    }
    text(f, COLUMNS[0], baseline, END, &show_time(mean))?;
    text(f, COLUMNS[1], baseline, END, &row.mean(RATIO).map(show_ratio).unwrap_or_default())
}

fn text(f: &mut Formatter<'_>, x: f64, y: f64, style: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(words))
}
