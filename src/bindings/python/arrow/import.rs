//! From a Python object to a column: which types are taken, and which reader each gets.

use std::fmt::Display;

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_schema::{DataType, Field};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde_json::{Value, json};

use super::arrays::{Lists, Numbers, OutOfBounds, Strings};
use super::capsule::{self, malformed};
use super::column::{GridArray, GridColumn};
use super::literals::{GridLiterals, RowLiterals};
use super::nested::{Nested, TensorShape};
use crate::Part;

/// Takes an Arrow column, or a table with only that column.
pub fn read_column(part: Part, object: &Bound<'_, PyAny>) -> PyResult<GridColumn> {
    let name = format!("{part}s");
    let (kind, arrays) = capsule::import(&name, object, |field| ColumnKind::of(part, field))?;
    let mut column = GridColumn::new(part);
    for array in arrays.into_iter().filter(|array| !array.is_empty()) {
        column.push(array.len(), kind.read_chunk(array).map_err(|cause| malformed(&name, cause))?);
    }
    Ok(column)
}

/// How a column holds each grid.
#[derive(Clone, Copy)]
enum ColumnKind {
    String,
    ListsOfStrings,
    ListsOfNumbers,
    Tensor(TensorShape),
}

impl ColumnKind {
    fn of(part: Part, field: &Field) -> PyResult<Self> {
        let refuse = |found: &dyn Display| {
            let rule = "must be a column of lists of lists of bool or integers, or of strings";
            PyTypeError::new_err(format!("{part}s {rule}, not {found}"))
        };
        let field = match field.data_type() {
            DataType::Struct(fields) if fields.len() == 1 => &fields[0],
            DataType::Struct(fields) => return Err(refuse(&format!("{} columns", fields.len()))),
            _ => field,
        };
        let grid = field.data_type();
        let row = Lists::item_type(grid);
        let cell = row.and_then(Lists::item_type);
        if field.extension_type_name() == Some("arrow.fixed_shape_tensor") {
            let metadata = field.extension_type_metadata().unwrap_or_default();
            tensor_shape(grid, metadata).map(Self::Tensor).ok_or_else(|| {
                let rule = "as tensors must be 2-D and of bool or integers";
                PyTypeError::new_err(format!("{part}s {rule}, not {metadata} in {grid}"))
            })
        } else if Strings::takes(grid) {
            Ok(Self::String)
        } else if row.is_some_and(Strings::takes) || cell.is_some_and(Strings::takes) {
            Ok(Self::ListsOfStrings)
        } else if cell.is_some_and(Numbers::takes) {
            Ok(Self::ListsOfNumbers)
        } else {
            Err(refuse(grid))
        }
    }

    fn read_chunk(self, array: ArrayRef) -> Result<Box<dyn GridArray>, OutOfBounds> {
        let grids = match array.as_struct_opt().filter(|table| table.num_columns() == 1) {
            Some(table) => table.flatten().1.remove(0),
            None => array,
        };
        Ok(match self {
            Self::String => Box::new(GridLiterals(Strings::of(&grids))),
            Self::ListsOfStrings => Box::new(RowLiterals::new(&grids)?),
            Self::ListsOfNumbers => Box::new(Nested::of_lists(&grids)?),
            Self::Tensor(shape) => Box::new(Nested::of_tensors(&grids, shape)),
        })
    }
}

/// The grids that tensors stand for, if they are 2-D and of numbers.
///
/// arrow's own `FixedShapeTensor` refuses pyarrow's: it wants cells that cannot be null, and spells
/// the format's `permutation` as `permutations`. Both spellings count here.
fn tensor_shape(storage: &DataType, metadata: &str) -> Option<TensorShape> {
    let DataType::FixedSizeList(cell, len) = storage else { return None };
    let metadata: Value = serde_json::from_str(metadata).ok()?;
    let [outer, inner]: [usize; 2] = serde_json::from_value(metadata["shape"].clone()).ok()?;
    if !Numbers::takes(cell.data_type()) || outer.checked_mul(inner)? != *len as usize {
        return None;
    }
    let order = metadata.get("permutation").unwrap_or(&metadata["permutations"]);
    if order.is_null() || *order == json!([0, 1]) {
        Some(TensorShape { rows: outer, cols: inner, is_transposed: false })
    } else {
        let transposed = TensorShape { rows: inner, cols: outer, is_transposed: true };
        (*order == json!([1, 0])).then_some(transposed)
    }
}
