//! Making records of the grids of a pasted or rows file, and refusing to where it would take a guess.

use std::cell::LazyCell;
use std::iter::{self, Peekable};

use super::entry::{Label, Sink};
use super::error::{Cause, Flaw, Refusal};
use super::names::Name;
use crate::{Grid, Part};

/// What a form finds in its text.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly all are grids")]
pub enum Item {
    Grid(Found),
    /// No puzzle reaches across this. The items between two boundaries are a run.
    Boundary,
    /// A reason to refuse all grids of its run.
    Doubt(Refusal),
    /// Text that spoils the puzzle that it is in. Nothing follows it but a new puzzle.
    Damage(Refusal),
}

#[derive(Debug)]
pub struct Found {
    /// Counting from 0.
    pub line: u64,
    pub name: Option<Name>,
    pub grid: Result<Grid, Flaw>,
}

impl Found {
    fn part(&self) -> Option<Part> {
        self.name.map(|name| name.part)
    }

    fn sure_part(&self) -> Option<Part> {
        self.name.filter(|name| name.is_sure).map(|name| name.part)
    }

    pub fn into_grid(self, part: Part) -> Result<Grid, Cause> {
        self.grid.map_err(|flaw| Cause::Grid(part, flaw))
    }
}

pub type Items<'a> = Box<dyn Iterator<Item = Item> + 'a>;
/// A way to go through a text's items any number of times, since they may be too many to keep.
pub type Find<'a> = dyn Fn() -> Items<'a> + 'a;

fn grids<'a>(find: &Find<'a>) -> impl Iterator<Item = Found> + 'a {
    find().filter_map(|item| if let Item::Grid(found) = item { Some(found) } else { None })
}

/// Adds the puzzles. Each run is gone through twice: to see that it pairs up, and then to answer it.
pub fn puzzles(find: &Find<'_>, sink: &mut Sink<'_, '_>) {
    let is_named = |part: Part| grids(find).any(|found| found.sure_part() == Some(part));
    let both_are_named = LazyCell::new(|| is_named(Part::Key) && is_named(Part::Lock));
    let (mut scout, mut items) = (find().peekable(), find().peekable());
    while scout.peek().is_some() {
        let refusal = survey(&mut scout);
        for step in iter::from_fn(|| next_step(&mut items)).filter(|_| refusal.is_none()) {
            let (line, grids) = match step {
                Step::Damage(bad) | Step::Doubt(bad) => (bad.line, Err(bad.cause)),
                Step::Lone(lone) => {
                    let part = lone.part().unwrap_or(Part::Grid);
                    (lone.line, lone.into_grid(part).and(Err(Cause::lone(part))))
                }
                Step::Pair(first, second) => (first.line, order(first, second, || *both_are_named)),
            };
            sink.add(Label::at(line), grids);
        }
        refusal.into_iter().for_each(|bad| sink.add(Label::at(bad.line), Err(bad.cause)));
    }
}

/// Adds a record for each grid that is a `part`. Where no grid is named as the other, all are.
pub fn singles(find: &Find<'_>, part: Part, sink: &mut Sink<'_, '_>) {
    let has_own = grids(find).any(|found| found.part() == Some(part));
    let has_other = grids(find).any(|found| found.part().is_some_and(|it| it != part));
    // Two unnamed grids to a record, again and again, look like whole puzzles.
    let (mut unnamed, mut twos) = (0, 0);
    for item in find().chain([Item::Boundary]) {
        match item {
            Item::Boundary => twos += usize::from(std::mem::take(&mut unnamed) == 2),
            item => unnamed += usize::from(matches!(item, Item::Grid(Found { name: None, .. }))),
        }
    }
    for item in find() {
        let (line, grid) = match item {
            Item::Boundary => continue,
            Item::Damage(bad) | Item::Doubt(bad) => (bad.line, Err(bad.cause)),
            Item::Grid(found) => match found.part() {
                Some(named) if named != part && has_own => continue,
                Some(named) if named != part => {
                    (found.line, Err(Cause::Misnamed { given: part, named }))
                }
                None if has_other || twos > 1 => (found.line, Err(Cause::Unclear)),
                _ => (found.line, found.into_grid(part).map(Some)),
            },
        };
        sink.add(
            Label::at(line),
            grid.map(|it| if part == Part::Key { [it, None] } else { [None, it] }),
        );
    }
}

#[expect(clippy::large_enum_variant, reason = "nearly all are pairs")]
enum Step {
    Pair(Found, Found),
    Lone(Found),
    Damage(Refusal),
    Doubt(Refusal),
}

/// `None` at the end of a run, which it passes.
fn next_step(items: &mut Peekable<Items<'_>>) -> Option<Step> {
    let first = match items.next()? {
        Item::Grid(first) => first,
        Item::Damage(refusal) => return Some(Step::Damage(refusal)),
        Item::Doubt(refusal) => return Some(Step::Doubt(refusal)),
        Item::Boundary => return None,
    };
    let belongs = |next: &Item| match next {
        Item::Grid(second) => {
            first.sure_part().is_none() || first.sure_part() != second.sure_part()
        }
        other => matches!(other, Item::Damage(_)),
    };
    Some(match items.next_if(belongs) {
        Some(Item::Grid(second)) => Step::Pair(first, second),
        Some(Item::Damage(refusal)) => Step::Damage(refusal.cause.at(first.line)),
        _ => Step::Lone(first),
    })
}

/// Goes through a run, and refuses all of it if its pairs are in doubt.
fn survey(items: &mut Peekable<Items<'_>>) -> Option<Refusal> {
    let (mut first_line, mut grids, mut has_list) = (None, 0_u64, false);
    let (mut thirds_are_cells, mut has_larger) = (true, false);
    let (mut has_key, mut has_lock) = (false, false);
    let mut count = |found: &Found| {
        first_line.get_or_insert(found.line);
        grids += 1;
        let is_cell = found.grid.as_ref().is_ok_and(|grid| grid.rows() * grid.cols() == 1);
        thirds_are_cells &= grids % 3 != 0 || is_cell && found.sure_part().is_none();
        has_larger |= !is_cell;
        has_list |= found.name.is_some_and(|name| name.is_plural);
        has_key |= found.part() == Some(Part::Key);
        has_lock |= found.part() == Some(Part::Lock);
        found.part()
    };
    let (mut lone_parts, mut all_named_key_first) = (Vec::new(), true);
    let (mut doubt, mut has_named_pair, mut has_unnamed_pair) = (None, false, false);
    while let Some(step) = next_step(items) {
        match step {
            Step::Pair(first, second) => {
                has_named_pair |= first.sure_part().or(second.sure_part()).is_some();
                has_unnamed_pair |= first.name.or(second.name).is_none();
                all_named_key_first &=
                    [count(&first), count(&second)] == [Some(Part::Key), Some(Part::Lock)];
            }
            Step::Lone(lone) => {
                let part = count(&lone);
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
    let reasons = [
        (has_list && grids > 2, Cause::List),
        (grids % 3 == 0 && thirds_are_cells && has_larger, Cause::MaybeAnswers),
        (!pairs_up, Cause::Unpaired(grids)),
        (has_unnamed_pair && (has_named_pair || has_key && has_lock), Cause::PartlyNamed),
    ];
    let reason = || reasons.into_iter().find(|reason| reason.0)?.1.at(first_line?).into();
    doubt.map(|bad| bad.cause.at(first_line.unwrap_or(bad.line))).or_else(reason)
}

/// It takes two names to put the lock first: one alone may be a title, as in `Lock 1`. And where
/// other grids are named both ways, a named grid's unnamed partner may be more of the same.
fn order(
    first: Found,
    second: Found,
    both_are_named: impl Fn() -> bool,
) -> Result<[Option<Grid>; 2], Cause> {
    let is_alone = |name: Name| !(name.is_plural || name.is_sure && both_are_named());
    let (key, lock) = match (first.name, second.name) {
        (None, None) => (first, second),
        (Some(a), Some(b)) if (a.part, b.part) == (Part::Key, Part::Lock) => (first, second),
        (Some(a), Some(b)) if (a.part, b.part) == (Part::Lock, Part::Key) => (second, first),
        (Some(only), None) if only.part == Part::Key && is_alone(only) => (first, second),
        (None, Some(only)) if only.part == Part::Lock && is_alone(only) => (first, second),
        _ => return Err(Cause::Unclear),
    };
    Ok([Some(key.into_grid(Part::Key)?), Some(lock.into_grid(Part::Lock)?)])
}
