//! What a table's header says of its rows, in CSV and in pasted text alike.

use super::claim::Claim;
use super::record::{Cause, Label, Reading, Sink, Wanted, string_id};
use super::{literal, names};
use crate::Part;
use crate::grid::text::quote;

/// Which column holds what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub key: Option<usize>,
    pub lock: Option<usize>,
    pub id: Option<usize>,
    pub claim: [Option<usize>; 3],
    pub count: usize,
    /// A name that several columns have, which leaves it unclear which is meant.
    pub repeated: Option<&'static str>,
    /// Whether the id's own name has spaces before it, so that those around an id are only layout.
    pub is_padded: bool,
    wanted: Wanted,
}

impl Columns {
    /// `None` unless `cells` name each wanted grid once.
    pub fn new(cells: &[&[u8]], wanted: Wanted) -> Option<Self> {
        if cells.iter().any(|cell| literal::is_in(cell)) {
            return None;
        }
        let is_answer = |cell: &[u8]| wanted.claim_field(cell.trim_ascii()).is_some();
        // `key` outranks `key 2` and `input key`, and those outrank `key_id`.
        let rank = |cell: &[u8], part: Part| {
            let name = names::without_remark(cell).trim_ascii();
            let is_name = names::named(name) == Some(part) && !is_answer(cell);
            is_name.then(|| (names::has_only_fillers(name), names::part(name).is_some()))
        };
        let [key, lock] = [Part::Key, Part::Lock].map(|part| {
            let best = cells.iter().filter_map(|cell| rank(cell, part)).max()?;
            let mut columns = (0..cells.len()).filter(|&at| rank(cells[at], part) == Some(best));
            columns.next().filter(|_| columns.next().is_none())
        });
        let has = |part: Part, column: Option<usize>| column.is_some() || !wanted.has(part);
        if !has(Part::Key, key) || !has(Part::Lock, lock) {
            return None;
        }
        let mut repeated = None;
        let mut find = |name: &'static str| {
            let is_it = |&at: &usize| cells[at].trim_ascii().eq_ignore_ascii_case(name.as_bytes());
            let mut columns = (0..cells.len()).filter(is_it);
            columns.next().inspect(|_| repeated = columns.next().map_or(repeated, |_| Some(name)))
        };
        let id = find("id");
        let claim = [0, 1, 2].map(|at| find(wanted.claim_fields().get(at)?));
        let is_padded = id.is_some_and(|at| cells[at].starts_with(b" "));
        Some(Self { key, lock, id, claim, count: cells.len(), repeated, is_padded, wanted })
    }

    /// The header that a row is, if it is one. `no key,no lock` is not.
    pub fn another(&self, cells: &[&[u8]]) -> Option<Self> {
        let other = Self::new(cells, self.wanted)?;
        let is_label = |at: usize| names::label(cells[at]).is_some();
        [other.key, other.lock].into_iter().flatten().all(is_label).then_some(other)
    }

    /// Whether each wanted grid's cell starts as a grid does.
    pub fn has_grids(&self, cells: &[&[u8]]) -> bool {
        let has = |part: Part| self.cell(cells, part).is_some_and(literal::starts);
        [Part::Key, Part::Lock].into_iter().all(|part| !self.wanted.has(part) || has(part))
    }

    /// Whether a row of `count` cells is read rightly, if any past the header's are empty. A stray
    /// or lost delimiter before a grid spoils that grid, so only a later one would go unseen.
    #[inline(always)]
    pub fn is_aligned(&self, count: usize) -> bool {
        let last_grid = self.key.max(self.lock).unwrap_or(0);
        let is_safe = |at: usize| at < count && at <= last_grid + 1;
        count == self.count || self.claim.into_iter().chain([self.id]).flatten().all(is_safe)
    }

    /// Adds a row, unless it is empty, a rule or a remark.
    pub fn add_row(&self, cells: &[&[u8]], line: u64, sink: &mut Sink<'_, '_>) {
        let is_rule = |cell: &&[u8]| cell.iter().all(|byte| b" \t-:\x1a".contains(byte));
        let is_remark = match cells {
            [first, ..] if first.starts_with(b"# ") => true,
            _ => cells.len() == 1 && self.key.and(self.lock).is_some(),
        };
        let may_be_grid = |cell: &&[u8]| cell.starts_with(b"[") || literal::is_in(cell);
        if cells.iter().all(is_rule) || is_remark && !cells.iter().any(may_be_grid) {
            return;
        }
        let mut label = Label::at(line);
        let reading = self.read(cells, &mut label);
        sink.add(label, reading);
    }

    /// Reads a row's grids, and puts its other fields in `label`.
    pub fn read(&self, cells: &[&[u8]], label: &mut Label<'_>) -> Reading {
        let has_extra = cells.iter().skip(self.count).any(|cell| !cell.trim_ascii().is_empty());
        if has_extra || !self.is_aligned(cells.len()) {
            return Err(format!(
                "this row has {} cells, but its header has {}; put quotes around a cell that has \
                 a comma or other delimiter in it",
                cells.len(),
                self.count
            ));
        } else if let Some(name) = self.repeated {
            return Err(format!("the column \"{name}\" is repeated"));
        }
        let id = self.id.map(|at| if self.is_padded { cells[at].trim_ascii() } else { cells[at] });
        label.id = id.map(string_id).transpose()?;
        let mut others = (0..cells.len()).filter(|&at| ![self.key, self.lock].contains(&Some(at)));
        if others.any(|at| literal::is_grid(cells[at])) {
            return Err(
                "this row has more grids than its header names; keep one puzzle to a row".into()
            );
        }
        let grids = self.wanted.read(|part| literal::whole(self.filled(cells, part)?, part))?;
        let texts = self.wanted.claim_fields().iter().zip(self.claim).map(|(name, at)| {
            let missing = || {
                format!(
                    "there is no column \"{}\" with the expected answer",
                    quote(name.as_bytes())
                )
            };
            at.map(|at| cells[at].trim_ascii()).ok_or_else(missing)
        });
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        label.claim = (!texts.is_empty()).then(|| Claim::parse(&texts)).transpose()?;
        Ok(grids)
    }

    fn cell<'a>(&self, cells: &[&'a [u8]], part: Part) -> Option<&'a [u8]> {
        cells.get(if part == Part::Key { self.key } else { self.lock }?).copied()
    }

    fn filled<'a>(&self, cells: &[&'a [u8]], part: Part) -> Result<&'a [u8], Cause> {
        let cell = self.cell(cells, part).filter(|cell| !cell.trim_ascii().is_empty());
        cell.ok_or_else(|| format!("this row has no {part}"))
    }
}
