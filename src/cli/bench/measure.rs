//! Checking and timing one solver on one workload.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use crate::baseline::Method;
use crate::cli::Failure;
use crate::cli::check::Solution;
use crate::generate::Puzzle;
use crate::{Key, Lock, solution, solve, solve_batch};

/// Shared by all workloads. With the other times here, it keeps a default run under 30 seconds.
const NAIVE_TIME: Duration = Duration::from_secs(8);
/// For any other baseline on one workload.
const BASELINE_TIME: Duration = Duration::from_millis(250);
const SOLUTION_TIME: Duration = Duration::from_secs(1);
/// A pass that is over sooner is repeated for so long, and the median is taken.
const REPEAT_TIME: Duration = Duration::from_millis(100);
/// Prepared puzzles are timed so many at a time, since a key that is in use is in the cache.
const PREPARED_BLOCK: usize = 64;

#[derive(Debug)]
pub enum Solver<'a> {
    Baseline(Method),
    Bytes,
    Packed,
    Prepared,
    Batch(&'a ThreadPool),
    Users(Box<Solution>),
}

impl<'a> Solver<'a> {
    /// `Naive` is first, since the others are held to it.
    pub fn built_in(pool: Option<&'a ThreadPool>) -> Vec<Self> {
        let baselines = Method::ALL.iter().map(|&method| Self::Baseline(method));
        baselines
            .chain([Self::Bytes, Self::Packed, Self::Prepared])
            .chain(pool.map(Self::Batch))
            .collect()
    }

    pub fn name(&self) -> String {
        match self {
            Self::Baseline(method) => method.to_string(),
            Self::Bytes => "lockfit-bytes".to_owned(),
            Self::Packed => "lockfit-packed".to_owned(),
            Self::Prepared => "lockfit-prepared".to_owned(),
            Self::Batch(_) => "lockfit-batch".to_owned(),
            Self::Users(solution) => solution.name().to_owned(),
        }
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
    /// What it got wrong, in words that follow its name.
    pub fault: Option<String>,
}

type Rows = Vec<Vec<u8>>;

/// The answers to the first so many puzzles, and the time that they took.
type Pass = (Vec<bool>, Duration);

pub struct Trial<'a> {
    puzzles: &'a [Puzzle],
    bytes: Vec<(Rows, Rows)>,
    /// `Naive`'s as far as it has come, and lockfit's after that.
    answers: Vec<bool>,
    naive: Option<Figures>,
    naive_time: Duration,
}

impl<'a> Trial<'a> {
    /// One of `trials` in all.
    pub fn new(puzzles: &'a [Puzzle], trials: usize) -> Self {
        Self {
            puzzles,
            bytes: puzzles
                .iter()
                .map(|puzzle| (puzzle.key.to_rows(), puzzle.lock.to_rows()))
                .collect(),
            answers: puzzles
                .iter()
                .map(|puzzle| solve(&puzzle.key, &puzzle.lock).is_some())
                .collect(),
            naive: None,
            naive_time: NAIVE_TIME / trials as u32,
        }
    }

    pub fn measure(&mut self, solver: &mut Solver<'_>) -> Result<Outcome, Failure> {
        let is_naive = matches!(solver, Solver::Baseline(Method::Naive));
        let mut ended_by = None;
        let (answers, time) = match solver {
            Solver::Baseline(method) => {
                if let Some(reason) =
                    self.puzzles.iter().find_map(|puzzle| refusal(*method, puzzle))
                {
                    return Ok(Outcome::Skipped(reason));
                }
                let budget = if is_naive { self.naive_time } else { BASELINE_TIME };
                self.baseline(*method, self.puzzles.len(), budget)
            }
            Solver::Bytes => median(|| {
                timed(|| {
                    self.bytes.iter().map(|(key, lock)| solution(key, lock) == Ok(true)).collect()
                })
            }),
            Solver::Packed => median(|| {
                timed(|| self.puzzles.iter().map(|it| solve(&it.key, &it.lock).is_some()).collect())
            }),
            Solver::Prepared => median(|| self.prepared()),
            Solver::Batch(pool) => {
                let pairs: Vec<_> = self.puzzles.iter().map(|it| (&it.key, &it.lock)).collect();
                let batch = || solve_batch(&pairs).iter().map(Option::is_some).collect();
                pool.install(|| median(|| timed(batch)))
            }
            Solver::Users(solution) => {
                let timing = solution.time(self.puzzles, SOLUTION_TIME)?;
                ended_by = timing.ended_by;
                (timing.answers, timing.solving)
            }
        };
        if is_naive {
            self.answers[..answers.len()].copy_from_slice(&answers);
        }

        let puzzles = answers.len();
        let wrong = answers.iter().zip(&self.answers).position(|(given, right)| given != right);
        let fault = wrong
            .map(|index| {
                format!("on puzzle {} answered {}, which is wrong", index + 1, answers[index])
            })
            .or_else(|| ended_by.map(|symptom| format!("on puzzle {} {symptom}", puzzles + 1)));
        let nanos_per_puzzle = nanos_each(time, puzzles);
        let naive_nanos = if is_naive { Some(nanos_per_puzzle) } else { self.naive_nanos(puzzles) };
        let ratio = naive_nanos.map(|naive| naive / nanos_per_puzzle);
        let figures = Figures { puzzles, nanos_per_puzzle, ratio, fault };
        if is_naive {
            self.naive = Some(figures.clone());
        }
        Ok(Outcome::Ran(figures))
    }

    /// `Naive`'s time for each of the first `count` puzzles, or for as many of them as it did.
    fn naive_nanos(&self, count: usize) -> Option<f64> {
        let naive = self.naive.as_ref().filter(|_| count > 0)?;
        if count >= naive.puzzles {
            return Some(naive.nanos_per_puzzle);
        }
        // One pass, since on a second the branch predictor would know so few puzzles.
        let (_, time) = self.baseline_pass(Method::Naive, 0..count);
        Some(nanos_each(time, count))
    }

    /// Goes on in growing steps while the next is likely to fit in `budget`.
    fn baseline(&self, method: Method, count: usize, budget: Duration) -> Pass {
        median(|| {
            let (mut answers, mut time) = (Vec::new(), Duration::ZERO);
            while answers.len() < count && time < budget {
                let done = answers.len();
                let step = self.baseline_pass(method, done..count.min(done + done / 8 + 1));
                answers.extend(step.0);
                time += step.1;
            }
            (answers, time)
        })
    }

    fn baseline_pass(&self, method: Method, puzzles: Range<usize>) -> Pass {
        let opens = |(key, lock): &(Rows, Rows)| method.opens(key, lock) == Ok(true);
        timed(|| self.bytes[puzzles].iter().map(opens).collect())
    }

    fn prepared(&self) -> Pass {
        let (mut answers, mut time) = (Vec::with_capacity(self.puzzles.len()), Duration::ZERO);
        for block in self.puzzles.chunks(PREPARED_BLOCK) {
            let block: Vec<_> =
                block.iter().map(|it| (Key::new(&it.key), Lock::new(&it.lock))).collect();
            let start = Instant::now();
            answers.extend(black_box(&block).iter().map(|(key, lock)| key.fit(lock).is_some()));
            time += start.elapsed();
        }
        (answers, time)
    }
}

/// Why a baseline is not to be given `puzzle`, if it is not.
fn refusal(method: Method, Puzzle { key, lock }: &Puzzle) -> Option<String> {
    /// A puzzle cannot be stopped half way, and one with more steps than this can take minutes.
    const MOST_STEPS: u64 = 1 << 35;
    let [key_rows, key_cols, rows, cols] =
        [key.rows(), key.cols(), lock.rows(), lock.cols()].map(|side| side as u64);
    let placements = 4 * (key_rows + rows) * (key_cols + cols);
    if !method.takes((key.rows(), key.cols()), (lock.rows(), lock.cols())) {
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
