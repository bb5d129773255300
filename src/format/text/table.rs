//! A table among pasted text.

use super::names::Header;
use super::naming::is_call;

/// A header, which may yet turn out to be a line of code or prose.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub header: Header,
    /// Whether a row with a grid has shown that it is a table.
    pub is_confirmed: bool,
    /// A row with no grid, from before that.
    pub empty_row: Option<u64>,
}

impl Table {
    pub fn new(header: Header) -> Self {
        Self { header, is_confirmed: false, empty_row: None }
    }

    pub fn has_row(&self, line: &[u8]) -> bool {
        let before_grids = line.split(|byte| b"\"[{".contains(byte)).next().unwrap_or_default();
        let is_code = is_call(before_grids) || before_grids.contains(&b'=');
        match self.header.delimiter {
            b'|' => line.contains(&b'|'),
            b'\t' => line.contains(&b'\t') && (!is_code || line.trim_ascii().contains(&b'\t')),
            delimiter => line.contains(&delimiter) && !is_code,
        }
    }
}
