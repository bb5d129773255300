//! The hardest puzzles known, timed in ordinary searches.
//!
//! An ordinary search is `solve` on a random key of the same side, and a random 20×20 lock that
//! stays shut. Each puzzle is timed for `solve`, for listing all placements, and for that with the
//! bounded method forced. At side 4096 each should take at most 15 ordinary searches, and a list 50 ns
//! more for each placement. Every answer is checked.
//!
//! `cargo bench --bench worst -- climb SECONDS SEED` searches for harder puzzles instead, and
//! `-- regular` times small regular ones.

mod board;
mod design;
mod hard;
mod kinds;
mod reference;
mod regular;
#[path = "../timing/mod.rs"]
mod timing;

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockfit::generate::Dice;
use lockfit::{Grid, Key, Lock, Placement, solve};

use board::{Board, Puzzle};
use design::Design;
use reference::{Found, Summary};
use timing::{race, rival};

const SIDE: usize = 4096;
const NANOS_A_PLACEMENT: f64 = 50.0;

fn found(placement: Placement) -> Found {
    (placement.turns(), placement.row(), placement.col())
}

fn summarize(placements: impl Iterator<Item = Placement>) -> Summary {
    let mut summary = Summary::default();
    placements.for_each(|placement| summary.push(found(placement)));
    summary
}

/// What a puzzle takes, in nanoseconds.
#[derive(Clone, Copy)]
struct Cost {
    ordinary: f64,
    solving: f64,
    listing: f64,
    /// Listing with the bounded method forced, and the key's turns made as well.
    forced: f64,
    /// The most bytes that the forced run holds, those turns included.
    heap: u64,
    answer: Summary,
}

impl Cost {
    /// In ordinary searches, less the allowance for a list's length. It ranks the puzzles.
    fn worst(self) -> f64 {
        let lists = self.listing.max(self.forced) - self.answer.count as f64 * NANOS_A_PLACEMENT;
        self.solving.max(lists) / self.ordinary
    }
}

/// Times puzzles of one side.
struct Clock {
    /// The puzzle of an ordinary search.
    key: Grid,
    lock: Grid,
}

impl Clock {
    fn new(side: usize) -> Self {
        let mut dice = Dice::new(1);
        let [key, lock] =
            [side, 20].map(|side| Board::new(side, side, |_, _| dice.word() & 1 == 0).packed());
        Self { key, lock }
    }

    fn time(&self, puzzle: &Puzzle, rounds: usize) -> Cost {
        let (key, lock) = (puzzle.key.packed(), puzzle.lock.packed());
        let (prepared_key, prepared_lock) = (Key::new(&key), Lock::new(&lock));
        let (mut first, mut answer, mut bounded, mut heap) = Default::default();
        let force = || summarize(Key::new(&key).placements_with_budget(&prepared_lock, Some(0)));
        let times = race(
            rounds,
            1,
            &mut [
                rival(|_| assert_eq!(solve(black_box(&self.key), &self.lock), None)),
                rival(|_| first = solve(black_box(&key), &lock)),
                rival(|_| answer = summarize(prepared_key.placements(black_box(&prepared_lock)))),
                rival(|_| heap = allocation_counter::measure(|| bounded = force()).bytes_max),
            ],
        );
        let cost = Cost {
            ordinary: times[0],
            solving: times[1],
            listing: times[2],
            forced: times[3],
            heap,
            answer,
        };
        assert_eq!((first.map(found), bounded), (cost.answer.first, cost.answer));
        #[cfg(feature = "rayon")]
        assert_eq!(prepared_key.par_fit(&prepared_lock), first);
        cost
    }

    /// Times a puzzle, holds its placements to the reference, and prints its line.
    fn report(&self, name: &str, puzzle: &Puzzle) -> f64 {
        let cost = self.time(puzzle, if puzzle.key.rows > SIDE { 1 } else { 5 });
        assert_eq!(cost.answer, reference::placements(puzzle), "{name}");
        for nanos in [cost.ordinary, cost.solving, cost.listing, cost.forced] {
            print!("{:>9.2}", nanos / 1e6);
        }
        println!("{:>6}{:>12}  {name}", cost.heap.div_ceil(1_000_000), cost.answer.count);
        cost.worst()
    }

    fn report_design(&self, design: Design, side: usize) -> f64 {
        self.report(&format!("{design:?}"), &design.puzzle(side))
    }

    /// The slowest of the 308 kinds, which alone is held to the reference at a large side. For the
    /// others the bounded method alone must list the same, and the sieve alone start the same.
    fn report_kinds(&self, side: usize) -> f64 {
        let mut slowest: Option<(f64, String, Puzzle)> = None;
        kinds::for_each(side, |name, puzzle| {
            let cost = self.time(&puzzle, 1);
            if side < SIDE / 4 {
                assert_eq!(cost.answer, reference::placements(&puzzle), "{name}");
            }
            let (key, lock) = (Key::new(&puzzle.key.packed()), Lock::new(&puzzle.lock.packed()));
            let sifted = key.placements_with_budget(&lock, Some(usize::MAX)).next();
            assert_eq!(sifted.map(found), cost.answer.first, "{name}");

            // One slow run may be noise, so a new record is timed again.
            let record = slowest.as_ref().map_or(-1.0, |slowest| slowest.0);
            let worst = if cost.worst() > record { self.time(&puzzle, 2) } else { cost }.worst();
            if worst > record {
                slowest = Some((worst, name, puzzle));
            }
        });
        let (_, name, puzzle) = slowest.unwrap();
        self.report(&format!("the slowest of the 308 kinds: {name}"), &puzzle)
    }

    /// Varies `start` for as long as `time`, and keeps each change that makes it slower.
    fn climb(&self, start: Design, side: usize, time: Duration, dice: &mut Dice) -> Design {
        let began = Instant::now();
        let (mut best, mut record) = (start, self.time(&start.puzzle(side), 2).worst());
        while began.elapsed() < time {
            let design = best.varied(dice);
            let puzzle = design.puzzle(side);
            if self.time(&puzzle, 1).worst() > record {
                let worst = self.time(&puzzle, 2).worst();
                (best, record) = if worst > record { (design, worst) } else { (best, record) };
            }
        }
        best
    }
}

fn print_heading(side: usize) {
    println!("\nside {side}, in milliseconds");
    println!(" ordinary    solve     list   forced    MB  placements");
}

fn survey(sides: [usize; 3], climb: Duration) {
    for side in sides {
        let clock = Clock::new(side);
        print_heading(side);
        let cubic = hard::CUBIC.map(|(name, make)| clock.report(name, &make(side)));
        if side == sides[1] {
            let timed = |design: Design| (clock.time(&design.puzzle(side), 1).worst(), design);
            let thin = hard::thin_locks().map(timed).max_by(|one, other| one.0.total_cmp(&other.0));
            let climbed = clock.climb(hard::CLIMBED[0], side, climb, &mut Dice::new(1));
            let designs = [thin.unwrap().1].into_iter().chain(hard::CLIMBED).chain([climbed]);
            let designs = Vec::from_iter(designs.map(|design| clock.report_design(design, side)));
            let worst = cubic.into_iter().chain(designs).fold(clock.report_kinds(side), f64::max);
            println!(
                "the worst at side {side} takes {worst:.1} ordinary searches, and 50 ns a placement"
            );
        }
    }
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["climb", seconds, seed, ..] => {
            let time = Duration::from_secs(seconds.parse().expect("a number of seconds"));
            let seed: usize = seed.parse().expect("a number for the seed");
            let (start, dice) =
                (hard::CLIMBED[seed % hard::CLIMBED.len()], &mut Dice::new(seed as u64));
            let clock = Clock::new(SIDE);
            print_heading(SIDE);
            clock.report_design(clock.climb(start, SIDE, time, dice), SIDE);
        }
        ["regular", ..] => {
            let sizes = |key: usize| {
                [2, 4, 5, 8, key / 3, key / 2, key - 2, key - 1, key].map(|lock| (key, lock))
            };
            let mut sizes = Vec::from_iter([13, 20, 32, 48, 64].into_iter().flat_map(sizes));
            sizes.sort_unstable();
            sizes.dedup();
            regular::survey(&sizes, 5);
        }
        [.., "--bench"] => survey([SIDE / 2, SIDE, SIDE * 2], Duration::from_secs(3)),
        // `cargo test` passes no `--bench`, and gets one small pass whose times mean nothing.
        _ => {
            survey([64, 128, 256], Duration::ZERO);
            regular::survey(&[(13, 6)], 1);
        }
    }
}
