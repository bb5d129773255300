//! Making puzzles of grids, and refusing to where it would take a guess.

use std::cell::LazyCell;
use std::iter::{self, Peekable};

use super::names::Name;
use super::{Finds, Found, FoundGrid, Refusal};
use crate::Part;
use crate::generate::Puzzle;

type Outcome = Result<(u64, Puzzle), Refusal>;

/// The puzzles in order. Each run of grids between boundaries is gone through twice: once to see
/// that it pairs up, and only then to answer it.
pub fn puzzles<'a>(find: impl Fn() -> Finds<'a>) -> impl Iterator<Item = Outcome> {
    let (mut scout, mut finds) = (find().peekable(), find().peekable());
    let mut in_run = false;
    // Few files need this, and it takes more passes.
    let names_are_in_use = LazyCell::new(move || {
        [Part::Key, Part::Lock].into_iter().all(|part| {
            find()
                .any(|found| matches!(&found, Found::Grid(found) if sure_part(found) == Some(part)))
        })
    });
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
                return Some(step.outcome(|| *names_are_in_use));
            }
        }
    })
}

#[expect(clippy::large_enum_variant, reason = "nearly all are pairs")]
enum Step {
    Pair(FoundGrid, FoundGrid),
    Lone(FoundGrid),
    Damage(Refusal),
    Doubt(Refusal),
}

fn sure_part(found: &FoundGrid) -> Option<Part> {
    found.name.filter(|name| name.is_sure).map(|name| name.part)
}

/// `None` at the end of a run, which it passes.
fn next_step(finds: &mut Peekable<Finds<'_>>) -> Option<Step> {
    let first = match finds.next()? {
        Found::Grid(first) => first,
        Found::Damage(refusal) => return Some(Step::Damage(refusal)),
        Found::Doubt(refusal) => return Some(Step::Doubt(refusal)),
        Found::Boundary => return None,
    };
    let belongs = |next: &Found| match next {
        Found::Grid(second) => {
            sure_part(&first).is_none() || sure_part(&first) != sure_part(second)
        }
        Found::Damage(_) => true,
        Found::Boundary | Found::Doubt(_) => false,
    };
    Some(match finds.next_if(belongs) {
        Some(Found::Grid(second)) => Step::Pair(first, second),
        Some(Found::Damage(refusal)) => Step::Damage(Refusal { line: first.line, ..refusal }),
        _ => Step::Lone(first),
    })
}

/// Goes through a run, and refuses all of it if its pairs are in doubt.
fn survey(finds: &mut Peekable<Finds<'_>>) -> Option<Refusal> {
    let (mut first_line, mut grids, mut has_list) = (None, 0_u64, false);
    let (mut thirds_are_cells, mut has_larger) = (true, false);
    let mut note = |found: &FoundGrid| {
        first_line.get_or_insert(found.line);
        grids += 1;
        let is_cell = found.grid.as_ref().is_ok_and(|grid| grid.rows() * grid.cols() == 1);
        thirds_are_cells &= grids % 3 != 0 || is_cell && sure_part(found).is_none();
        has_larger |= !is_cell;
        has_list |= found.name.is_some_and(|name| name.is_plural && name.is_sure);
        found.name.map(|name| name.part)
    };
    let (mut lone_parts, mut all_named_key_first) = (Vec::new(), true);
    let (mut doubt, mut has_named_pair, mut has_unnamed_pair) = (None, false, false);
    while let Some(step) = next_step(finds) {
        match step {
            Step::Pair(first, second) => {
                has_named_pair |= sure_part(&first).and(sure_part(&second)).is_some();
                has_unnamed_pair |= first.name.or(second.name).is_none();
                all_named_key_first &=
                    [note(&first), note(&second)] == [Some(Part::Key), Some(Part::Lock)];
            }
            Step::Lone(lone) => {
                let part = note(&lone);
                lone_parts.extend(Some(part).filter(|part| !lone_parts.contains(part)));
            }
            Step::Doubt(refusal) => doubt = Some(refusal),
            Step::Damage(_) => {}
        }
    }
    let pairs_up = match lone_parts[..] {
        [] => true,
        [part] => grids == 1 || part.is_some() && all_named_key_first,
        _ => false,
    };
    let cause = if let Some(Refusal { line, cause }) = doubt {
        first_line.get_or_insert(line);
        cause
    } else if has_list && grids > 2 {
        "there is a list of keys or of locks; write each key beside its lock".to_owned()
    } else if grids % 3 == 0 && thirds_are_cells && has_larger {
        "every third grid is a lone 0 or 1, which may be an expected answer; write answers as \
        true and false, or label each grid \"key\" or \"lock\""
            .to_owned()
    } else if !pairs_up {
        format!("these {grids} grids do not pair up: some key has no lock, or some lock no key")
    } else if has_named_pair && has_unnamed_pair {
        "some grids here are named as key and lock and some are not; name all or none".to_owned()
    } else {
        return None;
    };
    Some(Refusal { line: first_line?, cause })
}

impl Step {
    fn outcome(self, names_are_in_use: impl Fn() -> bool) -> Outcome {
        match self {
            Self::Damage(refusal) | Self::Doubt(refusal) => Err(refusal),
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
                let (key, lock) = match is_key_first(first.name, second.name, names_are_in_use) {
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

/// It takes two names to put the lock first: one alone may be a title, as in `Lock 1`. And where
/// other grids are named both ways, a named grid's unnamed partner may be more of the same.
fn is_key_first(
    first: Option<Name>,
    second: Option<Name>,
    names_are_in_use: impl Fn() -> bool,
) -> Option<bool> {
    match (first, second) {
        (None, None) => Some(true),
        (Some(first), Some(second)) if first.part != second.part => Some(first.part == Part::Key),
        (Some(_), Some(_)) => None,
        (Some(only), None) | (None, Some(only)) => {
            let agrees = (only.part == Part::Key) == first.is_some();
            (agrees && !(only.is_sure && names_are_in_use())).then_some(true)
        }
    }
}
