//! The core of a service: one keyring shared between threads, and a deadline on each request.
//!
//! `cargo run --release --example service`

use std::thread;
use std::time::{Duration, Instant};

use lockfit::generate::{Family, Generator};
use lockfit::{Grid, Keyring, Lock, Placement};

/// The keys tried between two looks at the clock. A deadline is missed by that much at most.
const STEP: usize = 1000;

struct Reply {
    matches: Vec<(usize, Placement)>,
    /// The key from which a later request can go on, if time ran out.
    resume_at: Option<usize>,
}

fn answer(ring: &Keyring, lock: &Grid, start: usize, deadline: Instant) -> Reply {
    let (lock, mut matches) = (Lock::new(lock), Vec::new());
    for first in (start..ring.len()).step_by(STEP) {
        if Instant::now() >= deadline {
            return Reply { matches, resume_at: Some(first) };
        }
        matches.extend(ring.matches_in(&lock, first..first + STEP));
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
