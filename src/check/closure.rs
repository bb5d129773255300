//! A Rust closure as a subject.

use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Duration;

use super::hunt::{Plan, hunt};
use super::report::Report;
use super::subject::{Clues, Reply, Subject, Symptom};
use crate::Grid;
use crate::generate::Puzzle;

/// Runs every case of `lockfit check --seed 1` on `solver`, which takes the key and then the lock.
///
/// ```
/// // It never turns the key.
/// let report = lockfit::check::solver(|key, lock| {
///     lockfit::solve(key, lock).is_some_and(|placement| placement.turns() == 0)
/// });
/// let fault = &report.faults()[0];
/// assert!(fault.opens() && fault.lock().rows() == 3);
/// println!("{report}");
/// ```
///
/// A panic is a crash, and its message goes into the report instead of being printed. For that the
/// first call wraps the panic hook, which still gets every other panic.
///
/// A closure cannot be stopped or started anew. So there is no timeout, and every wrong answer
/// counts, also one that depends on the calls before it.
#[must_use = "a fault is only in the report: nothing panics"]
pub fn solver(solver: impl FnMut(&Grid, &Grid) -> bool) -> Report {
    let mut closure = Closure { solver, failures: HashMap::new() };
    hunt(&mut closure, "the solver", &Plan::default(), &mut |_| {})
        .expect("a closure meets no obstacle, and its failures are kept, so they repeat")
}

struct Closure<F> {
    solver: F,
    /// Kept so that a failure stands even if a second call would not repeat it.
    failures: HashMap<Puzzle, Reply>,
}

impl<F: FnMut(&Grid, &Grid) -> bool> Subject for Closure<F> {
    type Obstacle = Infallible;

    fn ask(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, Infallible> {
        if let Some(reply) = self.failures.get(puzzle) {
            return Ok(reply.clone());
        }
        let reply = catch(|| (self.solver)(&puzzle.key, &puzzle.lock)).map_err(Symptom::Crash);
        if Symptom::of(puzzle, reply.clone()).is_some() {
            self.failures.insert(puzzle.clone(), reply.clone());
        }
        Ok(reply)
    }

    fn spent(&self) -> Duration {
        Duration::ZERO
    }

    fn inspect(&mut self, Puzzle { key, lock }: &Puzzle) -> Clues {
        let grid = |name, grid: &Grid| {
            format!("let {name} = lockfit::Grid::from_rows(&{:?}).unwrap();\n", grid.to_rows())
        };
        let call = grid("key", key) + &grid("lock", lock) + "dbg!(solver(&key, &lock));";
        Clues { call, ..Clues::default() }
    }
}

thread_local! {
    /// While this thread is inside [`catch`], the place and message of its last panic.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `call`, and gives the text of its panic instead of printing it: a hunt meets hundreds.
fn catch(call: impl FnOnce() -> bool) -> Result<bool, String> {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let keep = |caught: &RefCell<Option<String>>| {
                caught.borrow_mut().as_mut().map(|text| *text = panic.to_string()).is_some()
            };
            // Where a panic aborts, there will be no report to hold its message.
            if cfg!(panic = "abort") || CAUGHT.try_with(keep) != Ok(true) {
                hook(panic);
            }
        }));
    });
    let outer = CAUGHT.replace(Some("it panicked".to_owned()));
    let answer = panic::catch_unwind(AssertUnwindSafe(call));
    let text = CAUGHT.replace(outer);
    answer.map_err(|_| text.unwrap_or_default())
}
