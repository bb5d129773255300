//! Arrow's C structures, into and out of Python capsules.

#![expect(unsafe_code, reason = "a capsule is a raw pointer")]

use std::ffi::{CStr, c_int};
use std::sync::Arc;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator, make_array};
use arrow_schema::{DataType, Field, FieldRef, Fields, SchemaRef};
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

const EXPORT_ARRAY: &str = "__arrow_c_array__";
const EXPORT_STREAM: &str = "__arrow_c_stream__";
const STREAM: &CStr = c"arrow_array_stream";

pub fn is_arrow(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(object.hasattr(EXPORT_ARRAY)? || object.hasattr(EXPORT_STREAM)?)
}

/// Takes over an object's chunks, with no copy, once its type has passed `check`. An array of
/// `Null` comes out as a struct of no fields.
pub fn import(
    object: &Bound<'_, PyAny>,
    check: impl FnOnce(&FFI_ArrowSchema) -> PyResult<DataType>,
) -> PyResult<Vec<ArrayRef>> {
    if !object.hasattr(EXPORT_ARRAY)? {
        return import_stream(&object.call_method0(EXPORT_STREAM)?.cast_into()?, check);
    }
    let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
        object.call_method0(EXPORT_ARRAY)?.extract()?;
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: Capsules of these names, which are still alive, hold an array and its schema. The
    // array is moved out, and leaves a released one behind.
    unsafe { Ok(vec![adopt(FFI_ArrowArray::from_raw(array.as_ptr()), &check(schema.as_ref())?)?]) }
}

/// arrow's own reader takes only streams of tables, and a chunked column is not one.
fn import_stream(
    capsule: &Bound<'_, PyCapsule>,
    check: impl FnOnce(&FFI_ArrowSchema) -> PyResult<DataType>,
) -> PyResult<Vec<ArrayRef>> {
    let stream = capsule.pointer_checked(Some(STREAM))?.cast();
    // SAFETY: A capsule of this name holds a stream. Moving it out leaves a released one behind.
    let mut stream = unsafe { FFI_ArrowArrayStream::from_raw(stream.as_ptr()) };
    let (Some(get_schema), Some(get_next), Some(_)) =
        (stream.get_schema(), stream.get_next(), stream.release())
    else {
        return Err(PyOSError::new_err("the Arrow stream has already been read"));
    };

    let mut schema = FFI_ArrowSchema::empty();
    // SAFETY: The stream is not released.
    let code = unsafe { get_schema(&mut stream, &mut schema) };
    succeed(&mut stream, code)?;
    let data_type = check(&schema)?;

    let mut chunks = Vec::new();
    loop {
        let mut array = FFI_ArrowArray::empty();
        // A producer may run a query for this, on threads that need the GIL.
        // SAFETY: The stream is not released, and has not failed.
        let code = capsule.py().detach(|| unsafe { get_next(&mut stream, &mut array) });
        succeed(&mut stream, code)?;
        if array.is_released() {
            return Ok(chunks);
        }
        // SAFETY: Every array of a stream has the stream's type.
        chunks.push(unsafe { adopt(array, &data_type) }?);
    }
}

/// Makes an exception of the `code` that the last call on `stream` returned.
fn succeed(stream: &mut FFI_ArrowArrayStream, code: c_int) -> PyResult<()> {
    if code == 0 {
        return Ok(());
    }
    // SAFETY: The last call failed, so the stream gives null or text that lasts until the next.
    let cause = stream.get_last_error().and_then(|get| unsafe {
        let text = get(stream);
        (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy())
    });
    let cause = cause.unwrap_or_else(|| format!("error {code}").into());
    Err(PyOSError::new_err(format!("cannot read the Arrow stream: {cause}")))
}

/// # Safety
///
/// `array` is of `data_type`, and follows the C data interface.
unsafe fn adopt(array: FFI_ArrowArray, data_type: &DataType) -> PyResult<ArrayRef> {
    // SAFETY: The caller vouches for it.
    let data = unsafe { from_ffi_and_data_type(array, respell_null(data_type)) };
    data.map(make_array).map_err(|error| PyTypeError::new_err(error.to_string()))
}

/// Makes `Null` a struct of no fields, at any depth. polars gives a `Null` array a buffer and
/// pyarrow gives it none, and only as a struct does arrow take both.
fn respell_null(data_type: &DataType) -> DataType {
    let field = |field: &FieldRef| {
        Arc::new(Field::new(field.name(), respell_null(field.data_type()), true))
    };
    match data_type {
        DataType::Null => DataType::Struct(Fields::empty()),
        DataType::List(item) => DataType::List(field(item)),
        DataType::LargeList(item) => DataType::LargeList(field(item)),
        DataType::FixedSizeList(item, len) => DataType::FixedSizeList(field(item), *len),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(field).collect()),
        other => other.clone(),
    }
}

/// A capsule that streams `batches`.
pub fn export(
    py: Python<'_>,
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
) -> PyResult<Bound<'_, PyCapsule>> {
    let reader = RecordBatchIterator::new(batches.into_iter().map(Ok), schema);
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
}
