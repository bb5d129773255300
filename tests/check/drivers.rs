//! Each language's driver, with the real toolchain.

use std::fs;

use crate::run::{Desk, Run, check_file as check, solution};

/// 자물쇠 in CP949.
const KOREAN: &[u8] = b"\xc0\xda\xb9\xb0\xbc\xe8";

/// The untidy solution passes, also with a Korean comment in CP949, CRLF and an awkward name.
fn assert_untidy_passes(file: &str, comment: &str) {
    let source = fs::read_to_string(solution(&format!("right/{file}"))).unwrap();
    let source = source.replace('\n', "\r\n");
    let parts: Vec<_> = source.split("자물쇠와열쇠").map(str::as_bytes).collect();
    let source = [comment.as_bytes(), KOREAN, b"\r\n", &parts.join(KOREAN)].concat();
    let run = check(&format!("자물쇠 '$(와)' 열쇠; {file}"), source);
    run.assert(0, &["Passed"]);
    assert!(!run.out.contains("fresh process"), "state was kept between cases: {}", run.out);
}

#[test]
#[ignore = "needs python3"]
fn python() {
    assert_untidy_passes("untidy.py", "# coding: cp949 ");
    let with_body = |body| check("a.py", format!("def solution(key, lock):\n    {body}\n"));
    with_body("return key[3]").assert(1, &["crashed", "\"a.py\", line 2", "IndexError"]);
    with_body("__import__('sys').setrecursionlimit(9999); return solution(key, lock)")
        .assert(1, &["RecursionError"]);
    with_body("print(True)").assert(1, &["answered None"]);
    with_body("__import__('os')._exit(0)").assert(1, &["crashed", "exit status: 0"]);
    with_body("return (").assert(2, &["does not load", "SyntaxError"]);
    check("a.py", "import no_such\ndef solution(k, l): pass").assert(2, &["no_such"]);
    check("a.py", "def solution(k, l): return no_such.f()\nimport no_such").assert(2, &["module"]);
    with_body("import no_such").assert(2, &["no_such", "(Python 3."]);
    with_body("return __import__('math').not_yet(1)").assert(2, &["not_yet", "(Python 3."]);
    with_body("return len(key).append(1)").assert(1, &["AttributeError"]);
    check("a.py", "def solution(k, l): return True\nbreak").assert(2, &["SyntaxError", "line 2"]);
    check("a.py", "def solution(n): pass").assert(2, &["no function solution(key, lock)"]);
    check("a.py", "answer = 1").assert(2, &["no function solution"]);

    let flood = Desk::with("a.py", "def solution(key, lock):\n    while True: print('true')\n");
    flood
        .run(&["check", "a.py", "--timeout", "0.1"])
        .assert(1, &["no answer within 0.1 s", "it printed:\n  true"]);
}

#[test]
#[ignore = "needs python3"]
fn python_without_fork_still_gives_each_case_fresh_globals() {
    let desk = Desk::with("sitecustomize.py", "import os\ndel os.fork");
    let mut command = desk.command(&["check", &solution("right/untidy.py"), "--budget", "0.5"]);
    let run = desk.finish(command.env("PYTHONPATH", desk.path("")));
    run.assert(0, &["Passed"]);
    assert!(!run.out.contains("fresh process"), "{}", run.out);
}

#[test]
#[ignore = "needs python3"]
fn python_methods_are_found() {
    for method in
        ["def solution(self, k, l)", "def solution(k, l)", "@staticmethod\n def solution(k, l)"]
    {
        check("a.py", format!("class A:\n {method}: return 'found'\nA().oops"))
            .assert(1, &["'found'"]);
    }
    let needy = "class A:\n def __init__(self, n): pass\n def solution(self, k, l): pass";
    check("a.py", needy).assert(2, &["no function", "__init__"]);
}

#[test]
#[ignore = "needs python3 and node"]
fn a_failing_trial_is_a_crash_but_a_failing_setup_is_not() {
    let python = |rest| check("a.py", format!("def solution(k, l): return n\n{rest}"));
    python("n = solution(1, 2)").assert(1, &["crashed", "NameError"]);
    python("m = int(input())").assert(1, &["crashed", "NameError"]);
    python("n = int(input())").assert(2, &["does not load", "EOFError"]);
    let exits = "import os\ndef solution(k, l): os._exit(3)\nprint(solution([[1]],\n [[0]]))";
    check("a.py", exits).assert(1, &["crashed", "exit status: 3", "its own call"]);

    for name in ["a.js", "a.mjs"] {
        let node = |rest| check(name, format!("function solution(k, l) {{ return n; }}\n{rest}"));
        node("console.log(solution(1, 2));").assert(1, &["crashed", "ReferenceError"]);
        node("JSON.parse('');").assert(1, &["crashed", "ReferenceError"]);
        node("const n = JSON.parse('');").assert(2, &["does not load", "JSON"]);
        node("const [n, m] = JSON.parse('');").assert(2, &["does not load", "JSON"]);
    }
}

#[test]
#[ignore = "needs node"]
fn javascript_is_loaded_as_what_it_is() {
    let sloppy = "function solution(k, l) { undeclared = 1; return 'script'; }";
    check("a.js", sloppy).assert(1, &["answered 'script'"]);
    check("a.js", format!("{sloppy}\nif (false) return;")).assert(1, &["answered 'script'"]);
    check("a.mjs", sloppy).assert(1, &["ReferenceError", "a.mjs:1"]);
    let module = "import 'node:os'; import path, * as all from 'path';
        import { createRequire } from 'module'; const require = createRequire(import.meta.url);
        const { sep } = await import('path'), text = `
        export default`;
        const opens = (k, l) => path.sep + all.sep + sep + text.trim(); export { opens as solution };";
    check("a.js", module).assert(1, &["answered '///export default'"]);
    let importing =
        |body| format!("import a, {{ b }} from 'no-such'; const solution = () => {body}");
    check("a.js", importing("true")).assert(1, &["answered true", "passing over", "no-such"]);
    for body in ["a.zip([])", "b === 1"] {
        check("a.js", importing(body)).assert(2, &["no-such"]);
    }
    check("a.js", "import 'no-such'; export const solution = () => 1").assert(2, &["no-such"]);
    check("a.js", "export const a = 1;\nlet solution = (;").assert(2, &["a.js:2", "SyntaxError"]);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    assert_untidy_passes("untidy.js", "// ");
    check("a.js", "let solution = (key) => key[3][0];").assert(1, &["TypeError", "a.js:1"]);
    check("a.js", "module.exports = () => {}; process.exit()").assert(1, &["answered undefined"]);
    check("a.js", "function solution( {").assert(2, &["SyntaxError"]);
    check("a.js", "require('no-such'); const solution = () => 1").assert(2, &["no-such"]);
    check("a.js", "const solution = () => require('no-such')").assert(2, &["no-such", "node (v"]);
    check("a.mjs", "export default (key, lock) => true;").assert(1, &["answered true"]);
    check("a.js", "let answer").assert(2, &["no function solution"]);
}

/// Runs a file under a Node from which `start_up` has taken something away.
fn check_on_older_node(name: &str, source: &str, start_up: &str) -> Run {
    let desk = Desk::with(name, source);
    desk.write("older.cjs", start_up);
    let node = r#"PATH=$REAL_PATH exec node --require ./older.cjs "$@""#;
    desk.finish(&mut desk.with_tool("node", node, &["check", name]))
}

#[test]
#[ignore = "needs node"]
fn javascript_is_not_blamed_for_its_runtime() {
    let source = "const solution = (key) => key.toReversed().length > 0;";
    let older = "delete Array.prototype.toReversed;";
    // Only the main context is changed, which is where a fault is confirmed.
    check_on_older_node("a.js", source, older).assert(2, &["toReversed", "node (v"]);

    let clones = fs::read_to_string(solution("listed/structured_clone.js")).unwrap();
    let globals = "var crypto = 'own'; function atob() { return crypto; } const URL = atob();";
    let uses = format!("{globals} const solution = () => URL + btoa('a') + new Event('e').type;");
    check("a.js", uses).assert(1, &["answered 'ownYQ==e'"]);
    assert!(!check("a.js", &clones).out.contains("fresh process"));
    let by_v8 = "require('v8').deserialize(require('v8').serialize(key))";
    check("a.js", clones.replace("structuredClone(key)", by_v8)).assert(0, &["Passed"]);
}

#[test]
#[ignore = "needs Node 22.13 or later"]
fn typescript() {
    assert_untidy_passes("untidy.ts", "// ");
    let source = "type G = number[][];\nfunction solution(key: G, _: G) { return key[3][0]; }";
    check("a.ts", source).assert(1, &["TypeError", "a.ts:2"]);
    check("a.ts", "function solution(key: ) {}").assert(2, &["does not load"]);
    // Only some versions of Node take an enum.
    let run = check("a.ts", "enum Cell { Hole, Bump }\nconst solution = () => Cell.Bump;");
    let is_taken = run.status == Some(1);
    run.assert(if is_taken { 1 } else { 2 }, &[if is_taken { "answered true" } else { "enum" }]);
    let older = "delete require('module').stripTypeScriptTypes;";
    check_on_older_node("a.ts", source, older).assert(2, &["needs Node 22.13", "node (v"]);
}

#[test]
#[ignore = "needs clang++, libc++ and g++"]
fn cpp() {
    assert_untidy_passes("untidy.cpp", "// ");
    let head = "#include <vector>\nusing G = std::vector<std::vector<int>>;\n";
    let with = |rest| check("a.cpp", format!("{head}{rest}"));
    with("int solution(G& key, const G&) { return key.at(3)[0]; }").assert(1, &["out_of_range"]);
    with("bool solution(G, G) { return oops; }").assert(2, &["does not compile", "a.cpp:3"]);
    with("bool solution(int) { return true; }").assert(2, &["no function", "It must be bool"]);
    with("bool f(); bool solution(G, G) { return f(); }").assert(2, &["f()", "never defined"]);
}

#[test]
#[ignore = "needs clang++, libc++ and g++"]
fn cpp_is_compiled_by_clang_unless_only_gcc_takes_it() {
    let source = |body| {
        let head = "#include <bits/stdc++.h>\nusing G = std::vector<std::vector<int>>;";
        format!("{head}\nbool solution(G key, G) {{ {body} }}\n")
    };
    // libc++ has no <bits/stdc++.h>, and only it has this namespace.
    let desk = Desk::with("a.cpp", source("return std::__1::max(0, 1);"));
    let clang = r#"PATH=$REAL_PATH exec clang++ -stdlib=libc++ "$@""#;
    let mut command = desk.with_tool("clang++", clang, &["check", "a.cpp"]);
    desk.finish(&mut command).assert(1, &["answered true"]);

    let gcc_only = "\n#ifdef __clang__\n#error\n#endif\nreturn true;";
    check("a.cpp", source(gcc_only)).assert(1, &["answered true"]);
}

#[test]
#[ignore = "needs clang++, libc++ and g++"]
fn cpp_with_a_missing_return_gets_the_compilers_warning() {
    let source = "#include <vector>\nusing G = std::vector<std::vector<int>>;
        int turn(G& key) { key.swap(key); }
        bool solution(G key, G) { turn(key); return true; }
        int main() {}";
    let desk = Desk::with("a.cpp", source);
    let arguments = ["check", "a.cpp", "--budget", "0.1"];
    for run in
        [desk.run(&arguments), desk.finish(&mut desk.with_tool("clang++", "exit 1", &arguments))]
    {
        run.assert(1, &["crashed", "a.cpp:3:", "-Wreturn-type"]);
        assert!(!run.out.contains("a.cpp:5:"), "main needs no return: {}", run.out);
    }
}

#[test]
#[ignore = "needs clang++ and g++"]
fn a_cpp_crash_names_its_line() {
    for (statement, cause) in [
        ("return key[900000000][0];", "out of its bounds"),
        ("return key.at(3)[0];", "_M_range_check"),
        ("static int board[9]; board[key.size() << 28] = 1; return board[0];", "out of bounds"),
    ] {
        let head = "#include <vector>\nusing G = std::vector<std::vector<int>>;";
        let source = format!("{head}\nbool solution(G key, G) {{\n{statement}\n}}");
        check("a.cpp", source).assert(1, &["crashed", "a.cpp:4: ", cause, statement]);
    }
}

#[test]
#[ignore = "needs python3, node, clang++ and a JDK"]
fn what_the_failing_call_printed_is_shown_and_no_more() {
    let cpp = r#"#include <iostream>
        #include <vector>
        using G = std::vector<std::vector<int>>;
        int early = (std::cout << "load" << "ing" << std::endl, 0);
        bool solution(G key, G) {
            std::ios::sync_with_stdio(false);
            std::cout << "열쇠 " << key.size(), std::cerr << "oh";
            return true;
        }"#;
    let java = r#"class A { static { System.out.println("loading"); }
        boolean solution(int[][] k, int[][] l) {
            System.out.print("열쇠 " + k.length); System.err.print("oh"); System.err.close(); return true;
        } }"#;
    let python = "import sys\nprint('loading')\ndef solution(k, l):
        print('열쇠', len(k), end=''); print('oh', file=sys.stderr); return True";
    let node = "console.log('loading');
        const solution = (k, l) => { console.log('열쇠', k.length); console.error('oh'); return true; }";
    for (name, source) in [("a.cpp", cpp), ("a.java", java), ("a.py", python), ("a.js", node)] {
        check(name, source).assert(1, &["it printed:\n  열쇠 3\n  oh\n\n", "To debug it"]);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    assert_untidy_passes("Untidy.java", "// ");
    let with_body = |body| {
        check(
            "a.java",
            format!("class A {{ static boolean solution(int[][] k, int[][] l) {{{body}}} }}"),
        )
    };
    with_body("return k[3][0] > 0;").assert(1, &["ArrayIndexOutOfBounds", "A.solution(a.java:1)"]);
    with_body("return oops;").assert(2, &["does not compile", "a.java:1"]);
    check("a.java", "class A {}").assert(2, &["no class has a method solution"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_works_whatever_its_options_and_whichever_java_is_on_the_path() {
    let desk =
        Desk::with("a.java", "class A { boolean solution(int[][] k, int[][] l) { return true; } }");
    let mut command = desk.with_tool("java", "exit 1", &["check", "a.java", "--budget", "0.1"]);
    command.envs(
        ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"].map(|it| (it, "-XX:+UseG1GC")),
    );
    desk.finish(&mut command).assert(1, &["answered true"]);
}

#[test]
fn a_tool_that_does_not_work_is_named() {
    for (file, tool) in
        [("a.py", "python3"), ("a.java", "javac"), ("a.js", "node"), ("a.cpp", "clang++")]
    {
        let desk = Desk::with(file, "solution = (key, lock)");
        let mut command =
            desk.with_tool(tool, "echo no developer tools >&2; exit 1", &["check", file]);
        let run = desk.finish(command.env("PATH", desk.path("bin")).env_remove("LOCKFIT_PYTHON"));
        run.assert(2, &[&format!("cannot be judged: {tool} does not work"), "no developer tools"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_solution_that_answers_by_chance_cannot_be_judged() {
    // It spoils only its first call, in any process.
    let once = "import os\nreal = solution\ndef solution(key, lock):
        if not os.path.exists('called'): return open('called', 'w').close()
        return real(key, lock)";
    let right = fs::read_to_string(solution("right/textbook.py")).unwrap();
    check("a.py", right + once).assert(2, &["cannot be judged", "passed it when asked again"]);
}

#[test]
#[ignore = "needs python3 and node"]
fn only_a_live_second_definition_is_told() {
    let python = "def solution(key, lock): return 0\n";
    let node = "function solution(key, lock) { return 0; }\n";
    for (name, code, [open, close]) in [("a.py", python, ["'''"; 2]), ("a.js", node, ["/*", "*/"])]
    {
        check(name, code.repeat(2)).assert(1, &["defined 2 times", "at line 2"]);
        assert_eq!(check(name, format!("{code}{open}\n{code}{close}\n")).err, "");
    }
}

#[test]
#[ignore = "needs clang++, libc++ and lld"]
fn cpp_gets_true_messages_from_the_tools_of_macos() {
    let head =
        "#include <mutex>\n#include <vector>\nusing namespace std; using G = vector<vector<int>>;";
    for (source, status, part) in [
        (
            "G lock; bool solution(G, G l) { lock = l; return true; }",
            2,
            "lock clashes with std::lock",
        ),
        ("bool f(); bool solution(G, G) { return f(); }", 2, "f() is declared, but never defined"),
        ("bool solution(G key, G) { return key.at(3)[0]; }", 1, "a.cpp:4: std::out_of_range"),
    ] {
        let desk = Desk::with("a.cpp", format!("{head}\n{source}"));
        let clang = r#"PATH=$REAL_PATH exec clang++ -stdlib=libc++ -fuse-ld=lld "$@""#;
        let mut command = desk.with_tool("clang++", clang, &["check", "a.cpp", "--budget", "1e-9"]);
        desk.finish(command.env("PATH", desk.path("bin"))).assert(status, &[part]);
    }
}

#[test]
#[ignore = "needs clang++"]
fn cpp_has_room_for_a_large_local_array() {
    let source = "#include <vector>\nusing G = std::vector<std::vector<int>>;
        bool solution(G, G) { volatile int a[8'000'000]; a[0] = 1; return a[0]; }";
    check("a.cpp", source).assert(1, &["answered true"]);
}

#[test]
#[ignore = "needs kotlinc and a JDK"]
fn kotlin() {
    assert_untidy_passes("untidy.kt", "// ");
    let source = "fun solution(k: Array<IntArray>, l: Array<IntArray>): Boolean = TODO()";
    check("a.kt", source).assert(1, &["NotImplementedError", "a.kt:1"]);
}

#[test]
#[ignore = "needs swiftc"]
fn swift() {
    assert_untidy_passes("untidy.swift", "// ");
    let with_body =
        |body| format!("func solution(key: [[Int]], lock: [[Int]]) -> Bool {{ {body} }}");
    check("a.swift", with_body("key[3][0] > 0")).assert(1, &["crashed", "Index out of range"]);
    check("a.swift", with_body("oops"))
        .assert(2, &["does not compile", "a.swift:1", "Swift version"]);
    check("a.swift", "func solution(_ n: Int) {}").assert(2, &["no function", "It must be func"]);
    let trial =
        format!("import UIKit\n{}\nprint(solution(key: [], lock: []))", with_body("key[3][0] > 0"));
    check("a.swift", trial).assert(1, &["crashed", "Index out of range", "its own call"]);
    for (owner, kind) in [("class", ""), ("struct", "mutating"), ("enum", "static")] {
        let method = format!("{owner} A {{\n  {kind} {}\n}}", with_body("true"));
        check("a.swift", method).assert(1, &["answered true"]);
    }
    assert_takes_function("a.swift", &with_body("true").replace("solution", "opens"));
}

/// `source` has a function `opens`, which always answers true.
fn assert_takes_function(name: &str, source: &str) {
    let desk = Desk::with(name, source);
    desk.run(&["check", name]).assert(2, &["no function solution", "try --function opens"]);
    let replay = format!("--function opens {name}");
    desk.run(&["check", name, "--function", "opens"]).assert(1, &["answered true", &replay]);
}

#[test]
#[ignore = "needs python3, node, clang++ and a JDK"]
fn a_function_of_another_name_is_suggested_and_called() {
    assert_takes_function("a.py", "def turn(key): pass\ndef opens(key, lock): return True");
    assert_takes_function("a.js", "const opens = (key, lock) => true;");
    assert_takes_function("a.md", "```\ndef opens(key, lock): return True\n```");
    let grid = "std::vector<std::vector<int>>";
    let cpp = format!("#include <vector>\nbool opens({grid} key, {grid} lock) {{ return true; }}");
    assert_takes_function("a.cpp", &cpp);
    assert_takes_function(
        "a.java",
        "class A { boolean opens(int[][] k, int[][] l) { return true; } }",
    );
}

#[test]
#[ignore = "needs python3"]
fn a_korean_name_is_the_same_in_every_encoding() {
    let source = "def 열쇠(key, lock): return True\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{source}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let cp949 =
        source.split("열쇠").map(str::as_bytes).collect::<Vec<_>>().join(&b"\xbf\xad\xbc\xe8"[..]);
    let with_bom = format!("\u{feff}{source}").into_bytes();
    for bytes in [source.into(), with_bom, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), cp949]
    {
        Desk::with("a.py", bytes)
            .run(&["check", "a.py", "--function", "열쇠"])
            .assert(1, &["answered true"]);
    }
}
