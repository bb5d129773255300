//! Ratios come from the timer of `lockfit bench`. Times that stand alone are criterion's.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../../src/cli/bench/timer.rs"]
pub mod timer;

use timer::{Rival, on_thread, on_wall};

/// Whether this is `cargo bench`, and not the quick pass of `cargo test`.
pub fn is_timed() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// The mean nanoseconds a part, for each rival.
pub fn race(rounds: usize, parts: usize, rivals: &mut [Rival<'_>]) -> Vec<f64> {
    let times = timer::race(if is_timed() { rounds } else { 1 }, parts, rivals);
    times.iter().map(|time| time.nanos / parts as f64).collect()
}

/// A rival whose work is all on this thread.
pub fn rival<'a, T>(mut work: impl FnMut(usize) -> T + 'a) -> Rival<'a> {
    Box::new(move |part| on_thread(|| work(part)).0)
}

/// A rival whose work other threads or processes do.
pub fn wall_rival<'a, T>(mut work: impl FnMut(usize) -> T + 'a) -> Rival<'a> {
    Box::new(move |part| on_wall(|| work(part)).0)
}

/// Whether the command line names this section of a benchmark, or names none.
pub fn runs(section: &str) -> bool {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    named.is_empty() || named.iter().any(|name| name == section)
}
