//! Arrays of integers, read in place through the buffer protocol.

#![expect(unsafe_code, reason = "a buffer is a raw pointer and strides")]

use std::ops::Range;
use std::slice;

use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

use super::error::{too_many, value_error};
use crate::Part;

/// How numpy or Arrow stores an integer.
#[derive(Clone, Copy)]
pub struct Integer {
    /// 1, 2, 4 or 8.
    pub bytes: usize,
    pub signed: bool,
    pub big_endian: bool,
}

impl Integer {
    /// In this machine's byte order.
    pub fn native(bytes: usize, signed: bool) -> Self {
        Self { bytes, signed, big_endian: cfg!(target_endian = "big") }
    }

    pub fn is_native(self) -> bool {
        self.bytes == 1 || self.big_endian == cfg!(target_endian = "big")
    }

    /// The bits of `item`, whatever its sign.
    #[inline(always)]
    pub fn bits(self, item: &[u8]) -> u64 {
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        if self.big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    }

    /// The number that `bits` stand for.
    pub fn value(self, bits: u64) -> i128 {
        let (value, spare_bits) = (i128::from(bits), 128 - 8 * self.bytes);
        if self.signed { value << spare_bits >> spare_bits } else { value }
    }
}

/// The last two axes of an array of grids.
#[derive(Clone, Copy)]
pub enum Axis {
    Down = 1,
    Across = 2,
}

/// An array of bool or integers, with axes of length 1 put in front to make three.
///
/// The buffer keeps the memory alive and in place, so reading needs no GIL. As with numpy's own
/// functions, it is for the caller not to write to the array meanwhile.
pub struct Buffer {
    buffer: PyUntypedBuffer,
    integer: Integer,
    is_bool: bool,
    shape: [usize; 3],
    /// The bytes from one index of each axis to the next: of any sign, and not always aligned.
    strides: [isize; 3],
}

impl Buffer {
    /// Takes an array with so many `axes`. `rule` says so in the error for anything else.
    pub fn new(part: Part, object: &Bound<'_, PyAny>, axes: usize, rule: &str) -> PyResult<Self> {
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
        if found != axes {
            return Err(value_error(format!("{part} {rule}, not a {found}-D array")));
        }
        let (mut shape, mut strides) = ([1; 3], [0; 3]);
        shape[3 - axes..].copy_from_slice(buffer.shape());
        strides[3 - axes..].copy_from_slice(buffer.strides());
        Ok(Self { buffer, integer, is_bool: element == ElementType::Bool, shape, strides })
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

    /// The bytes of `range` of the first axis, if they are native integers, in order, with no gaps.
    #[inline]
    pub fn run(&self, range: Range<usize>) -> Option<&[u8]> {
        assert!(range.end <= self.shape[0]);
        let mut len = self.integer.bytes;
        for (axis, count) in [(2, self.shape[2]), (1, self.shape[1]), (0, range.len())] {
            if count > 1 && self.strides[axis] != len as isize {
                return None;
            }
            len *= count;
        }
        // SAFETY: With these strides, the items are the `len` bytes from the first.
        let run = || unsafe { slice::from_raw_parts(self.address([range.start, 0, 0]), len) };
        self.integer.is_native().then(run)
    }

    /// Whether the cells of a column are closer together than those of a row, as in a data frame.
    pub fn is_by_columns(&self) -> bool {
        self.strides[1].unsigned_abs() < self.strides[2].unsigned_abs()
    }

    /// Reads a byte for each cell, with 2 for any that is not 0 or 1.
    #[inline(always)]
    pub fn read_cells(&self, first: [usize; 3], axis: Axis, cells: &mut [u8]) {
        self.read(first, axis, cells, |bits| bits.min(2) as u8);
    }

    /// Sets each of `out` to `convert` of the bits of an item, from `first` along `axis`. Any byte
    /// but 0 of a bool array counts as 1, as it does in numpy.
    #[inline(always)]
    pub fn read<T>(
        &self,
        first: [usize; 3],
        axis: Axis,
        out: &mut [T],
        convert: impl Fn(u64) -> T,
    ) {
        match self.integer.bytes {
            1 if self.is_bool => {
                self.read_as::<1, T>(first, axis, out, |bits| convert(bits.min(1)))
            }
            1 => self.read_as::<1, T>(first, axis, out, convert),
            2 => self.read_as::<2, T>(first, axis, out, convert),
            4 => self.read_as::<4, T>(first, axis, out, convert),
            _ => self.read_as::<8, T>(first, axis, out, convert),
        }
    }

    #[inline(always)]
    fn read_as<const N: usize, T>(
        &self,
        first: [usize; 3],
        axis: Axis,
        out: &mut [T],
        convert: impl Fn(u64) -> T,
    ) {
        let axis = axis as usize;
        assert!(N == self.integer.bytes && first[axis] + out.len() <= self.shape[axis]);
        let (first, stride, integer) = (self.address(first), self.strides[axis], self.integer);
        for (at, out) in out.iter_mut().enumerate() {
            // SAFETY: `at` is inside that axis, whose items have `N` bytes. Those need no
            // alignment.
            let item = unsafe { *first.offset(at as isize * stride).cast::<[u8; N]>() };
            *out = convert(integer.bits(&item));
        }
    }

    /// Where an item starts. Panics outside the array.
    #[inline]
    fn address(&self, position: [usize; 3]) -> *const u8 {
        assert!((0..3).all(|axis| position[axis] < self.shape[axis]));
        let offset = (0..3).map(|axis| position[axis] as isize * self.strides[axis]).sum();
        self.buffer.buf_ptr().cast::<u8>().wrapping_offset(offset)
    }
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
    let array = py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "asarray"), (object,))?;
    if array.is(object) || !holds_objects(&array)? {
        Ok(array)
    } else {
        array.call_method0("tolist")
    }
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
    let native = Integer::native(buffer.item_size(), signed);
    matches!(native.bytes, 1 | 2 | 4 | 8).then(|| match buffer.format().to_bytes().first() {
        Some(b'>' | b'!') => Integer { big_endian: true, ..native },
        Some(b'<') => Integer { big_endian: false, ..native },
        _ => native,
    })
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
