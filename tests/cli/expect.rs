//! `lockfit solve --expect`.

use lockfit::Cpu;
use lockfit::cli::input::{Cause, Claim, Form, Input, Parser, Wanted};

use crate::run::*;

const RIGHT: [&str; 6] = ["true", "1", "1.0", "\"True\"", "\"TRUE\"", "\"1\""];
const WRONG: [&str; 4] = ["false", "0", "\"False\"", "\"0\""];
const JSON: &str = "{\"id\":\"b7\",\"Got\":$A,\"key\":$K,\"lock\":$L}\n";
const CSV: &str = "b7,\"$K\",\"$L\",$A\n";

fn expect(text: &str) -> Output {
    lockfit(&["solve", "--expect", "got", "--threads", "3"], expand(text))
}

fn records(record: &str, answers: &[&str]) -> String {
    answers.iter().map(|answer| record.replace("$A", answer)).collect()
}

#[test]
fn only_wrong_answers_are_printed() {
    for (header, record) in [("\n", JSON), ("id,key,lock,got\n", CSV)] {
        let right = expect(&format!("{header}{}", records(record, &RIGHT)));
        let stderr = "6 puzzles: 6 right, 0 wrong, 0 bad\n".to_owned();
        assert_eq!(right, Output { status: 0, stdout: String::new(), stderr });

        // Many chunks, so that lines are counted across threads.
        let round = records(record, &RIGHT).repeat(166) + &records(record, &WRONG);
        let lines = (0..20).flat_map(|round| (998..1002).map(move |line| 1000 * round + line));
        let line =
            |line| format!("{{\"id\":\"b7\",\"opens\":true,\"expected\":false,\"line\":{line}}}\n");
        let stderr = "20000 puzzles: 19920 right, 80 wrong, 0 bad\n".to_owned();
        let wrong = Output { status: 1, stdout: lines.map(line).collect(), stderr };
        assert_eq!(expect(&format!("{header}{}", round.repeat(20))), wrong);
    }
    let shut = expect("{\"key\":[[0]],\"lock\":[[0]],\"got\":true}");
    assert_eq!(shut.stdout, "{\"opens\":false,\"expected\":true,\"line\":1}\n");
}

#[test]
fn a_record_without_a_usable_answer_is_an_error() {
    for (text, cause) in [
        (records(JSON, &["null"]), "the expected answer is null"),
        (records(JSON, &["2"]), "the expected answer is 2"),
        (records(JSON, &["true,\"got\":true"]), "is repeated"),
        (format!("id,key,lock,got,Got\n{}", records(CSV, &["1,0"])), "is repeated"),
        (sample(), "there is no field \\\"got\\\""),
        (format!("id,key,lock,got\n{}", records(CSV, &[""])), "the expected answer is empty"),
        (format!("id,key,lock,other\n{}", records(CSV, &["1"])), "there is no column"),
        ("solution($K, $L)".to_owned(), "there is no field"),
    ] {
        let output = expect(&text);
        assert!(output.status == 2 && output.stdout.contains(cause), "{output:?}");
        assert!(output.stderr.ends_with("1 puzzle: 0 right, 0 wrong, 1 bad\n"), "{output:?}");
    }
}

#[test]
fn the_field_must_be_able_to_hold_an_answer() {
    for field in ["", "Key", "id", "t,r,", "t,r,T"] {
        let output = lockfit(&["solve", "--expect", field], sample());
        assert!(output.status == 2 && output.stderr.contains("name the field"), "{output:?}");
    }
}

#[test]
fn the_answers_column_is_never_a_grids() {
    let text = expand("input_key,input_lock,lock_opens\n\"$K\",\"$L\",True\n");
    assert_eq!(lockfit(&["solve", "--expect", "lock_opens"], text).status, 0);
}

#[test]
fn the_fast_path_reads_answers_as_the_slow_one_does() {
    let answers = [
        &RIGHT[..],
        &WRONG,
        &[
            "null",
            "10",
            "truer",
            "\"\"",
            " 1 ",
            "[1]",
            "[1,-1,1]",
            "[1, 1, 1]",
            "[1,01,1]",
            "[1,1,1]]",
            "\"[1,1,1]\"",
            "[1,1,10000]",
        ],
    ]
    .concat();
    for (form, header, record) in [(Form::Jsonl, "", JSON), (Form::Csv, "id,key,lock,got\n", CSV)] {
        let text = expand(&format!("{header}{}", records(record, &answers)));
        let [fast, slow] = [Some(Cpu::detect()), None].map(Parser::new).map(|mut parser| {
            let mut read: Vec<Result<Claim, Cause>> = Vec::new();
            let mut source =
                Input::new(Box::new(text.as_bytes()), Some(form), Wanted::Claims(&["got"]));
            let Ok(()) = source.for_each::<_, std::convert::Infallible>(
                &mut parser,
                |batch, at| batch.labels[at].claim,
                |record| {
                    read.push(record.puzzle);
                    Ok(())
                },
            );
            read
        });
        assert_eq!((fast.len(), fast), (answers.len(), slow));
    }
}

#[test]
fn a_claimed_placement_is_right_if_it_opens() {
    let wrong = "{\"id\":\"b7\",\"opens\":true,\"expected\":[3,9,-7],\"clashes\":0,\"unfilled\":2,\"line\":2}\n";
    let json = [
        "[T,R,C]",
        "[T, R, C]",
        "{\"turns\":T,\"row\":R,\"col\":C}",
        "{ \"col\": C, \"row\": R.0, \"turns\": T }",
        "\"(T, R, C)\"",
    ];
    let csv = [
        "\"[T,R,C]\"",
        "\"(T, R, C)\"",
        "[T R C]",
        "\"{'turns': T, 'row': R, 'col': C}\"",
        "\"Placement(turns=T, row=R, col=C)\"",
    ];
    for (header, record, spellings) in [("\n", JSON, json), ("id,key,lock,got\n", CSV, csv)] {
        for spelling in spellings {
            let spell =
                |[t, r, c]: [&str; 3]| spelling.replace('T', t).replace('R', r).replace('C', c);
            let claims = [["3", "9", "-7"], ["1", "1", "1"]].map(spell);
            let output = expect(&format!("{header}{}", records(record, &[&claims[0], &claims[1]])));
            assert_eq!((output.status, &*output.stdout), (1, wrong), "{spelling}");
        }
    }
    // Neither is the first placement, and the second is listed nowhere.
    let others = "{\"key\":[[1]],\"lock\":[[0]],\"got\":[2,0,0]}\n{\"key\":[[1]],\"lock\":[[1]],\"got\":[1,50,3]}";
    assert_eq!(expect(others).stderr, "2 puzzles: 2 right, 0 wrong, 0 bad\n");
}

#[test]
fn a_malformed_claim_spoils_only_its_record() {
    for claim in [
        "[4,0,0]",
        "[-1,0,0]",
        "[0,8192,0]",
        "[0,0,99999]",
        "[1,1]",
        "[1,1,1,1]",
        "[1,1.5,1]",
        "[1,null,1]",
        "[[1,1,1]]",
        "{\"turns\":1,\"row\":1}",
        "{\"turns\":1,\"row\":1,\"row\":1}",
    ] {
        let output = expect(&records(JSON, &["[1,1,1]", claim, "[1,1,1]"]));
        assert!(output.status == 2 && output.stdout.contains("\"error\""), "{output:?}");
        assert!(output.stderr.ends_with("3 puzzles: 2 right, 0 wrong, 1 bad\n"), "{output:?}");
    }
}

#[test]
fn three_fields_hold_a_placement_or_nothing() {
    let (open, shut) = ("\"key\":$K,\"lock\":$L", "\"key\":[[0]],\"lock\":[[0]]");
    let json = format!(
        "\n{{{open},\"c\":1,\"t\":1.0,\"R\":\"1\"}}\n{{{shut}}}\n{{{shut},\"t\":null,\"r\":null,\"c\":\"\"}}\n\
        {{{open}}}\n{{{shut},\"t\":0,\"r\":-1,\"c\":0}}\n{{{open},\"t\":1,\"r\":1}}"
    );
    let csv = "key,lock,t,r,c\n\"$K\",\"$L\",1.0,1, 1\n[[0]],[[0]],,,\n\"[[0]]\",\"[[0]]\",NaN,NaN,NaN\n\
        \"$K\",\"$L\",,,\n\"[[0]]\",\"[[0]]\",0,-1,0\n\"$K\",\"$L\",1,1,";
    for text in [&json, csv] {
        let output = lockfit(&["solve", "--expect", "t,r,c"], expand(text));
        let lines = Vec::from_iter(output.stdout.lines());
        assert_eq!(lines[0], r#"{"opens":true,"expected":false,"line":5}"#);
        assert_eq!(
            lines[1],
            r#"{"opens":false,"expected":[0,-1,0],"clashes":0,"unfilled":1,"line":6}"#
        );
        assert!(lines[2].contains("the claimed col is empty") && lines.len() == 3, "{output:?}");
    }
    let misnamed = lockfit(&["solve", "--expect", "t,r,col"], expand(csv));
    assert!(misnamed.stderr.ends_with("0 right, 0 wrong, 6 bad\n"), "{misnamed:?}");
}
