//! `solve_arrow`: two columns of grids in, a table of answers out.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use arrow_array::builder::StringBuilder;
use arrow_array::{Array, ArrayRef, BooleanArray, Int8Array, Int32Array, RecordBatch};
use arrow_buffer::{BooleanBuffer, NullBuffer};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::capsule;
use super::column::GridColumn;
use super::import::read_column;
use crate::bindings::pieces;
use crate::bindings::python::error::{PyStack, count_pairs};
use crate::bindings::python::workers::Workers;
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
    let (keys, locks) = (read_column(Part::Key, keys)?, read_column(Part::Lock, locks)?);
    let workers = Workers::new(workers, count_pairs(keys.len(), locks.len())?)?;
    let solve = |share| Ok::<_, Infallible>(solve_share(&keys, &locks, share));
    let Ok(batches) = workers.map(py, workers.shares(), solve)?;
    Ok(ArrowAnswers(batches))
}

fn solve_share(keys: &GridColumn, locks: &GridColumn, share: Range<usize>) -> RecordBatch {
    let mut answers = Vec::with_capacity(share.len());
    let mut errors = StringBuilder::with_capacity(share.len(), 0);
    let mut next_error = share.start;
    pieces::solve(keys, locks, share.clone(), |piece| {
        answers.extend_from_slice(piece.answers);
        for &(index, part) in piece.bad {
            let column = if part == Part::Key { keys } else { locks };
            errors.append_nulls(index - next_error);
            errors.append_value(column.cause(index));
            next_error = index + 1;
        }
    });
    errors.append_nulls(share.end - next_error);
    let errors = errors.finish();

    let answered = errors.nulls().map(|nulls| !nulls.inner());
    let answered = answered.unwrap_or_else(|| BooleanBuffer::new_unset(answers.len()));
    let opens = BooleanBuffer::collect_bool(answers.len(), |index| answers[index].is_some());
    let placed = || Some(NullBuffer::new(opens.clone()));
    let columns: [ArrayRef; 5] = [
        Arc::new(BooleanArray::new(opens.clone(), Some(answered.into()))),
        Arc::new(Int8Array::new(field(&answers, |at| at.turns() as i8).into(), placed())),
        Arc::new(Int32Array::new(field(&answers, Placement::row).into(), placed())),
        Arc::new(Int32Array::new(field(&answers, Placement::col).into(), placed())),
        Arc::new(errors),
    ];
    RecordBatch::try_new(SCHEMA.clone(), columns.into()).expect("the columns are the schema's")
}

fn field<T: Default>(answers: &[Option<Placement>], get: impl Fn(Placement) -> T) -> Vec<T> {
    answers.iter().map(|answer| answer.map_or_else(T::default, &get)).collect()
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

    fn __len__(&self) -> usize {
        self.0.iter().map(RecordBatch::num_rows).sum()
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.ArrowAnswers of length {}>", self.__len__())
    }
}
