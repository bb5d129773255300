//! The rows form.

use crate::run::*;

/// `$k` and `$l` stand for the sample's rows, with `separator` between the cells.
#[track_caller]
fn assert_reads_rows(text: &str, separator: &str, expected: &[&str]) {
    let rows =
        |grid: &str| grid.trim_matches(['[', ']']).replace("],[", "\n").replace(',', separator);
    assert_reads(&text.replace("$k", &rows(KEY)).replace("$l", &rows(LOCK)), expected);
}

#[test]
fn rows_as_people_save_them() {
    for separator in ["", " ", "  ", "\t", ",", ", ", ";"] {
        for text in [
            "$k\n\n$l",
            "\n\n$k \n \t\n\n$l\n\n",
            "Lock and Key (3x3), puzzle 1\n$k\n,,\n$l\n# the end",
            "Puzzle 1\n3 3\n$k\n$l",
            "3 3\n\n$k\n\n$l",
            "LOCK:\n$l\nKey 1\n$k",
            "# lock\n$l\n# key\n$k",
            "[lock]\n\n$l\n\n[key]\n\n$k",
            "```\n$k\n-----\n$l\n```",
            "L\n$l\n\nK\n$k",
            "Lock/Key test data\n\n$k\n\n$l",
            "# key, lock\n$k\n\n$l",
            "$k\n\n$l\n\nresult\ntrue",
            "a,b,c\n$k\n\nc0,c1,c2\n$l",
        ] {
            assert_reads_rows(text, separator, &["ok"]);
        }
        assert_reads_rows("3 3\n$k\n$l\n3 3\n$k\n$l", separator, &["ok", "ok"]);
    }
    assert_reads(
        "[0, 0, 0]\n[1, 0, 0]\n[0, 1, 1]\n\n\"1\",\"1\",\"1\",,\nTRUE,1.0,0,,\n1,0,1 # last",
        &["ok"],
    );
    let doubled = "000\r\r\n100\r\r\n011\r\r\n\r\r\n111\r\r\n110\r\r\n101\r\r\n";
    assert_eq!(lockfit(&["solve"], doubled).stdout, OPENS);
    let cp949 = b"\xc0\xda\xb9\xb0\xbc\xe8\n111\n110\n101\n\xbf\xad\xbc\xe8\n000\n100\n011";
    assert_eq!(lockfit(&["solve"], cp949).stdout, OPENS);
}

#[test]
fn rows_that_would_take_a_guess() {
    for (text, cause) in [
        ("$k\n$l", "only one grid"),
        ("$k\n\n$l\n\n1\n\n$k\n\n$l\n\n0", "may be an expected answer"),
        ("0 0\n\n0 1\n\n1 1\n\n1 0", "every row stands alone"),
        ("O 0 0\n$k\n\n$l", "row 1, column 1 is O"),
        ("nan nan 0\n$k\n\n$l", "row 1, column 1 is nan"),
        ("０ ０ ０\n$k\n\n$l", "row 1, column 1 is ０"),
        ("key: 0 0 0\n$k\n\n$l", "is key:"),
        ("key: 000\n$k\n\n$l", "is key:"),
        ("$k\n? ? ?\n\n$l", "line 4 is not a row"),
        ("$k\n# more\n$k\n\n$l", "line 4 is not a row"),
        ("id: a\nkey\n$k\nlock\n$l", "cannot have ids"),
        ("0,,1\n\n$l", "column 2 is empty"),
        ("0,1\n,0,1\n\n$l", "has empty cells"),
        ("0,0;1,0\n\n$l", "is 0,0"),
        ("01 10\n\n$l", "is 01"),
        ("3 4\n$k\n$l", "not what this line of sizes says"),
        ("3 3\n$k", "promises a grid"),
        ("2 3\n$l\n1 1\n1 0", "larger grid comes first"),
        ("A hard lock\n$k\n\n$l", "unclear which is the key"),
        ("Lock 1\n$k\n\n$l", "unclear which is the key"),
        ("lock, key\n$l\n\n$k", "unclear which is the key"),
        ("The lock comes first:\n\n$l\n\n$k", "unclear which is the key"),
        ("$l\n\nand here is the key\n$k", "unclear which is the key"),
        ("key 1\n$k\nlock 2\n$l", "beside its own lock"),
        ("key\n$k\n\nThe lock is: 1 1 1\n1 1 0\n1 0 1", "may start among the words above"),
        ("key lock\n0 0 1 1\n1 0 0 1\n\n1 1 1 1\n1 0 0 1", "side by side"),
        ("0 0   1 1\n1 0   0 1\n\n1 1   1 1\n1 0   0 1", "side by side"),
        ("key\nlock\n$k\n\n$l", "no rows under it"),
    ] {
        assert_reads_rows(text, " ", &[cause]);
    }
}

#[test]
fn a_line_of_sizes_starts_a_puzzle() {
    assert_reads_rows("$k\n\n3 3\n$k\n$l", " ", &["only one grid", "ok"]);
    let records = records_from(&b"1\n\n0\n\n2 3\n2 3\n"[..], None);
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.line)), [1, 5]);
}

#[test]
fn a_count_of_puzzles_is_passed_over_if_it_is_right() {
    let puzzle = "3 3\n$k\n$l\n";
    for count in [1, 2, 10] {
        assert_reads_rows(&format!("{count}\n{}", puzzle.repeat(count)), " ", &vec!["ok"; count]);
    }
    assert_reads_rows(&format!("3\n{puzzle}"), " ", &["column 1 is 3", "ok"]);
}

#[test]
fn where_grids_do_not_pair_up_none_is_answered() {
    assert_reads_rows("$k\n\n$l\n\n$k", " ", &["do not pair up"; 2]);
    assert_reads_rows("lock\n$l\nkey\n$k\n\n$l\n\n$k", " ", &["name all or none"; 2]);
    assert_reads("111 # lock\n110\n101\n\n000 # key\n100\n011", &["ok"]);
}
