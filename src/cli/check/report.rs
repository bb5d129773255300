//! Telling what was found, to a person or to a program.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::hunt::{Fault, Findings, planned_cases};
use super::{literal, opens};
use crate::cli::picture::{Picture, terminal};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn write_json(out: &mut impl Write, findings: &Findings, seed: u64) -> io::Result<()> {
    let fault = |Fault { puzzle, symptom }: &Fault| {
        let (kind, key, lock) = (symptom.kind(), literal(&puzzle.key), literal(&puzzle.lock));
        format!(r#"{{"kind":"{kind}","key":{key},"lock":{lock},"opens":{}}}"#, opens(puzzle))
    };
    let faults = findings.faults().map(fault).collect::<Vec<_>>().join(",");
    let (passed, cases) = (findings.passed(), findings.cases);
    writeln!(out, r#"{{"passed":{passed},"cases":{cases},"seed":{seed},"faults":[{faults}]}}"#)
}

pub fn write_text(
    out: &mut impl Write,
    findings: &Findings,
    name: &str,
    replay: &str,
) -> io::Result<()> {
    let cases = findings.cases;
    if let Some(fault) = &findings.ordinary {
        writeln!(out, "{BAD}Fault{BAD:#} in {name}, found at case {cases}.")?;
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
    notes(findings).try_for_each(|note| writeln!(out, "{note}"))?;
    if findings.passed() { Ok(()) } else { writeln!(out, "Replay: {replay}") }
}

fn write_fault(out: &mut impl Write, Fault { puzzle, symptom }: &Fault) -> io::Result<()> {
    writeln!(out, "The right answer is {}, but the solution {symptom}\n", opens(puzzle))?;
    terminal::write(out, &Picture::new(puzzle, None).map_err(io::Error::other)?)?;
    writeln!(out, "\nTo add it as a test case on the site:")?;
    writeln!(out, "  key     {}", literal(&puzzle.key))?;
    writeln!(out, "  lock    {}", literal(&puzzle.lock))?;
    writeln!(out, "  result  {}\n", opens(puzzle))
}

/// What weakens the verdict.
pub fn notes(findings: &Findings) -> impl Iterator<Item = String> {
    let Findings { cases, unconfirmed, cut_short, .. } = *findings;
    let slow = format!(
        "The solution is slow, so it got fewer cases: {cases} of {}. A larger --budget runs more.",
        planned_cases()
    );
    let unsteady = format!(
        "{unconfirmed} of the cases failed once, but not again in a fresh process, and are not \
         counted as faults. Look for state kept between puzzles, or memory that is never set."
    );
    cut_short.then_some(slow).into_iter().chain((unconfirmed > 0).then_some(unsteady))
}
