//! The CSV form.

use lockfit::format::Form;

use crate::run::*;

#[test]
fn an_id_is_copied_as_a_string() {
    let text = "ID,key,lock\n007,\"$K\",\"$L\"\n\"a \"\"b\"\",\\\n\u{1b}\",\"$K\",\"$L\"\n열쇠,\"$K\",\"[[2]]\"";
    let records = records_from(expand(text).as_bytes(), None);
    let ids = Vec::from_iter(
        records.iter().map(|it| (it.id.as_deref().unwrap(), it.line, it.puzzle.is_ok())),
    );
    assert_eq!(
        ids,
        [("\"007\"", 2, true), (r#""a \"b\",\\\n\u001b""#, 3, true), ("\"열쇠\"", 5, false)]
    );
}

#[test]
fn a_cell_holds_any_literal() {
    for key in [
        "[[0 0 0]\n [1 0 0]\n [0 1 1]]",
        "['000', '100', '011']",
        "[\"\"000\"\",\"\"100\"\",\"\"011\"\"]",
        "array([[0., 0., 0.], [1., 0., 0.], [False, True, True]])",
        " {{0,0,0},\u{a0}{1,0,0},{0,1,1}} ",
    ] {
        assert_reads(&format!("key,lock\n\"{key}\",\"$L\""), &["ok"]);
    }
    assert_reads("key,lock\n\"$K\",\"$L\"\n011,\"$L\"", &["ok", "key is 011"]);
}

#[test]
fn a_damaged_row_shifts_nothing() {
    let good = "p,\"$K\",\"$L\"";
    for (bad, cause) in [
        ("p,\"[[0,1],[1", "cut short"),
        ("p,\"$K\",\"[[1,", "cut short"),
        ("p,\"$K\"", "a key with no lock"),
        ("5\" disk,,", "no grid"),
        ("p,\"$K\",\"$L\",\"$L\"", "more grids"),
    ] {
        let text = expand(&format!("id,key,lock\n{good}\n{bad}\n{good}\n"));
        for form in [None, Some(Form::Csv)] {
            let records = records_from(text.as_bytes(), form);
            let outcomes = Vec::from_iter(records.iter().map(|it| (it.line, it.puzzle.is_ok())));
            assert_eq!(outcomes, [(2, true), (3, false), (4, true)], "{bad}");
            let said = records[1].puzzle.as_ref().unwrap_err().to_string();
            assert!(form.is_none() || said.contains(cause), "{said}");
        }
    }
}

#[test]
fn a_long_table_is_streamed_with_its_lines() {
    let rows = expand("\"$K\";\"$L\"\r\n").repeat(40_000);
    let text = format!("key;lock\r\n{rows}key;lock\r\nx;y\r\nlock;key\r\n{rows}");
    let output = lockfit(&["solve", "--threads", "3"], text);
    let errors = output.stdout.strip_prefix(&OPENS.repeat(40_000)).unwrap();
    let errors = Vec::from_iter(errors.lines());
    assert!(errors[0].ends_with("has no grid\",\"line\":40003}"));
    assert!(errors[1].contains("header is not like the first") && errors.len() == 2);
}

#[test]
fn the_form_can_be_forced_either_way() {
    let table = expand("id,lock,key\n#a,\"$L\",\"$K\"\n");
    assert_eq!(lockfit(&["solve", "--form", "pasted"], &table).stdout, OPENS);
    assert_eq!(
        lockfit(&["solve", "--form", "csv"], &table).stdout,
        OPENS.replace('{', "{\"id\":\"#a\",")
    );
    assert!(
        lockfit(&["solve", "--form", "csv"], expand("\"$K\",\"$L\"")).stdout.contains("no header")
    );
}
