//! Arrays of integers, read through the buffer protocol: in place, or from a copy that numpy makes.

#![expect(unsafe_code, reason = "a buffer is a raw pointer and strides")]

use std::ops::Range;
use std::slice;

use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyMemoryView, PySlice, PyType};

use super::error::{too_many, value_error};
use crate::{Grid, Part};

/// How numpy or Arrow stores an integer, in this machine's byte order.
#[derive(Clone, Copy)]
pub struct Integer {
    /// 1, 2, 4 or 8.
    pub bytes: usize,
    pub signed: bool,
}

impl Integer {
    pub fn native(bytes: usize, signed: bool) -> Self {
        Self { bytes, signed }
    }

    /// The bits of `item`, whatever its sign.
    #[inline(always)]
    pub fn bits(self, item: &[u8]) -> u64 {
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        if cfg!(target_endian = "big") {
            item.iter().fold(0, append)
        } else {
            item.iter().rfold(0, append)
        }
    }

    /// The number that `bits` stand for.
    pub fn value(self, bits: u64) -> i128 {
        let (value, spare_bits) = (i128::from(bits), 128 - 8 * self.bytes);
        if self.signed { value << spare_bits >> spare_bits } else { value }
    }
}

/// How the items of an array lie, if it is read in place.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemOrder {
    /// Each grid is one run, row after row.
    ByRows,
    /// Each grid is one run, column after column, as in a data frame.
    ByColumns,
    /// Each cell is one run, grid after grid, as in Fortran order.
    AcrossGrids,
}

/// An array of bool or integers, with three axes: grids, rows and columns.
///
/// The buffer keeps the memory alive and in place, so reading needs no GIL. As with numpy's own
/// functions, it is for the caller not to write to the array meanwhile.
pub struct Buffer {
    buffer: PyUntypedBuffer,
    integer: Integer,
    is_bool: bool,
    order: ItemOrder,
    shape: [usize; 3],
    /// The bytes from one index of each axis to the next, which are not always aligned.
    strides: [usize; 3],
}

impl Buffer {
    /// Takes an array that has just these of the three `axes`; the others get a length of 1. `rule`
    /// says so in the error for anything else. Only an array with an axis of rows keeps an order
    /// other than [`ItemOrder::ByRows`].
    pub fn new(
        part: Part,
        object: &Bound<'_, PyAny>,
        axes: &[usize],
        rule: &str,
    ) -> PyResult<Self> {
        refuse_masked(object)?;
        let buffer = PyUntypedBuffer::get(object).or_else(|cause| {
            let error = wrong_type(part, object, rule)?;
            error.set_cause(object.py(), Some(cause));
            Err(error)
        })?;
        let element = ElementType::from_format(buffer.format());
        let (Some(integer), None) = (integer_of(&buffer, element), buffer.suboffsets()) else {
            return Err(wrong_type(part, object, rule)?);
        };
        let found = buffer.dimensions();
        if found != axes.len() {
            return Err(value_error(format!("{part} {rule}, not a {found}-D array")));
        }
        let (mut shape, mut strides) = ([1; 3], [0; 3]);
        for ((&axis, &len), &stride) in axes.iter().zip(buffer.shape()).zip(buffer.strides()) {
            (shape[axis], strides[axis]) = (len, if len > 1 { stride } else { 0 });
        }
        let is_bool = element == ElementType::Bool;
        let order = order_of(shape, strides, integer.bytes).filter(|&order| {
            is_native(&buffer) && (order == ItemOrder::ByRows || axes.contains(&1))
        });
        if let Some(order) = order {
            let strides = strides.map(isize::unsigned_abs);
            return Ok(Self { buffer, integer, is_bool, order, shape, strides });
        }

        // A broadcast array may be far too large to copy, and is better refused for its size.
        let (rows, cols) = if axes.contains(&1) { (shape[1], shape[2]) } else { (shape[2], 1) };
        Grid::check_size(part, rows, cols).map_err(value_error)?;
        let py = object.py();
        let numpy = py.import(intern!(py, "numpy"))?;
        let mut array =
            numpy.call_method1(intern!(py, "asarray"), (PyMemoryView::from(object)?,))?;
        // Of one grid that is repeated, as by `broadcast_to`, only one is copied.
        if axes[0] == 0 && strides[0] == 0 {
            array = array.get_item(PySlice::new(py, 0, 1, 1))?;
        }
        let dtype = array
            .getattr(intern!(py, "dtype"))?
            .call_method1(intern!(py, "newbyteorder"), ("=",))?;
        let copy = array.call_method1(intern!(py, "astype"), (dtype, "C"))?;
        let copy = Self::new(part, &copy, axes, rule)?;
        Ok(Self { shape, ..copy })
    }

    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    pub fn integer(&self) -> Integer {
        self.integer
    }

    pub fn is_bool(&self) -> bool {
        self.is_bool
    }

    pub fn order(&self) -> ItemOrder {
        self.order
    }

    /// The bytes from the first item to the end of the last.
    #[inline]
    pub fn memory(&self) -> &[u8] {
        if self.shape.contains(&0) {
            return &[];
        }
        let len = self.offset(self.shape.map(|len| len - 1)) + self.integer.bytes;
        // SAFETY: No stride is negative, so the buffer's memory starts with these bytes.
        unsafe { slice::from_raw_parts(self.buffer.buf_ptr().cast(), len) }
    }

    /// Where in that an item starts.
    #[inline(always)]
    pub fn offset(&self, [grid, row, col]: [usize; 3]) -> usize {
        grid * self.strides[0] + row * self.strides[1] + col * self.strides[2]
    }

    /// The bytes of the grids in `range`, if those lie end to end.
    #[inline]
    pub fn run(&self, range: Range<usize>) -> Option<&[u8]> {
        let len = self.shape[1].checked_mul(self.shape[2] * self.integer.bytes)?;
        let is_run =
            self.order != ItemOrder::AcrossGrids && (range.len() == 1 || self.strides[0] == len);
        is_run.then(|| &self.memory()[range.start * self.strides[0]..][..range.len() * len])
    }

    /// Sets each of `out` to `convert` of the bits of an item, along one `row` of a `grid`. Any byte
    /// but 0 of a bool array counts as 1, as it does in numpy.
    #[inline(always)]
    pub fn read_row<T>(&self, grid: usize, row: usize, out: &mut [T], convert: impl Fn(u64) -> T) {
        let start = self.offset([grid, row, 0]);
        match self.integer.bytes {
            1 if self.is_bool => self.read::<1, T>(start, out, |bits| convert(bits.min(1))),
            1 => self.read::<1, T>(start, out, convert),
            2 => self.read::<2, T>(start, out, convert),
            4 => self.read::<4, T>(start, out, convert),
            _ => self.read::<8, T>(start, out, convert),
        }
    }

    /// [`Buffer::read_row`] into a byte for each cell, with 2 for any that is not 0 or 1.
    #[inline(always)]
    pub fn read_cells(&self, grid: usize, row: usize, cells: &mut [u8]) {
        self.read_row(grid, row, cells, |bits| bits.min(2) as u8);
    }

    #[inline(always)]
    fn read<const N: usize, T>(&self, start: usize, out: &mut [T], convert: impl Fn(u64) -> T) {
        let memory = self.memory();
        for (col, out) in out.iter_mut().enumerate() {
            *out = convert(self.integer.bits(&memory[start + col * self.strides[2]..][..N]));
        }
    }
}

/// `None` for any other layout. The stride of an axis with one item is 0.
fn order_of(shape: [usize; 3], strides: [isize; 3], item: usize) -> Option<ItemOrder> {
    let steps_by = |axis: usize, items: usize| {
        shape[axis] <= 1 || strides[axis].unsigned_abs() == items.saturating_mul(item)
    };
    if shape.contains(&0) {
        Some(ItemOrder::ByRows)
    } else if strides.iter().any(|&stride| stride < 0) {
        None
    } else if steps_by(2, 1) && steps_by(1, shape[2]) {
        Some(ItemOrder::ByRows)
    } else if steps_by(1, 1) && steps_by(2, shape[1]) {
        Some(ItemOrder::ByColumns)
    } else {
        (shape[0] > 1 && steps_by(0, 1)).then_some(ItemOrder::AcrossGrids)
    }
}

fn is_native(buffer: &PyUntypedBuffer) -> bool {
    let foreign: &[u8] = if cfg!(target_endian = "big") { b"<" } else { b">!" };
    buffer.item_size() == 1 || !buffer.format().to_bytes().iter().any(|it| foreign.contains(it))
}

/// What numpy makes of an object that offers to become an array, such as a data frame, a tensor or
/// an image; or else the object. An array of objects, as from mixed columns, becomes lists.
pub fn through_numpy<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = object.py();
    if !object.hasattr(intern!(py, "__array__"))?
        && !object.hasattr(intern!(py, "__array_interface__"))?
    {
        return Ok(object.clone());
    }
    refuse_masked(object)?;
    let array = py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "asarray"), (object,))?;
    if array.is(object) || !holds_objects(&array)? {
        Ok(array)
    } else {
        array.call_method0("tolist")
    }
}

/// Neither a buffer nor `asarray` keeps a mask, so what lies under one would be answered.
pub fn refuse_masked(object: &Bound<'_, PyAny>) -> PyResult<()> {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    // Before Python 3.13, a missing attribute costs more than a whole puzzle.
    let is_plain = object.is_exact_instance_of::<PyBytes>()
        || object.is_exact_instance(NDARRAY.import(py, "numpy", "ndarray")?);
    if !is_plain
        && object.hasattr(intern!(py, "_mask"))?
        && py.import("numpy.ma")?.call_method1("is_masked", (object,))?.is_truthy()?
    {
        return Err(value_error(
            "an array has masked cells; for grids of mixed sizes, pass a list",
        ));
    }
    Ok(())
}

/// Whether an array's items are Python objects.
pub fn holds_objects(array: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = array.py();
    array.getattr(intern!(py, "dtype"))?.getattr(intern!(py, "char"))?.eq("O")
}

/// Makes a numpy array of `count` zeroed records of `N` bytes, and has `fill` set them.
pub fn new_records<'py, const N: usize>(
    py: Python<'py>,
    fields: &[(&str, &str)],
    count: usize,
    fill: impl FnOnce(&mut [[u8; N]]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let size = isize::try_from(count.saturating_mul(N)).map_err(|_| too_many())?;
    let bytes = py.import("numpy")?.call_method1("zeros", (size, "u1"))?;
    let buffer = PyUntypedBuffer::get(&bytes)?;
    assert!(!buffer.readonly() && buffer.is_c_contiguous() && buffer.len_bytes() == count * N);
    // SAFETY: The array is those writable bytes, and nothing else refers to it yet.
    fill(unsafe { slice::from_raw_parts_mut(buffer.buf_ptr().cast(), count) })?;
    bytes.call_method1("view", (fields,))
}

fn integer_of(buffer: &PyUntypedBuffer, element: ElementType) -> Option<Integer> {
    let signed = match element {
        ElementType::SignedInteger { .. } => true,
        ElementType::UnsignedInteger { .. } | ElementType::Bool => false,
        _ => return None,
    };
    let bytes = buffer.item_size();
    matches!(bytes, 1 | 2 | 4 | 8).then(|| Integer::native(bytes, signed))
}

fn wrong_type(part: Part, object: &Bound<'_, PyAny>, rule: &str) -> PyResult<PyErr> {
    let name = object.get_type().name()?;
    let is_scalar = object.getattr("ndim").is_ok_and(|axes| axes.eq(0).unwrap_or(false));
    let found = match object.getattr("dtype") {
        Ok(dtype) if is_scalar => format!("a single {dtype}"),
        Ok(dtype) => format!("{name} of {dtype}"),
        Err(_) => name.to_string(),
    };
    Ok(PyTypeError::new_err(format!("{part} {rule} of bool or integers, not {found}")))
}
