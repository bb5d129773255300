//! The JSON form.

use crate::run::*;

const GOOD: &str = r#"{"key":$K,"lock":$L}"#;

#[test]
fn layouts() {
    assert_reads(&format!("```json\n// exported\n{GOOD}\n# {GOOD}\n```"), &["ok"]);
    assert_reads(&format!("\n{GOOD}\n\n\u{feff}{GOOD}\n\u{1a}"), &["ok", "ok"]);
    assert_reads(&format!("[{GOOD},{GOOD}]\n[\n{GOOD},\n]"), &["ok"; 3]);
    assert_reads(&format!("{GOOD}{GOOD},\n{GOOD}"), &["ok"; 3]);
    assert_reads(
        &"{\n  \"LOCK\": $L,\n  \"x\": {\"key\": \"}\\\"\"},\n  \"k\\u0065y\": $K\n}\n".repeat(2),
        &["ok"; 2],
    );
    assert_reads(r#"{"id":null,"key":["000",["1",-0,0e5],[false,true,10e-1]],"lock":$L}"#, &["ok"]);
}

#[test]
fn a_damaged_first_line_does_not_change_the_form() {
    for first in
        [r#"{"key":$K,"lock":[[1,"#, r#"ey":$K,"lock":$L}"#, "title", "$K", "0 1", "{", "[1]"]
    {
        let records = records_from(
            format!("{first}\n{GOOD}\n{GOOD}\n").replace("$K", KEY).replace("$L", LOCK).as_bytes(),
            None,
        );
        assert!(records[0].puzzle.as_ref().unwrap_err().to_string().contains("JSON"), "{first}");
        assert_eq!(
            Vec::from_iter(records.iter().map(|record| record.puzzle.is_ok())),
            [false, true, true],
            "{first}"
        );
    }
}

#[test]
fn causes() {
    for (text, cause) in [
        (r#"{"key":$K}"#, "no \"lock\""),
        (r#"{"key":$K,"lock":$L,"Key":$K}"#, "\"key\" is repeated"),
        (r#"{"id":1,"id":2,"key":$K,"lock":$L}"#, "\"id\" is repeated"),
        (r#"{"id":[1],"key":$K,"lock":$L}"#, "an id is a string or a number"),
        (r#"{"key":[],"lock":$L}"#, "key has no rows"),
        (r#"{"key":[[]],"lock":$L}"#, "key row 1 has no cells"),
        (r#"{"key":[[ ]],"lock":$L}"#, "key row 1 has no cells"),
        (r#"{"key":[["0,1"]],"lock":$L}"#, "key row 1, column 1 is \"0,1\""),
        (r#"{"key":[[0,[0,1]]],"lock":$L}"#, "key row 1, column 2 is [0,1]"),
        (r#"{"key":null,"lock":$L}"#, "key is null"),
        (r#"{"key":[0,1],"lock":$L}"#, "key row 1 is 0"),
        (r#"{"key":["01","0x"],"lock":$L}"#, "key row 2, column 2 is x"),
        (r#"{"key":[[256]],"lock":$L}"#, "is 256"),
        (r#"{"key":[[1.00000000000000000001]],"lock":$L}"#, "but a cell is 0 or 1"),
        (r#"{"key":[[1e-999]],"lock":$L}"#, "but a cell is 0 or 1"),
        (r#"{"key":$K,"lock":$L} x"#, "trailing characters"),
        (r#"{"key":$K,"lock":[[1"#, "cut short"),
    ] {
        assert_reads(&format!("{GOOD}\n{text}\n{GOOD}"), &["ok", cause, "ok"]);
    }
}

#[test]
fn damage_in_an_array_ends_the_file_only_if_it_hides_the_next_start() {
    assert_reads(
        &format!(r#"[{{"key":$K}},{{"lock":$L}},{GOOD}]"#),
        &["no \"lock\"", "no \"key\"", "ok"],
    );
    assert_reads(&format!(r#"[{GOOD},{{"key":$K,{GOOD},{GOOD}]"#), &["ok", "the file ends here"]);
    assert_reads(&format!("[{GOOD},7,{GOOD}]"), &["ok", "the file ends here"]);
    assert_reads(&format!("[{GOOD},"), &["ok", "the array is cut short"]);
}

#[test]
fn an_ignored_field_does_not_join_two_json_lines() {
    let text = format!("{GOOD}\n{{\"x\":[\n1],{}\n{GOOD}", &GOOD[1..]);
    assert_reads(&text, &["ok", "cut short", "a puzzle is a JSON object", "ok"]);
}

#[test]
fn an_id_survives_damage_after_it() {
    let id = |text: &str| records_from(text.as_bytes(), None).remove(0).id;
    assert_eq!(id(r#"{"id": "a", "key":[[1,"#).as_deref(), Some("\"a\""));
    assert_eq!(id(r#"{"key":[[2]],"lock":[[1]],"id":-1e3}"#).as_deref(), Some("-1e3"));
    assert_eq!(id(r#"{"id":12"#), None);
}

#[test]
fn other_fields_may_be_cp949() {
    let text = [b"{\"\xbf\xad\":\"\xbc\xe8\",", &sample().as_bytes()[1..]].concat();
    assert_eq!(lockfit(&["solve"], text).stdout, OPENS);
}

#[test]
fn an_object_may_wrap_the_puzzles() {
    let wrapped = format!("{{\"n\": [2],\n\"cases\": [\n{GOOD},\n{{\"key\":$K}},\n{GOOD}]}}");
    assert_reads(&wrapped, &["ok", "no \"lock\"", "ok"]);
    let records = records_from(expand(&wrapped).as_bytes(), None);
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.line)), [3, 4, 5]);
    assert_reads(&format!("{{\"a\":[{GOOD}],\"b\":[{GOOD}]}}"), &["more than one field"]);
    assert_reads(&format!("{{\"a\":[{GOOD}],\"key\":$K}}"), &["no \"lock\""]);
}
