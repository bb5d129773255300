//! `show`, in the terminal and as SVG.

use std::fs;

use crate::run::Desk;

const SAMPLE: &str = r#"{"key":["000","100","011"],"lock":["111","110","101"]}"#;

#[test]
fn a_key_that_fits_is_drawn_in_place() {
    let picture = "\
Opens: 1 turn, row 1, col 1.

key      lock     key in place
. . .    # # #    # # #
@ . .    # # .    # # @ .
. @ @    # . #    # @ # .
                    + . .

@ key bump  # lock bump  . hole  + key bump outside
";
    assert_eq!(Desk::with("in", SAMPLE).run(&["show", "in"]).out, picture);
}

#[test]
fn clashes_and_unfilled_holes_differ_without_colour() {
    let puzzle = r#"{"key":["11","11"],"lock":["11110","10011","10111","11111"]}"#;
    let parts = ["row 1, col 1, with 1 clash and 1 unfilled hole", "# # # # O\n", "# @ X # #\n"];
    Desk::with("in", puzzle).run(&["show", "in"]).assert(0, &parts);
}

#[test]
fn a_lock_with_no_holes_has_the_key_beside_it() {
    let run = Desk::new().run(&["show", "--key", "[[1]]", "--lock", "[[1]]"]);
    run.assert(0, &["no holes", "@      #       +\n                 #\n"]);
}

#[test]
fn the_picture_in_the_docs_is_what_show_draws() {
    let desk = Desk::with("in", SAMPLE);
    desk.run(&["show", "in", "--svg", "out.svg"]).assert(0, &[]);
    let drawn = fs::read_to_string(desk.path("out.svg")).unwrap();
    assert_eq!(drawn, include_str!("../../docs/images/sample.svg"));
}

#[test]
fn ids_stay_text() {
    let desk = Desk::with("in", SAMPLE.replace('{', "{\"id\":\"<b>&\\u001b\u{9b}\u{ffff}열쇠\","));
    desk.run(&["show", "in"]).assert(0, &[r#"Puzzle "<b>&\u001b\u{9b}\u{ffff}열쇠""#]);
    desk.run(&["show", "in", "--svg", "out.svg"]).assert(0, &[]);
    let svg = fs::read_to_string(desk.path("out.svg")).unwrap();
    assert!(svg.contains(r#">Puzzle "&lt;b&gt;&amp;\u001b\u{9b}\u{ffff}열쇠"</text>"#), "{svg}");
}

#[test]
fn what_cannot_be_drawn_is_told_and_the_rest_is_drawn() {
    let wide = format!(r#"{{"key":["1"],"lock":["{}"]}}"#, "0".repeat(65));
    for (first, cause) in [(&*wide, "line 1 is too large to draw"), (r#"{"key":["1"]}"#, "in:1:")] {
        let desk = Desk::with("in", format!("{first}\n{SAMPLE}\n"));
        desk.run(&["show", "in"]).assert(2, &[cause, "Opens"]);
    }
}

#[test]
fn an_svg_that_cannot_be_written_says_why() {
    let desk = Desk::with("in", format!("{SAMPLE}\n").repeat(101));
    desk.run(&["show", "in", "--svg", "out.svg"]).assert(2, &["at most 100 puzzles"]);
    assert!(!desk.path("out.svg").exists());
    Desk::with("in", SAMPLE).run(&["show", "in", "--svg", "no/out.svg"]).assert(2, &["no/out.svg"]);
}
