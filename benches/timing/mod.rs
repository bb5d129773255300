//! The one timer for ratios. Times that stand alone are criterion's.
//!
//! A shared machine's speed swings by two times within seconds, and only ever downward from its
//! best. So each rival's work is cut into short parts, the rivals take turns, and each part counts
//! with the least time that it took in any round.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use lockfit::baseline::Method;
use lockfit::generate::Puzzle;

/// Does the part with this number, and returns the nanoseconds that count.
pub type Rival<'a> = Box<dyn FnMut(usize) -> f64 + 'a>;

/// Whether this is `cargo bench`, and not the quick pass of `cargo test`.
pub fn is_timed() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// The mean nanoseconds a part, for each rival.
pub fn race(rounds: usize, parts: usize, rivals: &mut [Rival<'_>]) -> Vec<f64> {
    let mut least = vec![vec![f64::INFINITY; parts]; rivals.len()];
    for step in 0..parts * if is_timed() { rounds } else { 1 } {
        for (index, rival) in rivals.iter_mut().enumerate() {
            // Each is at another part, so that none finds its input put in the cache by the last.
            let part = (step + index * parts / least.len()) % parts;
            least[index][part] = least[index][part].min(rival(part));
        }
    }
    least.iter().map(|times| times.iter().sum::<f64>() / parts as f64).collect()
}

/// The nanoseconds that `work` takes, and its result.
pub fn clock<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_nanos() as f64, result)
}

/// A rival that is timed whole.
pub fn rival<'a, T>(mut work: impl FnMut(usize) -> T + 'a) -> Rival<'a> {
    Box::new(move |part| clock(|| work(part)).0)
}

/// How many parts a solver's puzzles are cut into.
pub const PARTS: usize = 16;

/// The puzzles in a part of `count`.
pub fn part_of(count: usize, part: usize) -> Range<usize> {
    count * part / PARTS..count * (part + 1) / PARTS
}

/// A rival's time a puzzle. Given a part, `run` returns its time and how many locks opened, which is
/// held to `answers`.
pub fn solver<'a>(
    answers: &'a [bool],
    mut run: impl FnMut(usize) -> (f64, usize) + 'a,
) -> Rival<'a> {
    Box::new(move |part| {
        let ((time, open), answers) = (run(part), &answers[part_of(answers.len(), part)]);
        assert_eq!(open, answers.iter().filter(|&&opens| opens).count());
        time / answers.len() as f64
    })
}

/// [`solver`] for a function of one puzzle, on as many as there are `puzzles`.
pub fn one_by_one<'a, T>(
    answers: &'a [bool],
    puzzles: &'a [T],
    opens: impl Fn(&T) -> bool + 'a,
) -> Rival<'a> {
    solver(&answers[..puzzles.len()], move |part| {
        clock(|| puzzles[part_of(puzzles.len(), part)].iter().filter(|it| opens(it)).count())
    })
}

pub type ByteRows = [Vec<Vec<u8>>; 2];

pub fn baseline<'a>(method: Method, answers: &'a [bool], puzzles: &'a [ByteRows]) -> Rival<'a> {
    one_by_one(answers, puzzles, move |[key, lock]| method.opens(key, lock) == Ok(true))
}

pub fn answers(puzzles: &[Puzzle]) -> Vec<bool> {
    puzzles.iter().map(|it| lockfit::solve(&it.key, &it.lock).is_some()).collect()
}

pub fn byte_rows(puzzles: &[Puzzle]) -> Vec<ByteRows> {
    puzzles.iter().map(|it| [it.key.to_rows(), it.lock.to_rows()]).collect()
}

/// The keys and the locks of each part.
pub fn packed_parts(puzzles: &[Puzzle]) -> Vec<(lockfit::Grids, lockfit::Grids)> {
    let pack = |part: usize| {
        puzzles[part_of(puzzles.len(), part)].iter().map(|it| (&it.key, &it.lock)).unzip()
    };
    (0..PARTS).map(pack).collect()
}

/// The geometric mean of each column.
pub fn geometric_means(rows: &[Vec<f64>]) -> Vec<f64> {
    let logs = |column: usize| rows.iter().map(|row| row[column].ln()).sum::<f64>();
    (0..rows[0].len()).map(|column| (logs(column) / rows.len() as f64).exp()).collect()
}
