//! The report as an SVG chart on a log scale: a bar for each solver, or with several sizes, a line.

use std::fmt::{self, Write};

use super::report::{NANOS, Ranking, Report, Row, show_share, show_time};
use super::solver::BuiltIn;
use crate::check::picture::svg::escape;

const WIDTH: f64 = 940.0;
const TOP: f64 = 72.0;
/// The letters of a name that fit beside its bar or line.
const NAME: usize = 19;
const END: &str = r#"text-anchor="end""#;
const MIDDLE: &str = r#"text-anchor="middle""#;
const GREY: &str = r##"fill="#5f6c7b""##;
const ALARM: &str = r##"fill="#c81e1e" font-weight="bold""##;

pub fn draw(report: &Report) -> String {
    let mut svg = Svg::default();
    let drawn = match &report.rankings[..] {
        [ranking] => bars(&mut svg, report, ranking),
        _ => lines(&mut svg, report),
    };
    drawn.expect("a string takes any text");
    svg.0 + "</svg>\n"
}

fn bars(svg: &mut Svg, report: &Report, ranking: &Ranking) -> fmt::Result {
    const LEFT: f64 = 160.0;
    const ROW: f64 = 28.0;
    /// Where the columns of figures end. The last two are for ratios.
    const COLUMNS: [f64; 5] = [540.0, 600.0, 700.0, 812.0, WIDTH - 16.0];

    let mut rows = ranking.ranked();
    rows.retain(|row| row.mean(NANOS).is_some() || row.failure().is_some());
    let timed = rows.iter().filter(|row| row.mean(NANOS).is_some());
    let times = timed.flat_map(|row| row.all_figures()).map(|figures| figures.nanos_per_puzzle);
    let (axis, bottom) = (Axis::new(times, LEFT, 470.0), TOP + ROW * rows.len() as f64);
    let families = Vec::from_iter(ranking.family_names()).join(", ");
    svg.start(
        bottom + 56.0,
        "Time per puzzle, on a log scale: shorter is faster",
        &format!("{}. {}.", ranking.puzzles(), report.machine),
        &format!("Bar: geometric mean. Dots: {families}. Puzzles run: of each family."),
    )?;

    let ratios = ranking.ratio_headings();
    let headings = ["time", "spread", "puzzles run"].map(String::from).into_iter().chain(ratios);
    for (x, heading) in COLUMNS.into_iter().zip(headings) {
        svg.text(x, TOP - 2.0, &format!("{END} {GREY}"), &heading)?;
    }
    for (x, label) in axis.ticks() {
        svg.rule(&format!("M{x:.1} {TOP}V{bottom}"))?;
        svg.text(x, bottom + 16.0, &format!(r#"{MIDDLE} {GREY} font-size="11""#), &label)?;
    }
    for (index, row) in rows.iter().enumerate() {
        let y = TOP + ROW * (index as f64 + 0.5);
        svg.text(LEFT - 10.0, y + 4.5, END, &short_name(row))?;
        let figures = [row.mean(NANOS).map(show_time), row.spread().map(show_share), row.puzzles()];
        let figures = figures.into_iter().chain(ranking.yardsticks().map(|other| row.over(other)));
        for (x, figure) in COLUMNS.into_iter().zip(figures) {
            figure.map_or(Ok(()), |figure| svg.text(x, y + 4.5, END, &figure))?;
        }
        let Some(mean) = row.mean(NANOS) else {
            svg.text(LEFT + 6.0, y + 4.5, ALARM, row.failure().unwrap_or_default())?;
            continue;
        };
        let colour = match row.built_in {
            None => "#6fa8dc",
            Some(BuiltIn::Baseline(_)) => "#a9b6c4",
            Some(_) => "#f0a030",
        };
        let end = axis.at(mean);
        writeln!(svg.0, r#"<path d="M{LEFT} {y}H{end:.1}" stroke="{colour}" stroke-width="18"/>"#)?;
        for figures in row.all_figures() {
            let x = axis.at(figures.nanos_per_puzzle);
            writeln!(svg.0, r#"<circle cx="{x:.1}" cy="{y}" r="2"/>"#)?;
        }
    }
    Ok(())
}

fn lines(svg: &mut Svg, report: &Report) -> fmt::Result {
    const LEFT: f64 = 80.0;
    const RIGHT: f64 = 690.0;
    const LINE: f64 = 17.0;
    const COLOURS: [&str; 8] =
        ["#1f2933", "#0072b2", "#d55e00", "#009e73", "#b5508c", "#b07d00", "#5f6c7b", "#7a4fd0"];

    let (sizes, solvers) = (&report.rankings, report.solvers());
    let bottom = TOP + (LINE * solvers.len() as f64).max(380.0);
    let times = sizes.iter().flat_map(|ranking| &ranking.rows).filter_map(|row| row.mean(NANOS));
    let axis = Axis::new(times, bottom, TOP);
    let x = |size: usize| LEFT + (RIGHT - LEFT) * (size as f64 + 0.5) / sizes.len() as f64;
    let families = Vec::from_iter(sizes[0].family_names()).join(", ");
    svg.start(
        bottom + 56.0,
        "Time per puzzle against size, on a log scale: lower is faster",
        &format!("{}.", report.machine),
        &format!("A size is key/lock. A time is the geometric mean over: {families}."),
    )?;

    for (y, label) in axis.ticks() {
        svg.rule(&format!("M{LEFT} {y:.1}H{RIGHT}"))?;
        svg.text(LEFT - 8.0, y + 4.5, &format!("{END} {GREY}"), &label)?;
    }
    // With many sizes, only some have room for a label.
    for (size, ranking) in sizes.iter().enumerate().step_by(sizes.len().div_ceil(12)) {
        svg.text(x(size), bottom + 18.0, &format!("{MIDDLE} {GREY}"), &ranking.size())?;
    }
    let mut labels = Vec::new();
    for (solver, colour) in (0..solvers.len()).zip(COLOURS.into_iter().cycle()) {
        let point = |(size, (_, row)): (_, (_, &Row))| Some((x(size), axis.at(row.mean(NANOS)?)));
        let points = Vec::from_iter(report.rows(solver).enumerate().map(point));
        // Colours come round again.
        let dashes = if solver < COLOURS.len() { "none" } else { "6 3" };
        for unbroken in points.split(Option::is_none).filter(|it| it.len() > 1) {
            let path = unbroken.iter().flatten().map(|(x, y)| format!(" {x:.1} {y:.1}"));
            let path = String::from_iter(path);
            writeln!(
                svg.0,
                r#"<path d="M{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
            )?;
        }
        for (x, y) in points.iter().flatten() {
            writeln!(svg.0, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)?;
        }
        let (name, last) = (short_name(&solvers[solver]), points.into_iter().flatten().next_back());
        let (style, words) = match report.rows(solver).find_map(|(_, row)| row.failure()) {
            Some(failure) => (ALARM.to_owned(), format!("{name}: {failure}")),
            None if last.is_some() => (format!(r#"fill="{colour}""#), name),
            None => continue,
        };
        labels.push((last.unwrap_or((RIGHT, TOP)), style, words));
    }
    // Each name stands level with the end of its line, or as near as the others allow.
    labels.sort_by(|one, other| one.0.1.total_cmp(&other.0.1));
    let mut y = TOP - LINE;
    for (index, ((end, level), style, words)) in labels.iter().enumerate() {
        y = level.max(y + LINE).min(bottom - LINE * (labels.len() - 1 - index) as f64);
        svg.rule(&format!("M{:.1} {level:.1}H{RIGHT}l14 {:.1}", end + 4.0, y - level))?;
        svg.text(RIGHT + 18.0, y + 4.5, style, words)?;
    }
    Ok(())
}

fn short_name(row: &Row) -> String {
    match row.solver.chars().count().saturating_sub(NAME) {
        0 => row.solver.clone(),
        extra => ['…'].into_iter().chain(row.solver.chars().skip(extra + 1)).collect(),
    }
}

/// A log scale of nanoseconds.
struct Axis {
    /// The powers of ten at its two ends, and where those are drawn.
    powers: [i32; 2],
    ends: [f64; 2],
}

impl Axis {
    fn new(times: impl Iterator<Item = f64>, low: f64, high: f64) -> Self {
        let powers = Vec::from_iter(times.map(|nanos| nanos.log10().floor() as i32));
        let [least, most] = [powers.iter().min(), powers.iter().max()].map(|it| *it.unwrap_or(&0));
        Self { powers: [least, most + 1], ends: [low, high] }
    }

    fn at(&self, nanos: f64) -> f64 {
        let ([least, most], [low, high]) = (self.powers.map(f64::from), self.ends);
        low + (high - low) * (nanos.log10() - least) / (most - least)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let label = |nanos| show_time(nanos).replace(".00 ", " ").replace(".0 ", " ");
        let times = (self.powers[0]..=self.powers[1]).map(|power| 10_f64.powi(power));
        times.map(move |nanos| (self.at(nanos), label(nanos)))
    }
}

#[derive(Default)]
struct Svg(String);

impl Svg {
    fn start(&mut self, height: f64, title: &str, subtitle: &str, legend: &str) -> fmt::Result {
        writeln!(
            self.0,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#1f2933" role="img">"##
        )?;
        writeln!(self.0, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        self.text(16.0, 26.0, r#"font-size="16" font-weight="bold""#, title)?;
        self.text(16.0, 46.0, GREY, subtitle)?;
        self.text(16.0, height - 14.0, GREY, legend)
    }

    fn rule(&mut self, path: &str) -> fmt::Result {
        writeln!(self.0, r##"<path d="{path}" fill="none" stroke="#dde2e7"/>"##)
    }

    fn text(&mut self, x: f64, y: f64, style: &str, words: &str) -> fmt::Result {
        writeln!(self.0, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(words))
    }
}
