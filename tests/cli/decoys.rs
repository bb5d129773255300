//! Puzzles written in every form among decoys are answered rightly or refused: nothing else.

use lockfit::Grid;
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
const TITLES: [&str; 6] = [
    "",
    "",
    "Lock and Key\n\n",
    "# 자물쇠와 열쇠 (60059)\n\n",
    "Tests, week 3\n\n",
    "# a hard lock\n\n",
];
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

fn write(puzzles: &[Puzzle], decoy: &Grid, form: usize, dice: &mut Dice) -> String {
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
    text.replace("$D", &literal(decoy, 0)).replace('\n', dice.pick(&["\n", "\r\n"]))
}

#[test]
fn the_answers_are_right_or_the_file_is_refused() {
    const FORMS: usize = 12;
    const ROUNDS: usize = 500;
    let dice = &mut Dice::new(5);
    let mut answered = [0; FORMS];
    for round in 0..FORMS * ROUNDS {
        let mut generator =
            Generator::new(Family::Random, Some((3, 4)), Some((4, 5)), dice.word()).unwrap();
        let puzzles = Vec::from_iter(generator.by_ref().take(dice.between(1, 4)));
        let text = write(&puzzles, &generator.next_puzzle().key, round % FORMS, dice);
        let records = records_from(text.as_bytes(), None);
        for (at, record) in records.iter().enumerate() {
            assert!(
                record.puzzle.is_err() || record.puzzle.as_ref().ok() == puzzles.get(at),
                "{at}: {text}"
            );
        }
        if records.iter().all(|record| record.puzzle.is_ok()) {
            assert_eq!(records.len(), puzzles.len(), "{text}");
            answered[round % FORMS] += 1;
        }
    }
    // Refusing everything would pass the above.
    assert!(answered.iter().all(|&count| count > ROUNDS / 4), "{answered:?}");
}
