//! No input panics or hangs in any form, and where its reads end makes no difference.

#![no_main]

use std::convert::Infallible;
use std::io::Read;

use lockfit::format::{Form, Record, Source};

fn records(reader: impl Read + Send, form: Option<Form>) -> Vec<Record> {
    let mut records = Vec::new();
    let mut source = Source::new(String::new(), Ok(Box::new(reader)), form);
    let Ok(()) = source.for_each::<Infallible>(|record| {
        records.push(record);
        Ok(())
    });
    records
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (first, second) = text.split_at(text.len() / 2);
    for form in [None, Some(Form::Jsonl), Some(Form::Json), Some(Form::Pasted), Some(Form::Rows)] {
        let whole = records(text, form);
        assert!(whole.is_sorted_by_key(|record| record.line), "{form:?}");
        assert_eq!(records(first.chain(second), form), whole, "{form:?}");
    }
});
