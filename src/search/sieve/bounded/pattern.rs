//! [`Pattern`]: what the bounded method needs to know of a lock.

use alloc::vec;

use super::bitmap::Bitmap;
use super::sample::Sample;
use super::smear::{Extent, Unwanted};
use crate::cpu::Cpu;
use crate::grid::{Dimensions, Point, Turn, View};
use crate::search::sieve::holes::Holes;

/// The bumps that a key must have in the box around a lock's holes, and the margins around that box,
/// where it must have none.
#[derive(Clone)]
pub(in crate::search::sieve) struct Pattern {
    /// The lock's cell at the box's top left.
    pub(super) corner: Point,
    /// Whether all that follows is turned a quarter clockwise, to keep `unit` no taller than wide.
    pub(super) is_turned: bool,
    pub(super) cells: Bitmap,
    /// The lock's rows and columns outside the box: above, right, below and left.
    margins: [i32; 4],
    /// The least steps down and across by which `cells` repeats, or else its sides. They are the
    /// sides of the top-left part that all the rest is a copy of.
    pub(super) unit: Point,
    pub(super) sample: Sample,
}

impl Pattern {
    pub fn new(cpu: Cpu, lock: View<'_>, holes: Holes) -> Self {
        let Holes { top, right, bottom, left, .. } = holes;
        let corner = Point { row: top, col: left };
        let mut margins = [top, lock.cols - 1 - right, lock.rows - 1 - bottom, left];
        let mut cells = Bitmap::full(Dimensions {
            rows: (bottom + 1 - top) as usize,
            cols: (right + 1 - left) as usize,
        });
        cells.each_block(|at, words| {
            words
                .iter_mut()
                .zip(lock.block(corner + at))
                .for_each(|(holes, bumps)| *holes &= !bumps);
        });

        let turned = cells.view().turned(cpu, Turn::One);
        let mut unit = Point { row: row_period(cells.view()), col: row_period(turned.view()) };
        let is_turned = unit.row > unit.col;
        if is_turned {
            cells = Bitmap::of(turned.view());
            unit = Point { row: unit.col, col: unit.row };
            margins.rotate_right(1);
        }
        let sample = Sample::new(cells.view(), unit);
        Self { corner, is_turned, cells, margins, unit, sample }
    }

    /// A key fits the lock where it matches the unit and each of these areas is free of its cells.
    pub(super) fn conditions(&self) -> [(Extent, Unwanted); 6] {
        let Point { row: rows, col: cols } = self.cells.size.diagonal();
        let ([above, right, below, left], unit) = (self.margins, self.unit);
        let (across, down) = (Point { row: 0, ..unit }, Point { col: 0, ..unit });
        [
            (Extent { rows: 0..rows, cols: 0..cols - unit.col }, Unwanted::Changes(across)),
            (Extent { rows: 0..rows - unit.row, cols: 0..unit.col }, Unwanted::Changes(down)),
            (Extent { rows: -above..0, cols: -left..cols + right }, Unwanted::Bumps),
            (Extent { rows: rows..rows + below, cols: -left..cols + right }, Unwanted::Bumps),
            (Extent { rows: 0..rows, cols: -left..0 }, Unwanted::Bumps),
            (Extent { rows: 0..rows, cols: cols..cols + right }, Unwanted::Bumps),
        ]
    }
}

/// The least step by which the rows of `grid` repeat, or else their number.
///
/// This is Knuth, Morris and Pratt's table, with rows for letters.
fn row_period(grid: View<'_>) -> i32 {
    let rows = grid.rows as usize;
    let same = |one: usize, other: usize| {
        (0..grid.strip_count()).all(|index| grid.strip(index)[one] == grid.strip(index)[other])
    };
    // For each row, the most rows that both start the grid and end there, short of all.
    let mut borders = vec![0; rows];
    for row in 1..rows {
        let mut border = borders[row - 1];
        borders[row] = loop {
            match border {
                _ if same(row, border) => break border + 1,
                0 => break 0,
                _ => border = borders[border - 1],
            }
        };
    }
    (rows - borders[rows - 1]) as i32
}
