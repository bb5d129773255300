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
        all.extend([marked, text.replace(", ", ",")].map(String::into_bytes));
        // A capital would make a name of the end of `monkey`.
        all.extend((!text.contains("monkey")).then(|| capitals.into_bytes()));
        if file.ends_with(".ipynb") || file == "ids-extra-cell.csv" {
            // Other spaces would break its strings, and another delimiter would mend its row.
        } else if !file.ends_with(".csv") {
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

/// Words of an error of each file that is refused.
const CAUSES: [(&str, &str); 22] = [
    ("changed-by-xor.py", "changed by the code"),
    ("changed-in-a-loop.py", "may change"),
    ("clock-and-monkey.csv", "may put the lock first"),
    ("computed-argument.py", "`solid` is not set to a literal"),
    ("copied.js", "changed by the code"),
    ("declared-again.java", "last set in a block that has closed"),
    ("elided-column.txt", "with no"),
    ("front-matter.md", "may put the lock first"),
    ("ids-extra-cell.csv", "cells, but its header has 4"),
    ("joined-names.py", "may put the lock first"),
    ("local-then-global.py", "last set in a block that has closed"),
    ("lock-first.html", "may put the lock first"),
    ("numbered.py", "beside its own lock"),
    ("only-in-a-comment.py", "in comments"),
    ("own-maker.cpp", "code changes or computes"),
    ("printed-first.kt", "may change"),
    ("reassigned.py", "is not set to a literal"),
    ("side-by-side.txt", ": key "),
    ("turned-bracket.csv", "closed, and then"),
    ("two-forms.txt", "keep to one form"),
    ("two-lists.py", "is not set to a literal"),
    ("typed-signature.py", "unclear which is the key"),
];

#[test]
fn each_file_is_answered_or_refused_as_it_must_be() {
    for Example { file, bytes, expected } in examples("readings") {
        let right = expected["lines"].as_array().unwrap();
        let cause = CAUSES.iter().find(|it| it.0 == file).map(|it| it.1);
        let outcome = if cause.is_some() { "refused" } else { "answered" };
        assert!(expected["must be"].as_str().unwrap().contains(outcome), "{file}");
        for text in saved_otherwise(&file, &bytes) {
            let output = lockfit(&["solve"], &text);
            let lines =
                Vec::from_iter(output.stdout.lines().map(|it| it.parse::<Value>().unwrap()));
            let is_fair =
                |at: usize| lines[at]["error"].is_string() || Some(&lines[at]) == right.get(at);
            let meets_it = match cause {
                None => (output.status, &lines, &*output.stderr) == (0, right, ""),
                Some(cause) => {
                    output.status == 2
                        && output.stderr.contains(cause)
                        && (0..lines.len()).all(is_fair)
                }
            };
            assert!(meets_it, "{file} must be {outcome}: {}\n{output:?}", text.escape_ascii());
        }
    }
}
