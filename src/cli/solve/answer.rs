//! The line that is written for a puzzle.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::pipeline::{Answer, Output, Pipeline};
use crate::format::{Batch, Wanted};
use crate::grid::Stored;
use crate::search::solve_pairs_into;
use crate::{Cpu, Key, Lock, Placement};

/// How much an answer says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Brief,
    First,
    All,
}

/// A key of fewer cells is solved before another thread would be awake.
const LARGE_KEY: i32 = 1 << 20;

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
        let is_large = |at: usize| matches!(batch.keys.stored(at), Stored::Wide(key) if key.rows * key.cols >= LARGE_KEY);
        if self.threads == 1 || !(0..batch.keys.len()).any(is_large) {
            return None;
        }
        self.pool
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok())
            .as_ref()
    }
}

impl Answer for Solver {
    const WANTED: Wanted = Wanted::Puzzles;

    fn is_brief(&self) -> bool {
        self.style == Style::Brief
    }

    fn answer(&self, batch: &Batch<'_>, out: &mut Output<'_>) -> u64 {
        let prepare =
            |at: usize| batch.puzzle(at).map(|it| (Key::new(&it.key), Lock::new(&it.lock)));
        let mut firsts = vec![None; batch.labels.len()];
        match self.pool(batch) {
            Some(pool) => pool.install(|| {
                for (at, first) in firsts.iter_mut().enumerate() {
                    *first = prepare(at).and_then(|(key, lock)| key.par_fit(&lock));
                }
            }),
            None => solve_pairs_into(self.cpu, &batch.keys, &batch.locks, 0, &mut firsts),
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
        firsts.iter().flatten().count() as u64
    }
}

fn list(placements: impl Iterator<Item = Placement>, out: &mut Output<'_>) {
    for (index, placement) in placements.enumerate() {
        out.placement(placement, [if index == 0 { "[" } else { ",[" }, ",", ","]);
        out.push(b"]");
        out.drain();
    }
}
