//! The CSV form.

use lockfit::cli::input::Form;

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
        "[array([0, 0, 0], dtype=int8) array([1, 0, 0], dtype=int8)\n array([0, 1, 1], dtype=int8)]",
        "array([list([0, 0, 0]), list([1, 0, 0]), list([0, 1, 1])], dtype=object)",
        "[[np.int64(0), np.False_, 0], [np.float64(1.0), 0, 0], [0, np.True_, np.uint8(1)]]",
        "['000' '100' '011']",
        " {{0,0,0},\u{a0}{1,0,0},{0,1,1}} ",
    ] {
        assert_reads(&format!("key,lock\n\"{key}\",\"$L\""), &["ok"]);
        let key = key.replace("\"\"", "\"");
        assert_eq!(key.parse::<lockfit::Grid>(), KEY.parse());
        assert_eq!(lockfit(&["solve", "--key", &key, "--lock", LOCK], "").stdout, OPENS);
    }
    assert_reads("key,lock\n\"$K\",\"$L\"\n011,\"$L\"", &["ok", "key is 011"]);
}

#[test]
fn a_cell_is_one_whole_grid_or_an_error() {
    for (lock, cause) in [
        ("[[1,1,1],]1,1,0],[1,0,1]]", "and then 1,1,0],[1,0,1]] follows"),
        ("$L]", "and then ] follows"),
        ("$L turned", "and then turned follows"),
        ("rot90($L)", "lock is rot90("),
        ("array($L", "cut short"),
        ("[array([1, 1]) ... array([1, 0])]", "has ... where a row"),
        ("[[np.int64(2)]]", "column 1 is 2"),
    ] {
        assert_reads(&format!("key,lock\n\"$K\",\"$L\"\n\"$K\",\"{lock}\""), &["ok", cause]);
    }
}

#[test]
fn a_header_is_a_record() {
    for header in [
        "lock,\"size\n(N)\",key",
        "\"lock\n(N x N)\",size,\"key\n(M x M)\"",
        "\"Tests\n\nlock,\"a note:\nkey,lock\n\",key",
    ] {
        assert_reads(&format!("{header}\n\"$L\",3,\"$K\"\n"), &["ok"]);
    }
}

#[test]
fn an_id_is_copied_exactly_or_refused() {
    let rows = "\"$K\",\"$L\",\" a\"\n\"$K\",\"$L\", b\n";
    for (header, ids) in
        [("key,lock,id", ["\" a\"", "\" b\""]), ("key, lock, id", ["\"a\"", "\"b\""])]
    {
        let records = records_from(expand(&format!("{header}\n{rows}")).as_bytes(), None);
        assert_eq!(Vec::from_iter(records.iter().map(|it| it.id.as_deref().unwrap())), ids);
    }
    let cp949 = [expand("key,lock,id\n\"$K\",\"$L\",").as_bytes(), b"\xbf\xad"].concat();
    let output = lockfit(&["solve"], cp949);
    assert!(output.status == 2 && output.stderr.contains("not UTF-8"), "{output:?}");
}

#[test]
fn no_cell_is_read_from_a_shifted_column() {
    let shifted = "cells, but its header has";
    for (header, rest, outcome) in [
        ("key,lock,note,id", ",red, rusty,p0", shifted),
        ("key,lock,note,id", ",red, rusty,", shifted),
        ("key,lock,note,id,more", ",p0,x", shifted),
        ("key,lock,note", ",red, rusty", shifted),
        ("key,lock,id", "", shifted),
        ("key,lock,id,note", ",p0", "ok"),
        ("key,lock,id", ",p0,,", "ok"),
        ("key,lock,note,id", ",\"red, rusty\",p0", "ok"),
    ] {
        assert_reads(&format!("{header}\n\"$K\",\"$L\"{rest}\n"), &[outcome]);
    }
    let text = expand("key,lock,score,got\n\"$K\",\"$L\",1,0,true\n");
    let output = lockfit(&["solve", "--expect", "got"], text);
    assert!(output.status == 2 && output.stdout.contains(shifted), "{output:?}");
}

#[test]
fn a_damaged_row_shifts_nothing() {
    let good = "p,\"$K\",\"$L\"";
    for (bad, cause) in [
        ("p,\"[[0,1],[1", "cut short"),
        ("p,\"$K\",\"[[1,", "cut short"),
        ("p,\"$K\"", "has no lock"),
        ("5\" disk,,", "has no key"),
        ("p,\"$K\",\"$L\",\"$L\"", "has 4 cells"),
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
    assert!(errors[0].ends_with("an array of rows\",\"line\":40003}"));
    assert!(errors[1].contains("header is not like the first") && errors.len() == 2);
}

#[test]
fn the_form_can_be_forced_either_way() {
    let table = expand("id,lock,key\n#a,\"$L\",\"$K\"\n");
    for form in ["pasted", "csv"] {
        let output = lockfit(&["solve", "--form", form], &table);
        assert_eq!(output.stdout, OPENS.replace('{', "{\"id\":\"#a\","));
    }
    assert!(
        lockfit(&["solve", "--form", "csv"], expand("\"$K\",\"$L\"")).stdout.contains("no header")
    );
}
