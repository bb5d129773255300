//! Writing a grid as a compact JSON literal.

use crate::Grid;
use crate::grid::WORD;

/// The text of every four cells, each with its comma.
const NIBBLES: [[u8; 8]; 16] = {
    let mut texts = [*b"0,0,0,0,"; 16];
    let mut cell = 0;
    while cell < 16 * 4 {
        texts[cell / 4][cell % 4 * 2] += ((cell / 4) >> (cell % 4) & 1) as u8;
        cell += 1;
    }
    texts
};

/// Appends `grid` as `[[0,1],[1,0]]`.
pub fn write(out: &mut Vec<u8>, grid: &Grid) {
    let view = grid.view();
    out.push(b'[');
    for row in 0..grid.rows() {
        out.extend_from_slice(if row == 0 { b"[" } else { b",[" });
        let last_comma = out.len() + 2 * grid.cols() - 1;
        for col in (0..grid.cols()).step_by(4) {
            let cells = view.strip(col / WORD)[row] >> (col % WORD) & 0xf;
            out.extend_from_slice(&NIBBLES[cells as usize]);
        }
        out.truncate(last_comma);
        out.push(b']');
    }
    out.push(b']');
}
