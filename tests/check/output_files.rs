//! What `--svg` and `--save` may replace.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::run::{ALWAYS_TRUE, Desk, LOCKFIT};

const PUZZLE: &str = r#"{"key":["100","000","000"],"lock":["111","101","111"],"opens":true}"#;

/// Each way to read `in` and write `out`, and how what it writes begins.
fn writers(out: &str) -> [(Vec<&str>, &'static str); 3] {
    [
        (vec!["show", "in", "--svg", out], "<svg"),
        (vec!["bench", "--puzzles", "in", "--svg", out], "<svg"),
        (
            vec!["check", "--puzzles", "in", "--save", out, "--", "sh", "-c", ALWAYS_TRUE],
            "{\"key\"",
        ),
    ]
}

#[test]
fn an_input_is_never_replaced_under_any_name() {
    let desk = Desk::with("in", PUZZLE);
    symlink("in", desk.path("soft")).unwrap();
    fs::hard_link(desk.path("in"), desk.path("hard")).unwrap();
    for (arguments, _) in ["in", "./in", "soft", "hard"].into_iter().flat_map(writers) {
        desk.run(&arguments).assert(2, &["one of the inputs"]);
    }
    let mut piped = desk.command(&["check", "--puzzles", "-", "--save", "in", "--", "true"]);
    desk.finish(piped.stdin(File::open(desk.path("in")).unwrap()))
        .assert(2, &["one of the inputs"]);
    assert_eq!(desk.read("in"), PUZZLE);
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let desk = Desk::with("in", PUZZLE);
    let with_id = PUZZLE.replace('{', "{\"id\":7,");
    for content in [&format!("{PUZZLE}\n{with_id}"), "<html><svg/></html>", "notes on <svg>"] {
        desk.write("out", content);
        for (arguments, _) in writers("out") {
            desk.run(&arguments).assert(2, &["cannot write out: it holds something other"]);
            assert_eq!(desk.read("out"), content);
        }
    }
}

#[test]
fn an_empty_file_or_one_of_its_kind_is_replaced_through_a_link_and_keeps_its_mode() {
    for (arguments, start) in writers("link") {
        let desk = Desk::with("in", PUZZLE);
        symlink("out", desk.path("link")).unwrap();
        let own = if start == "<svg" { "<?xml version=\"1.0\"?>\n<svg/>" } else { PUZZLE };
        for old in ["", own] {
            desk.write("out", old);
            fs::set_permissions(desk.path("out"), PermissionsExt::from_mode(0o640)).unwrap();
            desk.run(&arguments);
            assert!(
                desk.read("out").starts_with(start) && desk.read("out") != old,
                "{arguments:?}"
            );
            assert_eq!(fs::metadata(desk.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
        }
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 4, "a draft was left behind");
    }
}

#[test]
fn a_stream_is_written_to() {
    Desk::with("in", PUZZLE).run(&["show", "in", "--svg", "/dev/stdout"]).assert(0, &["</svg>"]);
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let desk = Desk::with("in", PUZZLE);
    desk.write("out", "<svg/>");
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" show in --svg out"#, LOCKFIT]);
    desk.finish(limited.current_dir(desk.path(""))).assert(2, &["cannot write out"]);
    assert_eq!(desk.read("out"), "<svg/>");
}
