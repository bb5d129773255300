//! The core of a service: one keyring shared between threads, and a deadline on each request.
//!
//! `cargo run --release --example service`

use std::thread;
use std::time::{Duration, Instant};

use lockfit::generate::{Family, Generator};
use lockfit::{Grid, Keyring, Lock, Placement};

/// About how long a range of keys should take, and so by how much a deadline may be missed.
const SLICE: Duration = Duration::from_micros(100);
/// The keys in the first range: a slice's worth if each has to be tried.
const FIRST_RANGE: usize = 500;
/// How many times longer than the last a range may be, in case its keys are slower.
const GROWTH: f64 = 16.0;

struct Reply {
    matches: Vec<(usize, Placement)>,
    /// The key from which a later request can go on, if time ran out.
    resume_at: Option<usize>,
}

fn answer(ring: &Keyring, lock: &Grid, start: usize, deadline: Instant) -> Reply {
    let (lock, mut matches) = (Lock::new(lock), Vec::new());
    let (mut first, mut len, mut began) = (start, FIRST_RANGE, Instant::now());
    while first < ring.len() {
        if began >= deadline {
            return Reply { matches, resume_at: Some(first) };
        }
        let end = first.saturating_add(len);
        matches.extend(ring.matches_in(&lock, first..end));
        // Each range repeats the look-up in the index, so it pays to have few.
        let now = Instant::now();
        let scale = SLICE.div_duration_f64(now - began).min(GROWTH);
        (first, len, began) = (end, (len as f64 * scale).ceil() as usize, now);
    }
    Reply { matches, resume_at: None }
}

fn main() -> Result<(), lockfit::Error> {
    let puzzles = |lock_side: usize| Generator::squares(Family::Planted, 20, lock_side, 1);
    let ring = &Keyring::new(puzzles(20)?.take(100_000).map(|puzzle| puzzle.key).collect());

    // The index answers the first lock. The second is smaller than the keys, so each key is tried.
    let requests = [puzzles(20)?.next_puzzle().lock, puzzles(19)?.next_puzzle().lock];
    thread::scope(|scope| {
        for lock in &requests {
            scope.spawn(move || {
                let reply = answer(ring, lock, 0, Instant::now() + Duration::from_millis(5));
                let (side, found) = (lock.rows(), reply.matches.len());
                match reply.resume_at {
                    None => println!("{side}×{side} lock: opened by {found} of the keys"),
                    Some(key) => println!("{side}×{side} lock: out of time at key {key}"),
                }
            });
        }
    });
    Ok(())
}
