//! Puzzles written in every form among decoys never get a plain wrong answer, and are refused only
//! where the words beside them leave the order open.

use lockfit::Grid;
use lockfit::cli::input::Cause;
use lockfit::generate::{Dice, Family, Generator, Puzzle};

use crate::run::*;

/// Each is the key's and the lock's. Those that say nothing are used only where something else does.
const NAMES: [[&str; 2]; 8] = [
    ["key", "lock"],
    ["KEY", "LOCK"],
    ["keygrid", "lockgrid"],
    ["my_key", "my_lock"],
    ["inputKey", "inputLock"],
    ["k", "l"],
    ["열쇠", "자물쇠"],
    ["Key", "Lock"],
];
const TITLES: [&str; 5] =
    ["", "", "Lock and Key\n\n", "# 자물쇠와 열쇠 (60059)\n\n", "Tests, week 3\n\n"];
const CODE: [&str; 11] = [
    "",
    "",
    "steps = [[-1, 0], [1, 0], [0, 1]]\n",
    "moves = [(0, 1), (1, 0)]\n",
    "# key = $D\n",
    "// solution($D, $D)\n",
    "todo.append((0, 0, m, m))\n",
    "board = [[0] * n for _ in range(n)]\n",
    "sizes = [[3, 4], [5, 6]]\n",
    "if (r < 0 || r >= n) continue; /* $D */\n",
    "print('done :)')\n",
];

/// Each changes `$V`, or may.
const CHANGES: [&str; 8] = [
    "$V[0][0] ^= 1\n",
    "for i in range(3):\n    $V[i][0] = 1 - $V[i][0]\n",
    "for row in $V: row.reverse()\n",
    "if True:\n    $V = turn($V)\n",
    "turn_in_place(\n    $V\n)\n",
    "other = $V; other.pop()\n",
    "$V += [$V[0]]\n",
    "int[][] $V = new int[3][3];\n",
];
/// Each says, somewhere away from the grids, that `$1` comes before `$2`.
const STRAY_WORDS: [&str; 7] = [
    "---\ntags: [kakao, $1, $2]\n---\n$G",
    "def fits($1, $2):\n    ...\n$G",
    "Each case has the $1 first, then the $2.\n\nTests, week 3\n$G",
    "$1/$2 test data\n\n$G",
    "$G\nThe $1 comes before the $2.\n",
    "$G\nfor $1, $2 in cases: run($2, $1)\n",
    "fits(board, $1, $2)\n$G",
];

fn literal(grid: &Grid, style: usize) -> String {
    let rows = grid.to_rows();
    let strings =
        Vec::from_iter(rows.iter().map(|row| String::from_iter(row.iter().map(u8::to_string))));
    match style {
        0 => format!("{rows:?}"),
        1 => format!("{rows:?}").replace(' ', ""),
        2 => format!("{strings:?}").replace('"', "'"),
        3 => format!("np.array({rows:?})"),
        4 => format!("{rows:?}").replace('[', "{").replace(']', "}"),
        _ => format!("{rows:?}").replace("], ", "],  # row\n    "),
    }
}

/// The text, and whether it has the lock first.
fn write(puzzles: &[Puzzle], decoy: &Grid, form: usize, dice: &mut Dice) -> (String, bool) {
    let style = dice.below(match form {
        0..=5 => 6,
        6..=8 => 3,
        _ => 2,
    });
    let ([key, lock], is_swapped) = (dice.pick(&NAMES), dice.below(2) == 0);
    let order = |key: String, lock: String| if is_swapped { [lock, key] } else { [key, lock] };
    let [first, second] = order(key.into(), lock.into());
    let mut text = dice.pick(&TITLES).to_owned();
    text += &match form {
        3 => format!("def solution({first}, {second}):\n    pass\n"),
        4 => "cases = [\n".to_owned(),
        6 => format!("n,{first},note,{second}\n"),
        7 => format!("| {first} | {second} | opens |\n|---|---|---|\n"),
        8 => format!("<table><tr><th>{first}</th><th>{second}</th></tr>\n"),
        _ => String::new(),
    };
    if form >= 10 {
        text = if form == 11 { "{\"title\": \"lock, key\", \"cases\": [\n" } else { "" }.to_owned();
    }
    for (n, puzzle) in puzzles.iter().enumerate() {
        let [k, l] = [&puzzle.key, &puzzle.lock].map(|grid| literal(grid, style));
        let [a, b] = order(k.clone(), l.clone());
        let [x, y] = order(format!("p{n}"), format!("q{n}"));
        let [top, bottom] = order(puzzle.key.to_string(), puzzle.lock.to_string());
        let [field, other] = order("key".into(), "LOCK".into());
        if matches!(form, 0..=3 | 5) {
            text += dice.pick(&CODE);
        }
        text += &match form {
            0 => format!("{first}{n} = {a}\n{second}{n} = {b}\n"),
            1 => format!("{x} = {a}\n{y} = {b}\nassert solution(p{n}, q{n})\n"),
            2 => format!("print('lock {n}', solution({k}, {l}))\n"),
            3 => format!("solution({a}, {b})\n"),
            4 => format!("    ({a}, {b}, True),\n"),
            5 => format!("# {first}\n{a}\n# {second}\n{b}\n"),
            6 => format!("# {n},\"{a}\",\"the lock, then // more\",\"{b}\"\n"),
            7 => format!("| {a} | {b} | #{n} |\n"),
            8 => format!("<tr><td>{a}</td><td>{b}</td></tr>\n"),
            9 => format!(
                "{first}\n{top}\n\n{second}\n{bottom}\n{}\n",
                dice.pick(&["", "true\n", "# 0 1\n"])
            ),
            _ => {
                let end = if form == 11 && n + 1 < puzzles.len() { "," } else { "" };
                format!("{{\"old\": {{\"key\": $D}}, \"{field}\": {a}, \"{other}\": {b}}}{end}\n")
            }
        };
    }
    text += &match form {
        4 => format!(
            "]\nfor {first}, {second}, want in cases:\n    assert solution({key}, {lock}) == want\n"
        ),
        7 => format!("\n```\n{}```\n", dice.pick(&CODE)),
        11 => "]}".to_owned(),
        _ => String::new(),
    };
    (text.replace("$D", &literal(decoy, 0)).replace('\n', dice.pick(&["\n", "\r\n"])), is_swapped)
}

fn puzzles(dice: &mut Dice) -> (Vec<Puzzle>, Grid) {
    let mut all = Generator::new(Family::Random, Some((3, 4)), Some((4, 5)), dice.word()).unwrap();
    (Vec::from_iter(all.by_ref().take(dice.between(1, 4))), all.next_puzzle().key)
}

/// Each record must be plain and right where the text means a puzzle as written, and else assumed.
#[track_caller]
fn assert_plain_only_if_right(text: &str, meant: &[Option<&Puzzle>]) {
    let records = records_from(text.as_bytes(), None);
    assert_eq!(records.len(), meant.len(), "{text}");
    for (record, meant) in records.iter().zip(meant) {
        let puzzle = record.puzzle.as_ref().unwrap_or_else(|cause| panic!("{cause}: {text}"));
        assert_eq!(record.assumed.is_none().then_some(puzzle), *meant, "{record:?}: {text}");
    }
}

#[test]
fn decoys_change_no_answer() {
    let dice = &mut Dice::new(5);
    for form in (0..12).cycle().take(3600) {
        let (puzzles, decoy) = puzzles(dice);
        let (text, is_lock_first) = write(&puzzles, &decoy, form, dice);
        if is_lock_first && matches!(form, 3 | 8) {
            let records = records_from(text.as_bytes(), None).into_iter();
            let causes = Vec::from_iter(records.map(|record| record.puzzle));
            assert_eq!(causes, vec![Err(Cause::Unclear); puzzles.len()], "{text}");
        } else {
            // A loop over the cases is not followed.
            let meant = puzzles.iter().map(|puzzle| (form != 4).then_some(puzzle));
            assert_plain_only_if_right(&text, &Vec::from_iter(meant));
        }
    }
}

#[test]
fn scopes_and_changes_are_assumed() {
    let dice = &mut Dice::new(6);
    for _ in 0..1000 {
        let ((puzzles, decoy), style) = (puzzles(dice), dice.below(6));
        let (names, is_python) = (dice.pick(&NAMES), dice.below(2) == 0);
        let block = |head: &str, body: &str| {
            let body = String::from_iter(body.lines().map(|line| format!("    {line}\n")));
            if is_python {
                format!("def {head}():\n{body}")
            } else {
                format!("void {head}() {{\n{body}}}\n")
            }
        };
        let (mut text, mut meant) = (dice.pick(&TITLES).to_owned(), Vec::new());
        for puzzle in &puzzles {
            let set = |name: &str, grid: &Grid| format!("{name} = {}\n", literal(grid, style));
            let (kind, name) = (dice.below(4), dice.pick(&names));
            let between = match kind {
                0 => dice.pick(&CHANGES).replace("$V", name),
                1 => block("other", &set(name, &decoy)),
                _ => dice.pick(&["", "n = 3\n", "# the lock, then the key\n"]).to_owned(),
            };
            let [key, lock] = names;
            let sets = set(key, &puzzle.key) + &set(lock, &puzzle.lock);
            let case = format!("{sets}{between}print(solution({key}, {lock}))\n");
            text += &if dice.below(2) == 0 { block("test", &case) } else { case };
            meant.push((kind > 1).then_some(puzzle));
        }
        assert_plain_only_if_right(&text, &meant);
    }
}

#[test]
fn stray_words_that_put_the_lock_first_are_assumed() {
    let dice = &mut Dice::new(7);
    for _ in 0..1000 {
        let ((puzzles, _), [key, lock]) =
            (puzzles(dice), dice.pick(&[NAMES[0], NAMES[3], NAMES[6], NAMES[7]]));
        let (words, layout) =
            (dice.pick(&STRAY_WORDS), dice.pick(&["$A, $B\n", "$A\n$B\n\n", "($A, $B, True),\n"]));
        let line = |it: &Puzzle| {
            layout.replace("$A", &literal(&it.lock, 0)).replace("$B", &literal(&it.key, 0))
        };
        let grids = String::from_iter(puzzles.iter().map(line));
        let text = words.replace("$1", lock).replace("$2", key).replace("$G", &grids);
        assert_plain_only_if_right(&text, &vec![None; puzzles.len()]);
    }
}
