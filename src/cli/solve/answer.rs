//! The line that is written for a puzzle.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::pipeline::{Answer, Output, Pipeline};
use super::progress::Tally;
use crate::cli::input::{Batch, Claim, Wanted};
use crate::cli::outcome::{self, Status};
use crate::{Cpu, Key, Lock, Placement, Score, score_at, solve_pairs_on};

/// How much an answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Brief,
    /// The first placement; with `all` of them too, and the `nearest` for a lock that stays shut.
    Json {
        all: bool,
        nearest: bool,
    },
    /// Nothing, unless the claim in these fields of the record is wrong.
    Expect(&'static [&'static str]),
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
        if let Style::Expect(fields) = self.style {
            Wanted::Claims(fields)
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
        let (all, nearest) = match self.style {
            Style::Json { all, nearest } => (all, nearest),
            Style::Expect(_) => return self.list_wrong(batch, &firsts, out, tally),
            Style::Brief => {
                return firsts
                    .iter()
                    .for_each(|it| out.push(if it.is_some() { b"true\n" } else { b"false\n" }));
            }
        };
        for (at, (label, &first)) in batch.labels.iter().zip(&firsts).enumerate() {
            out.open_object(label.id.as_deref());
            match first {
                Some(first) => {
                    out.placement(first, [r#""opens":true,"turns":"#, r#","row":"#, r#","col":"#])
                }
                None => out.push(br#""opens":false"#),
            }
            if nearest && first.is_none() {
                match batch.puzzle(at).and_then(|it| crate::nearest(&it.key, &it.lock)) {
                    Some(miss) => write_miss(r#","nearest":["#, miss, out),
                    None => out.push(br#","nearest":null"#),
                }
            }
            if all {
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

impl Solver {
    fn list_wrong(
        &self,
        batch: &Batch<'_>,
        firsts: &[Option<Placement>],
        out: &mut Output<'_>,
        tally: &mut Tally,
    ) {
        for (at, (label, &first)) in batch.labels.iter().zip(firsts).enumerate() {
            let miss = match label.claim {
                Some(Claim::OpensAt(claim)) if Some(claim) == first => continue,
                Some(Claim::OpensAt(claim)) => {
                    Some((claim, score_at(self.cpu, &batch.keys, &batch.locks, at, claim)))
                }
                claim if claim == Some(Claim::Opens(first.is_some())) => continue,
                _ => None,
            };
            if miss.is_some_and(|(_, score)| score.opens()) {
                continue;
            }
            tally.wrong += 1;
            outcome::earn(Status::Fault);
            out.open_object(label.id.as_deref());
            out.push(if first.is_some() { br#""opens":true"# } else { br#""opens":false"# });
            match miss {
                Some(miss) => write_miss(r#","expected":["#, miss, out),
                None if first.is_some() => out.push(br#","expected":false"#),
                None => out.push(br#","expected":true"#),
            }
            out.push(br#","line":"#);
            out.line(label.line);
            out.push(b"}\n");
        }
    }
}

/// Writes a placement as a list, after the text that opens it, and then its wrong cells.
fn write_miss(start: &str, (placement, score): (Placement, Score), out: &mut Output<'_>) {
    out.placement(placement, [start, ",", ","]);
    for (name, count) in
        [(r#"],"clashes":"#, score.clashes()), (r#","unfilled":"#, score.unfilled())]
    {
        out.push(name.as_bytes());
        out.push(itoa::Buffer::new().format(count).as_bytes());
    }
}

fn list(placements: impl Iterator<Item = Placement>, out: &mut Output<'_>) {
    for (index, placement) in placements.enumerate() {
        out.placement(placement, [if index == 0 { "[" } else { ",[" }, ",", ","]);
        out.push(b"]");
        out.drain();
    }
}
