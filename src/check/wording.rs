//! A report in English.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::pattern::{Direction, Edges, Feature, Pattern, Reach, Region, SizeRule};
use super::report::{Fault, Report};
use super::subject::{Clues, Symptom};
use crate::Grid;
use crate::check::picture::Picture;
use crate::check::picture::terminal::{Colour, InCharacters};
use crate::generate::Puzzle;
use crate::visible::visible_lines;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Worded(self, Colour::Off).fmt(f)
    }
}

/// Displays as the whole report.
#[derive(Debug)]
pub struct Worded<'a>(pub &'a Report, pub Colour);

impl Display for Worded<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Self(report @ Report { name, cases, .. }, colour) = self;
        let (good, bad) = (colour.of(GOOD), colour.of(BAD));
        for (index, fault) in report.faults().iter().enumerate() {
            if fault.has_holes() && index > 0 {
                writeln!(f, "{bad}Another fault{bad:#} in {name}, which errs in both directions.")?;
            } else if fault.has_holes() {
                writeln!(f, "{bad}Fault{bad:#} in {name}, found at case {}.", fault.case)?;
            } else {
                writeln!(f, "{bad}Fault on a lock with no holes{bad:#} in {name}.")?;
                writeln!(f, "Such a lock is open already. The site may not test this.")?;
            }
            write_fault(f, report, fault, colour)?;
        }
        if report.passed() {
            writeln!(
                f,
                "{good}Passed{good:#}: {name} answered {cases} cases, with sides 3 to 20."
            )?;
            writeln!(f, "That is not a proof.")?;
        } else if report.fails_only_without_holes() {
            writeln!(f, "No other fault showed in {cases} cases.")?;
        }
        notes(report).try_for_each(|note| writeln!(f, "{note}"))
    }
}

fn write_fault(
    f: &mut Formatter<'_>,
    report: &Report,
    fault: &Fault,
    colour: Colour,
) -> fmt::Result {
    let (opens, symptom) = (fault.opens(), visible_lines(&fault.symptom));
    writeln!(f, "The right answer is {opens}, but the solution {symptom}\n")?;
    let picture = Picture::new(&fault.puzzle).expect("a contest puzzle can be drawn");
    writeln!(f, "{}", InCharacters(&picture, colour))?;

    let Clues { printed, sanitizer, call } = &fault.clues;
    let patterns =
        String::from_iter(report.patterns_of(fault).map(|pattern| format!("{pattern}\n")));
    for (heading, text) in [
        ("What its failures on more cases have in common", &patterns),
        ("With the compiler's checks on", sanitizer),
        ("On this case it printed", &both_ends(printed)),
        ("To debug it", call),
        ("To add it as a test case on the site", &test_case(&fault.puzzle, opens)),
    ] {
        if !text.trim().is_empty() {
            writeln!(f, "{heading}:")?;
            visible_lines(text).lines().try_for_each(|line| writeln!(f, "  {line}"))?;
            writeln!(f)?;
        }
    }
    Ok(())
}

/// A puzzle and its right answer, as the contest's site takes them.
pub fn test_case(Puzzle { key, lock }: &Puzzle, opens: bool) -> String {
    format!("key     {}\nlock    {}\nresult  {opens}", literal(key), literal(lock))
}

pub(super) fn literal(grid: &Grid) -> String {
    format!("{:?}", grid.to_rows()).replace(' ', "")
}

/// The first and the last lines of a long output, each cut to fit a screen.
fn both_ends(output: &str) -> String {
    const KEPT: usize = 6;
    const WIDTH: usize = 160;
    let mut lines = Vec::from_iter(output.trim_matches('\n').lines());
    if lines.len() > 2 * KEPT + 1 {
        lines.splice(KEPT..lines.len() - KEPT, ["[...]"]);
    }
    let cut = |line: &str| match line.char_indices().nth(WIDTH) {
        Some((end, _)) => format!("{}[...]\n", &line[..end]),
        None => format!("{line}\n"),
    };
    lines.into_iter().map(cut).collect()
}

/// What weakens the verdict.
pub fn notes(report: &Report) -> impl Iterator<Item = String> {
    let &Report { cases, planned, unconfirmed, cut_short, ref stopped_by, .. } = report;
    let slow = format!(
        "The solution is slow, so it got fewer cases: {cases} of {planned}. A larger budget runs more."
    );
    let unsteady = format!(
        "{unconfirmed} of the cases failed once, but not again in a fresh process, and are not \
         counted as faults. Look for state kept between puzzles, or memory that is never set."
    );
    let stopped = stopped_by.as_ref().map(|unjudged| visible_lines(format!("The rest {unjudged}")));
    [cut_short.then_some(slow), (unconfirmed > 0).then_some(unsteady), stopped]
        .into_iter()
        .flatten()
}

/// Completes a sentence that starts with "the solution".
impl Display for Symptom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(answer) => write!(f, "answered {answer}"),
            Self::Timeout(limit) => write!(f, "gave no answer within {} s", limit.as_secs_f64()),
            Self::Crash(error) => {
                f.write_str("crashed:")?;
                error.lines().try_for_each(|line| write!(f, "\n    {line}"))
            }
        }
    }
}

/// A whole sentence. It may hold the solution's own text, which is not yet safe to print.
impl Display for Pattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant { answer: Some(answer), cases } => {
                write!(
                    f,
                    "You answered {answer} on all {cases} cases, whether the lock opens or not."
                )
            }
            Self::Constant { answer: None, cases } => {
                write!(f, "You crashed on all {cases} cases.")
            }
            Self::NearlyConstant { answer, count, cases } => write!(
                f,
                "You answered {answer} on {count} of {cases} cases, whether the lock opens or not."
            ),
            Self::Swapped { cases } => write!(
                f,
                "All {cases} answers for a key as large as its lock are those of a solver that takes \
                 the lock first. The key comes first."
            ),
            Self::Shared { direction, count, feature } => {
                let failures = match direction {
                    Direction::Opened => "locks that you wrongly opened",
                    Direction::LeftShut => "locks that you wrongly left shut",
                    Direction::Crashed => "cases that you crashed on",
                };
                write!(f, "All {count} {failures} {}.", predicate(*feature))
            }
        }
    }
}

/// Completes a sentence that starts with "all these locks".
fn predicate(feature: Feature) -> String {
    match feature {
        Feature::Turns([true, false, false, false]) => "need the key unturned".to_owned(),
        Feature::Turns([false, true, true, true]) => "need the key turned".to_owned(),
        Feature::Turns(turns @ [unturned, ..]) => {
            let times = chosen(&turns[1..], &["once", "twice", "three times"]);
            let unturned = if unturned { "unturned, or " } else { "" };
            format!("need the key {unturned}turned {times} clockwise")
        }
        Feature::Overhang(edges, reach) => {
            let edge = edge(edges);
            match reach {
                Reach::Against => format!("need the key to reach or hang over {edge}"),
                Reach::Over(1) => format!("need the key to hang over {edge}"),
                Reach::Over(cells) => {
                    format!("need the key to hang {cells} or more cells over {edge}")
                }
                Reach::Leaving(lines) => {
                    let lines = if lines == 1 {
                        "one row or column is".to_owned()
                    } else {
                        format!("at most {lines} rows or columns are")
                    };
                    format!("need the key so far over {edge} that {lines} left on the lock")
                }
            }
        }
        Feature::Clash(region) => {
            let place = match region {
                Region::Anywhere => "",
                Region::OutsideHoles => " outside the rectangle around the holes",
                Region::AfterHoles => " after the last hole, row by row",
            };
            format!("have a placement that fills every hole, but puts a bump on a bump{place}")
        }
        Feature::EarlyClash => "also have a placement that fills every hole but clashes. An \
                                earlier placement like that may end your search"
            .to_owned(),
        Feature::Mirror => "would open for the key's mirror image, which no turn gives".to_owned(),
        Feature::Border(edges) => {
            format!("have a placement that is wrong only along {}", edge(edges))
        }
        Feature::Count => "have a placement with as many clashes as unfilled holes".to_owned(),
        Feature::Size(size) => match size {
            SizeRule::Equal => "have a key as large as the lock".to_owned(),
            SizeRule::KeySmallerBy(1) => "have a key smaller than the lock".to_owned(),
            SizeRule::KeySmallerBy(gap) => {
                format!("have a key smaller than the lock by {gap} or more")
            }
            SizeRule::KeyAtLeast(side) => format!("have a key side of {side} or more"),
            SizeRule::LockAtLeast(side) => format!("have a lock side of {side} or more"),
            SizeRule::KeyOdd => "have a key whose side is odd".to_owned(),
            SizeRule::KeyEven => "have a key whose side is even".to_owned(),
        },
    }
}

fn edge(edges: Edges) -> String {
    match edges {
        [true, true, true, true] => "an edge of the lock".to_owned(),
        _ => format!("the lock's {} edge", chosen(&edges, &["top", "bottom", "left", "right"])),
    }
}

fn chosen(choice: &[bool], names: &[&str]) -> String {
    let chosen = choice.iter().zip(names).filter_map(|(&is, &name)| is.then_some(name));
    Vec::from_iter(chosen).join(" or ")
}
