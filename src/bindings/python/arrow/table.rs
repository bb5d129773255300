//! A table for Python to take, and `generate`, which fills one with puzzles.

use std::sync::Arc;

use arrow_array::builder::{Int8Builder, ListBuilder};
use arrow_array::{ArrayRef, BooleanArray, Int64Array, RecordBatch};
use arrow_schema::SchemaRef;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::capsule;
use crate::Grid;
use crate::bindings::python::error::value_error;
use crate::generate::{Family, Generator, Puzzle, Size};

/// A batch ends once it has so many cells, which leaves time to look for Ctrl-C.
const BATCH_CELLS: usize = 1 << 21;

/// A table, for any library that takes an Arrow stream.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct ArrowTable {
    pub(super) schema: SchemaRef,
    pub(super) batches: Vec<RecordBatch>,
}

#[pymethods]
impl ArrowTable {
    /// The interface lets a producer keep to its own schema.
    #[pyo3(signature = (requested_schema = None))]
    #[expect(unused_variables, reason = "consumers pass it by name")]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        capsule::export(py, self.schema.clone(), self.batches.clone())
    }

    fn __len__(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    fn __repr__(&self) -> String {
        format!("<lockfit.ArrowTable of length {}>", self.__len__())
    }
}

#[derive(FromPyObject)]
pub(crate) enum SideOrSize {
    Side(usize),
    Size([usize; 2]),
}

/// Make the puzzles of `lockfit gen`, as a table with the columns id, key, lock and opens.
///
/// A size is one side, or (rows, cols). One that is left out is drawn for each puzzle.
#[pyfunction]
#[pyo3(signature = (count, family = "mixed", seed = 1, key_size = None, lock_size = None))]
pub(crate) fn generate(
    py: Python<'_>,
    count: usize,
    family: &str,
    seed: u64,
    key_size: Option<SideOrSize>,
    lock_size: Option<SideOrSize>,
) -> PyResult<ArrowTable> {
    let family = *Family::ALL.iter().find(|it| it.name() == family).ok_or_else(|| {
        let names = Vec::from_iter(Family::ALL.iter().map(|it| it.name())).join(", ");
        value_error(format!("family is {family:?}, but must be one of {names}"))
    })?;
    let [key, lock] = [key_size, lock_size].map(|size| match size? {
        SideOrSize::Side(side) => Some((side, side)),
        SideOrSize::Size([rows, cols]) => Some((rows, cols)),
    });
    let mut generator = Generator::new(family, key, lock, seed).map_err(value_error)?;
    let bytes = |size: Option<Size>| size.map_or(200, |(rows, cols)| rows * (cols + 4));
    Vec::<u8>::new()
        .try_reserve(count.saturating_mul(bytes(key) + bytes(lock)))
        .map_err(|_| PyMemoryError::new_err("so many puzzles would not fit in memory"))?;

    let (mut batches, mut made) = (Vec::new(), 0);
    while made < count {
        py.check_signals()?;
        let batch = py.detach(|| batch(generator.by_ref().take(count - made), made));
        made += batch.num_rows();
        batches.push(batch);
    }
    Ok(ArrowTable { schema: batch(std::iter::empty(), 0).schema(), batches })
}

/// The next of `puzzles`, of which so many have been `made`. The numbers are signed, for Spark.
fn batch(puzzles: impl Iterator<Item = Puzzle>, made: usize) -> RecordBatch {
    let [mut keys, mut locks] =
        [(); 2].map(|()| ListBuilder::new(ListBuilder::new(Int8Builder::new())));
    let (mut opens, mut cells, mut row) = (Vec::new(), 0, Vec::new());
    for Puzzle { key, lock } in puzzles {
        for (column, grid) in [(&mut keys, &key), (&mut locks, &lock)] {
            for cells in (0..grid.rows()).filter_map(|at| Grid::row(grid, at)) {
                row.clear();
                row.extend(cells.map(i8::from));
                column.values().values().append_slice(&row);
                column.values().append(true);
            }
            column.append(true);
            cells += grid.rows() * grid.cols();
        }
        opens.push(crate::solve(&key, &lock).is_some());
        if cells >= BATCH_CELLS {
            break;
        }
    }
    let ids = Int64Array::from_iter_values((made as i64 + 1..).take(opens.len()));
    let columns: [(&str, ArrayRef); 4] = [
        ("id", Arc::new(ids)),
        ("key", Arc::new(keys.finish())),
        ("lock", Arc::new(locks.finish())),
        ("opens", Arc::new(BooleanArray::from(opens))),
    ];
    RecordBatch::try_from_iter(columns).expect("the columns are of one length")
}
