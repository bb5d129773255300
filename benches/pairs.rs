//! Batches that are out of the cache: `solve_pairs` on each code path, and the ways to it, beside
//! `Naive` and `Anchored`.

mod timing;

use lockfit::baseline::Method;
use lockfit::generate::{Dice, Family, Generator, Puzzle, Size};
use lockfit::{
    Cpu, Grid, Grids, Placement, par_solve_pairs, solve, solve_batch, solve_cells, solve_pairs_on,
};
use timing::{PARTS, Rival, baseline, clock, one_by_one, part_of, race, solver};

const SIDE: usize = 20;
/// How many puzzles of each family lockfit runs, how many `Anchored` does, and how many `Naive`.
fn counts() -> [usize; 3] {
    if timing::is_timed() { [200_000, 8192, 1024] } else { [2000, PARTS, PARTS] }
}

fn count_open(answers: &[Option<Placement>]) -> usize {
    answers.iter().flatten().count()
}

fn flat(grids: &Grids) -> Vec<u8> {
    grids.iter().flat_map(|grid| grid.to_rows().concat()).collect()
}

/// The names of the ways, and the time of each.
fn measure(family: Family, size: Option<Size>) -> (Vec<String>, Vec<f64>) {
    let [count, for_anchored, for_naive] = counts();
    let puzzles: Vec<Puzzle> = Generator::new(family, size, size, 1).unwrap().take(count).collect();
    let (answers, bytes) =
        (&timing::answers(&puzzles), timing::byte_rows(&puzzles[..for_anchored]));
    let packed = &timing::packed_parts(&puzzles);
    let cells = Vec::from_iter(packed.iter().map(|(keys, locks)| [flat(keys), flat(locks)]));
    let pairs: Vec<(&Grid, &Grid)> = puzzles.iter().map(|it| (&it.key, &it.lock)).collect();
    let (mut shuffled, mut dice) = (Vec::from_iter(0..count), Dice::new(1));
    (1..count).for_each(|last| shuffled.swap(last, dice.below(last + 1)));
    let shuffled_answers = Vec::from_iter(shuffled.iter().map(|&at| answers[at]));
    let opens = |it: &Puzzle| solve(&it.key, &it.lock).is_some();

    let mut ways: Vec<(String, Rival<'_>)> = Vec::new();
    let mut add = |name: &str, rival| ways.push((name.to_owned(), rival));
    add("naive", baseline(Method::Naive, answers, &bytes[..for_naive]));
    add("anchored", baseline(Method::Anchored, answers, &bytes));
    for cpu in Cpu::all() {
        let run = move |(keys, locks): &(Grids, Grids)| {
            count_open(&solve_pairs_on(cpu, keys, locks).unwrap())
        };
        add(
            &format!("solve_pairs, {}", cpu.name()),
            solver(answers, move |part| clock(|| run(&packed[part]))),
        );
    }
    let in_parallel =
        |(keys, locks): &(Grids, Grids)| count_open(&par_solve_pairs(keys, locks).unwrap());
    add("par_solve_pairs", solver(answers, move |part| clock(|| in_parallel(&packed[part]))));
    if size.is_some() {
        let from_cells = move |[keys, locks]: &[Vec<u8>; 2]| {
            count_open(&solve_cells((SIDE, SIDE), keys, (SIDE, SIDE), locks).unwrap())
        };
        add("solve_cells", solver(answers, move |part| clock(|| from_cells(&cells[part]))));
    }
    add("solve, along a Vec", one_by_one(answers, &puzzles, opens));
    add(
        "solve_batch",
        solver(answers, |part| clock(|| count_open(&solve_batch(&pairs[part_of(count, part)])))),
    );
    add("solve, scattered", one_by_one(&shuffled_answers, &shuffled, |&at| opens(&puzzles[at])));

    let (names, mut rivals): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
    (names, race(7, PARTS, &mut rivals))
}

fn main() {
    let [count, for_anchored, for_naive] = counts();
    println!(
        "ns a puzzle, on {count} of each family; anchored on {for_anchored}, naive on {for_naive}"
    );
    for (title, size) in [("20/20", Some((SIDE, SIDE))), ("mixed contest sizes", None)] {
        let (names, times): (Vec<_>, Vec<_>) =
            Family::TIMED.iter().copied().map(|family| measure(family, size)).unzip();
        let means = timing::geometric_means(&times);
        print!("\n{title:24}");
        Family::TIMED.iter().for_each(|family| print!("{family:>10}"));
        println!("{:>10}{:>12}{:>15}", "mean", "over naive", "over anchored");
        for (way, name) in names[0].iter().enumerate() {
            print!("{name:24}");
            times.iter().for_each(|times| print!("{:10.0}", times[way]));
            println!(
                "{:10.0}{:12.0}{:15.1}",
                means[way],
                means[0] / means[way],
                means[1] / means[way]
            );
        }
    }
}
