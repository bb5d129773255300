//! Seeded programs that set, change and pass grids, beside what a run of each would solve.

use lockfit::Grid;
use lockfit::generate::{Dice, Puzzle};

use crate::run::*;

const NAMES: [[&str; 2]; 4] = [["key", "lock"], ["a", "b"], ["myKey", "myLock"], ["block", "door"]];

/// A program in Python or in JavaScript, written and run at once.
struct Program<'a> {
    dice: &'a mut Dice,
    is_python: bool,
    names: [&'static str; 2],
    text: String,
    depth: usize,
    /// What the two variables hold.
    values: [Grid; 2],
    /// What each call is given.
    calls: Vec<Puzzle>,
    /// For each variable, whether a call has taken each literal that it was set to.
    taken: [Vec<bool>; 2],
    has_decoy: bool,
}

fn grid(dice: &mut Dice) -> Grid {
    let (rows, cols) = (dice.between(2, 5), dice.between(2, 5));
    let cells = Vec::from_iter((0..rows * cols).map(|_| dice.below(2) as u8));
    Grid::from_cells(rows, cols, &cells).unwrap()
}

fn literal(grid: &Grid) -> String {
    format!("{:?}", grid.to_rows())
}

fn flipped(grid: &Grid) -> Grid {
    let mut rows = grid.to_rows();
    rows[0][0] ^= 1;
    Grid::from_rows(&rows).unwrap()
}

impl Program<'_> {
    fn line(&mut self, line: &str) {
        let end = if self.is_python || line.ends_with(['{', '}']) {
            ""
        } else {
            self.dice.pick(&["", ";"])
        };
        self.text += &format!("{}{line}{end}\n", "    ".repeat(self.depth));
    }

    fn block(&mut self, [python, javascript]: [&str; 2], body: impl FnOnce(&mut Self)) {
        let head = if self.is_python { format!("{python}:") } else { format!("{javascript} {{") };
        self.line(&head);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        (!self.is_python).then(|| self.line("}"));
    }

    fn set(&mut self, side: usize) {
        self.values[side] = grid(self.dice);
        self.taken[side].push(false);
        let text = literal(&self.values[side]).replace("], ", self.dice.pick(&["], ", "],\n  "]));
        self.line(&format!("{} = {text}", self.names[side]));
    }

    fn call(&mut self, computed: Option<usize>) {
        let mut values = self.values.clone();
        let arguments = [0, 1].map(|side| {
            let mut text = self.names[side].to_owned();
            if self.dice.below(4) == 0 {
                values[side] = grid(self.dice);
                text = literal(&values[side]);
            } else {
                *self.taken[side].last_mut().unwrap() = true;
            }
            if computed == Some(side) {
                values[side] = flipped(&values[side]);
                text =
                    self.dice.pick(&["flip($)", "$ ^ corner", "$.flipped()"]).replace('$', &text);
            }
            text
        });
        let line = self.dice.pick(&[
            "print(solution($))",
            "result = solution($)",
            "assert(s.solution($))",
        ]);
        self.line(&line.replace('$', &arguments.join(", ")));
        let [key, lock] = values;
        self.calls.push(Puzzle { key, lock });
    }

    fn plain_step(&mut self) {
        let side = self.dice.below(2);
        let name = self.names[side];
        match self.dice.below(6) {
            0 | 1 => self.call(None),
            2 => self.set(side),
            3 => {
                let mark = if self.is_python { "#" } else { "//" };
                let other = literal(&grid(self.dice));
                self.line(&format!("{mark} lock first: {name} = {other}"));
            }
            4 => self.line("steps = [[0, 1], [1, 0]]"),
            _ => self.block(
                [&format!("def turn({name})"), &format!("function turn({name})")],
                |it| {
                    it.line(&format!("{name}[0][0] ^= 1"));
                },
            ),
        }
    }

    fn decoy(&mut self) {
        self.has_decoy = true;
        let (side, before) = (self.dice.below(2), self.values.clone());
        let (name, flip) = (self.names[side], flipped(&self.values[side]));
        match self.dice.below(8) {
            0 => self.call(Some(side)),
            1 => {
                let change = [
                    "$[0][0] ^= 1",
                    "$ = flip($)",
                    "flip_in_place($)",
                    "other = $\nother[0][0] ^= 1",
                ];
                self.dice.pick(&change).replace('$', name).lines().for_each(|line| self.line(line));
                self.values[side] = flip;
            }
            2 => {
                self.block(["if never", "if (never)"], |it| it.set(side));
                self.values = before;
            }
            3 => self.block(["if always", "if (always)"], |it| {
                it.set(side);
                it.call(None);
            }),
            4 => {
                self.block(["def unused()", "function unused()"], |it| it.set(side));
                self.values = before;
            }
            5 => {
                self.block(["def scramble()", "function scramble()"], |it| {
                    it.line(&format!("{name}[0][0] ^= 1"))
                });
                self.set(side);
                self.line("scramble()");
                self.values[side] = flipped(&self.values[side]);
            }
            6 => {
                let [key, lock] = self.names;
                self.block(["def test()", "function test()"], |it| {
                    it.line(&format!("solution({key}, {lock})"))
                });
                self.set(side);
                self.line("test()");
                let [key, lock] = self.values.clone();
                self.calls.push(Puzzle { key, lock });
            }
            _ => self.line(&format!("The {name} comes first, then the key")),
        }
    }
}

#[test]
fn each_call_is_answered_rightly_or_refused() {
    let (dice, mut counts) = (&mut Dice::new(1), [0; 2]);
    for round in 0..6000 {
        let (names, values) = (dice.pick(&NAMES), [grid(dice), grid(dice)]);
        let (text, calls, taken) = Default::default();
        let is_python = round % 2 == 0;
        let mut program = Program {
            dice,
            is_python,
            names,
            text,
            depth: 0,
            values,
            calls,
            taken,
            has_decoy: false,
        };
        (0..2).for_each(|side| program.set(side));
        for _ in 0..program.dice.below(8) {
            if round % 3 > 0 && program.dice.below(3) == 0 {
                program.decoy()
            } else {
                program.plain_step()
            }
        }
        program.call(None);

        let Program { text, calls, taken, has_decoy, .. } = program;
        let mut records = records_from(text.as_bytes(), None);
        // A key and a lock that no call takes get an error of their own.
        if has_decoy || taken.iter().all(|side| side.contains(&false)) {
            records.retain(|it| !it.puzzle.as_ref().is_err_and(|it| it.starts_with("no call")));
        }
        assert_eq!(records.len(), calls.len(), "{text}");
        for (record, right) in records.iter().zip(&calls) {
            let is_fair = record.puzzle.as_ref().map_or(has_decoy, |puzzle| puzzle == right);
            assert!(is_fair, "{text}\n{record:?}");
            counts[usize::from(record.puzzle.is_ok())] += usize::from(has_decoy);
        }
    }
    // Beside decoys, both outcomes are common.
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn loose_grids_among_stray_words_are_answered_rightly_or_refused() {
    // Each has the lock first if it says so, and is plain if nothing in it could mislead.
    const LAYOUTS: [(&str, bool); 12] = [
        ("$K\n$L", true),
        ("$K, $L", true),
        ("lock$N = $L\nkey$N = $K", true),
        ("## Lock\n$L\n## Key\n$K", true),
        ("{'lock': $L, 'key': $K}", true),
        ("| lock | key |\n|-|-|\n| $L | $K |", true),
        ("lock, then key\n$L\n$K", false),
        ("lock  key\n$L  $K", false),
        ("the old lock was $L and a key for it is $K", false),
        ("$K # fits the lock\n$L # takes that key", false),
        ("board = $L\nkey = $K", false),
        ("thelock = $L\nthekey = $K", false),
    ];
    const WORDS: [(&str, bool); 7] = [
        ("# Lock and Key\n\n", true),
        ("A block of tests (it's short).\n\n", true),
        ("테스트 1\n", true),
        ("", true),
        ("Lock 1\n", false),
        ("key\n", false),
        ("steps = [[0, 1], [1, 0]]\n\n", false),
    ];
    let dice = &mut Dice::new(2);
    for _ in 0..4000 {
        let ((layout, mut is_plain), mut text) = (dice.pick(&LAYOUTS), String::new());
        let puzzles = Vec::from_iter(
            (0..dice.between(1, 3)).map(|_| Puzzle { key: grid(dice), lock: grid(dice) }),
        );
        for (number, Puzzle { key, lock }) in puzzles.iter().enumerate() {
            let (words, are_plain) = dice.pick(&WORDS);
            is_plain &= are_plain;
            let record = layout.replace("$K", &literal(key)).replace("$L", &literal(lock));
            text += &format!("{words}{}\n\n", record.replace("$N", &number.to_string()));
        }
        let records = records_from(text.as_bytes(), None);
        let has_error = records.iter().any(|record| record.puzzle.is_err());
        assert!(
            if has_error { !is_plain } else { records.len() == puzzles.len() },
            "{text}\n{records:?}"
        );
        for (at, record) in records.iter().enumerate() {
            assert!(
                record.puzzle.iter().all(|it| Some(it) == puzzles.get(at)),
                "{text}\n{record:?}"
            );
        }
    }
}
