//! `solve_arrow`: two columns of grids in, a table of answers out.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use arrow_array::builder::{ArrayBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::types::{Int8Type, Int32Type};
use arrow_array::{Array, ArrayRef, BooleanArray, Int8Array, Int32Array, RecordBatch};
use arrow_buffer::{BooleanBuffer, NullBuffer};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyType};

use super::capsule;
use super::column::GridColumn;
use super::import::read_column;
use crate::bindings::python::error::{PyStack, count_pairs, refuse_relations, value_error};
use crate::bindings::python::workers::{Interrupt, Workers};
use crate::search::pieces;
use crate::{Part, Placement};

/// The numbers are signed, since Spark has no others.
static SCHEMA: LazyLock<SchemaRef> = LazyLock::new(|| {
    let columns = [
        ("opens", DataType::Boolean),
        ("turns", DataType::Int8),
        ("row", DataType::Int32),
        ("col", DataType::Int32),
        ("error", DataType::Utf8),
    ];
    Arc::new(Schema::new(columns.map(|(name, kind)| Field::new(name, kind, true)).to_vec()))
});

/// What lies under the null in `turns`, for a puzzle with no placement.
const NO_TURN: i8 = -1;

/// Solve keys[i] against locks[i] for every i, without the GIL.
///
/// Takes two Arrow columns of grids of any sizes. Returns what pyarrow.table() and
/// polars.DataFrame() take, with the columns opens, turns, row, col and error, null where they do
/// not apply. A bad puzzle gets its error, and the others are still answered.
#[pyfunction]
#[pyo3(signature = (keys, locks, workers = 1))]
pub(crate) fn solve_arrow(
    keys: &Bound<'_, PyAny>,
    locks: &Bound<'_, PyAny>,
    workers: isize,
) -> PyResult<ArrowAnswers> {
    let py = keys.py();
    refuse_relations(&[keys, locks])?;
    let (keys, locks) = (read_column(Part::Key, keys)?, read_column(Part::Lock, locks)?);
    let workers = Workers::new(workers, count_pairs(keys.len(), locks.len())?)?;
    let solve = |share, interrupt: &_| solve_share(&keys, &locks, share, interrupt);
    workers.map(py, workers.shares(), solve).map(ArrowAnswers)
}

fn solve_share(
    keys: &GridColumn,
    locks: &GridColumn,
    share: Range<usize>,
    interrupt: &Interrupt,
) -> PyResult<RecordBatch> {
    let (mut answers, mut errors) = (Vec::with_capacity(share.len()), Vec::new());
    pieces::solve(keys, locks, share.clone(), |piece| {
        answers.extend_from_slice(piece.answers);
        for &(index, part) in piece.bad {
            let column = if part == Part::Key { keys } else { locks };
            errors.push((index - share.start, column.cause(index)?));
        }
        interrupt.check()
    })?;
    let turns = answers.iter().map(|answer| answer.map_or(NO_TURN, |at| at.turns() as i8));
    let rows = answers.iter().map(|answer| answer.map_or(0, Placement::row));
    let cols = answers.iter().map(|answer| answer.map_or(0, Placement::col));
    Ok(to_batch(turns.collect(), rows.collect(), cols.collect(), &errors))
}

/// Adds `opens` and the nulls. `errors` has the index of each bad puzzle, rising, and its cause.
fn to_batch(
    turns: Vec<i8>,
    rows: Vec<i32>,
    cols: Vec<i32>,
    errors: &[(usize, String)],
) -> RecordBatch {
    let len = turns.len();
    let mut causes = StringBuilder::with_capacity(len, 0);
    for (index, cause) in errors {
        causes.append_nulls(index - causes.len());
        causes.append_value(cause);
    }
    causes.append_nulls(len - causes.len());
    let causes = causes.finish();

    let answered = causes.nulls().map(|nulls| !nulls.inner());
    let answered = answered.unwrap_or_else(|| BooleanBuffer::new_unset(len));
    let opens = BooleanBuffer::collect_bool(len, |index| turns[index] != NO_TURN);
    let placed = || Some(NullBuffer::new(opens.clone()));
    let columns: [ArrayRef; 5] = [
        Arc::new(BooleanArray::new(opens.clone(), Some(answered.into()))),
        Arc::new(Int8Array::new(turns.into(), placed())),
        Arc::new(Int32Array::new(rows.into(), placed())),
        Arc::new(Int32Array::new(cols.into(), placed())),
        Arc::new(causes),
    ];
    RecordBatch::try_new(SCHEMA.clone(), columns.into()).expect("the columns are the schema's")
}

/// A batch in a pickle: for each puzzle its turns, row and column in little-endian order, and the
/// errors. Stored pickles depend on this form.
type PickledBatch = (Vec<u8>, Vec<(usize, String)>);

fn pickle(batch: &RecordBatch) -> PickledBatch {
    let turns = batch.column(1).as_primitive::<Int8Type>().values();
    let [rows, cols] = [2, 3].map(|at| batch.column(at).as_primitive::<Int32Type>().values());
    let mut placements = Vec::with_capacity(9 * turns.len());
    for ((turns, row), col) in turns.iter().zip(rows).zip(cols) {
        placements.extend(turns.to_le_bytes());
        placements.extend(row.to_le_bytes());
        placements.extend(col.to_le_bytes());
    }
    let causes = batch.column(4).as_string::<i32>().iter().enumerate();
    (placements, causes.filter_map(|(index, cause)| Some((index, cause?.into()))).collect())
}

fn unpickle((placements, errors): &PickledBatch) -> PyResult<RecordBatch> {
    let (placements, rest) = placements.as_chunks::<9>();
    let indexes = errors.iter().map(|&(index, _)| index).chain([placements.len()]);
    if !rest.is_empty() || !indexes.is_sorted_by(|earlier, later| earlier < later) {
        return Err(value_error("the pickled answers are damaged"));
    }
    let turns = placements.iter().map(|&[turns, ..]| turns as i8);
    let rows = placements.iter().map(|&[_, row @ .., _, _, _, _]| i32::from_le_bytes(row));
    let cols = placements.iter().map(|&[_, _, _, _, _, col @ ..]| i32::from_le_bytes(col));
    Ok(to_batch(turns.collect(), rows.collect(), cols.collect(), errors))
}

/// The answers of solve_arrow, for any library that takes an Arrow stream.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct ArrowAnswers(Vec<RecordBatch>);

#[pymethods]
impl ArrowAnswers {
    /// The interface lets a producer keep to its own schema.
    #[pyo3(signature = (requested_schema = None))]
    #[expect(unused_variables, reason = "consumers pass it by name")]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        capsule::export(py, SCHEMA.clone(), self.0.clone())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Vec<PickledBatch>,))> {
        let batches = self.0.iter().map(|batch| py.check_signals().map(|()| pickle(batch)));
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (batches.collect::<PyResult<_>>()?,)))
    }

    #[classmethod]
    fn _unpickle(class: &Bound<'_, PyType>, batches: Vec<PickledBatch>) -> PyResult<Self> {
        let batches =
            batches.iter().map(|batch| class.py().check_signals().and_then(|()| unpickle(batch)));
        batches.collect::<PyResult<_>>().map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.iter().map(RecordBatch::num_rows).sum()
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.ArrowAnswers of length {}>", self.__len__())
    }
}
