//! Making grids, reading them back, and refusing bad input.

use bitvec::field::BitField;
use bitvec::prelude::*;
use lockfit::baseline::Method;
use lockfit::{Cpu, Grid, Part, solution_on};

use crate::case::*;

/// The cells in the middle of a longer slice whose other bits are set.
fn from_unaligned_bits<T: BitStore, O: BitOrder>(rows: &Rows, skip: usize) -> Grid
where
    BitSlice<T, O>: BitField,
{
    let cells = rows.concat();
    let mut bits = BitVec::<T, O>::repeat(true, skip);
    bits.extend(cells.iter().map(|&cell| cell == 1).chain([true; 70]));
    Grid::from_bits(rows.len(), rows[0].len(), &bits[skip..][..cells.len()]).unwrap()
}

#[test]
fn every_constructor_makes_the_same_grid_and_it_reads_back() {
    fn same<S: Sizes>(Case { key: cells, .. }: Case<S>, skip: u8) {
        let (rows, cols, skip) = (cells.len(), cells[0].len(), usize::from(skip));
        let grid = Grid::from_rows(&cells).unwrap();
        let bools: Vec<bool> = cells.concat().iter().map(|&cell| cell == 1).collect();
        assert_eq!(grid.to_rows(), cells);
        assert!(grid.to_bits().iter().by_vals().eq(bools.iter().copied()));
        assert_eq!(grid.get(rows - 1, cols - 1), bools.last().copied());
        assert_eq!((grid.get(rows, 0), grid.get(0, cols)), (None, None));
        assert!(grid.row(rows).is_none());

        assert_eq!(Grid::from_cells(rows, cols, &cells.concat()).unwrap(), grid);
        assert_eq!(Grid::from_bools(rows, cols, &bools).unwrap(), grid);
        assert_eq!(from_unaligned_bits::<usize, Lsb0>(&cells, skip), grid);
        assert_eq!(from_unaligned_bits::<u8, Lsb0>(&cells, skip), grid);
        assert_eq!(from_unaligned_bits::<u8, Msb0>(&cells, skip), grid);
        assert_eq!(from_unaligned_bits::<u32, Msb0>(&cells, skip), grid);
        if cols <= 64 {
            let mask =
                |row: &Vec<u8>| row.iter().rev().fold(0, |mask, &c| mask << 1 | u64::from(c));
            assert_eq!(
                Grid::from_masks(cols, &Vec::from_iter(cells.iter().map(mask))).unwrap(),
                grid
            );
        }
    }
    check(200, same::<WordEdges> as fn(_, _));
    check(200, same::<UpTo64> as fn(_, _));
    check(100, same::<Thin> as fn(_, _));
}

#[test]
fn a_bad_cell_is_found_wherever_it_is() {
    for (cpu, cols) in Cpu::all().flat_map(|cpu| (1..=130).map(move |cols| (cpu, cols))) {
        for (col, value) in
            (0..cols).flat_map(|col| [2, 3, 128, 129, 255].map(|value| (col, value)))
        {
            let mut rows = vec![vec![1; cols]; 2];
            rows[1][col] = value;
            let cause = format!("row 2, column {} is {value}, but a cell is 0 or 1", col + 1);
            let error = Grid::from_rows_on(cpu, Part::Grid, &rows).unwrap_err();
            assert_eq!(error.to_string(), format!("grid {cause}"));
            let error = solution_on(cpu, &[[1]], &rows).unwrap_err();
            assert_eq!(error.to_string(), format!("lock {cause}"));
        }
    }
}

#[test]
fn bad_rows_get_one_message_from_every_solver() {
    let good: Rows = vec![vec![1, 1], vec![1, 0]];
    let faults: [(Rows, &str); 7] = [
        (vec![], "has no rows"),
        (vec![vec![]], "row 1 has no cells"),
        (vec![vec![1, 0], vec![1]], "row 2 has 1 cell, but row 1 has 2"),
        (vec![vec![1; 70], vec![1; 71]], "row 2 has 71 cells, but row 1 has 70"),
        (vec![vec![1, 9], vec![1]], "row 1, column 2 is 9, but a cell is 0 or 1"),
        (vec![vec![1]; 8193], "has 8193 rows, but the limit is 8192"),
        (vec![vec![1; 8193]], "has 8193 columns, but the limit is 8192"),
    ];
    for (bad, cause) in &faults {
        for (key, lock, part) in [(bad, &good, "key"), (&good, bad, "lock"), (bad, bad, "key")] {
            let error = lockfit::solution(key, lock).unwrap_err();
            assert_eq!(error.to_string(), format!("{part} {cause}"));
            assert!(Method::ALL.iter().all(|method| method.opens(key, lock) == Err(error.clone())));
        }
    }
}

#[test]
fn bad_flat_input_is_refused() {
    let message = |grid: Result<Grid, lockfit::Error>| grid.unwrap_err().to_string();
    let count = "rows times columns is 4, but the number of cells is 3";
    assert_eq!(message(Grid::from_cells(2, 2, &[0; 3])), count);
    assert_eq!(message(Grid::from_bools(2, 2, &[true; 3])), count);
    assert_eq!(message(Grid::from_bits(2, 2, bits![0; 3])), count);
    assert!(message(Grid::from_cells(usize::MAX, usize::MAX, &[])).ends_with("the limit is 8192"));
    assert_eq!(message(Grid::from_masks(0, &[0])), "grid row 1 has no cells");
    assert_eq!(message(Grid::from_masks(65, &[0])), "a mask holds 64 columns, not 65");
    assert_eq!(
        message(Grid::from_masks(3, &[0b111, 0b11000])),
        "grid row 2 has a bump in column 4, past its last column"
    );
}

#[test]
fn masks_come_back_up_to_64_columns() {
    for (cols, masks) in [(3, vec![0b110, 0b001]), (64, vec![1 << 63; 70])] {
        assert_eq!(Grid::from_masks(cols, &masks).unwrap().to_masks(), Some(masks));
    }
    assert_eq!(Grid::from_cells(1, 65, &[0; 65]).unwrap().to_masks(), None);
}
