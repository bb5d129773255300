//! The report on one solution, for a person.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::cli::picture::{Picture, terminal};
use crate::cli::solution::visible_lines;
use crate::format::literal;
use crate::runner::hunt::{Fault, Findings, Plan};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn report(findings: &Findings, plan: &Plan, name: &str, replay: &str) -> String {
    let mut text = Vec::new();
    write_report(&mut text, findings, plan, name, replay)
        .expect("memory takes any write, and a contest puzzle can be drawn");
    String::from_utf8_lossy(&text).into_owned()
}

fn write_report(
    out: &mut Vec<u8>,
    findings: &Findings,
    plan: &Plan,
    name: &str,
    replay: &str,
) -> io::Result<()> {
    let cases = findings.cases;
    if let Some(fault) = &findings.ordinary {
        writeln!(out, "{BAD}Fault{BAD:#} in {name}, found at case {}.", fault.case)?;
        write_fault(out, fault)?;
    }
    if let Some(fault) = &findings.no_holes {
        writeln!(out, "{BAD}Fault on a lock with no holes{BAD:#} in {name}.")?;
        writeln!(out, "Such a lock is open already. The site may not test this.")?;
        write_fault(out, fault)?;
        if findings.ordinary.is_none() {
            writeln!(out, "No other fault showed in {cases} cases.")?;
        }
    }
    if findings.passed() {
        writeln!(out, "{GOOD}Passed{GOOD:#}: {name} answered {cases} cases, with sides 3 to 20.")?;
        writeln!(out, "That is not a proof; another --seed tries other cases.")?;
    }
    notes(findings, plan).try_for_each(|note| writeln!(out, "{note}"))?;
    if findings.passed() { Ok(()) } else { writeln!(out, "Replay: {replay}") }
}

fn write_fault(out: &mut Vec<u8>, fault: &Fault) -> io::Result<()> {
    let (puzzle, symptom) = (&fault.puzzle, visible_lines(&fault.symptom));
    writeln!(out, "The right answer is {}, but the solution {symptom}\n", fault.opens())?;
    terminal::write(out, &Picture::new(puzzle, None).map_err(io::Error::other)?)?;
    write!(out, "\nTo add it as a test case on the site:")?;
    for (label, grid) in [("key", &puzzle.key), ("lock", &puzzle.lock)] {
        write!(out, "\n  {label:8}")?;
        literal::write(out, grid);
    }
    writeln!(out, "\n  result  {}\n", fault.opens())
}

/// What weakens the verdict.
pub fn notes(findings: &Findings, plan: &Plan) -> impl Iterator<Item = String> {
    let Findings { cases, unconfirmed, cut_short, ref stopped_by, .. } = *findings;
    let slow = format!(
        "The solution is slow, so it got fewer cases: {cases} of {}. A larger --budget runs more.",
        plan.cases()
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
