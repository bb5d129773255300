//! From a Python object to a column: which types are taken, and which reader each gets.

use std::fmt::Display;

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_array::ffi::FFI_ArrowSchema;
use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::capsule;
use super::column::{Chunk, GridColumn};
use super::literals::Literals;
use super::nested::Nested;
use crate::Part;

/// Takes an Arrow column, or a table with only that column.
pub fn read_column(part: Part, object: &Bound<'_, PyAny>) -> PyResult<GridColumn> {
    if !capsule::is_arrow(object)? {
        let found = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{part}s must be an Arrow column, not {found}")));
    }
    let mut column = GridColumn::new(part);
    for array in capsule::import(object, |schema| check_type(part, schema))? {
        if !array.is_empty() {
            column.push(array.len(), read_chunk(array));
        }
    }
    Ok(column)
}

/// Refuses a type that [`read_chunk`] does not take.
fn check_type(part: Part, schema: &FFI_ArrowSchema) -> PyResult<DataType> {
    let refuse = |found: &dyn Display| {
        let rule = "must be a column of lists of lists of bool or integers, or of strings";
        PyTypeError::new_err(format!("{part}s {rule}, not {found}"))
    };
    let data_type = DataType::try_from(schema).map_err(|_| refuse(&"an unknown type"))?;
    let grid = match &data_type {
        DataType::Struct(fields) if fields.len() == 1 => fields[0].data_type(),
        DataType::Struct(fields) => return Err(refuse(&format!("{} columns", fields.len()))),
        grid => grid,
    };
    if Nested::takes(grid) || Literals::takes(grid) { Ok(data_type) } else { Err(refuse(grid)) }
}

fn read_chunk(array: ArrayRef) -> Box<dyn Chunk> {
    let grids = match array.as_struct_opt().filter(|table| table.num_columns() == 1) {
        Some(table) => table.flatten().1.remove(0),
        None => array,
    };
    if Literals::takes(grids.data_type()) {
        Box::new(Literals(grids))
    } else {
        Box::new(Nested::new(&grids))
    }
}
