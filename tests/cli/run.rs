//! Running the command, and reading input without it.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};

use lockfit::Cpu;
use lockfit::cli::input::{Form, Input, Parser, Record, Wanted};
use lockfit::generate::Puzzle;
use serde_json::Value;

pub const KEY: &str = "[[0,0,0],[1,0,0],[0,1,1]]";
pub const LOCK: &str = "[[1,1,1],[1,1,0],[1,0,1]]";
pub const OPENS: &str = "{\"opens\":true,\"turns\":1,\"row\":1,\"col\":1}\n";

pub fn sample() -> String {
    format!("{{\"key\":{KEY},\"lock\":{LOCK}}}\n")
}

#[derive(Debug, PartialEq)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lockfit"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(child: Child) -> Output {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Output { status: output.status.code().unwrap(), stdout, stderr }
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        finish(child)
    })
}

pub fn lockfit(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    feed(&mut command(arguments), input)
}

/// A file in one of the tests' folders, and its line in that folder's `EXPECTED.jsonl`.
pub struct Example {
    pub file: String,
    pub bytes: Vec<u8>,
    pub expected: Value,
}

pub fn examples(folder: &str) -> Vec<Example> {
    let read = |file: &str| {
        std::fs::read(format!("{}/tests/cli/{folder}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let example = |line: &str| {
        let expected: Value = line.parse().unwrap();
        let file = expected["file"].as_str().unwrap().to_owned();
        Example { bytes: read(&file), file, expected }
    };
    String::from_utf8(read("EXPECTED.jsonl")).unwrap().lines().map(example).collect()
}

/// Gives at most so many bytes to each read.
pub struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// With no `cpu`, on the slow path alone.
pub fn read_with(cpu: Option<Cpu>, reader: impl Read + Send, form: Option<Form>) -> Vec<Record> {
    let mut records = Vec::new();
    let mut input = Input::new(Box::new(reader), form, Wanted::Puzzles);
    let Ok(()) = input.for_each::<_, std::convert::Infallible>(
        &mut Parser::new(cpu),
        |batch, at| batch.puzzle(at),
        |record| {
            records.push(record);
            Ok(())
        },
    );
    assert!(input.take_error().is_none());
    records
}

pub fn records_from(reader: impl Read + Send, form: Option<Form>) -> Vec<Record> {
    read_with(Some(Cpu::detect()), reader, form)
}

pub fn expand(text: &str) -> String {
    text.replace("$K", KEY).replace("$L", LOCK)
}

/// Reads `text`, in which `$K` and `$L` stand for the sample's grids, and holds each record to
/// `expected`: "ok" for the sample, or else words of its error.
#[track_caller]
pub fn assert_reads(text: &str, expected: &[&str]) {
    let sample = Puzzle { key: KEY.parse().unwrap(), lock: LOCK.parse().unwrap() };
    for line_end in ["\n", "\r\n", "\r"] {
        let records = records_from(expand(text).replace('\n', line_end).as_bytes(), None);
        let is_right = |(record, &expected): (&Record, &&str)| match &record.puzzle {
            Ok(puzzle) => expected == "ok" && *puzzle == sample,
            Err(cause) => expected != "ok" && cause.contains(expected),
        };
        let is_right =
            records.len() == expected.len() && records.iter().zip(expected).all(is_right);
        assert!(is_right, "{text}\nmust give {expected:?}, not {records:?}");
    }
}
