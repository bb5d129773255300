//! Arrow's C structures, into and out of Python capsules.

#![expect(unsafe_code, reason = "a capsule is a raw pointer")]

use std::ffi::{CStr, c_int};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::slice;
use std::sync::Arc;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator, make_array};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Fields, SchemaRef};
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::bindings::python::error::value_error;

const EXPORT_ARRAY: &str = "__arrow_c_array__";
const EXPORT_STREAM: &str = "__arrow_c_stream__";
const STREAM: &CStr = c"arrow_array_stream";

pub fn is_arrow(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(object.hasattr(EXPORT_ARRAY)? || object.hasattr(EXPORT_STREAM)?)
}

/// The error for an array that breaks Arrow's own rules.
pub fn malformed(name: &str, cause: impl Display) -> PyErr {
    value_error(format!("{name} are not a valid Arrow array: {cause}"))
}

/// Takes over an object's chunks, with no copy, once `accept` has passed their type. An array of
/// `Null` comes out as a struct of no fields.
pub fn import<T>(
    name: &str,
    object: &Bound<'_, PyAny>,
    accept: impl FnOnce(&Field) -> PyResult<T>,
) -> PyResult<(T, Vec<ArrayRef>)> {
    if !is_arrow(object)? {
        let found = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{name} must be an Arrow column, not {found}")));
    } else if !object.hasattr(EXPORT_ARRAY)? {
        return import_stream(name, &object.call_method0(EXPORT_STREAM)?.cast_into()?, accept);
    }
    let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
        object.call_method0(EXPORT_ARRAY)?.extract()?;
    let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: A capsule of this name, which is still alive, holds a schema.
    let field = read_schema(name, unsafe { schema.as_ref() })?;
    let accepted = accept(&field)?;
    // SAFETY: And the other an array of that type. Moving it out leaves a released one behind.
    let array = unsafe { adopt(name, FFI_ArrowArray::from_raw(array.as_ptr()), &field) }?;
    Ok((accepted, vec![array]))
}

/// arrow's own reader takes only streams of tables, and a chunked column is not one.
fn import_stream<T>(
    name: &str,
    capsule: &Bound<'_, PyCapsule>,
    accept: impl FnOnce(&Field) -> PyResult<T>,
) -> PyResult<(T, Vec<ArrayRef>)> {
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
    let field = read_schema(name, &schema)?;
    let accepted = accept(&field)?;

    let mut chunks = Vec::new();
    loop {
        capsule.py().check_signals()?;
        let mut array = FFI_ArrowArray::empty();
        // A producer may run a query for this, on threads that need the GIL.
        // SAFETY: The stream is not released, and has not failed.
        let code = capsule.py().detach(|| unsafe { get_next(&mut stream, &mut array) });
        succeed(&mut stream, code)?;
        if array.is_released() {
            return Ok((accepted, chunks));
        }
        // SAFETY: Every array of a stream has the stream's type.
        chunks.push(unsafe { adopt(name, array, &field) }?);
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

fn read_schema(name: &str, schema: &FFI_ArrowSchema) -> PyResult<Field> {
    if schema.release().is_none() {
        return Err(malformed(name, "its schema has already been released"));
    }
    let data_type = catch_assertion(name, || DataType::try_from(schema))?.map_err(|cause| {
        PyTypeError::new_err(format!("{name} are of an unknown Arrow type: {cause}"))
    })?;
    // Metadata that is not text names no type of ours.
    Ok(Field::new("", data_type, true).with_metadata(schema.metadata().unwrap_or_default()))
}

/// # Safety
///
/// `array` is released, or its pointers lead to as much memory as its lengths and its type imply.
unsafe fn adopt(name: &str, array: FFI_ArrowArray, field: &Field) -> PyResult<ArrayRef> {
    if array.is_released() {
        return Err(malformed(name, "it has already been released"));
    }
    let data_type = respell_null(field.data_type());
    let adopted = catch_assertion(name, || {
        if !has_levels_of(&array, &data_type) {
            return Err(ArrowError::CDataInterface(format!("it is not laid out as {data_type}")));
        }
        // SAFETY: The caller vouches for it.
        let data = unsafe { from_ffi_and_data_type(array, data_type) }?;
        data.validate()?;
        Ok(make_array(data))
    });
    adopted?.map_err(|cause| malformed(name, cause))
}

/// Whether an array has the levels that its type has, with no negative length or offset.
fn has_levels_of(array: &FFI_ArrowArray, data_type: &DataType) -> bool {
    let fields = match data_type {
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::ListView(item)
        | DataType::LargeListView(item)
        | DataType::FixedSizeList(item, _) => slice::from_ref(item),
        DataType::Struct(fields) => fields,
        _ => &[],
    };
    isize::try_from(array.len().saturating_add(array.offset())).is_ok()
        && array.num_children() == fields.len()
        && (0..fields.len()).all(|at| has_levels_of(array.child(at), fields[at].data_type()))
}

/// arrow panics where a C structure lacks a pointer, and Python's `except Exception` would let a
/// panic through.
fn catch_assertion<T>(name: &str, read: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(read)).map_err(|_| malformed(name, "a part is missing"))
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
        DataType::ListView(item) => DataType::ListView(field(item)),
        DataType::LargeListView(item) => DataType::LargeListView(field(item)),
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
