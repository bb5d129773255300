//! Pasted code: what is plain, what is assumed, and what is refused.

use lockfit::cli::input::{Parser, Record, Source, Wanted};

use crate::run::*;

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
        ("def solution(lock, key):\n    pass\nkey = $K\nlock = $L\nsolution(lock, key)", 1),
        (
            "def solution(key, lock):\n    key = turn(key)\nkey = $K\nlock = $L\nsolution(key, lock)",
            1,
        ),
        (
            "lock = $L\ndef a():\n  key = $K\n  solution(key, lock)\ndef b():\n  key = $K\n  solution(key, lock)",
            2,
        ),
        ("key = $K\nlock = $L\nsolution(key, lock)\nlock.reverse()", 1),
    ] {
        assert_notes(text, &vec!["ok"; calls], &[]);
    }
    assert_reads(
        "key = $K\nlock = $L\nsolution(lock, key)",
        &["~the names of the grids at line 3"],
    );
    assert_reads(
        "key = $K\nlock = $L\nsolution(key, lock)\nsolution(lock, key)",
        &["ok", "unclear"],
    );
    assert_reads("solution(None, $L)", &["a lock with no key"]);
    assert_reads("def test():\n    assert solution(b, a)\na = $L\nb = $K", &["~the names"]);
    assert_reads("a = $K  # opens the lock\nb = $L\nsolution(a, b)", &["~the call at line 3"]);
}

#[test]
fn a_variable_that_may_have_changed_is_assumed() {
    for change in [
        "lock[0][0] = 0",
        "lock.reverse()",
        "lock = turn(lock)",
        "lock *= 2",
        "for row in lock: row.reverse()",
        "int[][] lock = new int[3][3];",
        "turn(lock\n)",
    ] {
        let text =
            format!("key = $K\nlock = $L\nsolution(key, lock)\n{change}\nsolution(key, lock)");
        assert_reads(&text, &["ok", "~`lock` at line 4"]);
    }
    for (text, assumed) in [
        ("key = $K\nlock = $L\nkey = turn(key)\nsolve(key, lock)", "~`key` at line 3"),
        ("key = $K\nlock = $L\nsolution(turn(key), lock)", "~`key` at line 3"),
        ("key = $K\nif hard:\n  lock = $L\nsolution(key, lock)", "~another scope"),
        ("key = $K; { lock = $L; } solution(key, lock)", "~another scope"),
        ("key = $K\nif (hard) lock = $L\nsolution(key, lock)", "~at line 2"),
        ("key += $K\nlock = $L\nsolution(key, lock)", "~`+` at line 1"),
        ("alias = key = $K\nlock = $L\nsolution(key, lock)", "~`key` at line 1"),
        ("key[0] = $K\nlock = $L\nsolution(key, lock)", "~at line 1"),
        ("print(\"key = $K\")\nlock = $L\nsolution(key, lock)", "~at line 1"),
        ("'''\nkey = $K\n'''\nlock = $L\nsolution(key, lock)", "~another scope"),
        ("other.key = $K\nlock = $L\nsolution(key, lock)", "~another scope"),
        ("key = $K\nlock = $L\n[solution(key, lock) for key in keys]", "~line 3 does not"),
        ("key = given || $K\nlock = $L\nsolution(key, lock)", "~`|` at line 1"),
        ("def f():\n  key.pop()\nkey = $K\nlock = $L\nf()\nsolution(key, lock)", "~`f` at line 5"),
        (
            "key = $K\nlock = $L\ndef f():\n  solution(key, lock)\nkey.pop()\nf()",
            "~line 5 does not",
        ),
    ] {
        assert_reads(text, &[assumed]);
    }
}

#[test]
fn an_assumption_is_a_field_and_a_note() {
    let assumed = "the code with `turn` at line 2 leaves the grid as it is written";
    let text = expand("key = $K\nlock = turn($L)\n");
    let stdout = OPENS.replace('}', &format!(",\"assumed\":\"{assumed}\"}}"));
    let stderr = format!("<stdin>:1: note: assumed that {assumed}\n");
    assert_eq!(lockfit(&["solve", "--brief"], &text).stderr, stderr);
    assert_eq!(lockfit(&["solve"], &text), Output { status: 0, stdout, stderr });

    let output = lockfit(&["solve", "--key", KEY, "--lock", &expand("turn($L)")], "");
    assert!(output.stdout.contains("assumed") && output.stderr.starts_with("--lock:1: note"));
    assert_notes("$K $L\n$K $L\nsolution(*case)", &["~the call at line 3"; 2], &[1]);
}

#[test]
fn words_far_from_unnamed_grids_make_their_order_assumed() {
    for text in [
        "cases = [($K, $L)]\nfor k, l in cases:\n    print(solution(k, l))",
        "cases = [[$K, $L]]\ncases.forEach(([l, k]) => run(k, l))",
        "def fits(lock, key):\n    ...\ncases = [($K, $L)]",
        "---\ntags: [kakao, lock, key]\n---\n$K, $L",
        "fits(board, lock, key)\n$K, $L",
        "Lock/Key test data\n$K\n$L",
        "자물쇠/열쇠 테스트\n$K / $L",
        "The order is lock and key.\n$K\n$L",
        "$K\n$L\nThe second is the key.",
    ] {
        assert_reads(text, &["~key "]);
    }
    assert_reads("Lock/Key test data\n000\n100\n011\n\n111\n110\n101", &["~`Lock` at line 1"]);
    assert_reads("---\ntags: [lock, key]\n---\n000\n100\n011\n\n111\n110\n101", &["~at line 2"]);
    assert_reads("lock,key\nsee below\n$L, $K", &["~the names"]);
    assert_reads("A hard lock\n$L\nand its only key\n$K", &["~the names"]);
}

#[test]
fn ids_that_are_not_copied_get_a_note() {
    assert_notes("| id | key | lock |\n| 7 | $K | $L |", &["ok"], &[1]);
    assert_notes("id,key,lock\n7,$K,$L", &["ok"], &[1]);
    assert_notes("\n[{'id': 7, 'key': $K, 'lock': $L}]", &["ok"], &[2]);
    assert_notes("id = 7\nsolution($K, $L)", &["ok"], &[]);
}

#[test]
fn memory_is_at_most_four_times_the_text() {
    for record in ["$K $L\n", "solution($K, $L)\n", "a$N = $K\nb$N = $L\nsolution(a$N, b$N)\n"] {
        let record = expand(record);
        let text = String::from_iter((0..40_000).map(|it| record.replace("$N", &it.to_string())));
        let mut count = 0;
        let memory = allocation_counter::measure(|| {
            let mut source = Source::new(Box::new(text.as_bytes()), None, Wanted::Puzzles);
            let parser = &mut Parser::thorough();
            let each = |record: Record<()>| record.puzzle.map(|()| count += 1);
            source.for_each(parser, |_, _| Some(()), |_, _| {}, each).unwrap();
        });
        // Besides a mebibyte of buffers.
        let times = (memory.bytes_max - (1 << 20)) as f64 / text.len() as f64;
        assert!(count == 40_000 && times < 4.0, "{record}: {times}");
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
    assert_notes("key = $K\nlock = $L\n\nkey\n000\n100\n011", &["ok"], &[5]);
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
fn words_right_beside_the_grids_settle_the_order_or_refuse() {
    for text in [
        "<tr>\n<th>Lock</th>\n<th>Key</th></tr>\n<tr><td>$L</td><td>$K</td></tr>",
        "const solution = (lock, key) => true\nsolution($L, $K)",
        "bool solution(vector<vector<int>> lock, vector<vector<int>> key);\nsolution($L, $K);",
        "solution = lambda lock, key: 1\nsolution($L, $K)",
        "<th class=\"a\"><b>lock</b></th><th class=\"a\">key</th>\n<td>$L</td><td>$K</td>",
        "\\begin{tabular}{cc}\nlock & key \\\\\n$L & $K \\\\",
        "lock - key\n$L - $K",
        "def solution(board, key):\n    pass\nsolution($L, $K)",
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
        "dict(newlock=$L, newkey=$K)",
        "LOCKGRID = $L\nKEYGRID = $K",
    ] {
        assert_reads(text, &["ok"]);
    }
}

#[test]
fn two_lists_are_not_two_puzzles() {
    for text in [
        "ks = [$K, $K]\nls = [$L, $L]",
        "a1 = ($K, $K)\na2 = ($L, $L)\nfor x, y in zip(a1, a2): f(x, y)",
        "a1 = [$K, $K]\na2 = [$L, $L]\nfor i in range(2): solution(a1[i], a2[i])",
        "ks, ls = [$K, $K], [$L, $L]",
        "for k, l in zip([$K, $K], [$L, $L]): solution(k, l)",
        "{'keys': [$K, $K], 'locks': [$L, $L]}",
    ] {
        assert_reads(text, &["a list of keys"]);
    }
    assert_reads("case1 = [$K, $L]\ncase2 = [$K, $L]", &["~keys and locks in turn"; 2]);
    assert_reads("key_case = [$K, $L]", &["~the key comes first"]);
    assert_reads("good = [$K, $L]\nbad = [$K, $L]\nugly = [$K, $L]", &["~in turn"; 3]);
    assert_reads(
        "a = [$K, $L]\nb = [$K, $L]\nsolution(*a)\nsolution(b[0], b[1])",
        &["~in turn"; 2],
    );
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
fn code_on_a_literal_is_refused_assumed_or_known() {
    for key in [
        "np.array($K) ^ 1",
        "np.array($K) == 0",
        "np.array($K) & mask",
        "-np.array($K)",
        "$K + more",
        "more + $K",
        "$K[i]",
        "$K[::-1]",
        "np.array($K).T",
        "np.array($K)[:, ::-1]",
        "1 - np.array($K)",
        "~np.array($K, dtype=bool)",
        "(np.array($K)\n  ^ 1)",
    ] {
        assert_reads(&format!("key = {key}\nlock = $L"), &["key is changed by the code"]);
    }
    for (key, assumed) in [
        ("$K.map(row => row.slice(1))", "~`map` at line 1"),
        ("make_key($K)", "~`make_key`"),
        ("np.rot90(np.array($K))", "~`rot90`"),
        ("rotate<vector<int>>($K)", "~`rotate`"),
        ("list(zip(*$K))", "~`zip`"),
        ("[row[:] for row in $K]", "~`in`"),
        ("$K & mask", "~`&`"),
        ("turn ($K)", "~`turn`"),
        ("$K if hard else other", "~`if`"),
        ("$K\n  .reverse()", "~`reverse` at line 2"),
    ] {
        assert_reads(&format!("key = {key}\nlock = $L"), &[assumed]);
    }
    for text in ["run($K, $L)", "solution(*[$K, $L][::-1])", "map(turn, [$K, $L])"] {
        assert_reads(text, &["~leaves the grid as it is written"]);
    }
    for text in [
        "let key = Grid::from_rows(&$K).unwrap();\nlet lock = Grid::from_rows(&$L)?;",
        "key = torch.tensor($K, dtype=torch.int8).tolist()\nlock = json.loads(\"$L\")",
        "key = vector<vector<int>>($K);\nlock = $L;",
        "- key: **$K**\n- lock: `$L`",
        "key = $K / lock = $L -> true",
        "$K + $L",
        "$ $K$, $ $L$",
        "print(lockfit.Key($K).fit(lockfit.Lock($L)))",
        "Key::new(&Grid::from_rows(&$K)?).fit(&Lock::new(&Grid::from_rows(&$L)?))",
        "key = structuredClone($K)\nlock = Object.freeze($L)",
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
