//! An Arrow array of grids as text, such as `[[0,1],[1,1]]`.
//!
//! This is how a grid comes out of CSV, and the quickest way for one to cross from the JVM.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;

use super::column::Chunk;
use crate::bindings::pieces::Stack;
use crate::{Cpu, Error, Grid, Grids, Part};

pub struct Literals(pub ArrayRef);

impl Literals {
    pub fn takes(data_type: &DataType) -> bool {
        data_type.is_string()
            || matches!(data_type, DataType::Binary | DataType::LargeBinary | DataType::BinaryView)
    }

    /// The text of a grid, unless it is null.
    fn get(&self, index: usize) -> Option<&[u8]> {
        self.0.is_valid(index).then(|| match self.0.data_type() {
            DataType::Utf8 => self.0.as_string::<i32>().value(index).as_bytes(),
            DataType::LargeUtf8 => self.0.as_string::<i64>().value(index).as_bytes(),
            DataType::Utf8View => self.0.as_string_view().value(index).as_bytes(),
            DataType::BinaryView => self.0.as_binary_view().value(index),
            DataType::LargeBinary => self.0.as_binary::<i64>().value(index),
            _ => self.0.as_binary::<i32>().value(index),
        })
    }
}

impl Stack for Literals {
    fn cells(&self, range: Range<usize>) -> usize {
        range.filter_map(|index| self.get(index)).map(|text| text.len() / 2).sum()
    }

    fn pack(&self, range: Range<usize>, grids: &mut Grids, scratch: &mut Vec<u64>) {
        for text in range.map_while(|index| self.get(index)) {
            if push_regular::<2>(text, grids, scratch).is_none()
                && push_regular::<3>(text, grids, scratch).is_none()
            {
                let Ok(grid) = parse(text) else { return };
                grids.push(grid);
            }
        }
    }
}

impl Chunk for Literals {
    fn check(&self, part: Part, index: usize) -> Result<(), String> {
        match parse(self.get(index).ok_or_else(|| format!("{part} is null"))?) {
            Ok(_) => Ok(()),
            Err(error @ Error::Syntax { .. }) => Err(format!("{part} {error}")),
            Err(error) => Err(error.of_part(part).to_string()),
        }
    }
}

fn parse(text: &[u8]) -> Result<Grid, Error> {
    String::from_utf8_lossy(text).parse()
}

/// Appends a valid grid that is written as programs write JSON: with a cell every `STEP` bytes,
/// which is 2 for `[[0,1],[1,1]]` and 3 for `[[0, 1], [1, 1]]`.
fn push_regular<const STEP: usize>(
    text: &[u8],
    grids: &mut Grids,
    scratch: &mut Vec<u64>,
) -> Option<()> {
    let comma = &b", "[..STEP - 1];
    let text = text.strip_prefix(b"[")?.strip_suffix(b"]")?;
    // All but the last cell of the first row, each with its comma.
    let lead = text.iter().position(|&byte| byte == b']')?.checked_sub(2)?;
    let (row_len, cols) = (lead + 3, lead / STEP + 1);
    let rows = (text.len() + comma.len()) / (row_len + comma.len());
    if lead % STEP != 0 || rows * (row_len + comma.len()) != text.len() + comma.len() {
        return None;
    }
    scratch.resize((rows * cols).div_ceil(8), 0);
    let cells: &mut [u8] = &mut bytemuck::cast_slice_mut(scratch)[..rows * cols];
    let mut regular = true;
    for (row, cells) in text.chunks(row_len + comma.len()).zip(cells.chunks_exact_mut(cols)) {
        let (row, after) = row.split_at(row_len);
        let [b'[', leading @ .., last, b']'] = row else { return None };
        regular &= after.is_empty() || after == comma;
        for (cell, text) in cells.iter_mut().zip(leading.as_chunks::<STEP>().0) {
            *cell = text[0] ^ b'0';
            regular &= text[1..] == *comma;
        }
        cells[cols - 1] = last ^ b'0';
    }
    if !regular {
        return None;
    }
    grids.extend_from_cells(Cpu::detect(), Part::Grid, rows, cols, cells).ok()
}
