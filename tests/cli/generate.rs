//! `lockfit gen`.

use lockfit::baseline::Method;
use serde_json::{Value, from_value};

use crate::run::*;

#[test]
fn the_same_flags_give_the_same_bytes() {
    let output = lockfit(
        &[
            "gen",
            "--count",
            "1",
            "--seed",
            "7",
            "--family",
            "planted",
            "--key-size",
            "2x3",
            "--lock-size",
            "3",
            "--answers",
        ],
        "",
    );
    let puzzle =
        r#"{"id":1,"key":[[0,0,0],[0,0,1]],"lock":[[1,1,1],[0,1,1],[1,1,1]],"opens":true}"#;
    assert_eq!(output.stdout, format!("{puzzle}\n"));

    // FNV-1a, over every family and contest size, and over wide rows.
    let digest = |flags: &[&str]| {
        let text = lockfit(&[&["gen"], flags].concat(), "").stdout;
        text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    };
    assert_eq!(
        [
            digest(&["--count", "2000"]),
            digest(&["--count", "50", "--key-size", "70x130", "--lock-size", "65"])
        ],
        [0x9802_2811_8ca6_e472, 0x2820_1dc7_5158_6803]
    );
}

#[test]
fn the_answers_are_the_references() {
    let output = lockfit(&["gen", "--count", "1500", "--answers"], "");
    assert_eq!(output.stdout.lines().count(), 1500);
    for (line, id) in output.stdout.lines().zip(1..) {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        let [key, lock] =
            ["key", "lock"].map(|name| from_value::<Vec<Vec<u8>>>(puzzle[name].clone()).unwrap());
        assert_eq!(puzzle["opens"], Method::Naive.opens(&key, &lock).unwrap());
        assert_eq!(puzzle["id"], id);
    }
}

#[test]
fn sizes_that_cannot_be_made_are_named() {
    for (flags, cause) in [
        (["--lock-size", "1"], "needs a lock of two cells or more"),
        (["--key-size", "3x8193"], "the limit is 8192"),
        (["--key-size", "0"], "key has no rows"),
        (["--lock-size", "3x"], "as in 20x30"),
    ] {
        let output = lockfit(&[&["gen"], &flags[..]].concat(), "");
        assert!(
            output.status == 2 && output.stdout.is_empty() && output.stderr.contains(cause),
            "{output:?}"
        );
    }
}
