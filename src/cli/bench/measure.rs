//! Checking and timing solvers on one workload.

use std::collections::HashMap;
use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::workload::Workload;
use crate::baseline::Method;
use crate::check::Symptom;
use crate::cli::runner::{self, Solution, race};
use crate::generate::Puzzle;
use crate::{Error, Key, Lock, Placement, par_solve_pairs, solution, solve, solve_pairs};

/// Shared by all workloads. With the other times here, it keeps a default run under 30 seconds.
const NAIVE_TIME: Duration = Duration::from_secs(8);
/// For any other baseline on one workload.
const BASELINE_TIME: Duration = Duration::from_millis(250);
const SOLUTION_TIME: Duration = Duration::from_secs(1);
/// A pass that is over sooner is repeated for so long, and the median is taken.
const REPEAT_TIME: Duration = Duration::from_millis(100);
/// Prepared puzzles are timed so many at a time, since a key that is in use is in the cache.
const PREPARED_AT_ONCE: usize = 64;

#[derive(Debug)]
pub enum Entrant<'a> {
    Baseline(Method),
    Bytes,
    Packed,
    Prepared,
    Batch(&'a ThreadPool),
    Pairs,
}

impl<'a> Entrant<'a> {
    /// Each with its name. `Naive` is first, since the others are held to it.
    pub fn built_in(pool: Option<&'a ThreadPool>) -> impl Iterator<Item = (String, Self)> {
        let ours = [
            ("bytes", Some(Self::Bytes)),
            ("packed", Some(Self::Packed)),
            ("prepared", Some(Self::Prepared)),
            ("batch", pool.map(Self::Batch)),
            ("pairs", Some(Self::Pairs)),
        ];
        let ours =
            ours.into_iter().filter_map(|(way, solver)| Some((format!("lockfit-{way}"), solver?)));
        Method::ALL.iter().map(|&method| (method.to_string(), Self::Baseline(method))).chain(ours)
    }
}

#[derive(Clone, Debug)]
pub enum Outcome {
    /// It did not run, for this reason.
    Skipped(String),
    Ran(Figures),
}

#[derive(Clone, Debug)]
pub struct Figures {
    /// How many of the first puzzles it answered.
    pub puzzles: usize,
    pub nanos_per_puzzle: f64,
    /// `Naive`'s time over this solver's, on those puzzles.
    pub ratio: Option<f64>,
    pub fault: Option<Box<Failing>>,
}

/// The first puzzle that a solver failed on.
#[derive(Clone, Debug)]
pub struct Failing {
    /// Counted from 1.
    pub number: usize,
    pub puzzle: Puzzle,
    pub opens: bool,
    pub symptom: Symptom,
}

type Rows = Vec<Vec<u8>>;

/// The answers to the first so many puzzles, and the time that they took.
type Pass = (Vec<bool>, Duration);

/// One block of a workload, in the forms that solvers take.
#[derive(Default)]
struct Block {
    indices: Range<usize>,
    grids: Vec<Puzzle>,
    bytes: Vec<(Rows, Rows)>,
}

/// One workload, on which the solvers are timed in turn.
pub struct Round<'a> {
    workload: &'a Workload,
    block: Block,
    /// `Naive`'s as far as it has come, and lockfit's after that.
    answers: Vec<bool>,
    /// How many puzzles `Naive` did, and its time for each of so many of the first.
    naive_reach: usize,
    naive_nanos: HashMap<usize, f64>,
    naive_time: Duration,
}

impl<'a> Round<'a> {
    /// One of `rounds` in all.
    pub fn new(workload: &'a Workload, rounds: usize) -> Self {
        let answers = workload.puzzles(0..workload.len()).map(|puzzle| opens(&puzzle)).collect();
        let naive_time = NAIVE_TIME / rounds as u32;
        let (block, naive_nanos) = Default::default();
        Self { workload, block, answers, naive_reach: 0, naive_nanos, naive_time }
    }

    pub fn measure(&mut self, solver: &Entrant<'_>) -> Outcome {
        let Workload { keys, locks, .. } = self.workload;
        let all = || 0..keys.len();
        let is_naive = matches!(solver, Entrant::Baseline(Method::Naive));
        let (answers, time) = match solver {
            Entrant::Baseline(method) => {
                let mut puzzles = self.workload.puzzles(all());
                if let Some(reason) = puzzles.find_map(|puzzle| refusal(*method, &puzzle)) {
                    return Outcome::Skipped(reason);
                }
                let budget = if is_naive { self.naive_time } else { BASELINE_TIME };
                median(|| self.baseline(*method, budget))
            }
            Entrant::Bytes => median(|| {
                let opens = |(key, lock): &(Rows, Rows)| solution(key, lock) == Ok(true);
                self.by_blocks(all(), |_, bytes| timed(|| bytes.iter().map(opens).collect()))
            }),
            Entrant::Packed => median(|| {
                self.by_blocks(all(), |grids, _| timed(|| grids.iter().map(opens).collect()))
            }),
            Entrant::Prepared => median(|| self.by_blocks(all(), |grids, _| prepared(grids))),
            Entrant::Pairs => median(|| timed(|| which_open(solve_pairs(keys, locks)))),
            Entrant::Batch(pool) => {
                pool.install(|| median(|| timed(|| which_open(par_solve_pairs(keys, locks)))))
            }
        };
        if is_naive {
            self.answers[..answers.len()].copy_from_slice(&answers);
            self.naive_reach = answers.len();
            self.naive_nanos.insert(answers.len(), nanos_each(time, answers.len()));
        }
        Outcome::Ran(self.figures(answers.len(), time, self.fault(&answers, None)))
    }

    /// Times the user's solutions together. `on_start` is told the index of each as it first runs.
    pub fn measure_users(
        &mut self,
        solutions: &mut [&mut Solution],
        on_start: impl Fn(usize),
    ) -> Vec<Result<Outcome, runner::Error>> {
        let puzzles = self.workload.puzzles(0..self.workload.len());
        let mut timings = Vec::new();
        for (index, solution) in solutions.iter_mut().enumerate() {
            on_start(index);
            timings.push(solution.time(puzzles.clone(), SOLUTION_TIME));
        }
        let entrants = solutions.iter_mut().zip(&mut timings);
        race(entrants.filter_map(|(it, timing)| Some((&mut **it, timing.as_mut().ok()?))), puzzles);
        let outcomes = timings.into_iter().map(|timing| {
            let timing = timing?;
            let fault = self.fault(&timing.answers, timing.ended_by);
            Ok(Outcome::Ran(self.figures(timing.times.len(), timing.times.iter().sum(), fault)))
        });
        outcomes.collect()
    }

    fn figures(&mut self, puzzles: usize, time: Duration, fault: Option<Box<Failing>>) -> Figures {
        let nanos_per_puzzle = nanos_each(time, puzzles);
        let ratio = self.naive_nanos(puzzles).map(|naive| naive / nanos_per_puzzle);
        Figures { puzzles, nanos_per_puzzle, ratio, fault }
    }

    /// The first wrong one of `answers`, or else what came instead of the next.
    fn fault(&self, answers: &[bool], ended_by: Option<Symptom>) -> Option<Box<Failing>> {
        let (index, symptom) = match answers.iter().zip(&self.answers).position(|(a, b)| a != b) {
            Some(index) => (index, Symptom::Wrong(answers[index].to_string())),
            None => (answers.len(), ended_by?),
        };
        let puzzle = self.workload.puzzles(index..index + 1).next()?;
        Some(Box::new(Failing { number: index + 1, puzzle, opens: self.answers[index], symptom }))
    }

    /// `Naive`'s time for each of the first `count` puzzles, or for as many of them as it did.
    ///
    /// It is taken once for a count, so that solvers with the same puzzles rank by their own times.
    fn naive_nanos(&mut self, count: usize) -> Option<f64> {
        let count = Some(count.min(self.naive_reach)).filter(|&count| count > 0)?;
        if !self.naive_nanos.contains_key(&count) {
            // One pass, since on a second the branch predictor would know so few puzzles.
            let (_, time) = self.baseline_pass(Method::Naive, 0..count);
            self.naive_nanos.insert(count, nanos_each(time, count));
        }
        self.naive_nanos.get(&count).copied()
    }

    /// Goes on in growing steps while the next is likely to fit in `budget`.
    fn baseline(&mut self, method: Method, budget: Duration) -> Pass {
        let (mut answers, mut time, count) = (Vec::new(), Duration::ZERO, self.workload.len());
        while answers.len() < count && time < budget {
            let done = answers.len();
            let step = self.baseline_pass(method, done..count.min(done + done / 8 + 1));
            answers.extend(step.0);
            time += step.1;
        }
        (answers, time)
    }

    fn baseline_pass(&mut self, method: Method, indices: Range<usize>) -> Pass {
        let opens = |(key, lock): &(Rows, Rows)| method.opens(key, lock) == Ok(true);
        self.by_blocks(indices, |_, bytes| timed(|| bytes.iter().map(opens).collect()))
    }

    /// Adds up a pass over each block's share of `indices`. Unpacking a block is not timed.
    fn by_blocks(
        &mut self,
        indices: Range<usize>,
        pass: impl Fn(&[Puzzle], &[(Rows, Rows)]) -> Pass,
    ) -> Pass {
        let (mut answers, mut time, mut next) = (Vec::new(), Duration::ZERO, indices.start);
        while next < indices.end {
            let block = &mut self.block;
            if !block.indices.contains(&next) {
                *block = Block { indices: self.workload.block_around(next), ..Block::default() };
                block.grids.extend(self.workload.puzzles(block.indices.clone()));
                block
                    .bytes
                    .extend(block.grids.iter().map(|it| (it.key.to_rows(), it.lock.to_rows())));
            }
            let end = indices.end.min(block.indices.end);
            let share = next - block.indices.start..end - block.indices.start;
            let (more, took) = pass(&block.grids[share.clone()], &block.bytes[share]);
            answers.extend(more);
            (time, next) = (time + took, end);
        }
        (answers, time)
    }
}

fn opens(Puzzle { key, lock }: &Puzzle) -> bool {
    solve(key, lock).is_some()
}

fn which_open(answers: Result<Vec<Option<Placement>>, Error>) -> Vec<bool> {
    answers.expect("every key has a lock").iter().map(Option::is_some).collect()
}

fn prepared(puzzles: &[Puzzle]) -> Pass {
    let (mut answers, mut time) = (Vec::with_capacity(puzzles.len()), Duration::ZERO);
    for some in puzzles.chunks(PREPARED_AT_ONCE) {
        let some: Vec<_> = some.iter().map(|it| (Key::new(&it.key), Lock::new(&it.lock))).collect();
        let start = Instant::now();
        answers.extend(black_box(&some).iter().map(|(key, lock)| key.fit(lock).is_some()));
        time += start.elapsed();
    }
    (answers, time)
}

/// Why a baseline is not to be given `puzzle`, if it is not.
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

fn timed(answer: impl FnOnce() -> Vec<bool>) -> Pass {
    let start = Instant::now();
    let answers = black_box(answer());
    (answers, start.elapsed())
}

fn median(mut pass: impl FnMut() -> Pass) -> Pass {
    let start = Instant::now();
    let (answers, time) = pass();
    let mut times = vec![time];
    while start.elapsed() < REPEAT_TIME {
        let (again, time) = pass();
        // A pass that was held up may have run out of time sooner.
        times.extend((again.len() == answers.len()).then_some(time));
    }
    times.sort_unstable();
    (answers, times[times.len() / 2])
}

/// At least a nanosecond in all, so that a coarse clock never makes a ratio infinite.
fn nanos_each(time: Duration, puzzles: usize) -> f64 {
    time.as_nanos().max(1) as f64 / puzzles.max(1) as f64
}
