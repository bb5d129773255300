//! No input panics or hangs in any form, where its reads end makes no difference, and the fast
//! path reads what the slow one does.

#![no_main]

use std::convert::Infallible;
use std::io::Read;

use lockfit::cli::input::{Form, Input, Parser, Record, Wanted};
use lockfit::{Cpu, Grid, Part};

type Records = Vec<Record<[Option<Grid>; 2]>>;

fn records(mut parser: Parser, text: impl Read + Send, form: Option<Form>, it: Wanted) -> Records {
    let mut records = Vec::new();
    let Ok(()) = Input::new(Box::new(text), form, it).for_each::<_, Infallible>(
        &mut parser,
        |batch, at| Some([batch.keys.get(at), batch.locks.get(at)]),
        |record| {
            records.push(record);
            Ok(())
        },
    );
    records
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (first, second) = text.split_at(text.len() / 2);
    let wanted = match text.len() % 5 {
        0 => Wanted::Only(Part::Key),
        1 => Wanted::Claims(&["opens"]),
        2 => Wanted::Claims(&["t", "r", "c"]),
        _ => Wanted::Puzzles,
    };
    _ = String::from_utf8_lossy(text).parse::<Grid>();
    let cpus = Vec::from_iter(Cpu::all());
    let forced = [Form::Jsonl, Form::Json, Form::Csv, Form::Pasted, Form::Rows].map(Some);
    for form in [None].into_iter().chain(forced) {
        let slow = records(Parser::new(None), text, form, wanted);
        let parser = Parser::new(Some(cpus[text.len() % cpus.len()]));
        assert_eq!(records(parser, first.chain(second), form, wanted), slow, "{form:?}");
    }
});
