//! Timing solvers side by side, for the benchmarks that print their own ratios.

use std::time::{Duration, Instant};

use lockfit::baseline::Method;
use lockfit::generate::Puzzle;

pub type ByteRows = Vec<Vec<u8>>;

/// Whether this is `cargo bench`, and not the quick pass of `cargo test`.
pub fn is_timed() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// One solver's way through some puzzles. It returns how many opened, and the time that counts.
pub struct Pass<'a> {
    /// Whether each of those puzzles opens.
    answers: &'a [bool],
    run: Box<dyn FnMut() -> (usize, Duration) + 'a>,
}

impl<'a> Pass<'a> {
    /// A pass that is timed as a whole.
    pub fn new(answers: &'a [bool], mut count_open: impl FnMut() -> usize + 'a) -> Self {
        Self::with_own_clock(answers, move || {
            let start = Instant::now();
            (count_open(), start.elapsed())
        })
    }

    pub fn with_own_clock(
        answers: &'a [bool],
        run: impl FnMut() -> (usize, Duration) + 'a,
    ) -> Self {
        Self { answers, run: Box::new(run) }
    }

    /// `Naive`, on as many of the puzzles as there are `bytes`.
    pub fn naive(answers: &'a [bool], bytes: &'a [(ByteRows, ByteRows)]) -> Self {
        let opens =
            |(key, lock): &&(ByteRows, ByteRows)| Method::Naive.opens(key, lock) == Ok(true);
        Self::new(&answers[..bytes.len()], move || bytes.iter().filter(opens).count())
    }
}

/// The median nanoseconds a puzzle of each pass. They take turns, so that noise hits all alike.
pub fn race(rounds: usize, passes: &mut [Pass<'_>]) -> Vec<f64> {
    let mut times = vec![Vec::new(); passes.len()];
    for _ in 0..if is_timed() { rounds } else { 1 } {
        for (pass, times) in passes.iter_mut().zip(&mut times) {
            let (open, time) = (pass.run)();
            assert_eq!(open, pass.answers.iter().filter(|&&opens| opens).count());
            times.push(time.as_nanos() as f64 / pass.answers.len() as f64);
        }
    }
    let median = |times: &mut Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    times.iter_mut().map(median).collect()
}

/// The geometric mean of each column.
pub fn geometric_means(rows: &[Vec<f64>]) -> Vec<f64> {
    let logs = |column: usize| rows.iter().map(|row| row[column].ln()).sum::<f64>();
    (0..rows[0].len()).map(|column| (logs(column) / rows.len() as f64).exp()).collect()
}

pub fn answers(puzzles: &[Puzzle]) -> Vec<bool> {
    puzzles.iter().map(|it| lockfit::solve(&it.key, &it.lock).is_some()).collect()
}

pub fn byte_rows(puzzles: &[Puzzle]) -> Vec<(ByteRows, ByteRows)> {
    puzzles.iter().map(|it| (it.key.to_rows(), it.lock.to_rows())).collect()
}
