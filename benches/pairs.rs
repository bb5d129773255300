//! Contest puzzles in batches that are out of the cache: `solve_pairs` on each code path, and the
//! other ways in, beside `Naive` and `Anchored`; and `nearest`.
//!
//! An argument picks one part: `20/20`, `mixed` or `nearest`.

mod timing;

use std::ops::Range;

use lockfit::baseline::Method;
use lockfit::generate::{Dice, Family, Generator, Puzzle, Size};
use lockfit::{Cpu, Grids, Placement, nearest, solve, solve_cells, solve_pairs_on};
use timing::timer::{Rival, on_thread, part_of};
use timing::{race, rival};

const SIZE: Size = (20, 20);
const PARTS: usize = 16;

type ByteRows = [Vec<Vec<u8>>; 2];

/// How many puzzles of each family lockfit runs, how many `Anchored` does, and how many `Naive`.
fn counts() -> [usize; 3] {
    if timing::is_timed() { [200_000, 8192, 1024] } else { [2000, PARTS, PARTS] }
}

fn part(count: usize, part: usize) -> Range<usize> {
    part_of(count, PARTS, part)
}

/// A rival's time a puzzle. Given a part, `run` returns its time and how many locks opened, which is
/// held to `answers`.
fn solver<'a>(answers: &'a [bool], run: impl Fn(usize) -> (f64, usize) + 'a) -> Rival<'a> {
    Box::new(move |at| {
        let ((time, open), answers) = (run(at), &answers[part(answers.len(), at)]);
        assert_eq!(open, answers.iter().filter(|&&opens| opens).count());
        time / answers.len() as f64
    })
}

/// [`solver`] for a function of one puzzle, on as many as there are `puzzles`.
fn one_by_one<'a, T>(
    answers: &'a [bool],
    puzzles: &'a [T],
    opens: impl Fn(&T) -> bool + 'a,
) -> Rival<'a> {
    solver(&answers[..puzzles.len()], move |at| {
        on_thread(|| puzzles[part(puzzles.len(), at)].iter().filter(|it| opens(it)).count())
    })
}

fn byte_rows(puzzles: &[Puzzle]) -> Vec<ByteRows> {
    puzzles.iter().map(|it| [it.key.to_rows(), it.lock.to_rows()]).collect()
}

fn count_open(answers: Result<Vec<Option<Placement>>, lockfit::Error>) -> usize {
    answers.unwrap().iter().flatten().count()
}

fn flat(grids: &Grids) -> Vec<u8> {
    grids.iter().flat_map(|grid| grid.to_rows().concat()).collect()
}

/// The names of the ways, and the time of each.
fn measure(family: Family, size: Option<Size>) -> (Vec<String>, Vec<f64>) {
    let [count, for_anchored, for_naive] = counts();
    let puzzles: Vec<Puzzle> = Generator::new(family, size, size, 1).unwrap().take(count).collect();
    let opens = |it: &Puzzle| solve(&it.key, &it.lock).is_some();
    let (answers, rows) =
        (&Vec::from_iter(puzzles.iter().map(opens)), byte_rows(&puzzles[..for_anchored]));
    let pairs = Vec::from_iter(puzzles.iter().map(|it| (&it.key, &it.lock)));
    let packed: &Vec<(Grids, Grids)> =
        &(0..PARTS).map(|at| pairs[part(count, at)].iter().copied().unzip()).collect();
    let cells = Vec::from_iter(packed.iter().map(|(keys, locks)| [flat(keys), flat(locks)]));
    let (mut shuffled, mut dice) = (Vec::from_iter(0..count), Dice::new(1));
    (1..count).for_each(|last| shuffled.swap(last, dice.below(last + 1)));
    let shuffled_answers = Vec::from_iter(shuffled.iter().map(|&at| answers[at]));

    let mut ways: Vec<(String, Rival<'_>)> = Vec::new();
    let mut add = |name: &str, rival| ways.push((name.to_owned(), rival));
    for (method, rows) in [(Method::Naive, &rows[..for_naive]), (Method::Anchored, &rows)] {
        let opens = move |[key, lock]: &ByteRows| method.opens(key, lock) == Ok(true);
        add(&method.to_string(), one_by_one(answers, rows, opens));
    }
    for cpu in Cpu::all() {
        let run = move |at: usize| count_open(solve_pairs_on(cpu, &packed[at].0, &packed[at].1));
        let name = format!("solve_pairs, {}", cpu.name());
        add(&name, solver(answers, move |at| on_thread(|| run(at))));
    }
    if size.is_some() {
        let run =
            move |at: usize| count_open(solve_cells(SIZE, &cells[at][0], SIZE, &cells[at][1]));
        add("solve_cells", solver(answers, move |at| on_thread(|| run(at))));
    }
    #[cfg(feature = "rayon")]
    {
        use timing::timer::on_wall;
        let run = |at: usize| count_open(lockfit::par_solve_pairs(&packed[at].0, &packed[at].1));
        add("par_solve_pairs", solver(answers, move |at| on_wall(|| run(at))));
        let run = |at: usize| count_open(Ok(lockfit::solve_batch(&pairs[part(count, at)])));
        add("solve_batch", solver(answers, move |at| on_wall(|| run(at))));
    }
    add("solve, along a Vec", one_by_one(answers, &puzzles, opens));
    add("solve, scattered", one_by_one(&shuffled_answers, &shuffled, |&at| opens(&puzzles[at])));

    let (names, mut rivals): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
    (names, race(7, PARTS, &mut rivals))
}

fn table(title: &str, size: Option<Size>) {
    let (names, times): (Vec<_>, Vec<_>) =
        Family::TIMED.iter().copied().map(|family| measure(family, size)).unzip();
    let mean = |way: usize| {
        (times.iter().map(|times| times[way].ln()).sum::<f64>() / times.len() as f64).exp()
    };
    print!("\n{title:24}");
    Family::TIMED.iter().for_each(|family| print!("{family:>10}"));
    println!("{:>10}{:>15}{:>12}", "mean", "over anchored", "over naive");
    for (way, name) in names[0].iter().enumerate() {
        print!("{name:24}");
        times.iter().for_each(|times| print!("{:10.0}", times[way]));
        println!("{:10.0}{:15.1}{:12.0}", mean(way), mean(1) / mean(way), mean(0) / mean(way));
    }
}

fn near_misses() {
    let puzzles =
        |&family| Generator::new(family, Some(SIZE), Some(SIZE), 1).unwrap().take(counts()[2] / 2);
    let all = Family::TIMED.iter().flat_map(puzzles);
    let shut = Vec::from_iter(all.filter(|it| solve(&it.key, &it.lock).is_none()));
    let rows = byte_rows(&shut);
    let by_naive = |[key, lock]: &ByteRows| Method::Naive.opens(key, lock) == Ok(true);
    let by_nearest = |it: &Puzzle| nearest(&it.key, &it.lock).unwrap().1.opens();
    let mut rivals = [
        rival(|at| assert!(!rows[part(shut.len(), at)].iter().any(by_naive))),
        rival(|at| assert!(!shut[part(shut.len(), at)].iter().any(by_nearest))),
    ];
    let times = race(7, PARTS, &mut rivals);
    let [naive, nearest] = [0, 1].map(|at| times[at] * PARTS as f64 / 1e3 / shut.len() as f64);
    println!("\nµs a shut lock at 20/20: naive {naive:.1}, nearest {nearest:.1}");
}

fn main() {
    let [count, for_anchored, for_naive] = counts();
    println!(
        "ns a puzzle, on {count} of each family; anchored on {for_anchored}, naive on {for_naive}"
    );
    for (title, size) in [("20/20", Some(SIZE)), ("mixed", None)] {
        if timing::runs(title) {
            table(title, size);
        }
    }
    if timing::runs("nearest") {
        near_misses();
    }
}
