//! Pasted text with no call: labels, tables, and grids that pair up in order.

use lockfit::cli::input::{Input, Parser, Record, Wanted};

use crate::run::*;

#[test]
fn unnamed_grids_pair_up_key_first() {
    for text in [
        "$K\n$L",
        "$K$L",
        "$K,\n$L",
        "[$K, $L]",
        "a = $K\nb = $L",
        "block = $K\nboard = $L",
        "block = $K\nlock = $L",
        "Test 1 - ($K, $L)",
        "Key and Lock: $K, $L",
        "Given this key, open that lock\n$K\n$L",
        "Lock and Key\n$K\n$L",
        "자물쇠와 열쇠\n$K / $L",
        "Lock/Key test data\n\n$K\n$L",
        "see https://example.org: $K $L",
        "key & lock \\\\\n$K & $L \\\\",
        "$ $K$, $ $L$",
        "<td>$K</td><td>$L</td>",
        "\x1b[1m$K\x1b[0m\n\x1b[1m$L\x1b[0m",
        "d = [(0, 1), (1, 0)]\n$K, $L",
        "a stray \0\n$K $L\n\0\0\0",
    ] {
        assert_reads(text, &["ok"]);
    }
    for text in [
        "tests = [\n  ($K, $L, True),\n  ($K,\n   $L, True),\n]",
        "[{'input': [$K, $L]}, {'input': [$K, $L]}]",
        "\"$K\",\"$L\",\n\"$K\",\"$L\",",
        "   key  lock\n0  $K  $L\n1  $K  $L",
        "$K\n$L\n$K\n$L",
    ] {
        assert_reads(text, &["ok", "ok"]);
    }
}

#[test]
fn two_labels_settle_the_order() {
    for text in [
        "lock, key = $L, $K",
        "const sampleLock = $L; const sampleKey = $K;",
        "let lock: [[Int]] = $L\nlet key: [[Int]] = $K",
        "int lock[3][3] = $L;\nint key[3][3] = $K;",
        "vector<vector<int>> lock{{1,1,1},{1,1,0},{1,0,1}};\nvector<vector<int>> key = $K;",
        "String[] lock = {\"111\", \"110\", \"101\"};\nkey = ('000', '100', '011')",
        "lock =\n$L\nkey =\n$K",
        "l = $L\nk = $K",
        "Input: lock = $L, key = $K",
        "lock = $L / key = $K -> true",
        "{'lock': $L, 'key': $K}",
        "dict(lock=$L, key=$K)",
        "- lock: **$L**\n- key: `$K`",
        "자물쇠: $L\n열쇠: $K",
        "lock (3x3): $L\nkey (3x3): $K",
        "The lock is $L. The key is $K.",
        "/* lock */ $L, /* key */ $K",
        "$L  # lock\n$K  # key",
        "$L (lock)\n$K (key)",
        "$L <- lock\n$K <- key",
        "$L is the lock, $K is the key.",
        "# lock\n$L\n# key\n$K",
        "## Lock\n```\n$L\n```\n## Key\n```\n$K\n```",
        "| lock | $L |\n| key | $K |",
        "\x1b[32mlock:\x1b[0m $L\n\x1b[1;32mkey\x1b[0m = $K",
        "key\u{a0}=\u{a0}((0,\u{a0}0, 0), (True, False, 0), (0, 1, 1))\nlock = $L",
        "/* key = [[1]] */ lock = np.array($L)\nkey = np.array([[0., 0., 0.], # top\n [1., 0., 0.], [0., 1., 1.],],)",
        "key = np.array($K).astype(int)\nlock = copy.deepcopy($L)",
        "key = torch.tensor($K, dtype=torch.int8).tolist()\nlock = json.loads(\"$L\")",
        "q = deque([(0, 0)])\nfor d in [[0, 1], [1, 0]]:\n  pass\nblock = $L\nkey = $K\nlock = $L",
        "key = $K\nlock = $L\nIt prints\n0 1\n1 1",
    ] {
        assert_reads(text, &["ok"]);
    }
    assert_reads("key1 = $K\nlock1 = $L\nlock2 = $L\nkey2 = $K", &["ok"; 2]);
}

#[test]
fn a_table_is_read_by_its_columns() {
    for text in [
        "id\tlock\tnote\tkey\n#1\t$L\tthe key // x\t$K\n\n#2\t$L\t\t$K",
        "Results\n\nLock;Key;\n\"$L\";\"$K\";\n;;\n\"$L\";\"$K\";",
        "| **lock** (N x N) | `key` |\n|:--|--:|\n| $L | `$K` |\n| $L | $K |",
        "| input_lock | input_key |\n| $L | $K |\n\n| key | lock |\n| $K | $L |",
        "key_id,lock,key\n1,\"$L\",\"$K\"\nkey_id,lock,key\n2,\"[[1,1,1],\n[1,1,0],\n[1,0,1]]\",\"$K\"",
        "lock,key\n$L,$K\n$L, $K",
        "lock(int[][])\tkey(int[][])\tReturn\n$L\t$K\ttrue\n$L\t$K\ttrue",
        "key\tlock\n$K\t$L\n\nlock\n$L\nkey\n$K",
    ] {
        assert_reads(text, &["ok", "ok"]);
    }
    assert_reads(
        "key|lock\n?|?\n[0],[1]|\n$K|\n$K|$L",
        &["key is ?", "key is", "has no lock", "ok"],
    );
    assert_reads("|key|turned|lock|\n|$K|$K|$L|", &["more grids than its header"]);
}

#[test]
fn an_id_is_copied_or_refused() {
    for (text, ids) in [
        ("| id | key | lock |\n| 7 | $K | $L |\n| b | $K | $L |", ["\"7\"", "\"b\""]),
        ("id,key,lock\n7,$K,$L\nb,$K,$L", ["\"7\"", "\"b\""]),
        ("  id  key  lock\n0  7  $K  $L\n1  b  $K  $L", ["\"7\"", "\"b\""]),
        ("[dict(id=7, key=$K, lock=$L), dict(key=$K, lock=$L, id='b')]", ["7", "\"b\""]),
        (
            "[[case]]\nid = 7\nkey = $K\nlock = $L\n[[case]]\nid = 'b'\nkey = $K\nlock = $L",
            ["7", "\"b\""],
        ),
        ("id  key  lock\n7  $K  $L\nb  $K  $L", ["\"7\"", "\"b\""]),
        (
            "- id: 7\n  key: $K\n  lock: $L\n- id: b 2 # new\n  key: $K\n  lock: $L",
            ["7", "\"b 2\""],
        ),
        ("- key: $K\n  lock: $L\n  id: '7'\n- lock: $L\n  key: $K\n  id: b", ["\"7\"", "\"b\""]),
        ("[{'id': 7, 'key': $K, 'lock': $L},\n {key: $K, lock: $L, id: \"b\"}]", ["7", "\"b\""]),
        (
            "```\n[\n{\"id\": 7, \"key\": $K, \"lock\": $L},\n{\"id\": \"b\", \"key\": $K, \"lock\": $L}\n]\n```",
            ["7", "\"b\""],
        ),
    ] {
        assert_reads(text, &["ok", "ok"]);
        let records = records_from(expand(text).as_bytes(), None);
        assert_eq!(
            Vec::from_iter(records.iter().map(|it| it.id.as_deref())),
            ids.map(Some),
            "{text}"
        );
    }
    for text in [
        "key: $K\nlock: $L\nid: 2\nkey: $K\nlock: $L",
        "- key: $K\n  lock: $L\n  author:\n    id: 9",
        "{id: 1, input: {key: $K, lock: $L}}",
    ] {
        assert_reads(text, &["which puzzle this id is of"]);
    }
}

#[test]
fn words_that_may_put_the_lock_first_are_refused() {
    for text in [
        "---\ntags: [kakao, lock, key]\n---\n$L, $K",
        "Lock first, then key\n\n$L\n$K",
        "The order is lock and key.\n$L\n$K",
        "The lock comes first:\n\n```\n$L\n$K\n```",
        "$L\n$K\nThe second is the key.",
        "A hard lock\n$L\nand its only key\n$K",
        "$K  # opens the lock\n$L  # fits the key",
        "<tr>\n<th>Lock</th>\n<th>Key</th></tr>\n<tr><td>$L</td><td>$K</td></tr>",
        "Lock & Key \\\\\n$L & $K \\\\",
        "lock  key  result\n$L  $K  true",
        "cases = [\n # lock, key, result\n ($L, $K, True),\n]",
        "mylock = $L\nmykey = $K",
        "lockgrid,keygrid\n\"$L\",\"$K\"",
        "board = $L\nkey = $K",
        "board, key = $L, $K",
        "Lock 1:\n$K\n$L",
        "key\nlock\n$K\n$L",
        "key\n$K\n$K",
    ] {
        assert_reads(text, &["unclear which is the key"]);
    }
    for text in ["a = $L\nb = $K\nrun(b, a)", "cases = [($L, $K)]\n\nfor b, a in cases: run(a, b)"]
    {
        assert_reads(text, &["in any order"]);
    }
    assert_reads("$K $L\n\nlock key\n$L $K\n\n$L $K", &["ok", "line 3 may put", "line 3 may put"]);
}

#[test]
fn grids_are_never_paired_across_records() {
    let lone = "with no";
    for text in [
        "| $K | |\n| | $L |",
        "\"$K\",\n\"$K\",",
        "$K True\n$K False",
        "0  $K\n1  $K",
        "{'key': $K}\n{'lock': $L}",
        "[($K, None), (None, $L)]",
        "<tr><td>$K</td></tr>\n<tr><td>$L</td></tr>",
    ] {
        assert_reads(text, &[lone, lone]);
    }
    assert_reads("$K\t$L\n$K\n$L\n$K\t$L", &["ok", lone, lone, "ok"]);
    assert_reads("- key: $K\n  lock: null\n- key: null\n  lock: $L", &["is missing"; 2]);
    assert_reads("$K $L $K\n$K $L", &["do not pair up", "do not pair up", "ok"]);
}

#[test]
fn keys_are_paired_only_with_their_own_locks() {
    for (text, cause) in [
        ("$K\n$L\n$K", "these 3 grids do not pair up"),
        ("key = $K\nkey = $K\nlock = $L\nlock = $L", "do not pair up"),
        ("key = $K\nlock = $L\n$K\n$L", "name all or none"),
        ("key1 = $K\nlock2 = $L\nkey2 = $K\nlock1 = $L", "beside its own lock"),
        ("key_a = $K\nlock_b = $L\nkey_b = $K\nlock_a = $L", "beside its own lock"),
        ("keys = [$K, $K]\nlocks = [$L, $L]", "do not pair up"),
        ("{'keys': [$K, $K], 'locks': [$L, $L]}", "do not pair up"),
    ] {
        assert_reads(text, &[cause, cause]);
    }
    assert_reads("a1 = ($K, $K)\na2 = ($L, $L)", &["lists of keys and of locks"]);
}

#[test]
fn a_literal_with_code_on_it_is_refused() {
    for key in [
        "np.array($K) ^ 1",
        "np.array($K) == 0",
        "np.array($K) // 2",
        "$K & mask",
        "$K | mask",
        "$K + more",
        "$K * 3",
        "$K[::-1]",
        "np.array($K).T",
        "$K.map(row => row.slice(1))",
        "$K if hard else other",
        "$K\n  .reverse()",
        "-np.array($K)",
        "3 * $K",
        "1 - np.array($K)",
        "~np.array($K, dtype=bool)",
        "(np.array($K)\n  ^ 1)",
        "np.rot90(np.array($K))",
        "rotate<vector<int>>($K)",
        "turn ($K)",
        "list(zip(*$K))",
        "[row[:] for row in $K]",
        "[[0] * 3 for _ in range(3)]",
        "$K\nkey[0][0] = 1",
        "$K\nkey = turn(key)",
    ] {
        for name in ["key", "my_key"] {
            let text = format!("key = {key}\nlock = $L").replace("key", name);
            let records = records_from(expand(&text).as_bytes(), None);
            assert!(!records.is_empty() && records.iter().all(|it| it.puzzle.is_err()), "{text}");
        }
    }
    for text in ["run($K, $L)", "map(turn, [$K, $L])", "[$K, $L][::-1]"] {
        assert_reads(text, &["changed by the code"]);
    }
}

#[test]
fn a_damaged_literal_keeps_its_place() {
    for (key, cause) in [
        ("[[0,,0]]", "column 2 is empty"),
        ("[[x,0]]", "column 1 is x"),
        ("['0x0', '100']", "key row 1, column 2 is x"),
        ("[[0,0,0],[1,0,0]]\n [0,1,1]", "the brackets around it"),
        ("[[0,0,0],[1,0,0]...]", "where a row or its end should be"),
    ] {
        assert_reads(&format!("key = {key}\nlock = $L\nkey = $K\nlock = $L"), &[cause, "ok"]);
    }
    for lock in [
        "[[1,1,1],]1,1,0],[1,0,1]]",
        "[[1,1,1]],1,1,0],[1,0,1]]",
        "[1,1,1],[[1,1,0],[1,0,1]]",
        "[1,1,1],[1,1,0]]",
        "[[1,1],[1,",
    ] {
        for text in [format!("key = $K\nlock = {lock}"), format!("$K\n{lock}\n$K\n{lock}")] {
            let records = records_from(expand(&text).as_bytes(), None);
            assert!(!records.is_empty() && records.iter().all(|it| it.puzzle.is_err()), "{text}");
        }
    }
}

#[test]
fn text_without_a_puzzle_says_what_it_lacks() {
    assert_reads("nothing to see (really)", &["there is no grid"]);
    assert_reads("key = $K", &["a key with no lock"]);
    assert_reads("x = 1\n# key = $K\n/* lock = $L */", &["in comments"]);
    assert_reads("$K\n\n111\n110\n101\n\n$K\n\n111\n110\n101", &["keep to one form"]);
}

#[test]
fn a_flat_list_is_not_a_grid() {
    let flat = "[0,0,0,1,0,0,0,1,1]";
    for key in [flat, "((0, 1))"] {
        let output = lockfit(&["solve", "--key", key, "--lock", LOCK], "");
        assert!(output.status == 2 && output.stdout.contains("key is one flat list"), "{output:?}");
    }
    assert_reads(&format!("{flat}\n\n{flat}"), &["key is one flat list"]);
    for one_row in ["[[1, 1]]", "([1, 1],)", "listOf(listOf(1, 1))", "1,1"] {
        let output = lockfit(&["solve", "--brief", "--key", one_row, "--lock", "00"], "");
        assert_eq!(output.stdout, "true\n", "{one_row}");
    }
}

#[test]
fn a_file_that_is_not_text_is_not_searched() {
    let literals = expand("\n$K $L\n");
    for start in [&b"PAR1\x15\0\x04"[..], b"\x89PNG\r\n\x1a\n\0\0", b"\x01\0\x02"] {
        for flags in [&["solve"][..], &["solve", "--form", "pasted"]] {
            let output = lockfit(flags, [start, literals.as_bytes()].concat());
            assert!(output.stdout.lines().all(|it| it.contains("not a text file")), "{output:?}");
            assert_eq!(output.status, 2);
        }
    }
}

#[test]
fn memory_is_at_most_four_times_the_text() {
    for (start, record, end) in [
        ("", "$K $L\n", ""),
        ("", "solution($K, $L)\n", ""),
        ("", "a$N = $K\nb$N = $L\nsolution(a$N, b$N)\n", ""),
        ("", "- id: $N\n  key: $K\n  lock: $L\n", ""),
        ("cases = [\n", "($K, $L),\n", "]\nfor k, l in cases: solution(k, l)"),
    ] {
        let records = (0..40_000).map(|it| expand(record).replace("$N", &it.to_string()));
        let (text, mut count) = ([start, &String::from_iter(records), end].concat(), 0);
        let memory = allocation_counter::measure(|| {
            let mut input = Input::new(Box::new(text.as_bytes()), None, Wanted::Puzzles);
            let each = |record: Record<()>| record.puzzle.map(|()| count += 1);
            input.for_each(&mut Parser::new(None), |_, _| Some(()), each).unwrap();
        });
        // Besides a mebibyte of buffers.
        let times = (memory.bytes_max - (1 << 20)) as f64 / text.len() as f64;
        assert!(count == 40_000 && times < 4.0, "{record}: {times}");
    }
}
