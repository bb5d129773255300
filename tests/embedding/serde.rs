//! The stored forms of a grid and of a placement.

use std::collections::HashMap;

use lockfit::{Grid, Placement, solve};
use serde_test::{Compact, Configure, Token, assert_de_tokens_error, assert_tokens};

use crate::assorted_grids;

/// Stored data depends on this. The lengths matter to binary formats.
#[test]
fn the_stored_form_never_changes() {
    use Token::{SeqEnd, U8};
    let seq = |len| Token::Seq { len: Some(len) };
    #[rustfmt::skip]
    let tokens = [
        seq(2),
        seq(3), U8(1), U8(1), U8(0), SeqEnd,
        seq(3), U8(0), U8(0), U8(1), SeqEnd,
        SeqEnd,
    ];
    let grid: Grid = "110\n001".parse().unwrap();
    assert_eq!(serde_json::to_string(&grid).unwrap(), "[[1,1,0],[0,0,1]]");
    assert_tokens(&grid.clone().readable(), &tokens);
    assert_tokens(&grid.compact(), &tokens);
}

#[test]
fn a_stored_grid_reads_back() {
    for grid in assorted_grids() {
        // Text does not declare its lengths, and a `Value` does.
        let (text, value) = (serde_json::to_string(&grid), serde_json::to_value(&grid));
        assert_eq!(serde_json::from_str::<Grid>(&text.unwrap()).unwrap(), grid);
        assert_eq!(serde_json::from_value::<Grid>(value.unwrap()).unwrap(), grid);
    }
}

#[test]
fn a_row_may_be_a_string() {
    assert_eq!(serde_json::from_str::<Grid>(r#"["01",[1,1]]"#).unwrap(), "01\n11".parse().unwrap());
}

#[test]
fn a_json_puzzle_deserializes() {
    let json = r#"{"key": [[0,0,0],[1,0,0],[0,1,1]], "lock": [[1,1,1],[1,1,0],[1,0,1]]}"#;
    let puzzle: HashMap<&str, Grid> = serde_json::from_str(json).unwrap();
    let placement = solve(&puzzle["key"], &puzzle["lock"]).unwrap();
    assert_eq!((placement.turns(), placement.row(), placement.col()), (1, 1, 1));
}

#[test]
fn what_is_not_a_grid_is_refused_with_its_cause() {
    let faults = [
        ("[]", "grid has no rows"),
        ("[[]]", "grid row 1 has no cells"),
        ("[[0,1],[1]]", "grid row 2 has 1 cell, but row 1 has 2"),
        ("[[0,2]]", "grid row 1, column 2 is 2, but a cell is 0 or 1"),
        ("[[256]]", "invalid value: integer `256`"),
        ("[[-1]]", "invalid value: integer `-1`"),
        ("[\"01\",\"1x\"]", "expected a row of the digits 0 and 1"),
        ("\"01\"", "expected a sequence of a grid's rows"),
        ("[0]", "expected a sequence of a grid's columns"),
        ("{}", "expected a sequence of a grid's rows"),
        // Never closed: only stopping at the first one too many gives these causes.
        (&format!("[[{}", "1,".repeat(8193)), "grid has more than 8192 columns"),
        (&format!("[{}", "[1],".repeat(8193)), "grid has more than 8192 rows"),
    ];
    for (json, cause) in faults {
        let message = serde_json::from_str::<Grid>(json).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_declared_side_over_the_limit_is_refused_before_it_is_read() {
    for len in [Some(8193), Some(usize::MAX)] {
        let (one, oversize) = (Token::Seq { len: Some(1) }, Token::Seq { len });
        assert_de_tokens_error::<Compact<Grid>>(&[oversize], "grid has more than 8192 rows");
        assert_de_tokens_error::<Compact<Grid>>(
            &[one, oversize],
            "grid has more than 8192 columns",
        );
    }
}

#[test]
fn a_placement_is_stored_as_its_three_numbers() {
    let placement = solve(&"00\n01".parse().unwrap(), &"0".parse().unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&placement).unwrap(), r#"{"turns":0,"row":-1,"col":-1}"#);
    #[rustfmt::skip]
    assert_tokens(&placement, &[
        Token::Struct { name: "Placement", len: 3 },
        Token::Str("turns"), Token::U8(0),
        Token::Str("row"), Token::I32(-1),
        Token::Str("col"), Token::I32(-1),
        Token::StructEnd,
    ]);
}

#[test]
fn only_a_placement_that_a_puzzle_can_have_is_read() {
    let read = |json| serde_json::from_str::<Placement>(json).map_err(|error| error.to_string());
    let answer = read(r#"{"opens":true,"turns":3,"row":-8192,"col":8191}"#).unwrap();
    assert_eq!((answer.turns(), answer.row(), answer.col()), (3, -8192, 8191));
    for (json, cause) in [
        (r#"{"turns":4,"row":0,"col":0}"#, "turns are from 0 to 3"),
        (r#"{"turns":0,"row":65536,"col":0}"#, "from -8192 to 8191"),
        (r#"{"turns":0,"row":0,"col":-8193}"#, "from -8192 to 8191"),
        (r#"{"turns":0,"row":0}"#, "missing field `col`"),
    ] {
        assert!(read(json).unwrap_err().contains(cause), "{json}");
    }
}
