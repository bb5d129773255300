//! A small puzzle for each way in which solutions are known to go wrong.

use lockfit::Grid;
use lockfit::baseline::Method;
use serde_json::{Value, from_value, json};

use crate::case::{Rows, assert_agrees};

#[test]
fn no_solver_has_a_known_fault() {
    let cases = include_str!("faults.jsonl").lines();
    assert_eq!(cases.clone().count(), 11);
    for line in cases {
        let case: Value = serde_json::from_str(line).unwrap();
        let [key, lock] =
            ["key", "lock"].map(|name| from_value::<Rows>(case[name].clone()).unwrap());
        let found =
            lockfit::solve(&Grid::from_rows(&key).unwrap(), &Grid::from_rows(&lock).unwrap());
        let answer = match found {
            Some(p) => json!({"opens": true, "turns": p.turns(), "row": p.row(), "col": p.col()}),
            None => json!({"opens": false}),
        };
        assert_eq!(answer, case["answer"], "{}", case["fault"]);
        assert_agrees(&key, &lock);
        for method in Method::ALL {
            assert_eq!(
                method.opens(&key, &lock),
                Ok(found.is_some()),
                "{method}: {}",
                case["fault"]
            );
        }
    }
}
