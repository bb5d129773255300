//! The WebAssembly module of the page in `web/`, and private to it.
//!
//! The page calls [`serve`]. From there on Rust leads: it sends a [`Message`] as JSON and gets JSON
//! back, first for the request and last with the result. `web/src/solver.ts` is the other side.

#![allow(unsafe_code)]

use std::hint::black_box;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::baseline::Method;
use crate::check::picture::{Mark, Panel};
use crate::check::{Clues, Fault, Plan, Reply, Report, Subject, Symptom, Unjudged};
use crate::check::{hunt, without_trials};
use crate::generate::{Family, Generator, Puzzle, Size};
use crate::{Error, Grid, Key, Lock, Placement};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Hands the page a message, and gives the length of its reply.
    fn exchange(message: *const u8, length: usize) -> usize;
    /// Has the page write that reply.
    fn take(reply: *mut u8);
    safe fn milliseconds() -> f64;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Message {
    Request,
    /// Answered by a [`PageReply`], or by null if the page has met an obstacle.
    Ask {
        puzzle: Value,
        limit: f64,
        alone: bool,
    },
    /// This puzzle is a fault in its final, shrunk form.
    Inspect(Value),
    Watch(Value),
    Result(Value),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Read { text: String, most: usize },
    Solve { key: Grid, lock: Grid },
    Misfits { key: Grid, lock: Grid, placement: Placement },
    Random { key: Size, lock: Size, seed: u64 },
    WithoutTrials(String),
    Check { seed: u64, timeout: f64 },
}

fn send<T: DeserializeOwned>(message: Message) -> T {
    let message = serde_json::to_vec(&message).expect("a message has only names for keys");
    // SAFETY: the page reads these bytes, and no others.
    let mut reply = vec![0; unsafe { exchange(message.as_ptr(), message.len()) }];
    // SAFETY: the page writes as many bytes as it has just announced.
    unsafe { take(reply.as_mut_ptr()) };
    serde_json::from_slice(&reply).expect("the page keeps to the protocol")
}

#[unsafe(no_mangle)]
extern "C" fn serve() {
    send(Message::Result(match send(Message::Request) {
        Request::Read { text, most } => read(&text, most),
        Request::Solve { key, lock } => solve(&key, &lock),
        Request::Misfits { key, lock, placement } => misfits(&Puzzle { key, lock }, placement),
        Request::Random { key, lock, seed } => random(key, lock, seed),
        Request::WithoutTrials(code) => json!(without_trials(&code, "solution")),
        Request::Check { seed, timeout } => {
            check(&Plan { seed, timeout: Duration::from_secs_f64(timeout), ..Plan::default() })
        }
    }))
}

/// The grid in `text`, unless a side is over `most`.
fn read(text: &str, most: usize) -> Value {
    let size = |rows, cols| json!({ "kind": "size", "rows": rows, "cols": cols });
    let refusal = match text.parse::<Grid>() {
        Ok(grid) if grid.rows().max(grid.cols()) <= most => return json!({ "grid": grid }),
        Ok(grid) => size(grid.rows(), grid.cols()),
        Err(Error::Size { rows, cols, .. }) => size(rows, cols),
        Err(Error::Ragged { row, found, expected, .. }) => {
            json!({ "kind": "ragged", "row": row + 1, "found": found, "expected": expected })
        }
        Err(error @ Error::Syntax { line, col, found, .. }) => json!({
            "kind": "syntax", "line": line + 1, "col": col + 1, "found": found,
            "english": error.to_string(),
        }),
        Err(error) => json!({ "kind": "other", "english": error.to_string() }),
    };
    json!({ "refusal": refusal })
}

fn solve(key: &Grid, lock: &Grid) -> Value {
    let placements = Vec::from_iter(Key::new(key).placements(&Lock::new(lock)));
    json!({ "placements": placements, "nearest": crate::nearest(key, lock).map(|it| it.0) })
}

/// The lock's cells that keep `placement` from opening it.
fn misfits(puzzle: &Puzzle, placement: Placement) -> Value {
    let panel = Panel::in_place(puzzle, placement);
    let [rows, cols] = panel.lock.clone().unwrap_or_default();
    let marked = |mark: Mark| -> Vec<_> {
        let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
        let cells = cells.filter(|&(row, col)| panel.rows[row][col] == mark);
        cells.map(|(row, col)| (row - rows.start, col - cols.start)).collect()
    };
    json!({ "clashes": marked(Mark::Clash), "unfilled": marked(Mark::Unfilled) })
}

/// A puzzle that opens or nearly does. Random cells would hardly ever come close.
fn random(key: Size, lock: Size, seed: u64) -> Value {
    let family =
        if seed.is_multiple_of(2) || lock == (1, 1) { Family::Planted } else { Family::NearMiss };
    let generator = Generator::new(family, Some(key), Some(lock), seed);
    // The one whose lock is most nearly half holes, which is worth a look.
    let imbalance = |Puzzle { lock, .. }: &Puzzle| {
        lock.to_rows().concat().iter().map(|&cell| 2 * i32::from(cell) - 1).sum::<i32>().abs()
    };
    let best = generator.into_iter().flatten().take(8).min_by_key(imbalance);
    best.as_ref().map_or(Value::Null, puzzle_json)
}

fn puzzle_json(Puzzle { key, lock }: &Puzzle) -> Value {
    json!({ "key": key, "lock": lock })
}

/// A `report`, or why the solution cannot be judged. The page itself knows what obstacle it met.
fn check(plan: &Plan) -> Value {
    let mut solution = PageSolution::default();
    let mut watch = |report: &Report| send(Message::Watch(report_json(report)));
    match hunt(&mut solution, "solution", plan, &mut watch) {
        Ok(report) => {
            let mut json = report_json(&report);
            if report.passed() {
                json["times"] = solution.times();
            }
            json!({ "report": json })
        }
        Err(Unjudged::Obstacle(_)) => json!({}),
        Err(Unjudged::Unsteady(puzzle)) => json!({ "unsteady": puzzle_json(&puzzle) }),
    }
}

fn report_json(report: &Report) -> Value {
    let fault_json = |fault: &Fault| {
        let symptom = match &fault.symptom {
            Symptom::Wrong(answer) => CallResult::Wrong(answer.clone()),
            Symptom::Crash(error) => CallResult::Crash(error.clone()),
            Symptom::Timeout(limit) => CallResult::Timeout(limit.as_secs_f64()),
        };
        let puzzle = puzzle_json(&fault.puzzle);
        let patterns =
            report.patterns_of(fault).map(|it| json!({ "english": it.to_string(), "data": it }));
        json!({
            "case": fault.case, "puzzle": puzzle, "opens": fault.opens(), "symptom": symptom,
            "patterns": Vec::from_iter(patterns),
        })
    };
    json!({
        "cases": report.cases,
        "planned": report.planned,
        "faults": Vec::from_iter(report.faults().iter().map(fault_json)),
        "unconfirmed": report.unconfirmed,
        "cutShort": report.cut_short,
    })
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum CallResult {
    Answer(bool),
    Wrong(String),
    Crash(String),
    Timeout(f64),
}

/// Times are in seconds: that of the call, and that with the making of fresh globals.
#[derive(Deserialize)]
struct PageReply {
    outcome: CallResult,
    took: f64,
    spent: f64,
}

/// The solution that the page has loaded.
#[derive(Default)]
struct PageSolution {
    asked: Vec<Puzzle>,
    took: f64,
    spent: f64,
}

impl PageSolution {
    fn call(
        &mut self,
        puzzle: &Puzzle,
        limit: Duration,
        alone: bool,
    ) -> Result<Reply, &'static str> {
        let ask = Message::Ask { puzzle: puzzle_json(puzzle), limit: limit.as_secs_f64(), alone };
        let PageReply { outcome, took, spent } =
            send::<Option<_>>(ask).ok_or("the page gave up")?;
        self.asked.push(puzzle.clone());
        self.took += took;
        self.spent += spent;
        Ok(match outcome {
            CallResult::Answer(opens) => Ok(opens),
            CallResult::Wrong(answer) => Err(Symptom::Wrong(answer)),
            CallResult::Crash(error) => Err(Symptom::Crash(error)),
            CallResult::Timeout(limit) => Err(Symptom::Timeout(Duration::from_secs_f64(limit))),
        })
    }

    /// Each solver's mean time for the puzzles asked. All three start from rows of numbers.
    fn times(&self) -> Value {
        // A browser's clock ticks as seldom as once a millisecond.
        const LEAST_MILLISECONDS: f64 = 100.0;
        type Matrix = [Vec<u8>];

        let puzzles =
            Vec::from_iter(self.asked.iter().map(|it| (it.key.to_rows(), it.lock.to_rows())));
        let time = |solver: fn(&Matrix, &Matrix) -> Result<bool, Error>| {
            let (start, mut solved) = (milliseconds(), 0);
            while milliseconds() - start < LEAST_MILLISECONDS {
                puzzles.iter().for_each(|(key, lock)| _ = black_box(solver(key, lock)));
                solved += puzzles.len();
            }
            (milliseconds() - start) / 1000.0 / solved as f64
        };
        json!({
            "solution": self.took / puzzles.len() as f64,
            "naive": time(|key, lock| Method::Naive.opens(key, lock)),
            "lockfit": time(crate::solution),
        })
    }
}

impl Subject for PageSolution {
    type Obstacle = &'static str;

    fn ask(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Self::Obstacle> {
        self.call(puzzle, limit, false)
    }

    fn ask_alone(&mut self, puzzle: &Puzzle, limit: Duration) -> Result<Reply, Self::Obstacle> {
        self.call(puzzle, limit, true)
    }

    fn spent(&self) -> Duration {
        Duration::from_secs_f64(self.spent)
    }

    /// The page keeps the evidence itself, from the call that confirmed the fault.
    fn inspect(&mut self, puzzle: &Puzzle) -> Clues {
        send::<()>(Message::Inspect(puzzle_json(puzzle)));
        Clues::default()
    }
}
