//! Grids from arrays, read in place through the buffer protocol.

#![expect(unsafe_code, reason = "a buffer is a raw pointer and strides")]

use std::slice;

use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::{bad_cell, value_error};
use crate::{Grid, Part};

/// A stack of grids of one valid size, whose cells are yet to be validated.
///
/// The buffer keeps the memory alive and in place, so reading needs no GIL. As with numpy's own
/// functions, it is for the caller not to write to the array meanwhile.
pub struct Array {
    buffer: PyUntypedBuffer,
    part: Part,
    integer: Integer,
    /// Grids, rows and columns.
    shape: [usize; 3],
    /// The bytes from one of each to the next: of any sign, and not always aligned.
    strides: [isize; 3],
}

impl Array {
    /// A 2-D array, as a stack of one.
    pub fn single(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(part, object, 2, "must be a list of rows or a 2-D array")
    }

    /// A 3-D array.
    pub fn stack(part: Part, object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(part, object, 3, "batch must be a 3-D array")
    }

    fn new(part: Part, object: &Bound<'_, PyAny>, axes: usize, rule: &str) -> PyResult<Self> {
        let buffer = PyUntypedBuffer::get(object).or_else(|cause| {
            let error = wrong_type(part, object, rule)?;
            error.set_cause(object.py(), Some(cause));
            Err(error)
        })?;
        let (Some(integer), None) = (Integer::of(&buffer), buffer.suboffsets()) else {
            return Err(wrong_type(part, object, rule)?);
        };
        let found = buffer.dimensions();
        if found != axes {
            return Err(PyValueError::new_err(format!("{part} {rule}, not a {found}-D array")));
        }
        let (mut shape, mut strides) = ([1; 3], [0; 3]);
        shape[3 - axes..].copy_from_slice(buffer.shape());
        strides[3 - axes..].copy_from_slice(buffer.strides());
        Grid::check_size(part, shape[1], shape[2]).map_err(value_error)?;
        Ok(Self { buffer, part, integer, shape, strides })
    }

    /// The number of grids.
    pub fn len(&self) -> usize {
        self.shape[0]
    }

    /// Packs one grid, or names its first bad cell. `scratch` is memory to use again.
    #[inline(always)]
    pub fn grid(&self, index: usize, scratch: &mut Vec<u8>) -> Result<Grid, String> {
        let [_, rows, cols] = self.shape;
        let cells = match self.integer.bytes {
            1 if self.strides[1..] == [cols as isize, 1] => {
                // SAFETY: With these strides, the grid is the `rows * cols` bytes from its first.
                unsafe { slice::from_raw_parts(self.address([index, 0, 0]), rows * cols) }
            }
            1 => self.gather::<1>(index, scratch),
            2 => self.gather::<2>(index, scratch),
            4 => self.gather::<4>(index, scratch),
            _ => self.gather::<8>(index, scratch),
        };
        Grid::from_cells_as(self.part, rows, cols, cells)
            .map_err(|error| self.explain(index, error))
    }

    /// Copies a grid of `N`-byte integers to a byte a cell, with 2 for any that is not 0 or 1.
    fn gather<'a, const N: usize>(&self, index: usize, cells: &'a mut Vec<u8>) -> &'a [u8] {
        assert_eq!(N, self.integer.bytes);
        let [_, rows, cols] = self.shape;
        let mut one = [0; N];
        one[if self.integer.big_endian { N - 1 } else { 0 }] = 1;

        cells.resize(rows * cols, 0);
        for (row, cells) in cells.chunks_exact_mut(cols).enumerate() {
            let first = self.address([index, row, 0]);
            for (col, cell) in cells.iter_mut().enumerate() {
                // SAFETY: `col` is inside the row, whose items have `N` bytes. Those need no
                // alignment.
                let item =
                    unsafe { *first.offset(col as isize * self.strides[2]).cast::<[u8; N]>() };
                *cell = u8::from(item != [0; N]) << u8::from(item != one);
            }
        }
        cells
    }

    /// Words an error with the cell's own value, not the byte that stood for it.
    #[cold]
    fn explain(&self, index: usize, error: crate::Error) -> String {
        let crate::Error::Cell { part, row, col, .. } = error else { return error.to_string() };
        let address = self.address([index, row, col]);
        // SAFETY: That is the address of an item, which has this many bytes.
        let item = unsafe { slice::from_raw_parts(address, self.integer.bytes) };
        bad_cell(part, row, col, self.integer.decode(item))
    }

    /// Where an item starts. Panics outside the array.
    #[inline]
    fn address(&self, position: [usize; 3]) -> *const u8 {
        assert!((0..3).all(|axis| position[axis] < self.shape[axis]));
        let offset = (0..3).map(|axis| position[axis] as isize * self.strides[axis]).sum();
        self.buffer.buf_ptr().cast::<u8>().wrapping_offset(offset)
    }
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

/// How an array stores a cell.
struct Integer {
    /// 1, 2, 4 or 8.
    bytes: usize,
    signed: bool,
    big_endian: bool,
}

impl Integer {
    fn of(buffer: &PyUntypedBuffer) -> Option<Self> {
        let signed = match ElementType::from_format(buffer.format()) {
            ElementType::SignedInteger { .. } => true,
            ElementType::UnsignedInteger { .. } | ElementType::Bool => false,
            _ => return None,
        };
        let big_endian = match buffer.format().to_bytes().first() {
            Some(b'>' | b'!') => true,
            Some(b'<') => false,
            _ => cfg!(target_endian = "big"),
        };
        let bytes = buffer.item_size();
        matches!(bytes, 1 | 2 | 4 | 8).then_some(Self { bytes, signed, big_endian })
    }

    fn decode(&self, item: &[u8]) -> i128 {
        let append = |value: i128, &byte: &u8| value << 8 | i128::from(byte);
        let value = match self.big_endian {
            true => item.iter().fold(0, append),
            false => item.iter().rfold(0, append),
        };
        let spare_bits = 128 - 8 * self.bytes;
        if self.signed { value << spare_bits >> spare_bits } else { value }
    }
}
