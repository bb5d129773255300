//! What release 2 printed, replayed: for the example files, and for generated files of every form.
//!
//! With `RELEASE` set to that release's binary the record is checked against it instead, and with
//! `RECORD` set too it is written anew. `.ci/promises` does the former.

use std::process::{Command, Stdio};
use std::{env, fs};

use lockfit::Grid;
use lockfit::generate::{Family, Generator, Puzzle};

use crate::run::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli");

/// A name, a file's start, a record, its end, and how a grid is spelt. In a record `$K` and `$L`
/// stand for the grids, and `$N` for its number.
type Layout = (&'static str, &'static str, &'static str, &'static str, fn(&Grid) -> String);

#[rustfmt::skip]
const LAYOUTS: [Layout; 22] = [
    ("jsonl", "", "{\"id\":$N,\"key\":$K,\"lock\":$L}\n", "", compact),
    ("jsonl-spaced", "", "{\"Lock\": $L, \"x\": [0.5], \"key\": $K, \"id\": \"열$N\"}\r\n", "", list),
    ("jsonl-strings", "", "{\"key\":$K,\"lock\":$L}\n", "", strings),
    ("jsonl-words", "", "{\"key\":$K,\"lock\":$L}\n", "", |it| list(it).replace('0', "false").replace('1', "true")),
    ("jsonl-floats", "", "{\"key\":$K,\"lock\":$L}\n", "", |it| list(it).replace('0', "0e0").replace('1', "1.0")),
    ("json", "[\n", "{\n\"key\": $K,\n\"lock\": $L\n},\n", "]", |it| list(it).replace(' ', "\n  ")),
    ("json-wrapped", "{\"cases\":[", "{\"key\":$K,\"lock\":$L},", "{\"key\":[[1]]}]}", compact),
    ("csv", ",id,key,lock\n", "$N,p$N,\"$K\",\"$L\"\n", "", list),
    ("csv-numpy", "Title\nlock;key\n", "\"$L\";\"$K\"\n", "", |it| list(it).replace("], ", "]\n ").replace(',', ".")),
    ("csv-arrays", "key,lock\n", "\"array($K, dtype=int8)\",\"tensor($L)\"\n", "", list),
    ("tsv", "key\tlock\tID\n", "$K\t$L\t#$N\n", "", |it| strings(it).replace('"', "'")),
    ("calls", "", "print(solution($K, $L))  # case $N\n", "", list),
    ("variables", "d = [(0, 1), (1, 0)]\n", "b = $L\na = np.array($K)\nassert solution(a, b)\n", "", list),
    ("cases", "cases = [\n", "  ($K, $L, True),\n", "]\nfor k, l, _ in cases:\n  solution(k, l)\n", list),
    ("java", "", "int[][] lock$N = $L;\nint[][] key$N = new int[][]$K;\n", "", |it| list(it).replace('[', "{").replace(']', "}")),
    ("kotlin", "", "solution($K, $L)\n", "", |it| list(it).replace('[', "listOf(").replace(']', ")")),
    ("markdown", "| lock | key |\n|--|--|\n", "| $L | $K |\n", "", list),
    ("site", "", "테스트 $N\n입력값 〉\t$K, $L\n기댓값 〉\ttrue\n", "", list),
    ("bare", "", "$K\n$L\n", "", compact),
    ("rows", "Lock and Key\n\n", "$K\n\n$L\n\n", "", Grid::to_string),
    ("rows-labelled", "", "lock\n$L\nkey\n$K\n", "", |it| it.to_string().replace(' ', "")),
    ("rows-commas", "", "$K\n,,\n$L\ntrue\n\n", "", |it| it.to_string().replace(' ', ",")),
];

fn list(grid: &Grid) -> String {
    format!("{:?}", grid.to_rows())
}

fn compact(grid: &Grid) -> String {
    list(grid).replace(' ', "")
}

fn strings(grid: &Grid) -> String {
    format!("{:?}", Vec::from_iter(grid.to_string().replace(' ', "").lines()))
}

/// Puzzles of contest sizes and wider ones. The seventh has a bad cell.
fn generated((_, start, record, end, spell): Layout) -> String {
    let puzzles =
        |key, lock, count| Generator::new(Family::Mixed, key, lock, 7).unwrap().take(count);
    let all = puzzles(None, None, 30).chain(puzzles(Some((3, 70)), Some((34, 5)), 3));
    let records = all.enumerate().map(|(number, Puzzle { key, lock })| {
        let mut lock = spell(&lock);
        if number == 6 {
            let last_cell = lock.rfind(['0', '1', 'e']).unwrap();
            lock.replace_range(last_cell..=last_cell, "7");
        }
        record.replace("$N", &number.to_string()).replace("$K", &spell(&key)).replace("$L", &lock)
    });
    [start, &String::from_iter(records), end].concat()
}

/// A run's status, how many lines it printed, and a hash of them, without the fields added since.
fn summary(arguments: &[&str], input: &[u8]) -> String {
    let mut command = env::var_os("RELEASE").map_or_else(|| command(&[]), Command::new);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let Output { status, stdout, .. } = feed(&mut command, input);
    let bytes = stdout.lines().flat_map(|line| without_assumption(line).into_bytes());
    let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{status}/{}/{:08x}", stdout.lines().count(), bytes.fold(0x811c_9dc5, fnv))
}

#[test]
fn the_output_is_that_of_release_2() {
    let mut files = Vec::from_iter(LAYOUTS.map(|it| (it.0.to_owned(), generated(it).into_bytes())));
    for folder in ["inputs", "misreads"] {
        let examples = examples(folder).into_iter();
        files.extend(examples.map(|it| (format!("{folder}/{}", it.file), it.bytes)));
    }
    let keys = format!("{FOLDER}/inputs/compact.jsonl");
    let runs = [&["solve"][..], &["solve", "--all"], &["solve", "--brief"], &["match", &keys]];
    let lines = files.iter().map(|(name, bytes)| {
        // Where the order is unclear, release 2's `match` took both grids for locks.
        let runs = &runs[..runs.len() - usize::from(name.starts_with("misreads"))];
        let summaries = Vec::from_iter(runs.iter().map(|arguments| summary(arguments, bytes)));
        format!("{name} {}\n", summaries.join(" "))
    });
    let (printed, path) = (String::from_iter(lines), format!("{FOLDER}/release-2.txt"));
    if env::var_os("RELEASE").and(env::var_os("RECORD")).is_some() {
        fs::write(&path, &printed).unwrap();
    }
    let record = fs::read_to_string(path).unwrap();
    assert_eq!(printed.lines().count(), record.lines().count());
    let changed = Vec::from_iter(printed.lines().zip(record.lines()).filter(|(a, b)| a != b));
    assert!(changed.is_empty(), "now and then: {changed:#?}");
}
