//! The hardest puzzles known, timed in ordinary searches.
//!
//! An ordinary search is `solve` on a random key of the same side, and a random 20×20 lock that
//! stays shut. Each puzzle is timed for `solve`, and for listing all placements less 50 ns for each.
//! Both should take at most 15 ordinary searches at side 4096, and so should the bounded method
//! when it is forced. Every answer is checked.
//!
//! `cargo bench --bench worst -- climb SECONDS SEED` searches for harder puzzles instead.

mod board;
mod design;
mod hard;
mod kinds;
mod reference;

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockfit::generate::Dice;
use lockfit::{Grid, Key, Lock, Placement, solve};

use board::{Board, Puzzle};
use design::Design;
use reference::{Found, Summary};

const SIDE: usize = 4096;
const SECONDS_A_PLACEMENT: f64 = 50e-9;

fn found(placement: Placement) -> Found {
    (placement.turns(), placement.row(), placement.col())
}

fn summarize(placements: impl Iterator<Item = Placement>) -> Summary {
    let mut summary = Summary::default();
    placements.for_each(|placement| summary.push(found(placement)));
    summary
}

/// Seconds for the quickest of `runs`, which all give the answer that is returned.
fn best_of<T: PartialEq + Copy>(runs: usize, run: impl Fn() -> T) -> (f64, T) {
    let timed = |_: usize| {
        let start = Instant::now();
        let answer = run();
        (start.elapsed().as_secs_f64(), answer)
    };
    let quicker = |one: (f64, T), other: (f64, T)| {
        assert!(one.1 == other.1, "two runs gave different answers");
        (one.0.min(other.0), one.1)
    };
    (0..runs).map(timed).reduce(quicker).unwrap()
}

/// What a puzzle takes, in ordinary searches.
#[derive(Clone, Copy, Default)]
struct Cost {
    solving: f64,
    listing: f64,
    /// `listing`, less the allowance for each placement.
    net: f64,
    /// The same with the bounded method forced, and the key's turns made as well.
    forced: f64,
    /// The most bytes that the forced run holds, those turns included.
    heap: u64,
    answer: Summary,
}

impl Cost {
    fn worst(self) -> f64 {
        self.solving.max(self.net).max(self.forced)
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

    /// The seconds of an ordinary search.
    fn ordinary(&self, runs: usize) -> f64 {
        let (seconds, answer) = best_of(runs, || solve(black_box(&self.key), &self.lock));
        assert_eq!(answer, None);
        seconds
    }

    fn time(&self, puzzle: &Puzzle, runs: usize) -> Cost {
        let (key, lock) = (puzzle.key.packed(), puzzle.lock.packed());
        let (solving, first) = best_of(runs, || solve(black_box(&key), &lock));
        let list_bounded =
            || summarize(Key::new(&key).placements_handing_over(&Lock::new(&lock), Some(0)));
        let mut timed = Default::default();
        let heap = allocation_counter::measure(|| timed = best_of(runs, list_bounded)).bytes_max;
        let (forced, bounded) = timed;
        let (key, lock) = (Key::new(&key), Lock::new(&lock));
        let (listing, answer) = best_of(runs, || summarize(key.placements(black_box(&lock))));
        // Timed afresh, since a shared machine's speed drifts.
        let ordinary = self.ordinary(runs + 1);
        assert_eq!((first.map(found), bounded), (answer.first, answer));
        #[cfg(feature = "rayon")]
        assert_eq!(key.par_fit(&lock), first);

        let net = |time: f64| (time - answer.count as f64 * SECONDS_A_PLACEMENT).max(0.0);
        let [solving, listing, net, forced] =
            [solving, listing, net(listing), net(forced)].map(|time| time / ordinary);
        Cost { solving, listing, net, forced, heap, answer }
    }

    /// Times a puzzle, holds its placements to the reference, and prints its line.
    fn report(&self, name: &str, puzzle: &Puzzle) -> f64 {
        let cost @ Cost { solving, listing, net, forced, heap, answer } =
            self.time(puzzle, if puzzle.key.rows > SIDE { 1 } else { 5 });
        assert_eq!(answer, reference::placements(puzzle), "{name}");
        println!(
            "{solving:>8.1}{listing:>8.1}{net:>8.1}{forced:>8.1}{:>6}{:>12}  {name}",
            heap.div_ceil(1_000_000),
            answer.count
        );
        cost.worst()
    }

    fn report_design(&self, design: Design, side: usize) -> f64 {
        self.report(&format!("{design:?}"), &design.puzzle(side))
    }

    fn print_heading(&self, side: usize) {
        println!("\nside {side}, where an ordinary search takes {:.2} ms", self.ordinary(9) * 1e3);
        println!("   solve    list     net  forced    MB  placements");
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
            let sifted = key.placements_handing_over(&lock, Some(usize::MAX)).next();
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

fn survey(sides: [usize; 3], climb: Duration) {
    for side in sides {
        let clock = Clock::new(side);
        clock.print_heading(side);
        let cubic = hard::CUBIC.map(|(name, make)| clock.report(name, &make(side)));
        if side == sides[1] {
            let timed = |design: Design| (clock.time(&design.puzzle(side), 1).worst(), design);
            let thin = hard::thin_locks().map(timed).max_by(|one, other| one.0.total_cmp(&other.0));
            let climbed = clock.climb(hard::CLIMBED[0], side, climb, &mut Dice::new(1));
            let designs = [thin.unwrap().1].into_iter().chain(hard::CLIMBED).chain([climbed]);
            let designs = Vec::from_iter(designs.map(|design| clock.report_design(design, side)));
            let worst = cubic.into_iter().chain(designs).fold(clock.report_kinds(side), f64::max);
            println!("the worst at side {side} takes {worst:.1} ordinary searches");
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
            clock.print_heading(SIDE);
            clock.report_design(clock.climb(start, SIDE, time, dice), SIDE);
        }
        [.., "--bench"] => survey([SIDE / 2, SIDE, SIDE * 2], Duration::from_secs(3)),
        // `cargo test` passes no `--bench`, and gets one small pass whose times mean nothing.
        _ => survey([64, 128, 256], Duration::ZERO),
    }
}
