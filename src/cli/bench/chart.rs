//! The report as an SVG chart: a bar for each solver, on a log scale.

use std::fmt::{self, Display, Formatter};

use super::report::{NANOS, RATIO, Report, Row, show_ratio, show_time};
use crate::cli::picture::svg::escape;

const WIDTH: f64 = 820.0;
/// Where the bars start, and how far they may reach.
const LEFT: f64 = 160.0;
const RIGHT: f64 = 640.0;
const TOP: f64 = 72.0;
const ROW: f64 = 28.0;
/// The letters of a name that fit before its bar.
const NAME: usize = 19;

pub struct Chart<'a>(pub &'a Report);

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
        let Report { machine, puzzles, families, rows } = self.0;
        let mut rows: Vec<(&Row, f64)> =
            rows.iter().filter_map(|row| Some((row, row.mean(NANOS)?))).collect();
        rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        let powers = || {
            rows.iter()
                .flat_map(|(row, _)| row.values(NANOS).flatten())
                .map(|nanos| nanos.log10().floor() as i32)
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
        text(f, 16.0, 46.0, GREY, &format!("{puzzles}. {machine}."))?;
        text(f, WIDTH - 16.0, TOP - 2.0, &format!("{END} {GREY}"), "over naive")?;
        for nanos in (axis.0..=axis.1).map(|power| 10_f64.powi(power)) {
            let x = axis.x(nanos);
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#dde2e7"/>"##)?;
            let label = show_time(nanos).replace(".00 ", " ").replace(".0 ", " ");
            text(f, x, bottom + 16.0, &format!(r#"text-anchor="middle" {GREY}"#), &label)?;
        }
        for (index, &(row, mean)) in rows.iter().enumerate() {
            bar(f, axis, TOP + ROW * (index as f64 + 0.5), row, mean)?;
        }
        let legend = format!("Bar: geometric mean. Dots: {}.", families.join(", "));
        text(f, 16.0, height - 14.0, GREY, &legend)?;
        writeln!(f, "</svg>")
    }
}

const END: &str = r#"text-anchor="end""#;
const GREY: &str = r##"fill="#5f6c7b""##;

fn bar(f: &mut Formatter<'_>, axis: Axis, y: f64, row: &Row, mean: f64) -> fmt::Result {
    let colour = if row.is_lockfit { "#f0a030" } else { "#a9b6c4" };
    writeln!(
        f,
        r#"<path d="M{LEFT} {y}H{:.1}" stroke="{colour}" stroke-width="18"/>"#,
        axis.x(mean)
    )?;
    for nanos in row.values(NANOS).flatten() {
        writeln!(f, r#"<circle cx="{:.1}" cy="{y}" r="2"/>"#, axis.x(nanos))?;
    }
    let extra = row.solver.chars().count().saturating_sub(NAME);
    let name = match extra {
        0 => row.solver.clone(),
        _ => ['…'].into_iter().chain(row.solver.chars().skip(extra + 1)).collect(),
    };
    text(f, LEFT - 10.0, y + 4.5, END, &name)?;
    text(f, WIDTH - 100.0, y + 4.5, END, &show_time(mean))?;
    text(f, WIDTH - 16.0, y + 4.5, END, &row.mean(RATIO).map(show_ratio).unwrap_or_default())
}

fn text(f: &mut Formatter<'_>, x: f64, y: f64, style: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(words))
}
