//! `lockfit solve --expect`.

use lockfit::Cpu;
use lockfit::cli::input::{Cause, Form, Input, Parser, Wanted};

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
        (format!("id,key,lock,other\n{}", records(CSV, &["1"])), "there is no field"),
        ("solution($K, $L)".to_owned(), "there is no field"),
    ] {
        let output = expect(&text);
        assert!(output.status == 2 && output.stdout.contains(cause), "{output:?}");
        assert!(output.stderr.ends_with("1 puzzle: 0 right, 0 wrong, 1 bad\n"), "{output:?}");
    }
}

#[test]
fn the_field_must_be_able_to_hold_an_answer() {
    for field in ["", "Key", "id"] {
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
    let answers = [&RIGHT[..], &WRONG, &["null", "10", "truer", "\"\"", " 1 ", "[1]"]].concat();
    for (form, header, record) in [(Form::Jsonl, "", JSON), (Form::Csv, "id,key,lock,got\n", CSV)] {
        let text = expand(&format!("{header}{}", records(record, &answers)));
        let [fast, slow] = [Some(Cpu::detect()), None].map(Parser::new).map(|mut parser| {
            let mut read: Vec<Result<bool, Cause>> = Vec::new();
            let mut source =
                Input::new(Box::new(text.as_bytes()), Some(form), Wanted::Answered("got"));
            let Ok(()) = source.for_each::<_, std::convert::Infallible>(
                &mut parser,
                |batch, at| batch.labels[at].expected,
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
