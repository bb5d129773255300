//! Batches that are out of the cache: `solve_pairs` on each code path, and the ways to it.

mod timing;

use std::hint::black_box;

use lockfit::generate::{Dice, Family, Generator, Puzzle, Size};
use lockfit::{
    Cpu, Error, Grid, Grids, Placement, par_solve_pairs, solve, solve_batch, solve_pairs,
    solve_pairs_on,
};
use timing::{Pass, race};

const SIDE: usize = 20;
/// How many puzzles are packed and solved at a time, from flat bytes.
const PIECE: usize = 1000;

fn count_open(answers: Result<Vec<Option<Placement>>, Error>) -> usize {
    answers.unwrap().iter().flatten().count()
}

/// The names of the ways, and the time of each.
fn measure(family: Family, size: Option<Size>) -> (Vec<String>, Vec<f64>) {
    let (count, for_naive) = if timing::is_timed() { (200_000, 2048) } else { (2000, 20) };
    let puzzles: Vec<Puzzle> = Generator::new(family, size, size, 1).unwrap().take(count).collect();
    let (answers, bytes) = (timing::answers(&puzzles), timing::byte_rows(&puzzles[..for_naive]));
    let keys: &Grids = &puzzles.iter().map(|it| &it.key).collect();
    let locks: &Grids = &puzzles.iter().map(|it| &it.lock).collect();
    let flat = |grids: &Grids| -> Vec<u8> {
        grids.iter().flat_map(|grid: Grid| grid.to_rows().concat()).collect()
    };
    let (flat_keys, flat_locks) = (flat(keys), flat(locks));
    let (mut shuffled, mut dice): (Vec<&Puzzle>, _) = (puzzles.iter().collect(), Dice::new(1));
    (1..count).for_each(|last| shuffled.swap(last, dice.below(last + 1)));
    let opens = |it: &&Puzzle| solve(&it.key, &it.lock).is_some();

    let mut ways = vec![("naive".to_owned(), Pass::naive(&answers, &bytes))];
    for cpu in Cpu::all() {
        let pass =
            Pass::new(&answers, move || count_open(solve_pairs_on(cpu, black_box(keys), locks)));
        ways.push((format!("solve_pairs, {}", cpu.name()), pass));
    }
    let mut add = |name: &str, pass| ways.push((name.to_owned(), pass));
    add("par_solve_pairs", Pass::new(&answers, || count_open(par_solve_pairs(keys, locks))));
    if size.is_some() {
        add(
            "from_cells, solve_pairs",
            Pass::new(&answers, || {
                let pieces = flat_keys
                    .chunks(PIECE * SIDE * SIDE)
                    .zip(flat_locks.chunks(PIECE * SIDE * SIDE));
                let pack = |cells: &[u8]| Grids::from_cells(SIDE, SIDE, cells).unwrap();
                pieces.map(|(keys, locks)| count_open(solve_pairs(&pack(keys), &pack(locks)))).sum()
            }),
        );
    }
    add("solve, along a Vec", Pass::new(&answers, || puzzles.iter().filter(opens).count()));
    let pairs: Vec<(&Grid, &Grid)> = puzzles.iter().map(|it| (&it.key, &it.lock)).collect();
    add("solve_batch", Pass::new(&answers, move || count_open(Ok(solve_batch(&pairs)))));
    add("solve, scattered", Pass::new(&answers, || shuffled.iter().copied().filter(opens).count()));

    let (names, mut passes): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
    (names, race(9, &mut passes))
}

fn main() {
    for (title, size) in [("20/20", Some((SIDE, SIDE))), ("mixed contest sizes", None)] {
        let (names, times): (Vec<_>, Vec<_>) =
            Family::TIMED.iter().copied().map(|family| measure(family, size)).unzip();
        let means = timing::geometric_means(&times);
        print!("\n{title:24}");
        Family::TIMED.iter().for_each(|family| print!("{family:>10}"));
        println!("{:>10}{:>12}", "mean ns", "over naive");
        for (way, name) in names[0].iter().enumerate() {
            print!("{name:24}");
            times.iter().for_each(|times| print!("{:10.0}", times[way]));
            println!("{:10.0}{:12.0}", means[way], means[0] / means[way]);
        }
    }
}
