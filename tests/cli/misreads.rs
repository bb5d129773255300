//! Files that are easily misread, and the same as other people save them.

use serde_json::Value;

use crate::run::*;

/// The same text, as other programs and people save it.
fn saved_otherwise(file: &str, bytes: &[u8]) -> Vec<Vec<u8>> {
    let lines = || bytes.split(|&byte| byte == b'\n');
    let mut all =
        vec![bytes.to_vec(), bytes.trim_ascii_end().to_vec(), [b"\n\n", bytes, b"\n \n"].concat()];
    all.extend([&b"\r\n"[..], b"\r", b"  \n"].map(|end| Vec::from_iter(lines()).join(end)));
    if let Ok(text) = str::from_utf8(bytes) {
        let marked = format!("\u{feff}{text}");
        all.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        let capitals = text.replace("key", "Key").replace("lock", "LOCK");
        all.extend([marked, capitals, text.replace(", ", ",")].map(String::into_bytes));
        if !file.ends_with(".csv") {
            let indented = String::from_iter(text.lines().map(|line| format!("  {line}\n")));
            all.extend([indented, text.replace("    ", "\t")].map(String::into_bytes));
        } else {
            let delimited = |by: &str| {
                let is_in_grid = |after: &str| after.starts_with([' ', '0', '1', '[', ']']);
                let join = |all: String, it: &str| all + if is_in_grid(it) { "," } else { by } + it;
                let (first, rest) = text.split_once(',').unwrap();
                rest.split(',').fold(first.to_owned(), join)
            };
            let others = [
                delimited(";"),
                delimited("\t").replace("\"[", "[").replace("]\"", "]"),
                delimited(", "),
            ];
            all.extend(others.map(String::into_bytes));
            all.push(format!("Puzzles, week 3\n\n{}", text.replace("\"\n", "\",,\n,,,,\n")).into());
        }
    }
    all
}

/// Words of the error of each file that is refused.
const CAUSES: [(&str, &str); 7] = [
    ("changed-by-xor.py", "key is changed by the code"),
    ("elided-column.txt", "with no"),
    ("lock-first.html", "unclear which is the key"),
    ("turned-bracket.csv", "closed and then"),
    ("two-forms.txt", "keep to one form"),
    ("two-lists.py", "a list of keys"),
    ("typed-signature.py", "unclear which is the key"),
];

#[test]
fn each_file_is_read_as_it_must_be() {
    for Example { file, bytes, expected } in ["misreads", "doubts"].into_iter().flat_map(examples) {
        let (must_be, right) = (&expected["must be"], expected["lines"].as_array().unwrap());
        let cause = CAUSES.iter().find(|it| it.0 == file).map(|it| it.1);
        for text in saved_otherwise(&file, &bytes) {
            let output = lockfit(&["solve"], &text);
            let parse = |line: &str| without_assumption(line).parse::<Value>().unwrap();
            let lines = Vec::from_iter(output.stdout.lines().map(parse));
            let is_right = |at: usize| Some(&lines[at]) == right.get(at);
            let is_assumed = |at: usize| output.stdout.lines().nth(at).unwrap().contains("assumed");
            let has_cause = |at: usize| {
                lines[at]["error"].as_str().zip(cause).is_some_and(|(said, it)| said.contains(it))
            };
            let is_answered = output.status == 0 && lines == *right;
            let is_refused = output.status == 2
                && (0..lines.len()).any(has_cause)
                && (0..lines.len()).all(|at| has_cause(at) || is_right(at));
            let has_note = output.stderr.contains("note:");
            let meets_it = match must_be.as_str().unwrap() {
                "answered" => is_answered && has_note == (0..lines.len()).any(is_assumed),
                "answered, with a note" => is_answered && has_note,
                "answered or refused" => is_answered || is_refused,
                "right or flagged" => {
                    (output.status, lines.len()) == (0, right.len())
                        && (0..lines.len()).all(|at| is_right(at) || is_assumed(at) && has_note)
                }
                _ => is_refused,
            };
            assert!(meets_it, "{file} must be {must_be}: {}\n{output:?}", text.escape_ascii());
        }
    }
}
