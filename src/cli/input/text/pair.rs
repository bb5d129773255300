//! Making puzzles of grids, and refusing to where it would take a guess.

use std::iter::{self, Peekable};

use super::names::Name;
use super::{Finds, Found, FoundGrid, Refusal};
use crate::Part;
use crate::generate::Puzzle;

type Outcome = Result<(u64, Puzzle), Refusal>;

/// The puzzles in order. Each run of grids between boundaries is gone through twice: once to see
/// that it pairs up, and only then to answer it.
pub fn puzzles<'a>(find: &impl Fn() -> Finds<'a>) -> impl Iterator<Item = Outcome> + 'a {
    let (mut scout, mut finds) = (find().peekable(), find().peekable());
    let mut in_run = false;
    iter::from_fn(move || {
        loop {
            if !in_run {
                scout.peek()?;
                if let Some(refusal) = survey(&mut scout) {
                    while next_step(&mut finds).is_some() {}
                    return Some(Err(refusal));
                }
            }
            let step = next_step(&mut finds);
            in_run = step.is_some();
            if let Some(step) = step {
                return Some(step.outcome());
            }
        }
    })
}

#[expect(clippy::large_enum_variant, reason = "nearly all are pairs")]
enum Step {
    Pair(FoundGrid, FoundGrid),
    Lone(FoundGrid),
    Damage(Refusal),
}

/// `None` at the end of a run, which it passes.
fn next_step(finds: &mut Peekable<Finds<'_>>) -> Option<Step> {
    let first = match finds.next()? {
        Found::Grid(first) => first,
        Found::Damage(refusal) => return Some(Step::Damage(refusal)),
        Found::Boundary => return None,
    };
    let sure_part =
        |found: &FoundGrid| found.name.filter(|name| name.is_sure).map(|name| name.part);
    let belongs = |next: &Found| match next {
        Found::Grid(second) => {
            sure_part(&first).is_none() || sure_part(&first) != sure_part(second)
        }
        Found::Damage(_) => true,
        Found::Boundary => false,
    };
    Some(match finds.next_if(belongs) {
        Some(Found::Grid(second)) => Step::Pair(first, second),
        Some(Found::Damage(refusal)) => Step::Damage(Refusal { line: first.line, ..refusal }),
        _ => Step::Lone(first),
    })
}

/// Goes through a run, and refuses all of it if a grid left over puts the other pairs in doubt.
fn survey(finds: &mut Peekable<Finds<'_>>) -> Option<Refusal> {
    let (mut first_line, mut grids) = (None, 0_u64);
    let mut lone_parts = Vec::new();
    let mut all_named_key_first = true;
    let part = |found: &FoundGrid| found.name.map(|name| name.part);
    while let Some(step) = next_step(finds) {
        match step {
            Step::Pair(first, second) => {
                first_line.get_or_insert(first.line);
                grids += 2;
                all_named_key_first &=
                    (part(&first), part(&second)) == (Some(Part::Key), Some(Part::Lock));
            }
            Step::Lone(lone) => {
                first_line.get_or_insert(lone.line);
                grids += 1;
                if !lone_parts.contains(&part(&lone)) {
                    lone_parts.push(part(&lone));
                }
            }
            Step::Damage(_) => {}
        }
    }
    let is_sound = match lone_parts[..] {
        [] => true,
        [part] => grids == 1 || part.is_some() && all_named_key_first,
        _ => false,
    };
    let cause = format_args!(
        "these {grids} grids do not pair up: some key has no lock, or some lock no key"
    );
    first_line.filter(|_| !is_sound).map(|line| Refusal::new(line, cause))
}

impl Step {
    fn outcome(self) -> Outcome {
        match self {
            Self::Damage(refusal) => Err(refusal),
            Self::Lone(FoundGrid { line, name, grid }) => {
                let part = name.map_or(Part::Grid, |name| name.part);
                grid.map_err(|flaw| Refusal::new(line, flaw.describe(part)))?;
                let cause = match part {
                    Part::Key => "there is a key with no lock",
                    Part::Lock => "there is a lock with no key",
                    Part::Grid => {
                        "there is only one grid: a key with no lock, or a lock with no key"
                    }
                };
                Err(Refusal::new(line, cause))
            }
            Self::Pair(first, second) => {
                let line = first.line;
                let refuse = |cause: String| Refusal { line, cause };
                let (key, lock) = match is_key_first(first.name, second.name) {
                    Some(true) => (first, second),
                    Some(false) => (second, first),
                    None => return Err(refuse(UNSURE.to_owned())),
                };
                let key = key.grid.map_err(|flaw| refuse(flaw.describe(Part::Key)))?;
                let lock = lock.grid.map_err(|flaw| refuse(flaw.describe(Part::Lock)))?;
                Ok((line, Puzzle { key, lock }))
            }
        }
    }
}

const UNSURE: &str = "the words around these grids leave it unclear which is the key and which \
    the lock; put \"key:\" and \"lock:\" before them";

/// A sure name decides. A mere mention can put the lock first only if the other grid's agrees.
fn is_key_first(first: Option<Name>, second: Option<Name>) -> Option<bool> {
    let says = |name: Option<Name>, part: Part| name.map(|name| (name.part == part, name.is_sure));
    match (says(first, Part::Key), says(second, Part::Lock)) {
        (Some((answer, true)), _) | (_, Some((answer, true))) => Some(answer),
        (Some((false, _)), Some((false, _))) => Some(false),
        (Some((false, _)), _) | (_, Some((false, _))) => None,
        _ => Some(true),
    }
}
