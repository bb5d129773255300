//! Pasted code that calls `solution`.

use crate::run::*;

#[test]
fn a_call_on_literals_is_a_puzzle() {
    for text in [
        "print(solution($K, $L))  # [[1]]",
        "solution(\n  $K,\n  $L,\n)",
        "solution(lock=$L, key=$K)",
        "solution($L, key=$K)",
        "expect(s.solution($K, $L)).toBe(true)",
        "Test 1 - solution($K, $L)",
        "solution(/* key */ $K, /* lock */ $L)",
        "if solution($K, $L) {\n}",
        "print(f\"{solution($K, $L)}\")",
        "solution(np.array($K, dtype=int).tolist(), json.loads(\"$L\"))",
        "solution([\"000\",\n \"100\", \"011\"], listOf(\"111\", \"110\", \"101\"))",
        "s.solution(new int[][]{new int[]{0,0,0}, new int[] {1,0,0}, {0,1,1}}, List.of(List.of(1,1,1), List.of(1,1,0), List.of(1,0,1)));",
    ] {
        assert_reads(text, &["ok"]);
    }
}

#[test]
fn what_stands_around_a_call_is_passed_over() {
    for before in [
        "vector<vector<int>> Lock, Key;\nint main() {\n  cout << ",
        "# lock, key\n",
        "# solution($L, $K)\n/* $K */\n'''\nsolution($L, $K)\n'''\n",
        "print(\"lock 1:\", ",
        "print(\"solution(key, lock) =\", ",
        "print(f\"# {1}\", f'#{2}', ",
        "files = glob(\"tests/*.json\")\n",
        "Write the solution() function.\n",
        "Here is my solution (Python): `solution(key, lock)`, or just solution(a, b).\n",
        "def test_lock():\n    assert ",
        "def solution(key, lock):\n    # 자물쇠를 넓히고, 열쇠를 돌린다\n    return solution(turn(key), lock)\n",
        "bool solution(vector<vector<int>> key, vector<vector<int>> lock); int main() { ",
        "class A {\n  solution(key: number[][], lock: number[][]): boolean {\n  }\n}\n",
        "b = [[0]*(3*n) for _ in range(n // 2)]\nc = [[0 for _ in r] for _ in r]\n",
        "d = [(0,1),(1,0),(0,-1),(-1,0)]\nint board[60][60] = {{0}};\n",
        "key = $L\n0 1\n1 1\n",
        "a = $L\nb = $K\nassert turn($K) == $L\n",
        "key1 = $L\nkey2 = $L\n",
        "int newKey[20][20] = {{0}};\nint newLock[60][60] = { {0, }, };\n",
    ] {
        assert_reads(&format!("{before}solution($K, $L)  # key 1\n"), &["ok"]);
    }
    assert_reads("| lock | key |\n|---|---|\n| $L | $K |\n\nOr:\n\nsolution($K, $L)", &["ok"; 2]);
}

#[test]
fn a_puzzle_that_no_call_takes_gets_an_error_in_its_place() {
    const UNUSED: &str = "no call of solution takes";
    for other in [
        "key2 = $K\nlock2 = $L",
        "lock = $L\nsteps = [[0, 1], [1, 0]]\nkey = $K\nrun(key, lock)",
        "Key: $K\nLock: $L",
        "$K\n$L",
        "cases = [($K, $L)]",
        "for k, l in [($K, $L)]: run(k, l)",
        "case = {'lock': $L, 'key': $K}",
    ] {
        assert_reads(
            &format!("solution($K, $L)\n{other}\nsolution($K, $L)"),
            &["ok", UNUSED, "ok"],
        );
    }
    for (text, outcomes) in [
        ("key = $L\nlock = $K\nkey = $K\nlock = $L\nsolution(key, lock)", [UNUSED, "ok"]),
        ("key1 = $K\nkey2 = $K\nlock1 = $L\nlock2 = $L\nsolution(key1, lock1)", [UNUSED, "ok"]),
        ("a = [($K, $L)]\nfor k, l in a: solution(k, l)\nb = [($K, $L)]", ["ok", UNUSED]),
    ] {
        assert_reads(text, &outcomes);
    }
}

#[test]
fn a_name_stands_for_its_literal() {
    for (text, calls) in [
        ("a = $K\nb = $L\nprint(solution(a, b))\nassert solution(a, b)", 2),
        ("a, b = $L, $K\nif solution(b, a):\n    pass\na = 0", 1),
        ("x = $L\ny = $K\nsolution(y, x)\nx = $K\ny = $L\nsolution(x, y)", 2),
        (
            "vector<vector<int>> b{{1,1,1},{1,1,0},{1,0,1}};\nint a[3][3] = $K;\ncout << solution(a, b);",
            1,
        ),
        ("let b: [[Int]] = $L\nlet a: [[Int]] = $K\nprint(solution(lock: b, key: a))", 1),
        (">>> a = $K\n>>> b = $L as const\n>>> solution(a, b)", 1),
        ("vector<vector<int>> b({{1,1,1},{1,1,0},{1,0,1}});\nauto a = $K;\nsolution(a, b);", 1),
        ("key = $K\nlock = $L\nturn = lambda key: key[::-1]\nsolution(key, lock)", 1),
        ("int[][] a = $K,\n  b = $L;\ns.solution( a,b );", 1),
        ("a = $K  # the key opens the lock\nb =\n  $L\nprint('a and b')\nsolution(a, b)", 1),
        ("def solution(lock, key):\n    pass\nkey = $K\nlock = $L\nsolution(lock, key)", 1),
        ("key = $K\nlock = $L\nconst turn = (key) => {\n  key.pop();\n};\nsolution(key, lock)", 1),
        (
            "key = $K;\nlock = $L;\nstatic int[][] turn(int[][] key)\n{\nkey[0] = 0;\n}\nsolution(key, lock)",
            1,
        ),
        ("void main() {\n\t\tint[][] key = $K;\n  int[][] lock = $L;\nsolution(key, lock);\n}", 1),
        (
            "lock = $L\ndef a():\n  key = $K\n  solution(key, lock)\ndef b():\n  key = $K\n  solution(key, lock)",
            2,
        ),
        (
            "if __name__ == '__main__':\n  key = $K\n  lock = $L\n  solution(key, lock)\n  lock.reverse()",
            1,
        ),
        (
            "test('a', () => {\n  const key = $K\n  const lock = $L\n  expect(solution(key, lock))\n})",
            1,
        ),
        ("key = $K\nlock = $L\nfor _ in range(9):\n  solution(key, lock)", 1),
    ] {
        assert_reads(text, &vec!["ok"; calls]);
    }
}

#[test]
fn a_name_that_may_have_changed_is_refused() {
    for change in [
        "lock[0][0] = 0",
        "lock.reverse()",
        "lock = turn(lock)",
        "lock *= 2",
        "for row in lock: row.reverse()",
        "for i in range(n // 2): lock[i] = 0",
        "int[][] lock = new int[3][3];",
        "if hard: lock = $K",
        "if (hard) lock = $K",
        "alias = lock = $K",
        "lock[0] = $K",
        "other.lock = $K",
        "lock = given || $K",
        "lock = $K * 2",
        "lock = $K\n  .reverse()",
        "print(f'{lock.pop()}')",
        "turn(lock\n)",
    ] {
        let text =
            format!("key = $K\nlock = $L\nsolution(key, lock)\n{change}\nsolution(key, lock)");
        assert_reads(&text, &["ok", "line 4 may change `lock`"]);
    }
    for (text, cause) in [
        ("key = $K\nif hard:\n  lock = $L\nsolution(key, lock)", "a block that has closed"),
        ("key = $K; { lock = $L; } solution(key, lock)", "a block that has closed"),
        ("key = $K;\nif (hard)\nlock = $L;\nsolution(key, lock)", "`lock` is not set"),
        ("key += $K\nlock = $L\nsolution(key, lock)", "`key` is not set"),
        ("print(\"key = $K\")\nlock = $L\nsolution(key, lock)", "`key` is not set"),
        ("'''\nkey = $K\n'''\nlock = $L\nsolution(key, lock)", "`key` is not set"),
        ("key = [[0,0,0],[1,0,0]],[0,1,1]]\nlock = $L\nsolution(key, lock)", "`key` is not set"),
        ("def test():\n    assert solution(a, b)\na = $K\nb = $L", "`a` is not set"),
        ("key = $K\nlock = $L\ndef test(key):\n  solution(key, lock)", "a function's parameter"),
        ("key = $K\nlock = $L\n[solution(key, lock) == 1 for key in keys]", "line 3 may change"),
        ("key = $K\nlock = $L\n[solution(key, lock) for key in keys]", "line 3 may change"),
        (
            "def f():\n  key.pop()\nkey = $K\nlock = $L\nf()\nsolution(key, lock)",
            "line 5 may change",
        ),
        (
            "key = $K\nlock = $L\ndef f():\n  solution(key, lock)\nkey.pop()\nf()",
            "line 5 may change",
        ),
        (
            "key = $K\nlock = $L\nf()\nsolution(key, lock)\nfunction f() { key.pop() }",
            "line 5 may change",
        ),
        ("key = $K\nlock = $L\nf = lambda: solution(key, lock)\nkey = $L", "line 4 may change"),
        ("key = $K\nlock = $L\nf = _ => solution(key, lock)\nkey = $L", "line 4 may change"),
        (
            "key = $K\nlock = $L\nwhile True:\n  solution(key, lock)\n  key = turn(key)",
            "line 5 may change",
        ),
    ] {
        assert_reads(text, &[cause]);
    }
}

#[test]
fn any_other_call_gets_an_error_in_its_place() {
    for (call, cause) in [
        ("solution(turn($K), $L)", "the argument at `turn("),
        ("solution($K, $L[::-1])", "is computed"),
        ("solution($K, np.array($L) ^ 1)", "is computed"),
        ("solution($K, [[1] * 3 for _ in range(3)])", "is computed"),
        ("solution(self.key, self.lock)", "is computed"),
        ("solution(*case)", "is computed"),
        ("solution([], [])", "is computed"),
        ("solution([0, 1, 1, 0], $L)", "one flat list"),
        ("solution(None, $L)", "`None` is not set"),
        ("solution($K)", "two arguments"),
        ("solution($K, $L, 3)", "two arguments"),
        ("solution($K, [[1, 1], [1,", "cut short"),
        ("solution($K, [[1, 2]])", "lock row 1, column 2 is 2"),
        ("solution($L /* lock */, $K /* key */)", "unclear which is the key"),
        ("key = $K\nlock = $L\nsolution(lock, key)", "unclear which is the key"),
    ] {
        assert_reads(&format!("solution($K, $L)\n{call}\nsolution($K, $L)"), &["ok", cause, "ok"]);
    }
}

#[test]
fn a_solution_that_takes_the_lock_first_needs_names() {
    for definition in [
        "def solution(lock, key):\n    pass",
        "def solution(board, key):\n    pass",
        "const solution = (lock, key) => true",
        "solution = lambda lock, key: 1",
        "bool solution(vector<vector<int>> lock,\n  vector<vector<int>> key);",
    ] {
        let text = format!("solution($L, $K)\n{definition}\nsolution(lock=$L, key=$K)");
        assert_reads(&text, &["unclear which is the key", "ok"]);
    }
}

#[test]
fn a_loop_hands_over_each_pair() {
    for text in [
        "cases = [\n  ($K, $L, True),  # one\n  ($K,\n $L, False),\n]\nfor k, l, want in cases:\n  assert solution(k, l) == want",
        "cases = [(1, $K, $L), (2, $K, $L)]\nfor _, a, b in cases: print(solution(a, b))",
        "cases = [($K, $L), ($K, $L)]\nfor i, (k, l) in enumerate(cases, 1):\n  print(i, solution(k, l))",
        "cases = [($K, $L), ($K, $L)]\ndef test():\n  for case in cases:\n    solution(*case)",
        "for lock, key in [($L, $K), ($L, $K)]:\n  solution(key, lock)",
        "const cases = [[$K, $L], [$K, $L]];\nfor (const [k, l] of cases) {\n  solution(k, l);\n}",
        "const cases = [[$K, $L], [$K, $L]];\ncases.forEach(([k, l]) => log(solution(k, l)));",
        "const cases = [[$K, $L], [$K, $L]];\ncases.forEach(([k, l]) => {\n  solution(k, l);\n});",
        "val cases = listOf(Pair($K, $L), Pair($K, $L))\nfor ((k, l) in cases) println(solution(k, l))",
        "let cases = [($K, $L), ($K, $L)]\nfor (k, l) in cases {\n  solution(k, l)\n}",
    ] {
        assert_reads(text, &["ok", "ok"]);
    }
    let each = "\nfor k, l in cases:\n  solution(k, l)";
    for (text, outcomes) in [
        (
            format!("cases = [($K, $L), ($K, turn($L)), ($K, $L)]{each}"),
            &["ok", "not two literals", "ok"][..],
        ),
        (format!("cases = [($K, $L), case(), ($K, $L)]{each}"), &["ok", "the list ends here"]),
        (format!("cases = [($K, $L)] * 2{each}"), &["is not set"]),
        (format!("cases = [($K, $L)]\ncases.pop(){each}"), &["is not set"]),
        (format!("cases = [($K, $L)]{each}\n  k.pop(){each}"), &["ok", "has closed"]),
        ("for k, l in [($K, $L)]:\n  k.pop()\n  solution(k, l)".into(), &["line 2 may change"]),
        ("for k, l in zip([$K, $K], [$L, $L]): solution(k, l)".into(), &["is not set"]),
        ("k = $K\nfor l, _ in [($L, 1)]: solution(k, l)".into(), &["no list of pairs"]),
    ] {
        assert_reads(&text, outcomes);
    }
}

#[test]
fn a_notebook_is_its_code_cells() {
    let cell = |kind: &str, text: &str| serde_json::json!({"cell_type": kind, "source": text});
    let cells = [
        cell("code", "key = $K\nlock = $L"),
        cell("markdown", "Now `lock` stays."),
        cell("code", "%time solution(key, lock)"),
        cell("code", "solution(key, turn(lock))"),
    ];
    let notebook = serde_json::json!({"cells": cells, "nbformat": 4});
    for text in [notebook.to_string(), format!("{notebook:#}")] {
        assert_reads(&text, &["ok", "in cell 4"]);
    }
    assert_reads(r#"{"cells": []}"#, &["no grid in this notebook"]);
}
