//! Solutions in notebooks and write-ups.

use std::fs;

use serde_json::json;

use crate::run::{check_file, solution};

fn notebook(language: &str, cells: &[&str]) -> String {
    let cells =
        Vec::from_iter(cells.iter().map(|text| json!({"cell_type": "code", "source": text})));
    json!({"cells": cells, "metadata": {"kernelspec": {"language": language}}}).to_string()
}

#[test]
fn a_document_with_no_solution_says_so() {
    check_file("a.md", "def solution(key, lock) is all.\n\n```\n[[1]]\n```")
        .assert(2, &["no code block"]);
    check_file("a.ipynb", "def solution(key, lock): pass").assert(2, &["not a Jupyter notebook"]);
    check_file("a.ipynb", notebook("python", &[])).assert(2, &["no code block"]);
    check_file("a.md", "```\n```\n".repeat(2001)).assert(2, &["over 2000"]);
}

#[test]
#[ignore = "needs python3"]
fn the_last_definition_is_checked_and_named() {
    for (name, place) in [("write_up.md", "block at line 31"), ("notebook.ipynb", "cell 5")] {
        let text = fs::read_to_string(solution(&format!("right/{name}"))).unwrap();
        for line_end in ["\r\n", "\r"] {
            check_file(name, text.replace('\n', line_end)).assert(0, &["defined 2 times", place]);
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn a_broken_last_attempt_is_not_replaced_by_an_earlier_one() {
    let attempts = ["def solution(key, lock): return True", "def solution(key, lock): return ("];
    check_file("a.ipynb", notebook("python", &attempts))
        .assert(2, &["a.ipynb, cell 2", "SyntaxError"]);
    let write_up = attempts.map(|code| format!("```py\n{code}\n```\n")).concat();
    check_file("a.md", write_up).assert(2, &["\"a.md\", line 5", "SyntaxError"]);
}

#[test]
#[ignore = "needs python3"]
fn a_crash_is_placed_in_the_document() {
    // As a blog serves it: with a guessed tag, and no-break spaces.
    let post = "Text\n\n```angelscript\ndef solution(key, lock):\n\u{a0}\u{a0}return key[3]\n```\n";
    check_file("a.md", post).assert(1, &["\"a.md\", line 5", "IndexError"]);
    let cells = ["x = 1", "def solution(key, lock):\n    return key[3]"];
    check_file("a.ipynb", notebook("python", &cells)).assert(1, &["\"a.ipynb, cell 2\", line 2"]);
}

#[test]
#[ignore = "needs node and clang++"]
fn other_blocks_supply_only_what_the_solution_lacks() {
    let javascript = [
        "const helper = () => mine(); function mine() { return 'excerpt'; }",
        "function mine() { return 'own'; }\nconst solution = (key, lock) => helper();",
    ];
    let write_up = |tag, blocks: &[&str]| -> String {
        blocks.iter().map(|code| format!("```{tag}\n{code}\n```\n")).collect()
    };
    check_file("a.md", write_up("js", &javascript)).assert(1, &["answered 'own'"]);
    check_file("a.ipynb", notebook("javascript", &javascript)).assert(1, &["answered 'own'"]);

    let head = "#include <vector>\nusing G = std::vector<std::vector<int>>;";
    let function = "bool solution(G key, G lock) { return true; }";
    let whole = format!("{head}\n{function}");
    for blocks in [&[head, function, function][..], &["for (an excerpt)", &whole]] {
        check_file("a.md", write_up("c++", blocks)).assert(1, &["answered true"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn another_problem_is_left_out_and_a_helper_is_never_swapped() {
    let (helper, ours) =
        ("def helper(): return 'ours'", "def solution(key, lock): return helper()");
    let (clash, theirs) = ("def helper(): return 0", "def solution(n, prices): return helper()");
    let both = format!("{clash}\n{theirs}");
    let assert_both = |blocks: &[&str], status, parts: &[&str]| {
        let write_up = String::from_iter(blocks.iter().map(|code| format!("```\n{code}\n```\n")));
        check_file("a.ipynb", notebook("python", blocks)).assert(status, parts);
        check_file("a.md", write_up).assert(status, parts);
    };
    let assert_ours = |blocks: &[&str], note| assert_both(blocks, 1, &["answered 'ours'", note]);
    assert_ours(&[theirs, ours, helper, &both], "stopping at another problem's");
    assert_ours(&[&[clash, ours, helper].join("\n")], "taking solution from");
    assert_ours(&[clash, helper, ours, helper, "def unused(): pass", "def unused(): 0"], "");
    let local = "def solution(key, lock):\n  n = helper()\n  return n";
    assert_ours(&["key = n = 0", helper, local, "key = 1\nn = 2"], "");

    let refused = ["cannot be judged", "helper is defined in", "and again in"];
    let through = "def outer(): return helper()\ndef solution(key, lock): return outer()";
    for blocks in [
        &[helper, ours, clash][..],
        &[helper, ours, clash, theirs],
        &[ours, helper, "helper = 5"],
        &[helper, through, "class helper: pass"],
        &[&[helper, ours, clash, theirs].join("\n")],
    ] {
        assert_both(blocks, 2, &refused);
    }
    for blocks in [&[ours, theirs, helper][..], &[through, &both]] {
        assert_both(blocks, 2, &["cannot be judged", "helper is defined only in"]);
    }
    let method = "def solution(key, lock): return 'OURS'.lower()";
    assert_ours(&[method, theirs, "def lower(): pass"], "");
    // In a write-up, the block that has the solution is taken as it stands.
    let write_up = format!("```\n{helper}\n{ours}\n```\n```\n{clash}\n```\n");
    check_file("a.md", write_up).assert(1, &["answered 'ours'", "the block at line 2"]);
    // A built-in's name, taken for a variable.
    assert_ours(&["def helper(): return min(['ours'])", ours, "min = 5"], "");
    let cells = ["def helper(): return dir[0]", ours, "dir = ['ours']"];
    check_file("a.ipynb", notebook("python", &cells)).assert(1, &["answered 'ours'"]);
    let commented = ["# def solution(key, lock):\n", "def solution(a, b): return 'live'"];
    check_file("a.ipynb", notebook("python", &commented)).assert(1, &["answered 'live'"]);
}

#[test]
#[ignore = "needs python3"]
fn cells_run_as_in_ipython_or_are_skipped_with_a_note() {
    let check = |cell| {
        let cells = ["x = 'before'", cell, "def solution(key, lock): return x"];
        check_file("a.ipynb", notebook("python", &cells))
    };
    for cell in [
        "\n%%capture\n%%time\nx = 'run'",
        "x = %time 'run'",
        "if True:\n    %time x = 'run'",
        "  len?\n  x = 'run'",
    ] {
        check(cell).assert(1, &["answered 'run'"]);
    }
    check("if __name__ == '__main__':\n    x = 'main'").assert(1, &["answered 'main'"]);
    for cell in ["%%writefile b.py\nx = 0", "# title\n%%timeit\nx = 0", "%%time\n%%bash\nx=0"] {
        check(cell).assert(1, &["answered 'before'", "skipping cell 2"]);
    }
    for cell in ["%timeit x = 0", "pass\n%%script true\nx = 0"] {
        check(cell).assert(1, &["answered 'before'", "skipping what only IPython runs"]);
    }
    check("del x\n%run helpers.py").assert(2, &["%run helpers.py", "NameError"]);
    let unrun = ["%%writefile a.py\ndef solution(key, lock): return True"];
    check_file("a.ipynb", notebook("python", &unrun)).assert(2, &["no function", "%%writefile"]);
}
