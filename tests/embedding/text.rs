//! Drawing grids, and parsing them.

use lockfit::Grid;

use crate::assorted_grids;

#[test]
fn display_and_debug_draw_the_grid() {
    let grid = Grid::from_rows(&[[1, 1, 0], [0, 0, 1]]).unwrap();
    assert_eq!(format!("{grid}"), "1 1 0\n0 0 1");
    assert_eq!(format!("{grid:?}"), "Grid 2x3\n1 1 0\n0 0 1");
}

#[test]
fn a_grid_is_parsed_back_from_each_form() {
    for grid in assorted_grids() {
        let (picture, rows) = (grid.to_string(), grid.to_rows());
        for text in [picture.replace(' ', ""), picture, format!("{rows:?}"), format!("{rows:#?}")] {
            assert_eq!(text.parse().as_ref(), Ok(&grid));
        }
    }
}

#[test]
fn white_space_and_trailing_commas_are_passed_over() {
    let texts = ["\n  0 1\n  1 0\n\n ", "01 \r\n10\r\n", "0\t1\n1   0", " [ [0 ,1,],\n[1,0], ]\n"];
    for text in texts {
        assert_eq!(text.parse(), Grid::from_rows(&[[0, 1], [1, 0]]), "{text:?}");
    }
}

#[test]
fn a_list_may_be_spelt_as_programs_print_it() {
    for text in [
        "['01', \"10\"]",
        "[[False, True], [1.0, 0e0]]",
        "[[0 1]\n [1 0]]",
        "new int[][]{{0,\u{a0}1}, {1, 0}};",
        "array([array([0, 1], dtype=int8), array([np.int64(1), np.False_])], dtype=object)",
    ] {
        assert_eq!(text.parse(), Grid::from_rows(&[[0, 1], [1, 0]]), "{text:?}");
    }
}

#[test]
fn no_damage_to_a_list_panics_or_drops_a_cell() {
    let text = "array([[0, 1.0], '10'], dtype=u)";
    for (at, cut) in (0..text.len()).flat_map(|at| [(at, 0), (at, 1)]) {
        for new in ["", "[", "]", "(", ")", ",", "'", " ", "2", "열", "\u{3000}"] {
            let damaged = format!("{}{new}{}", &text[..at], &text[at + cut..]);
            if let Ok(grid) = damaged.parse::<Grid>() {
                assert_eq!((grid.rows(), grid.cols()), (2, 2), "{damaged}");
            }
        }
    }
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let spacing = "expected spaces between all of a row's cells or none, but found '1'";
    let faults = [
        ("", "grid has no rows"),
        (" \n", "grid has no rows"),
        ("[]", "grid has no rows"),
        ("[[]]", "grid row 1 has no cells"),
        ("01\n1", "grid row 2 has 1 cell, but row 1 has 2"),
        ("[[0],[1,1]]", "grid row 2 has 2 cells, but row 1 has 1"),
        (&"1".repeat(8193), "grid has 8193 columns, but the limit is 8192"),
        (&"1\n".repeat(8193), "grid has 8193 rows, but the limit is 8192"),
        ("0 1\n1 2", "line 2, column 3: expected 0 or 1, but found '2'"),
        ("0,1", "line 1, column 2: expected 0 or 1, but found ','"),
        ("01\r10", "line 1, column 3: expected 0 or 1, but found '\\r'"),
        ("\u{3000}1열", "line 1, column 3: expected 0 or 1, but found '열'"),
        ("10 1", &format!("line 1, column 4: {spacing}")),
        ("0 11", &format!("line 1, column 4: {spacing}")),
        ("01\n\n10", "line 3, column 1: expected nothing after the grid, but found '1'"),
        ("[[1]] [[1]]", "line 1, column 7: expected nothing after the grid, but found '['"),
        ("[0,1]", "line 1, column 2: expected '[', but found '0'"),
        ("[[[1]]]", "line 1, column 3: expected 0 or 1, but found '['"),
        ("[[1,,0]]", "line 1, column 5: expected 0 or 1, but found ','"),
        ("[[01]]", "line 1, column 4: expected ',' or ']', but found '1'"),
        ("[[1]x]", "line 1, column 5: expected ',' or ']', but found 'x'"),
        ("['01', '0열']", "line 1, column 10: expected 0 or 1, but found '열'"),
        ("[[1],]0]]", "line 1, column 7: expected nothing after the grid, but found '0'"),
        ("rot90([[1]])", "line 1, column 1: expected '[', but found 'r'"),
        ("([0, 1])", "line 1, column 9: expected a list of rows, but the text ends"),
        ("[[1,0]", "line 1, column 7: expected ',' or ']', but the text ends"),
    ];
    for (text, cause) in faults {
        assert_eq!(text.parse::<Grid>().unwrap_err().to_string(), cause, "{text:?}");
    }
}
