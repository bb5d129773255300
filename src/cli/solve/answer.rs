//! The line that is written for a puzzle.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::pipeline::{Answer, Output, Pipeline};
use super::progress::Tally;
use crate::cli::input::{Batch, Wanted};
use crate::cli::outcome::{self, Status};
use crate::{Cpu, Key, Lock, Placement, solve_pairs_on};

/// How much an answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Brief,
    First,
    All,
    /// Nothing, unless the answer in this field of the record is wrong.
    Expect(&'static str),
}

/// A key of fewer cells is solved before another thread would be awake.
const LARGE_KEY: usize = 1 << 20;

#[derive(Debug)]
pub struct Solver {
    style: Style,
    cpu: Cpu,
    threads: usize,
    /// For large keys alone, since the pipeline's own threads may all be waiting.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Solver {
    pub fn new(style: Style, pipeline: &Pipeline) -> Self {
        Self { style, cpu: pipeline.cpu, threads: pipeline.threads, pool: OnceLock::new() }
    }

    /// The pool, if the batch has a large key and threads can be started.
    fn pool(&self, batch: &Batch<'_>) -> Option<&ThreadPool> {
        let has_large_key = || batch.keys.iter().any(|key| key.rows() * key.cols() >= LARGE_KEY);
        if self.threads == 1 || batch.text_len < LARGE_KEY || !has_large_key() {
            return None;
        }
        self.pool
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok())
            .as_ref()
    }
}

impl Answer for Solver {
    fn wanted(&self) -> Wanted {
        if let Style::Expect(field) = self.style {
            Wanted::Answered(field)
        } else {
            Wanted::Puzzles
        }
    }

    fn is_brief(&self) -> bool {
        self.style == Style::Brief
    }

    fn answer(&self, batch: &Batch<'_>, out: &mut Output<'_>, tally: &mut Tally) {
        let prepare =
            |at: usize| batch.puzzle(at).map(|it| (Key::new(&it.key), Lock::new(&it.lock)));
        let par_fit = |at: usize| prepare(at).and_then(|(key, lock)| key.par_fit(&lock));
        let firsts = match self.pool(batch) {
            Some(pool) => pool.install(|| (0..batch.labels.len()).map(par_fit).collect()),
            None => {
                solve_pairs_on(self.cpu, &batch.keys, &batch.locks).expect("each key has a lock")
            }
        };
        tally.open += firsts.iter().flatten().count() as u64;
        if let Style::Expect(_) = self.style {
            return list_wrong(batch, &firsts, out, tally);
        }
        for (at, (label, &first)) in batch.labels.iter().zip(&firsts).enumerate() {
            if self.style == Style::Brief {
                out.push(if first.is_some() { b"true\n" } else { b"false\n" });
                continue;
            }
            out.open_object(label.id.as_deref());
            match first {
                Some(first) => {
                    out.placement(first, [r#""opens":true,"turns":"#, r#","row":"#, r#","col":"#])
                }
                None => out.push(br#""opens":false"#),
            }
            if self.style == Style::All {
                out.push(br#","placements":["#);
                if let Some((key, lock)) = first.and_then(|_| prepare(at)) {
                    list(key.placements(&lock), out);
                }
                out.push(b"]");
            }
            out.push(b"}\n");
        }
    }
}

fn list_wrong(
    batch: &Batch<'_>,
    firsts: &[Option<Placement>],
    out: &mut Output<'_>,
    tally: &mut Tally,
) {
    let before = tally.wrong;
    for (label, first) in batch.labels.iter().zip(firsts) {
        if label.expected != Some(first.is_some()) {
            tally.wrong += 1;
            out.open_object(label.id.as_deref());
            out.push(match first {
                Some(_) => br#""opens":true,"expected":false,"line":"#,
                None => br#""opens":false,"expected":true,"line":"#,
            });
            out.line(label.line);
            out.push(b"}\n");
        }
    }
    if tally.wrong > before {
        outcome::earn(Status::Fault);
    }
}

fn list(placements: impl Iterator<Item = Placement>, out: &mut Output<'_>) {
    for (index, placement) in placements.enumerate() {
        out.placement(placement, [if index == 0 { "[" } else { ",[" }, ",", ","]);
        out.push(b"]");
        out.drain();
    }
}
