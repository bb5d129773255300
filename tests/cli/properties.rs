//! Seeded properties of the parsers and the pipeline.

use std::num::NonZero;

use lockfit::cli::input::{Form, Input, Wanted};
use lockfit::cli::solve::{Pipeline, Progress, Solver, Style};
use lockfit::generate::{Dice, Family, Generator, Puzzle};
use lockfit::{Cpu, Grid};

use crate::run::*;

fn puzzle(dice: &mut Dice, most: usize) -> Puzzle {
    let mut size = || Some((dice.between(2, most.min(12)), dice.between(1, most)));
    Generator::new(Family::Mixed, size(), size(), dice.word()).unwrap().next_puzzle()
}

fn join(grid: &Grid, row: [&str; 3], between_rows: &str) -> String {
    let cells = |cells: &Vec<u8>| Vec::from_iter(cells.iter().map(u8::to_string)).join(row[1]);
    Vec::from_iter(grid.to_rows().iter().map(|it| format!("{}{}{}", row[0], cells(it), row[2])))
        .join(between_rows)
}

fn json_line(Puzzle { key, lock }: &Puzzle, dice: &mut Dice) -> String {
    let (comma, colon) = dice.pick(&[(",", ":"), (", ", ": ")]);
    let grid = |name: &str, grid: &Grid| {
        format!("\"{name}\"{colon}[{}]", join(grid, ["[", comma, "]"], comma))
    };
    let mut fields = vec![grid("key", key), grid("lock", lock)];
    fields.rotate_left(dice.below(2));
    for (name, value) in [
        ("id", dice.pick(&["0", "17", "\"b7\"", "-1.5e3", "\"열쇠\"", r#""\uc5f4\"""#])),
        ("meta", dice.pick(&["0.25", "-3", "[]", r#"{"key": [[1]], "id": "}"}"#, "\"자물쇠\""])),
        ("opens", dice.pick(&["true", "null", "12", "\"no\""])),
    ] {
        if dice.below(2) == 0 {
            fields.insert(dice.below(fields.len() + 1), format!("\"{name}\"{colon}{value}"));
        }
    }
    format!("{{{}}}", fields.join(comma))
}

fn damage(text: &mut Vec<u8>, dice: &mut Dice) {
    let (at, byte) = (dice.below(text.len()), dice.pick(b"012,[]{}\" :\\.e-\0\x80Kk\n"));
    match dice.below(4) {
        0 => text[at] = byte,
        1 => text.insert(at, byte),
        2 => _ = text.remove(at),
        _ => text[at] ^= 1 << dice.below(8),
    }
}

#[test]
fn a_puzzle_written_in_any_form_reads_back_the_same() {
    let dice = &mut Dice::new(1);
    for round in 0..1200 {
        let puzzles: Vec<Puzzle> = (0..dice.between(1, 3)).map(|_| puzzle(dice, 140)).collect();
        let separator = dice.pick(&["", " ", "\t", ",", ";"]);
        let rows = |grid: &Grid| join(grid, ["", separator, ""], "\n");
        let list = |grid: &Grid| format!("[{}]", join(grid, ["[", ", ", "]"], ", "));
        let java =
            |grid: &Grid| format!("{{\n{},\n}}", join(grid, ["  {", ",", "}"], ", // row\n"));
        let each = |write: &dyn Fn(&Grid, &Grid) -> String| {
            String::from_iter(puzzles.iter().map(|p| write(&p.key, &p.lock)))
        };
        let lines = Vec::from_iter(puzzles.iter().map(|puzzle| json_line(puzzle, dice)));
        let text = match round % 9 {
            0 => lines.join("\n"),
            1 => format!("[{}]", lines.join(", ")),
            2 => serde_json::to_string_pretty(&Vec::from_iter(
                lines.iter().map(|line| line.parse::<serde_json::Value>().unwrap()),
            ))
            .unwrap(),
            3 => each(&|key, lock| format!("print(solution({}, {}))\n", list(key), list(lock))),
            4 => each(&|key, lock| {
                format!("int[][] lock = {};\nint[][] key = {};\n", java(lock), java(key))
            }),
            5 => {
                "lock,key\n".to_owned()
                    + &each(&|key, lock| format!("\"{}\",\"{}\"\n", list(lock), list(key)))
            }
            6 => each(&|key, lock| format!("{}\n\n{}\n\n", rows(key), rows(lock))),
            7 => each(&|key, lock| format!("Lock\n{}\nKey\n{}\n", rows(lock), rows(key))),
            _ => each(&|key, lock| {
                format!(
                    "{{\"key\":[{}],\"lock\":[{}]}}\n",
                    join(key, ["\"", "", "\""], ","),
                    join(lock, ["\"", "", "\""], ",")
                )
            }),
        };
        let text = text.replace('\n', dice.pick(&["\n", "\r\n", "\r"]));
        let marked = format!("\u{feff}{text}");
        let bytes: Vec<u8> = match dice.below(4) {
            0 => text.clone().into(),
            1 => marked.into(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let read = records_from(Trickle(&bytes, dice.between(50, 5000)), None);
        let read: Result<Vec<_>, _> = read.into_iter().map(|record| record.puzzle).collect();
        assert_eq!(read, Ok(puzzles), "{text}");
    }
}

/// A few puzzles in one of the layouts that programs write.
fn streamed(dice: &mut Dice) -> (String, Form, Vec<Puzzle>) {
    let most = dice.pick(&[3, 3, 24, 40, 150]);
    let puzzles = Vec::from_iter((0..3).map(|_| puzzle(dice, most)));
    let (form, (row, gap)) = (
        dice.pick(&[Form::Jsonl, Form::Json, Form::Csv]),
        dice.pick(&[
            (["[", ",", "]"], ","),
            (["[", ", ", "]"], ", "),
            (["[ ", " , ", " ]"], " ,  "),
            (["\"", "", "\""], ", "),
        ]),
    );
    let (row, gap) = if form == Form::Json && dice.below(2) == 0 {
        (["[\n      ", ",\n      ", "\n    ]"], ",\n    ")
    } else {
        (row, gap)
    };
    let cells =
        dice.pick(&[["0", "1"], ["0", "1"], ["0.0", "1.0"], ["false", "true"], ["\"0\"", "\"1\""]]);
    let spell = |letter: char| {
        letter
            .to_digit(2)
            .filter(|_| !row[1].is_empty())
            .map_or(letter.to_string(), |it| cells[it as usize].to_owned())
    };
    let grid =
        |grid: &Grid| format!("[{}]", String::from_iter(join(grid, row, gap).chars().map(spell)));
    let records = puzzles.iter().map(|it| match form {
        Form::Csv => format!(
            "p1,\"{}\",x,\"{}\"\n",
            grid(&it.lock).replace('"', "'"),
            grid(&it.key).replace('"', "'")
        ),
        Form::Jsonl if dice.below(2) == 0 => json_line(it, dice) + "\n",
        _ => format!("{{\"id\": 7, \"key\":{}, \"Lock\" : {} }}\n", grid(&it.key), grid(&it.lock)),
    });
    let header = if form == Form::Csv { "id,lock,note,key\n" } else { "" };
    (header.to_owned() + &String::from_iter(records), form, puzzles)
}

#[test]
fn the_fast_path_agrees_with_the_slow_one() {
    let dice = &mut Dice::new(2);
    for round in 0..4500 {
        let (text, form, puzzles) = streamed(dice);
        let mut text = text.into_bytes();
        (0..round % 3).for_each(|_| damage(&mut text, dice));
        let slow = read_with(None, &text[..], Some(form));
        for cpu in Cpu::all() {
            assert_eq!(
                read_with(Some(cpu), &text[..], Some(form)),
                slow,
                "{}",
                text.escape_ascii()
            );
        }
        if round % 3 == 0 {
            assert_eq!(Result::from_iter(slow.into_iter().map(|it| it.puzzle)), Ok(puzzles));
        }
    }
}

/// JSON Lines or an array, in which one puzzle in `one_in` is damaged.
fn batch(dice: &mut Dice, count: usize, one_in: usize) -> Vec<u8> {
    let line_end = dice.pick(&["\n", "\r\n", "\r", "\r\r\n", "\n\n"]);
    let (start, between, end) = dice.pick(&[("", "", ""), ("[", ",", "]")]);
    let lines = (0..count).map(|_| {
        let mut line = json_line(&puzzle(dice, 6), dice).into_bytes();
        if dice.below(one_in) == 0 {
            damage(&mut line, dice);
        }
        line
    });
    let lines = Vec::from_iter(lines).join(format!("{between}{line_end}").as_bytes());
    [start.as_bytes(), &lines, end.as_bytes()].concat()
}

#[test]
fn it_does_not_matter_where_a_read_ends() {
    let dice = &mut Dice::new(3);
    for _ in 0..600 {
        let mut text = batch(dice, 4, 3);
        if dice.below(3) == 0 {
            text = streamed(dice).0.into_bytes();
            damage(&mut text, dice);
        }
        let whole = records_from(&text[..], None);
        for size in [1, 2, 3, 7, 64, dice.between(8, text.len())] {
            assert_eq!(
                records_from(Trickle(&text, size), None),
                whole,
                "{size}: {}",
                text.escape_ascii()
            );
        }
    }
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let dice = &mut Dice::new(4);
    for style in [
        Style::Json { all: false, nearest: false },
        Style::Json { all: true, nearest: true },
        Style::Brief,
    ] {
        let pipelines =
            [1, 2, 7].map(|threads| Pipeline::new(Cpu::detect(), NonZero::new(threads)));
        for _ in 0..4 {
            let text = batch(dice, 1500, 700);
            let [alone, two, seven] = pipelines.each_ref().map(|pipeline| {
                let reader = Box::new(Trickle(&text, 1000));
                let mut out = Vec::new();
                let source = &mut Input::new(reader, None, Wanted::Puzzles);
                let (solver, progress) = (Solver::new(style, pipeline), &mut Progress::default());
                (pipeline.run("damaged on purpose", source, &solver, &mut out, progress), out)
            });
            assert_eq!(alone.0.puzzles as usize, records_from(&text[..], None).len());
            assert!(alone == two && alone == seven);
        }
    }
}
