//! Files that are easily misread, and others of their kinds.

use std::fs;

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
        if file.ends_with(".csv") {
            let delimited =
                |by: &str| text.replace(", ", "_ ").replace(',', by).replace("_ ", ", ");
            let others = [delimited(";"), delimited("\t").replace('"', ""), delimited(", ")];
            all.extend(others.map(String::into_bytes));
            all.push(format!("Puzzles, week 3\n\n{}", text.replace('\n', ",,\n,,,,\n")).into());
        }
    }
    all
}

#[test]
fn each_file_is_answered_or_refused_as_it_must_be() {
    for line in include_str!("misreads/EXPECTED.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (file, must_be) = (case["file"].as_str().unwrap(), case["must be"].as_str().unwrap());
        let expected = case["lines"].as_array().unwrap();
        let bytes = fs::read(format!("{}/tests/cli/misreads/{file}", env!("CARGO_MANIFEST_DIR")));
        for text in saved_otherwise(file, &bytes.unwrap()) {
            let output = lockfit(&["solve"], &text);
            let lines =
                Vec::from_iter(output.stdout.lines().map(|it| it.parse::<Value>().unwrap()));
            let is_answered = output.status == 0 && lines == *expected;
            let is_refused = output.status == 2
                && lines
                    .iter()
                    .enumerate()
                    .all(|(at, it)| it["error"].is_string() || Some(it) == expected.get(at));
            let is_right = match must_be {
                "answered" => is_answered && output.stderr.is_empty(),
                "answered, with a note" => is_answered && output.stderr.contains("note:"),
                "answered or refused" => is_answered || is_refused,
                _ => is_refused,
            };
            assert!(is_right, "{file} must be {must_be}: {}\n{output:?}", text.escape_ascii());
        }
    }
}

#[test]
fn each_call_on_variables_is_a_puzzle() {
    for (text, calls) in [
        ("a = $K\nb = $L\nprint(solution(a, b))\nassert solution(a, b)", 2),
        ("a, b = $L, $K\nif solution(b, a):\n    pass", 1),
        ("x = $L\ny = $K\nsolution(y, x)\nx = $K\ny = $L\nsolution(x, y)", 2),
        (
            "vector<vector<int>> b{{1,1,1},{1,1,0},{1,0,1}};\nint a[3][3] = $K;\ncout << solution(a, b);",
            1,
        ),
        ("let b: [[Int]] = $L\nlet a: [[Int]] = $K\nprint(solution(lock: b, key: a))", 1),
        ("self.b = $L\nself.a = $K\nself.assertTrue(solution(self.a, self.b))", 1),
        (
            "key = $K\nlock = $L\ndef solution(key, lock):\n    key = turn(key)\nsolution(key, lock)",
            1,
        ),
        (
            "key = $K\nlock = $L\nkey = np.array(key)\nprint(\"solution(key, lock):\", solution(key, lock))",
            1,
        ),
        ("def solution(lock, key):\n    pass\nkey = $K\nlock = $L\nsolution(lock, key)", 1),
        ("def test():\n    assert solution(b, a)\na = $L\nb = $K", 1),
    ] {
        assert_notes(text, &vec!["ok"; calls], &[]);
    }
    assert_reads("key = $K\nlock = $L\nsolution(lock, key)", &["ok"]);
    assert_reads(
        "key = $K\nlock = $L\nsolution(key, lock)\nsolution(lock, key)",
        &["ok", "unclear"],
    );
    assert_reads("solution(None, $L)", &["a lock with no key"]);
    for change in ["lock[0][0] = 0", "lock.reverse()", "lock = turn(lock)", "lock *= 2"] {
        let text =
            format!("key = $K\nlock = $L\nsolution(key, lock)\n{change}\nsolution(key, lock)");
        assert_reads(&text, &["ok", "lock is changed by the code"]);
    }
}

#[test]
fn a_grid_that_is_not_used_gets_a_note() {
    assert_notes("# solution($L, $K)\n/* $K */\nsolution($K, $L)", &["ok"], &[1, 2]);
    assert_notes("d = [(0, 1), (1, 0)]\nkey = $K\nlock = $L", &["ok"], &[1]);
    assert_notes(
        "q = deque([(0, 0)])\nfor x in [[0, 1], [1, 0]]:\n  pass\nsolution($K, $L)",
        &["ok"],
        &[1, 2],
    );
    assert_notes("key1 = $K\nkey2 = $L\nlock = $L\nsolution(key1, lock)", &["ok"], &[2]);
    assert_notes("solution($K, $L)\nIt prints\n0 1\n1 1", &["ok"], &[3]);
    assert_notes("$K\n$L\nturned\n01\n11\n\nboard\n11\n11", &["ok"], &[4, 8]);
    assert_notes("solution($K, $L)\nkey\n01\n11\nlock\n11\n11", &["ok"], &[3, 6]);
    assert_notes("# 01\n# 10\n\n000\n100\n011\n\n111\n110\n101", &["ok"], &[1]);
    let good = r#"{"key":$K,"lock":$L,"turned":$K,"size":[1,1]}"#;
    assert_notes(&format!("{good}\n# {good}\n{good}"), &["ok", "ok"], &[1, 2]);
    assert_notes(
        "holes.append((0, 1))\nx = a[0][1]  # step (0, 1)\nsolution($K, $L)",
        &["ok"],
        &[],
    );
}

#[test]
fn anything_that_speaks_against_key_first_is_heard() {
    for text in [
        "cases = [($L, $K)]\nfor lock, key in cases:\n    print(solution(key, lock))",
        "cases = [($L, $K)]\nfor a, b in cases:\n    print(solution(b, a))",
        "cases = [($L, $K)]\nfor c in cases:\n    print(solution(c[1], c[0]))",
        "<tr>\n<th>Lock</th>\n<th>Key</th></tr>\n<tr><td>$L</td><td>$K</td></tr>",
        "const solution = (lock, key) => true\nsolution($L, $K)",
        "bool solution(vector<vector<int>> lock, vector<vector<int>> key);\nsolution($L, $K);",
        "solution = lambda lock, key: 1\nsolution($L, $K)",
        "<th class=\"a\"><b>lock</b></th><th class=\"a\">key</th>\n<td>$L</td><td>$K</td>",
        "\\begin{tabular}{cc}\nlock & key \\\\\n$L & $K \\\\",
        "lock - key\n$L - $K",
        "def solution(board, key):\n    pass\nsolution($L, $K)",
        "class Case { int[][] lock;\n int[][] key; }\nnew Case($L, $K);\nCase(int[][] lock, int[][] key)",
    ] {
        assert_reads(text, &["unclear"]);
    }
    for text in [
        "$L is the lock, $K is the key.",
        "solution(\n  # lock\n  $L,\n  # key\n  $K)",
        "| input_lock | input_key |\n|--|--|\n| $L | $K |",
        "Lock & Key\n$K\n$L",
        "key & lock \\\\\n$K & $L \\\\",
        "\x1b[32mlock:\x1b[0m $L\n\x1b[1;32mkey\x1b[0m = $K",
        "oldlock: $L\noldkey: $K",
        "{'newlock': $L, 'newkey': $K}",
        "f(newlock=$L, newkey=$K)",
        "LOCKGRID = $L\nKEYGRID = $K",
    ] {
        assert_reads(text, &["ok"]);
    }
}

#[test]
fn two_lists_are_not_two_puzzles() {
    for text in [
        "ks = [$K, $K]\nls = [$L, $L]",
        "first = [$K, $K]\nsecond = [$L, $L]",
        "a1 = ($K, $K)\na2 = ($L, $L)\nfor x, y in zip(a1, a2): f(x, y)",
        "a1 = [$K, $K]\na2 = [$L, $L]\nfor i in range(2): solution(a1[i], a2[i])",
        "ks, ls = [$K, $K], [$L, $L]",
        "for k, l in zip([$K, $K], [$L, $L]): solution(k, l)",
        "{'keys': [$K, $K], 'locks': [$L, $L]}",
    ] {
        assert_reads(text, &["a list of keys"]);
    }
    assert_reads("case1 = [$K, $L]\ncase2 = [$K, $L]", &["ok", "ok"]);
    assert_reads("good = [$K, $L]\nbad = [$K, $L]\nugly = [$K, $L]", &["ok"; 3]);
    assert_reads("a = [$K, $L]\nb = [$K, $L]\nsolution(*a)\nsolution(b[0], b[1])", &["ok", "ok"]);
    assert_reads("   key\n0  $K\n1  $K", &["with no", "with no"]);
    assert_reads("$K True\n$K False", &["with no", "with no"]);
    assert_reads("key\n$K\n$K\n$K\n$K", &["name all or none"]);
    assert_reads("[($K, None), (None, $L)]", &["with no", "with no"]);
}

#[test]
fn literals_are_not_paired_across_plain_rows() {
    let output = lockfit(&["solve"], expand("$K\n\n111\n110\n101\n\n$K\n\n111\n110\n101"));
    assert!(output.status == 2 && !output.stdout.contains("opens"), "{output:?}");
    assert!(output.stderr.contains("keep to one form"), "{output:?}");
}

#[test]
fn only_harmless_code_may_touch_a_literal() {
    for key in [
        "np.array($K) ^ 1",
        "np.array($K) == 0",
        "np.array($K) & mask",
        "-np.array($K)",
        "$K + more",
        "more + $K",
        "$K.map(row => row.slice(1))",
        "spin($K)",
        "make_key($K)",
        "make_board($K, 3)",
        "np.pad(np.array($K), 1)",
        "[row[::-1] for row in $K]",
        "$K[i]",
        "$K\n  .reverse()",
        "(np.array($K)\n  ^ 1)",
    ] {
        assert_reads(&format!("key = {key}\nlock = $L"), &["key is changed by the code"]);
    }
    for text in [
        "let key = Grid::from_rows(&$K).unwrap();\nlet lock = Grid::from_rows(&$L)?;",
        "key = torch.tensor($K, dtype=torch.int8).tolist()\nlock = json.loads(\"$L\")",
        "- key: **$K**\n- lock: `$L`",
        "key = $K / lock = $L -> true",
        "$K + $L",
        "print(lockfit.Key($K).fit(lockfit.Lock($L)))",
        "Key::new(&Grid::from_rows(&$K)?).fit(&Lock::new(&Grid::from_rows(&$L)?))",
        "key = make_grid($K)\nlock = Object.freeze($L)",
        "\x1b[1m$K\x1b[0m\n\x1b[1m$L\x1b[0m",
        "<td>$K</td><td>$L</td>",
    ] {
        assert_reads(text, &["ok"]);
    }
}

#[test]
fn rows_as_strings_in_code() {
    assert_reads(
        "String[] lock = {\"111\", \"110\", \"101\"};\nkey = ('000', '100', '011')",
        &["ok"],
    );
    assert_reads(
        "solution([\"000\",\n \"100\", \"011\"], listOf(\"111\", \"110\", \"101\"))",
        &["ok"],
    );
    assert_reads("key = ['0x0', '100']\nlock = $L", &["key row 1, column 2 is x"]);
    assert_reads("key = [['000'], ['100']]\nlock = $L", &["key row 1, column 1 is '000'"]);
}

#[test]
fn a_file_that_is_not_text_is_not_searched() {
    let literals = expand("\n$K $L\n");
    for (start, kind) in [
        (&b"PAR1\x15\0"[..], "Parquet"),
        (b"\x89PNG\r\n\x1a\n\0", "png"),
        (b"\x01\0\x02", "zero bytes"),
    ] {
        for flags in [&["solve"][..], &["solve", "--form", "pasted"]] {
            let output = lockfit(flags, [start, literals.as_bytes()].concat());
            assert!(
                output.status == 2 && output.stdout.lines().all(|it| it.contains(kind)),
                "{output:?}"
            );
        }
    }
    assert_reads("a stray \0\n$K $L\n\0\0\0", &["ok"]);
    assert_reads("BMW keys\nkey = $K\nlock = $L", &["ok"]);
}
