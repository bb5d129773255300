//! The one place that decides what the grids of a pasted or rows file mean.
//!
//! A form only finds grids, each with the [`Evidence`] about it. Here they are paired, and each
//! puzzle is plain, assumed or refused.

use std::cell::LazyCell;
use std::iter::{self, Peekable};

use super::entry::{Label, Sink};
use super::error::{Assumption, Cause, LineNotes, Reason, Refusal};
use super::names::{Name, Weight};
use crate::grid::text::Flaw;
use crate::{Grid, Part};

/// A text in one of the forms that are read whole.
pub trait Finder {
    /// A grid, or the way to one.
    type Grid;

    /// Is called many times, since the items may be too many to keep.
    fn items(&self) -> impl Iterator<Item = Item<Self::Grid>>;

    fn read(&self, grid: Self::Grid) -> Result<Grid, Flaw>;

    /// Anything, anywhere in the text, that may mean that the key does not come first.
    fn order_doubt(&self) -> Option<Assumption>;

    fn notes(&self) -> LineNotes;
}

pub enum Item<G> {
    Grid(Found<G>),
    /// No puzzle reaches across this. The items between two boundaries are a run.
    Boundary,
    /// A reason to refuse all grids of its run.
    BadRun(Refusal),
    /// Text that spoils the puzzle that it is in. Nothing follows it but a new puzzle.
    Damage(Refusal),
}

pub struct Found<G> {
    /// Counting from 0.
    pub line: u64,
    pub evidence: Evidence,
    pub is_one_cell: bool,
    pub grid: G,
}

/// What the text around a grid says of it.
pub struct Evidence {
    pub name: Option<Name>,
    /// Whether words right beside it speak against the key coming first.
    pub is_contested: bool,
    /// What must hold for the grid to be as it is written.
    pub assumption: Option<Assumption>,
}

impl<G> Found<G> {
    fn part(&self) -> Option<Part> {
        self.evidence.name.map(|name| name.part)
    }

    fn label(&self) -> Option<Part> {
        self.evidence.name.filter(|name| name.is_label()).map(|name| name.part)
    }
}

/// The verdict on the order of two grids.
enum Order {
    /// Their names settle it.
    Named {
        is_key_first: bool,
    },
    /// Loose words put the lock first.
    MaybeLockFirst,
    /// Nothing beside them says otherwise, though something further off may.
    KeyFirst,
    Unclear,
}

/// It takes two names to put the lock first: one alone may be a title, as in `Lock 1`. And where the
/// file `has_both_labels`, a labelled grid's unnamed partner may be more of the same.
fn order(first: &Evidence, second: &Evidence, has_both_labels: impl Fn() -> bool) -> Order {
    let is_enough = |name: Name| !(name.is_plural || name.is_label() && has_both_labels());
    match (first.name, second.name) {
        (Some(a), Some(b)) if a.part == b.part => Order::Unclear,
        (Some(a), Some(b)) => match (a.weight.min(b.weight), a.part) {
            (Weight::Prose, Part::Key) => Order::KeyFirst,
            (Weight::Prose, _) => Order::MaybeLockFirst,
            (_, first) => Order::Named { is_key_first: first == Part::Key },
        },
        _ if first.is_contested || second.is_contested => Order::Unclear,
        (None, None) => Order::KeyFirst,
        (Some(only), None) if only.part == Part::Key && is_enough(only) => Order::KeyFirst,
        (None, Some(only)) if only.part == Part::Lock && is_enough(only) => Order::KeyFirst,
        _ => Order::Unclear,
    }
}

fn grids<F: Finder>(finder: &F) -> impl Iterator<Item = Found<F::Grid>> {
    finder.items().filter_map(|item| if let Item::Grid(found) = item { Some(found) } else { None })
}

fn read<F: Finder>(finder: &F, grid: F::Grid, part: Part) -> Result<Grid, Cause> {
    finder.read(grid).map_err(|flaw| Cause::Grid(part, flaw))
}

/// Adds the puzzles. Each run is gone through twice: to see that it pairs up, and then to answer it.
pub fn puzzles<F: Finder>(finder: &F, sink: &mut Sink<'_, '_>) {
    let has_label = |part: Part| grids(finder).any(|found| found.label() == Some(part));
    let has_both_labels = LazyCell::new(|| has_label(Part::Key) && has_label(Part::Lock));
    let order_doubt = LazyCell::new(|| finder.order_doubt());
    let add_pair = |first: Found<F::Grid>, second: Found<F::Grid>, sink: &mut Sink<'_, '_>| {
        let line = first.line;
        let (key, lock, assumption) =
            match order(&first.evidence, &second.evidence, || *has_both_labels) {
                Order::Named { is_key_first: true } => (first, second, None),
                Order::Named { is_key_first: false } => (second, first, None),
                Order::MaybeLockFirst => {
                    (second, first, Some(Assumption::new(Reason::Names, line, b"")))
                }
                Order::KeyFirst => (first, second, order_doubt.clone()),
                Order::Unclear => return Err(Cause::Unclear),
            };
        let grids = [read(finder, key.grid, Part::Key)?, read(finder, lock.grid, Part::Lock)?];
        let [of_key, of_lock] = [&key.evidence, &lock.evidence].map(|it| it.assumption.as_ref());
        sink.assume(line, [assumption.as_ref(), of_key, of_lock]);
        sink.add(Label::at(line), Ok(grids.map(Some)));
        Ok(())
    };
    let (mut scout, mut items) = (finder.items().peekable(), finder.items().peekable());
    while scout.peek().is_some() {
        let refusal = survey(&mut scout);
        for step in iter::from_fn(|| next_step(&mut items)).filter(|_| refusal.is_none()) {
            let (line, outcome) = match step {
                Step::Damage(bad) | Step::BadRun(bad) => (bad.line, Err(bad.cause)),
                Step::Lone(lone) => {
                    let part = lone.part().unwrap_or(Part::Grid);
                    (lone.line, read(finder, lone.grid, part).and(Err(Cause::lone(part))))
                }
                Step::Pair(first, second) => (first.line, add_pair(first, second, sink)),
            };
            outcome.unwrap_or_else(|cause| sink.refuse(cause.at(line)));
        }
        refusal.into_iter().for_each(|bad| sink.refuse(bad));
    }
}

/// Adds a record for each grid that is a `part`. Where no grid is named as the other, all are.
pub fn singles(finder: &impl Finder, part: Part, sink: &mut Sink<'_, '_>) {
    let (mut has_own, mut has_other) = (false, false);
    // Two unnamed grids to a record, again and again, look like whole puzzles.
    let (mut unnamed, mut twos) = (0, 0);
    for item in finder.items().chain([Item::Boundary]) {
        match item {
            Item::Boundary => twos += usize::from(std::mem::take(&mut unnamed) == 2),
            Item::Grid(found) if found.part().is_none() => unnamed += 1,
            Item::Grid(found) if found.part() == Some(part) => has_own = true,
            Item::Grid(_) => has_other = true,
            Item::Damage(_) | Item::BadRun(_) => {}
        }
    }
    for item in finder.items() {
        let found = match item {
            Item::Grid(found) => found,
            Item::Boundary => continue,
            Item::Damage(bad) | Item::BadRun(bad) => {
                sink.refuse(bad);
                continue;
            }
        };
        let grid = match found.part() {
            Some(named) if named != part && has_own => continue,
            Some(named) if named != part => Err(Cause::Misnamed { given: part, named }),
            None if has_other || twos > 1 || found.evidence.is_contested => Err(Cause::Unclear),
            _ => read(finder, found.grid, part).map(Some),
        };
        sink.assume(found.line, [found.evidence.assumption.as_ref().filter(|_| grid.is_ok())]);
        let grids = grid.map(|it| if part == Part::Key { [it, None] } else { [None, it] });
        sink.add(Label::at(found.line), grids);
    }
}

/// The grid of a text that is to hold one alone, and what was assumed of it.
pub fn only_grid(finder: &impl Finder, part: Part) -> Result<(Grid, Option<Assumption>), Refusal> {
    let mut only = None;
    for item in finder.items() {
        match item {
            Item::Damage(Refusal { line, cause: Cause::EndsFile(it) }) => return Err(it.at(line)),
            Item::Damage(refusal) => return Err(refusal),
            Item::Grid(found) if only.is_some() => {
                return Err(Cause::SecondGrid(part).at(found.line));
            }
            Item::Grid(found) => only = Some(found),
            Item::Boundary | Item::BadRun(_) => {}
        }
    }
    let found = only.ok_or(Cause::NoGrid.at(0))?;
    let grid = match found.label() {
        Some(named) if named != part => Err(Cause::Misnamed { given: part, named }),
        _ => read(finder, found.grid, part),
    };
    Ok((grid.map_err(|cause| cause.at(found.line))?, found.evidence.assumption))
}

enum Step<G> {
    Pair(Found<G>, Found<G>),
    Lone(Found<G>),
    Damage(Refusal),
    BadRun(Refusal),
}

/// `None` at the end of a run, which it passes.
fn next_step<G>(items: &mut Peekable<impl Iterator<Item = Item<G>>>) -> Option<Step<G>> {
    let first = match items.next()? {
        Item::Grid(first) => first,
        Item::Damage(refusal) => return Some(Step::Damage(refusal)),
        Item::BadRun(refusal) => return Some(Step::BadRun(refusal)),
        Item::Boundary => return None,
    };
    let belongs = |next: &Item<G>| match next {
        Item::Grid(second) => first.label().is_none() || first.label() != second.label(),
        other => matches!(other, Item::Damage(_)),
    };
    Some(match items.next_if(belongs) {
        Some(Item::Grid(second)) => Step::Pair(first, second),
        Some(Item::Damage(refusal)) => Step::Damage(refusal.cause.at(first.line)),
        _ => Step::Lone(first),
    })
}

/// Goes through a run, and refuses all of it if it is unclear which grids belong together.
fn survey<G>(items: &mut Peekable<impl Iterator<Item = Item<G>>>) -> Option<Refusal> {
    let (mut first_line, mut grids, mut has_list) = (None, 0_u64, false);
    let (mut thirds_are_cells, mut has_larger) = (true, false);
    let mut count = |found: &Found<G>| {
        first_line.get_or_insert(found.line);
        grids += 1;
        thirds_are_cells &= grids % 3 != 0 || found.is_one_cell && found.label().is_none();
        has_larger |= !found.is_one_cell;
        has_list |= found.evidence.name.is_some_and(|name| name.is_plural);
        found.part()
    };
    let (mut lone_parts, mut all_named_key_first) = (Vec::new(), true);
    let (mut bad_run, mut has_labelled_pair, mut has_unnamed_pair) = (None, false, false);
    while let Some(step) = next_step(items) {
        match step {
            Step::Pair(first, second) => {
                has_labelled_pair |= first.label().or(second.label()).is_some();
                has_unnamed_pair |= first.part().or(second.part()).is_none();
                all_named_key_first &=
                    [count(&first), count(&second)] == [Some(Part::Key), Some(Part::Lock)];
            }
            Step::Lone(lone) => {
                let part = count(&lone);
                lone_parts.extend(Some(part).filter(|part| !lone_parts.contains(part)));
            }
            Step::BadRun(refusal) => bad_run = Some(refusal),
            Step::Damage(_) => {}
        }
    }
    let pairs_up = match lone_parts[..] {
        [] => true,
        [part] => grids == 1 || part.is_some() && all_named_key_first,
        _ => false,
    };
    let cause = match bad_run {
        Some(bad) => return Some(bad.cause.at(first_line.unwrap_or(bad.line))),
        None if has_list && grids > 2 => Cause::List,
        None if grids % 3 == 0 && thirds_are_cells && has_larger => Cause::MaybeAnswers,
        None if !pairs_up => Cause::Unpaired(grids),
        None if has_unnamed_pair && has_labelled_pair => Cause::PartlyNamed,
        None => return None,
    };
    Some(cause.at(first_line?))
}
