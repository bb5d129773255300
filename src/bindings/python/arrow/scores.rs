//! `score_arrow`: columns of grids and of claimed placements in, a table of scores out.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Int32Builder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_schema::{DataType, Field};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::arrays::{Nulls, Numbers};
use super::capsule;
use super::column::GridColumn;
use super::import::read_column;
use super::table::ArrowTable;
use crate::bindings::python::error::{PyStack, count_pairs, refuse_relations, value_error};
use crate::bindings::python::score::checked;
use crate::bindings::python::workers::{Interrupt, Workers};
use crate::search::pieces;
use crate::{Cpu, Grids, Part, Placement, score_at};

/// Judge the placement (turns[i], rows[i], cols[i]) of keys[i] on locks[i], without the GIL.
///
/// Takes Arrow columns, and returns a table with the columns opens, clashes, unfilled and error.
/// Where all three numbers are null no placement is claimed, and all four columns are null. A bad
/// record gets its error, and the others are still judged.
#[pyfunction]
#[pyo3(signature = (keys, locks, turns, rows, cols, workers = 1))]
pub(crate) fn score_arrow(
    keys: &Bound<'_, PyAny>,
    locks: &Bound<'_, PyAny>,
    turns: &Bound<'_, PyAny>,
    rows: &Bound<'_, PyAny>,
    cols: &Bound<'_, PyAny>,
    workers: isize,
) -> PyResult<ArrowTable> {
    let py = keys.py();
    refuse_relations(&[keys, locks, turns, rows, cols])?;
    let grids = [read_column(Part::Key, keys)?, read_column(Part::Lock, locks)?];
    let len = count_pairs(grids[0].len(), grids[1].len())?;
    let read = |name: &str, column: &Bound<'_, PyAny>| NumberColumn::new(name, column, len);
    let claims = [read("turns", turns)?, read("rows", rows)?, read("cols", cols)?];
    let workers = Workers::new(workers, len)?;
    let judge = |share, interrupt: &_| judge(&grids, &claims, share, interrupt);
    let batches = workers.map(py, workers.shares(), judge)?;
    Ok(ArrowTable { schema: Scores::default().finish().schema(), batches })
}

fn judge(
    [keys, locks]: &[GridColumn; 2],
    claims: &[NumberColumn; 3],
    share: Range<usize>,
    interrupt: &Interrupt,
) -> PyResult<RecordBatch> {
    let (cpu, mut scores) = (Cpu::detect(), Scores::default());
    let mut numbers = claims.each_ref().map(|column| column.read(share.clone()).into_iter());
    let (mut packed, mut scratch, mut bad) = ([Grids::new(), Grids::new()], Vec::new(), Vec::new());
    for piece in pieces::split([keys, locks], share) {
        bad.clear();
        bad.resize(piece.len(), None);
        // The locks first, so that a bad key is what is told.
        for (column, grids) in [keys, locks].into_iter().zip(&mut packed).rev() {
            grids.clear();
            let blame = |index: usize| bad[index - piece.start] = Some(column);
            pieces::pack_all(column, piece.clone(), grids, &mut scratch, blame);
        }
        for (at, bad) in bad.iter().enumerate() {
            let claim = claim(numbers.each_mut().map(|column| column.next().flatten()));
            scores.push(match bad {
                Some(column) => Err(column.cause(piece.start + at)?),
                None => claim.map(|it| it.map(|it| score_at(cpu, &packed[0], &packed[1], at, it))),
            });
        }
        interrupt.check()?;
    }
    Ok(scores.finish())
}

#[inline]
fn claim(numbers: [Option<f64>; 3]) -> Result<Option<Placement>, String> {
    let is_whole = |number: f64| number as i32 as f64 == number;
    match numbers {
        [None, None, None] => Ok(None),
        [Some(turns), Some(row), Some(col)] if [turns, row, col].into_iter().all(is_whole) => {
            checked([turns, row, col].map(|number| (number as i32).into())).map(Some)
        }
        [Some(turns), Some(row), Some(col)] => {
            Err(format!("the claim is ({turns}, {row}, {col}), but {}", Placement::RANGES))
        }
        _ => Err("some of the claim's turns, row and column are null, but not all".into()),
    }
}

#[derive(Default)]
struct Scores {
    opens: BooleanBuilder,
    clashes: Int32Builder,
    unfilled: Int32Builder,
    errors: StringBuilder,
}

impl Scores {
    #[inline]
    fn push(&mut self, outcome: Result<Option<crate::Score>, String>) {
        let score = outcome.as_ref().ok().copied().flatten();
        self.opens.append_option(score.map(|it| it.opens()));
        self.clashes.append_option(score.map(|it| it.clashes() as i32));
        self.unfilled.append_option(score.map(|it| it.unfilled() as i32));
        self.errors.append_option(outcome.err());
    }

    fn finish(mut self) -> RecordBatch {
        let columns: [(&str, ArrayRef, bool); 4] = [
            ("opens", Arc::new(self.opens.finish()), true),
            ("clashes", Arc::new(self.clashes.finish()), true),
            ("unfilled", Arc::new(self.unfilled.finish()), true),
            ("error", Arc::new(self.errors.finish()), true),
        ];
        RecordBatch::try_from_iter_with_nullable(columns).expect("the columns are of one length")
    }
}

/// Integers, or the floats that pandas makes of integers with gaps among them.
struct NumberColumn(Vec<ArrayRef>);

impl NumberColumn {
    fn new(name: &str, object: &Bound<'_, PyAny>, len: usize) -> PyResult<Self> {
        let accept = |field: &Field| match field.data_type() {
            DataType::Float32 | DataType::Float64 | DataType::Null => Ok(()),
            other if other.is_integer() => Ok(()),
            other => Err(PyTypeError::new_err(format!(
                "{name} must be a column of numbers, not {other}"
            ))),
        };
        let ((), chunks) = capsule::import(name, object, accept)?;
        match chunks.iter().map(|chunk| chunk.len()).sum::<usize>() {
            found if found == len => Ok(Self(chunks)),
            found => Err(value_error(format!(
                "the number of keys is {len}, but that of {name} is {found}"
            ))),
        }
    }

    /// `None` for a null, and for NaN.
    fn read(&self, range: Range<usize>) -> Vec<Option<f64>> {
        let (mut all, mut start) = (Vec::with_capacity(range.len()), 0);
        for chunk in &self.0 {
            let inside = |at: usize| at.saturating_sub(start).min(chunk.len());
            let (part, nulls) = (inside(range.start)..inside(range.end), Nulls::of(chunk));
            start += chunk.len();
            let mut add = |number: &dyn Fn(usize) -> f64| {
                all.extend(
                    part.clone()
                        .map(|at| (!nulls.has(at)).then(|| number(at)).filter(|it| !it.is_nan())),
                );
            };
            if let Some(floats) = chunk.as_primitive_opt::<Float64Type>() {
                add(&|at| floats.value(at));
            } else if let Some(floats) = chunk.as_primitive_opt::<Float32Type>() {
                add(&|at| floats.value(at).into());
            } else if !part.is_empty() {
                let integers = Numbers::of(chunk);
                add(&|at| i64::try_from(integers.get(at)).unwrap_or(i64::MAX) as f64);
            }
        }
        all
    }
}
