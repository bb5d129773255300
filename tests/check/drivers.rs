//! Each language's driver, with the real toolchain.

use std::fs;

use crate::run::{Desk, Run, solution};

/// 자물쇠 in CP949.
const KOREAN: &[u8] = b"\xc0\xda\xb9\xb0\xbc\xe8";

fn check(name: &str, source: impl AsRef<[u8]>) -> Run {
    Desk::with(name, source).run(&["check", name, "--budget", "1"])
}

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
    with_body("print(True)").assert(1, &["answered None"]);
    with_body("__import__('os')._exit(0)").assert(1, &["crashed", "exit status: 0"]);
    with_body("return (").assert(2, &["does not load", "SyntaxError"]);
    check("a.py", "import no_such\ndef solution(k, l): pass").assert(2, &["no_such"]);
    check("a.py", "def solution(k, l): return no_such.f()\nimport no_such").assert(2, &["module"]);
    check("a.py", "answer = 1").assert(2, &["no function solution"]);

    let flood = Desk::with("a.py", "def solution(key, lock):\n    while True: print('true')\n");
    flood.run(&["check", "a.py", "--timeout", "0.1"]).assert(1, &["no answer within 0.1 s"]);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    assert_untidy_passes("untidy.js", "// ");
    check("a.js", "let solution = (key) => key[3][0];").assert(1, &["TypeError", "a.js:1"]);
    check("a.js", "module.exports = () => {}; process.exit()").assert(1, &["answered undefined"]);
    check("a.js", "function solution( {").assert(2, &["SyntaxError"]);
    check("a.js", "require('no-such'); const solution = () => 1").assert(2, &["no-such"]);
    check("a.js", "let answer").assert(2, &["no function solution"]);
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    assert_untidy_passes("untidy.cpp", "// ");
    let head = "#include <vector>\nusing G = std::vector<std::vector<int>>;\n";
    let with = |rest| check("a.cpp", format!("{head}{rest}"));
    with("int solution(G& key, const G&) { return key.at(3)[0]; }").assert(1, &["out_of_range"]);
    with("bool solution(G, G) { return oops; }").assert(2, &["does not compile", "a.cpp:3"]);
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
#[ignore = "needs kotlinc and a JDK"]
fn kotlin() {
    assert_untidy_passes("untidy.kt", "// ");
    let source = "fun solution(k: Array<IntArray>, l: Array<IntArray>): Boolean = TODO()";
    check("a.kt", source).assert(1, &["NotImplementedError", "a.kt:1"]);
}
