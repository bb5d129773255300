//! A report in English.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::report::{Fault, Report};
use super::subject::{Evidence, Symptom};
use crate::picture::Picture;
use crate::picture::terminal::{Colour, Text};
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
        for fault in report.faults() {
            if fault.has_holes() {
                writeln!(f, "{bad}Fault{bad:#} in {name}, found at case {}.", fault.case)?;
            } else {
                writeln!(f, "{bad}Fault on a lock with no holes{bad:#} in {name}.")?;
                writeln!(f, "Such a lock is open already. The site may not test this.")?;
            }
            write_fault(f, fault, colour)?;
        }
        if report.passed() {
            write!(f, "{good}Passed{good:#}: {name} answered {cases} cases, with sides 3 to 20.")?;
            writeln!(f, "\nThat is not a proof; another --seed tries other cases.")?;
        } else if report.ordinary_fault().is_none() {
            writeln!(f, "No other fault showed in {cases} cases.")?;
        }
        notes(report).try_for_each(|note| writeln!(f, "{note}"))
    }
}

fn write_fault(f: &mut Formatter<'_>, fault: &Fault, colour: Colour) -> fmt::Result {
    let (opens, symptom) = (fault.opens(), visible_lines(&fault.symptom));
    writeln!(f, "The right answer is {opens}, but the solution {symptom}\n")?;
    let picture = Picture::new(&fault.puzzle, None).expect("a contest puzzle can be drawn");
    writeln!(f, "{}", Text(&picture, colour))?;

    let Evidence { printed, checks, call } = &fault.evidence;
    let literal = |grid: &crate::Grid| format!("{:?}", grid.to_rows()).replace(' ', "");
    let (key, lock) = (literal(fault.key()), literal(fault.lock()));
    for (heading, text) in [
        ("With the compiler's checks on", checks),
        ("On this case it printed", printed),
        ("To debug it", call),
        (
            "To add it as a test case on the site",
            &format!("key     {key}\nlock    {lock}\nresult  {opens}"),
        ),
    ] {
        if !text.trim().is_empty() {
            writeln!(f, "{heading}:")?;
            visible_lines(text).lines().try_for_each(|line| writeln!(f, "  {line}"))?;
            writeln!(f)?;
        }
    }
    Ok(())
}

/// What weakens the verdict.
pub fn notes(report: &Report) -> impl Iterator<Item = String> {
    let &Report { cases, planned, unconfirmed, cut_short, ref stopped_by, .. } = report;
    let slow = format!(
        "The solution is slow, so it got fewer cases: {cases} of {planned}. A larger --budget runs \
         more."
    );
    let unsteady = format!(
        "{unconfirmed} of the cases failed once, but not again in a fresh process, and are not \
         counted as faults. Look for state kept between puzzles, or memory that is never set."
    );
    let stopped =
        stopped_by.as_ref().map(|error| visible_lines(format!("The search then ended: {error}")));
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
