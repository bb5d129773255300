//! The built-in solvers, and timing one pass of each.

use std::hint::black_box;
use std::ops::Range;

use rayon::ThreadPool;

use super::timer::{on_thread, on_wall};
use super::workload::Workload;
use crate::baseline::Method;
use crate::generate::Puzzle;
use crate::{Error, Key, Lock, Placement, par_solve_pairs, solution, solve, solve_pairs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    Baseline(Method),
    Bytes,
    Packed,
    Prepared,
    Batch,
    Pairs,
}

/// Nanoseconds, and the answers that took so long.
pub type Pass = (f64, Vec<bool>);

impl BuiltIn {
    pub const NAIVE: Self = Self::Baseline(Method::Naive);
    pub const ANCHORED: Self = Self::Baseline(Method::Anchored);

    /// `Naive` is first, since the others are held to its answers.
    pub fn all() -> impl Iterator<Item = Self> {
        let ours = [Self::Bytes, Self::Packed, Self::Prepared, Self::Batch, Self::Pairs];
        Method::ALL.iter().copied().map(Self::Baseline).chain(ours)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Baseline(method) => method.name(),
            Self::Bytes => "lockfit-bytes",
            Self::Packed => "lockfit-packed",
            Self::Prepared => "lockfit-prepared",
            Self::Batch => "lockfit-batch",
            Self::Pairs => "lockfit-pairs",
        }
    }

    /// Why it is not to be given `workload`, if it is not.
    pub fn refusal(self, workload: &Workload, pool: Option<&ThreadPool>) -> Option<String> {
        match self {
            Self::Baseline(method) => {
                workload.puzzles(0..workload.len()).find_map(|puzzle| refusal(method, &puzzle))
            }
            Self::Batch if pool.is_none() => Some("no threads could be started".to_owned()),
            _ => None,
        }
    }

    /// `Batch` and `Pairs` answer the whole workload, whatever the range.
    pub fn pass(self, workload: &Workload, range: Range<usize>, pool: Option<&ThreadPool>) -> Pass {
        let Workload { keys, locks, .. } = workload;
        let rows = |it: Puzzle| (it.key.to_rows(), it.lock.to_rows());
        let prepare = |it: Puzzle| (Key::new(&it.key), Lock::new(&it.lock));
        match (self, pool) {
            (Self::Baseline(method), _) => {
                one_by_one(workload, range, rows, |(key, lock)| method.opens(key, lock) == Ok(true))
            }
            (Self::Bytes, _) => {
                one_by_one(workload, range, rows, |(key, lock)| solution(key, lock) == Ok(true))
            }
            (Self::Packed, _) => {
                one_by_one(workload, range, |it| it, |it| solve(&it.key, &it.lock).is_some())
            }
            (Self::Prepared, _) => {
                one_by_one(workload, range, prepare, |(key, lock)| key.fit(lock).is_some())
            }
            (Self::Batch, Some(pool)) => {
                which_open(pool.install(|| {
                    // On a busy machine, a thread that is not yet awake would miss the whole pass.
                    rayon::broadcast(|_| ());
                    on_wall(|| par_solve_pairs(keys, locks))
                }))
            }
            (Self::Batch | Self::Pairs, _) => which_open(on_thread(|| solve_pairs(keys, locks))),
        }
    }
}

/// Times `opens` on a few puzzles at a time, which `unpack` has just put in the cache.
fn one_by_one<T>(
    workload: &Workload,
    range: Range<usize>,
    unpack: impl Fn(Puzzle) -> T,
    opens: impl Fn(&T) -> bool,
) -> Pass {
    let at_once = ((1 << 20) / workload.most_cells).clamp(1, 128);
    let (mut nanos, mut answers) = (0.0, Vec::with_capacity(range.len()));
    for start in range.clone().step_by(at_once) {
        let some = workload.puzzles(start..range.end.min(start + at_once)).map(&unpack);
        let some = Vec::from_iter(some);
        nanos += on_thread(|| answers.extend(black_box(&some).iter().map(&opens))).0;
    }
    (nanos, answers)
}

fn which_open((nanos, answers): (f64, Result<Vec<Option<Placement>>, Error>)) -> Pass {
    (nanos, answers.expect("every key has a lock").iter().map(Option::is_some).collect())
}

fn refusal(method: Method, Puzzle { key, lock }: &Puzzle) -> Option<String> {
    /// A puzzle cannot be stopped half way, and one with more steps than this can take minutes.
    const MOST_STEPS: u64 = 1 << 35;
    let [key_rows, key_cols, rows, cols] =
        [key.rows(), key.cols(), lock.rows(), lock.cols()].map(|side| side as u64);
    let placements = 4 * (key_rows + rows) * (key_cols + cols);
    if !method.takes(key.size(), lock.size()) {
        Some(format!("it takes only {}", method.shapes()))
    } else if placements * (key_rows * key_cols).min(rows * cols).max(64) > MOST_STEPS {
        Some("one puzzle of this size could take it minutes".to_owned())
    } else {
        None
    }
}
