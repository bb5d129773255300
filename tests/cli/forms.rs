//! The pasted and rows forms: what is read, and what is refused rather than misread.

use crate::run::*;

#[test]
fn pasted_from_code() {
    for text in [
        "$K\n$L",
        "[$K, $L]",
        "print(solution($K, $L))  # [[1]]",
        "solution(\n  $K,\n  $L,\n)",
        "solution(lock=$L, key=$K)",
        "lock, key = $L, $K",
        "key, lock = (\n$K,\n$L)",
        "const sampleLock = $L; const sampleKey = $K;",
        "let lock: [[Int]] = $L\nlet key: [[Int]] = $K",
        "lock =\n$L\nkey =\n$K",
        "$L  # lock\n$K  # key",
        "# lock\n$L\n# key\n$K",
        "## Lock\n```\n$L\n```\n## Key\n```\n$K\n```",
        "자물쇠: $L\n열쇠: $K",
        "Key and Lock: $K, $L",
        "Given this key, open that lock\n$K\n$L",
        "Lock and Key\n$K\n$L",
        "lockAndKey.solution($K, $L)",
        "lockfit.solve(\n  $K,\n  $L,\n)",
        "{'lock': $L, 'key': $K}",
        "see https://example.org: $K $L",
        "/* key = [[1]] */ lock = np.array($L)\nkey = np.array([[0., 0., 0.], # top\n [1., 0., 0.], [0., 1., 1.],],)",
        "key\u{a0}=\u{a0}((0,\u{a0}0, 0), (True, False, 0), (0, 1, 1))\nlock = $L",
        "vector<vector<int>> lock{{1,1,1},{1,1,0},{1,0,1}};\nvector<vector<int>> key({{0,0,0},{1,0,0},{0,1,1}});",
        "s.solution(new int[][]{new int[]{0,0,0}, new int[] {1,0,0}, {0,1,1}}, List.of(List.of(1,1,1), List.of(1,1,0), List.of(1,0,1)));",
        "def solution(key, lock):\n    return len(key[0]) > f(g(1))\nsolution($K, $L)",
    ] {
        assert_reads(text, &["ok"]);
    }
    assert_reads("tests = [\n  ($K, $L, True),\n  ($K,\n   $L, True),\n]", &["ok", "ok"]);
    assert_reads("key1 = $K\nlock1 = $L\nlock2 = $L\nkey2 = $K\nsolution($K, $L)", &["ok"; 3]);
}

#[test]
fn pasted_from_tables() {
    for text in [
        "id\tlock\tnote\tkey\n#1\t$L\tthe key // x\t$K\n\n#2\t$L\t\t$K",
        "Results\n\nLock;Key;\n\"$L\";\"$K\";\n;;\n\"$L\";\"$K\";",
        "| **lock** (N x N) | `key` |\n|:--|--:|\n| $L | $K |\n| $L | $K |",
        "key_id,lock,key\n1,\"$L\",\"$K\"\nkey_id,lock,key\n2,\"[[1,1,1],\n[1,1,0],\n[1,0,1]]\",\"$K\"",
        "\"$K\",\"$L\",\n\"$K\",\"$L\",",
        "| lock | $L |\n| key | $K |\n| lock | $L |\n| key | $K |",
    ] {
        assert_reads(text, &["ok", "ok"]);
    }
}

#[test]
fn grids_are_never_paired_across_records() {
    let lone = "with no";
    assert_reads(
        "key,lock\n\"$K\",\n,\"$L\"\nn/a,n/a\n\"$K\",\"$L\"",
        &[lone, lone, "no grid", "ok"],
    );
    assert_reads("| $K | |\n| | $L |", &[lone, lone]);
    assert_reads("\"$K\",\n\"$K\",", &[lone, lone]);
    assert_reads("$K\t$L\n$K\n$L\n$K\t$L", &["ok", lone, lone, "ok"]);
    assert_reads("$K,$L\n$K,\n,$L\n$K,$L", &["ok", lone, lone, "ok"]);
    assert_reads("{'key': $K}\n{'lock': $L}", &[lone, lone]);
    assert_reads("[($K,), ($L,)]", &[lone, lone]);
    assert_reads("key,lock\n\"[[0,0\",\"$L\"\n\"$K\",\"$L\"", &["cut short", "ok"]);
    assert_reads("$K $L $K\n$K $L", &["do not pair up", "ok"]);
}

#[test]
fn pasted_text_that_would_take_a_guess() {
    assert_reads("$K\n$L\n$K", &["these 3 grids do not pair up"]);
    assert_reads("key = $K", &["a key with no lock"]);
    assert_reads("key = $K\nkey = $K\nlock = $L", &["a key with no lock", "ok"]);
    assert_reads("key = $K\nlock = $L\nlock = $L\nkey = $K\nlock = $L", &["do not pair up"]);
    assert_reads("opens_lock = run($K, $L)", &["unclear which is the key"]);
    assert_reads("the big lock,the small key\n$L,$K", &["unclear which is the key"]);
    assert_reads("key = [[0,0,0]] * 3\nlock = $L", &["repeated with *"]);
    assert_reads("key = 3 * [[0,0,0]]\nlock = $L", &["repeated with *"]);
    assert_reads("key = [[0,,0]]\nlock = $L", &["column 2 is empty"]);
    assert_reads("key = [[x,0]]\nlock = $L", &["column 1 is x"]);
    assert_reads("key = [[0,0,0],[1,0,0]],[0,1,1]]\nlock = $L", &["another of its rows follows"]);
    assert_reads("$K\n$L\nx = [0,0,0],[1,0,0]]\n$L", &["ok", "no brackets around"]);
    assert_reads("$K\n$L\n$K\n[[1,1],[1,\n$K\n$L", &["ok", "the file ends here"]);
    assert_reads("key = $K\nlock = [[1,1,1],]1,1,0],[1,0,1]]", &["another of its rows follows"]);
    assert_reads("key = $K\nlock = [[1,1,1]],1,1,0],[1,0,1]]", &["another of its rows follows"]);
    assert_reads("nothing to see (really)", &["there is no grid"]);
}

#[test]
fn known_code_leaves_a_literal_plain() {
    for text in [
        "expect(solution($K, $L)).toBe(true)",
        "key = np.array($K).astype(int)\nlock = copy.deepcopy($L)",
        "Test 1 - solution($K, $L)",
        "Test 1 - ($K, $L)",
        "The key is $K.The lock is $L.",
        "$K$L",
    ] {
        assert_reads(text, &["ok"]);
    }
}

#[test]
fn a_flat_list_is_not_a_grid() {
    let flat = "[0,0,0,1,0,0,0,1,1]";
    for key in [flat, &format!("np.array({flat}).reshape(3, 3)"), "((0, 1))"] {
        let output = lockfit(&["solve", "--key", key, "--lock", LOCK], "");
        assert!(output.status == 2 && output.stdout.contains("key is one flat list"), "{output:?}");
    }
    assert_reads(&format!("{flat}\n\n{flat}"), &["key is one flat list"]);
    for one_row in ["[[1, 1]]", "([1, 1],)", "listOf(listOf(1, 1))", "1,1"] {
        let output = lockfit(&["solve", "--brief", "--key", one_row, "--lock", "00"], "");
        assert_eq!(output.stdout, "true\n", "{one_row}");
    }
}

/// `$k` and `$l` stand for the sample's rows, with `separator` between the cells.
#[track_caller]
fn assert_reads_rows(text: &str, separator: &str, expected: &[&str]) {
    let rows =
        |grid: &str| grid.trim_matches(['[', ']']).replace("],[", "\n").replace(',', separator);
    assert_reads(&text.replace("$k", &rows(KEY)).replace("$l", &rows(LOCK)), expected);
}

#[test]
fn rows_as_people_save_them() {
    for separator in ["", " ", "  ", "\t", ",", ", ", ";"] {
        for text in [
            "$k\n\n$l",
            "\n\n$k \n \t\n\n$l\n\n",
            "Lock and Key (3x3), puzzle 1\n$k\n,,\n$l\n# the end",
            "Puzzle 1\n3 3\n$k\n$l",
            "3 3\n\n$k\n\n$l",
            "LOCK:\n$l\nKey 1\n$k",
            "# lock\n$l\n# key\n$k",
            "[lock]\n\n$l\n\n[key]\n\n$k",
            "```\n$k\n-----\n$l\n```",
            "a,b,c\n$k\n\nc0,c1,c2\n$l",
        ] {
            assert_reads_rows(text, separator, &["ok"]);
        }
        assert_reads_rows("3 3\n$k\n$l\n3 3\n$k\n$l", separator, &["ok", "ok"]);
    }
    assert_reads(
        "[0, 0, 0]\n[1, 0, 0]\n[0, 1, 1]\n\n\"1\",\"1\",\"1\",,\nTRUE,1.0,0,,\n1,0,1 # last",
        &["ok"],
    );
    let doubled = "000\r\r\n100\r\r\n011\r\r\n\r\r\n111\r\r\n110\r\r\n101\r\r\n";
    assert_eq!(lockfit(&["solve"], doubled).stdout, OPENS);
    let cp949 = b"\xc0\xda\xb9\xb0\xbc\xe8\n111\n110\n101\n\xbf\xad\xbc\xe8\n000\n100\n011";
    assert_eq!(lockfit(&["solve"], cp949).stdout, OPENS);
}

#[test]
fn rows_that_would_take_a_guess() {
    for (text, cause) in [
        ("$k\n$l", "only one grid"),
        ("$k\n\n$l\n\n$k", "do not pair up"),
        ("$k\n\n$l\n\n1\n\n$k\n\n$l\n\n0", "may be an expected answer"),
        ("0 0\n\n0 1\n\n1 1\n\n1 0", "every row stands alone"),
        ("O 0 0\n$k\n\n$l", "row 1, column 1 is O"),
        ("nan nan 0\n$k\n\n$l", "row 1, column 1 is nan"),
        ("０ ０ ０\n$k\n\n$l", "row 1, column 1 is ０"),
        ("key: 0 0 0\n$k\n\n$l", "is key:"),
        ("key: 000\n$k\n\n$l", "is key:"),
        ("$k\n? ? ?\n\n$l", "line 4 is not a row"),
        ("$k\n# more\n$k\n\n$l", "line 4 is not a row"),
        ("0,,1\n\n$l", "column 2 is empty"),
        ("0,1\n,0,1\n\n$l", "starts in another column"),
        ("0,0;1,0\n\n$l", "is 0,0"),
        ("01 10\n\n$l", "is 01"),
        ("3 4\n$k\n$l", "not what the line of sizes says"),
        ("3 3\n$k", "promises a grid"),
        ("2 3\n$l\n1 1\n1 0", "larger grid comes first"),
        ("A hard lock\n$k\n\n$l", "unclear which is the key"),
        ("key\nlock\n$k\n\n$l", "no rows under it"),
    ] {
        assert_reads_rows(text, " ", &[cause]);
    }
}

#[test]
fn a_line_of_sizes_starts_a_puzzle() {
    assert_reads_rows("$k\n\n3 3\n$k\n$l", " ", &["only one grid", "ok"]);
    let records = records_from(&b"1\n\n0\n\n2 3\n2 3\n"[..], None);
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.line)), [1, 5]);
}

#[test]
fn a_count_of_puzzles_is_passed_over_if_it_is_right() {
    let puzzle = "3 3\n$k\n$l\n";
    for count in [1, 2, 10] {
        assert_reads_rows(&format!("{count}\n{}", puzzle.repeat(count)), " ", &vec!["ok"; count]);
    }
    assert_reads_rows(&format!("3\n{puzzle}"), " ", &["column 1 is 3", "ok"]);
}

#[test]
fn the_arguments_of_solution_outrank_the_words_around_it() {
    for before in [
        "vector<vector<int>> Lock, Key;\nint main() {\n  cout << ",
        "let lock, key;\n",
        "# lock, key\n",
        "# 자물쇠\n",
        "print(\"lock 1:\", ",
        "print(f\"# {1}\", f'#{2}', ",
        "files = glob(\"tests/*.json\")\n",
        "def test_lock():\n    assert ",
        "def solution(key, lock):\n    # 자물쇠를 넓히고, 열쇠를 돌린다\n    global lock, key\n    for a, b in x:\n        pass\n",
        "b = [[0]*(3*n) for _ in range(3*n)]\nc = [[0 for _ in r] for _ in r]\n",
        "d = [(0,1),(1,0),(0,-1),(-1,0)]\nint board[60][60] = {{0}};\n",
    ] {
        assert_reads(&format!("{before}solution($K, $L)  # key 1\n"), &["ok"]);
    }
    assert_reads(
        "| lock | key |\n|---|---|\n| $L | $K |\n\nOther:\n\nsolution($K, $L)",
        &["ok", "ok"],
    );
    assert_reads("solution($L /* lock */, $K /* key */)", &["ok"]);
    assert_reads("def solution(lock, key):\n    pass\nsolution($L, $K)", &["unclear"]);
}

#[test]
fn a_call_is_a_record() {
    let lone = "with no";
    assert_reads(
        "solution($K,$L)\nsolution([],[])\nsolution($K,$L)",
        &["ok", "not lists of lists", "ok"],
    );
    assert_reads("solution($K,[])\nsolution([],$L)", &[lone, lone]);
    assert_reads("lock=$L\nsolution($K,lock)\nsolution($K,lock)", &["ok"; 2]);
    assert_reads("dict(key=$K)\ndict(lock=$L)", &[lone, lone]);
    assert_reads("key = $K\nsolution(key, old)\nlock = $L", &["~`key` at line 2"]);
}

#[test]
fn it_takes_two_names_to_put_the_lock_first() {
    for text in [
        "lock1,\"$K\",\"$L\"",
        "cases = {\"lock1\": ($K, $L)}",
        "Lock 1:\n$K\n$L",
        "key\nlock\n$K\n$L",
        "# lock first\n$L\n$K",
        "lock\nkey\n$L\n$K",
        "@parametrize(\"lock,key,expected\", [\n ($L, $K, True),\n])",
        "for lock, key in [($L, $K)]:",
        "cases = [\n # lock, key, result\n ($L, $K, True),\n]",
        "lock  key  result\n$L  $K  true",
        "lock #,key,lock\n3,\"$K\",\"$L\"",
        "key #,lock,key\n3,\"$L\",\"$K\"",
    ] {
        assert_reads(text, &["unclear which is the key"]);
    }
    for text in [
        "val (lock, key) = Pair($L, $K)",
        "const [lock, key] = [$L, $K];",
        "solution(\n  /* lock */ $L,\n  /* key */ $K\n)",
        "solution(/* key */ $K, /* lock */ $L)",
        "a = $L\nb = $K\nsolution(key=b, lock=a)",
        "$L (lock)\n$K (key)",
        "mylock1 = $L\nmykey1 = $K",
        "l = $L\nk = $K",
        "def solution(a, b):\n    pass\na = $L\nb = $K\nsolution(b, a)",
        "def solution(a, b):\n    pass\nb1 = $L\na1: Grid = $K\nprint(solution(a1, b1))",
        "int[][] l = $L;\nint k[][] = $K;\ns.solution( k,l );",
        "lock(int[][])\tkey(int[][])\tReturn\n$L\t$K\ttrue",
        "$L <- lock\n$K <- key",
    ] {
        assert_reads(text, &["ok"]);
    }
    assert_reads_rows("L\n$l\n\nK\n$k", " ", &["ok"]);
    assert_reads_rows("Lock 1\n$k\n\n$l", " ", &["unclear"]);
    assert_reads_rows("lock, key\n$l\n\n$k", " ", &["unclear"]);
    assert_reads("111 # lock\n110\n101\n\n000 # key\n100\n011", &["ok"]);
}

#[test]
fn keys_are_not_paired_with_keys() {
    assert_reads("ks = [$K, $K]\nlock = $L", &["a list of keys"]);
    assert_reads(
        "key,turned,lock,board\n\"$K\",\"$K\",\"$L\",\"$L\"",
        &["more grids than its header"],
    );
    assert_reads("MOVES = $K\nDIAGONALS = $K\nkey = $K\nlock = $L", &["name all or none"]);
    assert_reads_rows("lock\n$l\nkey\n$k\n\n$l\n\n$k", " ", &["name all or none"]);
    assert_reads("keys = [$K, $K]\nlocks = [$L, $L]", &["a list of keys"]);
    assert_reads("key = $K\nlocks = [$L, $L, $L]", &["a list of keys"]);
    assert_reads("key,\"$K\",\"$K\"\nlock,\"$L\",\"$L\"", &["unclear", "unclear"]);
    assert_reads("key\n000\n\n100\n011\nlock\n111\n\n110\n101", &["unclear", "unclear"]);
}

#[test]
fn a_damaged_extra_grid_is_reported_at_its_own_line() {
    let records =
        records_from(&b"key,lock\n[[1]][[1]]],[[[1"[..], Some(lockfit::cli::input::Form::Pasted));
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.line)), [2]);
}

#[test]
fn no_puzzle_or_row_is_dropped() {
    for text in [
        "C#,\"$K\",\"$L\"\nJava,\"$K\",\"$L\"",
        "id,key,lock\n#a,\"$K\",\"$L\"\nb,\"$K\",\"$L\"",
        "id,key,lock,note\n1,\"$K\",\"$L\",\"two\nlines, here\"\n2,\"$K\",\"$L\",x",
        "lock,key,lock2,key2\n\"$L\",\"$K\",\"$L\",\"$K\"",
        "key\tlock\n$K\t$L\n\nlock\n$L\nkey\n$K",
    ] {
        assert_reads(text, &["ok", "ok"]);
    }
    assert_reads("key|lock\n?|?\n[0],[1]|\n$K|$L", &["no grid", "no brackets around", "ok"]);
    assert_reads("key,lock\nn/a,n/a\n\"$K\",\"$L\"", &["no grid", "ok"]);
    assert_reads_rows(&"$k\n\n$l\n\nresult\ntrue\n\n".repeat(2), " ", &["ok", "ok"]);
    assert_reads_rows(
        "$k\n\nThe lock is: 1 1 1\n1 1 0\n1 0 1",
        " ",
        &["may start in the line above"],
    );
    assert_reads("key: 01\n11\n\nlock: 10\n00", &["may start in the line above"]);
    assert_reads(
        "key = $K\nlock = [[1,1,1]]\n [1,1,0]\n [1,0,1]]",
        &["another of its rows follows"],
    );
    assert_reads("key = [0,0,0],[[1,0,0],[0,1,1]]\nlock = $L", &["no brackets around"]);
}
